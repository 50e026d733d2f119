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

/// The text of a small starter game, whose title and id are made of `name`.
pub fn starter_game(name: &str) -> String {
    let name = name.replace(['_', '-'], " ");
    let id = suggest(&name).unwrap_or_else(|| "my_game".to_owned());
    let title = Some(words::capitalised(name.trim())).filter(|title| !title.is_empty()).unwrap_or("My game".to_owned());
    let text = include_str!("../../../assets/starter.json").replacen("my_game", &id, 1);
    text.replacen("\"My game\"", &serde_json::Value::from(title).to_string(), 1)
}

/// An id made of a name's first few words.
fn suggest(name: &str) -> Option<String> {
    let plain = deunicode::deunicode(&name[..name.floor_char_boundary(120)]).replace('\'', "").to_lowercase();
    let words = plain.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    Some(words.take(4).collect::<Vec<_>>().join("_")).filter(|id| !id.is_empty())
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
    let axis = |start: f32, length: f32| {
        let thousandths = |value: f32| (value * 1000.0).round() as i32;
        let start = thousandths(start).clamp(0, 995);
        let length = thousandths(length).clamp(5, 1000 - start);
        let [start, length, shorter] = [start, length, length - 1].map(|it| (f64::from(it) / 1000.0) as f32);
        (start, if start + length <= 1.0 { length } else { shorter })
    };
    let ((x, width), (y, height)) = (axis(x, width), axis(y, height));
    Rect([x, y, width, height])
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
        let (id, index) = (self.free_id(owner, kind, name), self.spots(owner, kind).count());
        let name = SmolStr::from(name);
        match owner.child(kind, index)? {
            Spot::Game => {}
            Spot::Flag(_) => Arc::make_mut(&mut self.flags).push(id),
            Spot::Item(_) => Arc::make_mut(&mut self.items).push(Item { id, description: name.clone(), name }),
            Spot::Ending(_) => Arc::make_mut(&mut self.endings).push(Ending { id, text: "The end.".into() }),
            Spot::Room(_) => {
                let (color, description) = (ROOM_COLORS[index % ROOM_COLORS.len()], "You look around.".into());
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
                let (text, blocked_text) = ("Nothing happens.".into(), "Not yet.".into());
                let (rect, requires, effects, outcome) =
                    (free_rect(hotspots), Vec::new(), Vec::new(), Outcome::default());
                hotspots.push(Hotspot {
                    id,
                    label: name,
                    rect,
                    once: false,
                    requires,
                    blocked_text,
                    text,
                    effects,
                    outcome,
                });
            }
        }
        owner.child(kind, index)
    }
}

/// A place whose middle no hotspot has, if there is one.
pub(super) fn free_rect(hotspots: &[Hotspot]) -> Rect {
    let cell = |index: u8| {
        tidy_rect(Rect([0.03 + 0.19 * f32::from(index % 5), 0.68 - 0.31 * f32::from(index / 5), 0.16, 0.26]))
    };
    let is_free = |&Rect([x, y, width, height]): &Rect| {
        !hotspots.iter().any(|other| other.rect.contains(x + width / 2.0, y + height / 2.0))
    };
    (0..15).map(cell).find(is_free).unwrap_or(cell(7))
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
