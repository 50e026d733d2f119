//! One function for each thing that a user asks for, from files to a typed result.
//!
//! The window and the command line both get their answers here, and nothing here knows which of them is asking.

pub mod chart;
pub mod check;
pub mod cover;
pub mod editing;
pub mod export;
pub mod fix;
pub mod import;
pub mod inspect;
pub mod journal;
pub mod merging;
pub mod migrate;
pub mod on_disk;
pub mod playtests;
pub mod playthroughs;
pub mod project;
pub mod prove;
pub mod publish;
pub mod releases;
pub mod rules;
pub mod slots;
pub mod spelling;
pub mod translate;
pub mod undo;
pub mod way_here;
