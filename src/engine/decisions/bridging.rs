//! What became of what between two revisions, with all that is known about them.

use std::collections::HashSet;
use std::sync::Arc;

use super::{Decisions, Release, StoredAnswer};
use crate::engine::revision::{Answer, Archive, Bridge, Revision, RevisionName, stretch};
use crate::engine::scene::{Fingerprint, Kind, Scene};
use crate::engine::sync::Memo;

/// The bridges from each release to the revision after it, for one set of stored answers.
pub type Legs = Memo<[Fingerprint; 2], Arc<Bridge>>;

impl Decisions {
    /// The `given` answers count first, then the editor's, then the stored ones, then the history in between.
    pub fn bridge(&self, old: &Arc<Scene>, new: &Arc<Scene>, given: &[Answer], archive: &dyn Archive) -> Bridge {
        self.bridge_over(&Legs::default(), [old, new], given, archive)
    }

    /// Like [`bridge`](Self::bridge). Those from all releases go over the same `legs`, which are only built once.
    pub fn bridge_over(
        &self,
        legs: &Legs,
        [old, new]: [&Arc<Scene>; 2],
        given: &[Answer],
        archive: &dyn Archive,
    ) -> Bridge {
        let (bridge, answers) = self.direct_bridge(old, new, given, self.unsaved_answers(old, new, archive));
        if bridge.in_question().next().is_none() {
            return bridge;
        }
        let between = archive.commits_between(old, new).unwrap_or_else(|| self.releases_between(old, new, archive));
        if between.is_empty() {
            return bridge;
        }
        let is_released = |scene: &Scene| self.release_of(scene.fingerprint().as_str()).is_some();
        bridge.through(&between, &answers, |from, to| {
            let build = || Arc::new(self.direct_bridge(from, to, &[], Vec::new()).0);
            // A leg holds its scenes, and there may be thousands of commits.
            if is_released(from) && (is_released(to) || to.fingerprint() == new.fingerprint()) {
                legs.get(&[from.fingerprint().clone(), to.fingerprint().clone()], build)
            } else {
                build()
            }
        })
    }

    /// The bridge without the history, and the answers that it was made with.
    fn direct_bridge(
        &self,
        old: &Arc<Scene>,
        new: &Arc<Scene>,
        given: &[Answer],
        unsaved: Vec<Answer>,
    ) -> (Bridge, Vec<Answer>) {
        let unaided = Bridge::new(old.clone(), new.clone(), &[]);
        let given = given.iter().filter(|answer| !unaided.has_overtaken(answer)).cloned().collect();
        let exact = self.renames.iter().filter(|stored| stored.connects(old, new)).map(StoredAnswer::answer).collect();
        let carried = self.renames.iter().filter_map(|stored| stored.carried_to(&unaided, &self.renames)).collect();

        let mut answers: Vec<Answer> = Vec::new();
        for rank in [given, unsaved, exact, carried] {
            let settled: HashSet<(Kind, String)> = answers.iter().map(|it| (it.kind, it.old.clone())).collect();
            let is_open = |answer: &Answer| !settled.contains(&(answer.kind, answer.old.clone()));
            answers.extend(rank.into_iter().filter(|answer| is_open(answer) && answer.things(old, new).is_some()));
        }
        if answers.is_empty() {
            return (unaided, answers);
        }
        (Bridge::new(old.clone(), new.clone(), &answers), answers)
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
