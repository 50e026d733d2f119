//! The difference between two texts, word by word.

use similar::{Algorithm, DiffTag, DiffableStr, capture_diff_slices};

use crate::engine::problem::words;

/// Comparing takes time with the square of the length, so the words and spaces of a rewritten stretch are limited.
const MOST_COMPARED: usize = 1200;
const MOST_PIECES: usize = 400;
/// How many characters of one removed or added stretch are shown.
const LONGEST_CHANGE: usize = 600;
/// How many bytes are shown at each end of a long stretch that is the same.
const CONTEXT: usize = 60;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Piece {
    Same(String),
    Removed(String),
    Added(String),
}

/// One stretch of both texts.
struct Stretch {
    is_same: bool,
    before: String,
    after: String,
}

/// Long stretches are cut, and so is the end of a very long rewrite.
pub(super) fn pieces(before: &str, after: &str) -> Vec<Piece> {
    let mut pieces = Vec::new();
    for Stretch { is_same, before, after } in joined(stretches(before, after)) {
        if is_same {
            pieces.push(Piece::Same(shortened(before)));
            continue;
        }
        if !before.is_empty() {
            pieces.push(Piece::Removed(words::clip(&before, LONGEST_CHANGE).into_owned()));
        }
        if !after.is_empty() {
            pieces.push(Piece::Added(words::clip(&after, LONGEST_CHANGE).into_owned()));
        }
    }
    pieces.truncate(MOST_PIECES);
    pieces
}

fn stretches(before: &str, after: &str) -> Vec<Stretch> {
    let old = before.tokenize_words();
    let new = after.tokenize_words();
    let head = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
    let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(|(old, new)| old == new).count();
    let old_middle = &old[head..old.len() - tail];
    let new_middle = &new[head..new.len() - tail];
    let is_cut = old_middle.len().max(new_middle.len()) > MOST_COMPARED;
    let old_middle = &old_middle[..old_middle.len().min(MOST_COMPARED)];
    let new_middle = &new_middle[..new_middle.len().min(MOST_COMPARED)];

    let same = |text: String| Stretch { is_same: true, before: text.clone(), after: text };
    let mut stretches = vec![same(old[..head].concat())];
    for step in capture_diff_slices(Algorithm::Myers, old_middle, new_middle) {
        stretches.push(Stretch {
            is_same: step.tag() == DiffTag::Equal,
            before: old_middle[step.old_range()].concat(),
            after: new_middle[step.new_range()].concat(),
        });
    }
    stretches.push(same(if is_cut { " …".to_owned() } else { old[old.len() - tail..].concat() }));
    stretches.retain(|stretch| !stretch.before.is_empty() || !stretch.after.is_empty());
    stretches
}

/// A space alone between two changes belongs to them, or a rewritten sentence would come out in shreds.
fn joined(stretches: Vec<Stretch>) -> Vec<Stretch> {
    let count = stretches.len();
    let mut joined: Vec<Stretch> = Vec::new();
    for (index, mut stretch) in stretches.into_iter().enumerate() {
        let is_between_changes = index > 0 && index + 1 < count;
        if is_between_changes && stretch.before.trim().is_empty() {
            stretch.is_same = false;
        }
        match joined.last_mut() {
            Some(last) if last.is_same == stretch.is_same => {
                last.before += &stretch.before;
                last.after += &stretch.after;
            }
            _ => joined.push(stretch),
        }
    }
    joined
}

fn shortened(text: String) -> String {
    if text.len() <= 3 * CONTEXT {
        return text;
    }
    let head = text.floor_char_boundary(CONTEXT);
    let tail = text.ceil_char_boundary(text.len() - CONTEXT);
    // Between words, where the text has any.
    let start = text[..head].rsplit_once(' ').map_or(&text[..head], |(whole_words, _)| whole_words);
    let end = text[tail..].split_once(' ').map_or(&text[tail..], |(_, whole_words)| whole_words);
    format!("{start} … {end}")
}

#[cfg(test)]
mod tests {
    use super::Piece::{Added, Removed, Same};
    use super::*;

    #[test]
    fn neighbouring_words_are_one_change() {
        assert_eq!(
            pieces("A muddy old yard.", "A dusty new yard."),
            [Same("A ".into()), Removed("muddy old".into()), Added("dusty new".into()), Same(" yard.".into())]
        );
    }

    #[test]
    fn a_small_change_is_found_in_a_huge_text() {
        let filler = "word ".repeat(50_000);
        let found = pieces(&format!("{filler}cat {filler}"), &format!("{filler}dog {filler}"));
        assert_eq!(found[1..3], [Removed("cat".into()), Added("dog".into())]);
        assert_eq!(found.len(), 4);
    }

    #[test]
    fn a_long_stretch_is_cut_between_words() {
        let shown = shortened("nightingale clockwork ".repeat(20));
        assert!(shown.split_whitespace().all(|word| ["nightingale", "clockwork", "…"].contains(&word)), "{shown}");
    }

    #[test]
    fn a_huge_rewrite_is_cut_and_says_so() {
        let text = |word: &str| Vec::from_iter((0..20_000).map(|number| format!("{word}{number}"))).join(" ");
        assert_eq!(pieces(&text("a"), &text("b")).last(), Some(&Same(" …".into())));
    }
}
