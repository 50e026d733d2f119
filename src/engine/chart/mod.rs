//! The puzzle chart: how the steps that bear on an ending hang together. The prover finds what comes after what. This
//! reads the game's shape from that, and draws it.

mod acts;
mod reading;
mod stages;
mod wording;

pub use acts::Act;
pub use reading::{Chart, Direction, Traits};
pub use stages::Stages;
