//! What testers' recordings show: where they stalled and why, what they kept trying, and what nobody found.
//!
//! A tester is judged in the revision that they played, since a trap that has been mended since still caught them.
//! Every thing that a result names belongs to today's scene.

mod played;
mod stalls;
mod summary;
mod tester;
#[cfg(test)]
mod tests;
mod wording;

pub use stalls::{Stall, StallEnd, Why};
pub use summary::{Note, Place, Summary, Tried};
pub use tester::{Sent, Tester};
