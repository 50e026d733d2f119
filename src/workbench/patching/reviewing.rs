//! What each rule of the revision under review is good for, once the suggested ones are accepted too.

use std::path::PathBuf;
use std::sync::Arc;

use super::releases::PATCH_TIME;
use crate::engine::edit::RuleChange;
use crate::engine::revision::UpgradeRule;
use crate::engine::scene::{Fingerprint, Scene};
use crate::engine::triage::SaveJudge;
use crate::engine::upgrade::{History, OldSaves, PatchVerdict, RuleReview};
use crate::jobs::rules::{self, Rules};
use crate::workbench::saves::SaveTable;
use crate::workbench::status::Status;
use crate::workbench::watch::Place;
use crate::workbench::work::{Background, Derived, Reply, Retried, Shared, Undecidable};

pub struct Reviewing {
    reviews: Retried<Inputs, Rules>,
    touched: Derived<(Inputs, Shared<SaveTable>), Touched>,
}

#[derive(Clone, PartialEq)]
struct Inputs {
    judge: Shared<SaveJudge>,
    old: Fingerprint,
    suggested: Vec<RuleChange>,
}

/// Each rule, with the watched saves that it changes.
type Touched = Vec<(UpgradeRule, Vec<PathBuf>)>;

impl Reviewing {
    pub(super) fn new(background: &Background) -> Self {
        Self {
            reviews: Retried::new("Couldn't check the upgrade rules", PATCH_TIME, background),
            touched: Derived::new("Couldn't try the upgrade rules on the saves", background),
        }
    }

    /// With the suggested rules. Not worked out for a release without any rules.
    pub fn verdict(&self) -> Option<&PatchVerdict> {
        self.reviews.get().map(|found| &found.verdict)
    }

    /// `None` while it is being worked out, and while the release is the open scene itself.
    pub fn review(&self, rule: &UpgradeRule) -> Option<&RuleReview> {
        let found = self.reviews.get()?;
        found.reviews.get(found.rules.iter().position(|known| known == rule)?)
    }

    /// The watched saves that the rule changes.
    pub fn touched(&self, rule: &UpgradeRule) -> Option<&[PathBuf]> {
        self.touched.get()?.iter().find(|(known, _)| known == rule).map(|(_, saves)| &**saves)
    }

    pub fn failure(&self) -> Option<&Status> {
        self.reviews.failure().or(self.touched.failure())
    }

    pub fn is_busy(&self) -> bool {
        self.reviews.is_busy() || self.touched.is_busy()
    }

    /// Whether an undecided verdict is being worked on with more time.
    pub fn is_retrying(&self) -> bool {
        self.reviews.is_retrying()
    }

    pub(super) fn update(
        &mut self,
        judge: &Shared<SaveJudge>,
        old: Option<&Arc<Scene>>,
        suggested: Vec<RuleChange>,
        table: &Shared<SaveTable>,
        is_in_view: bool,
    ) {
        let has_work = |old: &&Arc<Scene>| {
            let is_release = judge.decisions.release_of(old.fingerprint().as_str()).is_some();
            !is_release || !suggested.is_empty() || !rules::stored(&judge.history, old).is_empty()
        };
        let Some(old) = old.filter(has_work) else {
            self.reviews.clear();
            return self.touched.clear();
        };
        let inputs = Inputs { judge: judge.clone(), old: old.fingerprint().clone(), suggested };
        let reviewed = old.clone();
        self.reviews.update(inputs.clone(), is_in_view, move |inputs, time, reply| {
            let history = inputs.history();
            rules::judge(&history, &reviewed, rules::stored(&history, &reviewed), &reply.limits(time))
        });
        self.touched.ask((inputs, table.clone()), touched_saves);
        self.touched.poll();
    }
}

impl Undecidable for Rules {
    fn is_undecided(&self) -> bool {
        self.verdict.old_saves() == OldSaves::Undecided
    }
}

impl Inputs {
    /// With the suggested rules of all releases.
    fn history(&self) -> History {
        let stored = self.judge.decisions.rules_leaving(self.old.as_str());
        let mut history = self.judge.history.with_rules(self.old.as_str(), &stored);
        for change in &self.suggested {
            history = history.with_rules(&change.leaves, &change.after);
        }
        history
    }
}

fn touched_saves((inputs, table): (Inputs, Shared<SaveTable>), reply: &Reply<Touched>) -> Touched {
    let history = inputs.history();
    let rules = history.project.decisions.rules_leaving(inputs.old.as_str());
    let mut touched: Touched = rules.into_iter().map(|rule| (rule, Vec::new())).collect();
    for row in table.rows.iter().filter(|row| row.place != Place::Opened) {
        if touched.is_empty() || reply.is_cancelled() {
            break;
        }
        let Some((own, state)) = row.reading.own() else { continue };
        if own.fingerprint() == history.scene().fingerprint() {
            continue;
        }
        for applied in history.upgrade(own).apply(state).rules {
            if *applied.patch.old().fingerprint() == inputs.old {
                touched[applied.index].1.push(row.source.path.clone());
            }
        }
    }
    touched
}
