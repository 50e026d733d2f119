//! What a fix does to the saves that were made before it.

use std::sync::Arc;

use crate::engine::game::State;
use crate::engine::proof::{Judge, Limits, Progress, Stopwatch};
use crate::engine::scene::{Scene, Step};
use crate::engine::upgrade::{History, PatchVerdict, Project};

#[derive(Clone, Debug)]
pub struct SaveEffect {
    /// On every save of the scene that has the trap.
    pub verdict: PatchVerdict,
    /// How the save stands that the proof's route leaves stuck, once it is migrated.
    pub stuck_save: Progress,
}

impl SaveEffect {
    /// `route` leads into the trap of `old`.
    pub(super) fn of(old: &Arc<Scene>, route: &[Step], fixed: &Judge, limits: &Limits) -> Self {
        let stopwatch = Stopwatch::start(limits);
        let project = Project::new(fixed.scene().clone(), Arc::new(vec![old.clone()]), Arc::default());
        let history = History::new(Project { goals: fixed.goals().clone(), ..project });
        let stuck_save = match State::after(old, route) {
            Some(stuck) => fixed.progress(&history.upgrade(old).apply(&stuck).state, limits),
            None => Progress::Undecided,
        };
        Self { verdict: history.patch_verdict(old, &stopwatch.left()), stuck_save }
    }
}
