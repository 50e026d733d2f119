//! What is known about the way from release to release. No edit of the open scene changes that.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use super::absorbed::is_absorbed;
use super::effect::Travellers;
use super::history::{History, Project};
use super::verdict::{OldSaves, PatchVerdict, Standing};
use crate::engine::proof::{Limits, Stopwatch};
use crate::engine::scene::{EndingIx, Fingerprint, Scene, Thing};
use crate::engine::sync::{Memo, lock};

#[derive(Debug, Default)]
pub struct ReleaseFacts {
    /// For two releases: whether some save takes the direct way between them.
    goes_directly: Memo<[Fingerprint; 2], bool>,
    /// For two releases, and the things that matter in the later one: whether it can stand in for the earlier.
    absorbs: Memo<([Fingerprint; 2], Vec<Thing>), bool>,
    /// Whether the patch from a release to the next costs its players nothing. An undecided one isn't kept.
    is_harmless: Mutex<HashMap<PatchAndGoals, bool>>,
}

/// A release, with its winning endings and those of the next.
type PatchAndGoals = (Fingerprint, [Vec<EndingIx>; 2]);

impl ReleaseFacts {
    /// Whether what is known for the one project holds for the other. The latest release's rules lead to no release.
    pub fn hold_for(ours: &Project, theirs: &Project) -> bool {
        let latest = ours.decisions.releases.last().map(|release| &release.fingerprint);
        let earlier_rules = |project: &Project| {
            Vec::from_iter(project.decisions.rules.iter().filter(|stored| Some(&stored.leaves) != latest).cloned())
        };
        ours.has_the_renames_of(theirs) && earlier_rules(ours) == earlier_rules(theirs)
    }
}

impl History {
    /// The verdict on a release, given that on the next one, if any. It takes no proof of its own if each of its saves comes
    /// through to that release whole, or if the save that breaks there can be played in this one too.
    pub fn verdict_before(&self, old: &Arc<Scene>, next: Option<&PatchVerdict>, limits: &Limits) -> PatchVerdict {
        let Some(next) = next else { return self.first_verdict(old, limits) };
        let upgrade = self.upgrade(old);
        let leads_to_next = upgrade.gap.is_none() && upgrade.patches[0].newer().fingerprint() == next.old.fingerprint();
        if !leads_to_next || old.fingerprint() == self.scene().fingerprint() {
            return self.first_verdict(old, limits);
        }
        let time = Stopwatch::start(limits);
        if let Some(breach) = next.breach().and_then(|breach| self.breach_like(old, breach, limits)) {
            return self.verdict_of(old, Standing::Unsafe(breach.into()));
        }
        let brings_back_an_ending = || {
            let is_back =
                |it: EndingIx| upgrade.patches[0].bridge().kept(it).is_none() && upgrade.kept(it.into()).is_some();
            old.all().any(is_back)
        };
        let follows = next.old_saves() == OldSaves::Safe
            && next.closed_endings.is_empty()
            && !next.may_close_endings
            && !next.cost.keeps_a_trap
            && !self.goes_directly(&next.old, self.scene())
            && !brings_back_an_ending()
            && self.is_harmless(old, &next.old, &time.left());
        if follows { self.verdict_of(old, Standing::Safe) } else { self.first_verdict(old, &time.left()) }
    }

    /// Proves the patches between releases ahead of need. The first edit that is safe for the latest one needs them all.
    pub fn prove_released_patches(&self, limits: &Limits) {
        let time = Stopwatch::start(limits);
        for pair in self.releases_before(self.scene()).windows(2).rev() {
            if limits.cancel.is_cancelled() {
                return;
            }
            if let [Some(old), Some(next)] = [pair[0], pair[1]].map(|release| self.revision(release)) {
                self.is_harmless(&old, &next, &time.left());
            }
        }
    }

    /// Whether some save meets a conflict in the chain between two revisions, and none on the direct way.
    pub(super) fn goes_directly(&self, old: &Arc<Scene>, new: &Arc<Scene>) -> bool {
        let work_out = || {
            let upgrade = self.upgrade_between(old, new);
            let has_a_choice = upgrade.patches.len() > 1 && upgrade.patches.iter().any(|patch| patch.may_conflict());
            has_a_choice && {
                let migration = upgrade.migration([0, 1], &[], Travellers::OnlyDirect);
                migration.conditions.is_overrun() || migration.outcomes.values().any(|it| !it.arrivals.is_empty())
            }
        };
        if !self.are_releases([old, new]) {
            return work_out();
        }
        self.facts.goes_directly.get(&[old.fingerprint().clone(), new.fingerprint().clone()], work_out)
    }

    /// Whether the players of the later revision can do all that those of the earlier could, as far as `tracked` goes.
    pub(super) fn absorbs(&self, pair: [&Arc<Scene>; 2], tracked: &[Thing]) -> bool {
        let work_out = || {
            let upgrade = self.upgrade_between(pair[0], pair[1]);
            is_absorbed(&upgrade, &mut upgrade.migration([0, 1], tracked, Travellers::All), tracked)
        };
        if !self.are_releases(pair) {
            return work_out();
        }
        self.facts.absorbs.get(&(pair.map(|scene| scene.fingerprint().clone()), tracked.to_vec()), work_out)
    }

    fn are_releases(&self, pair: [&Arc<Scene>; 2]) -> bool {
        pair.iter().all(|scene| self.project.decisions.release_of(scene.fingerprint().as_str()).is_some())
    }

    /// Whether every healthy save of a release is healthy in the next one, with all its endings.
    fn is_harmless(&self, old: &Arc<Scene>, next: &Arc<Scene>, limits: &Limits) -> bool {
        let at_next = self.at(next);
        let goals = [self.judge_of(old), self.judge_of(next)].map(|judge| Vec::from_iter(judge.goals().endings()));
        // An ending that only the open scene makes a winning one is unknown to the proof of the earlier patch.
        if !at_next.judge_of(old).goals().endings().eq(goals[0].iter().copied()) {
            return false;
        }
        let key = (old.fingerprint().clone(), goals);
        if let Some(&known) = lock(&self.facts.is_harmless).get(&key) {
            return known;
        }
        let verdict = at_next.patch_verdict(old, limits);
        let is_harmless = verdict.old_saves() == OldSaves::Safe && !verdict.cost.loses_an_ending;
        if verdict.old_saves() != OldSaves::Undecided {
            lock(&self.facts.is_harmless).insert(key, is_harmless);
        }
        is_harmless
    }
}
