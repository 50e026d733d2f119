//! Every change that the editor can make.

use std::sync::Arc;

use smol_str::SmolStr;

use super::{EditLog, Field, Mark, Query, Recipe, RuleChange, Spot, tidy_rect};
use crate::engine::problem::words::quote;
use crate::engine::problem::{Code, Problem};
use crate::engine::scene::draft::{Condition, Draft, Effect, Outcome, Rect};
use crate::engine::scene::{Kind, placeholder};
use crate::engine::screenplay::Rewrite;

/// What hotspots and choices have in common.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Logic {
    pub once: bool,
    pub requires: Vec<Condition>,
    pub effects: Vec<Effect>,
}

impl Logic {
    /// Whether a new effect on this item or flag most likely turns it on. An item that is needed gets used up.
    pub fn would_turn_on(&self, kind: Kind, id: &SmolStr) -> bool {
        kind != Kind::Item || !self.requires.iter().any(|needed| needed.parts() == (kind, id, true))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Op {
    SetText(Spot, Field, SmolStr),
    SetColor(Spot, [u8; 3]),
    SetRect(Spot, Rect),
    SetLogic(Spot, Logic),
    SetOutcome(Spot, Outcome),
    SetNext(Spot, Option<SmolStr>),
    /// Makes a room the game's first, or a node its dialogue's.
    MakeStart(Spot),
    /// The owner, the kind and the name.
    Add(Spot, Kind, String),
    /// A flag or an item that a conversation's text names. The selection stays.
    Declare(Kind, String),
    Rewrite(Rewrite),
    /// A hotspot in a room, at a rect.
    Draw(Spot, Rect),
    /// A hotspot in the first room that leads to the second.
    Door(Spot, Spot),
    /// In a room.
    Make(Spot, Recipe),
    /// Makes the choice lead to the node with this id, or to a new one. If it is its node's only exit, that stays, and
    /// a new choice leads there.
    Link(Spot, Option<SmolStr>),
    Duplicate(Spot),
    /// Also takes out the conditions and effects that mention it, and unlinks what leads to it.
    Delete(Spot),
    /// To another index in its list.
    Move(Spot, usize),
    /// Things of one owner go into another one, or after a thing of their own kind. Saves and rules follow them.
    MoveTo(Vec<Spot>, Spot),
    /// Also changes every reference.
    Rename(Spot, SmolStr),
    /// Says whether an ending wins. It reaches the project folder when the draft is saved.
    Mark(Spot, Mark),
    /// For the latest release. The rules reach the project folder when the draft is saved.
    ChangeRules(RuleChange),
    /// In every text.
    Replace {
        find: Query,
        with: String,
    },
    /// One step to undo. The last of them says what is selected.
    Several(Vec<Op>),
}

/// One of the changes that any list can have.
#[derive(Clone, Copy)]
enum ListChange {
    Delete,
    Move(usize),
}

impl ListChange {
    fn apply<T>(self, list: &mut Vec<T>, index: usize) {
        match self {
            Self::Delete => drop(list.remove(index)),
            Self::Move(to) => {
                let moved = list.remove(index);
                list.insert(to.min(list.len()), moved);
            }
        }
    }
}

/// Operations that follow each other with the same gesture are one step to undo.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gesture {
    Typing(Spot, Field),
    Dragging(Spot),
}

impl Op {
    /// `spots` are in one list, in its order.
    pub fn delete_all(spots: &[Spot]) -> Self {
        Self::Several(spots.iter().rev().map(|&spot| Self::Delete(spot)).collect())
    }

    pub(super) fn gesture(&self) -> Option<Gesture> {
        match *self {
            Self::SetText(spot, field, _) => Some(Gesture::Typing(spot, field)),
            Self::SetColor(spot, _) | Self::SetRect(spot, _) => Some(Gesture::Dragging(spot)),
            Self::Several(ref ops) if ops.iter().all(|op| matches!(op, Self::SetRect(..))) => ops.first()?.gesture(),
            _ => None,
        }
    }
}

impl Draft {
    pub fn logic(&self, spot: Spot) -> Option<Logic> {
        let (once, requires, effects) = match spot {
            Spot::Hotspot(room, index) => self.hotspot(room, index).map(|it| (it.once, &it.requires, &it.effects))?,
            Spot::Choice(dialogue, node, at) => {
                self.choice(dialogue, node, at).map(|it| (it.once, &it.requires, &it.effects))?
            }
            _ => return None,
        };
        Some(Logic { once, requires: requires.clone(), effects: effects.clone() })
    }

    /// Returns what to select next, if the operation makes or moves something. One that names nothing does nothing.
    pub(super) fn apply(&mut self, op: Op, log: &mut EditLog) -> Result<Option<Spot>, Problem> {
        match op {
            Op::Rename(spot, id) => self.rename(spot, &id, log).map(|()| None),
            Op::Several(ops) => {
                let mut selection = None;
                for op in ops {
                    selection = self.apply(op, log)?;
                }
                Ok(selection)
            }
            Op::Delete(spot) => {
                log.note_rename(self, spot, None);
                Ok(self.delete(spot))
            }
            Op::Duplicate(spot) if self.piece(spot).is_some() => {
                Ok(self.paste(&self.copy(&[spot]), spot, log)?.spots.pop())
            }
            Op::MoveTo(spots, to) => self.relocate(&spots, to, log),
            Op::Make(room, recipe) => match self.objection(room, &recipe) {
                Some(problem) => Err(problem),
                None => Ok(self.make(room, &recipe)),
            },
            Op::Mark(spot @ Spot::Ending(_), mark) => {
                if let Some(id) = self.id_at(spot) {
                    log.note_mark(id, mark);
                }
                Ok(None)
            }
            Op::Rewrite(rewrite) => {
                self.rewrite(rewrite, log);
                Ok(None)
            }
            Op::ChangeRules(change) => {
                log.note_rules(change);
                Ok(None)
            }
            op => Ok(self.change(op)),
        }
    }

    pub(super) fn change(&mut self, op: Op) -> Option<Spot> {
        match op {
            Op::SetText(spot, field, text) => *self.text_mut(spot, Some(field))? = text,
            Op::SetColor(Spot::Room(room), color) => self.room_mut(room)?.color = color,
            Op::SetRect(Spot::Hotspot(room, index), rect) => self.hotspot_mut(room, index)?.rect = tidy_rect(rect),
            Op::SetLogic(spot, logic) => self.set_logic(spot, logic)?,
            Op::SetOutcome(Spot::Hotspot(room, index), outcome) => self.hotspot_mut(room, index)?.outcome = outcome,
            Op::SetNext(Spot::Choice(dialogue, node, index), next) => {
                self.choice_mut(dialogue, node, index)?.next = next
            }
            Op::MakeStart(spot @ Spot::Room(_)) => self.start_room = self.id_at(spot)?.clone(),
            Op::MakeStart(spot @ Spot::Node(dialogue, _)) => {
                self.dialogue_mut(dialogue)?.start = self.id_at(spot)?.clone()
            }
            Op::Add(owner, kind, name) => return self.add(owner, kind, &name),
            Op::Declare(kind, name) => self.declare(kind, &name),
            Op::Draw(room, rect) => {
                let added = self.add(room, Kind::Hotspot, placeholder::HOTSPOT_LABEL)?;
                self.change(Op::SetRect(added, rect));
                return Some(added);
            }
            Op::Door(from, to) => return self.add_door(from, to),
            Op::Link(choice, next) => return self.link(choice, next),
            Op::Move(spot, to) => {
                let (owner, kind, _) = spot.parts()?;
                let target = owner.child(kind, to).filter(|&target| self.id_at(target).is_some())?;
                return self.change_list(spot, ListChange::Move(to)).map(|()| target);
            }
            Op::Replace { find, with } => self.replace(&find, &with),
            _ => {}
        }
        None
    }

    pub(super) fn set_logic(&mut self, spot: Spot, logic: Logic) -> Option<()> {
        let (once, requires, effects) = match spot {
            Spot::Hotspot(room, at) => {
                self.hotspot_mut(room, at).map(|it| (&mut it.once, &mut it.requires, &mut it.effects))?
            }
            Spot::Choice(dialogue, node, at) => {
                self.choice_mut(dialogue, node, at).map(|it| (&mut it.once, &mut it.requires, &mut it.effects))?
            }
            _ => return None,
        };
        *once = logic.once;
        *requires = logic.requires;
        *effects = logic.effects;
        Some(())
    }

    fn link(&mut self, spot: Spot, next: Option<SmolStr>) -> Option<Spot> {
        let Spot::Choice(dialogue, node, index) = spot else { return None };
        let choices = &self.node(dialogue, node)?.choices;
        let is_only_exit = choices.get(index)?.is_exit() && choices.iter().filter(|it| it.is_exit()).count() == 1;
        let choice = if is_only_exit { self.add(spot.owner(), Kind::Choice, placeholder::GO_ON)? } else { spot };
        if next.is_some() {
            self.change(Op::SetNext(choice, next));
            return Some(choice);
        }
        let line = self.add(Spot::Dialogue(dialogue), Kind::Node, placeholder::LINE)?;
        self.change(Op::SetNext(choice, self.id_at(line).cloned()));
        Some(line)
    }

    fn delete(&mut self, spot: Spot) -> Option<Spot> {
        let (owner, kind, index) = spot.parts()?;
        let is_start = self.is_start(spot);
        self.retarget(spot, None);
        self.change_list(spot, ListChange::Delete)?;
        if is_start {
            self.change(Op::MakeStart(owner.child(kind, 0)?));
        }
        owner.child(kind, index.saturating_sub(1)).filter(|&next| self.id_at(next).is_some()).or(Some(owner))
    }

    fn rename(&mut self, spot: Spot, id: &SmolStr, log: &mut EditLog) -> Result<(), Problem> {
        if self.id_at(spot).is_none_or(|old| old == id) {
            return Ok(());
        }
        if !Self::is_valid_id(id) {
            return Err(Code::BadId.into());
        }
        if let Some((owner, kind, _)) = spot.parts()
            && self.spots(owner, kind).any(|other| self.id_at(other) == Some(id))
        {
            return Err(Problem::new(Code::DuplicateId, format!("The id {} is taken.", quote(id))));
        }
        let is_start = self.is_start(spot);
        log.note_rename(self, spot, Some(id));
        self.retarget(spot, Some(id));
        if let Some(old) = self.text_mut(spot, None) {
            *old = id.clone();
        }
        if is_start {
            self.change(Op::MakeStart(spot));
        }
        Ok(())
    }

    /// Whether it is the game's first room, or its dialogue's first node.
    pub fn is_start(&self, spot: Spot) -> bool {
        match spot {
            Spot::Room(_) => self.id_at(spot) == Some(&self.start_room),
            Spot::Node(dialogue, _) => self.id_at(spot) == self.dialogues.get(dialogue).map(|it| &it.start),
            _ => false,
        }
    }

    fn change_list(&mut self, spot: Spot, change: ListChange) -> Option<()> {
        self.id_at(spot)?;
        match spot {
            Spot::Game => {}
            Spot::Room(index) => change.apply(Arc::make_mut(&mut self.rooms), index),
            Spot::Dialogue(index) => change.apply(Arc::make_mut(&mut self.dialogues), index),
            Spot::Item(index) => change.apply(Arc::make_mut(&mut self.items), index),
            Spot::Flag(index) => change.apply(Arc::make_mut(&mut self.flags), index),
            Spot::Ending(index) => change.apply(Arc::make_mut(&mut self.endings), index),
            Spot::Hotspot(room, index) => change.apply(&mut self.room_mut(room)?.hotspots, index),
            Spot::Node(dialogue, index) => change.apply(&mut self.dialogue_mut(dialogue)?.nodes, index),
            Spot::Choice(dialogue, node, index) => change.apply(&mut self.node_mut(dialogue, node)?.choices, index),
        }
        Some(())
    }
}
