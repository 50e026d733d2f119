//! Playing a game: the run and its history, and scripts.

mod run;
pub mod script;

pub use run::{Entry, EntryKind, Run};
