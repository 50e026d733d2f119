//! A recording, replayed in the revision in which it was made.

use std::sync::Arc;

use crate::engine::game::State;
use crate::engine::playtest::recording::Recording;
use crate::engine::playtest::{Action, Branch, Run};
use crate::engine::scene::{Role, RoomIx, Scene, Step, Thing};
use crate::engine::upgrade::{Comparison, History};

pub(super) struct Played {
    pub branch: Branch,
    run: Run,
    /// False when the revision can't be found, and today's scene stands in for it.
    pub is_revision_known: bool,
    /// `None` when it is replayed in today's scene.
    to_today: Option<Arc<Comparison>>,
}

impl Played {
    pub fn new(name: &str, recording: &Recording, history: &History) -> Self {
        let today = history.scene();
        let revision = history.revision(&recording.scene_fingerprint);
        let scene = revision.as_ref().unwrap_or(today);
        let branch = Branch::of(recording, scene, format!("Playtest {name}"));
        let mut run = Run::new(scene.clone());
        run.show_branch(&branch, 0);
        let to_today = (scene.fingerprint() != today.fingerprint()).then(|| history.comparison(scene));
        Self { branch, run, is_revision_known: revision.is_some(), to_today }
    }

    pub fn scene(&self) -> &Arc<Scene> {
        self.run.scene()
    }

    /// The branch with today's ids.
    pub fn branch_today(&self) -> Branch {
        let mut branch = self.branch.clone();
        if let Some(comparison) = &self.to_today {
            branch.follow_renames(&comparison.bridge);
        }
        branch
    }

    /// What a thing is in today's scene, if it is still there.
    pub fn today(&self, thing: impl Into<Thing>) -> Option<Thing> {
        match &self.to_today {
            Some(comparison) => comparison.bridge.kept(thing),
            None => Some(thing.into()),
        }
    }

    /// Where the tester was, in today's scene.
    pub fn room_today(&self, moment: usize) -> Option<RoomIx> {
        match self.today(self.run.room_at(Branch::position_of(moment))?)? {
            Thing::Room(room) => Some(room),
            _ => None,
        }
    }

    /// The moment's step, if it is one and it plays.
    pub fn step(&self, moment: usize) -> Option<Step> {
        let position = Branch::position_of(moment);
        self.run.room_at(position)?;
        self.run.step_at(position)
    }

    pub fn changes_nothing(&self, moment: usize) -> bool {
        self.run.changes_at(Branch::position_of(moment)).is_empty()
    }

    /// `None` where the recording doesn't replay.
    pub fn state(&self, moment: usize) -> Option<State> {
        self.run.state_at(Branch::position_of(moment))
    }

    /// False for a loaded state that breaks the save rules, of which the timeline only has a part.
    pub fn is_whole(&self, jump: usize) -> bool {
        match &self.branch.moments[jump].action {
            Action::Restore(restore) => restore.state.resolve(self.scene()).problems.is_empty(),
            _ => true,
        }
    }

    /// The room of a moment, its step with the line that offered it, and where that led.
    pub fn met_at(&self, moment: usize) -> Vec<Thing> {
        let scene = self.scene();
        let mut met = Vec::from_iter(self.run.room_at(Branch::position_of(moment)).map(Thing::from));
        if let Some(step) = self.step(moment) {
            met.push(step.into());
            met.extend(scene.owner_of(step.into()));
            met.extend(scene.mentions(step).filter(|&(role, _)| role == Role::LeadsTo).map(|(_, place)| place));
        }
        met
    }
}
