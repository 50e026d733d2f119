//! Plays like a completist, to show cheaply that most content can be reached.
//!
//! A tour always goes to the nearest move that makes something new true, and leaves one-way passages and known traps
//! for last. Every move that it finds open on the way is thereby reachable. It proves nothing about the rest.

use fastrand::Rng;

use crate::engine::proof::limits::Budget;
use crate::engine::proof::model::{Model, Move, Path, Point, Walker, ranks};

/// How many moves that bring nothing new a tour tries, in a row, before it gives up.
const PATIENCE: usize = 24;

pub struct Tourist<'a> {
    model: &'a Model,
    /// Moves that can't be undone, or are known to lose the game at times.
    is_risky: Vec<bool>,
    /// In how many tours each move was taken. The next one prefers the others.
    times_taken: Vec<u32>,
    walker: Walker,
    rng: Rng,
    /// The moves found open so far.
    pub open: Vec<bool>,
    /// A path to each ending move that was found open, in the order found.
    pub endings: Vec<Path>,
}

/// What one tour has seen.
struct Tour {
    point: Point,
    path: Path,
    seen_places: Vec<bool>,
    seen_lits: Vec<bool>,
}

impl Tour {
    fn is_news(&self, action: &Move) -> bool {
        !self.seen_places[action.to] || action.writes.iter().any(|lit| !self.seen_lits[lit.index()])
    }

    fn take(&mut self, index: usize, action: &Move) {
        self.point.apply(action);
        self.path.push(index);
        self.seen_places[action.to] = true;
        action.writes.iter().for_each(|lit| self.seen_lits[lit.index()] = true);
    }
}

impl<'a> Tourist<'a> {
    pub fn new(model: &'a Model, is_trap: impl Fn(usize) -> bool, seed: u64) -> Self {
        let (ranks, moves) = (ranks(model, |_| true), model.moves.len());
        let is_risky = |(index, action): (usize, &Move)| {
            action.is_goal() || ranks[action.from] != ranks[action.to] || is_trap(index)
        };
        Self {
            model,
            is_risky: model.moves.iter().enumerate().map(is_risky).collect(),
            times_taken: vec![0; moves],
            walker: Walker::new(model),
            rng: Rng::with_seed(seed),
            open: vec![false; moves],
            endings: Vec::new(),
        }
    }

    /// Makes one tour, and returns how many more moves it found open.
    pub fn tour(&mut self, budget: &Budget) -> usize {
        let model = self.model;
        let (seen_places, seen_lits) = (vec![false; model.places], vec![false; 2 * model.vars()]);
        let mut tour = Tour { point: model.start.clone(), path: Vec::new(), seen_places, seen_lits };
        tour.seen_places[model.start.place] = true;
        model.start.lits().for_each(|lit| tour.seen_lits[lit.index()] = true);
        let (mut found, mut idle) = (0, 0);
        for count in 0_usize.. {
            let Some(next) = self.look_around(&tour, &mut found) else { break };
            idle = if tour.is_news(&model.moves[next]) { 0 } else { idle + 1 };
            if idle > PATIENCE || (count.is_multiple_of(64) && !budget.is_left()) {
                break;
            }
            self.times_taken[next] += 1;
            for index in self.walker.way_to(model, model.moves[next].from).into_iter().chain([next]) {
                tour.take(index, &model.moves[index]);
            }
        }
        found
    }

    /// Notes the open moves nearby, and picks the next one to take.
    fn look_around(&mut self, tour: &Tour, found: &mut usize) -> Option<usize> {
        let (model, point, mut endings) = (self.model, &tour.point, Vec::new());
        let is_passage = |index: usize, action: &Move| {
            !self.is_risky[index] && point.holds_all(&action.needs) && point.holds_all(&action.writes)
        };
        // The lowest wins: safe news, then risky news, then anything that changes something.
        let mut best: Option<((u8, u32, u16), usize)> = None;
        self.walker.explore(model, point.place, is_passage, |place| {
            for (index, action) in model.leaving(place).filter(|(_, action)| point.holds_all(&action.needs)) {
                let is_first = !std::mem::replace(&mut self.open[index], true);
                *found += usize::from(is_first);
                let class = if action.is_goal() {
                    endings.extend(is_first.then_some(index));
                    continue;
                } else if tour.is_news(action) {
                    u8::from(self.is_risky[index])
                } else if point.holds_all(&action.writes) && (action.stays() || !self.is_risky[index]) {
                    continue;
                } else {
                    2
                };
                let rank = ((class, self.times_taken[index], self.rng.u16(..)), index);
                best = Some(best.map_or(rank, |best| best.min(rank)));
            }
            best.filter(|&((class, ..), _)| class == 0)
        });
        for ending in endings {
            self.endings.push([&*tour.path, &self.walker.way_to(model, model.moves[ending].from), &[ending]].concat());
        }
        best.map(|(_, index)| index)
    }
}
