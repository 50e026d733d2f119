//! Takes a run into an edited scene, and back out of its log.

use std::sync::Arc;

use super::Run;
use crate::engine::game::State;
use crate::engine::playtest::Record;
use crate::engine::playtest::new_ids::{NewId, NewIds};
use crate::engine::playtest::replay::Replay;
use crate::engine::playtest::tree::ROOT;
use crate::engine::revision::{Bridge, Carried};
use crate::engine::save::Snapshot;
use crate::engine::scene::{Scene, Step, Thing};

impl Run {
    /// The logged timeline, at its start, and the position at which it was left. It goes on logging.
    pub fn from_log(scene: Arc<Scene>, records: impl Iterator<Item = Record>) -> (Self, usize) {
        let mut run = Self::new(scene);
        let mut last = ROOT;
        for record in records {
            match record {
                Record::Add(parent, action, seconds) if run.tree.has(parent) => {
                    last = run.tree.add(parent, action, seconds);
                    run.play_time.seconds += u64::from(seconds);
                }
                Record::At(entry) if run.tree.has(entry) => last = entry,
                Record::Note(entry, note) if run.tree.has(entry) => run.tree[entry].note = note,
                Record::Blocked(entry, clicks) if run.tree.has(entry) => {
                    run.tree.blocked.insert(entry, clicks);
                }
                Record::Renamed(ids) => run.follow_logged_renames(&ids),
                _ => {}
            }
        }
        let left_at = run.tree.choose_way_to(last);
        run.look_up_steps(|_| None);
        run.follow(0, ROOT);
        run.records = Some(Vec::new());
        (run, left_at)
    }

    /// Replays the timeline in an edited scene. If that no longer leads here, the player stays where they are.
    /// `bridge` leads from this run's scene. Returns the things of that scene which the player has lost.
    pub fn move_to(&mut self, bridge: &Bridge) -> Vec<Thing> {
        self.follow_renames(bridge);
        let Carried { state, losses } = self.carry_state(bridge);
        self.scene = bridge.newer().clone();
        self.look_up_steps(|step| bridge.kept(step)?.as_step());
        self.replay = Replay::new(&self.scene);
        self.follow(0, ROOT);

        let place = |state: &State| (state.room(), state.node(), state.ending());
        let replayed = self.state_at(self.position).filter(|replayed| place(replayed) == place(&state));
        self.is_adrift = replayed.is_none();
        self.state = replayed.unwrap_or(state);
        losses.into_iter().filter(|loss| loss.is_conflict()).map(|loss| loss.thing).collect()
    }

    fn carry_state(&mut self, bridge: &Bridge) -> Carried {
        if let Some(before) = &self.before_loss {
            let resolved = before.resolve(bridge.newer());
            if resolved.problems.is_empty() {
                self.before_loss = None;
                return Carried { state: resolved.state, losses: Vec::new() };
            }
        }
        let carried = bridge.carry(&self.state);
        if !carried.losses.is_empty() && self.before_loss.is_none() {
            self.before_loss = Some(Snapshot::of(bridge.old(), &self.state));
        }
        carried
    }

    fn follow_renames(&mut self, bridge: &Bridge) {
        let has_been_played = self.tree.entries.len() > 1 || !self.tree.blocked.is_empty();
        if has_been_played && let Some(Record::Renamed(ids)) = Record::renames_of(bridge) {
            let new_ids = NewIds::new(&ids);
            new_ids.put_in_tree(&mut self.tree);
            self.before_loss = self.before_loss.as_ref().map(|before| new_ids.in_snapshot(before));
            self.log(Record::Renamed(ids));
        }
    }

    fn follow_logged_renames(&mut self, ids: &[NewId]) {
        let has = |kind, id: &str| self.scene.find_thing(kind, id).is_some();
        // An edit that was never saved has renamed nothing.
        let saved = ids.iter().filter(|(kind, old, new)| has(*kind, new) || !has(*kind, old));
        NewIds::new(saved).put_in_tree(&mut self.tree);
    }

    fn look_up_steps(&mut self, renamed: impl Fn(Step) -> Option<Step>) {
        for entry in &mut self.tree.entries {
            entry.step = entry.step.and_then(&renamed).or_else(|| entry.action.step(&self.scene));
        }
    }
}
