//! Releases: keeping one, and what the changes since do to its saves.

use std::sync::Arc;

use crate::engine::decisions::Release;
use crate::engine::problem::words::quote;
use crate::engine::problem::{Code, Problem};
use crate::engine::proof::{Limits, Stopwatch};
use crate::engine::revision::Diff;
use crate::engine::scene::Scene;
use crate::engine::upgrade::{History, OldSaves, OpenQuestion, PatchVerdict};
use crate::store::project::Folder;

/// An old revision beside the open scene.
#[derive(Clone, Debug)]
pub struct Changes {
    pub old: Arc<Scene>,
    pub diff: Arc<Diff>,
    /// Renames on the way that only the user can settle.
    pub questions: Vec<OpenQuestion>,
    /// Upgrade rules on the way that can't be applied.
    pub invalid_rules: Vec<Problem>,
}

/// How the saves of one release fare in the open scene.
#[derive(Clone, Debug)]
pub struct ReleaseVerdict {
    pub release: Release,
    /// Fails if the release's scene is damaged or missing.
    pub verdict: Result<PatchVerdict, Problem>,
    pub invalid_rules: Vec<Problem>,
}

pub fn changes(history: &History, old: &Arc<Scene>) -> Changes {
    let upgrade = history.upgrade(old);
    Changes {
        old: old.clone(),
        diff: history.comparison(old).diff().clone(),
        questions: upgrade.questions(),
        invalid_rules: upgrade.patches.iter().flat_map(|patch| patch.problems()).collect(),
    }
}

/// The releases that a gate looks at: all that aren't retired, the latest first.
pub fn gated(history: &History) -> Vec<Release> {
    history.project.decisions.releases.iter().rev().filter(|release| !release.is_retired).cloned().collect()
}

/// The verdict on each gated release that came before the scene of `history`.
pub fn verdicts_on_earlier(history: &History, limits: &Limits) -> Vec<ReleaseVerdict> {
    let before = history.releases_before(history.scene());
    let mut earlier = gated(history);
    earlier.retain(|release| before.contains(&release.fingerprint.as_str()));
    verdicts(history, &earlier, limits).collect()
}

pub fn verdict(history: &History, release: &Release, limits: &Limits) -> ReleaseVerdict {
    judged(history, release, |old| history.patch_verdict(old, limits))
}

/// The verdict on each of `releases`, which go from the latest back, all within the `limits`.
///
/// Each is worked out when it is asked for, and builds on the one before. An unsafe one may leave out closed endings,
/// which [`verdict`] lists in full.
pub fn verdicts<'a>(
    history: &'a History,
    releases: &'a [Release],
    limits: &Limits,
) -> impl Iterator<Item = ReleaseVerdict> + use<'a> {
    let time = Stopwatch::start(limits);
    let mut next = None;
    releases.iter().map(move |release| {
        let judged = judged(history, release, |old| history.verdict_before(old, next.as_ref(), &time.left()));
        next = judged.verdict.clone().ok();
        judged
    })
}

fn judged(history: &History, release: &Release, judge: impl FnOnce(&Arc<Scene>) -> PatchVerdict) -> ReleaseVerdict {
    let old = history.revision(&release.fingerprint).ok_or_else(|| history.missing(&release.fingerprint));
    let invalid_rules = old.iter().flat_map(|old| history.upgrade(old).patches[0].problems()).collect();
    let verdict = old.map(|old| judge(&old));
    ReleaseVerdict { release: release.clone(), verdict, invalid_rules }
}

impl ReleaseVerdict {
    /// A damaged release or an invalid rule counts as unsafe, since somebody has to act.
    pub fn old_saves(&self) -> OldSaves {
        match &self.verdict {
            Ok(verdict) if self.invalid_rules.is_empty() => verdict.old_saves(),
            _ => OldSaves::Unsafe,
        }
    }

    /// What happens to its saves.
    pub fn outcome(&self) -> String {
        match (&self.verdict, self.invalid_rules.first()) {
            (Err(problem), _) | (_, Some(problem)) => problem.message.clone(),
            (Ok(verdict), None) => verdict.outcome(),
        }
    }
}

/// Keeps `released`, a revision of `game`, under a name.
pub fn keep(folder: &Folder, game: &Scene, name: &str, released: &Scene) -> Result<(), Problem> {
    if released.game_id() != game.game_id() {
        let [theirs, ours] = [released, game].map(|scene| quote(scene.game_id()));
        let message = format!("That is a revision of the game {theirs}, so it can't be a release of {ours}.");
        return Err(Problem::new(Code::OtherGame, message));
    }
    folder.release(name.trim(), released)
}
