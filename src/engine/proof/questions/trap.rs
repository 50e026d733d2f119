//! The way from any state into certain points of no return.

use crate::engine::game::State;
use crate::engine::proof::explicit::tighten;
use crate::engine::proof::limits::Budget;
use crate::engine::proof::model::Point;
use crate::engine::proof::shrink::Shrunk;
use crate::engine::proof::symbolic::{self, EMPTY};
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
        let shrunk = Shrunk::new(model.asking(start.clone(), &self.goal_moves), &budget);
        let small = &shrunk.model;
        let (goals, mut suspects): (Vec<usize>, Vec<usize>) =
            (0..small.moves.len()).partition(|&index| small.moves[index].is_goal());
        suspects.retain(|&index| steps.contains(&self.flat.step(small.moves[index].origin)));
        if suspects.is_empty() {
            return Ok(None);
        }
        let found = symbolic::explore(small, &budget, |mut space| {
            let winnable = space.reaching(goals)?;
            let dead = space.outside(winnable)?;
            if winnable == EMPTY || dead == EMPTY {
                return Ok(None);
            }
            let Some(&trap) = space.crossing(suspects, winnable, dead)?.first() else { return Ok(None) };
            let brink = space.before(trap, dead, winnable)?;
            Ok(Some((space.path_through(brink, trap)?, space.table(brink))))
        })?;
        let Some((path, brink)) = found else { return Ok(None) };
        let is_brink =
            |point: &Point| shrunk.project(point.clone()).and_then(|it| brink.is_winnable(&it)) == Some(true);
        let path = tighten(model, &start, &shrunk.lift(&path)?, &budget, is_brink);
        Ok(Some(self.replay(state, &path)?.0))
    }
}
