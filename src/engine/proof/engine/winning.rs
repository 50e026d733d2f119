use std::sync::OnceLock;

use crate::engine::proof::limits::{Budget, Stop};
use crate::engine::proof::model::{Model, Move, Point};
use crate::engine::proof::shrink::Shrunk;
use crate::engine::proof::symbolic::{self, Set, Space, Table};

/// What is known about the question "can the game be won from here?".
#[derive(Debug)]
pub struct Winning {
    pub shrunk: Shrunk,
    /// For each place of the small model: whether moves without conditions lead from it to a winning ending.
    is_safe: Vec<bool>,
    table: OnceLock<Table>,
}

impl Winning {
    pub fn new(model: &Model, goals: &[usize], budget: &Budget) -> Self {
        let shrunk = Shrunk::new(model.asking(model.start.clone(), goals), budget);
        Self { is_safe: safe_places(&shrunk.model), shrunk, table: OnceLock::new() }
    }

    /// Whether the game can be won from anywhere whatever the player holds, as when they can always give up and that
    /// counts. Then no set of points needs to be worked out.
    pub fn is_safe_everywhere(&self) -> bool {
        !self.is_safe.contains(&false)
    }

    /// `point` is one of the whole game.
    pub fn look_up(&self, point: Point) -> Option<bool> {
        self.look_up_small(&self.shrunk.project(point)?)
    }

    pub fn look_up_small(&self, point: &Point) -> Option<bool> {
        if self.is_safe[point.place] { Some(true) } else { self.table.get()?.is_winnable(point) }
    }

    pub fn tabulate(&self, budget: &Budget) -> Result<(), Stop> {
        if self.is_safe_everywhere() || self.table.get().is_some() {
            return Ok(());
        }
        symbolic::explore(&self.shrunk.model, &budget.less(self.shrunk.bytes()), |mut space| {
            self.winnable(&mut space).map(drop)
        })
    }

    /// The winnable points of the small model's space, which are kept for look-ups.
    pub fn winnable(&self, space: &mut Space<'_>) -> Result<Set, Stop> {
        let winnable = space.reaching(self.shrunk.model.goals().map(|(index, _)| index))?;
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
