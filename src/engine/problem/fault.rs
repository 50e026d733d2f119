//! What a problem is about, as data. `wording.rs` makes the sentences.

use super::{Code, JsonPath, Kind};

/// The contents of a [`Problem`](super::Problem), for logic and for audiences that need other words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// A `//` or `/*`, which JSON doesn't allow.
    Comment,
    /// The `<<<<<<<` lines that git leaves after a failed merge.
    ConflictMarkers,
    /// Any other broken syntax, in the parser's words.
    Syntax { cause: String },
    /// With the file's format version, and the one that can be read.
    UnknownVersion { found: u64, known: u32 },
    /// With the keys that the object may have.
    UnknownKey { key: String, known: Vec<String> },
    /// An object lacks a key that has no default.
    MissingKey { key: String },
    /// An object has the same key twice.
    RepeatedKey { key: String },
    /// A value of the wrong type or size, in the parser's words.
    WrongValue { cause: String },
    /// With the id of each game.
    OtherGame { save: String, scene: String },
    /// With the fingerprint of each revision, and the release that the save is from if that is known.
    OtherRevision { save: String, scene: String, release: Option<String> },
    /// The state of a save breaks a save rule.
    State(StateFault),
    /// With the release that it is kept for, if any.
    DamagedRevision { fingerprint: String, release: Option<String>, damage: Damage },
    /// Stands for this many further problems with the same code, which aren't listed.
    More { count: usize },
}

/// What has happened to the file of a kept revision.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Damage {
    Missing,
    /// Its content no longer has the fingerprint in its name.
    Changed,
    ConflictMarkers,
}

/// An entry in the state of a save that breaks a save rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StateFault {
    pub field: StateField,
    pub kind: Kind,
    /// The whole id, such as `room/hotspot`.
    pub id: String,
    pub rule: BrokenRule,
}

/// The keys of a save's `state`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum StateField {
    Room,
    Inventory,
    Flags,
    UsedHotspots,
    Dialogue,
    VisitedNodes,
    ChosenChoices,
    Ending,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BrokenRule {
    /// The scene has no such thing.
    UnknownId,
    /// A hotspot is listed as used, though it can be used again and again.
    NotOneShot { label: String },
    /// The open node, or the node of a chosen choice, isn't listed as visited.
    NotVisited,
    /// A conversation is open, though the game has ended.
    AfterEnding,
    /// No hotspot of the save's room leads to its conversation or ending.
    NotInRoom { room_name: String },
}

impl StateField {
    pub fn path(self) -> JsonPath {
        JsonPath::default().key("state").key(self.into())
    }
}

impl BrokenRule {
    pub fn code(&self) -> Code {
        match self {
            Self::UnknownId => Code::UnknownId,
            Self::NotOneShot { .. } => Code::NotOneShot,
            Self::NotVisited => Code::NotVisited,
            Self::AfterEnding => Code::DialogueAfterEnding,
            Self::NotInRoom { .. } => Code::NotInRoom,
        }
    }
}
