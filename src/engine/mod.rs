//! Scenes, play, saves, revisions, the proof, verdicts, editing and text, on values in memory.
//!
//! Nothing here touches a file, a process or the environment, so a game can embed it, in a browser too.

pub mod chart;
pub mod decisions;
pub mod document;
pub mod edit;
pub mod export;
pub mod feedback;
pub mod fix;
pub mod game;
pub mod graph;
pub mod import;
pub mod playtest;
pub mod problem;
pub mod proof;
pub mod revision;
pub mod save;
pub mod scene;
pub mod screenplay;
pub mod spelling;
pub mod sync;
pub mod translation;
pub mod triage;
pub mod upgrade;
