//! What mentions a thing in a draft, and the record of renames.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::{Op, Spot};
use crate::engine::revision::Answer;
use crate::engine::scene::draft::{Condition, Draft, Effect, Outcome};
use crate::engine::scene::{Kind, Role, Scene, Thing};

impl Condition {
    /// The kind and id of what it reads, and the value that it asks for.
    pub fn parts(&self) -> (Kind, &SmolStr, bool) {
        match self {
            Self::HasItem { item } => (Kind::Item, item, true),
            Self::Flag { flag, value } => (Kind::Flag, flag, *value),
        }
    }

    pub fn of(kind: Kind, id: SmolStr, value: bool) -> Self {
        if kind == Kind::Item { Self::HasItem { item: id } } else { Self::Flag { flag: id, value } }
    }
}

impl Effect {
    /// The kind and id of what it writes, and the value.
    pub fn parts(&self) -> (Kind, &SmolStr, bool) {
        match self {
            Self::GiveItem { item } => (Kind::Item, item, true),
            Self::RemoveItem { item } => (Kind::Item, item, false),
            Self::SetFlag { flag, value } => (Kind::Flag, flag, *value),
        }
    }

    pub fn of(kind: Kind, id: SmolStr, value: bool) -> Self {
        match (kind, value) {
            (Kind::Item, true) => Self::GiveItem { item: id },
            (Kind::Item, false) => Self::RemoveItem { item: id },
            _ => Self::SetFlag { flag: id, value },
        }
    }
}

impl Outcome {
    /// The kind and id of where it leads.
    pub fn target(&self) -> Option<(Kind, &SmolStr)> {
        match self {
            Self::Stay {} => None,
            Self::Room { room } => Some((Kind::Room, room)),
            Self::Dialogue { dialogue } => Some((Kind::Dialogue, dialogue)),
            Self::End { ending } => Some((Kind::Ending, ending)),
        }
    }

    pub fn of(kind: Kind, id: SmolStr) -> Self {
        match kind {
            Kind::Room => Self::Room { room: id },
            Kind::Dialogue => Self::Dialogue { dialogue: id },
            _ => Self::End { ending: id },
        }
    }
}

impl Draft {
    /// The hotspots and choices that mention the thing, each with how.
    pub fn uses_of(&self, spot: Spot) -> Vec<(Role, Spot)> {
        let (Some(kind), Some(id), mut found) = (spot.kind(), self.id_at(spot), Vec::new()) else { return Vec::new() };
        let mut look = |user: Spot, requires: &[Condition], effects: &[Effect], leads_there: bool| {
            let is_it = |&(other_kind, other, _): &(Kind, &SmolStr, bool)| other_kind == kind && other == id;
            found.extend(effects.iter().map(Effect::parts).filter(is_it).map(|(.., on)| (Role::Sets(on), user)));
            found.extend(requires.iter().map(Condition::parts).filter(is_it).map(|(.., on)| (Role::Needs(on), user)));
            found.extend(leads_there.then_some((Role::LeadsTo, user)));
        };
        for (room, source) in self.rooms.iter().enumerate() {
            for (index, it) in source.hotspots.iter().enumerate() {
                look(Spot::Hotspot(room, index), &it.requires, &it.effects, it.outcome.target() == Some((kind, id)));
            }
        }
        for (dialogue, source) in self.dialogues.iter().enumerate() {
            for (node, source) in source.nodes.iter().enumerate() {
                for (index, it) in source.choices.iter().enumerate() {
                    let leads_there = spot.owner() == Spot::Dialogue(dialogue) && it.next.as_ref() == Some(id);
                    look(Spot::Choice(dialogue, node, index), &it.requires, &it.effects, leads_there);
                }
            }
        }
        found.sort_unstable();
        found.dedup();
        found
    }

    /// Points every mention of the thing at another id, or with `None` takes it out.
    /// While a twin has the same id, the mentions are the twin's.
    pub(super) fn retarget(&mut self, spot: Spot, to: Option<&SmolStr>) -> Option<()> {
        let ((owner, kind, _), id) = (spot.parts()?, self.id_at(spot)?.clone());
        if self.spots(owner, kind).any(|other| other != spot && self.id_at(other) == Some(&id)) {
            return None;
        }
        let follow = |(found, other, on): (Kind, &SmolStr, bool)| {
            Some((found, if found == kind && *other == id { to? } else { other }.clone(), on))
        };
        for (role, user) in self.uses_of(spot) {
            match (role, user) {
                (Role::LeadsTo, Spot::Hotspot(room, index)) => {
                    self.hotspot_mut(room, index)?.outcome =
                        to.map(|to| Outcome::of(kind, to.clone())).unwrap_or_default();
                }
                (Role::LeadsTo, Spot::Choice(dialogue, node, index)) => {
                    self.choice_mut(dialogue, node, index)?.next = to.cloned()
                }
                _ => {
                    let mut logic = self.logic(user)?;
                    let requires = logic.requires.iter().map(Condition::parts).filter_map(follow);
                    logic.requires = requires.map(|(kind, id, on)| Condition::of(kind, id, on)).collect();
                    let effects = logic.effects.iter().map(Effect::parts).filter_map(follow);
                    logic.effects = effects.map(|(kind, id, on)| Effect::of(kind, id, on)).collect();
                    self.set_logic(user, logic);
                }
            }
        }
        Some(())
    }
}

/// Every rename and deletion in the editor, in order, so that nothing has to be guessed from the result.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Renames(Arc<Vec<Renamed>>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Renamed {
    kind: Kind,
    old: String,
    new: Option<String>,
}

impl Renames {
    pub(super) fn note(&mut self, draft: &Draft, spot: Spot, id: Option<&SmolStr>) {
        let Some(kind) = spot.kind() else { return };
        let old = draft.whole_id_at(spot);
        let new = id.map(|id| old.rsplit_once('/').map_or(id.to_string(), |(owner, _)| format!("{owner}/{id}")));
        Arc::make_mut(&mut self.0).push(Renamed { kind, old, new });
    }

    /// What leads from the draft that had `earlier` to the one that has `self`. Undo may have gone back past it.
    #[must_use]
    pub fn since(&self, earlier: &Self) -> Self {
        let shared = self.0.iter().zip(&*earlier.0).take_while(|(ours, theirs)| ours == theirs).count();
        let back = |it: &Renamed| Some(Renamed { kind: it.kind, old: it.new.clone()?, new: Some(it.old.clone()) });
        Self(Arc::new(
            earlier.0[shared..].iter().rev().filter_map(back).chain(self.0[shared..].iter().cloned()).collect(),
        ))
    }

    /// The draft with each of the renames that can be made in it, and no other change.
    pub fn put_in(&self, mut draft: Draft) -> Draft {
        for Renamed { kind, old, new } in &*self.0 {
            if let Some((spot, id)) =
                draft.find_spot(*kind, old).zip(new.as_ref().and_then(|new| new.rsplit('/').next()))
            {
                draft.apply(Op::Rename(spot, id.into()), &mut Self::default()).ok();
            }
        }
        draft
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// An answer for each thing of `old` whose own id has changed.
    pub fn answers(&self, old: &Scene) -> Vec<Answer> {
        let kinds: BTreeSet<Kind> = self.0.iter().filter(|it| it.new.is_some()).map(|it| it.kind).collect();
        let answer = |thing: Thing| {
            let id = old.whole_id(thing);
            let new = self.follow(thing.kind(), &id).filter(|new| new.rsplit('/').next() != Some(old.id(thing)))?;
            Some(Answer { kind: thing.kind(), old: id, new: Some(new) })
        };
        kinds.into_iter().flat_map(|kind| old.things(kind)).filter_map(answer).collect()
    }

    /// The whole id that a thing has after them all. `None` if it was deleted.
    pub fn follow(&self, kind: Kind, whole_id: &str) -> Option<String> {
        self.0.iter().try_fold(whole_id.to_owned(), |id, renamed| {
            let is_inside = std::iter::successors(Some(kind), |kind| kind.owner()).any(|above| above == renamed.kind);
            match id.strip_prefix(&renamed.old).filter(|rest| is_inside && (rest.is_empty() || rest.starts_with('/'))) {
                Some(rest) => Some(format!("{}{rest}", renamed.new.as_ref()?)),
                None => Some(id),
            }
        })
    }
}
