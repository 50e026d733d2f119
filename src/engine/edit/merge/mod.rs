//! Merges two edits of one draft, by id: for unsaved edits and their file, and for two branches in git.
//!
//! First each side is given the other's renames, then the parts are merged, and last whatever one side deleted and the
//! other still uses is asked about. So if both sides are valid, the result is too, whichever way each clash is settled.
//!
//! It runs on each edit while a clash is pending, so the parts that drafts share are only compared by address.

mod clash;
mod deletions;
mod drafts;
mod file;
mod markers;
mod missing;
mod parts;
mod regions;
mod renames;
mod sharing;
mod three;
mod wording;

pub use clash::{Clash, ClashKind, Keep};
pub use drafts::{Base, merge};
pub use file::{FileMerge, MergedText};
pub use markers::Sides;
