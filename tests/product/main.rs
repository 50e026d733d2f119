//! All integration tests, as one program, so that they link once.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod cli;
mod conformance;
mod files;
mod fixture;
mod properties;
mod samples;
#[path = "../support/mod.rs"]
pub mod support;
mod watching;
#[cfg(feature = "gui")]
mod window;
