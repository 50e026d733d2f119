//! Finds points of no return by straying at random from a winning route.
//!
//! What it reports is proved, on both sides of the move. It can't show that there are no more.

use std::time::Duration;

use fastrand::Rng;

use super::Searcher;
use crate::engine::proof::limits::Budget;
use crate::engine::proof::model::{Model, Path, Point};

const LONGEST_DETOUR: usize = 96;
/// Most dead ends are dead in the relaxed game too, which is far cheaper to see. One detour in this many gets a search.
const THOROUGH_EVERY: u8 = 24;

pub struct TrapHunter<'a> {
    model: &'a Model,
    searcher: Searcher<'a>,
    rng: Rng,
    /// For each search that it makes along the way.
    patience: Duration,
}

impl<'a> TrapHunter<'a> {
    pub fn new(model: &'a Model, seed: u64, patience: Duration) -> Self {
        Self { model, searcher: Searcher::new(model, seed), rng: Rng::with_seed(seed), patience }
    }

    /// Whether a goal can be reached, if a short search can tell.
    pub fn is_winnable(&mut self, point: &Point, budget: &Budget) -> Option<bool> {
        self.searcher
            .find(&self.model.without_keys(point.clone()), &budget.slice(self.patience))
            .ok()
            .map(|path| path.is_some())
    }

    /// Makes one detour from `winning`, avoiding the moves that are `known`. With luck, it returns a path whose last
    /// move is a point of no return.
    pub fn stray(&mut self, winning: &[usize], is_known: impl Fn(usize) -> bool, budget: &Budget) -> Option<Path> {
        let model = self.model;
        // Early on there is most to be missed.
        let reach = self.rng.usize(1..=winning.len());
        let mut path = winning[..self.rng.usize(..reach)].to_vec();
        let (shared, mut points) = (path.len(), vec![model.end_of(&path)]);
        for _ in 0..self.rng.usize(1..=LONGEST_DETOUR) {
            let point = points.last()?;
            let open = model
                .leaving(point.place)
                .filter(|&(index, action)| !action.is_goal() && point.allows(action) && !is_known(index));
            let Some((index, action)) = self.rng.choice(open.collect::<Vec<_>>()) else { break };
            points.push(point.after(action));
            path.push(index);
        }

        // The first point can be won. Find the first that can't.
        let is_plainly_dead = |point: &Point| self.searcher.relaxation.is_dead(&model.without_keys(point.clone()));
        let mut dead = points.partition_point(|point| !is_plainly_dead(point));
        // A number key can lead out of a dead end, so the points may not be in two neat parts.
        if !points.get(dead).is_some_and(is_plainly_dead) {
            dead = points.len() - 1;
            if self.rng.u8(..THOROUGH_EVERY) != 0 || self.is_winnable(&points[dead], budget)? {
                return None;
            }
        }
        let (mut winnable, mut probe) = (0, dead.checked_sub(1)?);
        while winnable + 1 < dead {
            if self.is_winnable(&points[probe], budget)? {
                winnable = probe
            } else {
                dead = probe
            }
            probe = usize::midpoint(winnable, dead);
        }
        path.truncate(shared + dead);
        Some(path)
    }
}
