//! Sceneproof's library: scenes, the rules of play and saves, exactly as the game has them, and the workbench on top.
//!
//! `docs/architecture.md` has the map. Without the `gui` feature everything but the window still builds.

#[cfg(feature = "gui")]
pub mod ui;

pub mod background;
pub mod cli;
pub mod disk;
mod document;
pub mod edit;
pub mod export;
pub mod game;
pub mod graph;
pub mod playtest;
pub mod problem;
pub mod project;
pub mod proof;
pub mod revision;
pub mod save;
pub mod scene;
pub mod slots;
pub mod triage;
pub mod workbench;
