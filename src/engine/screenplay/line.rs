//! One line of text, taken apart. That needs no other line, so only a changed line has to be coloured again.

use std::ops::Range;

use smallvec::SmallVec;

use super::escape::is_colon;

/// One level of indentation, in spaces. A tab counts as one level.
pub(super) const LEVEL: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Blank,
    /// `// For the actor`
    Comment,
    /// `== topics`
    Label,
    /// `-> topics`
    Jump,
    /// `* Who are you?`
    Choice,
    /// `Keeper: Nobody.`
    Speech,
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// With its colon.
    Speaker,
    Bullet,
    Words,
    /// `{once}`, with its braces.
    Mark,
    /// A mark whose closing brace is missing.
    OpenMark,
    /// With its arrow.
    Jump,
    /// With its equals signs.
    Label,
    Comment,
}

#[derive(Clone, Debug)]
pub struct Piece {
    pub part: Part,
    /// Without the spaces around it.
    pub bytes: Range<usize>,
}

#[derive(Clone, Debug)]
pub struct Line<'a> {
    pub text: &'a str,
    /// In spaces.
    pub indent: usize,
    pub form: Form,
    pub pieces: SmallVec<[Piece; 4]>,
}

impl<'a> Line<'a> {
    pub fn read(text: &'a str) -> Self {
        let content = text.trim_start();
        let start = text.len() - content.len();
        let indent = text[..start].chars().map(|space| if space == '\t' { LEVEL } else { 1 }).sum();
        let mut line = Self { text, indent, form: Form::Blank, pieces: SmallVec::new() };
        line.form = if content.is_empty() {
            Form::Blank
        } else if content.starts_with("//") {
            line.add(Part::Comment, start..text.len());
            Form::Comment
        } else if content.starts_with("==") {
            line.add(Part::Label, start..text.len());
            Form::Label
        } else if content.starts_with("->") {
            line.add_rest(start);
            Form::Jump
        } else if content.starts_with('*') {
            line.add(Part::Bullet, start..start + 1);
            line.add_rest(start + 1);
            Form::Choice
        } else if let Some(end) = end_of_speaker(text, start) {
            line.add(Part::Speaker, start..end);
            line.add_rest(end);
            Form::Speech
        } else {
            line.add_rest(start);
            Form::Unknown
        };
        line
    }

    /// The bytes of what a speaker or the player says, up to the first mark after it. Empty if there is nothing yet.
    pub fn words(&self) -> Range<usize> {
        match (self.form, self.find(Part::Words)) {
            (Form::Speech | Form::Choice, Some(words)) => words.bytes.clone(),
            _ => 0..0,
        }
    }

    pub fn find(&self, part: Part) -> Option<&Piece> {
        self.pieces.iter().find(|piece| piece.part == part)
    }

    /// A piece without its signs.
    pub fn content(&self, piece: &Piece) -> &'a str {
        let written = &self.text[piece.bytes.clone()];
        let content = match piece.part {
            Part::Speaker => written.strip_suffix(is_colon),
            Part::Mark => written.strip_prefix('{').and_then(|inside| inside.strip_suffix('}')),
            Part::OpenMark => written.strip_prefix('{'),
            Part::Jump => written.strip_prefix("->"),
            Part::Label => Some(written.trim_matches('=')),
            Part::Bullet | Part::Words | Part::Comment => None,
        };
        content.unwrap_or(written).trim()
    }

    /// The bytes from the first piece to the last.
    pub fn span(&self) -> Range<usize> {
        let ends = self.pieces.first().zip(self.pieces.last());
        ends.map_or(0..0, |(first, last)| first.bytes.start..last.bytes.end)
    }

    fn add_rest(&mut self, mut start: usize) {
        while start < self.text.len() {
            let rest = &self.text[start..];
            let (part, length) = if rest.starts_with('{') {
                rest.find('}').map_or((Part::OpenMark, rest.len()), |close| (Part::Mark, close + 1))
            } else if rest.starts_with("->") {
                (Part::Jump, rest.find('{').unwrap_or(rest.len()))
            } else {
                (Part::Words, find_sign(rest, |_| false).map_or(rest.len(), |(at, _)| at))
            };
            self.add(part, start..start + length);
            start += length;
        }
    }

    fn add(&mut self, part: Part, bytes: Range<usize>) {
        let written = self.text[bytes.clone()].trim_start();
        let start = bytes.end - written.len();
        if !written.is_empty() {
            self.pieces.push(Piece { part, bytes: start..start + written.trim_end().len() });
        }
    }
}

fn end_of_speaker(text: &str, start: usize) -> Option<usize> {
    let (at, sign) = find_sign(&text[start..], is_colon)?;
    is_colon(sign).then(|| start + at + sign.len_utf8())
}

/// The first brace, arrow or other wanted letter that no backslash escapes.
fn find_sign(text: &str, is_wanted: impl Fn(char) -> bool) -> Option<(usize, char)> {
    let mut letters = text.char_indices();
    while let Some((at, letter)) = letters.next() {
        if letter == '\\' {
            letters.next();
        } else if letter == '{' || (letter == '-' && text[at..].starts_with("->")) || is_wanted(letter) {
            return Some((at, letter));
        }
    }
    None
}
