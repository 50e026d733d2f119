//! Checks a draft's rules and resolves its ids to integers, in one walk and in the game's order.

use std::ops::Range;

use smol_str::SmolStr;
use strum::EnumCount;

use super::draft::{Choice, Condition, Dialogue, Draft, Effect, Node, Outcome, Rect, Room};
use super::ids::IdTable;
use super::rule::{Literal, Logic, StoredRule, Switch, Target};
use super::{EndingIx, Ix, Kind, NodeIx, RoomIx};
use crate::engine::document::{self, Document};
use crate::engine::problem::words::quote;
use crate::engine::problem::{Bounded, Code, JsonPath, Problem, Problems};

impl Draft {
    pub fn is_valid_id(id: &str) -> bool {
        !id.is_empty() && id.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'))
    }
}

/// Looking for a near id reads every id of its kind, so only the first problems get a suggestion.
const MOST_SUGGESTIONS: usize = 50;

pub(super) fn validate(draft: &Draft) -> Result<([IdTable; Kind::COUNT], Logic), Problems> {
    let mut check = Check::default();
    check.reserve(draft);
    check.declarations(draft);
    for (index, room) in draft.rooms.iter().enumerate() {
        check.room(room, &At::Index(&ROOT.key("rooms"), index));
    }
    for (index, dialogue) in draft.dialogues.iter().enumerate() {
        check.dialogue(dialogue, &At::Index(&ROOT.key("dialogues"), index));
    }
    Problems::check(check.problems.finish(&JsonPath::default()))?;
    for (hotspot, dialogue) in check.dialogue_outcomes {
        check.logic.hotspots[hotspot].target = Target::Node(check.logic.start_nodes[dialogue]);
    }
    Ok((check.tables, check.logic))
}

/// A JSON path on the stack, which costs nothing until a problem needs it.
enum At<'a> {
    Root,
    Key(&'a At<'a>, &'static str),
    Index(&'a At<'a>, usize),
}

const ROOT: &At<'static> = &At::Root;

impl At<'_> {
    fn key(&self, key: &'static str) -> At<'_> {
        At::Key(self, key)
    }

    fn path(&self) -> JsonPath {
        match self {
            At::Root => JsonPath::default(),
            At::Key(parent, key) => parent.path().key(key),
            At::Index(parent, index) => parent.path().index(*index),
        }
    }
}

#[derive(Default)]
struct Check {
    tables: [IdTable; Kind::COUNT],
    logic: Logic,
    /// Hotspots that open a dialogue. Its start node is only known once the dialogues are checked.
    dialogue_outcomes: Vec<(usize, usize)>,
    problems: Bounded,
}

impl Check {
    fn reserve(&mut self, draft: &Draft) {
        let nodes = || draft.dialogues.iter().flat_map(|dialogue| &dialogue.nodes);
        let hotspots = draft.rooms.iter().map(|room| room.hotspots.len()).sum();
        let choices = nodes().map(|node| node.choices.len()).sum();
        self.tables[Kind::Hotspot as usize].reserve(hotspots);
        self.tables[Kind::Node as usize].reserve(nodes().count());
        self.tables[Kind::Choice as usize].reserve(choices);
        self.logic.hotspots.reserve(hotspots);
        self.logic.choices.reserve(choices);
    }

    fn declarations(&mut self, draft: &Draft) {
        if draft.format_version != Draft::VERSION {
            self.problems.add(Code::UnknownVersion, || document::unknown_version::<Draft>(draft.format_version.into()));
        }
        self.id(&draft.game_id, &ROOT.key("game_id"));
        self.text(&draft.title, ROOT, "title");
        self.declare(Kind::Room, draft.rooms.iter().map(|room| &room.id), &ROOT.key("rooms"));
        self.declare(Kind::Item, draft.items.iter().map(|item| &item.id), &ROOT.key("items"));
        self.declare(Kind::Dialogue, draft.dialogues.iter().map(|dialogue| &dialogue.id), &ROOT.key("dialogues"));
        self.declare(Kind::Ending, draft.endings.iter().map(|ending| &ending.id), &ROOT.key("endings"));
        self.declare(Kind::Flag, draft.flags.iter(), &ROOT.key("flags"));
        if draft.rooms.is_empty() {
            self.report(Code::NoRooms, &ROOT.key("rooms"), || Code::NoRooms.message().to_owned());
        }
        if draft.endings.is_empty() {
            self.report(Code::NoEndings, &ROOT.key("endings"), || Code::NoEndings.message().to_owned());
        }
        self.logic.start_room = self.resolve(Kind::Room, 0, &draft.start_room, &ROOT.key("start_room"));
        for (index, item) in draft.items.iter().enumerate() {
            let at = At::Index(&At::Key(ROOT, "items"), index);
            self.text(&item.name, &at, "name");
            self.text(&item.description, &at, "description");
        }
        for (index, ending) in draft.endings.iter().enumerate() {
            self.text(&ending.text, &At::Index(&ROOT.key("endings"), index), "text");
        }
    }

    fn room(&mut self, room: &Room, at: &At<'_>) {
        self.text(&room.name, at, "name");
        self.text(&room.description, at, "description");
        let list = at.key("hotspots");
        self.declare(Kind::Hotspot, room.hotspots.iter().map(|hotspot| &hotspot.id), &list);
        for (index, hotspot) in room.hotspots.iter().enumerate() {
            let at = &At::Index(&list, index);
            self.text(&hotspot.label, at, "label");
            self.text(&hotspot.text, at, "text");
            self.text(&hotspot.blocked_text, at, "blocked_text");
            if let Some(fault) = rect_fault(hotspot.rect) {
                let message = || format!("The rect of {} {fault}.", quote(&hotspot.label));
                self.report(Code::BadRect, &at.key("rect"), message);
            }
            let requires = self.conditions(&hotspot.requires, &at.key("requires"));
            let effects = self.effects(&hotspot.effects, &at.key("effects"));
            let target = self.outcome(&hotspot.outcome, &at.key("outcome"));
            self.logic.hotspots.push(StoredRule { once: hotspot.once, requires, effects, target });
        }
    }

    fn outcome(&mut self, outcome: &Outcome, at: &At<'_>) -> Target {
        match outcome {
            Outcome::Stay {} => Target::Stay,
            Outcome::Room { room } => Target::Room(RoomIx::new(self.resolve(Kind::Room, 0, room, &at.key("room")))),
            Outcome::End { ending } => {
                Target::End(EndingIx::new(self.resolve(Kind::Ending, 0, ending, &at.key("ending"))))
            }
            Outcome::Dialogue { dialogue } => {
                let dialogue = self.resolve(Kind::Dialogue, 0, dialogue, &at.key("dialogue"));
                self.dialogue_outcomes.push((self.logic.hotspots.len(), dialogue));
                Target::Stay
            }
        }
    }

    fn dialogue(&mut self, dialogue: &Dialogue, at: &At<'_>) {
        let list = at.key("nodes");
        let owner = self.declare(Kind::Node, dialogue.nodes.iter().map(|node| &node.id), &list);
        let start = self.resolve(Kind::Node, owner, &dialogue.start, &at.key("start"));
        self.logic.start_nodes.push(NodeIx::new(start));
        for (index, node) in dialogue.nodes.iter().enumerate() {
            self.node(node, owner, &At::Index(&list, index));
        }
    }

    fn node(&mut self, node: &Node, dialogue: usize, at: &At<'_>) {
        self.text(&node.speaker, at, "speaker");
        self.text(&node.text, at, "text");
        let list = at.key("choices");
        self.declare(Kind::Choice, node.choices.iter().map(|choice| &choice.id), &list);
        if !node.choices.iter().any(Choice::is_exit) {
            let message = || {
                format!(
                    "The player could be trapped at node {}. Give it a choice with no conditions, no `once` and no `next`.",
                    quote(&node.id)
                )
            };
            self.report(Code::NoExit, &list, message);
        }
        for (index, choice) in node.choices.iter().enumerate() {
            let at = &At::Index(&list, index);
            self.text(&choice.text, at, "text");
            let requires = self.conditions(&choice.requires, &at.key("requires"));
            let effects = self.effects(&choice.effects, &at.key("effects"));
            let target = choice.next.as_ref().map_or(Target::Stay, |next| {
                Target::Node(NodeIx::new(self.resolve(Kind::Node, dialogue, next, &at.key("next"))))
            });
            self.logic.choices.push(StoredRule { once: choice.once, requires, effects, target });
        }
    }

    fn conditions(&mut self, conditions: &[Condition], list: &At<'_>) -> Range<u32> {
        let tests = conditions.iter().map(|condition| match condition {
            Condition::HasItem { item } => (Kind::Item, item, true),
            Condition::Flag { flag, value } => (Kind::Flag, flag, *value),
        });
        self.literals(tests, list)
    }

    fn effects(&mut self, effects: &[Effect], list: &At<'_>) -> Range<u32> {
        let writes = effects.iter().map(|effect| match effect {
            Effect::GiveItem { item } => (Kind::Item, item, true),
            Effect::RemoveItem { item } => (Kind::Item, item, false),
            Effect::SetFlag { flag, value } => (Kind::Flag, flag, *value),
        });
        self.literals(writes, list)
    }

    fn literals<'a>(&mut self, entries: impl Iterator<Item = (Kind, &'a SmolStr, bool)>, list: &At<'_>) -> Range<u32> {
        let start = self.logic.literals.len() as u32;
        for (index, (kind, id, on)) in entries.enumerate() {
            let found = self.resolve(kind, 0, id, &At::Index(list, index).key(kind.into()));
            let first = if kind == Kind::Item { 0 } else { self.tables[Kind::Item as usize].len() };
            self.logic.literals.push(Literal { switch: Switch((first + found) as u32), on });
        }
        start..self.logic.literals.len() as u32
    }

    /// Enters one list of ids, and returns the owner to look them up under.
    fn declare<'a>(&mut self, kind: Kind, ids: impl ExactSizeIterator<Item = &'a SmolStr>, list: &At<'_>) -> usize {
        self.tables[kind as usize].reserve(ids.len());
        let owner = self.tables[kind as usize].open_group();
        for (index, id) in ids.enumerate() {
            let entry = At::Index(list, index);
            let at = if kind == Kind::Flag { &entry } else { &entry.key("id") };
            self.id(id, at);
            if !self.tables[kind as usize].insert(owner, id) {
                let scope = kind.owner().map_or("scene", Into::into);
                let message = || format!("Another {kind} in this {scope} already has the id {}.", quote(id));
                self.report(Code::DuplicateId, at, message);
            }
        }
        owner
    }

    /// The index of a reference. After a problem it is a placeholder, since no scene will be built.
    fn resolve(&mut self, kind: Kind, owner: usize, id: &str, at: &At<'_>) -> usize {
        let table = &self.tables[kind as usize];
        if let Some(index) = table.find(owner, id) {
            return index;
        }
        let scope = kind.owner().map_or("scene", Into::into);
        let near = if self.problems.kept().len() < MOST_SUGGESTIONS { table.nearest(owner, id).cloned() } else { None };
        let message = || match near {
            Some(near) => format!("This {scope} has no {kind} {}. Did you mean {}?", quote(id), quote(&near)),
            None => format!("This {scope} has no {kind} {}.", quote(id)),
        };
        self.report(Code::UnknownId, at, message);
        0
    }

    fn id(&mut self, id: &str, at: &At<'_>) {
        if !Draft::is_valid_id(id) {
            let message =
                || format!("{} can't be an id: use lowercase letters a to z, digits and underscores.", quote(id));
            self.report(Code::BadId, at, message);
        }
    }

    fn text(&mut self, text: &str, owner: &At<'_>, key: &'static str) {
        if text.trim_start().is_empty() {
            let message = || format!("The {} is blank. The game needs some text here.", key.replace('_', " "));
            self.report(Code::BlankText, &owner.key(key), message);
        }
    }

    #[cold]
    fn report(&mut self, code: Code, at: &At<'_>, message: impl FnOnce() -> String) {
        self.problems.add(code, || Problem::new(code, message()).at(at.path()));
    }
}

fn rect_fault(rect: Rect) -> Option<&'static str> {
    /// Anything above this is taken for pixels rather than for a slip.
    const LARGEST_FRACTION: f32 = 2.0;
    let [.., width, height] = rect.0;
    let [left, top, right, bottom] = rect.edges();
    if rect.0.iter().any(|&number| !number.is_finite() || number > LARGEST_FRACTION) {
        Some("is far too large: its numbers are fractions of the room, from 0 to 1, not pixels")
    } else if left < 0.0 || top < 0.0 {
        Some("starts outside the room: x and y must be at least 0")
    } else if width <= 0.0 || height <= 0.0 {
        Some("has no size: width and height must be more than 0")
    } else if right > 1.0 {
        Some("runs past the room's right edge: x + width must be at most 1")
    } else if bottom > 1.0 {
        Some("runs past the room's bottom edge: y + height must be at most 1")
    } else {
        None
    }
}
