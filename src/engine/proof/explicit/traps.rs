//! Finds points of no return by straying at random from a winning route.
//!
//! What it reports is proved, on both sides of the move. It can't show that there are no more.

use std::time::Duration;

use fastrand::Rng;

use super::Searcher;
use crate::engine::proof::limits::Budget;
use crate::engine::proof::model::{Model, OUT, Path, Point};

const LONGEST_DETOUR: usize = 128;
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

    /// Whether a pointer can reach a goal, if the `winning` route or a short search can tell.
    pub fn is_winnable(&mut self, point: &Point, winning: &[usize], budget: &Budget) -> Option<bool> {
        let point = self.model.without_keys(point.clone());
        if self.still_wins(point.clone(), winning) {
            return Some(true);
        }
        self.searcher.can_reach_goal(&point, &budget.slice(self.patience)).ok()
    }

    /// Whether the route's goal is reached by making those of its moves that can be made.
    fn still_wins(&self, mut point: Point, winning: &[usize]) -> bool {
        for action in winning.iter().map(|&index| &self.model.moves[index]) {
            if point.allows(action) {
                point.apply(action);
            }
        }
        point.place == OUT
    }

    /// Makes one detour from `winning`, avoiding the moves that are known. With luck, it returns a path whose last
    /// move is a point of no return.
    pub fn stray(&mut self, winning: &[usize], is_known: impl Fn(usize) -> bool, budget: &Budget) -> Option<Path> {
        // Drawing twice favours the start of the game, where there is most to be missed.
        let latest = self.rng.usize(1..=winning.len());
        let shared = self.rng.usize(..latest);
        let (lead, rest) = winning.split_at(shared);
        let mut path = lead.to_vec();
        let points = self.wander(&mut path, is_known);
        let dead = self.some_dead_point(&points, rest, budget)?;
        path.truncate(shared + self.fatal_point(&points[..=dead], rest, budget)?);
        Some(path)
    }

    /// Adds random moves to `path`. Returns the point before the first of them, and the point after each.
    fn wander(&mut self, path: &mut Path, is_known: impl Fn(usize) -> bool) -> Vec<Point> {
        let mut point = self.model.end_of(path);
        let mut points = vec![point.clone()];
        // Short detours are the cheapest to judge, so each doubling of the length is as likely as the next.
        for _ in 0..1 << self.rng.u32(..=LONGEST_DETOUR.ilog2()) {
            let leaving = self.model.leaving(point.place);
            let open = leaving.filter(|&(index, action)| !action.is_goal() && point.allows(action) && !is_known(index));
            let Some((index, action)) = self.rng.choice(open.collect::<Vec<_>>()) else { break };
            point.apply(action);
            points.push(point.clone());
            path.push(index);
        }
        points
    }

    /// The position of an early point that can't be won.
    fn some_dead_point(&mut self, points: &[Point], winning: &[usize], budget: &Budget) -> Option<usize> {
        let is_plainly_dead = |point: &Point| self.searcher.relaxation.is_dead(&self.model.without_keys(point.clone()));
        let position = points.partition_point(|point| !is_plainly_dead(point));
        // A number key can lead out of a dead end, so the points may not be in two neat parts.
        if points.get(position).is_some_and(is_plainly_dead) {
            return Some(position);
        }
        let last = points.len() - 1;
        let is_thorough = self.rng.u8(..THOROUGH_EVERY) == 0;
        (is_thorough && !self.is_winnable(&points[last], winning, budget)?).then_some(last)
    }

    /// The position of a point that can't be won while the one before it can. The first can be won, and the last can't.
    fn fatal_point(&mut self, points: &[Point], winning: &[usize], budget: &Budget) -> Option<usize> {
        let mut winnable = 0;
        let mut dead = points.len() - 1;
        // The last move is the likeliest.
        let mut probe = dead.checked_sub(1)?;
        while winnable + 1 < dead {
            if self.is_winnable(&points[probe], winning, budget)? {
                winnable = probe;
            } else {
                dead = probe;
            }
            probe = usize::midpoint(winnable, dead);
        }
        Some(dead)
    }
}
