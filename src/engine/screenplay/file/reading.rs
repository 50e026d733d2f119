//! Reads the file, and gives its lines the ids that they were exported with.

use std::ops::Range;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use smol_str::SmolStr;

use super::record::{CONVERSATION, RECORD, Record};
use crate::engine::document::CountLimit;
use crate::engine::problem::words::quote;
use crate::engine::problem::{Bounded, Code, Position, Positions, Problem};
use crate::engine::scene::draft::{Dialogue, Draft};
use crate::engine::scene::{Kind, naming};
use crate::engine::screenplay::compile::Compiling;
use crate::engine::screenplay::escape::unescape;
use crate::engine::screenplay::ledger::{Ledger, Tag};
use crate::engine::screenplay::names::first_word;
use crate::engine::screenplay::parse::parse;
use crate::engine::screenplay::{Form, Line, Moved, Names, Part, Place, Remark, Trouble, UsedIds};

pub struct DialogueFile<'a> {
    lines: Vec<&'a str>,
    sections: Vec<Section<'a>>,
    /// Missing if it was deleted. The tags then mean nothing.
    pub record: Option<Record>,
    /// The flags and items that the file asks for, by name.
    pub declared: Vec<(Kind, &'a str)>,
    pub problems: Bounded,
}

/// One conversation's part of the file.
struct Section<'a> {
    heading: usize,
    name: &'a str,
    /// Which of the record's conversations it is.
    number: Option<usize>,
    lines: Range<usize>,
}

/// A conversation as the file has it.
pub struct Edited {
    pub dialogue: Arc<Dialogue>,
    pub moves: Vec<Moved>,
    heading: usize,
    places: Vec<Option<Place>>,
}

pub fn is_dialogue_file(text: &str) -> bool {
    let mut lines = text.split(['\n', '\r']).map(str::trim_start);
    lines.any(|line| matches!(first_word(line).0, CONVERSATION | RECORD))
}

impl<'a> DialogueFile<'a> {
    /// `text` has plain line ends.
    pub fn read(text: &'a str) -> Result<Self, Problem> {
        CountLimit::DIALOGUE_LINES.check(text.lines().count())?;
        let lines = text.split('\n').collect();
        let mut file =
            Self { lines, sections: Vec::new(), record: None, declared: Vec::new(), problems: Bounded::default() };
        let mut digits = String::new();
        let mut record_line = None;
        for number in 0..file.lines.len() {
            let line = file.lines[number].trim();
            match first_word(line) {
                (CONVERSATION, rest) => file.start_section(number, rest),
                (RECORD, rest) => {
                    digits += rest;
                    record_line.get_or_insert(number);
                }
                ("@flag", name) if !name.is_empty() => file.declared.push((Kind::Flag, name)),
                ("@item", name) if !name.is_empty() => file.declared.push((Kind::Item, name)),
                _ => {
                    file.add_to_section(number);
                    continue;
                }
            }
            // The parser has nothing to do with these.
            file.lines[number] = if line.starts_with(CONVERSATION) { line } else { "" };
        }
        if let Some(line) = record_line {
            let place = |problem: Problem| problem.positioned(file.position(line, 0));
            file.record = Some(Record::from_digits(&digits).map_err(place)?);
        }
        Ok(file)
    }

    fn start_section(&mut self, heading: usize, rest: &'a str) {
        let name = rest.split('{').next().unwrap_or_default().trim();
        let number = tag_in(&Line::read(rest)).map(|tag| tag.0);
        self.sections.push(Section { heading, name, number, lines: heading + 1..heading + 1 });
    }

    fn add_to_section(&mut self, number: usize) {
        if let Some(section) = self.sections.last_mut() {
            section.lines.end = number + 1;
        } else if !matches!(Line::read(self.lines[number]).form, Form::Blank | Form::Comment) {
            self.report(number, 0, format!("This stands above the first {CONVERSATION}, so it belongs to none."));
        }
    }

    /// Whether some line has no tag, and so may need an id.
    pub fn has_new_lines(&self) -> bool {
        let mut lines = self.lines.iter().map(|line| Line::read(line));
        lines.any(|line| matches!(line.form, Form::Speech | Form::Choice) && tag_in(&line).is_none())
    }

    /// The conversations that have no mistake. `base` has the record's first, and all names that the file may use.
    pub fn conversations(&mut self, base: &Draft, released: &UsedIds) -> Vec<Edited> {
        let names = Names::of(base);
        let mut ledger = Ledger::default();
        for dialogue in base.dialogues.iter() {
            ledger.enter(dialogue);
        }
        let mut tags = if self.record.is_some() { self.tags(&ledger) } else { vec![None; self.lines.len()] };
        let exported = self.record.as_ref().map_or(0, |record| record.dialogues.len());
        let later: HashSet<&SmolStr> = base.dialogues.iter().skip(exported).map(|dialogue| &dialogue.id).collect();
        let mut seen = HashSet::default();
        let mut edited = Vec::new();
        for section in std::mem::take(&mut self.sections) {
            let Some(id) = self.id_of(&section, base) else {
                self.report(section.heading, 0, "The conversation needs a name.".to_owned());
                continue;
            };
            if !seen.insert(id.clone()) {
                let message =
                    format!("The conversation {} comes twice. Give this one another name and no number.", quote(&id));
                self.report(section.heading, 0, message);
                continue;
            }
            let outline = parse(&self.lines[section.lines.clone()].join("\n"), &names);
            for mistake in outline.mistakes() {
                self.report_mistake(&section, &id, mistake);
            }
            if outline.has_mistakes() {
                continue;
            }
            // An earlier import has moved these lines already, so their tags are outdated and their words must tell.
            if later.contains(&id) {
                tags[section.lines.clone()].fill(None);
            }
            let compiling =
                Compiling { id: &id, outline: &outline, others: &[], released, unfinished_line: None, cut: &[] };
            let compiled = compiling.run(&mut ledger, &mut tags[section.lines]);
            let dialogue = Arc::new(compiled.dialogue);
            edited.push(Edited { dialogue, moves: compiled.moves, heading: section.heading, places: compiled.places });
        }
        edited
    }

    /// The number still finds a conversation whose name "Replace all" has changed.
    fn id_of(&self, section: &Section<'_>, base: &Draft) -> Option<SmolStr> {
        let exported = self.record.as_ref().zip(section.number).and_then(|(record, at)| record.dialogues.get(at));
        let named = base.dialogues.iter().find(|dialogue| dialogue.id == section.name);
        match named.or(exported) {
            Some(known) => Some(known.id.clone()),
            None => naming::spell_out(section.name).map(SmolStr::from),
        }
    }

    /// A line that was copied has its original's tag. That goes to the one that still has the words, or else the first.
    fn tags(&self, ledger: &Ledger) -> Vec<Option<Tag>> {
        let mut holders: HashMap<Tag, (usize, bool)> = HashMap::default();
        for number in self.sections.iter().flat_map(|section| section.lines.clone()) {
            let line = Line::read(self.lines[number]);
            let Some((tag, entry)) = tag_in(&line).and_then(|tag| Some((tag, ledger.get(tag)?))) else { continue };
            let has_the_words = entry.words == unescape(&line.text[line.words()]);
            if holders.get(&tag).is_none_or(|&(_, is_original)| has_the_words && !is_original) {
                holders.insert(tag, (number, has_the_words));
            }
        }
        let mut tags = vec![None; self.lines.len()];
        for (tag, (number, _)) in holders {
            tags[number] = Some(tag);
        }
        tags
    }

    /// Where a node or a choice of the conversation stands. For anything else, that is the heading.
    pub fn position_of(&self, edited: &Edited, place: Option<Place>) -> Position {
        let find = |place: Place| edited.places.iter().position(|other| *other == Some(place));
        let offset = place.and_then(|place| find(place).or_else(|| find(Place { choice: None, ..place })));
        let number = offset.map_or(edited.heading, |offset| edited.heading + 1 + offset);
        self.position(number, Line::read(self.lines[number]).span().start)
    }

    fn position(&self, line: usize, byte: usize) -> Position {
        let text = self.lines.get(line).copied().unwrap_or_default();
        Position { line: line + 1, ..Positions::new(text).at(byte) }
    }

    fn report_mistake(&mut self, section: &Section<'_>, id: &str, mistake: &Remark) {
        let advice = match &mistake.trouble {
            Trouble::Unknown(kind, name) => format!(" To add it, write a line {}.", quote(&format!("@{kind} {name}"))),
            _ => String::new(),
        };
        let message = format!("{}{advice} Until then, {} stays as it is.", mistake.trouble.message(), quote(id));
        self.report(section.lines.start + mistake.line, mistake.bytes.start, message);
    }

    fn report(&mut self, line: usize, byte: usize, message: String) {
        let position = self.position(line, byte);
        self.problems.add(Code::BadLine, || Problem::new(Code::BadLine, message).positioned(position));
    }
}

fn tag_in(line: &Line<'_>) -> Option<Tag> {
    let mut marks = line.pieces.iter().filter(|piece| piece.part == Part::Mark);
    marks.find_map(|mark| line.content(mark).strip_prefix('#')?.parse().ok()).map(Tag)
}
