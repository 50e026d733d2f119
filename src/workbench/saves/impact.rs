//! What the edits cost the saves that they invalidate.

use std::collections::{BTreeMap, HashMap};

use super::table::SaveRow;
use crate::engine::problem::words;
use crate::engine::proof::Progress;
use crate::engine::revision::Diff;
use crate::engine::triage::{Headline, SaveJudge, Verdict};

#[derive(Clone, Debug, Default)]
pub struct Impact {
    /// The fingerprint that most of the saves have, if its revision is known.
    pub commonest_revision: Option<String>,
    /// What changed since that revision.
    changes: Option<String>,
    /// How many can't simply be migrated.
    pub troubled: usize,
    /// How many of the rest have each headline other than "loses nothing".
    caveats: BTreeMap<Headline, usize>,
}

/// How many of this game's watched saves were made with another revision.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Invalidated {
    pub count: usize,
    /// Whether any of them has a game id that the scene no longer has.
    pub has_former_id: bool,
}

impl Impact {
    pub(super) fn of<'a>(judge: &SaveJudge, saves: impl Iterator<Item = (&'a SaveRow, &'a Verdict)>) -> Self {
        let mut impact = Self::default();
        let mut revisions = HashMap::new();
        for (row, verdict) in saves.filter(|(row, _)| row.is_invalidated(&judge.scene, &[])) {
            if !verdict.is_safe || verdict.progress == Some(Progress::Undecided) {
                impact.troubled += 1;
            } else if Headline::of(verdict) != Headline::LosesNothing {
                *impact.caveats.entry(Headline::of(verdict)).or_default() += 1;
            }
            if let Some((old, _)) = row.reading.own() {
                let (count, _) = revisions.entry(old.fingerprint()).or_insert((0, old));
                *count += 1;
            }
        }
        let commonest = revisions.into_values().max_by_key(|&(count, old)| (count, old.fingerprint()));
        if let Some((_, old)) = commonest {
            impact.commonest_revision = Some(old.fingerprint().to_string());
            impact.changes = Some(cause(&judge.changes_since(old)));
        }
        impact
    }
}

/// "1 line reworded", or for a patch of several kinds only "14 changes".
fn cause(diff: &Diff) -> String {
    let is_one_kind = diff.changes.windows(2).all(|pair| pair[0].what == pair[1].what);
    if is_one_kind { diff.summary() } else { words::count(diff.changes.len(), "change") }
}

/// What the edits cost, and then what they were. `impact` is `None` while the saves are being judged.
pub(super) fn sentence(invalidated: Invalidated, impact: Option<&Impact>) -> String {
    let cost = cost(invalidated, impact);
    match impact.and_then(|impact| impact.changes.as_deref()) {
        Some(changes) => format!("{cost} ({changes})"),
        None => cost,
    }
}

fn cost(invalidated: Invalidated, impact: Option<&Impact>) -> String {
    let refusal = format!("The game will refuse {}.", words::count(invalidated.count, "save"));
    let Some(impact) = impact else { return format!("{refusal} Checking what that costs…") };
    let is_one = invalidated.count == 1;
    match impact.troubled {
        1 if is_one => format!("{refusal} It needs a decision."),
        1 => format!("{refusal} One needs a decision."),
        2.. => format!("{refusal} {} need a decision.", words::number(impact.troubled)),
        0 if invalidated.has_former_id => format!("{refusal} The game id changed, which can't be migrated."),
        0 if !impact.caveats.is_empty() => {
            let caveats = impact.caveats.iter().map(|(&headline, &count)| caveat(headline, count));
            let them = if is_one { "It" } else { "They" };
            format!("{refusal} {them} can be migrated, but {}.", words::list(caveats, impact.caveats.len()))
        }
        0 if is_one => format!("{refusal} Migrating it loses nothing."),
        0 => format!("{refusal} Migrating them loses nothing."),
    }
}

/// What keeps this many saves that migrate from losing nothing, as it stands after "but".
fn caveat(headline: Headline, count: usize) -> String {
    let saves = words::count(count, "save");
    let is = if count == 1 { "is" } else { "are" };
    match headline {
        Headline::LosesEnding => format!("{saves} would lose an ending"),
        Headline::ChangedByRules => format!("upgrade rules change {saves}"),
        Headline::StillStuck => format!("{saves} {is} stuck already"),
        Headline::AtLosingEnding => format!("{saves} {is} then at a losing ending"),
        Headline::IsNewer => format!("{saves} {is} from a later release"),
        Headline::ReleaseMissing => format!("{saves} {is} from a release whose scene is missing"),
        Headline::MayBeNewer => format!("{saves} {is} from an unknown revision, so renames went unchecked"),
        _ => format!("what that costs {saves} is undecided"),
    }
}
