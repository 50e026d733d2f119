//! Tells what a writer did to a cell from what a spreadsheet did to it.

use crate::engine::export::{TextHash, needs_apostrophe, with_plain_line_ends};

/// What spreadsheets put in place of a formula that they can't work out.
const ERROR_VALUES: [&str; 7] = ["#NAME?", "#VALUE!", "#REF!", "#DIV/0!", "#N/A", "#NUM!", "#ERROR!"];

/// Why a cell's new content isn't what anybody wrote.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Damage {
    Formula,
    Number,
    Encoding,
    Controls,
}

impl Damage {
    /// `before` is the scene's text.
    pub fn of(before: &str, cell: &str) -> Option<Self> {
        let number = |text: &str| text.trim().parse::<f64>().ok();
        if ERROR_VALUES.contains(&cell.trim()) {
            Some(Self::Formula)
        } else if number(cell).is_some() && number(cell) == number(before) {
            Some(Self::Number)
        } else if has_lost_letters(before, cell) || is_misdecoded(cell) {
            Some(Self::Encoding)
        } else if cell.contains(is_control_code) && !before.contains(is_control_code) {
            Some(Self::Controls)
        } else {
            None
        }
    }

    pub fn advice(self) -> &'static str {
        match self {
            Self::Formula => "The spreadsheet took it for a formula. Type it again, with an apostrophe first.",
            Self::Number => "The spreadsheet took it for a number. Type it again, with an apostrophe first.",
            Self::Encoding => "Some of its letters were garbled. Open and save the table as “CSV UTF-8”.",
            Self::Controls => "It has codes that can't be seen, such as a terminal's colours. Type it again.",
        }
    }
}

/// Whether the cell says what the hash was made from, with or without an apostrophe of ours.
pub(super) fn says(cell: &str, hash: TextHash) -> bool {
    TextHash::of(cell) == hash
        || cell.strip_prefix('\'').is_some_and(|rest| needs_apostrophe(rest) && TextHash::of(rest) == hash)
}

/// The words in a cell that stands for the text `before`.
pub(super) fn words(cell: &str, before: &str) -> String {
    // Our apostrophe may have outlived its reason, as in `'42` rewritten to `'42 apples`.
    let had_our_apostrophe = needs_apostrophe(before) && !before.starts_with('\'');
    let words = if had_our_apostrophe { cell.strip_prefix('\'').unwrap_or(cell) } else { without_apostrophe(cell) };
    if before.contains('\r') { words.to_owned() } else { with_plain_line_ends(words) }
}

/// Takes off the apostrophe that the export puts before a formula or a number, and leaves one as in `'Tis`.
pub(super) fn without_apostrophe(cell: &str) -> &str {
    match cell.strip_prefix('\'') {
        Some(rest) if needs_apostrophe(rest) => rest,
        _ => cell,
    }
}

/// Nobody types one, and a game would show it as a box.
pub(super) fn is_control_code(letter: char) -> bool {
    letter.is_ascii_control() && !letter.is_whitespace()
}

/// A format that lacks a letter saves a question mark in its place.
fn has_lost_letters(before: &str, cell: &str) -> bool {
    let is_lost = |(old, new): (char, char)| old == new || (new == '?' && !old.is_ascii() && old != '？');
    let has_question_marks =
        before.chars().count() == cell.chars().count() && before.chars().zip(cell.chars()).all(is_lost);
    has_question_marks || (cell.contains(char::REPLACEMENT_CHARACTER) && !before.contains(char::REPLACEMENT_CHARACTER))
}

/// UTF-8 that was opened as Windows text, such as `cafÃ©`.
fn is_misdecoded(cell: &str) -> bool {
    // How the accented letters and the punctuation of Latin text then start.
    const SIGNS: [&str; 2] = ["Ã", "â€"];
    if !SIGNS.iter().any(|sign| cell.contains(sign)) {
        return false;
    }
    let (bytes, _, has_other_letters) = encoding_rs::WINDOWS_1252.encode(cell);
    !has_other_letters && str::from_utf8(&bytes).is_ok()
}
