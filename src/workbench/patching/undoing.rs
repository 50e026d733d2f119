//! Undo and redo for upgrade rules.

use crate::engine::decisions::Decisions;
use crate::engine::edit::{EditLog, RuleChange};

#[derive(Default)]
pub(super) struct RuleHistory {
    done: Vec<Step>,
    undone: Vec<Step>,
}

struct Step {
    changes: Vec<RuleChange>,
    /// The editor's whole log at the time, which tells the renames since.
    log: EditLog,
}

impl RuleHistory {
    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn remember(&mut self, changes: &[RuleChange], log: EditLog) {
        if !changes.is_empty() {
            self.done.push(Step { changes: changes.to_vec(), log });
            self.undone.clear();
        }
    }

    /// The changes that take back the last step.
    pub fn undo(&mut self, decisions: &Decisions, log: &EditLog) -> Vec<RuleChange> {
        let Some(step) = self.done.pop() else { return Vec::new() };
        let changes = step.in_ids_of(decisions, log).iter().map(RuleChange::reversed).collect();
        self.undone.push(step);
        changes
    }

    pub fn redo(&mut self, decisions: &Decisions, log: &EditLog) -> Vec<RuleChange> {
        let Some(step) = self.undone.pop() else { return Vec::new() };
        let changes = step.in_ids_of(decisions, log);
        self.done.push(step);
        changes
    }
}

impl Step {
    fn in_ids_of(&self, decisions: &Decisions, log: &EditLog) -> Vec<RuleChange> {
        let since = log.since(&self.log);
        let follow = |mut change: RuleChange| {
            if decisions.is_latest_release(&change.leaves) {
                change.before = since.follow_rules(change.before);
                change.after = since.follow_rules(change.after);
            }
            change
        };
        self.changes.iter().cloned().map(follow).collect()
    }
}
