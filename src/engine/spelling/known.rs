//! Words that are right although no dictionary has them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::words::{key, without_ending, words};
use crate::engine::document::{self, Document};
use crate::engine::problem::words::quote;
use crate::engine::problem::{Code, Problem};

/// A word of this many letters or more may be two slips from the name that was meant, and a shorter one only one.
const LONG_WORD: usize = 6;

/// Each is known in any case, with a possessive "'s", and with a plural "s".
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct KnownWords(BTreeMap<String, String>);

impl KnownWords {
    pub fn insert(&mut self, word: &str) {
        self.0.entry(key(word)).or_insert_with(|| without_ending(word).to_owned());
    }

    pub fn has(&self, word: &str) -> bool {
        let key = key(word);
        self.0.contains_key(&key) || key.strip_suffix('s').is_some_and(|singular| self.0.contains_key(singular))
    }

    /// In alphabetical order, as they were written.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
        self.0.values().map(String::as_str)
    }

    /// Those that `word` may be a slip for, the nearest first, with its ending.
    pub(super) fn near(&self, word: &str) -> Vec<String> {
        let wanted = key(word);
        let ending = &word[without_ending(word).len()..];
        let most_slips = if wanted.chars().count() < LONG_WORD { 1 } else { 2 };
        let slips = self.0.iter().map(|(key, known)| (strsim::damerau_levenshtein(&wanted, key), known));
        let mut near: Vec<_> = slips.filter(|&(slips, _)| slips <= most_slips).collect();
        near.sort();
        near.into_iter().map(|(_, known)| format!("{known}{ending}")).collect()
    }
}

/// One word of the project's list, as it is stored.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ListedWord {
    version: u32,
    pub word: String,
}

document::versioned!(ListedWord);

impl ListedWord {
    /// Refuses what the checker would never take for one word.
    pub fn new(word: &str) -> Result<Self, Problem> {
        let word = word.trim();
        if !words(word).map(|(_, found)| found).eq([word]) {
            let message = format!("{} isn't one word. Add each word by itself, without digits or signs.", quote(word));
            return Err(Problem::new(Code::NotAWord, message));
        }
        Ok(Self { version: Self::VERSION, word: without_ending(word).to_owned() })
    }

    /// Whether `other` is this word, in any case.
    pub fn is(&self, other: &str) -> bool {
        key(self.word.trim()) == key(other.trim())
    }
}
