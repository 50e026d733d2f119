//! Reads the project folder, and follows the winning endings that an edit of the file has renamed.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use crate::engine::decisions::Decisions;
use crate::engine::scene::{Fingerprint, Scene};
use crate::engine::sync::Cancel;
use crate::store::project::{Folder, Home, Revisions};
use crate::workbench::work::{Memo, limits};

/// No file is watched while git is searched.
const GIT_TIME: Duration = Duration::from_secs(3);

pub(super) struct DecisionsWatch {
    scene_path: PathBuf,
    home: Home,
    /// The last revision that had every marked ending.
    last_fitting: Option<Arc<Scene>>,
    followed: Memo<(Decisions, Fingerprint), Decisions>,
    has_trouble: bool,
}

impl DecisionsWatch {
    pub fn new(scene_path: &Path, home: &Home) -> Self {
        Self {
            scene_path: scene_path.to_owned(),
            home: home.clone(),
            last_fitting: None,
            followed: Memo::default(),
            has_trouble: false,
        }
    }

    /// Makes the next look search again for an ending that wasn't found, since an old revision may have been added.
    pub fn forget_misses(&mut self) {
        if self.has_trouble {
            self.followed = Memo::default();
        }
    }

    pub fn look(&mut self, scene: &Arc<Scene>) -> Decisions {
        let mut stored = Decisions::load(&Folder::beside(&self.scene_path, scene));
        if stored.endings.vanished(scene).next().is_none() {
            self.last_fitting = Some(scene.clone());
            return stored;
        }
        let followed = self.followed.get((stored.clone(), scene.fingerprint().clone()), || {
            let limits = limits(GIT_TIME, &Cancel::default());
            let revisions = Revisions::of(&self.scene_path, scene, &self.home).within(&limits);
            revisions.set_at_hand(Vec::from_iter(self.last_fitting.clone()));
            stored.follow_endings(scene, &[], &revisions);
            stored
        });
        self.has_trouble = followed.goal_trouble(scene).is_some();
        followed.clone()
    }
}
