//! Makes a route fit for a person to follow: no detours, and errands in a sensible order.

use std::collections::BinaryHeap;

use super::errands::{Errands, Order};
use crate::engine::proof::model::{Lit, Model, Move, Path, Point};

/// Trying to leave out each move in turn is quadratic, and longer routes are tight enough without it.
const LONGEST_FOR_TRIALS: usize = 300;
const RANDOM_ORDERS: usize = 24;

/// A path from `start`, no longer than `path`, with the same last move. The point before that move is one that
/// `accepts`, as the original's is taken to be.
pub fn tighten(model: &Model, start: &Point, path: &[usize], mut accepts: impl FnMut(&Point) -> bool) -> Path {
    let Some((&last, lead)) = path.split_last() else { return Vec::new() };
    let shaper = Shaper { model, start, last: &model.moves[last] };
    let mut is_good = |lead: &[usize]| shaper.replay(lead).is_some_and(|end| accepts(&end));

    let mut best = shaper.without_detours(lead, &shaper.last.needs);
    if !is_good(&best) {
        // Something beside the last move's own conditions matters, so first keep the very same point.
        best = shaper
            .replay(lead)
            .map_or_else(|| lead.to_vec(), |end| shaper.without_detours(lead, &end.lits().collect::<Vec<_>>()));
    }
    let mut errands = Errands::new(model, start, shaper.last.from);
    loop {
        let (before, is_short) = (best.len(), best.len() <= LONGEST_FOR_TRIALS);
        let orders =
            [Order::AsGiven, Order::NearestFirst]
                .into_iter()
                .chain(vec![Order::NearAtRandom; if is_short { RANDOM_ORDERS } else { 0 }]);
        for order in orders {
            let Some(rewalked) = errands.rewalk(&best, order).filter(|lead| shaper.replay(lead).is_some()) else {
                continue;
            };
            let candidates = [shaper.without_detours(&rewalked, &shaper.last.needs), rewalked];
            best = candidates.into_iter().find(|lead| lead.len() < best.len() && is_good(lead)).unwrap_or(best);
        }
        for skipped in (0..best.len()).rev().filter(|_| is_short) {
            best = shaper.leaving_out(&best, skipped).filter(|lead| is_good(lead)).unwrap_or(best);
        }
        // Another round is only worth it while the last one gained much, or is cheap.
        if best.len() == before || best.len() > LONGEST_FOR_TRIALS.max(before * 9 / 10) {
            best.push(last);
            return best;
        }
    }
}

/// Reshapes the moves that lead up to `last`.
struct Shaper<'a> {
    model: &'a Model,
    start: &'a Point,
    last: &'a Move,
}

impl Shaper<'_> {
    /// The point that `lead` ends at, if it can be played and then allows the last move.
    fn replay(&self, lead: &[usize]) -> Option<Point> {
        let mut point = self.start.clone();
        for action in lead.iter().map(|&index| &self.model.moves[index]) {
            point.allows(action).then(|| point.apply(action))?;
        }
        point.allows(self.last).then_some(point)
    }

    /// Works backward from what is `wanted` at the end. Whenever the player was at the same place earlier with all
    /// that is still needed, everything in between was a detour.
    fn without_detours(&self, lead: &[usize], wanted: &[Lit]) -> Path {
        // Times count moves made. For each variable, when it changed; for each place, when the player was there.
        let (mut changes, mut visits) = (vec![Vec::new(); self.model.vars()], vec![Vec::new(); self.model.places]);
        let mut point = self.start.clone();
        visits[point.place].push(0);
        for (time, action) in (1..).zip(lead.iter().map(|&index| &self.model.moves[index])) {
            action.writes.iter().filter(|&&lit| !point.holds(lit)).for_each(|lit| changes[lit.var()].push(time));
            point.apply(action);
            visits[point.place].push(time);
        }
        let since = |lit: &Lit, now: usize| {
            let times: &[usize] = &changes[lit.var()];
            times[..times.partition_point(|&time| time <= now)].last().copied().unwrap_or(0)
        };

        // For each needed literal, the time since which it has held.
        let mut needed: BinaryHeap<usize> = wanted.iter().map(|lit| since(lit, lead.len())).collect();
        let (mut place, mut kept) = (point.place, Vec::new());
        loop {
            let ready = needed.peek().copied().unwrap_or(0);
            let now = visits[place][visits[place].partition_point(|&time| time < ready)];
            let Some(before) = now.checked_sub(1) else { break };
            while needed.peek() == Some(&now) {
                needed.pop();
            }
            let action = &self.model.moves[lead[before]];
            needed.extend(action.needs.iter().map(|lit| since(lit, before)));
            place = action.from;
            kept.push(lead[before]);
        }
        kept.reverse();
        kept
    }

    /// `lead` without one move, and without those that then can't be made.
    fn leaving_out(&self, lead: &[usize], skipped: usize) -> Option<Path> {
        let mut point = self.start.clone();
        let mut is_made = |action: &Move| point.allows(action).then(|| point.apply(action)).is_some();
        let others = lead.iter().enumerate().filter(|&(position, _)| position != skipped).map(|(_, &index)| index);
        let kept: Path = others.filter(|&index| is_made(&self.model.moves[index])).collect();
        (kept.len() < lead.len() && point.allows(self.last)).then_some(kept)
    }
}
