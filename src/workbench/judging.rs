//! Puts together what every answer is worked out from: the revision, the decisions, the old revisions and the key.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::work::{Shared, limits};
use crate::engine::decisions::{Decisions, GoalTrouble, UnsavedEdits};
use crate::engine::save::seal::Key;
use crate::engine::scene::Scene;
use crate::engine::sync::Cancel;
use crate::engine::triage::SaveJudge;
use crate::store::project::{Home, Revisions};

/// For each question about each save.
const TIME_PER_SAVE: Duration = Duration::from_secs(5);
/// For each search of the history in git.
const GIT_TIME: Duration = Duration::from_secs(30);
/// How many of the revisions that were on disk stay at hand, for a save that turns up late.
const MOST_AT_HAND: usize = 6;

pub(super) struct Judging {
    scene_path: PathBuf,
    home: Home,
    /// As they are on disk.
    stored: Arc<Decisions>,
    /// Newer ones, which may be for a revision that isn't open yet.
    arriving: Option<Arc<Decisions>>,
    /// The stored ones with the editor's unsaved edits.
    decisions: Arc<Decisions>,
    goal_trouble: Option<GoalTrouble>,
    key: Option<Key>,
    at_hand: VecDeque<Arc<Scene>>,
    /// Missing until the scene has been valid once.
    current: Option<Basis>,
}

/// The input that all answers share. Any change to what it is made of makes a new one.
#[derive(Clone)]
pub(super) struct Basis {
    pub judge: Shared<SaveJudge>,
    pub revisions: Arc<Revisions>,
}

impl Basis {
    /// The open revision without the edits that are still to reach the project folder.
    pub fn scene_in_file(&self) -> &Arc<Scene> {
        self.judge.decisions.unsaved.as_ref().map_or(&self.judge.scene, |unsaved| &unsaved.file)
    }
}

impl Judging {
    pub fn new(scene_path: &Path, home: &Home) -> Self {
        Self {
            scene_path: scene_path.to_owned(),
            home: home.clone(),
            stored: Arc::default(),
            arriving: None,
            decisions: Arc::default(),
            goal_trouble: None,
            key: None,
            at_hand: VecDeque::new(),
            current: None,
        }
    }

    pub fn basis(&self) -> Option<&Basis> {
        self.current.as_ref()
    }

    pub fn decisions(&self) -> &Decisions {
        &self.decisions
    }

    pub fn stored_decisions(&self) -> &Decisions {
        &self.stored
    }

    pub fn goal_trouble(&self) -> Option<&GoalTrouble> {
        self.goal_trouble.as_ref()
    }

    /// They count from the next [`set_scene`](Self::set_scene) or [`catch_up`](Self::catch_up).
    pub fn take_in_decisions(&mut self, decisions: Arc<Decisions>) {
        self.arriving = Some(decisions);
    }

    pub fn set_scene(&mut self, scene: Arc<Scene>, unsaved: Option<&Arc<UnsavedEdits>>) {
        self.update_decisions(unsaved);
        // The project folder goes by the game's id in the file.
        let in_file = unsaved.map_or(&scene, |unsaved| &unsaved.file);
        let revisions = match &self.current {
            Some(basis) if basis.scene_in_file().game_id() == in_file.game_id() => basis.revisions.clone(),
            _ => Arc::new(Revisions::of(&self.scene_path, in_file, &self.home)),
        };
        self.renew_with(scene, &revisions);
    }

    /// Makes new decisions and unsaved edits count, if there are any.
    pub fn catch_up(&mut self, unsaved: Option<&Arc<UnsavedEdits>>) {
        let has_news = self.arriving.is_some() || self.decisions.unsaved.as_ref() != unsaved;
        if has_news && let Some(basis) = &self.current {
            self.set_scene(basis.judge.scene.clone(), unsaved);
        }
    }

    fn update_decisions(&mut self, unsaved: Option<&Arc<UnsavedEdits>>) {
        if let Some(stored) = self.arriving.take() {
            // A new or mended release may be a revision that was looked for in vain.
            if stored.releases != self.stored.releases || stored.problems != self.stored.problems {
                self.forget_misses();
            }
            self.stored = stored;
        }
        self.decisions = match unsaved {
            Some(unsaved) => Arc::new(self.stored.with_unsaved(unsaved)),
            None => self.stored.clone(),
        };
    }

    pub fn set_key(&mut self, key: Key) {
        self.key = Some(key);
        self.renew();
    }

    /// Keeps a revision that was on disk at hand, since the game may be writing saves of it.
    pub fn remember(&mut self, scene: Arc<Scene>) {
        self.at_hand.retain(|known| known.fingerprint() != scene.fingerprint());
        self.at_hand.push_front(scene);
        self.at_hand.truncate(MOST_AT_HAND);
    }

    /// For when a commit may have brought a revision that wasn't found.
    pub fn forget_misses(&self) {
        if let Some(basis) = &self.current {
            basis.revisions.forget_misses();
        }
    }

    /// Voids every answer.
    pub fn renew(&mut self) {
        if let Some(basis) = self.current.clone() {
            self.renew_with(basis.judge.scene.clone(), &basis.revisions);
        }
    }

    /// One like `basis` that neither an edit nor closing the game cancels, for a job that writes.
    pub fn lasting(&self, basis: &Basis) -> Basis {
        self.new_basis(basis.judge.scene.clone(), &basis.revisions)
    }

    fn renew_with(&mut self, scene: Arc<Scene>, revisions: &Revisions) {
        revisions.set_at_hand(self.at_hand.iter().chain([&scene]).cloned().collect());
        self.goal_trouble = self.decisions.goal_trouble(&scene);
        let basis = self.new_basis(scene, revisions);
        self.cancel();
        self.current = Some(basis);
    }

    fn new_basis(&self, scene: Arc<Scene>, revisions: &Revisions) -> Basis {
        let cancel = Cancel::default();
        let revisions = Arc::new(revisions.within(&limits(GIT_TIME, &cancel)));
        let mut judge = SaveJudge::new(scene, revisions.clone(), self.decisions.clone());
        judge.key = self.key.clone();
        judge.limits = limits(TIME_PER_SAVE, &cancel);
        if let Some(earlier) = &self.current {
            judge.follow(&earlier.judge);
        }
        Basis { judge: Shared::new(judge), revisions }
    }

    fn cancel(&self) {
        if let Some(basis) = &self.current {
            basis.judge.limits.cancel.cancel();
        }
    }
}

impl Drop for Judging {
    fn drop(&mut self) {
        self.cancel();
    }
}
