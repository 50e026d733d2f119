//! Upgrade rules as the project keeps them. They belong to the fingerprint of the release that they leave.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::Decisions;
use crate::engine::document::{self, Document};
use crate::engine::edit::EditLog;
use crate::engine::revision::UpgradeRule;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct StoredRule {
    version: u32,
    /// The fingerprint of the release that it leaves.
    pub leaves: String,
    /// A higher number is applied later. The numbers may have gaps, so that removing a rule rewrites no other.
    pub order: u32,
    pub rule: UpgradeRule,
}

document::versioned!(StoredRule);

impl Decisions {
    pub fn rules_leaving(&self, fingerprint: &str) -> Vec<UpgradeRule> {
        self.stored_leaving(fingerprint).map(|stored| stored.rule.clone()).collect()
    }

    /// The same decisions, with other rules for one release.
    #[must_use]
    pub fn with_rules(&self, fingerprint: &str, rules: &[UpgradeRule]) -> Self {
        let mut changed = self.clone();
        changed.rules.retain(|stored| stored.leaves != fingerprint);
        // Each list rises, as the stored rules do.
        let mut known_orders: HashMap<&UpgradeRule, Vec<u32>> = HashMap::default();
        for stored in self.stored_leaving(fingerprint) {
            known_orders.entry(&stored.rule).or_default().push(stored.order);
        }
        let mut last: u32 = 0;
        for rule in rules {
            let orders = known_orders.get(rule).map_or(&[][..], Vec::as_slice);
            let known = orders.get(orders.partition_point(|&order| order <= last));
            last = known.copied().unwrap_or(last.saturating_add(1));
            let leaves = fingerprint.to_owned();
            changed.rules.push(StoredRule { version: StoredRule::VERSION, leaves, order: last, rule: rule.clone() });
        }
        changed
    }

    /// Only the latest release has rules whose `then` speaks in the ids of the open scene.
    pub fn is_latest_release(&self, fingerprint: &str) -> bool {
        self.releases.last().is_some_and(|release| release.fingerprint == fingerprint)
    }

    /// The same decisions, with the latest release's rules as they are after the editor's renames and changes.
    #[must_use]
    pub fn with_rules_after(&self, log: &EditLog) -> Self {
        let Some(latest) = self.releases.last() else { return self.clone() };
        let leaves = &latest.fingerprint;
        self.with_rules(leaves, &log.rules_after(leaves, self.rules_leaving(leaves)))
    }

    fn stored_leaving(&self, fingerprint: &str) -> impl Iterator<Item = &StoredRule> {
        self.rules.iter().filter(move |stored| stored.leaves == fingerprint)
    }
}
