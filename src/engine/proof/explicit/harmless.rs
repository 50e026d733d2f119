//! Takes harmless moves at once, so that a search only branches where there is something to lose.
//!
//! A move is harmless if all that it writes is stable, and no move needs the opposite. If the player can also walk
//! back afterwards, they can then do all that they could before, so no route is lost by taking it.

use crate::engine::proof::limits::{Budget, Stop, check_length};
use crate::engine::proof::model::{Lit, Model, Move, Path, Place, Point, Walker};

pub struct Harmless<'a> {
    model: &'a Model,
    costs: Costs,
    walker: Walker,
    in_region: Vec<bool>,
    /// The places that the player can visit and return from, after [`Self::settle`].
    pub region: Vec<Place>,
}

/// Tells which moves cost nothing.
struct Costs {
    is_harmless: Vec<bool>,
    /// Whether a literal that a move writes is so already.
    is_no_change: fn(&Point, Lit) -> bool,
}

impl<'a> Harmless<'a> {
    pub fn new(model: &'a Model) -> Self {
        Self::judging_changes_by(model, Point::holds)
    }

    pub fn judging_changes_by(model: &'a Model, is_no_change: fn(&Point, Lit) -> bool) -> Self {
        let (readers, writers) = (model.readers(), model.writers());
        let is_harmless = |action: &Move| {
            action.writes.iter().all(|&lit| readers.is_empty((!lit).index()) && writers.is_empty((!lit).index()))
        };
        let is_harmless = model.moves.iter().map(is_harmless).collect();
        Self {
            model,
            costs: Costs { is_harmless, is_no_change },
            walker: Walker::new(model),
            in_region: vec![false; model.places],
            region: Vec::new(),
        }
    }

    pub fn is_harmless(&self, index: usize) -> bool {
        self.costs.is_harmless[index]
    }

    /// Takes every harmless move of the region, until that grows no more. With a `path`, it really walks to each, and
    /// notes the moves. Without, the point's place stays as it is.
    pub fn settle(&mut self, point: &mut Point, mut path: Option<&mut Path>, budget: &Budget) -> Result<(), Stop> {
        /// Only a long chain of locked doors takes this many rounds.
        const ROUNDS_BETWEEN_CHECKS: usize = 64;
        for round in 1_usize.. {
            self.find_region(point);
            let gains = self.gains(point);
            if gains.is_empty() {
                break;
            }
            for index in gains {
                match &mut path {
                    Some(path) => self.walk_and_take(point, index, path)?,
                    None => point.set_all(&self.model.moves[index].writes),
                }
            }
            if round.is_multiple_of(ROUNDS_BETWEEN_CHECKS) {
                budget.check(0)?;
            }
        }
        Ok(())
    }

    /// The harmless moves of the region that would change something.
    fn gains(&self, point: &Point) -> Vec<usize> {
        let moves = self.region.iter().flat_map(|&place| self.model.leaving(place));
        let gains =
            moves.filter(|&(index, action)| self.is_inside(point, index, action) && !point.holds_all(&action.writes));
        gains.map(|(index, _)| index).collect()
    }

    /// The moves that the settled point allows and that settling didn't take: those that cost something or lead away.
    pub fn choices(&self, point: &Point) -> impl Iterator<Item = usize> {
        let moves = self.region.iter().flat_map(|&place| self.model.leaving(place));
        moves
            .filter(|&(index, action)| point.holds_all(&action.needs) && !self.is_inside(point, index, action))
            .map(|(index, _)| index)
    }

    /// Walks through the region to a move, and takes it.
    pub fn walk_and_take(&mut self, point: &mut Point, index: usize, path: &mut Path) -> Result<(), Stop> {
        let model = self.model;
        let is_open = |way: usize, action: &Move| self.in_region[action.to] && self.costs.is_open(point, way, action);
        let way = self.walker.way(model, point.place, model.moves[index].from, is_open).ok_or_else(Stop::bug)?;
        for taken in way.into_iter().chain([index]) {
            point.apply(&model.moves[taken]);
            path.push(taken);
        }
        check_length(path.len())
    }

    fn is_inside(&self, point: &Point, index: usize, action: &Move) -> bool {
        !action.is_goal() && self.in_region[action.to] && self.costs.is_open(point, index, action)
    }

    /// Of the places that can be reached at no cost, keeps those from which the player can come back likewise.
    fn find_region(&mut self, point: &Point) {
        let is_open = |index: usize, action: &Move| self.costs.is_open(point, index, action);
        self.walker.explore(self.model, point.place, is_open, |_| None::<()>);
        for place in self.region.drain(..) {
            self.in_region[place] = false;
        }
        self.region.push(point.place);
        self.in_region[point.place] = true;
        let mut next = 0;
        while let Some(&place) = self.region.get(next) {
            for (index, action) in self.model.entering(place) {
                if !self.in_region[action.from] && self.walker.has_reached(action.from) && is_open(index, action) {
                    self.in_region[action.from] = true;
                    self.region.push(action.from);
                }
            }
            next += 1;
        }
    }
}

impl Costs {
    /// Whether the move can be taken, and at no cost.
    fn is_open(&self, point: &Point, index: usize, action: &Move) -> bool {
        let changes_nothing = || action.writes.iter().all(|&lit| (self.is_no_change)(point, lit));
        point.holds_all(&action.needs) && (self.is_harmless[index] || changes_nothing())
    }
}
