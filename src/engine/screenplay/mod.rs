//! Conversations as text that reads like a play. `docs/writing.md` describes the language.
//!
//! The text holds no ids. Each line has a tag instead, which the window keeps out of sight and a file shows as `{#12}`,
//! and the ledger says which ids a tag stands for.

mod compile;
mod completion;
mod escape;
pub mod file;
mod ids;
pub mod indent;
mod ledger;
mod line;
mod manuscripts;
mod matching;
mod names;
mod outline;
mod parse;
mod print;
mod remark;
mod sheet;
#[cfg(test)]
mod tests;

pub use compile::Rewrite;
pub use completion::{Completion, Completions, complete};
pub use ids::{Moved, UsedIds};
pub use ledger::Place;
pub use line::{Form, Line, Part, Piece};
pub use manuscripts::{Manuscripts, Written};
pub use names::Names;
pub use outline::Outline;
pub use remark::{Remark, Trouble};
pub use sheet::{Sheet, Splice};
