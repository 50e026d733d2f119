//! New things, which start out valid.

use std::collections::HashSet;
use std::sync::Arc;

use smol_str::{SmolStr, format_smolstr};

use super::Spot;
use super::placing::free_rect;
use crate::engine::problem::words;
use crate::engine::scene::draft::{Choice, Dialogue, Draft, Ending, Hotspot, Item, Node, Outcome, Room};
use crate::engine::scene::naming::suggest;
use crate::engine::scene::{Kind, placeholder};

/// Muted, so that labels stay readable on them.
const ROOM_COLORS: [[u8; 3]; 6] = [[52, 68, 96], [58, 88, 72], [98, 70, 56], [82, 60, 94], [48, 86, 96], [94, 84, 52]];

/// The text of a small starter game, whose title and id are made of `name`.
pub fn starter_game(name: &str) -> String {
    let name = name.replace(['_', '-'], " ");
    let id = suggest(&name).unwrap_or_else(|| "my_game".to_owned());
    let title = if name.trim().is_empty() { "My game".to_owned() } else { words::capitalised(name.trim()) };
    let text = include_str!("../../../assets/starter.json").replacen("my_game", &id, 1);
    text.replacen("\"My game\"", &serde_json::Value::from(title).to_string(), 1)
}

fn node(id: SmolStr, speaker: SmolStr, text: &str) -> Node {
    Node { id, speaker, text: text.into(), choices: vec![choice("leave".into(), placeholder::EXIT)] }
}

fn choice(id: SmolStr, text: &str) -> Choice {
    Choice { id, text: text.into(), once: false, requires: Vec::new(), effects: Vec::new(), next: None }
}

impl Draft {
    /// An id for `name` that nothing of that kind in `owner` has.
    pub fn free_id(&self, owner: Spot, kind: Kind, name: &str) -> SmolStr {
        let taken: HashSet<&SmolStr> = self.spots(owner, kind).filter_map(|spot| self.id_at(spot)).collect();
        let base = SmolStr::from(suggest(name).unwrap_or_else(|| kind.to_string()));
        let numbered = (2..).map(|number| format_smolstr!("{base}_{number}"));
        [base.clone()].into_iter().chain(numbered).find(|id| !taken.contains(id)).unwrap_or_default()
    }

    /// Adds a thing at the end of its list.
    pub(super) fn add(&mut self, owner: Spot, kind: Kind, name: &str) -> Option<Spot> {
        let id = self.free_id(owner, kind, name);
        let index = self.spots(owner, kind).count();
        let name = SmolStr::from(name);
        match owner.child(kind, index)? {
            Spot::Game => {}
            Spot::Flag(_) => Arc::make_mut(&mut self.flags).push(id),
            Spot::Item(_) => {
                let description = placeholder::ITEM_DESCRIPTION.into();
                Arc::make_mut(&mut self.items).push(Item { id, name, description });
            }
            Spot::Ending(_) => Arc::make_mut(&mut self.endings).push(Ending { id, text: placeholder::ENDING.into() }),
            Spot::Room(_) => {
                let color = ROOM_COLORS[index % ROOM_COLORS.len()];
                let description = placeholder::ROOM_DESCRIPTION.into();
                Arc::make_mut(&mut self.rooms).push(Room { id, name, description, color, hotspots: Vec::new() }.into());
            }
            Spot::Dialogue(_) => {
                let nodes = vec![node("start".into(), name, placeholder::FIRST_LINE)];
                Arc::make_mut(&mut self.dialogues).push(Dialogue { id, start: "start".into(), nodes }.into());
            }
            Spot::Node(dialogue, _) => {
                let nodes = &mut self.dialogue_mut(dialogue)?.nodes;
                nodes.push(node(
                    id,
                    nodes.last().map_or(placeholder::SPEAKER.into(), |last| last.speaker.clone()),
                    &name,
                ));
            }
            Spot::Choice(dialogue, node, _) => {
                // The way out usually stands last, and stays there.
                let choices = &mut self.node_mut(dialogue, node)?.choices;
                let index = index - usize::from(choices.last().is_some_and(|last| last.id == "leave"));
                choices.insert(index, choice(id, &name));
                return owner.child(kind, index);
            }
            Spot::Hotspot(room, _) => {
                let hotspots = &mut self.room_mut(room)?.hotspots;
                hotspots.push(Hotspot {
                    id,
                    label: name,
                    rect: free_rect(hotspots),
                    once: false,
                    requires: Vec::new(),
                    blocked_text: placeholder::BLOCKED_TEXT.into(),
                    text: placeholder::HOTSPOT_TEXT.into(),
                    effects: Vec::new(),
                    outcome: Outcome::default(),
                });
            }
        }
        owner.child(kind, index)
    }
}
