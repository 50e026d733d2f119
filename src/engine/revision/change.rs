//! One change between two revisions, and what it does to saves.

use serde::Serialize;

use super::word_diff::{self, Piece};
use crate::engine::game::State;
use crate::engine::scene::{Scene, Thing};

/// The gravest comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum ChangeKind {
    Removed,
    Logic,
    Renamed,
    Added,
    Text,
    Layout,
}

/// One kind of change to one thing. A change to the game as a whole has no thing in either revision.
#[derive(Clone, Debug)]
pub struct Change {
    pub what: ChangeKind,
    pub old: Option<Thing>,
    pub new: Option<Thing>,
    pub id: String,
    pub old_id: Option<String>,
    /// Whether it is a rename that nobody has stated, recognised from the thing's text and uses.
    pub is_inferred: bool,
    pub name: String,
    pub details: Vec<Detail>,
    pub on_saves: SaveEffect,
}

/// What a change does to saves, once they are migrated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SaveEffect {
    Nothing,
    FollowTheId,
    /// It has another owner: a hotspot in another room, or a line in another conversation.
    FollowTheMove,
    Merge,
    WaitForAnswer,
    BelongToAnotherGame,
    ConflictIfHeld,
    ConflictIfThere,
    DropTheRecord,
    AreChecked,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Detail {
    /// What people call the field, such as "blocked text".
    pub field: &'static str,
    pub before: String,
    pub after: String,
}

impl Change {
    pub fn kind(&self) -> &'static str {
        self.new.or(self.old).map_or("game", |thing| thing.kind().into())
    }

    /// Whether a save could have another future because of it.
    pub fn is_logic(&self) -> bool {
        matches!(self.what, ChangeKind::Added | ChangeKind::Removed | ChangeKind::Logic)
            || matches!(self.on_saves, SaveEffect::Merge | SaveEffect::FollowTheMove)
    }

    /// Whether a save of the old revision names the changed thing, or anything inside it.
    pub fn touches(&self, old: &Scene, state: &State) -> bool {
        let Some(changed) = self.old else { return self.on_saves == SaveEffect::BelongToAnotherGame };
        let place = [Some(state.room().into()), state.node().map(Thing::from), state.ending().map(Thing::from)];
        let with_owners = |thing: Thing| std::iter::successors(Some(thing), |&thing| old.owner_of(thing));
        place.into_iter().flatten().chain(state.contents(old)).flat_map(with_owners).any(|thing| thing == changed)
    }
}

impl SaveEffect {
    pub fn sentence(self) -> &'static str {
        match self {
            Self::Nothing => "It takes nothing from a save.",
            Self::FollowTheId => "Saves follow the new id.",
            Self::FollowTheMove => "Saves follow it to its new place.",
            Self::Merge => "It is a merge: saves that have either get this one.",
            Self::WaitForAnswer => "Saves that have it wait until you say what it became.",
            Self::BelongToAnotherGame => "Saves count as another game's.",
            Self::ConflictIfHeld => "Saves that have it are in conflict.",
            Self::ConflictIfThere => "Saves that are there are in conflict.",
            Self::DropTheRecord => "Saves drop their record of it.",
            Self::AreChecked => "Saves are checked to be winnable still.",
        }
    }
}

impl Detail {
    pub(super) const ORDER: &str = "order";
    pub(super) const RECT: &str = "rect";

    /// What changed, in a few words.
    pub fn summary(&self) -> String {
        match self.field {
            Self::ORDER => self.after.clone(),
            Self::RECT => "moved or resized".to_owned(),
            field => format!("its {field} changed"),
        }
    }

    /// The difference word by word.
    pub fn pieces(&self) -> Vec<Piece> {
        word_diff::pieces(&self.before, &self.after)
    }
}
