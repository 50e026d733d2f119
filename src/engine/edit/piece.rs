//! One thing with all that it holds, taken out of a draft.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::Spot;
use crate::engine::scene::Kind;
use crate::engine::scene::draft::{Choice, Dialogue, Draft, Ending, Hotspot, Item, Node, Room};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Piece {
    Room(Arc<Room>),
    Hotspot(Hotspot),
    Dialogue(Arc<Dialogue>),
    Node(Node),
    Choice(Choice),
    Item(Item),
    Flag(SmolStr),
    Ending(Ending),
}

impl Piece {
    pub fn kind(&self) -> Kind {
        match self {
            Self::Room(_) => Kind::Room,
            Self::Hotspot(_) => Kind::Hotspot,
            Self::Dialogue(_) => Kind::Dialogue,
            Self::Node(_) => Kind::Node,
            Self::Choice(_) => Kind::Choice,
            Self::Item(_) => Kind::Item,
            Self::Flag(_) => Kind::Flag,
            Self::Ending(_) => Kind::Ending,
        }
    }

    pub fn id(&self) -> &SmolStr {
        match self {
            Self::Room(room) => &room.id,
            Self::Hotspot(hotspot) => &hotspot.id,
            Self::Dialogue(dialogue) => &dialogue.id,
            Self::Node(node) => &node.id,
            Self::Choice(choice) => &choice.id,
            Self::Item(item) => &item.id,
            Self::Flag(id) => id,
            Self::Ending(ending) => &ending.id,
        }
    }

    /// The name of a room or an item, which a player knows it by.
    pub fn name(&self) -> Option<&SmolStr> {
        match self {
            Self::Room(room) => Some(&room.name),
            Self::Item(item) => Some(&item.name),
            _ => None,
        }
    }

    /// Whether a player would take the two for the same. Ids alone don't say: most games have some `key`.
    pub fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Item(ours), Self::Item(theirs)) => ours.name == theirs.name,
            (Self::Ending(ours), Self::Ending(theirs)) => ours.text == theirs.text,
            (Self::Dialogue(ours), Self::Dialogue(theirs)) => ours.start == theirs.start && ours.nodes == theirs.nodes,
            _ => self == other,
        }
    }
}

impl Draft {
    pub(super) fn piece(&self, spot: Spot) -> Option<Piece> {
        Some(match spot {
            Spot::Game => return None,
            Spot::Room(index) => Piece::Room(self.rooms.get(index)?.clone()),
            Spot::Hotspot(room, index) => Piece::Hotspot(self.hotspot(room, index)?.clone()),
            Spot::Dialogue(index) => Piece::Dialogue(self.dialogues.get(index)?.clone()),
            Spot::Node(dialogue, index) => Piece::Node(self.node(dialogue, index)?.clone()),
            Spot::Choice(dialogue, node, index) => Piece::Choice(self.choice(dialogue, node, index)?.clone()),
            Spot::Item(index) => Piece::Item(self.items.get(index)?.clone()),
            Spot::Flag(index) => Piece::Flag(self.flags.get(index)?.clone()),
            Spot::Ending(index) => Piece::Ending(self.endings.get(index)?.clone()),
        })
    }

    /// Puts it in `owner`, at `index` or else at the end. It keeps its id, unless that is taken there.
    pub(super) fn insert(&mut self, owner: Spot, index: usize, piece: Piece) -> Option<Spot> {
        let kind = piece.kind();
        let index = index.min(self.spots(owner, kind).count());
        let is_taken = self.spots(owner, kind).any(|spot| self.id_at(spot) == Some(piece.id()));
        let id = if is_taken { self.free_id(owner, kind, piece.id()) } else { piece.id().clone() };
        match (owner, piece) {
            (Spot::Game, Piece::Room(room)) => Arc::make_mut(&mut self.rooms).insert(index, room),
            (Spot::Game, Piece::Dialogue(dialogue)) => Arc::make_mut(&mut self.dialogues).insert(index, dialogue),
            (Spot::Game, Piece::Item(item)) => Arc::make_mut(&mut self.items).insert(index, item),
            (Spot::Game, Piece::Flag(flag)) => Arc::make_mut(&mut self.flags).insert(index, flag),
            (Spot::Game, Piece::Ending(ending)) => Arc::make_mut(&mut self.endings).insert(index, ending),
            (Spot::Room(room), Piece::Hotspot(hotspot)) => self.room_mut(room)?.hotspots.insert(index, hotspot),
            (Spot::Dialogue(dialogue), Piece::Node(node)) => self.dialogue_mut(dialogue)?.nodes.insert(index, node),
            (Spot::Node(dialogue, node), Piece::Choice(choice)) => {
                self.node_mut(dialogue, node)?.choices.insert(index, choice);
            }
            _ => return None,
        }
        let spot = owner.child(kind, index)?;
        *self.text_mut(spot, None)? = id;
        Some(spot)
    }
}
