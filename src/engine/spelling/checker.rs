//! Says which words of a text are misspelt.

use std::ops::Range;
use std::sync::Arc;

use indexmap::IndexSet;

use super::words::{without_ending, words};
use super::{Dictionary, KnownWords};

const MOST_SUGGESTIONS: usize = 5;

/// A word is right if any dictionary has it, or if it is known.
#[derive(Clone, Debug)]
pub struct Checker {
    pub(super) dictionaries: Vec<Arc<Dictionary>>,
    pub(super) known: KnownWords,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Right,
    Misspelt,
    /// No dictionary has its alphabet.
    Unchecked,
}

impl Checker {
    pub fn new(dictionaries: Vec<Arc<Dictionary>>, known: KnownWords) -> Self {
        Self { dictionaries, known }
    }

    /// The bytes of each misspelt word. The time goes by the length of `text` alone, so this is fit for every frame.
    pub fn misspelt<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
        words(text).filter(|(_, word)| self.verdict(word) == Verdict::Misspelt).map(|(bytes, _)| bytes)
    }

    /// What may have been meant, the likeliest first. This searches the dictionaries, which takes longer than a frame.
    pub fn suggestions(&self, word: &str) -> Vec<String> {
        let mut found: IndexSet<String> = self.known.near(word).into_iter().collect();
        let able = self.dictionaries.iter().filter(|dictionary| dictionary.can_judge(word));
        let lists: Vec<Vec<String>> = able.map(|dictionary| dictionary.suggestions(word)).collect();
        for rank in 0..MOST_SUGGESTIONS {
            found.extend(lists.iter().filter_map(|list| list.get(rank)).cloned());
        }
        let with_its_apostrophes =
            |other: String| if word.contains('’') { other.replace('\'', "’") } else { other };
        found.into_iter().take(MOST_SUGGESTIONS).map(with_its_apostrophes).collect()
    }

    pub fn dictionary_names(&self) -> impl Iterator<Item = &str> {
        self.dictionaries.iter().map(|dictionary| dictionary.name())
    }

    pub(super) fn verdict(&self, word: &str) -> Verdict {
        if self.dictionaries.iter().any(|dictionary| is_in(dictionary, word)) || self.known.has(word) {
            Verdict::Right
        } else if self.dictionaries.iter().any(|dictionary| dictionary.can_judge(word)) {
            Verdict::Misspelt
        } else {
            Verdict::Unchecked
        }
    }
}

/// Dictionaries have "he'd", but not "nobody'd".
fn is_in(dictionary: &Dictionary, word: &str) -> bool {
    let stem = without_ending(word);
    dictionary.has(word) || (stem != word && dictionary.has(stem))
}
