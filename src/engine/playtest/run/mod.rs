//! A game being played.

mod blocked;
mod grafting;
mod revising;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use super::clock::PlayClock;
use super::replay::Replay;
use super::tree::{ROOT, Tree};
use super::{Action, Entry, Record, RestoreKind};
use crate::engine::game::{Change, Refusal, State, Tweak};
use crate::engine::save::Snapshot;
use crate::engine::scene::{RoomIx, Scene, Step, Thing};

/// A game being played, with its timeline. Going back and playing on makes a branch, and nothing is ever dropped.
///
/// A *position* counts along the current branch, from 0 for the first new game.
#[derive(Clone, Debug)]
pub struct Run {
    scene: Arc<Scene>,
    tree: Tree,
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
    play_time: PlayClock,
    version: u64,
}

impl Run {
    pub fn new(scene: Arc<Scene>) -> Self {
        let mut run = Self {
            tree: Tree::new(),
            line: Vec::new(),
            replay: Replay::new(&scene),
            position: 0,
            state: State::new(&scene),
            scene,
            is_adrift: false,
            before_loss: None,
            records: None,
            last_restore: None,
            play_time: PlayClock::default(),
            version: 0,
        };
        run.follow(0, ROOT);
        run
    }

    /// Tells the time since any fixed moment. A run that is never told counts no play time.
    pub fn set_time(&mut self, time: Duration) {
        self.play_time.set_time(time);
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
        &self.tree[self.line[position]]
    }

    /// The entries of every branch.
    pub(super) fn entries(&self) -> &[Entry] {
        &self.tree.entries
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
        self.play_time.seconds
    }

    /// Changes whenever anything does, and is never shared with another run.
    pub fn version(&self) -> u64 {
        self.version
    }

    pub fn state_at(&self, position: usize) -> Option<State> {
        let (from, checkpoint) = self.replay.checkpoint(position)?;
        let mut state = State::clone(checkpoint);
        for at in from + 1..=position {
            state.take(&self.scene, self.step_at(at)?).ok()?;
        }
        Some(state)
    }

    /// The play time from the last new game to here, in seconds.
    pub fn clock(&self) -> u64 {
        self.entry(self.position).clock.into()
    }

    pub fn set_clock(&mut self, seconds: u64) {
        self.tree[self.line[self.position]].clock = seconds.try_into().unwrap_or(u32::MAX);
    }

    /// Whether the state no longer follows from the timeline, since an edit broke the way here.
    pub(super) fn is_adrift(&self) -> bool {
        self.is_adrift
    }

    /// Which of its parent's children the entry is, from 1 for the oldest, and how many there are.
    pub fn branches(&self, position: usize) -> (usize, usize) {
        if position == 0 {
            return (0, 0);
        }
        let siblings = || self.tree.children(self.entry(position).parent);
        (siblings().filter(|&entry| entry <= self.line[position]).count(), siblings().count())
    }

    pub fn take(&mut self, step: Step) -> Result<(), Refusal> {
        self.state.check(&self.scene, step)?;
        // Play that goes on from a state that no longer replays needs that state as an entry.
        if self.is_adrift {
            self.swap_in(&self.state.clone(), RestoreKind::Carried, "Carried over an edit".to_owned());
        }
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
        for &step in route {
            if self.take(step).is_err() {
                break;
            }
        }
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
        self.position > 0 && self.go_back_from(self.position - 1)
    }

    pub fn redo(&mut self) -> bool {
        self.go_to(self.position + 1)
    }

    /// Puts the next of the branches that part at `position` on the line, and goes there.
    pub fn next_branch(&mut self, position: usize) {
        if position == 0 || position >= self.length() {
            return;
        }
        let entry = self.line[position];
        let siblings = || self.tree.children(self.tree[entry].parent);
        let next_younger = siblings().filter(|&other| other > entry).last();
        self.follow(position, next_younger.or(siblings().last()).unwrap_or(entry));
        self.go_back_from(position);
    }

    /// Bookmarks a position, or with `None` removes the bookmark.
    pub fn set_note(&mut self, position: usize, note: Option<Box<str>>) {
        let Some(&entry) = self.line.get(position) else { return };
        self.tree[entry].note.clone_from(&note);
        self.version = next_version();
        self.log(Record::Note(entry, note));
    }

    pub fn take_records(&mut self) -> Vec<Record> {
        self.records.as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// Goes to the last position up to this one that can be played.
    fn go_back_from(&mut self, position: usize) -> bool {
        let Some(playable) = (0..=position).rev().find(|&at| self.room_at(at).is_some()) else { return false };
        self.go_to(playable)
    }

    /// Replaces the line from `position` on by `entry` and what was last played after it.
    fn follow(&mut self, position: usize, entry: u32) {
        let mut state = position.checked_sub(1).and_then(|before| self.state_at(before));
        self.line.truncate(position);
        self.replay.truncate(position);
        self.tree.choose(entry);
        for entry in std::iter::successors(Some(entry), |&entry| self.tree.chosen_child(entry)) {
            self.line.push(entry);
            self.replay.push(&self.scene, &self.tree[entry], &mut state);
        }
        self.version = next_version();
    }

    /// Plays on from the position: along the branch that has this action already, or else on a new one.
    fn enter(&mut self, action: Action, step: Option<Step>) {
        let parent = self.line[self.position];
        let position = self.position + 1;
        let seconds = self.play_time.note_move();
        let known = self.tree.children(parent).find(|&child| self.tree[child].action == action);
        if let Some(known) = known {
            if self.line.get(position) != Some(&known) {
                self.follow(position, known);
            }
            self.go_to(position);
            return;
        }

        let entry = self.tree.add(parent, action, seconds);
        self.tree[entry].step = step;
        self.line.truncate(position);
        self.line.push(entry);
        self.replay.truncate(position);
        let added = &self.tree[entry];
        self.replay.push_onto(&self.scene, added, &mut self.state);
        if self.records.is_some() {
            let action = if added.is_secret { Action::Withheld } else { added.action.clone() };
            self.log(Record::Add(parent, action, seconds));
        }
        self.arrive(position);
    }

    fn arrive(&mut self, position: usize) {
        self.position = position;
        self.is_adrift = false;
        self.before_loss = None;
        self.version = next_version();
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
