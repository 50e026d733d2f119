//! Ids that are made of names.

use super::Kind;

/// A suggested id is made of this many words, from this many bytes of the name.
const ID_WORDS: usize = 4;
const ID_BYTES: usize = 120;

/// An id made of a name's first few words.
pub fn suggest(name: &str) -> Option<String> {
    join_words(&name[..name.floor_char_boundary(ID_BYTES)], ID_WORDS)
}

/// An id made of all of a name's words.
pub fn spell_out(name: &str) -> Option<String> {
    join_words(name, usize::MAX)
}

/// Whether the id is what [`suggest`] makes of the name, with or without a number.
pub fn is_suggested(id: &str, kind: Kind, name: &str) -> bool {
    let rest = id.strip_prefix(&suggest(name).unwrap_or_else(|| kind.to_string()));
    rest.is_some_and(|rest| {
        rest.is_empty() || rest.strip_prefix('_').is_some_and(|number| number.parse::<usize>().is_ok())
    })
}

fn join_words(name: &str, most: usize) -> Option<String> {
    let plain = deunicode::deunicode(name).replace('\'', "").to_lowercase();
    let words = plain.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let id = words.take(most).collect::<Vec<_>>().join("_");
    (!id.is_empty()).then_some(id)
}
