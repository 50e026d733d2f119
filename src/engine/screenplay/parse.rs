//! The parser: from text to speeches and their choices, which have no ids yet.

use std::ops::Range;

use foldhash::HashMap;
use smol_str::SmolStr;

use super::escape::unescape;
use super::names::key;
use super::outline::{Offer, Speech};
use super::{Form, Line, Names, Outline, Part, Piece, Remark, Trouble};
use crate::engine::scene::placeholder;

pub(super) const BACK: &str = "back";
pub(super) const START: &str = "start";
pub(super) const END: &str = "end";

pub(super) fn parse(text: &str, names: &Names) -> Outline {
    let mut parser = Parser {
        names,
        outline: Outline::default(),
        open: Vec::new(),
        label: None,
        labels: HashMap::default(),
        jumps: Vec::new(),
        strays: Vec::new(),
        number: 0,
        follows_a_gap: false,
    };
    for (number, line) in text.split('\n').enumerate() {
        parser.number = number;
        parser.line(&Line::read(line));
    }
    parser.finish()
}

/// What later lines can belong to, by its index.
#[derive(Clone, Copy)]
enum Open {
    Speech(usize),
    Offer(usize, usize),
}

struct Name<'a> {
    text: &'a str,
    line: usize,
    bytes: Range<usize>,
}

struct Label<'a> {
    name: Name<'a>,
    /// Whether an empty line parts it from what is above.
    stands_apart: bool,
}

struct Parser<'a> {
    names: &'a Names,
    outline: Outline,
    /// With their indentation, the innermost last.
    open: Vec<(usize, Open)>,
    label: Option<Label<'a>>,
    labels: HashMap<String, usize>,
    /// One that comes from nothing says where the conversation starts.
    jumps: Vec<(Option<Open>, Name<'a>)>,
    /// Speeches without a label that nothing stands above. They can only be reached as the start.
    strays: Vec<(usize, Range<usize>)>,
    number: usize,
    follows_a_gap: bool,
}

impl<'a> Parser<'a> {
    fn line(&mut self, line: &Line<'a>) {
        if matches!(line.form, Form::Label | Form::Jump | Form::Choice) {
            self.drop_label();
        }
        match line.form {
            Form::Blank => {}
            Form::Comment => return self.remark(line.span(), Trouble::Comment),
            Form::Label => {
                let name = line.find(Part::Label).map(|piece| self.name(line, piece));
                self.label = name.map(|name| Label { name, stands_apart: self.follows_a_gap });
            }
            Form::Jump => self.jump_line(line),
            Form::Choice => self.choice(line),
            Form::Speech => self.speech(line),
            Form::Unknown if line.find(Part::Words).is_none() => self.remark(line.span(), Trouble::MarkOffChoice),
            Form::Unknown => self.remark(line.span(), Trouble::NoSpeaker),
        }
        self.follows_a_gap = line.form == Form::Blank;
    }

    fn speech(&mut self, line: &Line<'a>) {
        let index = self.outline.speeches.len();
        let label = self.label.take();
        let above = self.innermost(line.indent);
        let stands_apart = label.as_ref().is_some_and(|label| label.stands_apart);
        let is_led_to = self.lead_to(index, above, stands_apart);
        if matches!(above, Some(Open::Speech(_))) {
            self.open.pop();
        }
        let hub = match above {
            Some(Open::Offer(speech, _)) => Some(speech),
            Some(Open::Speech(speech)) => self.outline.speeches[speech].hub,
            None => None,
        };

        let speaker = line.find(Part::Speaker).map(|piece| unescape(line.content(piece))).unwrap_or_default();
        if speaker.trim().is_empty() {
            self.remark(line.span(), Trouble::NoSpeaker);
        }
        let text = self.words(line);
        match &label {
            Some(label) => self.declare(&label.name, index),
            None if !is_led_to => self.strays.push((index, line.span())),
            None => {}
        }
        let label = label.map(|label| label.name.text.into());
        let line_number = self.number;
        let speech = Speech { line: line_number, label, speaker, text, offers: Vec::new(), hub, is_closed: false };
        self.outline.speeches.push(speech);
        self.open.push((line.indent, Open::Speech(index)));
        self.marks_and_jumps(line, Some(Open::Speech(index)));
    }

    /// Makes a new speech the reply to the choice above it, or lets the speech above run on into it.
    fn lead_to(&mut self, index: usize, above: Option<Open>, stands_apart: bool) -> bool {
        let Some(above) = above.filter(|&above| self.can_lead_on(above)) else { return false };
        if stands_apart && matches!(above, Open::Speech(_)) {
            return false;
        }
        self.close(above);
        self.link(above, index).has_own_reply = true;
        true
    }

    fn choice(&mut self, line: &Line<'a>) {
        let text = self.words(line);
        let speech = match self.innermost(line.indent) {
            Some(Open::Speech(speech)) if !self.outline.speeches[speech].is_closed => speech,
            Some(Open::Speech(_)) => return self.remark(line.span(), Trouble::AfterJump),
            Some(Open::Offer(..)) => return self.remark(line.span(), Trouble::ChoiceUnderChoice),
            None => return self.remark(line.span(), Trouble::ChoiceWithoutLine),
        };
        let offers = &mut self.outline.speeches[speech].offers;
        let offer = Open::Offer(speech, offers.len());
        offers.push(Offer { line: Some(self.number), text, ..Offer::default() });
        self.open.push((line.indent, offer));
        self.marks_and_jumps(line, Some(offer));
    }

    fn jump_line(&mut self, line: &Line<'a>) {
        let from = self.innermost(line.indent);
        let says_where_to_start = self.outline.speeches.is_empty() && self.jumps.is_empty();
        if from.is_none() && !says_where_to_start {
            return self.remark(line.span(), Trouble::StrayJump);
        }
        if let Some(words) = line.find(Part::Words) {
            self.remark(words.bytes.clone(), Trouble::AfterJump);
        }
        self.marks_and_jumps(line, from);
    }

    fn marks_and_jumps(&mut self, line: &Line<'a>, owner: Option<Open>) {
        for piece in &line.pieces {
            let outcome = match piece.part {
                Part::Mark => self.mark(line.content(piece), owner),
                Part::OpenMark => Err(Trouble::OpenMark),
                Part::Jump => self.jump(self.name(line, piece), owner),
                _ => Ok(()),
            };
            if let Err(trouble) = outcome {
                self.remark(piece.bytes.clone(), trouble);
            }
        }
    }

    fn mark(&mut self, mark: &str, owner: Option<Open>) -> Result<(), Trouble> {
        match owner {
            // A file's tag, which is none of the parser's business.
            _ if mark.starts_with('#') => Ok(()),
            Some(Open::Offer(speech, offer)) => {
                self.names.read_mark(mark, &mut self.outline.speeches[speech].offers[offer].rules)
            }
            _ => Err(Trouble::MarkOffChoice),
        }
    }

    fn jump(&mut self, target: Name<'a>, from: Option<Open>) -> Result<(), Trouble> {
        if let Some(from) = from {
            if !self.can_lead_on(from) {
                return Err(if self.is_closed(from) { Trouble::AfterJump } else { Trouble::StrayJump });
            }
            self.close(from);
        }
        self.jumps.push((from, target));
        Ok(())
    }

    /// Closes what a line with this indentation lies outside of. A choice only holds what is further right.
    fn innermost(&mut self, indent: usize) -> Option<Open> {
        while let Some(&(open_at, open)) = self.open.last() {
            if open_at < indent || (open_at == indent && matches!(open, Open::Speech(_))) {
                return Some(open);
            }
            self.open.pop();
        }
        None
    }

    fn is_closed(&self, open: Open) -> bool {
        match open {
            Open::Speech(speech) => self.outline.speeches[speech].is_closed,
            Open::Offer(speech, offer) => self.outline.speeches[speech].offers[offer].is_closed,
        }
    }

    fn can_lead_on(&self, open: Open) -> bool {
        let has_choices = matches!(open, Open::Speech(speech) if !self.outline.speeches[speech].offers.is_empty());
        !has_choices && !self.is_closed(open)
    }

    fn close(&mut self, open: Open) {
        match open {
            Open::Speech(speech) => self.outline.speeches[speech].is_closed = true,
            Open::Offer(speech, offer) => self.outline.speeches[speech].offers[offer].is_closed = true,
        }
    }

    /// Returns the choice that leads there, which a speech has to be supplied with.
    fn link(&mut self, from: Open, to: usize) -> &mut Offer {
        let offer = match from {
            Open::Offer(speech, offer) => &mut self.outline.speeches[speech].offers[offer],
            Open::Speech(speech) => {
                let offers = &mut self.outline.speeches[speech].offers;
                offers.insert(0, Offer::supplied(placeholder::GO_ON, None));
                &mut offers[0]
            }
        };
        offer.next = Some(to);
        offer
    }

    /// Words that a mark interrupts are joined.
    fn words(&mut self, line: &Line<'a>) -> SmolStr {
        let mut pieces = line.pieces.iter().filter(|piece| piece.part == Part::Words).map(|piece| line.content(piece));
        let first = unescape(pieces.next().unwrap_or_default());
        let text = pieces.fold(first, |so_far, more| format!("{so_far} {}", unescape(more)).into());
        if text.trim().is_empty() {
            self.remark(line.span(), Trouble::NoWords);
        }
        text
    }

    fn name(&self, line: &Line<'a>, piece: &Piece) -> Name<'a> {
        Name { text: line.content(piece), line: self.number, bytes: piece.bytes.clone() }
    }

    fn declare(&mut self, label: &Name<'_>, speech: usize) {
        if label.text.is_empty() {
            self.remark_on(label, Trouble::NoName);
        } else if self.labels.insert(key(label.text), speech).is_some() {
            self.remark_on(label, Trouble::LabelTwice(label.text.into()));
        }
    }

    fn drop_label(&mut self) {
        if let Some(label) = self.label.take() {
            self.remark_on(&label.name, Trouble::LabelWithoutLine);
        }
    }

    /// `None` ends the conversation. A label goes before a built-in name.
    fn target(&self, name: &str, from: Option<Open>) -> Result<Option<usize>, Trouble> {
        let key = key(name);
        if let Some(&labelled) = self.labels.get(&key) {
            return Ok(Some(labelled));
        }
        match (key.as_str(), from) {
            ("", _) => Err(Trouble::NoName),
            (START, _) => Ok(Some(self.outline.start)),
            (END, Some(_)) => Ok(None),
            (BACK, Some(Open::Speech(speech) | Open::Offer(speech, _))) => {
                self.outline.speeches[speech].hub.map(Some).ok_or(Trouble::NoWayBack)
            }
            _ => Err(Trouble::UnknownLabel(name.into())),
        }
    }

    fn finish(mut self) -> Outline {
        self.drop_label();
        for (from, name) in std::mem::take(&mut self.jumps) {
            match (self.target(name.text, from), from) {
                (Ok(Some(target)), Some(from)) => _ = self.link(from, target),
                (Ok(Some(target)), None) => self.outline.start = target,
                (Ok(None), _) => {}
                (Err(trouble), _) => self.remark_on(&name, trouble),
            }
        }
        let mut outline = self.outline;
        for speech in &mut outline.speeches {
            if !speech.offers.iter().any(Offer::is_exit) {
                speech.offers.push(Offer::supplied(placeholder::EXIT, None));
            }
        }
        for (index, bytes) in self.strays.into_iter().filter(|(index, _)| *index != outline.start) {
            outline.remarks.push(Remark { line: outline.speeches[index].line, bytes, trouble: Trouble::Unreached });
        }
        if outline.speeches.is_empty() && !outline.has_mistakes() {
            outline.remarks.push(Remark { line: 0, bytes: 0..0, trouble: Trouble::NoLines });
        }
        outline.remarks.sort_by_key(|remark| (remark.line, !remark.trouble.is_mistake()));
        outline
    }

    fn remark(&mut self, bytes: Range<usize>, trouble: Trouble) {
        self.outline.remarks.push(Remark { line: self.number, bytes, trouble });
    }

    fn remark_on(&mut self, name: &Name<'_>, trouble: Trouble) {
        self.outline.remarks.push(Remark { line: name.line, bytes: name.bytes.clone(), trouble });
    }
}
