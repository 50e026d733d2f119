//! Scene v1 as it is written. The fields are in canonical order, which an object written as an array relies on.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};
use smol_str::SmolStr;

use crate::engine::document::Document;
use crate::engine::problem::Code;

const ID: &str = "^[a-z0-9_]+$";

/// A well-shaped scene that may still break the rules. Clones share their rooms, dialogues and texts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a scene")]
#[schemars(title = "Scene v1", description = "A whole point-and-click game.")]
pub struct Draft {
    #[schemars(range(min = 1, max = 1))]
    pub format_version: u32,
    #[schemars(pattern(ID))]
    pub game_id: SmolStr,
    pub title: SmolStr,
    pub start_room: SmolStr,
    #[serde(default)]
    pub items: Arc<Vec<Item>>,
    #[serde(default)]
    #[schemars(inner(pattern(ID)))]
    pub flags: Arc<Vec<SmolStr>>,
    #[schemars(length(min = 1))]
    pub rooms: Arc<Vec<Arc<Room>>>,
    #[serde(default)]
    pub dialogues: Arc<Vec<Arc<Dialogue>>>,
    #[schemars(length(min = 1))]
    pub endings: Arc<Vec<Ending>>,
}

impl Document for Draft {
    const VERSION_KEY: &'static str = "format_version";
    const LOOKALIKE: Option<(&'static str, Code)> = Some(("save_version", Code::SaveNotScene));

    fn version(&self) -> u32 {
        self.format_version
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an item")]
pub struct Item {
    #[schemars(pattern(ID))]
    pub id: SmolStr,
    pub name: SmolStr,
    pub description: SmolStr,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a room")]
pub struct Room {
    #[schemars(pattern(ID))]
    pub id: SmolStr,
    pub name: SmolStr,
    pub description: SmolStr,
    /// sRGB.
    pub color: [u8; 3],
    #[serde(deserialize_with = "tight_list")]
    pub hotspots: Vec<Hotspot>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a hotspot")]
pub struct Hotspot {
    #[schemars(pattern(ID))]
    pub id: SmolStr,
    pub label: SmolStr,
    pub rect: Rect,
    #[serde(default)]
    pub once: bool,
    #[serde(default)]
    pub requires: Vec<Condition>,
    pub blocked_text: SmolStr,
    pub text: SmolStr,
    #[serde(default)]
    pub effects: Vec<Effect>,
    #[serde(default)]
    pub outcome: Outcome,
}

/// x, y, width and height from the room's top left, as fractions of the room. All sums are in `f32`, as in the game.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Rect(pub [f32; 4]);

// JSON has no NaN. With `Eq`, two drafts compare the parts that they share by address.
impl Eq for Rect {}

impl Rect {
    /// Left, top, right and bottom.
    pub fn edges(self) -> [f32; 4] {
        let [x, y, width, height] = self.0;
        [x, y, x + width, y + height]
    }

    /// A rect includes its left and top edges, not its right and bottom ones.
    pub fn contains(self, x: f32, y: f32) -> bool {
        let [left, top, right, bottom] = self.edges();
        (left..right).contains(&x) && (top..bottom).contains(&y)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a dialogue")]
pub struct Dialogue {
    #[schemars(pattern(ID))]
    pub id: SmolStr,
    pub start: SmolStr,
    #[serde(deserialize_with = "tight_list")]
    pub nodes: Vec<Node>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a node")]
pub struct Node {
    #[schemars(pattern(ID))]
    pub id: SmolStr,
    pub speaker: SmolStr,
    pub text: SmolStr,
    #[serde(deserialize_with = "tight_list")]
    pub choices: Vec<Choice>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a choice")]
pub struct Choice {
    #[schemars(pattern(ID))]
    pub id: SmolStr,
    pub text: SmolStr,
    #[serde(default)]
    pub once: bool,
    #[serde(default)]
    pub requires: Vec<Condition>,
    #[serde(default)]
    pub effects: Vec<Effect>,
    #[serde(default)]
    pub next: Option<SmolStr>,
}

impl Choice {
    /// Whether it always ends the conversation. Every node needs such a choice.
    pub fn is_exit(&self) -> bool {
        !self.once && self.requires.is_empty() && self.next.is_none()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an ending")]
pub struct Ending {
    #[schemars(pattern(ID))]
    pub id: SmolStr,
    pub text: SmolStr,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields, expecting = "a condition")]
pub enum Condition {
    HasItem { item: SmolStr },
    Flag { flag: SmolStr, value: bool },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields, expecting = "an effect")]
pub enum Effect {
    GiveItem { item: SmolStr },
    RemoveItem { item: SmolStr },
    SetFlag { flag: SmolStr, value: bool },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields, expecting = "an outcome")]
pub enum Outcome {
    // With braces, because serde lets a unit variant have unknown keys.
    Stay {},
    Room { room: SmolStr },
    Dialogue { dialogue: SmolStr },
    End { ending: SmolStr },
}

impl Default for Outcome {
    fn default() -> Self {
        Self::Stay {}
    }
}

/// A list starts with room for four entries. Many short lists of large entries would waste most of a scene's memory.
fn tight_list<'de, D: Deserializer<'de>, T: Deserialize<'de>>(deserializer: D) -> Result<Vec<T>, D::Error> {
    let mut entries = Vec::deserialize(deserializer)?;
    entries.shrink_to_fit();
    Ok(entries)
}
