//! Where old revisions come from.

use std::fmt;
use std::sync::Arc;

use crate::engine::problem::Problem;
use crate::engine::scene::{Fingerprint, Scene};

/// Finds the old revisions of one game. The caller knows where they are kept.
pub trait Archive: fmt::Debug + Send + Sync {
    fn find(&self, fingerprint: &str) -> Option<Revision>;

    /// For a revision that wasn't found: why it might have been, such as a damaged file or a search that was cut short.
    fn why_missing(&self, _fingerprint: &str) -> Option<Problem> {
        None
    }

    /// The latest revision that `is_wanted`. It may pass over any whose text lacks `id`.
    fn latest_naming(&self, id: &str, is_wanted: &dyn Fn(&Scene) -> bool) -> Option<Arc<Scene>>;

    /// The commits that came after `old` and up to `new`, oldest first. `None` if no commit has `old`.
    fn commits_between(&self, _old: &Scene, _new: &Scene) -> Option<Vec<Revision>> {
        None
    }
}

/// The oldest comes first.
impl Archive for Vec<Arc<Scene>> {
    fn find(&self, fingerprint: &str) -> Option<Revision> {
        self.iter().find(|scene| scene.fingerprint().as_str() == fingerprint).cloned().map(Revision::unnamed)
    }

    fn latest_naming(&self, _id: &str, is_wanted: &dyn Fn(&Scene) -> bool) -> Option<Arc<Scene>> {
        self.iter().rfind(|scene| is_wanted(scene)).cloned()
    }
}

#[derive(Clone, Debug)]
pub struct Revision {
    pub scene: Arc<Scene>,
    pub name: RevisionName,
}

/// What people know a revision by. It displays as it would stand in a sentence, such as "release 1.0".
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RevisionName {
    Release(String),
    /// The short hash and the subject.
    Commit(String, String),
    /// The name of a file, or a git ref.
    Given(String),
    /// With its fingerprint.
    Unnamed(String),
}

impl Revision {
    pub fn unnamed(scene: Arc<Scene>) -> Self {
        Self { name: RevisionName::Unnamed(scene.fingerprint().to_string()), scene }
    }
}

impl RevisionName {
    /// As it stands before a noun: "1.0" in "all 1.0 saves".
    pub fn short(&self) -> String {
        match self {
            Self::Release(name) => name.clone(),
            _ => self.to_string(),
        }
    }
}

impl fmt::Display for RevisionName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Release(name) => write!(f, "release {name}"),
            Self::Commit(hash, subject) => write!(f, "commit {hash} ({subject})"),
            Self::Given(name) => f.write_str(name),
            Self::Unnamed(fingerprint) => write!(f, "revision {}", Fingerprint::shorten(fingerprint)),
        }
    }
}

/// How many revisions in between are followed for something that seems to be gone.
const MOST_BETWEEN: usize = 24;

/// Of a history that runs backward: what lies after `old` and up to `new`, oldest first, and thinned out if it is long.
/// `None` if `old` isn't in it.
pub fn stretch<T>(
    history: impl Iterator<Item = T>,
    fingerprint: impl Fn(&T) -> Option<String>,
    [old, new]: [&Scene; 2],
) -> Option<Vec<T>> {
    let mut later = Vec::new();
    for entry in history {
        match fingerprint(&entry) {
            Some(found) if found == old.fingerprint().as_str() => {
                let stride = later.len().div_ceil(MOST_BETWEEN).max(1);
                return Some(later.into_iter().rev().step_by(stride).collect());
            }
            Some(found) if found == new.fingerprint().as_str() => later = vec![entry],
            Some(_) => later.push(entry),
            None => {}
        }
    }
    None
}
