use std::sync::{Arc, OnceLock};

use crate::engine::proof::limits::{Budget, Stop};
use crate::engine::proof::model::{Model, Move, Point};
use crate::engine::proof::shrink::Shrunk;
use crate::engine::proof::space::{self, Set, Space, Table};

/// What is known about the question "can the game be won from here?".
#[derive(Debug)]
pub struct Winning {
    pub shrunk: Arc<Shrunk>,
    /// For each place of the small model: whether moves without conditions lead from it to a winning ending.
    is_safe: Vec<bool>,
    table: OnceLock<Table>,
}

impl Winning {
    pub fn new(model: &Model, goals: &[usize], budget: &Budget) -> Self {
        let shrunk = Arc::new(Shrunk::new(model.asking(model.start.clone(), goals), budget));
        Self { is_safe: safe_places(&shrunk.model), shrunk, table: OnceLock::new() }
    }

    /// Whether the game can be won from anywhere whatever the player holds, as when they can always give up and that
    /// counts. Then no set of points needs to be worked out.
    pub fn is_safe_everywhere(&self) -> bool {
        !self.is_safe.contains(&false)
    }

    /// `point` is one of the whole game.
    pub fn look_up(&self, point: Point) -> Option<bool> {
        let in_table = self.table.get().and_then(|table| table.contains(point.clone()));
        in_table.or_else(|| self.is_safe[self.shrunk.project(point)?.place].then_some(true))
    }

    pub fn tabulate(&self, budget: &Budget) -> Result<(), Stop> {
        if self.is_safe_everywhere() || self.table.get().is_some() {
            return Ok(());
        }
        let wins = self.shrunk.model.goal_indices();
        space::explore(&self.shrunk, budget, |space| self.winnable(space, &wins).map(drop))
    }

    /// The points of the space from which one of its `wins` can be reached, which are kept for look-ups.
    pub fn winnable(&self, space: &mut Space<'_>, wins: &[usize]) -> Result<Set, Stop> {
        let winnable = space.reaching(wins)?;
        self.table.get_or_init(|| space.table(winnable));
        Ok(winnable)
    }
}

/// For each place, whether moves without conditions lead from it to a goal.
fn safe_places(model: &Model) -> Vec<bool> {
    let start_if_free = |(_, action): (usize, &Move)| action.needs.is_empty().then_some(action.from);
    let mut is_safe = vec![false; model.places];
    let mut open: Vec<usize> = model.goals().filter_map(start_if_free).collect();
    while let Some(place) = open.pop() {
        if !is_safe[place] {
            is_safe[place] = true;
            open.extend(model.entering(place).filter_map(start_if_free));
        }
    }
    is_safe
}
