//! Translations, as gettext PO files. They lie beside the scene, so they cost no save.
//!
//! An entry's `msgid` is the scene's text, and its `msgctxt` names the line. Entries are matched with lines afresh at
//! each use, so a file that is behind the scene still gives every translation that holds.

mod language;
mod matching;
mod po;
mod refresh;
mod source;
#[cfg(test)]
mod tests;
mod translated;

pub use language::Language;
pub use po::{Catalog, Entry};
pub use source::PageWords;
pub use translated::{Progress, Translation};
