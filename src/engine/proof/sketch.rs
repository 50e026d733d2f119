//! Tiny games for tests, a hotspot to a line.

use std::collections::BTreeSet;
use std::sync::Arc;

use indexmap::IndexMap;
use serde_json::{Value, json};

use super::{Goals, Judge, Limits, Report};
use crate::engine::game::State;
use crate::engine::scene::Scene;

/// Each line is `room/hotspot` and then any of `once`, `?item` (needs it), `+item`, `-item`, `>room`, `=ending` and
/// `@hotspot`, which lays it over an earlier one. A name in capitals is a flag, and `!FLAG` needs that off. The first
/// room is the start, and every ending wins.
pub fn game(sketch: &str) -> Arc<Judge> {
    let mut parts = Parts::default();
    for line in sketch.lines().filter(|line| !line.trim().is_empty()) {
        parts.add_hotspot(line);
    }
    let scene = Scene::parse(&parts.to_json().to_string()).unwrap();
    Arc::new(Judge::new(scene.clone(), Goals::every_ending(&scene)).unwrap())
}

impl Judge {
    /// The state after clicking these hotspots in a new game.
    pub(super) fn after(&self, clicks: &str) -> State {
        let mut state = State::new(self.scene());
        for id in clicks.split_whitespace() {
            let step = state.click_named(self.scene(), id).unwrap();
            state.take(self.scene(), step).unwrap();
        }
        state
    }

    pub(super) fn bare_report(self: &Arc<Self>) -> Report {
        self.prove(&Limits::bare(), &|_| ()).report()
    }
}

#[derive(Default)]
struct Parts {
    rooms: IndexMap<String, Vec<Value>>,
    items: BTreeSet<String>,
    flags: BTreeSet<String>,
    endings: BTreeSet<String>,
}

impl Parts {
    fn add_hotspot(&mut self, line: &str) {
        let mut words = line.split_whitespace();
        let (room, id) = words.next().unwrap().split_once('/').unwrap();
        let left = self.rooms.entry(room.to_owned()).or_default().len() as f32 / 64.0;
        let mut hotspot = json!({"id": id, "label": id, "rect": [left, 0.0, 0.01, 0.5], "text": "Done.",
                                 "blocked_text": "No.", "requires": [], "effects": []});
        for word in words {
            let (sign, name) = word.split_at(1);
            match sign {
                "?" | "!" => hotspot["requires"].as_array_mut().unwrap().push(self.condition(name, sign == "?")),
                "+" | "-" => hotspot["effects"].as_array_mut().unwrap().push(self.effect(name, sign == "+")),
                ">" => hotspot["outcome"] = json!({"type": "room", "room": name}),
                "=" => {
                    self.endings.insert(name.to_owned());
                    hotspot["outcome"] = json!({"type": "end", "ending": name});
                }
                "@" => hotspot["rect"] = self.rooms[room].iter().find(|it| it["id"] == name).unwrap()["rect"].clone(),
                _ => {
                    assert_eq!(word, "once");
                    hotspot["once"] = true.into();
                }
            }
        }
        self.rooms[room].push(hotspot);
    }

    fn condition(&mut self, name: &str, on: bool) -> Value {
        match self.declare(name) {
            Some(flag) => json!({"type": "flag", "flag": flag, "value": on}),
            None => json!({"type": "has_item", "item": name}),
        }
    }

    fn effect(&mut self, name: &str, on: bool) -> Value {
        match self.declare(name) {
            Some(flag) => json!({"type": "set_flag", "flag": flag, "value": on}),
            None => json!({"type": if on { "give_item" } else { "remove_item" }, "item": name}),
        }
    }

    /// Returns the id if it is a flag's.
    fn declare(&mut self, name: &str) -> Option<String> {
        let id = name.to_lowercase();
        if id == name {
            self.items.insert(id);
            return None;
        }
        self.flags.insert(id.clone());
        Some(id)
    }

    fn to_json(&self) -> Value {
        let room = |(id, hotspots): (&String, &Vec<Value>)| json!({"id": id, "name": id, "description": "A room.", "color": [0, 0, 0], "hotspots": hotspots});
        let item = |id: &String| json!({"id": id, "name": id, "description": "An item."});
        let ending = |id: &String| json!({"id": id, "text": "It is over."});
        json!({
            "format_version": 1, "game_id": "sketch", "title": "Sketch", "start_room": self.rooms.keys().next(),
            "flags": self.flags,
            "items": Vec::from_iter(self.items.iter().map(item)),
            "rooms": Vec::from_iter(self.rooms.iter().map(room)),
            "endings": Vec::from_iter(self.endings.iter().map(ending)),
        })
    }
}
