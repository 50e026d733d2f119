//! Whether the players of one era survive the migration to the newest, and what it costs them.

use super::Story;
use crate::engine::scene::{EndingIx, Step};

#[derive(Debug, Default)]
pub struct Survival {
    /// A save that is healthy before the migration, and what happens to it.
    pub broken: Option<(Story, Threat)>,
    /// The winning endings of the newest era that a player could reach before and can't now, though a new game can.
    pub closed_endings: Vec<(EndingIx, Story)>,
    /// Whether there may be more of those.
    pub may_close_endings: bool,
    pub cost: Cost,
}

/// What is no fault of this patch, but may be one when it is taken together with another.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    /// Some player loses a winning ending, even if a new game can't reach that one either.
    pub loses_an_ending: bool,
    /// Migrated players meet a point of no return that a new game doesn't, even if they could meet it before.
    pub keeps_a_trap: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Threat {
    /// It doesn't migrate, or can't be won afterwards.
    Ruin,
    /// It can play on to this point of no return, which is new to the game.
    Trap(Step),
}
