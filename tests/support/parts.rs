//! The pieces of a generated scene, with filler text.

use std::sync::Arc;

use fastrand::Rng;
use sceneproof::engine::scene::Draft;
use sceneproof::engine::scene::draft::{
    Choice, Condition, Dialogue, Effect, Ending, Hotspot, Item, Node, Outcome, Rect, Room,
};
use smol_str::{SmolStr, format_smolstr};

const WORDS: [&str; 20] = [
    "amber", "barge", "candle", "ditch", "elm", "ferry", "gable", "hinge", "ivy", "jetty", "kiln", "lantern", "mast",
    "nettle", "oar", "parish", "quarry", "reed", "slate", "tallow",
];

/// An item or a flag.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Key {
    pub id: SmolStr,
    pub is_item: bool,
}

impl Key {
    /// Only a flag can be asked to be off.
    pub fn is(&self, on: bool) -> Condition {
        if self.is_item {
            Condition::HasItem { item: self.id.clone() }
        } else {
            Condition::Flag { flag: self.id.clone(), value: on }
        }
    }

    pub fn set(&self, on: bool) -> Effect {
        match (self.is_item, on) {
            (true, true) => Effect::GiveItem { item: self.id.clone() },
            (true, false) => Effect::RemoveItem { item: self.id.clone() },
            (false, value) => Effect::SetFlag { flag: self.id.clone(), value },
        }
    }
}

pub struct Parts {
    pub rng: Rng,
    pub rooms: Vec<Room>,
    pub dialogues: Vec<Dialogue>,
    items: Vec<Item>,
    flags: Vec<SmolStr>,
    endings: Vec<Ending>,
    serial: usize,
}

impl Parts {
    pub fn new(seed: u64) -> Self {
        let rng = Rng::with_seed(seed);
        Self { rng, rooms: vec![], dialogues: vec![], items: vec![], flags: vec![], endings: vec![], serial: 0 }
    }

    pub fn chance(&mut self, probability: f64) -> bool {
        self.rng.f64() < probability
    }

    pub fn id(&mut self, role: &str) -> SmolStr {
        self.serial += 1;
        format_smolstr!("{}_{role}_{}", WORDS[self.rng.usize(..WORDS.len())], self.serial)
    }

    fn prose(&mut self, words: usize) -> SmolStr {
        (0..words).map(|_| WORDS[self.rng.usize(..WORDS.len())]).collect::<Vec<_>>().join(" ").into()
    }

    pub fn key(&mut self, is_item: bool) -> Key {
        let id = self.id(if is_item { "item" } else { "flag" });
        if is_item {
            let item = Item { id: id.clone(), name: self.prose(2), description: self.prose(12) };
            self.items.push(item);
        } else {
            self.flags.push(id.clone());
        }
        Key { id, is_item }
    }

    pub fn room(&mut self) -> usize {
        let color = [0; 3].map(|_| self.rng.u8(24..96));
        let room =
            Room { id: self.id("room"), name: self.prose(2), description: self.prose(34), color, hotspots: vec![] };
        self.rooms.push(room);
        self.rooms.len() - 1
    }

    pub fn way_to(&self, room: usize) -> Outcome {
        Outcome::Room { room: self.rooms[room].id.clone() }
    }

    pub fn ending(&mut self) -> Outcome {
        let ending = Ending { id: self.id("ending"), text: self.prose(40) };
        self.endings.push(ending.clone());
        Outcome::End { ending: ending.id }
    }

    /// Adds a hotspot that does nothing yet, on a grid so that none covers another.
    pub fn hotspot(&mut self, room: usize, role: &str) -> &mut Hotspot {
        let place = self.rooms[room].hotspots.len();
        assert!(place < 64, "the grid is full");
        let (column, row) = ((place % 8) as f32, (place / 8) as f32);
        let hotspot = Hotspot {
            id: self.id(role),
            label: self.prose(3),
            rect: Rect([column / 8.0, row / 8.0, 0.11, 0.11]),
            once: false,
            requires: vec![],
            blocked_text: self.prose(7),
            text: self.prose(16),
            effects: vec![],
            outcome: Outcome::default(),
        };
        self.rooms[room].hotspots.push(hotspot);
        &mut self.rooms[room].hotspots[place]
    }

    /// Adds a dialogue of this many nodes, each with only its exit. The first is its start.
    pub fn dialogue(&mut self, nodes: usize) -> usize {
        let speaker = self.prose(1);
        let node = |_| Node { id: self.id("node"), speaker: speaker.clone(), text: self.prose(28), choices: vec![] };
        let nodes: Vec<Node> = (0..nodes).map(node).collect();
        let dialogue = Dialogue { id: self.id("talk"), start: nodes[0].id.clone(), nodes };
        let index = self.dialogues.len();
        self.dialogues.push(dialogue);
        for node in 0..self.dialogues[index].nodes.len() {
            self.choice(index, node, None).id = "leave".into();
        }
        index
    }

    pub fn talk_to(&self, dialogue: usize) -> Outcome {
        Outcome::Dialogue { dialogue: self.dialogues[dialogue].id.clone() }
    }

    pub fn choice(&mut self, dialogue: usize, node: usize, next: Option<usize>) -> &mut Choice {
        let next = next.map(|next| self.dialogues[dialogue].nodes[next].id.clone());
        let choice =
            Choice { id: self.id("say"), text: self.prose(7), once: false, requires: vec![], effects: vec![], next };
        let choices = &mut self.dialogues[dialogue].nodes[node].choices;
        choices.insert(0, choice);
        &mut choices[0]
    }

    /// The scene, starting in the first room made, and declared in no particular order.
    pub fn finish(mut self) -> Draft {
        let start_room = self.rooms[0].id.clone();
        self.rng.shuffle(&mut self.rooms);
        self.rng.shuffle(&mut self.dialogues);
        self.rng.shuffle(&mut self.items);
        self.rng.shuffle(&mut self.flags);
        Draft {
            format_version: 1,
            game_id: "generated".into(),
            title: self.prose(3),
            start_room,
            items: self.items.into(),
            flags: self.flags.into(),
            rooms: Arc::new(self.rooms.into_iter().map(Arc::new).collect()),
            dialogues: Arc::new(self.dialogues.into_iter().map(Arc::new).collect()),
            endings: self.endings.into(),
        }
    }
}
