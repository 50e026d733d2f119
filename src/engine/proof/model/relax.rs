//! The relaxed game, in which nothing is ever lost and the player is at once everywhere that they have been.
//!
//! It can do all that the real game can. So what it can't reach is really unreachable, and its plans are good advice.

use super::{Lists, Lit, Model, Place, Point};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    At(Place),
    Holds(Lit),
}

const UNREACHED: u32 = u32::MAX;
const GIVEN: u32 = u32::MAX - 1;

/// The tables for exploring one model, again and again.
pub struct Relaxation<'a> {
    model: &'a Model,
    /// For each fact, the moves that wait for it.
    waiting: Lists,
    conditions: Vec<u32>,
}

/// What the relaxed game reaches from one point.
pub struct Relaxed<'a> {
    model: &'a Model,
    /// For each fact, the move that first gave it.
    supporters: Vec<u32>,
    /// The moves that can be taken, in the order that they came within reach.
    pub moves: Vec<usize>,
}

fn index_of(model: &Model, fact: Fact) -> usize {
    match fact {
        Fact::At(place) => place,
        Fact::Holds(lit) => model.places + lit.index(),
    }
}

impl<'a> Relaxation<'a> {
    pub fn new(model: &'a Model) -> Self {
        let waiting = model.group_moves(model.places + 2 * model.vars(), |action| {
            action.needs.iter().map(|&lit| index_of(model, Fact::Holds(lit))).chain([action.from])
        });
        Self { model, waiting, conditions: model.moves.iter().map(|action| action.needs.len() as u32 + 1).collect() }
    }

    /// Leaves out moves that are known never to be taken, which brings it nearer to the real game.
    #[must_use]
    pub fn without(mut self, is_impossible: impl Fn(usize) -> bool) -> Self {
        (0..self.conditions.len()).filter(|&index| is_impossible(index)).for_each(|index| self.conditions[index] += 1);
        self
    }

    /// Everything within reach of `point`.
    pub fn all_from(&self, point: &Point) -> Relaxed<'a> {
        self.explore(point, &[point.place], self.conditions.clone(), |_| false)
    }

    /// Everything within reach of the start, for a player who never makes the `banned` moves.
    pub fn all_but(&self, banned: impl Iterator<Item = usize>) -> Relaxed<'a> {
        let mut missing = self.conditions.clone();
        banned.for_each(|index| missing[index] += 1);
        self.explore(&self.model.start, &[self.model.start.place], missing, |_| false)
    }

    /// Explores until a goal is within reach, with the player at all of `places`.
    pub fn to_goal(&self, point: &Point, places: &[Place]) -> Relaxed<'a> {
        self.explore(point, places, self.conditions.clone(), |index| self.model.moves[index].is_goal())
    }

    /// A proof, if true, that no goal can be reached.
    pub fn is_dead(&self, point: &Point) -> bool {
        self.to_goal(point, &[point.place]).goal().is_none()
    }

    fn explore(
        &self,
        point: &Point,
        places: &[Place],
        mut missing: Vec<u32>,
        is_last: impl Fn(usize) -> bool,
    ) -> Relaxed<'a> {
        let model = self.model;
        let mut found =
            Relaxed { model, supporters: vec![UNREACHED; model.places + 2 * model.vars()], moves: Vec::new() };
        let mut queue = Vec::with_capacity(found.supporters.len());
        queue.extend(point.lits().map(|lit| index_of(model, Fact::Holds(lit))).chain(places.iter().copied()));
        queue.iter().for_each(|&fact| found.supporters[fact] = GIVEN);
        let mut next = 0;
        while let Some(&fact) = queue.get(next) {
            next += 1;
            for index in self.waiting.get(fact) {
                missing[index] -= 1;
                if missing[index] > 0 {
                    continue;
                }
                found.moves.push(index);
                if is_last(index) {
                    return found;
                }
                let action = &model.moves[index];
                let written = action.writes.iter().map(|&lit| index_of(model, Fact::Holds(lit)));
                for given in written.chain([action.to]).filter(|_| !action.is_goal()) {
                    if found.supporters[given] == UNREACHED {
                        found.supporters[given] = index as u32;
                        queue.push(given);
                    }
                }
            }
        }
        found
    }
}

impl Relaxed<'_> {
    pub fn reaches(&self, fact: Fact) -> bool {
        self.supporters[index_of(self.model, fact)] != UNREACHED
    }

    /// The move that first gave the fact, unless that held from the start or is out of reach.
    pub fn supporter(&self, fact: Fact) -> Option<usize> {
        Some(self.supporters[index_of(self.model, fact)]).filter(|&index| index < GIVEN).map(|index| index as usize)
    }

    /// The goal that [`Relaxation::to_goal`] stopped at.
    pub fn goal(&self) -> Option<usize> {
        self.moves.last().copied().filter(|&index| self.model.moves[index].is_goal())
    }

    /// The moves that `goal` depends on, as a flag for each move, and their number.
    pub fn plan(&self, goal: usize) -> (Vec<bool>, usize) {
        let (mut planned, mut open, mut length) = (vec![false; self.model.moves.len()], vec![goal], 0);
        while let Some(index) = open.pop() {
            if !std::mem::replace(&mut planned[index], true) {
                length += 1;
                let action = &self.model.moves[index];
                let facts = action.needs.iter().map(|&lit| Fact::Holds(lit)).chain([Fact::At(action.from)]);
                open.extend(facts.filter_map(|fact| self.supporter(fact)));
            }
        }
        (planned, length)
    }
}
