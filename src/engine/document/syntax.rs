//! Says what is wrong with text that isn't JSON.

use crate::engine::problem::{Code, Fault, Positions, Problem};

const CONFLICT_MARKERS: [&str; 4] = ["<<<<<<<", "|||||||", "=======", ">>>>>>>"];
const COMMENT_STARTS: [&str; 2] = ["//", "/*"];

/// The parser's words, and ours.
const PLAINER: [(&str, &str); 6] = [
    ("expected value", "this is no number, list, object, or text in straight double quotes"),
    ("key must be a string", "a key must be in straight double quotes"),
    ("trailing comma", "there must be no comma after the last entry"),
    (
        r"control character (\u0000-\u001F) found while parsing a string",
        "a text has a line break or a tab in it, or no closing quote",
    ),
    ("trailing characters", "something extra follows where it should end"),
    ("recursion limit exceeded", "it is nested more than 127 levels deep"),
];

pub(super) fn problem(text: &str, error: &serde_json::Error) -> Problem {
    if text.trim().is_empty() {
        return Code::Empty.into();
    }
    if is_all_zeros(text) {
        return Code::ZeroFilled.into();
    }
    if let Some(marker) = first_conflict_marker(text) {
        return Problem::of(Code::NotJson, Fault::ConflictMarkers).positioned(Positions::new(text).at(marker));
    }
    let line_start: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let offset = text.floor_char_boundary(line_start + error.column().saturating_sub(1));
    let rest = &text[offset..];
    // UTF-16 without a byte-order mark has a zero as its first or second byte.
    let is_utf16 = offset < 2 && rest.starts_with('\0');
    let problem = if error.is_eof() || is_all_zeros(rest) {
        Code::CutShort.into()
    } else if is_utf16 {
        Code::NotUtf8.into()
    } else if COMMENT_STARTS.iter().any(|start| rest.starts_with(start)) {
        Problem::of(Code::NotJson, Fault::Comment)
    } else {
        let cause = cause_of(error);
        let plainer = PLAINER.iter().find(|(theirs, _)| *theirs == cause);
        Problem::of(Code::NotJson, Fault::Syntax { cause: plainer.map_or(cause, |(_, ours)| (*ours).to_owned()) })
    };
    problem.positioned(Positions::new(text).at(offset))
}

fn is_all_zeros(text: &str) -> bool {
    text.bytes().all(|byte| byte == 0)
}

/// The offset of the first line that git wrote to mark a conflict.
fn first_conflict_marker(text: &str) -> Option<usize> {
    let mut offset = 0;
    for line in text.split_inclusive('\n') {
        if is_conflict_marker(line) || opening_marker_length(line).is_some() {
            return Some(offset);
        }
        offset += line.len();
    }
    None
}

/// A marker is exactly seven signs, so a ruled line in a mail isn't one.
pub fn is_conflict_marker(line: &str) -> bool {
    let first_word = line.split(char::is_whitespace).next();
    first_word.is_some_and(|word| CONFLICT_MARKERS.contains(&word))
}

/// A team can have git write longer markers. The one that opens a conflict can't be mistaken at any length.
pub fn opening_marker_length(line: &str) -> Option<usize> {
    line.starts_with(CONFLICT_MARKERS[0]).then(|| line.len() - line.trim_start_matches('<').len())
}

/// The parser's message, without the position that it ends in.
pub(super) fn cause_of(error: &serde_json::Error) -> String {
    let message = error.to_string();
    message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause).to_owned()
}
