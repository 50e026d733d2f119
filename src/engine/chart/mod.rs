//! The puzzle chart: how the steps that bear on an ending hang together. The prover finds what comes after what. This
//! reads the game's shape from that, and draws it.

mod acts;
mod boxes;
mod cards;
mod picture;
mod question;
mod reading;
mod stages;
mod svg;
#[cfg(test)]
mod tests;
mod wording;

pub use acts::Act;
pub use boxes::{Folds, Piece};
pub use cards::Card;
pub use picture::Picture;
pub use question::{Answer, Question};
pub use reading::{Chart, Detail, Direction, Traits};
pub use stages::Stages;
