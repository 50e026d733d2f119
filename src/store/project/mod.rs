//! What lies around a scene: its backdrops and project folder, the built-in samples, and the user's app folder.

mod arrangement;
mod art;
mod decisions;
mod folder;
mod git;
mod home;
mod kept;
mod moving;
mod releases;
mod revisions;
mod rules;
pub mod samples;
pub mod spelling;
pub mod support;
mod translations;

pub use art::{Art, Backdrop};
pub use folder::{Folder, KeptStamps};
pub use git::unmerged_versions;
pub use home::Home;

pub use revisions::Revisions;
pub use translations::TranslationFile;
