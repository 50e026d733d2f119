//! Other questions that come down to reaching a goal in a model made for the purpose.

mod cover;
mod mend;
mod origin;
mod patch;
mod reach;

pub use patch::Patch;

use super::engine::solve;
use super::explicit::tighten;
use super::limits::Budget;
use super::model::{Model, Move, Path, Point};
use super::{Route, Stop};
use crate::engine::scene::Step;

/// Whether play can get somewhere.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Way {
    Found(Route),
    /// With the reason.
    None(String),
    Undecided,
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

    /// A model with the places of `like`, which starts at `start` with more variables, all off.
    fn model(&self, like: &Model, mut start: Point, vars: usize) -> Model {
        start.bits.grow(vars);
        Model::new(like.places, like.rooms, self.moves.clone(), start)
    }

    fn route(&self, path: &[usize]) -> Route {
        path.iter().filter_map(|&index| self.steps[index]).collect()
    }
}

/// Like [`solve`], without detours.
fn short_path(model: &Model, start: &Point, goals: &[usize], budget: &Budget) -> Result<Option<Path>, Stop> {
    Ok(solve(model, start.clone(), goals, budget)?.map(|path| tighten(model, start, &path, |_| true)))
}
