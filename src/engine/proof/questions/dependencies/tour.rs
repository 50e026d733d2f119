//! Plays all that can be played without one step. Whatever it finds open on the way doesn't come after that step.

use fastrand::Rng;
use fixedbitset::FixedBitSet;

use super::listing::Listing;
use crate::engine::proof::limits::{Budget, LONGEST_ROUTE};
use crate::engine::proof::model::{Move, Path, Point, Walker};
use crate::engine::proof::{Judge, Stop};

/// How many moves that bring nothing new a tour tries, in a row, before it gives up.
const PATIENCE: usize = 16;

/// A path from a new game, and what it found open.
#[derive(Default)]
pub struct Play {
    pub path: Path,
    pub sightings: Vec<Sighting>,
}

/// A listed step that could be taken, after a walk on which no new listed step is taken.
pub struct Sighting {
    pub step: usize,
    /// The move that takes it.
    pub action: usize,
    pub moves_before: usize,
    /// Whether taking it would have won, by clicks that land.
    pub wins: bool,
}

/// What a tour goes by, besides the listing.
pub struct Guide<'a> {
    judge: &'a Judge,
    listing: &'a Listing,
    /// For each move, whether it takes away something that another move needs.
    is_costly: Vec<bool>,
}

impl<'a> Guide<'a> {
    pub fn new(judge: &'a Judge, listing: &'a Listing) -> Self {
        let model = &judge.flat.model;
        let readers = model.readers();
        let is_costly = |action: &Move| {
            let is_other = |reader: usize| reader != action.origin && !listing.is_detour[reader];
            action.writes.iter().any(|&lit| readers.get((!lit).index()).any(is_other))
        };
        Self { judge, listing, is_costly: model.moves.iter().map(is_costly).collect() }
    }
}

/// Why a move is worth making, the best reason first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Appeal {
    Gain,
    Trade,
    /// It leaves for good, or needs a number key.
    Departure,
    /// It brings nothing that the player hasn't had before.
    Change,
}

pub struct Tour<'a> {
    guide: &'a Guide<'a>,
    without: Option<usize>,
    /// The targets that it is still looking for.
    wanted: FixedBitSet,
    play: Play,
    point: Point,
    is_by_pointer: bool,
    taken_steps: FixedBitSet,
    sighted_moves: FixedBitSet,
    had_lits: FixedBitSet,
}

impl<'a> Tour<'a> {
    pub fn new(guide: &'a Guide<'a>, without: Option<usize>, wanted: FixedBitSet) -> Self {
        let model = &guide.judge.flat.model;
        Self {
            guide,
            without,
            wanted,
            play: Play::default(),
            point: model.start.clone(),
            is_by_pointer: true,
            taken_steps: FixedBitSet::with_capacity(guide.listing.count()),
            sighted_moves: FixedBitSet::with_capacity(model.moves.len()),
            had_lits: model.start.lits().map(|lit| lit.index()).collect(),
        }
    }

    /// Follows a path, up to the step that the tour goes without or a move that ends the game.
    pub fn follow(&mut self, path: &[usize]) -> Result<(), Stop> {
        for &index in path {
            let action = &self.guide.judge.flat.model.moves[index];
            if !self.point.allows(action) {
                return Err(Stop::bug());
            }
            self.note_open(index);
            if action.is_goal() || self.is_avoided(index) {
                break;
            }
            self.make(index, action);
        }
        Ok(())
    }

    /// Walks to a move that was sighted from here, and makes it.
    pub fn go_and_make(&mut self, index: usize) -> Result<(), Stop> {
        let model = &self.guide.judge.flat.model;
        let is_walk = |index, action: &Move| self.is_walk(index, action);
        let mut way =
            Walker::new(model).way(model, self.point.place, model.moves[index].from, is_walk).ok_or_else(Stop::bug)?;
        way.push(index);
        self.follow(&way)
    }

    /// Goes on to the nearest move that brings something new, again and again, until it has seen all that it wants.
    pub fn roam(mut self, rng: &mut Rng, budget: &Budget) -> Result<Play, Stop> {
        let model = &self.guide.judge.flat.model;
        let mut walker = Walker::new(model);
        let mut moves_without_news = 0;
        while !self.wanted.is_clear() && self.play.path.len() < LONGEST_ROUTE && budget.is_left() {
            let Some((appeal, index)) = self.look_around(&mut walker, rng) else { break };
            moves_without_news = if appeal == Appeal::Change { moves_without_news + 1 } else { 0 };
            if moves_without_news > PATIENCE {
                break;
            }
            let mut way = walker.way_to(model, model.moves[index].from);
            way.push(index);
            self.follow(&way)?;
        }
        Ok(self.play)
    }

    /// Notes the open moves nearby, and picks the next one to make.
    fn look_around(&mut self, walker: &mut Walker, rng: &mut Rng) -> Option<(Appeal, usize)> {
        let model = &self.guide.judge.flat.model;
        let mut open = Vec::new();
        let mut best: Option<(Appeal, u32, usize)> = None;
        let visit = |place| {
            for (index, action) in model.leaving(place).filter(|&(index, action)| self.is_open(index, action)) {
                open.push(index);
                if let Some(appeal) = self.appeal(index, action) {
                    let candidate = (appeal, rng.u32(..), index);
                    best = Some(best.map_or(candidate, |best| best.min(candidate)));
                }
            }
            best.filter(|&(appeal, ..)| appeal == Appeal::Gain)
        };
        walker.explore(model, self.point.place, |index, action| self.is_walk(index, action), visit);
        for index in open {
            self.note_open(index);
        }
        best.map(|(appeal, _, index)| (appeal, index))
    }

    fn is_open(&self, index: usize, action: &Move) -> bool {
        !self.guide.listing.is_detour[index] && self.point.holds_all(&action.needs)
    }

    fn is_avoided(&self, index: usize) -> bool {
        self.without.is_some() && self.guide.listing.numbers[index] == self.without
    }

    fn is_departure(&self, index: usize, action: &Move) -> bool {
        self.guide.listing.is_one_way[index] || self.guide.judge.flat.model.needs_keys(action)
    }

    /// Whether the move can be made, and changes nothing that the chart is about.
    fn is_walk(&self, index: usize, action: &Move) -> bool {
        let is_old_news = |step: usize| self.taken_steps[step] && self.point.holds_all(&action.writes);
        self.is_open(index, action)
            && !self.is_departure(index, action)
            && self.guide.listing.numbers[index].is_none_or(is_old_news)
    }

    /// `None` for an open move that isn't worth a walk.
    fn appeal(&self, index: usize, action: &Move) -> Option<Appeal> {
        if action.is_goal() || self.is_avoided(index) || self.is_walk(index, action) {
            return None;
        }
        let is_untaken = self.guide.listing.numbers[index].is_some_and(|step| !self.taken_steps[step]);
        let is_news = (is_untaken && !action.stays()) || action.writes.iter().any(|lit| !self.had_lits[lit.index()]);
        if !is_news {
            let changes_something = !action.stays() || !self.point.holds_all(&action.writes);
            changes_something.then_some(Appeal::Change)
        } else if self.is_departure(index, action) {
            Some(Appeal::Departure)
        } else if self.guide.is_costly[index] {
            Some(Appeal::Trade)
        } else {
            Some(Appeal::Gain)
        }
    }

    fn note_open(&mut self, index: usize) {
        let Guide { judge, listing, .. } = self.guide;
        let Some(step) = listing.numbers[index] else { return };
        if self.sighted_moves.put(index) {
            return;
        }
        let model = &judge.flat.model;
        let wins = self.is_by_pointer && judge.is_winning_move(index) && !model.needs_keys(&model.moves[index]);
        self.play.sightings.push(Sighting { step, action: index, moves_before: self.play.path.len(), wins });
        self.wanted.remove(step);
        if wins && !self.is_avoided(index) {
            self.wanted.remove(listing.count());
        }
    }

    fn make(&mut self, index: usize, action: &Move) {
        self.point.apply(action);
        self.play.path.push(index);
        self.is_by_pointer &= !self.guide.judge.flat.model.needs_keys(action);
        self.taken_steps.extend(self.guide.listing.numbers[index]);
        self.had_lits.extend(action.writes.iter().map(|lit| lit.index()));
    }
}
