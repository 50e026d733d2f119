//! One question: can one of these moves be made, from this point?

use crate::engine::proof::explicit::{Searcher, tighten};
use crate::engine::proof::limits::{Budget, Stop, turn_length};
use crate::engine::proof::model::{Model, Path, Point};
use crate::engine::proof::shrink::Shrunk;
use crate::engine::proof::symbolic::{self, EMPTY, Set, Space};

/// A path of `model` from `start` that ends with one of `goals`, or `None` if there is none. It may use number keys if
/// `start` has them. [`Stop::LongRoute`] means that there is one.
pub fn solve(model: &Model, start: Point, goals: &[usize], budget: &Budget) -> Result<Option<Path>, Stop> {
    let shrunk = shrink(model, start, goals, budget)?;
    let small = &shrunk.model;
    let by_search = |round: u32, turn: &Budget| Searcher::new(small, round.into()).find(&small.start, turn);
    let by_diagram = |_: u32, turn: &Budget| {
        symbolic::explore(small, turn, |mut space| match open_goal(small, &mut space)? {
            Some((goal, allowing)) => space.path_through(allowing, goal).map(Some),
            None => Ok(None),
        })
    };
    match in_turns(vec![&by_search, &by_diagram], &budget.less(shrunk.bytes()))? {
        Some(path) => shrunk.lift(&path).map(Some),
        None => Ok(None),
    }
}

/// Like [`solve`], without detours.
pub fn short_path(model: &Model, start: &Point, goals: &[usize], budget: &Budget) -> Result<Option<Path>, Stop> {
    let path = solve(model, start.clone(), goals, budget)?;
    Ok(path.map(|path| tighten(model, start, &path, budget, |_| true)))
}

/// Whether [`solve`] would find a path, without the cost of working one out.
pub fn is_solvable(model: &Model, start: Point, goals: &[usize], budget: &Budget) -> Result<bool, Stop> {
    let shrunk = shrink(model, start, goals, budget)?;
    let small = &shrunk.model;
    let by_search = |round: u32, turn: &Budget| Searcher::new(small, round.into()).can_reach_goal(&small.start, turn);
    let by_diagram =
        |_: u32, turn: &Budget| symbolic::explore(small, turn, |mut space| Ok(open_goal(small, &mut space)?.is_some()));
    in_turns(vec![&by_search, &by_diagram], &budget.less(shrunk.bytes()))
}

/// The keys stay as `start` has them, so shrinking can take them for a constant.
pub(super) fn shrink(model: &Model, start: Point, goals: &[usize], budget: &Budget) -> Result<Shrunk, Stop> {
    if budget.check(model.working_bytes()) == Err(Stop::Memory) {
        return Err(Stop::Memory);
    }
    Ok(Shrunk::new(model.asking(start, goals).with_keys(None), budget))
}

/// A goal that can be taken, and the points at which it can.
fn open_goal(model: &Model, space: &mut Space<'_>) -> Result<Option<(usize, Set)>, Stop> {
    for (goal, _) in model.goals() {
        let allowing = space.allowing(goal)?;
        if allowing != EMPTY {
            return Ok(Some((goal, allowing)));
        }
    }
    Ok(None)
}

/// Gets the number of the round, and the budget for its turn.
type Technique<'a, T> = &'a dyn Fn(u32, &Budget) -> Result<T, Stop>;

/// Search finds routes that diagrams are too large for, and diagrams refute what search would never finish, so they
/// take turns until one has the answer.
fn in_turns<T>(mut techniques: Vec<Technique<'_, T>>, budget: &Budget) -> Result<T, Stop> {
    let mut round = 0;
    while !techniques.is_empty() {
        let mut hopeful = Vec::new();
        for technique in techniques {
            match technique(round, &budget.slice(turn_length(round))) {
                Err(Stop::Time | Stop::Cancelled) => hopeful.push(technique),
                Err(Stop::Memory) => {}
                outcome => return outcome,
            }
        }
        budget.check(0)?;
        techniques = hopeful;
        round += 1;
    }
    Err(Stop::Memory)
}
