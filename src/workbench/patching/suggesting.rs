//! *Make it safe*: the search for upgrade rules, and what it has found.

use std::time::Duration;

use crate::engine::decisions::Decisions;
use crate::engine::edit::RuleChange;
use crate::engine::problem::words;
use crate::engine::revision::UpgradeRule;
use crate::engine::scene::Fingerprint;
use crate::engine::triage::SaveJudge;
use crate::engine::upgrade::OldSaves;
use crate::jobs::rules::{self, Suggested};
use crate::workbench::outcome::Outbox;
use crate::workbench::status::{Status, Tone};
use crate::workbench::work::{Background, Derived, Shared};

/// For each release.
const SEARCH_TIME: Duration = Duration::from_secs(60);

pub struct Suggesting {
    is_searching: bool,
    /// An edit starts it again.
    search: Derived<Shared<SaveJudge>, Vec<Suggested>>,
    /// They outlast a change to the rules, so that they can be accepted one by one, but no edit of the scene.
    /// Those that have been accepted stay among them.
    found: Vec<Suggested>,
    found_for: Option<Fingerprint>,
}

impl Suggesting {
    pub(super) fn new(background: &Background) -> Self {
        let search = Derived::new("Couldn't look for upgrade rules", background);
        Self { is_searching: false, search, found: Vec::new(), found_for: None }
    }

    pub fn is_searching(&self) -> bool {
        self.is_searching
    }

    /// The rules that are suggested for a release, and not accepted yet.
    pub fn waiting(&self, decisions: &Decisions, leaves: &str) -> Vec<UpgradeRule> {
        let stored = decisions.rules_leaving(leaves);
        let suggested = self.of(leaves).into_iter().flat_map(|found| &found.rules);
        suggested.filter(|rule| !stored.contains(rule)).cloned().collect()
    }

    /// How many wait, for all releases.
    pub fn count(&self, decisions: &Decisions) -> usize {
        self.found.iter().map(|found| self.waiting(decisions, &found.leaves).len()).sum()
    }

    /// Whether the search has ended without making this release safe.
    pub fn has_given_up_on(&self, leaves: &str) -> bool {
        self.of(leaves).is_some_and(|found| found.old_saves > OldSaves::Safe)
    }

    pub(super) fn start(&mut self) {
        self.stop();
        self.is_searching = true;
    }

    pub(super) fn stop(&mut self) {
        self.is_searching = false;
        self.search.clear();
        self.found.clear();
    }

    pub(super) fn dismiss(&mut self, leaves: &str, is_dismissed: impl Fn(&UpgradeRule) -> bool) {
        for found in self.found.iter_mut().filter(|found| found.leaves == leaves) {
            found.rules.retain(|rule| !is_dismissed(rule));
        }
    }

    /// A later rule wins, so the suggested ones keep their order, in whichever they are accepted.
    pub(super) fn accepting(
        &self,
        decisions: &Decisions,
        leaves: &str,
        is_accepted: impl Fn(&UpgradeRule) -> bool,
    ) -> Option<RuleChange> {
        let suggested = &self.of(leaves)?.rules;
        let before = decisions.rules_leaving(leaves);
        let mut after = before.clone();
        for (index, rule) in suggested.iter().enumerate() {
            if is_accepted(rule) && !after.contains(rule) {
                let first_later = after.iter().position(|stored| suggested[index..].contains(stored));
                after.insert(first_later.unwrap_or(after.len()), rule.clone());
            }
        }
        (after != before).then(|| RuleChange { leaves: leaves.to_owned(), before, after })
    }

    pub(super) fn accepting_all(&self, decisions: &Decisions) -> Vec<RuleChange> {
        self.found.iter().filter_map(|found| self.accepting(decisions, &found.leaves, |_| true)).collect()
    }

    /// Returns the fingerprint of the release to look at, when the search has just ended.
    pub(in crate::workbench) fn update(&mut self, judge: &Shared<SaveJudge>, out: &mut Outbox) -> Option<String> {
        if self.found_for.as_ref() != Some(judge.scene.fingerprint()) {
            self.found.clear();
        }
        if !self.is_searching {
            return None;
        }
        self.search
            .ask(judge.clone(), |judge, reply| rules::suggest_for_all(&judge.history, &reply.limits(SEARCH_TIME)));
        self.search.poll();
        self.is_searching = self.search.is_busy();
        if self.is_searching {
            return None;
        }
        self.found = self.search.take()?;
        self.found_for = Some(judge.scene.fingerprint().clone());
        out.report(self.status());
        let with_rules = self.found.iter().find(|found| !found.rules.is_empty());
        let unfinished = self.found.iter().find(|found| found.old_saves > OldSaves::Safe);
        with_rules.or(unfinished).map(|found| found.leaves.clone())
    }

    fn of(&self, leaves: &str) -> Option<&Suggested> {
        self.found.iter().find(|found| found.leaves == leaves)
    }

    fn status(&self) -> Status {
        let count = self.found.iter().map(|found| found.rules.len()).sum();
        let is_finished = self.found.iter().all(|found| found.old_saves <= OldSaves::Safe);
        let rules = words::count(count, "upgrade rule");
        match (count, is_finished) {
            (0, true) => Status::new(Tone::Good, "The patch is safe already, and no rule was found to add."),
            (0, false) => Status::new(Tone::Warning, "No upgrade rule was found that makes the patch safe."),
            (_, true) => Status::new(Tone::Good, format!("Found {rules}. Nothing is stored until you accept.")),
            (_, false) => Status::new(Tone::Warning, format!("Found {rules}, but the patch isn't proved safe yet.")),
        }
    }
}
