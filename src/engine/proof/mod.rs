//! Dead ends, routes and unreachable content. Every answer is exact, or else undecided.
//!
//! A [`Judge`] answers for single states of a scene, and [`Judge::prove`] for the whole game. `docs/proof.md` explains
//! the techniques, and why each is sound.

mod cut;
mod engine;
pub mod eras;
mod explicit;
mod host;
mod judge;
mod lazy;
mod limits;
mod model;
mod questions;
mod reasons;
mod report;
mod schedule;
mod shrink;
#[cfg(test)]
pub(crate) mod sketch;
mod space;
mod stopwatch;

pub use cut::cut_down;
pub use engine::Proof;
pub use host::{BareHost, Host};
pub use judge::{Goals, Judge, Outlook, Progress};
pub use lazy::LazyJudge;
pub use limits::{LONGEST_ROUTE, Limits, Stop, TechniqueKind};
pub use questions::{Dependencies, Dependent, Horizon, Precedence, Premises, Standing, Way};
pub use reasons::{Cause, Cover, Impossibility, Lack, Obstacle, Reason, Rivalry, Source, Unreached};
pub use report::{DeadEnd, EndingRoute, Finding, LeftOut, Lint, MOST_LISTED, Report, Unreachable, Verdict};
pub use stopwatch::Stopwatch;

/// Steps that can be played one after the other.
pub type Route = Vec<crate::engine::scene::Step>;
