//! Plays like a completist, to show cheaply that most content can be reached.
//!
//! A tour always goes to the nearest move that makes something new true, and leaves one-way passages and known traps
//! for last. Every move that it finds open on the way is thereby reachable. It proves nothing about the rest.

use fastrand::Rng;

use crate::engine::proof::limits::{Budget, LONGEST_ROUTE};
use crate::engine::proof::model::{Model, Move, Path, Point, Walker, ranks};

/// How many moves that bring nothing new a tour tries, in a row, before it gives up.
const PATIENCE: usize = 24;
const MOVES_BETWEEN_CHECKS: usize = 64;

pub struct Tourist<'a> {
    model: &'a Model,
    /// Moves that can't be undone, or are known to lose the game at times.
    is_risky: Vec<bool>,
    /// In how many tours each move was taken. The next one prefers the others.
    times_taken: Vec<u32>,
    /// The moves that some tour has found open.
    is_known: Vec<bool>,
    walker: Walker,
    rng: Rng,
}

/// What one tour found that none before it did.
#[derive(Default)]
pub struct Found {
    pub open_moves: Vec<usize>,
    /// For those of them that end the game.
    pub paths_to_endings: Vec<Path>,
    steps_in_paths: usize,
}

/// One tour so far.
struct Tour {
    point: Point,
    path: Path,
    seen_places: Vec<bool>,
    seen_lits: Vec<bool>,
}

/// Why a move is worth taking, the best reason first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Appeal {
    SafeNews,
    RiskyNews,
    Change,
}

/// The lowest is taken.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    appeal: Appeal,
    times_taken: u32,
    luck: u16,
    index: usize,
}

impl Tour {
    fn new(model: &Model) -> Self {
        let mut seen_places = vec![false; model.places];
        seen_places[model.start.place] = true;
        let mut seen_lits = vec![false; 2 * model.vars()];
        for lit in model.start.lits() {
            seen_lits[lit.index()] = true;
        }
        Self { point: model.start.clone(), path: Path::new(), seen_places, seen_lits }
    }

    /// `None` for a move that ends the game, or is mere walking.
    fn appeal(&self, action: &Move, is_risky: bool) -> Option<Appeal> {
        if action.is_goal() {
            None
        } else if !self.seen_places[action.to] || action.writes.iter().any(|lit| !self.seen_lits[lit.index()]) {
            Some(if is_risky { Appeal::RiskyNews } else { Appeal::SafeNews })
        } else if !self.point.holds_all(&action.writes) || (is_risky && !action.stays()) {
            Some(Appeal::Change)
        } else {
            None
        }
    }

    fn take(&mut self, index: usize, action: &Move) {
        self.point.apply(action);
        self.path.push(index);
        self.seen_places[action.to] = true;
        for lit in &action.writes {
            self.seen_lits[lit.index()] = true;
        }
    }
}

impl<'a> Tourist<'a> {
    pub fn new(model: &'a Model, is_trap: impl Fn(usize) -> bool, seed: u64) -> Self {
        let ranks = ranks(model, |_| true);
        let is_risky = |(index, action): (usize, &Move)| {
            action.is_goal() || ranks[action.from] != ranks[action.to] || is_trap(index)
        };
        Self {
            model,
            is_risky: model.moves.iter().enumerate().map(is_risky).collect(),
            times_taken: vec![0; model.moves.len()],
            is_known: vec![false; model.moves.len()],
            walker: Walker::new(model),
            rng: Rng::with_seed(seed),
        }
    }

    pub fn tour(&mut self, budget: &Budget) -> Found {
        let model = self.model;
        let mut tour = Tour::new(model);
        let mut found = Found::default();
        let mut moves_without_news = 0;
        for count in 0_usize.. {
            let Some(next) = self.look_around(&tour, &mut found) else { break };
            moves_without_news = if next.appeal == Appeal::Change { moves_without_news + 1 } else { 0 };
            if moves_without_news > PATIENCE || (count.is_multiple_of(MOVES_BETWEEN_CHECKS) && !budget.is_left()) {
                break;
            }
            self.times_taken[next.index] += 1;
            for index in self.walker.way_to(model, model.moves[next.index].from).into_iter().chain([next.index]) {
                tour.take(index, &model.moves[index]);
            }
            if tour.path.len() > LONGEST_ROUTE {
                break;
            }
        }
        found
    }

    /// Notes the open moves nearby, and picks the next one to take.
    fn look_around(&mut self, tour: &Tour, found: &mut Found) -> Option<Candidate> {
        let model = self.model;
        let point = &tour.point;
        let is_passage = |index: usize, action: &Move| {
            !self.is_risky[index] && point.holds_all(&action.needs) && point.holds_all(&action.writes)
        };
        let known_before = found.open_moves.len();
        let mut best: Option<Candidate> = None;
        self.walker.explore(model, point.place, is_passage, |place| {
            for (index, action) in model.leaving(place).filter(|(_, action)| point.holds_all(&action.needs)) {
                if !self.is_known[index] {
                    self.is_known[index] = true;
                    found.open_moves.push(index);
                }
                if let Some(appeal) = tour.appeal(action, self.is_risky[index]) {
                    let candidate =
                        Candidate { appeal, times_taken: self.times_taken[index], luck: self.rng.u16(..), index };
                    best = Some(best.map_or(candidate, |best| best.min(candidate)));
                }
            }
            best.filter(|best| best.appeal == Appeal::SafeNews)
        });
        for &index in &found.open_moves[known_before..] {
            // Each path is a copy of the tour, so a game with thousands of endings leaves some to other techniques.
            if model.moves[index].is_goal() && found.steps_in_paths < LONGEST_ROUTE {
                let path = [&*tour.path, &self.walker.way_to(model, model.moves[index].from), &[index]].concat();
                found.steps_in_paths += path.len();
                found.paths_to_endings.push(path);
            }
        }
        best
    }
}
