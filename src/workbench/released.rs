//! The ids that the releases have given to lines, so that the editor gives none of them to a new one.

use std::sync::Arc;

use super::work::{Background, Derived, Shared};
use crate::engine::screenplay::UsedIds;
use crate::engine::triage::SaveJudge;

pub(super) struct ReleasedIds {
    /// For the releases' fingerprints.
    ids: Derived<Vec<String>, Arc<UsedIds>>,
}

impl ReleasedIds {
    pub fn new(background: &Background) -> Self {
        Self { ids: Derived::new("Couldn't read the releases", background) }
    }

    /// Returns them once for each list of releases.
    pub fn update(&mut self, judge: &Shared<SaveJudge>) -> Option<Arc<UsedIds>> {
        let fingerprints = judge.decisions.releases.iter().map(|release| release.fingerprint.clone()).collect();
        let judge = judge.clone();
        self.ids.ask(fingerprints, move |fingerprints, _| {
            let scenes = fingerprints.iter().filter_map(|fingerprint| judge.history.revision(fingerprint));
            Arc::new(UsedIds::of(scenes))
        });
        self.ids.poll().cloned()
    }

    pub fn is_busy(&self) -> bool {
        self.ids.is_busy()
    }
}
