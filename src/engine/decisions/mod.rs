//! What a designer has decided about a game: which endings win, which findings are intended, releases and renames.

mod accepted;
mod bridging;
mod endings;
mod following;
mod releases;
mod renames;
mod rules;
#[cfg(test)]
mod tests;
mod unsaved;

use std::collections::HashSet;
use std::sync::Arc;

use smol_str::SmolStr;

pub(crate) use accepted::Accepted;
pub use bridging::Legs;
pub use endings::{EndingMarks, GoalTrouble};
pub use following::FollowedEnding;
pub use releases::Release;
pub use renames::StoredAnswer;
pub use rules::StoredRule;
pub use unsaved::UnsavedEdits;

pub use crate::engine::edit::Mark;
use crate::engine::problem::Problem;
use crate::engine::proof::Goals;
use crate::engine::scene::Scene;

/// The decisions as they are on disk. They speak in ids, so they hold for any revision.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Decisions {
    pub endings: EndingMarks,
    /// What [`follow_endings`](Self::follow_endings) has changed in them.
    pub followed: Vec<FollowedEnding>,
    /// For a game without marks: a game id that has some, and that no scene in its folder has.
    pub orphan: Option<SmolStr>,
    pub(crate) accepted: HashSet<Accepted>,
    /// The oldest first.
    pub releases: Vec<Release>,
    pub renames: Vec<StoredAnswer>,
    /// Set by [`with_unsaved`](Self::with_unsaved).
    pub unsaved: Option<Arc<UnsavedEdits>>,
    /// The upgrade rules of all releases, each release's in order.
    pub rules: Vec<StoredRule>,
    /// Files of the project folder that can't be read, such as one with a merge conflict in it.
    pub problems: Vec<Problem>,
}

impl Decisions {
    /// The name of the latest release that has this fingerprint.
    pub fn release_of(&self, fingerprint: &str) -> Option<&str> {
        self.releases.iter().rfind(|release| release.fingerprint == fingerprint).map(|release| &*release.name)
    }

    /// The endings that win. While there is [trouble](Self::goal_trouble) they are unknown, and nothing is decided.
    pub fn goals(&self, scene: &Scene) -> Goals {
        if self.goal_trouble(scene).is_some() { Goals::unknown() } else { self.endings.goals(scene) }
    }

    pub fn goal_trouble(&self, scene: &Scene) -> Option<GoalTrouble> {
        match &self.orphan {
            Some(game_id) if self.endings.is_empty() => Some(GoalTrouble::Orphaned(game_id.clone())),
            _ => self.endings.trouble(scene),
        }
    }
}
