use crate::engine::proof::explicit::Searcher;
use crate::engine::proof::limits::{Budget, Stop, turn_length};
use crate::engine::proof::model::{Model, Path, Point};
use crate::engine::proof::shrink::Shrunk;
use crate::engine::proof::symbolic::{self, EMPTY};

/// A path of `model` from `start` that ends with one of `goals`, or `None` if there is none. It may use number keys if
/// `start` has them.
///
/// Search finds routes that diagrams are too large for, and diagrams refute what search would never finish, so the
/// two take turns.
pub fn solve(model: &Model, start: Point, goals: &[usize], budget: &Budget) -> Result<Option<Path>, Stop> {
    let shrunk = Shrunk::new(model.asking(start, goals).with_keys(None), budget);
    let small = &shrunk.model;
    let by_search = |round: u32, turn: &Budget| Searcher::new(small, round.into()).find(&small.start, turn);
    let by_diagram = |_: u32, turn: &Budget| {
        symbolic::explore(small, turn, |mut space| {
            for goal in (0..small.moves.len()).filter(|&index| small.moves[index].is_goal()) {
                let allowing = space.allowing(goal)?;
                if allowing != EMPTY {
                    return Ok(Some([space.path_into(allowing)?, vec![goal]].concat()));
                }
            }
            Ok(None)
        })
    };
    let mut techniques: Vec<&Technique<'_>> = vec![&by_search, &by_diagram];
    let (mut round, mut answer) = (0, None);
    while answer.is_none() {
        techniques.retain(|technique| {
            let outcome =
                if answer.is_none() { technique(round, &budget.slice(turn_length(round))) } else { return true };
            let is_out_of_memory = outcome == Err(Stop::Memory);
            answer = outcome.ok();
            !is_out_of_memory
        });
        if answer.is_none() {
            budget.check(if techniques.is_empty() { usize::MAX } else { 0 })?;
        }
        round += 1;
    }
    answer.flatten().map(|path| shrunk.lift(&path).ok_or(Stop::Time)).transpose()
}

type Technique<'a> = dyn Fn(u32, &Budget) -> Result<Option<Path>, Stop> + 'a;
