//! The edit that takes one broken rule of the format away.

use smol_str::SmolStr;

use super::placing::free_rect;
use super::{Field, Op, Spot};
use crate::engine::problem::words::{capitalised, quote};
use crate::engine::problem::{Code, Problem, Segment};
use crate::engine::scene::draft::{Condition, Draft, Effect, Outcome, Rect};
use crate::engine::scene::{Kind, nearest_id, placeholder};

#[derive(Clone, Debug, PartialEq)]
pub struct Remedy {
    pub op: Op,
    /// What it has done, once it is applied.
    pub sentence: String,
}

impl Draft {
    /// `None` if the draft no longer has the problem, or only a text editor can fix it.
    pub fn remedy(&self, problem: &Problem) -> Option<Remedy> {
        let path = problem.path.as_ref()?;
        let (spot, key) = Spot::of_path(path);
        match problem.code {
            Code::BlankText => self.fill_in(spot, key?),
            Code::BadId | Code::DuplicateId => self.give_good_id(spot),
            Code::UnknownId => {
                let index =
                    path.0.iter().rev().find_map(|it| if let Segment::Index(at) = it { Some(*at) } else { None });
                self.resolve(spot, key?, index.unwrap_or_default())
            }
            Code::NoRooms if self.rooms.is_empty() => {
                let add = Op::Add(Spot::Game, Kind::Room, placeholder::NAME.to_owned());
                remedy(Op::Several(vec![add, Op::MakeStart(Spot::Room(0))]), "Added a room.")
            }
            Code::NoEndings if self.endings.is_empty() => {
                remedy(Op::Add(Spot::Game, Kind::Ending, placeholder::ENDING.to_owned()), "Added an ending.")
            }
            Code::BadRect => self.fit_into_room(spot),
            Code::NoExit if self.lacks_exit(spot) => remedy(
                Op::Add(spot, Kind::Choice, placeholder::EXIT.to_owned()),
                format!("Added the choice {}, which ends the conversation.", quote(placeholder::EXIT)),
            ),
            _ => None,
        }
    }

    fn fill_in(&self, spot: Spot, key: &str) -> Option<Remedy> {
        let (field, _) =
            self.texts(spot).into_iter().find(|(field, text)| <&str>::from(field) == key && text.trim().is_empty())?;
        let text = match (field, spot) {
            (Field::Title | Field::Name, _) => placeholder::NAME,
            (Field::Label, _) => placeholder::HOTSPOT_LABEL,
            (Field::Speaker, _) => placeholder::SPEAKER,
            (Field::BlockedText, _) => placeholder::BLOCKED_TEXT,
            (Field::Description, Spot::Room(_)) => placeholder::ROOM_DESCRIPTION,
            (Field::Description, _) => placeholder::ITEM_DESCRIPTION,
            (Field::Text, Spot::Hotspot(..)) => placeholder::HOTSPOT_TEXT,
            (Field::Text, Spot::Node(..)) => placeholder::LINE,
            (Field::Text, Spot::Choice(..)) => placeholder::GO_ON,
            (Field::Text, _) => placeholder::ENDING,
        };
        remedy(Op::SetText(spot, field, text.into()), format!("Filled in {}. Type to replace it.", quote(text)))
    }

    fn give_good_id(&self, spot: Spot) -> Option<Remedy> {
        let old = self.id_at(spot)?;
        let (owner, kind, _) = spot.parts().unwrap_or((Spot::Game, Kind::Room, 0));
        let has_twin =
            spot != Spot::Game && self.spots(owner, kind).any(|it| it != spot && self.id_at(it) == Some(old));
        if Self::is_valid_id(old) && !has_twin {
            return None;
        }
        let new = self.free_id(owner, kind, old);
        let sentence = format!("Changed the id {} to {}.", quote(old), quote(&new));
        remedy(Op::Rename(spot, new), sentence)
    }

    /// Takes an unknown id for a misspelling where one is near, and otherwise makes the thing.
    fn resolve(&self, spot: Spot, key: &str, index: usize) -> Option<Remedy> {
        let (owner, kind, unknown) = self.reference(spot, key, index)?;
        let known = || self.spots(owner, kind).filter_map(|it| self.id_at(it));
        if known().any(|id| *id == unknown) {
            return None;
        }
        let first = if key.starts_with("start") { known().next() } else { None };
        if let Some(near) = nearest_id(&unknown, known()).or(first) {
            let sentence = format!("Changed {} to {}.", quote(&unknown), quote(near));
            return remedy(self.pointing_at(spot, key, index, near.clone())?, sentence);
        }
        let name = capitalised(unknown.replace('_', " ").trim());
        let name = if name.is_empty() { placeholder::NAME.to_owned() } else { name };
        let new = owner.child(kind, known().count())?;
        let id = if Self::is_valid_id(&unknown) { unknown } else { self.free_id(owner, kind, &name) };
        let sentence = format!("Made the {} {}.", kind.editor_noun(), quote(&id));
        let point = match key {
            "start" | "start_room" => Op::MakeStart(new),
            _ => self.pointing_at(spot, key, index, id.clone())?,
        };
        remedy(Op::Several(vec![Op::Add(owner, kind, name), Op::Rename(new, id), point]), sentence)
    }

    /// Where the thing that a field names is to be found, its kind, and the id.
    fn reference(&self, spot: Spot, key: &str, index: usize) -> Option<(Spot, Kind, SmolStr)> {
        let switch = |(kind, id, _): (Kind, &SmolStr, bool)| (Spot::Game, kind, id.clone());
        match (key, spot) {
            ("start_room", _) => Some((Spot::Game, Kind::Room, self.start_room.clone())),
            ("start", Spot::Dialogue(at)) => Some((spot, Kind::Node, self.dialogues.get(at)?.start.clone())),
            ("requires", _) => Some(switch(self.logic(spot)?.requires.get(index)?.parts())),
            ("effects", _) => Some(switch(self.logic(spot)?.effects.get(index)?.parts())),
            _ => {
                let (kind, id) = self.target_of(spot)?;
                Some((if kind == Kind::Node { spot.owner().owner() } else { Spot::Game }, kind, id.clone()))
            }
        }
    }

    /// The operation that makes that field name `id`.
    fn pointing_at(&self, spot: Spot, key: &str, index: usize, id: SmolStr) -> Option<Op> {
        let (owner, kind, _) = self.reference(spot, key, index)?;
        match key {
            "start" | "start_room" => {
                self.spots(owner, kind).find(|&it| self.id_at(it) == Some(&id)).map(Op::MakeStart)
            }
            "next" => Some(Op::SetNext(spot, Some(id))),
            "outcome" => Some(Op::SetOutcome(spot, Outcome::of(kind, id))),
            "requires" => {
                let mut logic = self.logic(spot)?;
                let condition = logic.requires.get_mut(index)?;
                *condition = Condition::of(kind, id, condition.parts().2);
                Some(Op::SetLogic(spot, logic))
            }
            _ => {
                let mut logic = self.logic(spot)?;
                let effect = logic.effects.get_mut(index)?;
                *effect = Effect::of(kind, id, effect.parts().2);
                Some(Op::SetLogic(spot, logic))
            }
        }
    }

    fn fit_into_room(&self, spot: Spot) -> Option<Remedy> {
        let Spot::Hotspot(room, index) = spot else { return None };
        let Rect([x, y, width, height]) = self.hotspot(room, index)?.rect;
        let has_usable_size = [width, height].iter().all(|&length| length > 0.0 && length <= 1.0);
        let rect = if has_usable_size {
            Rect([x.min(1.0 - width), y.min(1.0 - height), width, height])
        } else {
            free_rect(&self.rooms[room].hotspots)
        };
        remedy(Op::SetRect(spot, rect), "Moved the hotspot into its room.")
    }

    fn lacks_exit(&self, spot: Spot) -> bool {
        let Spot::Node(dialogue, index) = spot else { return false };
        self.node(dialogue, index).is_some_and(|node| !node.choices.iter().any(|choice| choice.is_exit()))
    }
}

fn remedy(op: Op, sentence: impl Into<String>) -> Option<Remedy> {
    Some(Remedy { op, sentence: sentence.into() })
}
