//! One question: can one of these moves be made, from this point?

use std::sync::{Arc, OnceLock};

use crate::engine::proof::explicit::{Searcher, tighten};
use crate::engine::proof::limits::{Budget, Stop, TechniqueKind};
use crate::engine::proof::model::{Model, Path, Point};
use crate::engine::proof::schedule::{Schedule, numbered};
use crate::engine::proof::shrink::Shrunk;
use crate::engine::proof::space::{Space, Survey};

/// A path of `model` from `start` that ends with one of `goals`, or `None` if there is none. It may use number keys if
/// `start` has them. [`Stop::LongRoute`] means that there is one.
pub fn solve(model: &Model, start: Point, goals: &[usize], budget: &Budget) -> Result<Option<Path>, Stop> {
    let shrunk = shrink(model, start, goals, budget)?;
    let small = &shrunk.model;
    let by_map = |space: &mut Space<'_>| match space.possible(&small.goal_indices())?.first() {
        Some(&goal) => space.path_through(goal).map(Some),
        None => Ok(None),
    };
    match first_answer(&shrunk, budget, |searcher, turn| searcher.find(&small.start, turn), by_map)? {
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
    let by_map = |space: &mut Space<'_>| Ok(!space.possible(&small.goal_indices())?.is_empty());
    first_answer(&shrunk, budget, |searcher, turn| searcher.can_reach_goal(&small.start, turn), by_map)
}

/// The keys stay as `start` has them, so shrinking can take them for a constant.
pub fn shrink(model: &Model, start: Point, goals: &[usize], budget: &Budget) -> Result<Arc<Shrunk>, Stop> {
    if budget.check(model.working_bytes()) == Err(Stop::Memory) {
        return Err(Stop::Memory);
    }
    Ok(Arc::new(Shrunk::new(model.asking(start, goals).with_keys(None), budget)))
}

/// Search finds routes in spaces that are too large to map, and a map refutes what search would never finish.
fn first_answer<T: Send + Sync>(
    shrunk: &Arc<Shrunk>,
    budget: &Budget,
    by_search: impl Fn(&mut Searcher<'_>, &Budget) -> Result<T, Stop> + Send,
    by_map: impl Fn(&mut Space<'_>) -> Result<T, Stop> + Sync,
) -> Result<T, Stop> {
    let answer = OnceLock::new();
    {
        let is_open = || answer.get().is_none();
        let note = |found: T| _ = answer.set(found);
        let survey = Survey::new(|_| Ok(shrunk.clone()), |space| by_map(space).map(note));
        let search = numbered(move |seed, turn| by_search(&mut Searcher::new(&shrunk.model, seed), turn).map(note));
        let mut schedule = Schedule::new(shrunk.model.moves.len()).favouring(TechniqueKind::Search);
        schedule.add(TechniqueKind::Search, is_open, search);
        survey.add_to(&mut schedule, is_open);
        schedule.run(&budget.less(shrunk.bytes()), &|| ())?;
    }
    answer.into_inner().ok_or(Stop::Memory)
}
