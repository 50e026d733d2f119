//! Spelling: Hunspell dictionaries, the game's own names, and the project's word list.
//!
//! The dictionaries come from the caller, so none is linked into the published page.

mod checker;
mod dictionary;
mod known;
mod survey;
#[cfg(test)]
mod tests;
mod words;

pub use checker::Checker;
pub use dictionary::{Dictionary, DictionaryError, DictionaryFile};
pub use known::{KnownWords, ListedWord};
pub use survey::{Misspelling, Survey};
