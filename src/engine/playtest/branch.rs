//! A recording in the shape of the timeline: one moment for each step, with what happened until the next.

use std::sync::Arc;

use super::clock::LONGEST_PAUSE;
use super::new_ids::NewIds;
use super::recording::{Event, Recording};
use super::{Action, BlockedClick, Record, Restore, RestoreKind};
use crate::engine::game::State;
use crate::engine::revision::Bridge;
use crate::engine::save::Snapshot;
use crate::engine::scene::Scene;

/// It speaks in ids. Its first moment is the new game in which the recording starts.
#[derive(Clone, Debug)]
pub struct Branch {
    pub moments: Vec<Moment>,
}

#[derive(Clone, Debug)]
pub struct Moment {
    pub action: Action,
    /// Seconds of play since the moment before. A long pause is cut, as everywhere on the timeline.
    pub seconds_before: u32,
    /// Seconds of play until the next moment, or until the recording ends.
    pub seconds_after: u32,
    pub blocked: Vec<BlockedClick>,
    /// The level of each hint that was asked for.
    pub hints: Vec<u8>,
    pub notes: Vec<String>,
}

impl Branch {
    /// `scene` is the revision that was played, or the nearest one that is known. `title` heads the branch.
    pub fn of(recording: &Recording, scene: &Scene, title: String) -> Self {
        let start = State::new(scene);
        let mut moments = Vec::new();
        let mut moment = Moment::new(Action::restore(RestoreKind::Load, title, scene, &start), 0);
        let mut state = Some(start);
        let mut last_time = 0;
        for timed in recording.events() {
            moment.seconds_after += (timed.seconds - last_time).min(LONGEST_PAUSE.as_secs() as u32);
            last_time = timed.seconds;
            moment.note(&timed.event);
            if let Some(action) = action_of(&timed.event, scene, state.as_ref()) {
                state = after(&action, scene, state);
                let next = Moment::new(action, moment.seconds_after);
                moments.push(std::mem::replace(&mut moment, next));
            }
        }
        moments.push(moment);
        Self { moments }
    }

    pub fn last_moment(&self) -> usize {
        self.moments.len().saturating_sub(1)
    }

    /// Where a moment stands on the timeline, once the branch is [shown](super::Run::show_branch).
    pub fn position_of(moment: usize) -> usize {
        moment + 1
    }

    /// Gives it the ids of the bridge's newer revision.
    pub fn follow_renames(&mut self, bridge: &Bridge) {
        // There a new game may start in another room.
        if let Some(Moment { action: Action::Restore(head), .. }) = self.moments.first_mut() {
            Arc::make_mut(head).state = Snapshot::of(bridge.newer(), &State::new(bridge.newer()));
        }
        let Some(Record::Renamed(ids)) = Record::renames_of(bridge) else { return };
        let new_ids = NewIds::new(&ids);
        new_ids.put_in(self.moments.iter_mut().skip(1).map(|moment| &mut moment.action));
        new_ids.put_in_clicks(self.moments.iter_mut().flat_map(|moment| &mut moment.blocked));
    }
}

impl Moment {
    fn new(action: Action, seconds_before: u32) -> Self {
        Self { action, seconds_before, seconds_after: 0, blocked: Vec::new(), hints: Vec::new(), notes: Vec::new() }
    }

    fn note(&mut self, event: &Event) {
        match event {
            Event::Blocked(id) => BlockedClick::count(&mut self.blocked, id),
            Event::Hint(level) => self.hints.push(*level),
            Event::Note(note) if !note.trim().is_empty() => self.notes.push(note.trim().to_owned()),
            _ => {}
        }
    }

    /// What the timeline shows of the notes, and of the furthest hint.
    pub(super) fn bookmark(&self) -> Option<String> {
        let hint = self.hints.iter().max().map(|level| format!("Took hint {level} of {}", Recording::HINT_LEVELS));
        let parts: Vec<String> = self.notes.iter().cloned().chain(hint).collect();
        (!parts.is_empty()).then(|| parts.join(" · ").replace(char::is_control, " "))
    }
}

/// `None` for an event that leaves the player where they are. `state` is the one before it, if that is known.
fn action_of(event: &Event, scene: &Scene, state: Option<&State>) -> Option<Action> {
    let restore = |title: &str, snapshot: &Snapshot| {
        let restore = Restore { kind: RestoreKind::Load, title: title.to_owned(), state: snapshot.clone() };
        Some(Action::Restore(Arc::new(restore)))
    };
    match event {
        Event::Click(id) => Some(Action::Click(id.clone())),
        Event::Choose(id) => Some(Action::Choose(id.clone())),
        Event::New => Some(Action::New),
        Event::Loaded(snapshot) => restore("Loaded a save", snapshot),
        Event::Reopened(snapshot) if state == Some(&snapshot.resolve(scene).state) => None,
        Event::Reopened(snapshot) => restore("Opened the page again", snapshot),
        Event::Blocked(_) | Event::Hint(_) | Event::Note(_) | Event::Sent => None,
    }
}

/// `None` from a step that doesn't play until the next new game or load.
fn after(action: &Action, scene: &Scene, state: Option<State>) -> Option<State> {
    match action {
        Action::New => Some(State::new(scene)),
        Action::Restore(restore) => Some(restore.state.resolve(scene).state),
        _ => state?.then(scene, &[action.step(scene)?]),
    }
}
