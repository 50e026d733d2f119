//! Making a patch ready: the verdict on each release, its upgrade rules, and the rules that are suggested.

mod releases;
mod reviewing;
mod suggesting;
mod undoing;

use std::sync::Arc;

pub use releases::Releases;
pub use reviewing::Reviewing;
pub use suggesting::Suggesting;

use self::undoing::RuleHistory;
use super::outcome::{Focus, Outbox};
use super::saves::SaveTable;
use super::status::Tone;
use super::work::{Background, Shared};
use crate::engine::decisions::Decisions;
use crate::engine::edit::{EditLog, RuleChange};
use crate::engine::revision::UpgradeRule;
use crate::engine::scene::Scene;
use crate::engine::triage::SaveJudge;

#[derive(Clone, Debug, PartialEq)]
pub enum RulesCommand {
    Change(RuleChange),
    /// Looks for rules for each release that isn't retired.
    MakeSafe,
    /// Takes a rule that is suggested for the release with this fingerprint.
    Accept(String, UpgradeRule),
    Dismiss(String, UpgradeRule),
    AcceptAll,
    /// Also stops the search.
    DismissAll,
    Undo,
    Redo,
}

pub struct Patching {
    pub releases: Releases,
    pub suggesting: Suggesting,
    pub reviewing: Reviewing,
    history: RuleHistory,
}

impl Patching {
    pub(super) fn new(background: &Background) -> Self {
        Self {
            releases: Releases::new(background),
            suggesting: Suggesting::new(background),
            reviewing: Reviewing::new(background),
            history: RuleHistory::default(),
        }
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    pub(super) fn is_busy(&self) -> bool {
        self.releases.is_busy() || self.suggesting.is_searching() || self.reviewing.is_busy()
    }

    /// Returns the changes to the rules that the command comes to. `log` is the editor's whole log.
    pub(super) fn apply(
        &mut self,
        command: RulesCommand,
        decisions: &Decisions,
        log: EditLog,
        out: &mut Outbox,
    ) -> Vec<RuleChange> {
        let mut changes = Vec::new();
        match command {
            RulesCommand::Undo => return self.history.undo(decisions, &log),
            RulesCommand::Redo => return self.history.redo(decisions, &log),
            RulesCommand::Change(change) => {
                self.suggesting.dismiss(&change.leaves, |rule| change.removes(rule));
                changes.push(change);
            }
            RulesCommand::Accept(leaves, rule) => {
                changes.extend(self.suggesting.accepting(decisions, &leaves, |suggested| *suggested == rule));
            }
            RulesCommand::AcceptAll => changes = self.suggesting.accepting_all(decisions),
            RulesCommand::Dismiss(leaves, rule) => self.suggesting.dismiss(&leaves, |suggested| *suggested == rule),
            RulesCommand::DismissAll => self.suggesting.stop(),
            RulesCommand::MakeSafe if decisions.releases.iter().all(|release| release.is_retired) => {
                out.say(Tone::Warning, "Upgrade rules belong to a release. Keep the version that you shipped as one.");
                out.focus(Focus::Changes);
            }
            RulesCommand::MakeSafe => {
                self.suggesting.start();
                out.focus(Focus::Changes);
            }
        }
        self.history.remember(&changes, log);
        changes
    }

    pub(super) fn update(
        &mut self,
        judge: &Shared<SaveJudge>,
        under_review: Option<&Arc<Scene>>,
        table: &Shared<SaveTable>,
        is_in_view: bool,
    ) {
        self.releases.update(judge, is_in_view);
        let suggested = self.suggesting.accepting_all(&judge.decisions);
        self.reviewing.update(judge, under_review, suggested, table, is_in_view);
    }
}
