//! Puts the levels in an order that keeps the diagrams small. The order can make a hundredfold difference, and nothing
//! tells for sure which is good, so each attempt gets another.

use fastrand::Rng;
use foldhash::fast::RandomState;
use indexmap::IndexSet;

use crate::engine::proof::limits::{Budget, Stop};
use crate::engine::proof::model::positions;

const ROUNDS: usize = 24;
/// Random changes find nothing better among more levels than this, in the time that there is.
pub const MOST_TO_ANNEAL: usize = 100;
/// How many changes annealing tries, for each pair of levels.
const TRIES_PER_PAIR: usize = 8;
/// But it looks at no more ties than this in all.
const MOST_LOOKS: usize = 4_000_000;
const TRIES_BETWEEN_CHECKS: usize = 32;
/// A level that a move rebuilds costs this many times what one does that it only passes.
const REBUILDING: f64 = 4.0;

/// The levels that some move touches, each with whether it changes it.
pub type Tie = Vec<(usize, bool)>;

/// From the top down. It starts from the order in which play meets the levels, draws each toward those that it is tied
/// to, and keeps the order in which the ties span the fewest levels.
pub fn drawn_together(ties: &[Tie], count: usize, budget: &Budget) -> Result<Vec<usize>, Stop> {
    let met: IndexSet<usize, RandomState> = ties.iter().flatten().map(|&(level, _)| level).chain(0..count).collect();
    let mut order = Vec::from_iter(met);
    let mut best = order.clone();
    let mut best_span = usize::MAX;
    for _ in 0..ROUNDS {
        budget.check(0)?;
        let position = positions(order.iter().copied());
        let span = ties.iter().map(|tie| Extent::of(tie, &position)).map(|it| it.bottom - it.top).sum();
        if span < best_span {
            best_span = span;
            best.clone_from(&order);
        }
        let targets = targets(ties, &position);
        order.sort_by(|&a, &b| targets[a].total_cmp(&targets[b]));
    }
    // Saturation works upward, so the start of the game goes at the bottom.
    best.reverse();
    Ok(best)
}

/// Moves single levels at random. It keeps each change that lowers the cost, and ever fewer of those that raise it.
pub fn anneal(order: &mut Vec<usize>, ties: &[Tie], widths: &[usize], seed: u64, budget: &Budget) -> Result<(), Stop> {
    let weights: Vec<f64> = widths.iter().map(|&width| (width as f64).log2()).collect();
    let tries = (TRIES_PER_PAIR * order.len().pow(2)).min(MOST_LOOKS / ties.len().max(1));
    let mut rng = Rng::with_seed(seed);
    let mut cost_now = cost(order, ties, &weights);
    let first_slack = cost_now / (2 * ties.len().max(1)) as f64;
    for count in 0..tries {
        if count.is_multiple_of(TRIES_BETWEEN_CHECKS) {
            budget.check(0)?;
        }
        let from = rng.usize(..order.len());
        let to = rng.usize(..order.len());
        shift(order, from, to);
        let slack = first_slack * (1.0 - count as f64 / tries as f64) * -rng.f64().ln();
        let cost_then = cost(order, ties, &weights);
        if cost_then <= cost_now + slack {
            cost_now = cost_then;
        } else {
            shift(order, to, from);
        }
    }
    Ok(())
}

fn shift(order: &mut Vec<usize>, from: usize, to: usize) {
    let level = order.remove(from);
    order.insert(to, level);
}

/// The weight of the levels that each move passes, and of those that it rebuilds.
fn cost(order: &[usize], ties: &[Tie], weights: &[f64]) -> f64 {
    let position = positions(order.iter().copied());
    let mut weight_above = vec![0.0];
    for (index, &level) in order.iter().enumerate() {
        weight_above.push(weight_above[index] + weights[level]);
    }
    let cost_of = |tie: &Tie| {
        let Extent { top, bottom, lowest_change } = Extent::of(tie, &position);
        let down_to = |last: usize| weight_above[last + 1] - weight_above[top];
        down_to(bottom) + REBUILDING * lowest_change.map_or(0.0, down_to)
    };
    ties.iter().map(cost_of).sum()
}

/// Where a tie lies.
struct Extent {
    top: usize,
    bottom: usize,
    lowest_change: Option<usize>,
}

impl Extent {
    fn of(tie: &Tie, position: &[usize]) -> Self {
        let mut extent = Self { top: usize::MAX, bottom: 0, lowest_change: None };
        for &(level, is_changed) in tie {
            extent.top = extent.top.min(position[level]);
            extent.bottom = extent.bottom.max(position[level]);
            extent.lowest_change = extent.lowest_change.max(is_changed.then_some(position[level]));
        }
        extent
    }
}

/// Where each level is drawn to: the mean of its own position and the middles of its ties.
fn targets(ties: &[Tie], position: &[usize]) -> Vec<f64> {
    let mut sums = vec![0.0; position.len()];
    let mut counts = vec![1.0; position.len()];
    for tie in ties {
        let middle = tie.iter().map(|&(level, _)| position[level]).sum::<usize>() as f64 / tie.len() as f64;
        for &(level, _) in tie {
            sums[level] += middle;
            counts[level] += 1.0;
        }
    }
    (0..position.len()).map(|level| (sums[level] + position[level] as f64) / counts[level]).collect()
}
