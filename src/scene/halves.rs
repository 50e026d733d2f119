//! Parses a large scene on two cores: its rooms on one, and its dialogues on the other.

use std::ops::Range;

use memchr::memmem;
use serde::de::DeserializeOwned;

use super::Draft;
use crate::document;

/// Below this, waking a second thread costs more than it saves.
const SMALLEST: usize = 128 << 10;

/// The same draft as a plain parse gives, or `None` when the plain parse must decide.
///
/// Only the root has these two keys, and a text can't hold a bare quote. So if the lists parse where they were
/// found, and the rest parses with them emptied, the whole is well shaped.
pub(super) fn parse(text: &str) -> Option<Draft> {
    if text.len() < SMALLEST {
        return None;
    }
    let (rooms, dialogues) = rayon::join(|| value_of(text, "\"rooms\""), || value_of(text, "\"dialogues\""));
    let ((rooms, mut first), (dialogues, mut second)) = (rooms?, dialogues?);
    if first.start > second.start {
        std::mem::swap(&mut first, &mut second);
    }
    let rest = [&text[..first.start], text.get(first.end..second.start)?, &text[second.end..]].join("[]");
    Some(Draft { rooms, dialogues, ..document::parse(&rest).ok()? })
}

fn value_of<T: DeserializeOwned>(text: &str, key: &str) -> Option<(T, Range<usize>)> {
    let after_colon = |at: usize| text[at + key.len()..].trim_ascii_start().strip_prefix(':');
    let start = text.len() - memmem::find_iter(text.as_bytes(), key).find_map(after_colon)?.len();
    let mut values = serde_json::Deserializer::from_str(&text[start..]).into_iter();
    let value = values.next()?.ok()?;
    Some((value, start..start + values.byte_offset()))
}
