//! The upgrade rules of a release, and the table that a game applies them from.

use std::path::Path;
use std::sync::Arc;

use serde::Deserialize;

use super::releases;
use crate::engine::document::{self, CountLimit, Document, Limit};
use crate::engine::problem::{Code, JsonPath, Problem, Problems};
use crate::engine::proof::Limits;
use crate::engine::revision::UpgradeRule;
use crate::engine::scene::Scene;
use crate::engine::upgrade::{History, OldSaves, PatchVerdict, RuleReview, Side, Suggestion, Table};
use crate::store::project::Folder;
use crate::store::{disk, documents};

/// The rules that leave a release, and what they achieve.
#[derive(Clone, Debug)]
pub struct Rules {
    pub rules: Vec<UpgradeRule>,
    /// How many of them, at the end, are only suggested so far.
    pub suggested: usize,
    pub verdict: PatchVerdict,
    /// One for each rule, unless the release is the open scene itself.
    pub reviews: Vec<RuleReview>,
}

/// The rules that are suggested for one release.
#[derive(Clone, Debug)]
pub struct Suggested {
    /// The release's fingerprint.
    pub leaves: String,
    pub rules: Vec<UpgradeRule>,
    /// With them, and with those suggested for the later releases.
    pub old_saves: OldSaves,
}

/// A file of rules is a plain list, with no version.
#[derive(Deserialize)]
#[serde(transparent)]
struct RuleList(Vec<UpgradeRule>);

impl Document for RuleList {
    const VERSION_KEY: &'static str = "version";

    fn version(&self) -> u32 {
        Self::VERSION
    }
}

pub fn stored(history: &History, old: &Scene) -> Vec<UpgradeRule> {
    history.project.decisions.rules_leaving(old.fingerprint().as_str())
}

/// Reads a list of rules for `old`. Fails if one is invalid.
pub fn read(history: &History, old: &Arc<Scene>, path: &Path) -> Result<Vec<UpgradeRule>, Problems> {
    let text = disk::read_text(path, Limit::SETTINGS)?;
    let RuleList(rules) = document::parse(&text).map_err(|problem| problem.in_file(path))?;
    CountLimit::RULES.check(rules.len()).map_err(|problem| problem.in_file(path))?;
    let patch = history.with_rules(old.fingerprint().as_str(), &rules).leaving(old);
    let mut problems = Vec::new();
    for invalid in &patch.invalid {
        let rule = &rules[invalid.index];
        let (key, terms) = if invalid.side == Side::If { ("if", &rule.conditions) } else { ("then", &rule.actions) };
        let term = terms.iter().position(|term| *term == invalid.term).unwrap_or(0);
        let place = JsonPath::default().index(invalid.index).key(key).index(term);
        problems.push(invalid.explain(&patch.leaves).at(place).in_file(path));
    }
    document::locate(&text, &mut problems);
    Problems::check(problems).map(|()| rules)
}

/// Judges the patch from `old` with these rules in place of its own.
pub fn judge(history: &History, old: &Arc<Scene>, rules: Vec<UpgradeRule>, limits: &Limits) -> Rules {
    let history = history.with_rules(old.fingerprint().as_str(), &rules);
    let verdict = history.patch_verdict(old, limits);
    Rules { reviews: history.review_rules(&verdict, limits), rules, suggested: 0, verdict }
}

/// Like [`judge`], after adding the rules that make the patch safe.
pub fn suggest(history: &History, old: &Arc<Scene>, mut rules: Vec<UpgradeRule>, limits: &Limits) -> Rules {
    let fingerprint = old.fingerprint().as_str();
    let suggestion = history.with_rules(fingerprint, &rules).suggest(old, limits);
    let suggested = suggestion.added.len();
    rules.extend(suggestion.added);
    let reviews = history.with_rules(fingerprint, &rules).review_rules(&suggestion.verdict, limits);
    Rules { rules, suggested, verdict: suggestion.verdict, reviews }
}

/// Suggests rules for each release that isn't retired. The `limits` hold for each.
///
/// It goes from the latest to the oldest, since an older one's saves go through the rules of the later ones.
pub fn suggest_for_all(history: &History, limits: &Limits) -> Vec<Suggested> {
    let mut with_found: Option<History> = None;
    let mut all: Vec<Suggested> = Vec::new();
    for release in releases::gated(history) {
        let leaves = release.fingerprint;
        if limits.cancel.is_cancelled() || all.iter().any(|found| found.leaves == leaves) {
            continue;
        }
        let so_far = with_found.as_ref().unwrap_or(history);
        let Some(old) = so_far.revision(&leaves) else {
            all.push(Suggested { leaves, rules: Vec::new(), old_saves: OldSaves::Undecided });
            continue;
        };
        let Suggestion { added, verdict } = so_far.suggest(&old, limits);
        with_found = Some(so_far.with_rules(&leaves, &[stored(so_far, &old), added.clone()].concat()));
        all.push(Suggested { leaves, rules: added, old_saves: verdict.old_saves() });
    }
    all
}

/// Replaces the rules of a release. Those of any other revision would never reach a game.
pub fn store(history: &History, folder: &Folder, old: &Scene, rules: &[UpgradeRule]) -> Result<(), Problems> {
    let fingerprint = old.fingerprint().as_str();
    if history.project.decisions.release_of(fingerprint).is_none() {
        let message = "Upgrade rules belong to a release, and that revision isn't one. Keep it as a release first.";
        return Err(Problem::new(Code::UnknownRevision, message).into());
    }
    folder.set_rules(fingerprint, rules)
}

/// The warning for changing the rules of a release that a later one has followed already.
pub fn warning_for_old_rules(history: &History, old: &Arc<Scene>) -> Option<String> {
    let patch = history.leaving(old);
    let next = history.project.decisions.release_of(patch.newer().fingerprint().as_str())?;
    let is_left = patch.newer().fingerprint() != old.fingerprint();
    is_left.then(|| {
        format!(
            "Release {next} is out, so some players have been through these rules already. A change won't reach them."
        )
    })
}

/// Writes the upgrade table. It replaces an earlier table of the same game, and no other file.
pub fn write_table(table: &Table, path: &Path) -> Result<(), Problem> {
    let is_earlier_table =
        matches!(documents::load::<Table>(path), Ok(Some(earlier)) if earlier.game_id == table.game_id);
    let text = table.to_text();
    if is_earlier_table { disk::write(path, text.as_bytes()) } else { disk::write_new(path, text.as_bytes()) }
}
