//! What the player sees, as plain data.

use std::sync::Arc;

use serde::Serialize;

use crate::engine::game::State;
use crate::engine::scene::{HotspotIx, ItemIx, NodeIx, Scene, Step};

#[derive(Serialize)]
pub struct View<'a> {
    title: &'a str,
    room: Room<'a>,
    /// The visible ones, the topmost last. They can only be clicked with no line and no ending.
    hotspots: Vec<Hotspot<'a>>,
    items: Vec<Item<'a>>,
    line: Option<Line<'a>>,
    ending: Option<&'a str>,
}

#[derive(Serialize)]
struct Room<'a> {
    id: &'a str,
    name: &'a str,
    description: &'a str,
    color: [u8; 3],
}

#[derive(Serialize)]
struct Hotspot<'a> {
    id: &'a str,
    label: &'a str,
    rect: [f32; 4],
}

#[derive(Serialize)]
struct Item<'a> {
    id: &'a str,
    name: &'a str,
    description: &'a str,
}

#[derive(Serialize)]
struct Line<'a> {
    speaker: &'a str,
    text: &'a str,
    choices: Vec<Choice<'a>>,
}

#[derive(Serialize)]
struct Choice<'a> {
    id: &'a str,
    text: &'a str,
}

impl<'a> View<'a> {
    pub fn of(scene: &'a Scene, state: &State) -> Self {
        let room = scene.room(state.room());
        let visible = scene.children(state.room()).filter(|&hotspot| state.is_visible(scene, Step::Click(hotspot)));
        Self {
            title: scene.title(),
            room: Room { id: &room.id, name: &room.name, description: &room.description, color: room.color },
            hotspots: visible.map(|hotspot| Hotspot::of(scene, hotspot)).collect(),
            items: state.having(scene).map(|item| Item::of(scene, item)).collect(),
            line: state.node().map(|node| Line::of(scene, state, node)),
            ending: state.ending().map(|ending| scene.ending(ending).text.as_str()),
        }
    }
}

impl<'a> Hotspot<'a> {
    fn of(scene: &'a Scene, hotspot: HotspotIx) -> Self {
        let hotspot = scene.hotspot(hotspot);
        Self { id: &hotspot.id, label: &hotspot.label, rect: hotspot.rect.0 }
    }
}

impl<'a> Item<'a> {
    fn of(scene: &'a Scene, item: ItemIx) -> Self {
        let item = scene.item(item);
        Self { id: &item.id, name: &item.name, description: &item.description }
    }
}

impl<'a> Line<'a> {
    fn of(scene: &'a Scene, state: &State, node: NodeIx) -> Self {
        let node = scene.node(node);
        let choices = state.offered(scene).map(|step| Choice { id: scene.id(step), text: scene.label(step) });
        Self { speaker: &node.speaker, text: &node.text, choices: choices.collect() }
    }
}

/// The scene whose words are shown. `publish` gives each thing of a translation the number that it has in `scene`.
pub fn in_language(scene: &Arc<Scene>, translation: Option<String>) -> Result<Arc<Scene>, String> {
    let Some(text) = translation else { return Ok(scene.clone()) };
    Scene::parse(&text).map_err(|problems| problems.first().message.clone())
}

pub fn to_json(value: &impl Serialize) -> String {
    // Plain strings, numbers and lists always serialise.
    serde_json::to_string(value).unwrap_or_default()
}
