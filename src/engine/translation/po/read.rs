//! Reads a PO file. Whatever isn't understood is an error, since writing the file again would lose it.

use std::iter::Peekable;
use std::str::Bytes;

use super::{Catalog, Entry, Original};
use crate::engine::document::CountLimit;
use crate::engine::problem::{Code, Positions, Problem};

const CONFLICT_MARKERS: [&str; 3] = ["<<<<<<<", "=======", ">>>>>>>"];

/// The keyword that the next quoted text belongs to.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Part {
    #[default]
    None,
    Key,
    Text,
    Plural,
    Translation,
}

/// The sentence of a problem.
type Fault = &'static str;

#[derive(Default)]
struct Reader {
    entries: Vec<Entry>,
    entry: Entry,
    part: Part,
    /// Like `part`, in `#|` lines.
    previous_part: Part,
}

impl Catalog {
    pub fn parse(text: &str) -> Result<Self, Problem> {
        let problem = |fault: Fault, offset| {
            Problem::new(Code::BadTranslation, fault).positioned(Positions::new(text).at(offset))
        };
        let mut reader = Reader::default();
        let mut offset = 0;
        for line in text.split_inclusive(['\n', '\r']) {
            reader.read_line(line.trim()).map_err(|fault| problem(fault, offset))?;
            CountLimit::PO_ENTRIES.check(reader.entries.len())?;
            offset += line.len();
        }
        reader.finish().map_err(|fault| problem(fault, text.trim_end().len()))
    }
}

impl Reader {
    fn read_line(&mut self, line: &str) -> Result<(), Fault> {
        if CONFLICT_MARKERS.iter().any(|marker| line.starts_with(marker)) {
            return Err("The file has git's conflict markers. Keep one side of each, and delete the markers.");
        }
        if let Some(rest) = line.strip_prefix("#~|").or(line.strip_prefix("#|")) {
            self.read_previous(rest.trim_start())
        } else if let Some(rest) = line.strip_prefix("#~") {
            self.read_statement(rest.trim_start(), true)
        } else {
            self.read_statement(line, false)
        }
    }

    fn read_comment(&mut self, comment: &str) {
        self.end_entry_if_whole();
        let entry = &mut self.entry;
        if let Some(note) = comment.strip_prefix('.') {
            entry.notes.push(note.trim_start().to_owned());
        } else if let Some(reference) = comment.strip_prefix(':') {
            entry.references.push(reference.trim_start().to_owned());
        } else if let Some(flags) = comment.strip_prefix(',') {
            entry.flags.extend(flags.split(',').map(str::trim).filter(|flag| !flag.is_empty()).map(str::to_owned));
        } else {
            entry.comments.push(comment.strip_prefix(' ').unwrap_or(comment).to_owned());
        }
    }

    fn read_previous(&mut self, line: &str) -> Result<(), Fault> {
        self.end_entry_if_whole();
        let (part, text) = statement(line)?;
        self.previous_part = part.unwrap_or(self.previous_part);
        self.entry.previous.get_or_insert_default().append(self.previous_part, &text)
    }

    fn read_statement(&mut self, line: &str, is_obsolete: bool) -> Result<(), Fault> {
        if line.is_empty() {
            return Ok(());
        }
        if let Some(comment) = line.strip_prefix('#') {
            self.read_comment(comment);
            return Ok(());
        }
        let (part, text) = statement(line)?;
        if let Some(part) = part {
            self.begin(part)?;
            self.entry.is_obsolete = is_obsolete;
        }
        match self.entry.translations.last_mut() {
            Some(translation) => translation.push_str(&text),
            None => self.entry.original.append(self.part, &text)?,
        }
        Ok(())
    }

    fn begin(&mut self, part: Part) -> Result<(), Fault> {
        if matches!(part, Part::Key | Part::Text) {
            self.end_entry_if_whole();
        }
        match (self.part, part) {
            (Part::None, Part::Key | Part::Text) | (Part::Key, Part::Text) | (Part::Text, Part::Plural) => {}
            (Part::Text | Part::Plural, Part::Translation) => self.entry.translations.push(String::new()),
            (Part::Translation, Part::Translation) if self.entry.original.plural.is_some() => {
                self.entry.translations.push(String::new());
            }
            _ => return Err("This line is out of order. Each entry has a msgid, and then one msgstr."),
        }
        self.part = part;
        Ok(())
    }

    fn end_entry_if_whole(&mut self) {
        if self.part == Part::Translation {
            self.entries.push(std::mem::take(&mut self.entry));
            self.part = Part::None;
            self.previous_part = Part::None;
        }
    }

    fn finish(mut self) -> Result<Catalog, Fault> {
        self.end_entry_if_whole();
        if self.part != Part::None {
            return Err("The file stops in the middle of an entry, so it may have been cut short.");
        }
        let header = self.entries.iter().position(|entry| entry.original == Original::default() && !entry.is_obsolete);
        let header = header.map(|index| self.entries.remove(index)).unwrap_or_default();
        Ok(Catalog { header, entries: self.entries, last_comments: self.entry.comments })
    }
}

impl Original {
    fn append(&mut self, part: Part, text: &str) -> Result<(), Fault> {
        let field = match part {
            Part::Key => self.key.get_or_insert_default(),
            Part::Text => &mut self.text,
            Part::Plural => self.plural.get_or_insert_default(),
            Part::None | Part::Translation => return Err("This text belongs to no msgid or msgstr."),
        };
        field.push_str(text);
        Ok(())
    }
}

/// The line's keyword, unless it goes on from the line before, and its text.
fn statement(line: &str) -> Result<(Option<Part>, String), Fault> {
    let (keyword, quoted) = line.split_at(line.find('"').unwrap_or(line.len()));
    let part = match keyword.trim_end() {
        "" => None,
        "msgctxt" => Some(Part::Key),
        "msgid" => Some(Part::Text),
        "msgid_plural" => Some(Part::Plural),
        "msgstr" => Some(Part::Translation),
        form if form.starts_with("msgstr[") && form.ends_with(']') => Some(Part::Translation),
        _ => return Err("This line isn't part of a PO file. A text stands in straight quotes, after msgid or msgstr."),
    };
    Ok((part, unquote(quoted)?))
}

/// One or more texts in quotes.
fn unquote(quoted: &str) -> Result<String, Fault> {
    let mut text = Vec::new();
    let mut is_inside = false;
    let mut bytes = quoted.bytes().peekable();
    while let Some(byte) = bytes.next() {
        match byte {
            b'"' => is_inside = !is_inside,
            b'\\' if is_inside => text.push(escaped(&mut bytes).ok_or("A backslash in a text must be written twice.")?),
            _ if is_inside => text.push(byte),
            _ if byte.is_ascii_whitespace() => {}
            _ => return Err("There is text outside the quotes. A quote inside a text needs a backslash before it."),
        }
    }
    if is_inside || quoted.is_empty() {
        return Err("A quote is missing. Each line of a text stands between two straight quotes.");
    }
    String::from_utf8(text).map_err(|_| "The escapes in this text don't make UTF-8.")
}

/// The byte that follows a backslash stands for, as in C.
fn escaped(bytes: &mut Peekable<Bytes<'_>>) -> Option<u8> {
    const OCTAL: (u32, usize) = (8, 3);
    const HEXADECIMAL: (u32, usize) = (16, 2);
    if bytes.peek()?.is_ascii_digit() {
        return number(bytes, OCTAL);
    }
    Some(match bytes.next()? {
        b'n' => b'\n',
        b't' => b'\t',
        b'r' => b'\r',
        b'a' => b'\x07',
        b'b' => b'\x08',
        b'v' => b'\x0b',
        b'f' => b'\x0c',
        b'x' => number(bytes, HEXADECIMAL)?,
        same @ (b'"' | b'\\' | b'\'' | b'?') => same,
        _ => return None,
    })
}

fn number(bytes: &mut Peekable<Bytes<'_>>, (radix, most_digits): (u32, usize)) -> Option<u8> {
    let mut digits = String::new();
    while digits.len() < most_digits
        && let Some(digit) = bytes.next_if(|&byte| char::from(byte).is_digit(radix))
    {
        digits.push(digit.into());
    }
    u8::from_str_radix(&digits, radix).ok()
}
