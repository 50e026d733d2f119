//! The files of upgrade rules. Each rule has its own, so that two writers' rules merge in git.

use std::collections::HashSet;
use std::path::PathBuf;

use super::Folder;
use crate::engine::decisions::{Decisions, StoredRule};
use crate::engine::problem::{Problem, Problems};
use crate::engine::revision::UpgradeRule;
use crate::engine::scene::{Fingerprint, sha256_hex};
use crate::store::{disk, documents};

impl Folder {
    pub(super) fn rules(&self, problems: &mut Vec<Problem>) -> Vec<StoredRule> {
        self.rule_files(problems).into_iter().map(|(_, stored)| stored).collect()
    }

    /// Replaces the rules that leave the release with this fingerprint.
    pub fn set_rules(&self, fingerprint: &str, rules: &[UpgradeRule]) -> Result<(), Problems> {
        let mut problems = Vec::new();
        let files = self.rule_files(&mut problems);
        Problems::check(problems)?;
        let rules_before = files.iter().map(|(_, stored)| stored.clone()).collect();
        let before = Decisions { rules: rules_before, ..Decisions::default() };
        let after = before.with_rules(fingerprint, rules).rules;
        let [known, wanted] = [&before.rules, &after].map(HashSet::<&StoredRule>::from_iter);
        // The new ones are written first, so that a failure loses no rule.
        for stored in after.iter().filter(|stored| !known.contains(stored)) {
            documents::store(&self.rule_file(stored), stored)?;
        }
        for (path, _) in files.iter().filter(|(_, stored)| !wanted.contains(stored)) {
            disk::remove(path)?;
        }
        Ok(())
    }

    /// In the order in which they apply. Two with the same number, as after a merge, go by their file names.
    fn rule_files(&self, problems: &mut Vec<Problem>) -> Vec<(PathBuf, StoredRule)> {
        let mut files = documents::load_all::<StoredRule>(&self.upgrade_rules(), problems);
        files.sort_by_key(|(_, stored)| stored.order);
        files
    }

    fn rule_file(&self, stored: &StoredRule) -> PathBuf {
        let release = disk::slug(Fingerprint::shorten(&stored.leaves));
        let hash = sha256_hex(&serde_json::to_vec(stored).unwrap_or_default());
        self.upgrade_rules().join(format!("{release}-{:03}-{}.json", stored.order, &hash[..8]))
    }
}
