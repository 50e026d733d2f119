//! Discarding unsaved edits doesn't discard the upgrade rules that were only accepted meanwhile.

use crate::engine::decisions::Decisions;
use crate::engine::problem::Problems;
use crate::engine::revision::{Term, UpgradeRule};
use crate::engine::upgrade::{History, check_rule};
use crate::store::project::Folder;

/// Stores those of the editor's unsaved rules that are about the file's scene too. Returns whether there were any.
///
/// `history` is that of the draft which is being discarded.
pub fn keep_rules_on_revert(history: &History, folder: &Folder) -> Result<bool, Problems> {
    let decisions = &history.project.decisions;
    let (Some(unsaved), Some(latest)) = (&decisions.unsaved, decisions.releases.last()) else { return Ok(false) };
    let Some(old) = history.revision(&latest.fingerprint) else { return Ok(false) };
    if old.fingerprint() == unsaved.file.fingerprint() {
        return Ok(false);
    }
    let to_file = history.patch(&old, &unsaved.file);
    let to_draft = history.comparison(&old);
    let is_about_the_file = |rule: &UpgradeRule| {
        let fares_alike = |&thing: &_| to_file.bridge().kept(thing).is_some() == to_draft.bridge.kept(thing).is_some();
        let checked = check_rule(0, rule, &old, &unsaved.file);
        checked.is_ok_and(|checked| checked.conditions.iter().filter_map(Term::thing).all(fares_alike))
    };

    let stored = Decisions::load(folder).rules_leaving(&latest.fingerprint);
    let wanted = unsaved.log.reversed().follow_rules(decisions.rules_leaving(&latest.fingerprint));
    let added = || wanted.iter().filter(|rule| !stored.contains(rule));
    let removed = stored.iter().filter(|rule| !wanted.contains(rule));
    // A rule that was only removed comes back, since it may be the discarded edits that made it needless.
    let kept = if wanted.len() >= stored.len() && added().chain(removed).all(is_about_the_file) {
        wanted.clone()
    } else {
        stored.iter().chain(added().filter(|rule| is_about_the_file(rule))).cloned().collect()
    };
    if kept == stored {
        return Ok(false);
    }
    folder.set_rules(&latest.fingerprint, &kept)?;
    Ok(true)
}
