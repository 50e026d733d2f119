//! What lies around a scene: its backdrops, the built-in samples, and the user's app folder.

mod art;
mod home;
pub mod samples;

pub use art::{Art, Backdrop};
pub use home::Home;
