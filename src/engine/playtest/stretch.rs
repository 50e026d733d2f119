//! The last stretch of a run: the steps since the state was last put in place.

use super::script::Bookmark;
use super::{Action, RestoreKind, Run};
use crate::engine::game::State;
use crate::engine::scene::{Literal, Step};

impl Run {
    /// The position of the last new game, or of a later load or edit that changed something.
    fn stretch_start(&self) -> usize {
        let is_start = |&at: &usize| match &self.entry(at).action {
            Action::Restore(_) => !self.changes_at(at).is_empty() || self.room_at(at - 1).is_none(),
            action => action.id().is_none(),
        };
        if self.is_adrift() { self.position() } else { (0..=self.position()).rev().find(is_start).unwrap_or(0) }
    }

    /// The position of each step of the [stretch](Self::stretch).
    pub fn stretch_positions(&self) -> Vec<usize> {
        (self.stretch_start() + 1..=self.position()).filter(|&at| self.step_at(at).is_some()).collect()
    }

    /// The state that the stretch starts in, and its steps.
    pub fn stretch(&self) -> (State, Vec<Step>) {
        let start = self.stretch_start();
        let steps = (start + 1..=self.position()).filter_map(|at| self.step_at(at)).collect();
        (self.state_at(start).unwrap_or_else(|| self.state().clone()), steps)
    }

    /// The bookmarks since the last new game, by the steps of the stretch. Those from before it are joined at its start.
    pub fn stretch_bookmarks(&self) -> Vec<Bookmark> {
        let steps = self.stretch_positions();
        let new_game = (0..=self.position()).rev().find(|&at| self.entry(at).action == Action::New).unwrap_or(0);
        let mut bookmarks: Vec<Bookmark> = Vec::new();
        for position in new_game..=self.position() {
            let Some(note) = self.entry(position).note.as_deref() else { continue };
            let steps_before = steps.partition_point(|&step| step <= position);
            match bookmarks.last_mut() {
                Some((last, notes)) if *last == steps_before => *notes += &format!(" · {note}"),
                _ => bookmarks.push((steps_before, note.to_owned())),
            }
        }
        bookmarks
    }

    /// The steps from a new game to here, if nothing else happened on the way.
    pub fn route(&self) -> Option<Vec<Step>> {
        (self.entry(self.stretch_start()).action == Action::New && !self.is_adrift()).then(|| self.stretch().1)
    }

    /// The items and flags that the designer has edited since the last new game, as they are when the stretch starts.
    pub fn edited_switches(&self) -> Vec<Literal> {
        let (start, _) = self.stretch();
        let is_edit = |action: &Action| matches!(action, Action::Restore(restore) if restore.kind == RestoreKind::Edit);
        let since_new = (0..=self.position()).rev().take_while(|&at| self.entry(at).action != Action::New);
        let changes = since_new.filter(|&at| is_edit(&self.entry(at).action)).flat_map(|at| self.changes_at(at));
        changes
            .filter_map(|change| self.scene().switch_of(change.thing))
            .map(|switch| Literal { switch, on: start.is_on(switch) })
            .collect()
    }
}
