//! All conversations in one file, for someone who prefers their own editor.

mod reading;
mod record;
mod writing;

pub use reading::{DialogueFile, Edited, is_dialogue_file};
pub use record::Record;
pub use writing::export;
