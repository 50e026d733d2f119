//! Techniques that play the game, one point at a time.

mod harmless;
mod reorder;
mod search;
mod tighten;
mod tour;
mod traps;
mod wanted;
mod worst_case;

pub use search::Searcher;
pub use tighten::tighten;
pub use tour::Tourist;
pub use traps::TrapHunter;
pub use wanted::Wanted;
pub use worst_case::{WorstCase, cautious_model};
