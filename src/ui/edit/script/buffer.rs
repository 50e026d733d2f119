//! The text in the field, which notes each change as it is made.

use std::any::TypeId;
use std::ops::Range;

use egui::TextBuffer;
use egui::text::CharIndex;

use crate::engine::export::with_plain_line_ends;
use crate::engine::screenplay::Splice;

#[derive(Default)]
pub struct Buffer {
    pub text: String,
    /// Those that the editor hasn't been told of yet.
    pub splices: Vec<Splice>,
    /// Whether the next deletion goes to the clipboard.
    pub is_cutting: bool,
}

impl Buffer {
    /// Returns the byte after the new text.
    pub fn replace(&mut self, bytes: Range<usize>, text: &str) -> usize {
        if !bytes.is_empty() {
            self.text.replace_range(bytes.clone(), "");
            let splice = if std::mem::take(&mut self.is_cutting) { Splice::Cut } else { Splice::Delete };
            self.splices.push(splice(bytes.clone()));
        }
        if !text.is_empty() {
            self.text.insert_str(bytes.start, text);
            self.splices.push(Splice::Insert(bytes.start, text.to_owned()));
        }
        bytes.start + text.len()
    }

    pub fn byte_of(&self, index: CharIndex) -> usize {
        self.byte_index_from_char_index(index).0
    }

    /// The bytes of the line that a byte is in, without its line break.
    pub fn line_around(&self, byte: usize) -> Range<usize> {
        let start = self.text[..byte].rfind('\n').map_or(0, |at| at + 1);
        start..self.text[byte..].find('\n').map_or(self.text.len(), |length| byte + length)
    }

    pub fn line_number(&self, byte: usize) -> usize {
        memchr::memchr_iter(b'\n', &self.text.as_bytes()[..byte]).count()
    }

    pub fn end_of_line(&self, number: usize) -> usize {
        memchr::memchr_iter(b'\n', self.text.as_bytes()).nth(number).unwrap_or(self.text.len())
    }
}

impl TextBuffer for Buffer {
    fn is_mutable(&self) -> bool {
        true
    }

    fn as_str(&self) -> &str {
        &self.text
    }

    fn insert_text(&mut self, text: &str, at: CharIndex) -> usize {
        let text = with_plain_line_ends(text);
        let byte = self.byte_of(at);
        self.replace(byte..byte, &text);
        text.chars().count()
    }

    fn delete_char_range(&mut self, range: Range<CharIndex>) {
        if range.start < range.end {
            self.replace(self.byte_of(range.start)..self.byte_of(range.end), "");
        }
    }

    fn type_id(&self) -> TypeId {
        TypeId::of::<Self>()
    }
}

/// The bytes in which two texts differ, in the one and in the other.
pub fn difference(old: &str, new: &str) -> (Range<usize>, Range<usize>) {
    let length = |(one, other): (char, char)| (one == other).then(|| one.len_utf8());
    let start: usize = old.chars().zip(new.chars()).map_while(length).sum();
    let end: usize = old[start..].chars().rev().zip(new[start..].chars().rev()).map_while(length).sum();
    (start..old.len() - end, start..new.len() - end)
}
