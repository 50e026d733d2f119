//! The bytes that the fingerprint hashes.
//!
//! They are exactly `serde_json::to_vec(draft)`, and a test holds them to that. serde_json looks at every byte of every
//! key and text for something to escape, which made it half the cost of validating a scene.

use serde::Serialize;

use super::draft::{Choice, Condition, Dialogue, Draft, Effect, Hotspot, Node, Outcome, Room};

/// Small enough to stay in the processor's cache between being written and being hashed.
const PIECE: usize = 1 << 14;

/// Hands the canonical text to `sink`, piece by piece.
pub(super) fn write(draft: &Draft, sink: &mut dyn FnMut(&[u8])) {
    let mut out = Canonical { bytes: Vec::with_capacity(2 * PIECE), sink };
    out.value(r#"{"format_version":"#, &draft.format_version).text(r#","game_id":"#, &draft.game_id);
    out.text(r#","title":"#, &draft.title).text(r#","start_room":"#, &draft.start_room);
    out.list(r#","items":"#, &draft.items, |out, item| {
        out.text(r#"{"id":"#, &item.id).text(r#","name":"#, &item.name);
        out.text(r#","description":"#, &item.description).raw("}");
    });
    out.list(r#","flags":"#, &draft.flags, |out, flag| _ = out.text("", flag));
    out.list(r#","rooms":"#, &draft.rooms, |out, room| out.room(room));
    out.list(r#","dialogues":"#, &draft.dialogues, |out, dialogue| out.dialogue(dialogue));
    out.list(r#","endings":"#, &draft.endings, |out, ending| {
        out.text(r#"{"id":"#, &ending.id).text(r#","text":"#, &ending.text).raw("}");
    });
    out.raw("}").flush();
}

struct Canonical<'a> {
    bytes: Vec<u8>,
    sink: &'a mut dyn FnMut(&[u8]),
}

impl Canonical<'_> {
    fn room(&mut self, room: &Room) {
        self.text(r#"{"id":"#, &room.id).text(r#","name":"#, &room.name);
        self.text(r#","description":"#, &room.description).value(r#","color":"#, &room.color);
        self.list(r#","hotspots":"#, &room.hotspots, Self::hotspot).raw("}");
    }

    fn hotspot(&mut self, hotspot: &Hotspot) {
        self.text(r#"{"id":"#, &hotspot.id).text(r#","label":"#, &hotspot.label);
        self.value(r#","rect":"#, &hotspot.rect).value(r#","once":"#, &hotspot.once);
        self.list(r#","requires":"#, &hotspot.requires, Self::condition);
        self.text(r#","blocked_text":"#, &hotspot.blocked_text).text(r#","text":"#, &hotspot.text);
        self.list(r#","effects":"#, &hotspot.effects, Self::effect).raw(r#","outcome":"#);
        match &hotspot.outcome {
            Outcome::Stay {} => self.raw(r#"{"type":"stay""#),
            Outcome::Room { room } => self.text(r#"{"type":"room","room":"#, room),
            Outcome::Dialogue { dialogue } => self.text(r#"{"type":"dialogue","dialogue":"#, dialogue),
            Outcome::End { ending } => self.text(r#"{"type":"end","ending":"#, ending),
        }
        .raw("}}");
    }

    fn dialogue(&mut self, dialogue: &Dialogue) {
        self.text(r#"{"id":"#, &dialogue.id).text(r#","start":"#, &dialogue.start);
        self.list(r#","nodes":"#, &dialogue.nodes, Self::node).raw("}");
    }

    fn node(&mut self, node: &Node) {
        self.text(r#"{"id":"#, &node.id).text(r#","speaker":"#, &node.speaker).text(r#","text":"#, &node.text);
        self.list(r#","choices":"#, &node.choices, Self::choice).raw("}");
    }

    fn choice(&mut self, choice: &Choice) {
        self.text(r#"{"id":"#, &choice.id).text(r#","text":"#, &choice.text).value(r#","once":"#, &choice.once);
        self.list(r#","requires":"#, &choice.requires, Self::condition);
        self.list(r#","effects":"#, &choice.effects, Self::effect);
        match &choice.next {
            Some(next) => self.text(r#","next":"#, next).raw("}"),
            None => self.raw(r#","next":null}"#),
        };
    }

    fn condition(&mut self, condition: &Condition) {
        match condition {
            Condition::HasItem { item } => self.text(r#"{"type":"has_item","item":"#, item),
            Condition::Flag { flag, value } => {
                self.text(r#"{"type":"flag","flag":"#, flag).value(r#","value":"#, value)
            }
        }
        .raw("}");
    }

    fn effect(&mut self, effect: &Effect) {
        match effect {
            Effect::GiveItem { item } => self.text(r#"{"type":"give_item","item":"#, item),
            Effect::RemoveItem { item } => self.text(r#"{"type":"remove_item","item":"#, item),
            Effect::SetFlag { flag, value } => {
                self.text(r#"{"type":"set_flag","flag":"#, flag).value(r#","value":"#, value)
            }
        }
        .raw("}");
    }

    #[inline]
    fn list<T>(&mut self, before: &str, entries: &[T], entry: impl Fn(&mut Self, &T)) -> &mut Self {
        self.raw(before).raw("[");
        for (index, each) in entries.iter().enumerate() {
            if index > 0 {
                self.raw(",");
            }
            entry(self, each);
            if self.bytes.len() >= PIECE {
                self.flush();
            }
        }
        self.raw("]")
    }

    #[inline]
    fn text(&mut self, before: &str, text: &str) -> &mut Self {
        // With no early exit, this compiles to vector instructions.
        let needs_escapes =
            text.bytes().fold(false, |any, byte| any | (byte < b' ') | (byte == b'"') | (byte == b'\\'));
        if needs_escapes { self.value(before, text) } else { self.raw(before).raw("\"").raw(text).raw("\"") }
    }

    #[inline]
    fn value(&mut self, before: &str, value: &(impl Serialize + ?Sized)) -> &mut Self {
        // Writing a number, a boolean or a text to memory can't fail.
        serde_json::to_writer(&mut self.raw(before).bytes, value).ok();
        self
    }

    #[inline]
    fn raw(&mut self, text: &str) -> &mut Self {
        self.bytes.extend_from_slice(text.as_bytes());
        self
    }

    fn flush(&mut self) {
        (self.sink)(&self.bytes);
        self.bytes.clear();
    }
}
