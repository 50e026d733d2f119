//! Routes that together take every step that can be taken.

use crate::proof::engine::solve;
use crate::proof::limits::Budget;
use crate::proof::model::{Move, Path, Point, Relaxation, Walker, ranks};
use crate::proof::{Judge, Limits, Route};
use crate::scene::Step;

impl Judge {
    /// Routes from a new game through every reachable step that isn't `seen`, and whether they are known to be all.
    pub fn cover(&self, seen: impl Fn(Step) -> bool, limits: &Limits) -> (Vec<Route>, bool) {
        let (flat, budget) = (&self.flat, Budget::start(limits));
        let model = &flat.model;
        let mut is_seen: Vec<bool> = flat.steps.iter().map(|&step| seen(step)).collect();
        let (ranks, mut walker, relaxation) = (ranks(model, |_| true), Walker::new(model), Relaxation::new(model));
        let is_final = |action: &Move| action.is_goal() || ranks[action.from] != ranks[action.to];

        let mut routes = Vec::new();
        loop {
            let (mut point, mut path): (Point, Path) = (model.start.clone(), Path::new());
            while path.last().is_none_or(|&last| !model.moves[last].is_goal()) {
                // The nearest new step that leaves the way back open, else whatever new step can be reached at all.
                let is_new = |index: usize| !is_seen[flat.step_of[index]];
                let is_open = |action: &Move| !is_final(action) && point.holds_all(&action.needs);
                let is_passage = |_, action: &Move| is_open(action) && point.holds_all(&action.writes);
                let new_at = |place| model.leaving(place).find(|&(index, it)| is_new(index) && is_open(it));
                let more = match walker.explore(model, point.place, is_passage, new_at) {
                    Some((index, action)) => Ok(Some([walker.way_to(model, action.from), vec![index]].concat())),
                    None => {
                        let goals = relaxation.all_from(&point).moves.into_iter().filter(|&index| is_new(index));
                        let (late, early): (Vec<_>, Vec<_>) = goals.partition(|&index| model.moves[index].is_goal());
                        let ask = |goals: &[usize]| solve(model, point.clone(), goals, &budget);
                        ask(&early).transpose().or_else(|| ask(&late).transpose()).transpose()
                    }
                };
                match more {
                    Ok(Some(more)) => {
                        for index in more {
                            point.apply(&model.moves[index]);
                            is_seen[flat.step_of[index]] = true;
                            path.push(index);
                        }
                    }
                    outcome if path.is_empty() => return (routes, outcome.is_ok()),
                    _ => break,
                }
            }
            routes.push(path.into_iter().map(|index| flat.step(index)).collect());
        }
    }
}
