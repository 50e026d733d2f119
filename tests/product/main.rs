//! All integration tests, as one program, so that they link once.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod brute_force;
mod cli;
mod conformance;
mod files;
mod fixture;
mod proof_properties;
mod properties;
mod samples;
#[path = "../support/mod.rs"]
pub mod support;
mod watching;
#[cfg(feature = "gui")]
mod window;
