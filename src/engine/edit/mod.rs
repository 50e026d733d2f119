//! Editing a draft: operations, undo, search, merging, and saving with the file's own layout.

mod create;
mod editor;
mod history;
mod log;
mod merge;
mod ops;
mod references;
mod rescript;
mod rule_change;
mod search;
mod splice;
mod spot;

pub use create::{starter_game, tidy_rect};
pub use editor::{Editor, SceneText};
pub use log::{EditLog, Mark};
pub use merge::{Base, Clash, ClashKind, FileMerge, Keep, MergedText, Sides, merge};
pub use ops::{Logic, Op};
pub use rescript::rescript;
pub use rule_change::RuleChange;
pub use search::{Hit, word_counts};
pub use splice::splice;
pub use spot::{Field, Spot};
