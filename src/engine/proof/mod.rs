//! Dead ends, routes and unreachable content. Every answer is exact, or else undecided.
//!
//! A [`Judge`] answers for single states of a scene, and [`Judge::prove`] for the whole game. `docs/proof.md` explains
//! the techniques, and why each is sound.

mod engine;
mod explicit;
mod judge;
mod lazy;
mod limits;
mod model;
mod questions;
mod report;
mod shrink;
mod symbolic;

pub use engine::Proof;
pub use judge::{Goals, Judge, Outlook, Progress};
pub use lazy::LazyJudge;
pub use limits::{Limits, Stop};
pub use questions::{Patch, Way};
pub use report::{DeadEnd, EndingRoute, Finding, Lint, Report, Unreachable, Verdict};

/// Steps that can be played one after the other.
pub type Route = Vec<crate::engine::scene::Step>;
