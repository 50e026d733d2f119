//! Maps a model by listing its points one by one. That suits tight puzzles, whose points have no pattern to them.

mod batches;
mod graph;
mod states;

use std::sync::Arc;

use fixedbitset::FixedBitSet;
use foldhash::HashMap;

use super::map::{EMPTY, Map, Set, Table};
use crate::engine::proof::limits::{Budget, Stop};
use crate::engine::proof::model::{Lit, Path, Point, Trimmed};
use batches::Mask;
use graph::Graph;
use states::States;

const REACHABLE: Set = 1;
const STATES_BETWEEN_CHECKS: usize = 2048;

pub struct Listing {
    trimmed: Arc<Trimmed>,
    graph: Graph,
    budget: Budget,
    /// Each has a bit for each state.
    sets: Vec<FixedBitSet>,
    /// For a move, a source and a target: the first state that it was seen to cross from.
    crossings: HashMap<(usize, Set, Set), usize>,
}

impl Listing {
    pub fn new(trimmed: Arc<Trimmed>, budget: &Budget) -> Result<Self, Stop> {
        let graph = Graph::new(&trimmed.model, budget)?;
        Ok(Self { trimmed, graph, budget: budget.clone(), sets: Vec::new(), crossings: HashMap::default() })
    }

    fn no_states(&self) -> FixedBitSet {
        self.sets[EMPTY as usize].clone()
    }

    fn keep(&mut self, set: FixedBitSet) -> Result<Set, Stop> {
        self.budget.check(self.bytes())?;
        let number = self.sets.iter().position(|known| *known == set).unwrap_or(self.sets.len());
        if number == self.sets.len() {
            self.sets.push(set);
        }
        Ok(number as Set)
    }

    fn masks(&self, moves: &[usize]) -> Vec<Mask> {
        let mut is_wanted = FixedBitSet::with_capacity(self.trimmed.model.moves.len());
        is_wanted.extend(moves.iter().copied());
        self.graph.batches.all.iter().map(|batch| batch.mask_of(|index| is_wanted[index])).collect()
    }

    /// Visits the states in turn, until the budget is spent.
    fn visit(&self, states: impl Iterator<Item = usize>, mut visit: impl FnMut(usize)) -> Result<(), Stop> {
        for (count, state) in states.enumerate() {
            if count.is_multiple_of(STATES_BETWEEN_CHECKS) {
                self.budget.check(0)?;
            }
            visit(state);
        }
        Ok(())
    }
}

impl Map for Listing {
    fn explore(&mut self, budget: &Budget) -> Result<Set, Stop> {
        self.graph.explore(budget)?;
        if self.sets.is_empty() {
            self.sets = vec![FixedBitSet::with_capacity(self.graph.states.count()); 2];
            self.sets[REACHABLE as usize].insert_range(..);
        }
        Ok(REACHABLE)
    }

    /// In a space that is far too large, most of the states that have been met are yet to be explored.
    fn is_promising(&self) -> bool {
        /// Any space starts out like that. The more variables it has, the less likely it is to be small.
        const FEW_WORDS: usize = 500_000;
        let met = self.graph.states.count();
        met * self.graph.states.packing.words < FEW_WORDS || 2 * self.graph.explored() > met
    }

    fn set_budget(&mut self, budget: &Budget) {
        self.budget = budget.clone();
    }

    fn bytes(&self) -> usize {
        self.graph.bytes() + (self.sets.len() + 1) * self.graph.states.count() / 8
    }

    fn contains(&self, set: Set, point: &Point) -> bool {
        self.graph.states.number_of(point).is_some_and(|state| self.sets[set as usize][state])
    }

    fn holding(&mut self, set: Set, lit: Lit) -> Result<Set, Stop> {
        let states = &self.graph.states;
        let mut holding = self.no_states();
        holding.extend(self.sets[set as usize].ones().filter(|&state| states.packing.holds(states.get(state), lit)));
        self.keep(holding)
    }

    fn without(&mut self, set: Set, other: Set) -> Result<Set, Stop> {
        let mut rest = self.sets[set as usize].clone();
        rest.difference_with(&self.sets[other as usize]);
        self.keep(rest)
    }

    fn before(&mut self, moves: &[usize], source: Set, target: Set) -> Result<Set, Stop> {
        let wanted = self.masks(moves);
        let target = &self.sets[target as usize];
        let mut before = self.no_states();
        self.visit(self.sets[source as usize].ones(), |state| {
            self.graph.for_each_move(state, &wanted, |_, _, next| {
                if target[next] {
                    before.insert(state);
                }
            });
        })?;
        self.keep(before)
    }

    /// Sweeps over the states, backward and forward by turns. Most edges lead a step further from the start or a step
    /// nearer, so a few sweeps do it, and no edge need be stored the other way round.
    fn leading_to(&mut self, target: Set, with_keys: bool) -> Result<Set, Stop> {
        let mut leading = self.sets[target as usize].clone();
        let mut others = leading.clone();
        for is_backward in [true, false].into_iter().cycle() {
            others.clone_from(&leading);
            others.toggle_range(..);
            let mut has_grown = false;
            let add_if_it_leads_there = |state: usize| {
                if self.graph.next_states(state, with_keys).any(|next| leading[next]) {
                    leading.insert(state);
                    has_grown = true;
                }
            };
            if is_backward {
                self.visit(others.ones().rev(), add_if_it_leads_there)?;
            } else {
                self.visit(others.ones(), add_if_it_leads_there)?;
            }
            if !has_grown {
                break;
            }
        }
        self.keep(leading)
    }

    fn crossing(&mut self, moves: &[usize], source: Set, target: Set) -> Result<Vec<usize>, Stop> {
        let mut wanted = self.masks(moves);
        let in_target = &self.sets[target as usize];
        let mut crossings = Vec::new();
        let mut found_here = Vec::new();
        // The edges alone rule out most states, without working out which move each is.
        let borders =
            |state: usize| in_target[state] || self.graph.next_states(state, true).any(|next| in_target[next]);
        self.visit(self.sets[source as usize].ones(), |state| {
            if !borders(state) {
                return;
            }
            self.graph.for_each_move(state, &wanted, |batch, position, next| {
                if in_target[next] {
                    found_here.push((batch, position));
                }
            });
            for (batch, position) in found_here.drain(..) {
                wanted[batch] &= !(1 << position);
                crossings.push((self.graph.batches.all[batch].moves[position], state));
            }
        })?;
        self.crossings.extend(crossings.iter().map(|&(index, state)| ((index, source, target), state)));
        Ok(crossings.into_iter().map(|(index, _)| index).collect())
    }

    fn path_to_crossing(&mut self, index: usize, source: Set, target: Set) -> Result<Path, Stop> {
        self.graph.path_to(*self.crossings.get(&(index, source, target)).ok_or_else(Stop::bug)?)
    }

    fn table(&self, set: Set) -> Box<dyn Table> {
        Box::new(ListedSet { members: self.sets[set as usize].clone(), states: self.graph.states.clone() })
    }
}

#[derive(Debug)]
struct ListedSet {
    states: Arc<States>,
    members: FixedBitSet,
}

impl Table for ListedSet {
    fn contains(&self, point: &Point) -> Option<bool> {
        self.states.number_of(point).map(|state| self.members[state])
    }
}
