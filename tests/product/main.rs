//! All integration tests, as one program, so that they link once.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod brute_force;
mod chart;
mod cli;
mod clipboard;
mod commands;
mod conformance;
mod editing;
mod files;
mod fixes;
mod fixture;
mod fuzz;
mod git;
mod importing;
mod merging;
mod migration;
mod playtests;
mod proof_properties;
mod properties;
mod proving;
mod publishing;
mod question_properties;
mod renames;
mod samples;
mod screenplay;
mod slots;
mod spelling;
mod stored;
#[path = "../support/mod.rs"]
pub mod support;
mod timeline;
mod translating;
mod upgrades;
mod watching;
#[cfg(feature = "gui")]
mod window;
mod workbench;
