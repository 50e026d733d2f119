//! The limit on a document's list entries. A few bytes of text can make an entry that takes hundreds in memory, so
//! the size of a file alone doesn't bound what reading it takes.

use crate::engine::problem::{Code, JsonPath, Problem, words};

/// In all lists together. Numbers, such as those of a rect, don't count.
pub const MOST_ENTRIES: usize = 2_000_000;

/// The parser refuses anything deeper by itself.
const DEEPEST: usize = 128;

/// Checks the limit before anything is parsed. `text` need not be valid JSON.
pub(super) fn check(text: &str) -> Result<(), Problem> {
    // Each entry follows a bracket or a comma, and those are much quicker to count.
    let count = |byte: u8| memchr::memchr_iter(byte, text.as_bytes()).count();
    if count(b'[') + count(b',') <= MOST_ENTRIES || !has_more_than(MOST_ENTRIES, text.as_bytes()) {
        return Ok(());
    }
    let message = format!("The lists in the file have over {} entries in all, the limit.", words::number(MOST_ENTRIES));
    Err(Problem::new(Code::TooLarge, message).at(JsonPath::default()))
}

fn has_more_than(most: usize, mut text: &[u8]) -> bool {
    let mut entries = 0;
    let mut open_brackets = Vec::new();
    while let Some((&byte, rest)) = text.split_first() {
        text = rest;
        let is_in_list = open_brackets.last() == Some(&b'[');
        match byte {
            b'"' => text = after_string(text),
            b'[' | b'{' => open_brackets.push(byte),
            b']' | b'}' => {
                open_brackets.pop();
                continue;
            }
            _ => continue,
        }
        entries += usize::from(is_in_list);
        if entries > most || open_brackets.len() > DEEPEST {
            break;
        }
    }
    entries > most
}

/// What follows the closing quote. `text` starts after the opening one.
fn after_string(mut text: &[u8]) -> &[u8] {
    while let Some(found) = memchr::memchr2(b'"', b'\\', text) {
        if text[found] == b'"' {
            return &text[found + 1..];
        }
        text = text.get(found + 2..).unwrap_or_default();
    }
    &[]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn entries_of_lists_count_but_not_keys_numbers_or_brackets_in_text() {
        let text = br#"{"flags": ["a", "[\"{,\\"], "rooms": [{"id": "b", "rect": [0, 1], "hotspots": [["c"]]}]}"#;
        assert!(has_more_than(4, text));
        assert!(!has_more_than(5, text));
    }
}
