//! What can be done without a step, or before it.

use super::{Moves, short_path};
use crate::engine::game::State;
use crate::engine::proof::limits::Budget;
use crate::engine::proof::model::{Lit, Lits, Move, OUT};
use crate::engine::proof::{Judge, Limits, Route, Stop};
use crate::engine::scene::Step;

/// Whether one step can be taken before another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Precedence {
    /// With a route from a new game that takes the first, and ends by taking the other for the first time.
    Possible(Route),
    /// With a route that ends with the first and avoids the other. No such play can go on to take the other.
    OnlyInstead(Route),
    Impossible,
}

impl Judge {
    /// A route from a new game to a winning ending, of clicks that land, that never takes the step.
    pub fn win_without(&self, avoided: Step, limits: &Limits) -> Result<Option<Route>, Stop> {
        let model = &self.flat.model;
        let mut moves = Moves::default();
        let mut goals = Vec::new();
        for (index, action) in model.moves.iter().enumerate() {
            let step = self.flat.step(index);
            if step != avoided && !model.needs_keys(action) {
                let added = moves.add(action.clone(), Some(step));
                if self.is_winning_move(index) {
                    goals.extend(added);
                }
            }
        }
        self.checked_route(&moves, model.vars(), &goals, &Budget::start(limits))
    }

    /// Whether some play takes `first` while it hasn't taken `second`, and then takes that.
    pub fn precedence(&self, first: Step, second: Step, limits: &Limits) -> Result<Precedence, Stop> {
        let model = &self.flat.model;
        let budget = Budget::start(limits);
        let first_is_taken = Lit::new(model.vars(), true);
        let mut moves = Moves::default();
        let mut firsts = Vec::new();
        let mut seconds = Vec::new();
        for (index, action) in model.moves.iter().enumerate() {
            let step = self.flat.step(index);
            let mut action = action.clone();
            if step == second {
                action.needs.push(first_is_taken);
                seconds.extend(moves.add(Move { to: OUT, writes: Lits::new(), ..action }, Some(step)));
            } else if step == first {
                action.writes.push(first_is_taken);
                firsts.extend(moves.add(action, Some(step)));
            } else {
                moves.add(action, Some(step));
            }
        }
        let vars = model.vars() + 1;
        let Some(to_first) = self.checked_route(&moves, vars, &firsts, &budget)? else {
            return Ok(Precedence::Impossible);
        };
        Ok(match self.checked_route(&moves, vars, &seconds, &budget)? {
            Some(route) => Precedence::Possible(route),
            None => Precedence::OnlyInstead(to_first),
        })
    }

    /// A route from a new game to one of the goals, which has been played by the game's own rules.
    fn checked_route(
        &self,
        moves: &Moves,
        vars: usize,
        goals: &[usize],
        budget: &Budget,
    ) -> Result<Option<Route>, Stop> {
        let model = moves.model(&self.flat.model, vars);
        let Some(path) = short_path(&model, &model.start, goals, budget)? else { return Ok(None) };
        let route = moves.route(&path);
        State::after(self.scene(), &route).ok_or_else(Stop::bug)?;
        Ok(Some(route))
    }
}
