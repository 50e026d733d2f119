use std::sync::OnceLock;

use crate::engine::proof::limits::{Budget, Stop};
use crate::engine::proof::model::{Model, Point};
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
        let small = &shrunk.model;
        let mut is_safe = vec![false; small.places];
        let mut open: Vec<usize> = small
            .moves
            .iter()
            .filter(|action| action.is_goal() && action.needs.is_empty())
            .map(|action| action.from)
            .collect();
        while let Some(place) = open.pop() {
            if !std::mem::replace(&mut is_safe[place], true) {
                open.extend(
                    small.entering(place).filter(|(_, action)| action.needs.is_empty()).map(|(_, action)| action.from),
                );
            }
        }
        Self { shrunk, is_safe, table: OnceLock::new() }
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
        symbolic::explore(&self.shrunk.model, budget, |mut space| self.winnable(&mut space).map(drop))
    }

    /// The winnable points of the small model's space, which are kept for look-ups.
    pub fn winnable(&self, space: &mut Space<'_>) -> Result<Set, Stop> {
        let moves = &self.shrunk.model.moves;
        let winnable = space.reaching((0..moves.len()).filter(|&index| moves[index].is_goal()))?;
        self.table.get_or_init(|| space.table(winnable));
        Ok(winnable)
    }
}
