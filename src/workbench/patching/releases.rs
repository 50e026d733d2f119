//! How the saves of each release fare in the open revision.

use std::time::Duration;

use crate::engine::triage::SaveJudge;
use crate::engine::upgrade::OldSaves;
use crate::jobs::releases::{self, ReleaseVerdict};
use crate::workbench::status::Status;
use crate::workbench::work::{Background, Derived, Reply, Retried, Shared, Undecidable};

/// For the first try.
pub(super) const PATCH_TIME: Duration = Duration::from_secs(30);

pub struct Releases {
    /// The latest first, and as many as are ready.
    verdicts: Retried<Shared<SaveJudge>, Vec<ReleaseVerdict>>,
    /// While the user mends an unsafe patch, proves what its safe verdicts will rest on. Nobody waits for this.
    groundwork: Derived<Shared<SaveJudge>, ()>,
    /// How many broken ones the user knows of, having dismissed the banner.
    seen_broken: usize,
}

impl Releases {
    pub(super) fn new(background: &Background) -> Self {
        const WHAT: &str = "Couldn't check the releases";
        Self {
            verdicts: Retried::new(WHAT, PATCH_TIME, background),
            groundwork: Derived::new(WHAT, background),
            seen_broken: 0,
        }
    }

    /// `None` while it is being worked out.
    pub fn of(&self, fingerprint: &str) -> Option<&ReleaseVerdict> {
        self.ready().find(|judged| judged.release.fingerprint == fingerprint)
    }

    /// Those that aren't retired, as far as they are ready. The latest comes first.
    pub fn gated(&self) -> impl Iterator<Item = &ReleaseVerdict> {
        self.ready().filter(|judged| !judged.release.is_retired)
    }

    /// Those of them whose saves the patch breaks.
    pub fn broken(&self) -> impl Iterator<Item = &ReleaseVerdict> {
        self.gated().filter(|judged| judged.old_saves() == OldSaves::Unsafe)
    }

    /// The latest of those that fare worst. `None` until that is known, and if all are retired.
    pub fn worst(&self) -> Option<&ReleaseVerdict> {
        if self.is_busy() {
            return self.broken().next();
        }
        let worst = self.gated().map(ReleaseVerdict::old_saves).max()?;
        self.gated().find(|judged| judged.old_saves() == worst)
    }

    pub fn failure(&self) -> Option<&Status> {
        self.verdicts.failure()
    }

    pub fn is_busy(&self) -> bool {
        self.verdicts.is_busy()
    }

    /// Whether an undecided verdict is being worked on with more time.
    pub fn is_retrying(&self) -> bool {
        self.verdicts.is_retrying()
    }

    pub fn has_more_broken_than_seen(&self) -> bool {
        self.broken().count() > self.seen_broken
    }

    pub(in crate::workbench) fn dismiss_banner(&mut self) {
        self.seen_broken = self.broken().count();
    }

    pub(super) fn update(&mut self, judge: &Shared<SaveJudge>, is_in_view: bool) {
        if judge.decisions.releases.is_empty() {
            self.groundwork.clear();
            return self.verdicts.clear();
        }
        self.verdicts.update(judge.clone(), is_in_view, judge_all);
        if !self.is_busy() {
            self.seen_broken = self.seen_broken.min(self.broken().count());
        }
        if !self.is_busy() && self.broken().count() > 1 {
            self.groundwork
                .ask(judge.clone(), |judge, reply| judge.history.prove_released_patches(&reply.limits(PATCH_TIME)));
        } else {
            self.groundwork.clear();
        }
    }

    fn ready(&self) -> impl Iterator<Item = &ReleaseVerdict> {
        self.verdicts.get().into_iter().flatten()
    }
}

impl Undecidable for Vec<ReleaseVerdict> {
    fn is_undecided(&self) -> bool {
        self.iter().any(|judged| judged.old_saves() == OldSaves::Undecided)
    }
}

fn judge_all(judge: Shared<SaveJudge>, time: Duration, reply: &Reply<Vec<ReleaseVerdict>>) -> Vec<ReleaseVerdict> {
    let latest_first: Vec<_> = judge.decisions.releases.iter().rev().cloned().collect();
    let mut ready = Vec::new();
    for judged in releases::verdicts(&judge.history, &latest_first, &reply.limits(time)) {
        if reply.is_cancelled() {
            break;
        }
        ready.push(judged);
        reply.so_far(ready.clone());
    }
    ready
}
