//! Makes a route fit for a person to follow: no detours, and its tasks in a sensible order.

use std::collections::BinaryHeap;

use foldhash::HashMap;

use super::reorder::{Order, Reorderer};
use crate::engine::proof::limits::Budget;
use crate::engine::proof::model::{Lit, Model, Move, Path, Place, Point};

/// Trying to leave out each move in turn is quadratic, and longer routes are tight enough without it.
const LONGEST_FOR_TRIALS: usize = 300;
const RANDOM_ORDERS: usize = 24;
/// A long route gets another round only if the last one took off more than one part in this many.
const WORTHWHILE_GAIN: usize = 10;
/// What the tables take for each condition and each effect along the route.
const BYTES_PER_LITERAL: usize = 32;

/// A path from `start`, no longer than `path`, with the same last move. The point before that move is one that
/// `accepts`, as the original's is taken to be. When the budget runs out, the path stays as tight as it is by then.
pub fn tighten(
    model: &Model,
    start: &Point,
    path: &[usize],
    budget: &Budget,
    accepts: impl FnMut(&Point) -> bool,
) -> Path {
    let Some((&last, lead)) = path.split_last() else { return Path::new() };
    let literals: usize = lead.iter().map(|&index| model.moves[index].literal_count()).sum();
    if budget.check(literals * BYTES_PER_LITERAL).is_err() {
        return path.to_vec();
    }
    let mut tightener = Tightener { model, start, last: &model.moves[last], budget, accepts, best: lead.to_vec() };
    tightener.run();
    tightener.best.push(last);
    tightener.best
}

/// Shortens the *lead*: the moves before `last`.
struct Tightener<'a, F> {
    model: &'a Model,
    start: &'a Point,
    last: &'a Move,
    budget: &'a Budget,
    accepts: F,
    best: Path,
}

impl<F: FnMut(&Point) -> bool> Tightener<'_, F> {
    fn run(&mut self) {
        self.cut_detours();
        let mut reorderer = Reorderer::new(self.model, self.start, self.last.from);
        loop {
            let before = self.best.len();
            let is_short = before <= LONGEST_FOR_TRIALS;
            let random_orders = std::iter::repeat_n(Order::NearAtRandom, if is_short { RANDOM_ORDERS } else { 0 });
            for order in [Order::AsGiven, Order::NearestFirst].into_iter().chain(random_orders) {
                if let Some(reordered) = reorderer.reorder(&self.best, order, self.budget) {
                    self.try_order(reordered);
                }
            }
            if is_short {
                self.leave_out_each_move();
            }
            let gain = before - self.best.len();
            let is_cheap = self.best.len() <= LONGEST_FOR_TRIALS;
            if gain == 0 || !(is_cheap || gain * WORTHWHILE_GAIN > before) {
                return;
            }
        }
    }

    fn cut_detours(&mut self) {
        let direct = self.without_detours(&self.best, self.last.needs.iter().copied());
        if !self.keep_if_better(direct)
            && let Some(end) = self.replay(&self.best)
        {
            // Something beside the last move's own conditions may matter, so keep the very same point.
            let written = self.best.iter().flat_map(|&index| &self.model.moves[index].writes).copied();
            self.best = self.without_detours(&self.best, written.filter(|&lit| end.holds(lit)));
        }
    }

    fn try_order(&mut self, lead: Path) {
        if self.replay(&lead).is_none() {
            return;
        }
        let direct = self.without_detours(&lead, self.last.needs.iter().copied());
        if !self.keep_if_better(direct) {
            self.keep_if_better(lead);
        }
    }

    fn leave_out_each_move(&mut self) {
        for skipped in (0..self.best.len()).rev() {
            if self.budget.is_left() {
                self.keep_if_better(self.leaving_out(skipped));
            }
        }
    }

    /// Returns whether it did.
    fn keep_if_better(&mut self, lead: Path) -> bool {
        let is_better = lead.len() < self.best.len() && self.replay(&lead).is_some_and(|end| (self.accepts)(&end));
        if is_better {
            self.best = lead;
        }
        is_better
    }

    /// The point that `lead` ends at, if it can be played and then allows the last move.
    fn replay(&self, lead: &[usize]) -> Option<Point> {
        let mut point = self.start.clone();
        for &index in lead {
            if !point.allows(&self.model.moves[index]) {
                return None;
            }
            point.apply(&self.model.moves[index]);
        }
        point.allows(self.last).then_some(point)
    }

    /// Works backward from what is `wanted` at the end. Whenever the player was at the same place earlier with all
    /// that is still needed, everything in between was a detour.
    fn without_detours(&self, lead: &[usize], wanted: impl Iterator<Item = Lit>) -> Path {
        let timeline = Timeline::new(self.model, self.start, lead);
        // For each needed literal, the time since which it has held.
        let mut needed: BinaryHeap<usize> = wanted.map(|lit| timeline.held_since(lit, lead.len())).collect();
        let mut place = self.last.from;
        let mut kept = Path::new();
        loop {
            let all_held_since = needed.peek().copied().unwrap_or(0);
            let now = timeline.first_visit(place, all_held_since);
            let Some(before) = now.checked_sub(1) else { break };
            while needed.peek() == Some(&now) {
                needed.pop();
            }
            let action = &self.model.moves[lead[before]];
            needed.extend(action.needs.iter().map(|&lit| timeline.held_since(lit, before)));
            place = action.from;
            kept.push(lead[before]);
        }
        kept.reverse();
        kept
    }

    /// The best lead without one move, and without those that then can't be made.
    fn leaving_out(&self, skipped: usize) -> Path {
        let mut point = self.start.clone();
        let mut kept = Path::new();
        for (position, &index) in self.best.iter().enumerate() {
            if position != skipped && point.allows(&self.model.moves[index]) {
                point.apply(&self.model.moves[index]);
                kept.push(index);
            }
        }
        kept
    }
}

/// What happened when, along a path. A time is the number of moves made.
struct Timeline {
    /// For each variable, when it changed.
    changes: HashMap<usize, Vec<usize>>,
    /// For each place, when the player was there.
    visits: HashMap<Place, Vec<usize>>,
}

impl Timeline {
    fn new(model: &Model, start: &Point, path: &[usize]) -> Self {
        let mut timeline = Self { changes: HashMap::default(), visits: HashMap::from_iter([(start.place, vec![0])]) };
        let mut point = start.clone();
        for (time, &index) in (1..).zip(path) {
            let action = &model.moves[index];
            for lit in action.writes.iter().filter(|&&lit| !point.holds(lit)) {
                timeline.changes.entry(lit.var()).or_default().push(time);
            }
            point.apply(action);
            timeline.visits.entry(point.place).or_default().push(time);
        }
        timeline
    }

    /// For a literal that holds `now`.
    fn held_since(&self, lit: Lit, now: usize) -> usize {
        let times = self.changes.get(&lit.var()).map_or(&[][..], Vec::as_slice);
        times[..times.partition_point(|&time| time <= now)].last().copied().unwrap_or(0)
    }

    /// For a place that is visited at `earliest` or later.
    fn first_visit(&self, place: Place, earliest: usize) -> usize {
        let times = &self.visits[&place];
        times[times.partition_point(|&time| time < earliest)]
    }
}
