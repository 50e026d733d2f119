//! New things, which start out valid.

use std::collections::HashSet;
use std::sync::Arc;

use smol_str::{SmolStr, format_smolstr};

use super::Spot;
use crate::engine::problem::words;
use crate::engine::scene::Kind;
use crate::engine::scene::draft::{Choice, Dialogue, Draft, Ending, Hotspot, Item, Node, Outcome, Rect, Room};

/// Muted, so that labels stay readable on them.
const ROOM_COLORS: [[u8; 3]; 6] = [[52, 68, 96], [58, 88, 72], [98, 70, 56], [82, 60, 94], [48, 86, 96], [94, 84, 52]];

/// A suggested id is made of this many words, from this many bytes of the name.
const ID_WORDS: usize = 4;
const ID_BYTES: usize = 120;
/// Rects are rounded to thousandths of the room, and are at least a few of those wide and high.
const ROOM_UNITS: i32 = 1000;
const SMALLEST: i32 = 5;
/// New hotspots go on a grid, from the bottom left. These are its first cell, and the distance to the next ones.
const FIRST_CELL: [f32; 4] = [0.03, 0.68, 0.16, 0.26];
const CELL_PITCH: [f32; 2] = [0.19, 0.31];
const COLUMNS: u8 = 5;
const ROWS: u8 = 3;

/// The text of a small starter game, whose title and id are made of `name`.
pub fn starter_game(name: &str) -> String {
    let name = name.replace(['_', '-'], " ");
    let id = suggest(&name).unwrap_or_else(|| "my_game".to_owned());
    let title = if name.trim().is_empty() { "My game".to_owned() } else { words::capitalised(name.trim()) };
    let text = include_str!("../../../assets/starter.json").replacen("my_game", &id, 1);
    text.replacen("\"My game\"", &serde_json::Value::from(title).to_string(), 1)
}

/// An id made of a name's first few words.
fn suggest(name: &str) -> Option<String> {
    let plain = deunicode::deunicode(&name[..name.floor_char_boundary(ID_BYTES)]).replace('\'', "").to_lowercase();
    let words = plain.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let id = words.take(ID_WORDS).collect::<Vec<_>>().join("_");
    (!id.is_empty()).then_some(id)
}

/// Whether the id is what [`Draft::free_id`] makes of the name, with or without a number.
pub(super) fn is_suggested(id: &str, kind: Kind, name: &str) -> bool {
    let rest = id.strip_prefix(&suggest(name).unwrap_or_else(|| kind.to_string()));
    rest.is_some_and(|rest| {
        rest.is_empty() || rest.strip_prefix('_').is_some_and(|number| number.parse::<usize>().is_ok())
    })
}

/// The nearest rect that has three decimals and fits in the room, as the game adds it up.
pub fn tidy_rect(Rect([x, y, width, height]): Rect) -> Rect {
    let (x, width) = tidy_span(x, width);
    let (y, height) = tidy_span(y, height);
    Rect([x, y, width, height])
}

fn tidy_span(start: f32, length: f32) -> (f32, f32) {
    let units = |fraction: f32| (fraction * ROOM_UNITS as f32).round() as i32;
    let fraction = |units: i32| (f64::from(units) / f64::from(ROOM_UNITS)) as f32;
    let start = units(start).clamp(0, ROOM_UNITS - SMALLEST);
    let mut length = units(length).clamp(SMALLEST, ROOM_UNITS - start);
    // The game adds in `f32`, where a span that ends at the edge can come out beyond it.
    if fraction(start) + fraction(length) > 1.0 {
        length -= 1;
    }
    (fraction(start), fraction(length))
}

fn node(id: SmolStr, speaker: SmolStr, text: &str) -> Node {
    Node { id, speaker, text: text.into(), choices: vec![choice("leave".into(), "Goodbye.")] }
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
            Spot::Item(_) => Arc::make_mut(&mut self.items).push(Item { id, description: name.clone(), name }),
            Spot::Ending(_) => Arc::make_mut(&mut self.endings).push(Ending { id, text: "The end.".into() }),
            Spot::Room(_) => {
                let color = ROOM_COLORS[index % ROOM_COLORS.len()];
                let description = "You look around.".into();
                Arc::make_mut(&mut self.rooms).push(Room { id, name, description, color, hotspots: Vec::new() }.into());
            }
            Spot::Dialogue(_) => {
                let nodes = vec![node("start".into(), name, "Hello.")];
                Arc::make_mut(&mut self.dialogues).push(Dialogue { id, start: "start".into(), nodes }.into());
            }
            Spot::Node(dialogue, _) => {
                let nodes = &mut self.dialogue_mut(dialogue)?.nodes;
                nodes.push(node(id, nodes.last().map_or("Someone".into(), |last| last.speaker.clone()), &name));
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
                    blocked_text: "Not yet.".into(),
                    text: "Nothing happens.".into(),
                    effects: Vec::new(),
                    outcome: Outcome::default(),
                });
            }
        }
        owner.child(kind, index)
    }
}

/// A place whose middle no hotspot has, if there is one.
pub(super) fn free_rect(hotspots: &[Hotspot]) -> Rect {
    let cell = |index: u8| {
        let [x, y, width, height] = FIRST_CELL;
        let [across, up] = CELL_PITCH;
        tidy_rect(Rect([x + across * f32::from(index % COLUMNS), y - up * f32::from(index / COLUMNS), width, height]))
    };
    let is_free = |&Rect([x, y, width, height]): &Rect| {
        !hotspots.iter().any(|other| other.rect.contains(x + width / 2.0, y + height / 2.0))
    };
    let middle = COLUMNS * ROWS / 2;
    (0..COLUMNS * ROWS).map(cell).find(is_free).unwrap_or(cell(middle))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tidy_rect_always_fits_and_has_few_digits() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let rect = tidy_rect(Rect(std::array::from_fn(|_| rng.f32() * 1.6 - 0.3)));
            let [left, top, right, bottom] = rect.edges();
            assert!(0.0 <= left && left < right && right <= 1.0 && 0.0 <= top && top < bottom && bottom <= 1.0);
            assert!(rect.0.iter().all(|number| number.to_string().len() <= 5), "{rect:?}");
        }
    }
}
