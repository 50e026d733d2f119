//! One Hunspell dictionary.

use std::borrow::Cow;

use encoding_rs::Encoding;
use foldhash::HashSet;
use smol_str::SmolStr;
use spellbook::ParseDictionaryErrorSource;

use crate::engine::problem::{Code, Positions, Problem, words};
use crate::engine::sync::Memo;

/// A letter that is rarer than one in this many belongs to a loanword, not to the alphabet.
const RAREST_LETTER: usize = 20_000;

#[derive(Debug)]
pub struct Dictionary {
    name: String,
    hunspell: spellbook::Dictionary,
    /// In lower case.
    alphabet: HashSet<char>,
    near_misses: Memo<SmolStr, bool>,
}

/// The two files that a dictionary comes in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DictionaryFile {
    Affixes,
    Words,
}

#[derive(Debug)]
pub struct DictionaryError {
    pub file: DictionaryFile,
    pub problem: Problem,
}

impl DictionaryFile {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Affixes => "aff",
            Self::Words => "dic",
        }
    }

    fn error(self, cause: &str) -> DictionaryError {
        let message = format!("The dictionary can't be used: {}.", words::clip(cause, 200));
        DictionaryError { file: self, problem: Problem::new(Code::BadDictionary, message) }
    }
}

impl Dictionary {
    /// Reads the bytes of the `.aff` and the `.dic` file.
    pub fn parse(name: &str, affixes: &[u8], stems: &[u8]) -> Result<Self, DictionaryError> {
        let encoding = encoding_of(affixes)?;
        let affixes = decode(affixes, encoding, DictionaryFile::Affixes)?;
        let stems = decode(stems, encoding, DictionaryFile::Words)?;
        let hunspell = spellbook::Dictionary::new(&affixes, &with_true_count(&stems)?).map_err(|error| {
            let (file, text) = match error.source {
                ParseDictionaryErrorSource::Aff => (DictionaryFile::Affixes, &affixes),
                ParseDictionaryErrorSource::Dic => (DictionaryFile::Words, &stems),
            };
            let mut failure = file.error(&error.kind.to_string());
            if let Some(line) = error.line_number {
                let start = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
                failure.problem = failure.problem.positioned(Positions::new(text).at(start));
            }
            failure
        })?;
        Ok(Self { name: name.to_owned(), hunspell, alphabet: alphabet_of(&stems), near_misses: Memo::default() })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn has(&self, word: &str) -> bool {
        self.hunspell.check(word)
    }

    /// Whether the word is written in this dictionary's alphabet. An English one can't judge Russian or Chinese.
    pub(super) fn can_judge(&self, word: &str) -> bool {
        word.chars().flat_map(char::to_lowercase).any(|letter| self.alphabet.contains(&letter))
    }

    pub(super) fn suggestions(&self, word: &str) -> Vec<String> {
        let mut found = Vec::new();
        self.hunspell.suggest(word, &mut found);
        found
    }

    /// Whether one slip of a finger leads from a common word to this one, which is in lower case.
    pub(super) fn is_near_miss(&self, word: &str) -> bool {
        self.near_misses.get(&word.into(), || {
            let mut found = Vec::new();
            self.hunspell.suggester().with_ngram_suggestions(false).suggest(word, &mut found);
            let is_common = |other: &&String| other.chars().all(char::is_lowercase);
            found.iter().filter(is_common).any(|other| strsim::damerau_levenshtein(word, other) == 1)
        })
    }
}

/// The affix file names the encoding of both. Without that, Hunspell takes them for Latin-1.
fn encoding_of(affixes: &[u8]) -> Result<&'static Encoding, DictionaryError> {
    let (text, _, _) = encoding_rs::UTF_8.decode(affixes);
    let label = text.lines().find_map(|line| line.strip_prefix("SET")?.split_whitespace().next()).unwrap_or("latin1");
    let usual_label = label.trim_start_matches("microsoft-").replace("TIS620-2533", "tis-620");
    Encoding::for_label_no_replacement(usual_label.as_bytes())
        .ok_or_else(|| DictionaryFile::Affixes.error(&format!("its encoding, {label}, is unknown")))
}

fn decode<'a>(
    bytes: &'a [u8],
    encoding: &'static Encoding,
    file: DictionaryFile,
) -> Result<Cow<'a, str>, DictionaryError> {
    let (text, _, is_malformed) = encoding.decode(bytes);
    // Some well-known affix files have comments in another encoding.
    if is_malformed && file == DictionaryFile::Words {
        return Err(file.error(&format!("it isn't {} text, as its .aff file says", encoding.name())));
    }
    Ok(text)
}

/// The first line says how many words follow. Memory is set aside for that many, so it isn't taken on trust.
fn with_true_count(stems: &str) -> Result<String, DictionaryError> {
    let (first_line, rest) = stems.split_once('\n').unwrap_or((stems, ""));
    if !first_line.trim_start().starts_with(|sign: char| sign.is_ascii_digit()) {
        return Err(DictionaryFile::Words.error("its first line must be the number of its words"));
    }
    if rest.trim().is_empty() {
        return Err(DictionaryFile::Words.error("it has no words"));
    }
    Ok(format!("{}\n{rest}", rest.lines().filter(|line| !line.is_empty()).count()))
}

fn alphabet_of(stems: &str) -> HashSet<char> {
    let mut counts = foldhash::HashMap::<char, usize>::default();
    let words = stems.lines().filter_map(|line| line.split(['/', '\t', ' ']).next());
    for letter in words.flat_map(str::chars) {
        *counts.entry(letter).or_default() += 1;
    }
    let fewest = counts.values().sum::<usize>() / RAREST_LETTER;
    counts.retain(|letter, count| letter.is_alphabetic() && *count > fewest);
    counts.into_keys().flat_map(char::to_lowercase).collect()
}
