//! Small edits that remove a point of no return. `docs/proof.md` says why they can be trusted.
//!
//! `ideas` guesses, `trial` proves or refutes each guess, and `search` takes turns between the two.

mod change;
mod editing;
mod ideas;
mod saves;
mod search;
#[cfg(test)]
mod tests;
mod trial;
mod wording;

use std::sync::Arc;

pub use change::Change;
pub use editing::Edit;
pub use saves::SaveEffect;
pub use search::find;

use crate::engine::proof::Stop;
use crate::engine::scene::{Draft, Scene, Step};

/// The fixes of one point of no return.
#[derive(Clone, Debug)]
pub struct Fixes {
    /// The scene that has the trap. The steps and changes here are in its terms.
    pub scene: Arc<Scene>,
    pub trap: Step,
    /// The gentlest first.
    pub found: Vec<Fix>,
    /// What kept some edit from being proved or refuted.
    pub stop: Option<Stop>,
}

impl Fixes {
    /// Whether they can be applied to `draft`. They are proved for one revision, and for no other.
    pub fn fit(&self, draft: &Draft) -> bool {
        self.scene.draft() == draft
    }
}

/// An edit that is proved to remove the trap, to add none, and to make nothing unreachable.
#[derive(Clone, Debug)]
pub struct Fix {
    pub changes: Vec<Change>,
    pub edit: Edit,
    /// The other points of no return that go with it.
    pub also_removes: Vec<Step>,
    pub saves: SaveEffect,
}
