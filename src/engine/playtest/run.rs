use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use super::new_ids::NewIds;
use super::replay::Replay;
use super::{Action, Entry, Record, RestoreKind};
use crate::engine::game::{Change, Refusal, State, Tweak};
use crate::engine::revision::{Bridge, Carried, Loss};
use crate::engine::save::Snapshot;
use crate::engine::scene::{RoomIx, Scene, Step, Thing};

/// A longer pause between two steps isn't play.
const LONGEST_PAUSE: u64 = 120;

/// A game being played, with its timeline. Going back and playing on makes a branch, and nothing is ever dropped.
///
/// A *position* counts along the current branch, from 0 for the first new game.
#[derive(Clone, Debug)]
pub struct Run {
    scene: Arc<Scene>,
    entries: Vec<Entry>,
    /// The entries of the current branch.
    line: Vec<u32>,
    replay: Replay,
    position: usize,
    state: State,
    /// Set while an edit has broken the way here.
    is_adrift: bool,
    /// The state before an edit took something from it, until the player moves. Undoing the edit gives that back.
    before_loss: Option<Snapshot>,
    /// What is yet to be logged, if a log is kept.
    records: Option<Vec<Record>>,
    last_restore: Option<Action>,
    seconds: u64,
    last_move: Instant,
    version: u64,
}

impl Run {
    pub fn new(scene: Arc<Scene>) -> Self {
        let (entries, replay, state) =
            (vec![Entry::new(Action::New, 0, None)], Replay::new(&scene), State::new(&scene));
        let mut run = Self {
            scene,
            entries,
            line: Vec::new(),
            replay,
            position: 0,
            state,
            is_adrift: false,
            before_loss: None,
            records: None,
            last_restore: None,
            seconds: 0,
            last_move: Instant::now(),
            version: 0,
        };
        run.follow(0, 0);
        run
    }

    /// The logged timeline, at its start, and the position at which it was left. It goes on logging.
    pub fn from_log(scene: Arc<Scene>, records: impl Iterator<Item = Record>) -> (Self, usize) {
        let (mut run, mut last) = (Self::new(scene), 0);
        for record in records {
            match record {
                Record::Add(parent, action, seconds) if (parent as usize) < run.entries.len() => {
                    last = run.add(parent, action, seconds);
                    run.seconds += u64::from(seconds);
                }
                Record::At(entry) if (entry as usize) < run.entries.len() => last = entry,
                Record::Note(entry, note) => {
                    run.entries.get_mut(entry as usize).into_iter().for_each(|it| it.note = note.clone())
                }
                Record::Renamed(ids) => {
                    // An edit that was never saved has renamed nothing.
                    let has = |kind, id: &str| run.scene.find_thing(kind, id).is_some();
                    let ids = ids.iter().filter(|(kind, old, new)| has(*kind, new) || !has(*kind, old));
                    NewIds::new(ids).put_in(&mut run.entries);
                }
                _ => {}
            }
        }
        let left_at = run.point_at(last);
        run.look_up_steps(|_| None);
        run.follow(0, 0);
        run.records = Some(Vec::new());
        (run, left_at)
    }

    pub fn scene(&self) -> &Arc<Scene> {
        &self.scene
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn position(&self) -> usize {
        self.position
    }

    /// How many entries the current branch has, those after the position included.
    pub fn length(&self) -> usize {
        self.line.len()
    }

    pub fn entry(&self, position: usize) -> &Entry {
        &self.entries[self.line[position] as usize]
    }

    /// The entries of every branch.
    pub(super) fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn step_at(&self, position: usize) -> Option<Step> {
        self.entry(position).step
    }

    /// `None` where an edit has made the position unplayable.
    pub fn room_at(&self, position: usize) -> Option<RoomIx> {
        self.replay.room(position)
    }

    pub fn changes_at(&self, position: usize) -> &[Change] {
        self.replay.changes(position)
    }

    pub fn last_changes(&self) -> &[Change] {
        self.changes_at(self.position)
    }

    /// Each step that no longer works although the one before it does, and why.
    pub fn breaks(&self) -> &[(usize, String)] {
        &self.replay.breaks
    }

    /// The position that last changed the thing.
    pub fn last_change(&self, thing: Thing) -> Option<usize> {
        self.replay.last_change(thing, self.position)
    }

    pub fn is_edited(&self) -> bool {
        self.entry(self.position).is_edited || self.is_adrift
    }

    /// Whether the state rests on a sealed save.
    pub fn is_secret(&self) -> bool {
        self.entry(self.position).is_secret
    }

    pub fn seconds_played(&self) -> u64 {
        self.seconds
    }

    /// Changes whenever anything does, and is never shared with another run.
    pub fn version(&self) -> u64 {
        self.version
    }

    pub fn state_at(&self, position: usize) -> Option<State> {
        let (from, mut state) = self.replay.checkpoint(position).map(|(from, state)| (*from, State::clone(state)))?;
        (from + 1..=position).try_for_each(|at| state.take(&self.scene, self.step_at(at)?).ok())?;
        Some(state)
    }

    /// The play time from the last new game to here, in seconds.
    pub fn clock(&self) -> u64 {
        self.entry(self.position).clock.into()
    }

    pub fn set_clock(&mut self, seconds: u64) {
        self.entries[self.line[self.position] as usize].clock = seconds.try_into().unwrap_or(u32::MAX);
    }

    /// Whether the state no longer follows from the timeline, since an edit broke the way here.
    pub(super) fn is_adrift(&self) -> bool {
        self.is_adrift
    }

    /// Which of its parent's children the entry is, from 1 for the oldest, and how many there are.
    pub fn branches(&self, position: usize) -> (usize, usize) {
        let siblings = self.children(self.entry(position).parent).filter(|_| position > 0);
        siblings.fold((0, 0), |(number, all), entry| (number + usize::from(entry <= self.line[position]), all + 1))
    }

    pub fn take(&mut self, step: Step) -> Result<(), Refusal> {
        self.state.check(&self.scene, step)?;
        self.come_ashore();
        self.enter(Action::of(&self.scene, step), Some(step));
        Ok(())
    }

    pub fn restart(&mut self) {
        if self.entry(self.position).action == Action::New {
            self.go_to(self.position);
        } else {
            self.enter(Action::New, None);
        }
    }

    /// The second step of loading. `state` must belong to this run's scene.
    pub fn swap_in(&mut self, state: &State, kind: RestoreKind, title: String) {
        // Loading the same save again shares the first one's copy.
        let action = Action::restore(kind, title, &self.scene, state);
        let action = self.last_restore.take().filter(|last| *last == action).unwrap_or(action);
        self.last_restore = Some(action.clone());
        self.enter(action, None);
    }

    pub fn tweak(&mut self, tweak: Tweak) {
        self.swap_in(&self.state.tweaked(&[tweak]), RestoreKind::Edit, tweak.describe(&self.scene));
    }

    /// Starts a new game and plays `route`, as far as it works.
    pub fn play_from_start(&mut self, route: &[Step]) {
        self.restart();
        route.iter().try_for_each(|&step| self.take(step)).ok();
    }

    /// Returns whether the position can be played.
    pub fn go_to(&mut self, position: usize) -> bool {
        let Some(state) = self.state_at(position) else { return false };
        self.state = state;
        self.arrive(position);
        self.log(Record::At(self.line[position]));
        true
    }

    pub fn undo(&mut self) -> bool {
        (0..self.position).rev().find(|&at| self.room_at(at).is_some()).is_some_and(|at| self.go_to(at))
    }

    pub fn redo(&mut self) -> bool {
        self.go_to(self.position + 1)
    }

    /// Puts the next of the branches that part at `position` on the line, and goes there.
    pub fn next_branch(&mut self, position: usize) {
        let Some(&entry) = self.line.get(position).filter(|_| position > 0) else { return };
        let parent = self.entries[entry as usize].parent;
        let younger = self.children(parent).filter(|&other| other > entry).last();
        self.follow(position, younger.or(self.children(parent).last()).unwrap_or(entry));
        (0..=position).rev().find(|&at| self.go_to(at));
    }

    /// Bookmarks a position, or with `None` removes the bookmark.
    pub fn set_note(&mut self, position: usize, note: Option<Box<str>>) {
        let Some(&entry) = self.line.get(position) else { return };
        (self.entries[entry as usize].note, self.version) = (note.clone(), next_version());
        self.log(Record::Note(entry, note));
    }

    pub fn take_records(&mut self) -> Vec<Record> {
        self.records.as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// Replays the timeline in an edited scene. If that no longer leads here, the player stays where they are.
    /// Returns the names of what they have lost. `bridge` leads from this run's scene.
    pub fn move_to(&mut self, bridge: &Bridge) -> Vec<String> {
        let (old, Carried { mut state, mut losses }) = (bridge.old(), bridge.carry(&self.state));
        self.follow_renames(bridge);
        let whole =
            self.before_loss.as_ref().map(|before| before.resolve(bridge.newer())).filter(|it| it.problems.is_empty());
        if let Some(whole) = whole {
            (state, losses, self.before_loss) = (whole.state, Vec::new(), None);
        } else if !losses.is_empty() {
            self.before_loss.get_or_insert_with(|| Snapshot::of(old, &self.state));
        }

        self.scene = bridge.newer().clone();
        self.look_up_steps(|step| bridge.kept(step)?.as_step());
        self.replay = Replay::new(&self.scene);
        self.follow(0, 0);
        let place = |state: &State| (state.room(), state.node(), state.ending());
        let replayed = self.state_at(self.position).filter(|replayed| place(replayed) == place(&state));
        (self.is_adrift, self.state) = (replayed.is_none(), replayed.unwrap_or(state));
        losses
            .into_iter()
            .filter(Loss::is_conflict)
            .map(|loss| format!("the {} {}", loss.thing.kind(), old.quoted(loss.thing)))
            .collect()
    }

    fn follow_renames(&mut self, bridge: &Bridge) {
        let Some(Record::Renamed(ids)) = Record::renames_of(bridge).filter(|_| self.entries.len() > 1) else { return };
        let new_ids = NewIds::new(&ids);
        new_ids.put_in(&mut self.entries);
        self.before_loss = self.before_loss.as_ref().map(|before| new_ids.in_snapshot(before));
        self.log(Record::Renamed(ids));
    }

    fn look_up_steps(&mut self, renamed: impl Fn(Step) -> Option<Step>) {
        for entry in &mut self.entries {
            entry.step = entry.step.and_then(&renamed).or_else(|| entry.action.step(&self.scene));
        }
    }

    fn children(&self, parent: u32) -> impl Iterator<Item = u32> {
        let known = |entry: u32| (entry != 0).then_some(entry);
        let newest = known(self.entries[parent as usize].newest_child);
        std::iter::successors(newest, move |&entry| known(self.entries[entry as usize].sibling))
    }

    /// Makes the way to `entry` the one that is followed, and returns its position.
    fn point_at(&mut self, mut entry: u32) -> usize {
        let mut position = 0;
        while entry != 0 {
            let parent = self.entries[entry as usize].parent;
            self.entries[parent as usize].child = entry;
            (entry, position) = (parent, position + 1);
        }
        position
    }

    /// Replaces the line from `position` on by `entry` and what was last played after it.
    fn follow(&mut self, position: usize, mut entry: u32) {
        let mut state = position.checked_sub(1).and_then(|before| self.state_at(before));
        self.line.truncate(position);
        self.replay.truncate(position);
        self.point_parent_at(entry);
        loop {
            self.line.push(entry);
            self.replay.push(&self.scene, &self.entries[entry as usize], &mut state);
            entry = self.entries[entry as usize].child;
            if entry == 0 {
                break;
            }
        }
        self.version = next_version();
    }

    fn point_parent_at(&mut self, entry: u32) {
        if entry != 0 {
            let parent = self.entries[entry as usize].parent;
            self.entries[parent as usize].child = entry;
        }
    }

    fn add(&mut self, parent: u32, action: Action, seconds: u32) -> u32 {
        let (entry, above) = (self.entries.len() as u32, &self.entries[parent as usize]);
        let clock = if action == Action::New { 0 } else { above.clock.saturating_add(seconds) };
        self.entries.push(Entry { clock, ..Entry::new(action, parent, Some(above)) });
        self.entries[parent as usize].newest_child = entry;
        self.point_parent_at(entry);
        entry
    }

    /// Play that goes on from a state that no longer replays needs that state as an entry.
    fn come_ashore(&mut self) {
        if self.is_adrift {
            self.swap_in(&self.state.clone(), RestoreKind::Carried, "Carried over an edit".to_owned());
        }
    }

    fn enter(&mut self, action: Action, step: Option<Step>) {
        let (parent, position) = (self.line[self.position], self.position + 1);
        let pause = std::mem::replace(&mut self.last_move, Instant::now()).elapsed().as_secs().min(LONGEST_PAUSE);
        self.seconds += pause;
        let known = self.children(parent).find(|&child| self.entries[child as usize].action == action);
        if let Some(known) = known {
            if self.line.get(position) != Some(&known) {
                self.follow(position, known);
            }
            self.go_to(position);
            return;
        }

        let entry = self.add(parent, action, pause as u32);
        self.entries[entry as usize].step = step;
        self.line.truncate(position);
        self.line.push(entry);
        self.replay.truncate(position);
        let added = &self.entries[entry as usize];
        self.replay.push_onto(&self.scene, added, &mut self.state);
        if self.records.is_some() {
            let action = if added.is_secret { Action::Withheld } else { added.action.clone() };
            self.log(Record::Add(parent, action, pause as u32));
        }
        self.arrive(position);
    }

    fn arrive(&mut self, position: usize) {
        (self.position, self.is_adrift, self.before_loss, self.version) = (position, false, None, next_version());
    }

    fn log(&mut self, record: Record) {
        if let Some(records) = &mut self.records {
            records.push(record);
        }
    }
}

fn next_version() -> u64 {
    static LAST: AtomicU64 = AtomicU64::new(0);
    LAST.fetch_add(1, Ordering::Relaxed) + 1
}
