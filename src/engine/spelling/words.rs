//! Which parts of a text are words that have a spelling.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

/// Unicode lets these stand inside a word, but between letters they are a forgotten space, as in "Done.Next".
const SEPARATORS: [char; 2] = ['.', ':'];
/// In speech any word may take these after an apostrophe.
const ENDINGS: [&str; 5] = ["s", "d", "ll", "re", "ve"];
/// In bytes. No language has longer words, and suggestions for one would take long.
const LONGEST_WORD: usize = 120;

/// Each word with its bytes in `text`. Addresses, ids, numbers and lone ASCII letters aren't words.
pub fn words(text: &str) -> impl Iterator<Item = (Range<usize>, &str)> {
    let chunks = text.split_whitespace().filter(|chunk| !is_address(chunk));
    let parts = chunks.flat_map(str::unicode_words).flat_map(|word| word.split(SEPARATORS));
    parts.filter(|part| is_word(part)).map(move |word| {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        (start..start + word.len(), word)
    })
}

fn is_address(chunk: &str) -> bool {
    chunk.contains("://") || chunk.contains('@') || chunk.starts_with("www.")
}

fn is_word(part: &str) -> bool {
    (2..=LONGEST_WORD).contains(&part.len()) && !part.contains(|letter: char| letter.is_numeric() || letter == '_')
}

/// "Mara" for "Mara's" and "Mara'll".
pub fn without_ending(word: &str) -> &str {
    match word.rsplit_once(['\'', '’']) {
        Some((stem, ending)) if ENDINGS.iter().any(|known| known.eq_ignore_ascii_case(ending)) => stem,
        _ => word,
    }
}

/// What all the forms of a name have in common: "mara" for "Mara", "MARA" and "Mara’s".
pub fn key(word: &str) -> String {
    without_ending(word).to_lowercase().replace('’', "'")
}
