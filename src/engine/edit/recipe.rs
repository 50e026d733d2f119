//! The common parts of an adventure, each made in one step.

use smol_str::{SmolStr, format_smolstr};

use super::{Field, Logic, Op, Spot};
use crate::engine::problem::{Code, Problem};
use crate::engine::scene::draft::{Condition, Draft, Effect, Outcome};
use crate::engine::scene::{Kind, placeholder};

/// Each text is the name or the id of a thing, which is made if the game has none like it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Recipe {
    /// With a way back.
    Door {
        to: String,
    },
    Pickup {
        item: String,
    },
    /// With a way back that is open. A new key is put in the room.
    LockedDoor {
        to: String,
        key: String,
    },
    /// Both are used up. A new one of the two is put in the room.
    Combination {
        first: String,
        second: String,
        result: String,
    },
    Conversation {
        speaker: String,
    },
}

impl Draft {
    /// The room or item with this id, or else with this name in any case.
    pub fn find_named(&self, kind: Kind, name: &str) -> Option<Spot> {
        let wanted = name.to_lowercase();
        let has_the_name = |&spot: &Spot| self.name_at(spot).to_lowercase() == wanted;
        self.find_spot(kind, name).or_else(|| self.spots(Spot::Game, kind).find(has_the_name))
    }

    /// Why the recipe makes no sense in this room, if it doesn't.
    pub fn objection(&self, room: Spot, recipe: &Recipe) -> Option<Problem> {
        let is_same_item = |one: &str, other: &str| match self.find_named(Kind::Item, one) {
            None => one.to_lowercase() == other.to_lowercase(),
            found => found == self.find_named(Kind::Item, other),
        };
        let message = match recipe {
            Recipe::Door { to } | Recipe::LockedDoor { to, .. } if self.find_named(Kind::Room, to) == Some(room) => {
                "The door has to lead to another room."
            }
            Recipe::Combination { first, second, result }
                if is_same_item(first, second) || is_same_item(first, result) || is_same_item(second, result) =>
            {
                "That takes three different items."
            }
            _ => return None,
        };
        Some(Problem::new(Code::DuplicateId, message))
    }

    /// Returns what the writer will want to go on with.
    pub(super) fn make(&mut self, room: Spot, recipe: &Recipe) -> Option<Spot> {
        if room.kind() != Some(Kind::Room) || self.id_at(room).is_none() {
            return None;
        }
        match recipe {
            Recipe::Door { to } => self.two_way_door(room, to),
            Recipe::Pickup { item } => {
                let item = self.find_or_add(Kind::Item, item)?;
                self.pickup(room, item)
            }
            Recipe::LockedDoor { to, key } => self.locked_door(room, to, key),
            Recipe::Combination { first, second, result } => self.combination(room, [first, second], result),
            Recipe::Conversation { speaker } => self.conversation(room, speaker),
        }
    }

    pub(super) fn add_door(&mut self, from: Spot, to: Spot) -> Option<Spot> {
        let room = self.id_at(to)?.clone();
        let label = format!("To {}", self.name_at(to)).replacen("To The ", "To the ", 1);
        let door = self.add_hotspot(from, &label, placeholder::DOOR_TEXT.into())?;
        self.change(Op::SetOutcome(door, Outcome::Room { room }));
        Some(door)
    }

    fn two_way_door(&mut self, room: Spot, to: &str) -> Option<Spot> {
        let other = self.find_or_add(Kind::Room, to)?;
        self.find_or_add_door(other, room)?;
        self.find_or_add_door(room, other)
    }

    /// A door that is there already gets the lock, since it would otherwise be a way around it.
    fn locked_door(&mut self, room: Spot, to: &str, key: &str) -> Option<Spot> {
        let door = self.two_way_door(room, to)?;
        let key = self.item_to_be_found(room, key)?;
        let mut logic = self.logic(door)?;
        let condition = Condition::HasItem { item: self.id_at(key)?.clone() };
        if !logic.requires.contains(&condition) {
            logic.requires.push(condition);
        }
        self.set_logic(door, logic);
        let blocked_text = self.text_mut(door, Some(Field::BlockedText))?;
        if placeholder::is_placeholder(blocked_text) {
            *blocked_text = placeholder::LOCKED_TEXT.into();
        }
        Some(door)
    }

    fn pickup(&mut self, room: Spot, item: Spot) -> Option<Spot> {
        let name = self.name_at(item);
        let hotspot = self.add_hotspot(room, &name, format_smolstr!("You pick up {}.", with_article(&name)))?;
        let effects = vec![Effect::GiveItem { item: self.id_at(item)?.clone() }];
        self.set_logic(hotspot, Logic { once: true, requires: Vec::new(), effects });
        Some(hotspot)
    }

    fn combination(&mut self, room: Spot, [first, second]: [&str; 2], result: &str) -> Option<Spot> {
        let parts = [self.item_to_be_found(room, first)?, self.item_to_be_found(room, second)?];
        let result = self.find_or_add(Kind::Item, result)?;
        let mut logic = Logic { once: true, ..Logic::default() };
        for part in parts {
            let item = self.id_at(part)?;
            logic.requires.push(Condition::HasItem { item: item.clone() });
            logic.effects.push(Effect::RemoveItem { item: item.clone() });
        }
        logic.effects.push(Effect::GiveItem { item: self.id_at(result)?.clone() });

        let both = parts.map(|part| with_article(&self.name_at(part))).join(" and ");
        let made = with_article(&self.name_at(result));
        let hotspot = self.add_hotspot(room, &format!("Make {made}"), format_smolstr!("You combine {both}."))?;
        self.change(Op::SetText(hotspot, Field::BlockedText, format_smolstr!("You need {both}.")));
        self.set_logic(hotspot, logic);
        Some(hotspot)
    }

    fn conversation(&mut self, room: Spot, speaker: &str) -> Option<Spot> {
        let dialogue = self.add(Spot::Game, Kind::Dialogue, speaker)?;
        let hotspot = self.add_hotspot(room, speaker, format_smolstr!("{speaker} looks up."))?;
        self.change(Op::SetOutcome(hotspot, Outcome::Dialogue { dialogue: self.id_at(dialogue)?.clone() }));
        dialogue.child(Kind::Node, 0)
    }

    fn add_hotspot(&mut self, room: Spot, label: &str, text: SmolStr) -> Option<Spot> {
        let hotspot = self.add(room, Kind::Hotspot, label)?;
        self.change(Op::SetText(hotspot, Field::Text, text));
        Some(hotspot)
    }

    fn find_or_add(&mut self, kind: Kind, name: &str) -> Option<Spot> {
        self.find_named(kind, name).or_else(|| self.add(Spot::Game, kind, name))
    }

    fn find_or_add_door(&mut self, from: Spot, to: Spot) -> Option<Spot> {
        let target = Some((Kind::Room, self.id_at(to)?));
        let found = self.spots(from, Kind::Hotspot).find(|&hotspot| self.target_of(hotspot) == target);
        found.or_else(|| self.add_door(from, to))
    }

    /// A new item gets a pickup in the room, so that the puzzle can be solved from the start.
    fn item_to_be_found(&mut self, room: Spot, name: &str) -> Option<Spot> {
        if let Some(item) = self.find_named(Kind::Item, name) {
            return Some(item);
        }
        let item = self.add(Spot::Game, Kind::Item, name)?;
        self.pickup(room, item)?;
        Some(item)
    }
}

/// "the brass key" for "Brass key" or "A brass key". A name with other capitals keeps its first.
fn with_article(name: &str) -> String {
    let bare = match name.split_once(' ') {
        Some((first, rest)) if ["the", "a", "an"].contains(&&*first.to_lowercase()) => rest,
        _ => name,
    };
    let is_proper_name = bare.chars().skip(1).any(char::is_uppercase);
    format!("the {}", if is_proper_name { bare.to_owned() } else { bare.to_lowercase() })
}
