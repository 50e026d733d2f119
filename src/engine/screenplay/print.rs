//! From a conversation to its text. The nodes keep their order, so a reply only stands under its choice if it is next.

use foldhash::HashMap;

use super::line::LEVEL;
use super::names::in_words;
use super::parse::{BACK, START};
use super::{Names, Place, escape};
use crate::engine::scene::draft::{Choice, Dialogue, Node};
use crate::engine::scene::placeholder;

/// Replies to replies go no further right than this many levels.
const DEEPEST: usize = 8;

/// The lines, each with the node or choice that it is.
pub(super) fn print(dialogue: &Dialogue, names: &Names) -> Vec<(String, Option<Place>)> {
    let mut printer = Printer {
        nodes: &dialogue.nodes,
        start: &dialogue.start,
        index_of: dialogue.nodes.iter().enumerate().map(|(index, node)| (node.id.as_str(), index)).collect(),
        names,
        rows: Vec::new(),
        next: 0,
        is_labelled: vec![false; dialogue.nodes.len()],
    };
    if dialogue.nodes.first().is_some_and(|first| first.id != dialogue.start) {
        let start = printer.label_of(&dialogue.start);
        printer.add(0, format!("-> {start}"), None);
    }
    while printer.next < dialogue.nodes.len() {
        if !printer.rows.is_empty() {
            printer.add(0, String::new(), None);
            printer.is_labelled[printer.next] = true;
        }
        printer.passage(0, None);
    }
    printer.lines()
}

struct Row {
    level: usize,
    text: String,
    place: Option<Place>,
}

struct Printer<'a> {
    nodes: &'a [Node],
    start: &'a str,
    index_of: HashMap<&'a str, usize>,
    names: &'a Names,
    rows: Vec<Row>,
    /// The first node that has no row yet.
    next: usize,
    is_labelled: Vec<bool>,
}

impl Printer<'_> {
    /// The next node, and those that it runs on into.
    fn passage(&mut self, level: usize, hub: Option<usize>) {
        loop {
            let index = self.next;
            let node = &self.nodes[index];
            self.next += 1;
            let speech = format!("{}: {}", escape::speaker(&node.speaker), escape::words(&node.text));
            self.add(level, speech, Some(Place { node: index, choice: None }));
            match runs_on_to(node) {
                Some(next) if self.is_next(next) => {}
                Some(next) => {
                    let jump = self.jump(next, hub);
                    return self.add(level, jump, None);
                }
                None => return self.choices(index, level + 1, hub),
            }
        }
    }

    fn choices(&mut self, node: usize, level: usize, hub: Option<usize>) {
        for (index, choice) in written_choices(&self.nodes[node]).iter().enumerate() {
            let mut text = format!("* {}{}", escape::words(&choice.text), self.names.marks(choice));
            let has_own_reply = level < DEEPEST && choice.next.as_ref().is_some_and(|next| self.is_next(next));
            if let Some(next) = &choice.next
                && !has_own_reply
            {
                text = format!("{text} {}", self.jump(next, hub));
            }
            self.add(level, text, Some(Place { node, choice: Some(index) }));
            if has_own_reply {
                self.passage(level + 1, Some(node));
            }
        }
    }

    fn is_next(&self, id: &str) -> bool {
        self.index_of.get(id) == Some(&self.next)
    }

    /// A node with the id `back` or `start` may get that as its label, which would hide the built-in name.
    fn jump(&mut self, id: &str, hub: Option<usize>) -> String {
        let is_hub = hub.is_some_and(|hub| self.nodes[hub].id == id);
        if is_hub && !self.index_of.contains_key(BACK) {
            format!("-> {BACK}")
        } else if id == self.start && (id == START || !self.index_of.contains_key(START)) {
            format!("-> {START}")
        } else {
            format!("-> {}", self.label_of(id))
        }
    }

    fn label_of(&mut self, id: &str) -> String {
        if let Some(&index) = self.index_of.get(id) {
            self.is_labelled[index] = true;
        }
        label(id)
    }

    fn add(&mut self, level: usize, text: String, place: Option<Place>) {
        self.rows.push(Row { level, text, place });
    }

    fn lines(self) -> Vec<(String, Option<Place>)> {
        let mut lines = Vec::with_capacity(self.rows.len());
        for Row { level, text, place } in self.rows {
            let indent = " ".repeat(level * LEVEL);
            if let Some(Place { node, choice: None }) = place
                && self.is_labelled[node]
            {
                lines.push((format!("{indent}== {}", label(&self.nodes[node].id)), None));
            }
            lines.push((indent + &text, place));
        }
        lines
    }
}

/// Only an id that breaks the rules has anything to escape.
fn label(id: &str) -> String {
    escape::words(&in_words(id))
}

/// Without the exit, if it is just what would be supplied.
fn written_choices(node: &Node) -> &[Choice] {
    match node.choices.split_last() {
        Some((last, others))
            if is_plain(last, placeholder::EXIT) && last.next.is_none() && !others.iter().any(Choice::is_exit) =>
        {
            others
        }
        _ => &node.choices,
    }
}

/// Where a node leads whose choices would both be supplied.
fn runs_on_to(node: &Node) -> Option<&str> {
    match written_choices(node) {
        [only] if is_plain(only, placeholder::GO_ON) => only.next.as_deref(),
        _ => None,
    }
}

fn is_plain(choice: &Choice, text: &str) -> bool {
    choice.text == text && !choice.once && choice.requires.is_empty() && choice.effects.is_empty()
}
