//! What one branch of the timeline comes to in one revision.
//!
//! A whole state is kept only now and then, so memory grows with the steps and not with steps times state.

use std::sync::Arc;

use foldhash::HashMap;
use smallvec::SmallVec;

use super::{Action, Entry};
use crate::engine::game::{Change, State};
use crate::engine::problem::words::quote;
use crate::engine::scene::{Kind, RoomIx, Scene, Thing};

/// Checkpoints are at least this many positions apart, and further for a large state: one position for each word.
const LEAST_SPACING: usize = 256;
/// How many of the last checkpoints are looked at for an equal state to share.
const SHARING_REACH: usize = 4;

#[derive(Clone, Copy, Debug)]
struct Played {
    first_change: u32,
    /// Where it leaves the player. `None` if it can't be played.
    room: Option<RoomIx>,
}

#[derive(Clone, Debug)]
pub(super) struct Replay {
    positions: Vec<Played>,
    changes: Vec<Change>,
    /// By position. Every entry that isn't a step has one.
    checkpoints: Vec<(usize, Arc<State>)>,
    spacing: usize,
    changed_at: HashMap<Thing, SmallVec<[u32; 4]>>,
    /// Each step that is refused although the one before it works, and why.
    pub breaks: Vec<(usize, String)>,
}

impl Replay {
    pub fn new(scene: &Scene) -> Self {
        let bits = scene.switch_count()
            + [Kind::Hotspot, Kind::Node, Kind::Choice].map(|it| scene.count(it)).iter().sum::<usize>();
        Self {
            positions: Vec::new(),
            changes: Vec::new(),
            checkpoints: Vec::new(),
            spacing: (bits / u64::BITS as usize).max(LEAST_SPACING),
            changed_at: HashMap::default(),
            breaks: Vec::new(),
        }
    }

    /// Plays the next entry on `state`, which is the one before it, or `None` after a step that failed.
    pub fn push(&mut self, scene: &Scene, entry: &Entry, state: &mut Option<State>) {
        if matches!(entry.action, Action::New | Action::Restore(_)) {
            state.get_or_insert_with(|| State::new(scene));
        }
        let Some(before) = state else {
            self.positions.push(Played { first_change: self.changes.len() as u32, room: None });
            return;
        };
        if !self.push_onto(scene, entry, before) {
            *state = None;
        }
    }

    /// Returns whether the entry works.
    pub fn push_onto(&mut self, scene: &Scene, entry: &Entry, state: &mut State) -> bool {
        let position = self.positions.len();
        let first_change = self.changes.len();
        let outcome = self.play(scene, entry, state);
        for change in &self.changes[first_change..] {
            self.changed_at.entry(change.thing).or_default().push(position as u32);
        }
        let room = outcome.is_ok().then(|| state.room());
        self.positions.push(Played { first_change: first_change as u32, room });
        if let Err(why) = outcome {
            self.breaks.push((position, why));
            return false;
        }
        let is_due = self.checkpoints.last().is_none_or(|(last, _)| position >= last + self.spacing);
        if is_due || entry.step.is_none() {
            self.add_checkpoint(position, state);
        }
        true
    }

    fn add_checkpoint(&mut self, position: usize, state: &State) {
        // A script may start afresh or load one save a million times.
        let mut recent = self.checkpoints.iter().rev().take(SHARING_REACH).map(|(_, known)| known);
        let same = recent.find(|known| known.as_ref() == state).cloned();
        self.checkpoints.push((position, same.unwrap_or_else(|| Arc::new(state.clone()))));
    }

    fn play(&mut self, scene: &Scene, entry: &Entry, state: &mut State) -> Result<(), String> {
        let after = match (&entry.action, entry.step, entry.action.id()) {
            (_, Some(step), _) => {
                return state
                    .take_noting(scene, step, &mut self.changes)
                    .map_err(|it| it.explain(scene, state).message);
            }
            (Action::New, ..) => State::new(scene),
            (Action::Restore(restore), ..) => restore.state.resolve(scene).state,
            (.., Some((kind, id))) => return Err(format!("The scene no longer has the {kind} {}.", quote(id))),
            (.., None) => return Err("This began with a sealed save, so it wasn't kept.".to_owned()),
        };
        self.changes.extend(state.differences(scene, &after));
        *state = after;
        Ok(())
    }

    /// Keeps only the first `length` positions.
    pub fn truncate(&mut self, length: usize) {
        let Some(first_dropped) = self.positions.get(length) else { return };
        for change in self.changes.drain(first_dropped.first_change as usize..) {
            if let Some(positions) = self.changed_at.get_mut(&change.thing) {
                positions.pop();
            }
        }
        self.positions.truncate(length);
        self.checkpoints.truncate(self.checkpoints.partition_point(|(position, _)| *position < length));
        self.breaks.retain(|(position, _)| *position < length);
    }

    pub fn room(&self, position: usize) -> Option<RoomIx> {
        self.positions.get(position)?.room
    }

    pub fn changes(&self, position: usize) -> &[Change] {
        let start =
            |at: usize| self.positions.get(at).map_or(self.changes.len(), |played| played.first_change as usize);
        &self.changes[start(position)..start(position + 1)]
    }

    /// The last checkpoint at or before a position that can be played.
    pub fn checkpoint(&self, position: usize) -> Option<&(usize, Arc<State>)> {
        self.room(position)?;
        self.checkpoints[..self.checkpoints.partition_point(|(at, _)| *at <= position)].last()
    }

    pub fn last_change(&self, thing: Thing, up_to: usize) -> Option<usize> {
        let positions = self.changed_at.get(&thing)?;
        positions[..positions.partition_point(|&at| at as usize <= up_to)].last().map(|&at| at as usize)
    }
}
