//! Other questions that come down to reaching a goal in a model made for the purpose.

mod cover;
mod dependencies;
mod horizon;
mod mend;
mod origin;
mod reach;
mod trap;
mod without;

pub use dependencies::{Dependencies, Dependent, Premises, Standing};
pub use horizon::Horizon;
pub use without::Precedence;

use super::Route;
use super::engine::short_path;
use super::model::{Model, Move};
use crate::engine::scene::Step;

/// Whether play can get somewhere.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Way {
    Found(Route),
    /// With the reason.
    None(String),
}

/// The moves of a model that is made for one question, each with the step that it stands for, if any.
#[derive(Default)]
struct Moves {
    moves: Vec<Move>,
    steps: Vec<Option<Step>>,
}

impl Moves {
    /// Returns its index. A move whose needs contradict each other is left out.
    fn add(&mut self, action: Move, step: Option<Step>) -> Option<usize> {
        let origin = self.moves.len();
        self.moves.push(Move { origin, ..action }.tidied()?);
        self.steps.push(step);
        Some(origin)
    }

    /// A model with the places of `like`, and its start. Any further variables are off there.
    fn model(&self, like: &Model, vars: usize) -> Model {
        let mut start = like.start.clone();
        start.bits.grow(vars);
        Model::new(like.places, like.rooms, self.moves.clone(), start)
    }

    fn route(&self, path: &[usize]) -> Route {
        path.iter().filter_map(|&index| self.steps[index]).collect()
    }
}
