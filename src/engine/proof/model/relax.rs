//! The relaxed game, in which nothing is ever lost and the player is at once everywhere that they have been.
//!
//! It can do all that the real game can. So what it can't reach is really unreachable, and its plans are good advice.

use super::{Lists, Lit, Model, Move, Place, Point};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Fact {
    At(Place),
    Holds(Lit),
}

impl Point {
    pub fn has(&self, fact: Fact) -> bool {
        match fact {
            Fact::At(place) => self.place == place,
            Fact::Holds(lit) => self.holds(lit),
        }
    }
}

impl Move {
    /// Its place, and then what it needs.
    pub fn asks(&self) -> impl DoubleEndedIterator<Item = Fact> {
        [Fact::At(self.from)].into_iter().chain(self.needs.iter().map(|&lit| Fact::Holds(lit)))
    }

    /// A move that ends play gives nothing.
    pub fn gives(&self) -> impl Iterator<Item = Fact> {
        let count = if self.is_goal() { 0 } else { self.writes.len() + 1 };
        self.writes.iter().map(|&lit| Fact::Holds(lit)).chain([Fact::At(self.to)]).take(count)
    }
}

impl Model {
    pub(super) fn fact_count(&self) -> usize {
        self.places + 2 * self.vars()
    }

    pub(super) fn facts(&self) -> impl Iterator<Item = Fact> + use<> {
        let lits = (0..self.vars()).flat_map(|var| [Lit::new(var, false), Lit::new(var, true)]);
        (0..self.places).map(Fact::At).chain(lits.map(Fact::Holds))
    }

    pub(super) fn index_of(&self, fact: Fact) -> usize {
        match fact {
            Fact::At(place) => place,
            Fact::Holds(lit) => self.places + lit.index(),
        }
    }
}

const UNREACHED: u32 = u32::MAX;
const GIVEN: u32 = u32::MAX - 1;

/// The tables for exploring one model, again and again.
pub struct Relaxation<'a> {
    model: &'a Model,
    /// For each fact, the moves that wait for it.
    waiting: Lists,
    /// For each move, how many facts it waits for. One more than it has keeps it waiting for ever.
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

/// The moves that a goal depends on in the relaxed game.
pub struct Plan {
    /// For each move of the model, whether it is one of them.
    pub includes: Vec<bool>,
    pub length: usize,
}

impl<'a> Relaxation<'a> {
    pub fn new(model: &'a Model) -> Self {
        let waiting = model.group_moves(model.fact_count(), |action| action.asks().map(|fact| model.index_of(fact)));
        Self { model, waiting, conditions: model.moves.iter().map(|action| action.needs.len() as u32 + 1).collect() }
    }

    /// Leaves out moves that are known never to be taken, which brings it nearer to the real game.
    #[must_use]
    pub fn without(mut self, is_impossible: impl Fn(usize) -> bool) -> Self {
        for index in (0..self.conditions.len()).filter(|&index| is_impossible(index)) {
            self.conditions[index] += 1;
        }
        self
    }

    pub fn is_left_out(&self, index: usize) -> bool {
        self.conditions[index] as usize > self.model.moves[index].needs.len() + 1
    }

    /// Everything within reach of `point`.
    pub fn all_from(&self, point: &Point) -> Relaxed<'a> {
        self.explore(point, &[point.place], self.conditions.clone(), |_| false)
    }

    /// Everything within reach of the start, for a player who never makes the `banned` moves.
    pub fn all_but(&self, banned: impl Iterator<Item = usize>) -> Relaxed<'a> {
        let mut missing = self.conditions.clone();
        for index in banned {
            missing[index] += 1;
        }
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

    pub(super) fn model(&self) -> &'a Model {
        self.model
    }

    pub(super) fn conditions(&self) -> &[u32] {
        &self.conditions
    }

    pub(super) fn waiting_for(&self, fact: Fact) -> impl Iterator<Item = usize> {
        self.waiting.get(self.model.index_of(fact))
    }

    fn explore(
        &self,
        point: &Point,
        places: &[Place],
        mut missing: Vec<u32>,
        is_last: impl Fn(usize) -> bool,
    ) -> Relaxed<'a> {
        let model = self.model;
        let mut found = Relaxed { model, supporters: vec![UNREACHED; model.fact_count()], moves: Vec::new() };
        let mut queue = Vec::with_capacity(found.supporters.len());
        queue.extend(point.lits().map(|lit| model.index_of(Fact::Holds(lit))).chain(places.iter().copied()));
        for &fact in &queue {
            found.supporters[fact] = GIVEN;
        }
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
                for given in model.moves[index].gives().map(|fact| model.index_of(fact)) {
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
        self.supporters[self.model.index_of(fact)] != UNREACHED
    }

    /// The first thing that the move asks for and that is out of reach.
    pub fn first_lack(&self, index: usize) -> Option<Fact> {
        self.model.moves[index].asks().find(|&fact| !self.reaches(fact))
    }

    /// The move that first gave the fact, unless that held from the start or is out of reach.
    fn supporter(&self, fact: Fact) -> Option<usize> {
        let supporter = self.supporters[self.model.index_of(fact)];
        (supporter < GIVEN).then_some(supporter as usize)
    }

    /// The goal that [`Relaxation::to_goal`] stopped at.
    pub fn goal(&self) -> Option<usize> {
        self.moves.last().copied().filter(|&index| self.model.moves[index].is_goal())
    }

    pub fn plan(&self, goal: usize) -> Plan {
        let mut plan = Plan { includes: vec![false; self.model.moves.len()], length: 0 };
        let mut open = vec![goal];
        while let Some(index) = open.pop() {
            if !plan.includes[index] {
                plan.includes[index] = true;
                plan.length += 1;
                open.extend(self.model.moves[index].asks().filter_map(|fact| self.supporter(fact)));
            }
        }
        plan
    }
}
