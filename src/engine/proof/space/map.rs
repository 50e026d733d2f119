//! What a technique must be able to do with the reachable points of a trimmed model.

use std::fmt::Debug;

use crate::engine::proof::limits::{Budget, Stop};
use crate::engine::proof::model::{Lit, Path, Point};

/// Some of the reachable points of one map. Equal sets have the same number.
pub type Set = u32;
pub const EMPTY: Set = 0;

/// Here a goal leads from a point to that same point.
pub trait Map: Send {
    /// The reachable points. It comes before all else, and goes on from where its last call was stopped.
    fn explore(&mut self, budget: &Budget) -> Result<Set, Stop>;

    /// False if a fresh start is the better bet.
    fn is_worth_resuming(&self) -> bool {
        true
    }

    /// Whether exploring looks like coming to an end.
    fn is_promising(&self) -> bool {
        false
    }

    /// For all the calls that follow.
    fn set_budget(&mut self, budget: &Budget);

    fn bytes(&self) -> usize;

    /// How much stack any call may take.
    fn stack(&self) -> usize {
        0
    }

    fn contains(&self, set: Set, point: &Point) -> bool;

    fn holding(&mut self, set: Set, lit: Lit) -> Result<Set, Stop>;

    fn without(&mut self, set: Set, other: Set) -> Result<Set, Stop>;

    /// The points of `source` from which one of the moves leads into `target`.
    fn before(&mut self, moves: &[usize], source: Set, target: Set) -> Result<Set, Stop>;

    /// The points from which play can come to `target`.
    fn leading_to(&mut self, target: Set, with_keys: bool) -> Result<Set, Stop>;

    /// Those of the moves that lead from some point of `source` to one of `target`.
    fn crossing(&mut self, moves: &[usize], source: Set, target: Set) -> Result<Vec<usize>, Stop>;

    /// For a move that was [found to cross](Self::crossing): a path from the start to a point where it does.
    fn path_to_crossing(&mut self, index: usize, source: Set, target: Set) -> Result<Path, Stop>;

    fn table(&self, set: Set) -> Box<dyn Table>;
}

/// One set, kept for look-ups after its map is gone.
pub trait Table: Debug + Send + Sync {
    /// `None` for a point that play doesn't reach.
    fn contains(&self, point: &Point) -> Option<bool>;
}
