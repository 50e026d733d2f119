//! The way from any state into certain points of no return.

use std::sync::Arc;

use crate::engine::game::State;
use crate::engine::proof::limits::Budget;
use crate::engine::proof::shrink::Shrunk;
use crate::engine::proof::space;
use crate::engine::proof::{Judge, Limits, Route, Stop};
use crate::engine::scene::Step;

impl Judge {
    /// A route from `state` whose last step is one of `steps`, and loses a game that could be won until then.
    pub fn way_into_trap(&self, state: &State, steps: &[Step], limits: &Limits) -> Result<Option<Route>, Stop> {
        if state.ending().is_some() {
            return Ok(None);
        }
        let budget = Budget::start(limits);
        let model = &self.flat.model;
        let start = self.point(state);
        let shrunk = Arc::new(Shrunk::new(model.asking(start.clone(), &self.goal_moves), &budget));
        let small = &shrunk.model;
        let (goals, mut suspects): (Vec<usize>, Vec<usize>) =
            (0..small.moves.len()).partition(|&index| small.moves[index].is_goal());
        suspects.retain(|&index| steps.contains(&self.flat.step(small.moves[index].origin)));
        if suspects.is_empty() {
            return Ok(None);
        }
        let found = space::explore(&shrunk, &budget, |space| {
            let winnable = space.reaching(&goals)?;
            let dead = space.outside(winnable)?;
            let Some(&trap) = space.crossing(&suspects, winnable, dead)?.first() else { return Ok(None) };
            space.tight_path_across(model, &start, trap, [winnable, dead]).map(Some)
        })?;
        let Some(path) = found else { return Ok(None) };
        Ok(Some(self.replay(state, &path)?.0))
    }
}
