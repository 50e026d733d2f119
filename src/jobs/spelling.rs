//! Checks a game's spelling, and changes its word list.

use std::path::Path;
use std::sync::Arc;

use crate::engine::problem::words::quote;
use crate::engine::problem::{Code, Problem};
use crate::engine::scene::Draft;
use crate::engine::spelling::{Checker, Dictionary, KnownWords, ListedWord, Survey};
use crate::store::project::{Folder, spelling};

pub use crate::store::project::spelling::add_dictionary;

/// A game's dictionaries, which take a moment to read.
#[derive(Debug)]
pub struct Dictionaries {
    usable: Vec<Arc<Dictionary>>,
    problems: Vec<Problem>,
}

impl Dictionaries {
    pub fn beside(scene_path: &Path) -> Self {
        let mut problems = Vec::new();
        Self { usable: spelling::dictionaries(scene_path, &mut problems), problems }
    }
}

#[derive(Debug, Default)]
pub struct WordList {
    words: KnownWords,
    problems: Vec<Problem>,
}

impl WordList {
    pub fn of(folder: &Folder) -> Self {
        let mut problems = Vec::new();
        Self { words: folder.listed_words(&mut problems), problems }
    }
}

#[derive(Debug)]
pub struct SpellingReport {
    pub survey: Survey,
    /// The word list, in alphabetical order.
    pub listed: Vec<String>,
    /// The dictionaries and the listed words that couldn't be read, and so didn't count.
    pub problems: Vec<Problem>,
}

/// `None` once it `is_cancelled`.
pub fn check(
    draft: &Draft,
    dictionaries: &Dictionaries,
    list: &WordList,
    is_cancelled: impl Fn() -> bool,
) -> Option<SpellingReport> {
    let checker = Checker::new(dictionaries.usable.clone(), list.words.clone());
    Some(SpellingReport {
        survey: Survey::of(draft, checker, is_cancelled)?,
        listed: list.words.iter().map(str::to_owned).collect(),
        problems: [dictionaries.problems.as_slice(), &list.problems].concat(),
    })
}

/// Adds all of the words, or none if one of them isn't a word.
pub fn add_words(folder: &Folder, words: &[String]) -> Result<(), Problem> {
    let listed: Vec<ListedWord> = words.iter().map(|word| ListedWord::new(word)).collect::<Result<_, _>>()?;
    listed.iter().try_for_each(|word| folder.list_word(word))
}

pub fn remove_word(folder: &Folder, word: &str) -> Result<(), Problem> {
    if folder.unlist_word(word)? {
        return Ok(());
    }
    Err(Problem::new(Code::NotAWord, format!("The word list doesn't have {}.", quote(word))))
}
