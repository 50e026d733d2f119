//! Bounded reads, atomic writes, locks, zips, slots, the project folder, git and the app folder.
//!
//! It doesn't know what is wanted of the files.

pub mod background;
pub mod disk;
pub mod documents;
pub mod images;
mod keys;
pub mod machine;
pub mod project;
pub mod saves;
pub mod scenes;
pub mod slots;
pub mod sources;
