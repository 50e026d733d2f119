//! Search, replace and word counts across all text.

use std::collections::BTreeMap;

use super::{Field, Query, Spot};
use crate::engine::problem::words;
use crate::engine::scene::Draft;

/// How many bytes an excerpt has before the match.
const BEFORE_MATCH: usize = 16;
const LONGEST_EXCERPT: usize = 90;
const LONGEST_SPEAKER: usize = 80;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hit {
    pub spot: Spot,
    pub field: Field,
    /// The text around the first match.
    pub excerpt: String,
}

impl Draft {
    pub fn search(&self, query: &Query) -> Vec<Hit> {
        let mut hits = Vec::new();
        if query.text.is_empty() {
            return hits;
        }
        for spot in self.spots_in(Spot::Game) {
            for (field, text) in self.texts(spot) {
                hits.extend(query.find(text, 0).map(|at| Hit { spot, field, excerpt: excerpt(text, at.start) }));
            }
        }
        hits
    }

    pub(super) fn replace(&mut self, find: &Query, with: &str) {
        for Hit { spot, field, .. } in self.search(find) {
            if let Some(text) = self.text_mut(spot, Some(field)) {
                *text = find.replaced(text, with).into();
            }
        }
    }
}

fn excerpt(text: &str, at: usize) -> String {
    let from = text.floor_char_boundary(at.saturating_sub(BEFORE_MATCH));
    format!("{}{}", if from > 0 { "…" } else { "" }, words::clip(&text[from..], LONGEST_EXCERPT))
}

/// The words of each speaker, of the player's choices and of all other text, the most first.
pub fn word_counts(draft: &Draft) -> Vec<(String, usize)> {
    let mut counts = BTreeMap::<&str, usize>::new();
    for spot in draft.spots_in(Spot::Game) {
        let texts = draft.texts(spot);
        let (speaker, spoken) = match (spot, &*texts) {
            (Spot::Node(..), [(_, speaker), spoken @ ..]) => (speaker.as_str(), spoken),
            (Spot::Choice(..), all) => ("The player's choices", all),
            (_, all) => ("Narration and labels", all),
        };
        *counts.entry(speaker).or_default() += spoken.iter().map(|(_, text)| count_words(text)).sum::<usize>();
    }
    let mut counts: Vec<_> =
        counts.into_iter().map(|(name, count)| (words::clip(name, LONGEST_SPEAKER).into_owned(), count)).collect();
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    counts
}

/// Chinese and Japanese have no spaces, so each of their characters counts, as translators count them.
fn count_words(text: &str) -> usize {
    let count = |stretch: &str| match stretch.matches(is_chinese_or_japanese).count() {
        0 => 1,
        characters => {
            let others = stretch.split(is_chinese_or_japanese);
            characters + others.filter(|other| other.contains(char::is_alphanumeric)).count()
        }
    };
    text.split_whitespace().map(count).sum()
}

fn is_chinese_or_japanese(letter: char) -> bool {
    let is_kana = matches!(letter, '\u{3040}'..='\u{30ff}' | '\u{31f0}'..='\u{31ff}' | '\u{ff66}'..='\u{ff9f}');
    let is_han =
        matches!(letter, '々'..='〇' | '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{3ffff}');
    (is_kana || is_han) && letter.is_alphanumeric()
}

#[cfg(test)]
mod tests {
    use super::count_words;

    #[test]
    fn chinese_and_japanese_count_by_character_and_other_scripts_by_word() {
        let texts = ["It's a well-kept yard.", "你好，世界！", "「コーヒー・を2杯」 OK?", "안녕하세요 여러분"];
        assert_eq!(texts.map(count_words), [4, 4, 8, 2]);
    }
}
