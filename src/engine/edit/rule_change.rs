//! A change to the upgrade rules of one release.

use serde::{Deserialize, Serialize};

use crate::engine::revision::UpgradeRule;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RuleChange {
    /// The fingerprint of the release that the rules leave.
    pub leaves: String,
    pub before: Vec<UpgradeRule>,
    pub after: Vec<UpgradeRule>,
}

impl RuleChange {
    /// Puts rules after those that the release has, whichever they are.
    pub fn adding(leaves: String, rules: Vec<UpgradeRule>) -> Self {
        Self { leaves, before: Vec::new(), after: rules }
    }

    #[must_use]
    pub fn reversed(&self) -> Self {
        Self { leaves: self.leaves.clone(), before: self.after.clone(), after: self.before.clone() }
    }

    pub fn removes(&self, rule: &UpgradeRule) -> bool {
        self.before.contains(rule) && !self.after.contains(rule)
    }

    /// If `rules` aren't those from before, as when a colleague has added one, what differs in them stays.
    pub fn applied_to(&self, mut rules: Vec<UpgradeRule>) -> Vec<UpgradeRule> {
        if rules == self.before {
            return self.after.clone();
        }
        rules.retain(|rule| !self.removes(rule));
        for rule in &self.after {
            if !self.before.contains(rule) && !rules.contains(rule) {
                rules.push(rule.clone());
            }
        }
        rules
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn dropping(items: &[&str]) -> Vec<UpgradeRule> {
        let rule = |id| UpgradeRule { conditions: vec![format!("item {id}").parse().unwrap()], actions: Vec::new() };
        items.iter().map(rule).collect()
    }

    #[test]
    fn a_change_keeps_a_rule_that_somebody_else_has_added() {
        let change = RuleChange { leaves: String::new(), before: dropping(&["a", "b"]), after: dropping(&["c", "b"]) };
        assert_eq!(change.applied_to(dropping(&["a", "b"])), dropping(&["c", "b"]));
        assert_eq!(change.applied_to(dropping(&["a", "b", "theirs"])), dropping(&["b", "theirs", "c"]));
        assert_eq!(change.reversed().applied_to(dropping(&["c", "b"])), dropping(&["a", "b"]));
    }
}
