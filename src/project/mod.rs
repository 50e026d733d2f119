//! What lies around a scene: its backdrops and project folder, the built-in samples, and the user's app folder.

mod art;
mod decisions;
mod folder;
mod home;
pub mod samples;

pub use art::{Art, Backdrop};
pub use decisions::Decisions;
pub use folder::Folder;
pub use home::Home;
