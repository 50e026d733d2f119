//! What became of what between two revisions, with all that is known about them.

use std::sync::Arc;

use super::{Decisions, Release};
use crate::engine::revision::{Answer, Archive, Bridge, Revision, RevisionName, stretch};
use crate::engine::scene::Scene;

impl Decisions {
    /// The user's `answers` count first, then the stored ones, then the history in between.
    pub fn bridge(&self, old: &Arc<Scene>, new: &Arc<Scene>, answers: &[Answer], archive: &dyn Archive) -> Bridge {
        let mut bridge = Bridge::new(old.clone(), new.clone(), &[]);
        let mut answers: Vec<Answer> = answers.iter().filter(|answer| !bridge.has_overtaken(answer)).cloned().collect();
        answers.extend(self.renames.iter().filter_map(|rename| rename.answer(&bridge)));
        if !answers.is_empty() {
            bridge = Bridge::new(old.clone(), new.clone(), &answers);
        }
        if bridge.in_question().next().is_none() {
            return bridge;
        }
        let between = archive.commits_between(old, new).unwrap_or_else(|| self.releases_between(old, new, archive));
        if between.is_empty() {
            bridge
        } else {
            bridge.through(&between, &answers, |old, new| Bridge::new(old.clone(), new.clone(), &[]))
        }
    }

    fn releases_between(&self, old: &Scene, new: &Scene, archive: &dyn Archive) -> Vec<Revision> {
        let releases = stretch(self.releases.iter().rev(), |release| Some(release.fingerprint.clone()), [old, new]);
        let revision = |release: &Release| {
            let scene = archive.find(&release.fingerprint)?.scene;
            Some(Revision { scene, name: RevisionName::Release(release.name.clone()) })
        };
        releases.into_iter().flatten().filter_map(revision).collect()
    }
}
