//! Is this patch safe? The answer for every possible save of an old revision.

use std::sync::Arc;

use super::SaveJudge;
use crate::engine::proof::{Limits, Route};
use crate::engine::scene::Scene;
pub use crate::engine::upgrade::OldSaves;

#[derive(Clone, Debug)]
pub struct PatchVerdict {
    pub old_saves: OldSaves,
    /// Plays the old revision to a save that the patch breaks.
    pub route: Option<Route>,
    /// Ready for release notes or a chat.
    pub sentence: String,
}

impl SaveJudge {
    pub fn patch_verdict(&self, old: &Arc<Scene>, limits: &Limits) -> PatchVerdict {
        let verdict = self.history.patch_verdict(old, limits);
        let route = verdict.breach().and_then(|breach| breach.save.route()).cloned();
        PatchVerdict { old_saves: verdict.old_saves(), route, sentence: verdict.sentence() }
    }
}
