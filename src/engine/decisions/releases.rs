use serde::{Deserialize, Serialize};

use crate::engine::document::{self, Document};

/// A revision that was kept under a name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Release {
    version: u32,
    pub name: String,
    pub fingerprint: String,
    /// When it was kept, in UTC.
    pub date: String,
    /// The gates skip it. Its saves still migrate.
    #[serde(default, rename = "retired", skip_serializing_if = "std::ops::Not::not")]
    pub is_retired: bool,
}

document::versioned!(Release);

impl Release {
    pub fn new(name: String, fingerprint: String, date: String) -> Self {
        Self { version: Self::VERSION, name, fingerprint, date, is_retired: false }
    }

    /// Puts the oldest first: by version if all names are versions, else by date.
    pub fn sort(releases: &mut [Self]) {
        if releases.iter().all(|release| release.numbers().is_some()) {
            releases.sort_by_cached_key(|release| (release.numbers(), release.date.clone()));
        } else {
            releases.sort_by(|a, b| a.date.cmp(&b.date));
        }
    }

    /// The numbers of a name such as `v1.10`.
    pub fn numbers(&self) -> Option<Vec<u64>> {
        self.name.trim_start_matches('v').split('.').map(|part| part.parse().ok()).collect()
    }
}
