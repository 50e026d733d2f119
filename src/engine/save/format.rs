//! Save v1 as it is written. The game writes the fields in this order.

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use crate::engine::document::Document;
use crate::engine::game::State;
use crate::engine::problem::Code;
use crate::engine::scene::{ChoiceIx, FlagIx, HotspotIx, ItemIx, Ix, Kind, NodeIx, Scene};

/// A well-shaped save, not yet checked against any scene.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a save")]
pub struct Save {
    pub save_version: u32,
    pub game_id: SmolStr,
    pub scene_fingerprint: SmolStr,
    pub state: Snapshot,
}

impl Document for Save {
    const VERSION_KEY: &'static str = "save_version";
    const LOOKALIKE: Option<(&'static str, Code)> = Some(("format_version", Code::SceneNotSave));

    fn version(&self) -> u32 {
        self.save_version
    }
}

/// A state in ids, which unlike a [`State`] belongs to no scene. Lists that were read keep the file's order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "the state of a save")]
pub struct Snapshot {
    pub room: SmolStr,
    pub inventory: Vec<SmolStr>,
    pub flags: Vec<SmolStr>,
    pub used_hotspots: Vec<HotspotRef>,
    pub dialogue: Option<NodeRef>,
    pub visited_nodes: Vec<NodeRef>,
    pub chosen_choices: Vec<ChoiceRef>,
    pub ending: Option<SmolStr>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a room and a hotspot")]
pub struct HotspotRef {
    pub room: SmolStr,
    pub hotspot: SmolStr,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a dialogue and a node")]
pub struct NodeRef {
    pub dialogue: SmolStr,
    pub node: SmolStr,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a dialogue, a node and a choice")]
pub struct ChoiceRef {
    pub dialogue: SmolStr,
    pub node: SmolStr,
    pub choice: SmolStr,
}

impl HotspotRef {
    pub fn whole_id(&self) -> String {
        format!("{}/{}", self.room, self.hotspot)
    }
}

impl NodeRef {
    pub fn whole_id(&self) -> String {
        format!("{}/{}", self.dialogue, self.node)
    }
}

impl ChoiceRef {
    pub fn whole_id(&self) -> String {
        format!("{}/{}/{}", self.dialogue, self.node, self.choice)
    }
}

impl Snapshot {
    pub fn of(scene: &Scene, state: &State) -> Self {
        let node_ref =
            |node: NodeIx| NodeRef { dialogue: scene.id(scene.owner(node)).clone(), node: scene.id(node).clone() };
        Self {
            room: scene.id(state.room()).clone(),
            inventory: sorted(scene, state, |item: ItemIx| scene.id(item).clone()),
            flags: sorted(scene, state, |flag: FlagIx| scene.id(flag).clone()),
            used_hotspots: sorted(scene, state, |hotspot: HotspotIx| HotspotRef {
                room: scene.id(scene.owner(hotspot)).clone(),
                hotspot: scene.id(hotspot).clone(),
            }),
            dialogue: state.node().map(node_ref),
            visited_nodes: sorted(scene, state, node_ref),
            chosen_choices: sorted(scene, state, |choice: ChoiceIx| {
                let NodeRef { dialogue, node } = node_ref(scene.owner(choice));
                ChoiceRef { dialogue, node, choice: scene.id(choice).clone() }
            }),
            ending: state.ending().map(|ending| scene.id(ending).clone()),
        }
    }

    /// Takes an item or a flag out. Returns whether it was there.
    pub fn take_out(&mut self, kind: Kind, id: &str) -> bool {
        let ids = match kind {
            Kind::Item => &mut self.inventory,
            Kind::Flag => &mut self.flags,
            _ => return false,
        };
        let count = ids.len();
        ids.retain(|other| other != id);
        ids.len() < count
    }

    /// The same state with other ids. `new_id` gets a kind and a whole id, and gives the thing's new id, if any: a
    /// whole one, or only its last part for a thing that stays with its owner.
    #[must_use]
    pub fn renamed<'a>(&self, new_id: impl Fn(Kind, &str) -> Option<&'a str>) -> Self {
        let id = |kind: Kind, id: &SmolStr| new_id(kind, id).map_or_else(|| id.clone(), SmolStr::from);
        let hotspot = |old: &HotspotRef| {
            let in_place = [id(Kind::Room, &old.room), old.hotspot.clone()];
            let [room, hotspot] = with_last_parts(in_place, new_id(Kind::Hotspot, &old.whole_id()));
            HotspotRef { room, hotspot }
        };
        let node = |old: &NodeRef| {
            let in_place = [id(Kind::Dialogue, &old.dialogue), old.node.clone()];
            let [dialogue, node] = with_last_parts(in_place, new_id(Kind::Node, &old.whole_id()));
            NodeRef { dialogue, node }
        };
        let mut visited_nodes: Vec<NodeRef> = self.visited_nodes.iter().map(node).collect();
        let mut chosen_choices = Vec::new();
        for old in &self.chosen_choices {
            let line = node(&NodeRef { dialogue: old.dialogue.clone(), node: old.node.clone() });
            let in_place = [line.dialogue.clone(), line.node.clone(), old.choice.clone()];
            let [dialogue, node, choice] = with_last_parts(in_place, new_id(Kind::Choice, &old.whole_id()));
            // The save rules want the line of each chosen choice to be visited.
            if dialogue != line.dialogue || node != line.node {
                visited_nodes.push(NodeRef { dialogue: dialogue.clone(), node: node.clone() });
            }
            chosen_choices.push(ChoiceRef { dialogue, node, choice });
        }
        Self {
            room: id(Kind::Room, &self.room),
            inventory: self.inventory.iter().map(|item| id(Kind::Item, item)).collect(),
            flags: self.flags.iter().map(|flag| id(Kind::Flag, flag)).collect(),
            used_hotspots: self.used_hotspots.iter().map(hotspot).collect(),
            dialogue: self.dialogue.as_ref().map(node),
            visited_nodes,
            chosen_choices,
            ending: self.ending.as_ref().map(|ending| id(Kind::Ending, ending)),
        }
    }
}

/// The parts of a whole id, with as many of the last ones replaced as `new_id` has.
fn with_last_parts<const N: usize>(mut parts: [SmolStr; N], new_id: Option<&str>) -> [SmolStr; N] {
    let new_parts = new_id.into_iter().flat_map(|id| id.rsplit('/'));
    for (part, new) in parts.iter_mut().rev().zip(new_parts) {
        *part = new.into();
    }
    parts
}

fn sorted<T: Ix, R: Ord>(scene: &Scene, state: &State, entry: impl Fn(T) -> R) -> Vec<R> {
    let mut entries: Vec<R> = state.having(scene).map(entry).collect();
    entries.sort_unstable();
    entries
}
