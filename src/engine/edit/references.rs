//! What mentions a thing in a draft.

use smol_str::SmolStr;

use super::Spot;
use crate::engine::scene::draft::{Condition, Draft, Effect, Outcome};
use crate::engine::scene::{Kind, Role};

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
        let Some((kind, id)) = spot.kind().zip(self.id_at(spot)) else { return Vec::new() };
        let mut found = Vec::new();
        let mut look = |user: Spot, requires: &[Condition], effects: &[Effect], leads_there: bool| {
            let is_it = |&(other_kind, other, _): &(Kind, &SmolStr, bool)| other_kind == kind && other == id;
            found.extend(effects.iter().map(Effect::parts).filter(is_it).map(|(.., on)| (Role::Sets(on), user)));
            found.extend(requires.iter().map(Condition::parts).filter(is_it).map(|(.., on)| (Role::Needs(on), user)));
            if leads_there {
                found.push((Role::LeadsTo, user));
            }
        };
        // Only its own conversation can lead to a line. That is asked at each key, so the rest of the game is skipped.
        let is_line = kind == Kind::Node;
        let rooms = if is_line { &[][..] } else { &self.rooms[..] };
        for (room, source) in rooms.iter().enumerate() {
            for (index, it) in source.hotspots.iter().enumerate() {
                look(Spot::Hotspot(room, index), &it.requires, &it.effects, it.outcome.target() == Some((kind, id)));
            }
        }
        for (dialogue, source) in self.dialogues.iter().enumerate() {
            if is_line && spot.owner() != Spot::Dialogue(dialogue) {
                continue;
            }
            for (node, source) in source.nodes.iter().enumerate() {
                for (index, it) in source.choices.iter().enumerate() {
                    let leads_there = is_line && it.next.as_ref() == Some(id);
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
        let (owner, kind, _) = spot.parts()?;
        let id = self.id_at(spot)?.clone();
        if self.spots(owner, kind).any(|other| other != spot && self.id_at(other) == Some(&id)) {
            return None;
        }
        for (role, user) in self.uses_of(spot) {
            if role == Role::LeadsTo {
                self.set_target(user, kind, to.cloned());
            } else {
                self.change_mentions(user, |other_kind, other| {
                    if other_kind == kind && *other == id { to.cloned() } else { Some(other.clone()) }
                });
            }
        }
        Some(())
    }

    /// The kind and id of where a hotspot or a choice leads.
    pub(super) fn target_of(&self, step: Spot) -> Option<(Kind, &SmolStr)> {
        match step {
            Spot::Hotspot(room, index) => self.hotspot(room, index)?.outcome.target(),
            Spot::Choice(dialogue, node, at) => Some((Kind::Node, self.choice(dialogue, node, at)?.next.as_ref()?)),
            _ => None,
        }
    }

    pub(super) fn set_target(&mut self, step: Spot, kind: Kind, id: Option<SmolStr>) -> Option<()> {
        match step {
            Spot::Hotspot(room, index) => {
                self.hotspot_mut(room, index)?.outcome = id.map(|id| Outcome::of(kind, id)).unwrap_or_default();
            }
            Spot::Choice(dialogue, node, index) => self.choice_mut(dialogue, node, index)?.next = id,
            _ => {}
        }
        Some(())
    }

    /// Gives each condition and effect of a step the id that `new_id` returns, or with `None` takes it out.
    pub(super) fn change_mentions(
        &mut self,
        step: Spot,
        new_id: impl Fn(Kind, &SmolStr) -> Option<SmolStr>,
    ) -> Option<()> {
        let follow = |(kind, id, on): (Kind, &SmolStr, bool)| Some((kind, new_id(kind, id)?, on));
        let mut logic = self.logic(step)?;
        let requires = logic.requires.iter().map(Condition::parts).filter_map(follow);
        logic.requires = requires.map(|(kind, id, on)| Condition::of(kind, id, on)).collect();
        let effects = logic.effects.iter().map(Effect::parts).filter_map(follow);
        logic.effects = effects.map(|(kind, id, on)| Effect::of(kind, id, on)).collect();
        self.set_logic(step, logic)
    }
}
