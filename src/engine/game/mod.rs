//! The state of a game, and the rules of play. No I/O, and nothing is drawn.

mod overlaps;
mod refusal;
mod rules;
mod state;
mod tweak;

pub use overlaps::{Overlaps, TooManyOverlaps, lying_over};
pub use refusal::Refusal;
pub use rules::Change;
pub use state::State;
pub use tweak::Tweak;
