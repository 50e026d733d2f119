//! What the editor did that a draft doesn't show, so that nothing has to be guessed from the result.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::{Op, RuleChange, Spot};
use crate::engine::revision::{Answer, Subject, UpgradeRule};
use crate::engine::scene::{Draft, Kind, Scene};

/// Every rename, move and deletion, in order with the marks of endings and the upgrade rules that wait for the next save.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct EditLog(Arc<Vec<Logged>>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
enum Logged {
    /// In whole ids. No new id means that it was deleted.
    Renamed {
        kind: Kind,
        old: String,
        new: Option<String>,
    },
    /// What was deleted under the whole id `cut` is back, so that was a move.
    Pasted {
        kind: Kind,
        cut: String,
        pasted: String,
    },
    Marked {
        ending: SmolStr,
        mark: Mark,
    },
    /// In the ids that the draft had at the time.
    Ruled {
        rules: RuleChange,
    },
}

/// What somebody has decided about an ending. One without a mark wins only while no ending has any.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mark {
    Wins,
    Loses,
}

impl EditLog {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// What leads from the draft that had `earlier` to the one that has `self`. Undo may have gone back past it.
    #[must_use]
    pub fn since(&self, earlier: &Self) -> Self {
        let shared = self.0.iter().zip(&*earlier.0).take_while(|(ours, theirs)| ours == theirs).count();
        let back = earlier.0[shared..].iter().rev().filter_map(Logged::reversed);
        Self(Arc::new(back.chain(self.0[shared..].iter().cloned()).collect()))
    }

    /// The renames that lead back.
    #[must_use]
    pub fn reversed(&self) -> Self {
        Self::default().since(self)
    }

    /// The draft with each of the renames that can be made in it, and no other change.
    pub fn put_in(&self, mut draft: Draft) -> Draft {
        for entry in self.0.iter() {
            entry.repeat_rename(&mut draft);
        }
        draft
    }

    /// Like [`put_in`](Self::put_in), and with the moves, after which things have other numbers.
    pub fn put_in_with_moves(&self, mut draft: Draft) -> Draft {
        for entry in self.0.iter() {
            entry.repeat_rename(&mut draft);
            if let Logged::Pasted { kind, cut, pasted } = entry {
                repeat_move(&mut draft, *kind, cut, pasted);
            }
        }
        draft
    }

    pub fn has_moves(&self) -> bool {
        self.0.iter().any(|entry| matches!(entry, Logged::Pasted { .. }))
    }

    /// Whether the thing was deleted, and hasn't been pasted since.
    pub(super) fn is_cut(&self, kind: Kind, whole_id: &str) -> bool {
        let last = self.0.iter().rev().find_map(|entry| match entry {
            Logged::Renamed { kind: it, old, new: None } if *it == kind && old == whole_id => Some(true),
            Logged::Pasted { kind: it, cut, .. } if *it == kind && cut == whole_id => Some(false),
            _ => None,
        });
        last == Some(true)
    }

    /// An answer for each thing of `old` that has another id or owner, and for each deleted one whose id another took.
    pub fn answers(&self, old: &Scene) -> Vec<Answer> {
        let kinds: BTreeSet<Kind> = self.0.iter().filter_map(|entry| entry.reversed()?.kind()).collect();
        let mut renamed = Vec::new();
        let mut deleted = Vec::new();
        for thing in kinds.into_iter().flat_map(|kind| old.things(kind)) {
            let id = old.whole_id(thing);
            let answer = Answer { kind: thing.kind(), new: self.follow(thing.kind(), &id), old: id };
            match &answer.new {
                Some(_) if answer.new != self.id_if_kept(answer.kind, &answer.old) => renamed.push(answer),
                Some(_) => {}
                None => deleted.push(answer),
            }
        }
        let taken: HashSet<(Kind, &String)> =
            renamed.iter().filter_map(|it| Some((it.kind, it.new.as_ref()?))).collect();
        deleted.retain(|it| self.id_if_kept(it.kind, &it.old).is_some_and(|id| taken.contains(&(it.kind, &id))));
        renamed.append(&mut deleted);
        renamed
    }

    /// The whole id that a thing has after them all. `None` if it was deleted.
    pub fn follow(&self, kind: Kind, whole_id: &str) -> Option<String> {
        follow(&self.0, kind, whole_id)
    }

    /// Each mark that was given, with the id that its ending has in the end.
    pub fn marks(&self) -> Vec<(String, Mark)> {
        let mut marks = Vec::new();
        for (index, entry) in self.0.iter().enumerate() {
            if let Logged::Marked { ending, mark } = entry
                && let Some(id) = follow(&self.0[index..], Kind::Ending, ending)
            {
                marks.push((id, *mark));
            }
        }
        marks
    }

    pub fn changes_rules(&self) -> bool {
        self.0.iter().any(|entry| matches!(entry, Logged::Ruled { .. }))
    }

    /// Rules whose `then` speaks in the ids from before the renames, in those from after them.
    pub fn follow_rules(&self, mut rules: Vec<UpgradeRule>) -> Vec<UpgradeRule> {
        follow_in_rules(&self.0, &mut rules);
        rules
    }

    /// The rules that leave the latest release, which has this fingerprint, after each rename and each change to them.
    pub fn rules_after(&self, leaves: &str, mut rules: Vec<UpgradeRule>) -> Vec<UpgradeRule> {
        for stretch in self.0.split_inclusive(|entry| matches!(entry, Logged::Ruled { .. })) {
            follow_in_rules(stretch, &mut rules);
            if let Some(Logged::Ruled { rules: change }) = stretch.last()
                && change.leaves == leaves
            {
                rules = change.applied_to(rules);
            }
        }
        rules
    }

    pub(super) fn note_rules(&mut self, rules: RuleChange) {
        Arc::make_mut(&mut self.0).push(Logged::Ruled { rules });
    }

    /// Notes that the thing is about to get another id, or with `None` to be deleted.
    pub(super) fn note_rename(&mut self, draft: &Draft, spot: Spot, id: Option<&SmolStr>) {
        let Some(kind) = spot.kind() else { return };
        let old = draft.whole_id_at(spot);
        let new = id.map(|id| old.rsplit_once('/').map_or(id.to_string(), |(owner, _)| format!("{owner}/{id}")));
        Arc::make_mut(&mut self.0).push(Logged::Renamed { kind, old, new });
    }

    pub(super) fn note_paste(&mut self, kind: Kind, cut: &str, pasted: String) {
        Arc::make_mut(&mut self.0).push(Logged::Pasted { kind, cut: cut.to_owned(), pasted });
    }

    /// A cut and its paste in one.
    pub(super) fn note_move(&mut self, kind: Kind, old: String, new: String) {
        let entries =
            [Logged::Renamed { kind, old: old.clone(), new: None }, Logged::Pasted { kind, cut: old, pasted: new }];
        Arc::make_mut(&mut self.0).extend(entries);
    }

    pub(super) fn note_mark(&mut self, ending: &SmolStr, mark: Mark) {
        Arc::make_mut(&mut self.0).push(Logged::Marked { ending: ending.clone(), mark });
    }

    /// The whole id that a thing would have now if it had been left alone, under its owner's new one.
    fn id_if_kept(&self, kind: Kind, whole_id: &str) -> Option<String> {
        match kind.owner().zip(whole_id.rsplit_once('/')) {
            Some((owner_kind, (owner, id))) => Some(format!("{}/{id}", self.follow(owner_kind, owner)?)),
            None => Some(whole_id.to_owned()),
        }
    }
}

impl Logged {
    /// A deletion or a mark can't be taken back.
    fn reversed(&self) -> Option<Self> {
        match self {
            Self::Renamed { kind, old, new } => {
                Some(Self::Renamed { kind: *kind, old: new.clone()?, new: Some(old.clone()) })
            }
            Self::Pasted { kind, cut, pasted } => {
                Some(Self::Renamed { kind: *kind, old: pasted.clone(), new: Some(cut.clone()) })
            }
            Self::Ruled { rules } => Some(Self::Ruled { rules: rules.reversed() }),
            Self::Marked { .. } => None,
        }
    }

    fn repeat_rename(&self, draft: &mut Draft) {
        if let Self::Renamed { kind, old, new: Some(new) } = self
            && let Some(spot) = draft.find_spot(*kind, old)
        {
            // The id is still taken here if its holder was deleted.
            draft.apply(Op::Rename(spot, own_id(new).into()), &mut EditLog::default()).ok();
        }
    }

    fn kind(&self) -> Option<Kind> {
        if let Self::Renamed { kind, .. } = self { Some(*kind) } else { None }
    }
}

fn follow(entries: &[Logged], kind: Kind, whole_id: &str) -> Option<String> {
    trace(entries, kind, whole_id).ok()
}

/// The thing's whole id after the entries. For one that was deleted, the error has its last id.
fn trace(entries: &[Logged], kind: Kind, whole_id: &str) -> Result<String, String> {
    let mut id = whole_id.to_owned();
    // The kind and id of what was deleted: the thing, or one of its owners.
    let mut deleted: Option<(Kind, &String)> = None;
    for entry in entries {
        match (entry, deleted) {
            (Logged::Renamed { kind: renamed, old, new }, None) if is_or_is_in((kind, &id), (*renamed, old)) => {
                match new {
                    Some(new) => id.replace_range(..old.len(), new),
                    None => deleted = Some((*renamed, old)),
                }
            }
            // Another thing has had the id since, so a later paste is about that one.
            (Logged::Renamed { kind, old, new: None }, Some(gone)) if gone == (*kind, old) => break,
            (Logged::Pasted { kind, cut, pasted }, Some(gone)) if gone == (*kind, cut) => {
                id.replace_range(..cut.len(), pasted);
                deleted = None;
            }
            _ => {}
        }
    }
    if deleted.is_some() { Err(id) } else { Ok(id) }
}

fn is_or_is_in((kind, id): (Kind, &str), (outer_kind, outer_id): (Kind, &str)) -> bool {
    let has_the_kind = std::iter::successors(Some(kind), |kind| kind.owner()).any(|it| it == outer_kind);
    has_the_kind && id.strip_prefix(outer_id).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// A deleted thing keeps its last id, so that its rule is reported as invalid.
fn follow_in_rules(entries: &[Logged], rules: &mut [UpgradeRule]) {
    for action in rules.iter_mut().flat_map(|rule| &mut rule.actions) {
        if let Subject::Thing(thing) = &mut action.subject {
            let (Ok(id) | Err(id)) = trace(entries, thing.kind, &thing.id);
            thing.id = id.into();
        }
    }
}

fn repeat_move(draft: &mut Draft, kind: Kind, cut: &str, pasted: &str) -> Option<()> {
    let mut spot = draft.find_spot(kind, cut)?;
    if let Some((owner_kind, (owner, _))) = kind.owner().zip(pasted.rsplit_once('/')) {
        let to = draft.find_spot(owner_kind, owner)?;
        spot = draft.relocate(&[spot], to, &mut EditLog::default()).ok()??;
    }
    draft.apply(Op::Rename(spot, own_id(pasted).into()), &mut EditLog::default()).ok().map(drop)
}

/// The last part of a whole id.
pub(super) fn own_id(whole_id: &str) -> &str {
    whole_id.rsplit('/').next().unwrap_or(whole_id)
}
