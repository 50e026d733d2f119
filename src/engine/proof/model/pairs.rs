//! Which two facts can hold at once.
//!
//! A move is taken to be possible when each two of its conditions can hold together, and it keeps whatever can hold
//! beside all of them. Play can do no more than that, so two facts that never meet here never meet in play.

use fixedbitset::FixedBitSet;

use super::{Fact, Model, Move, Point, Relaxation};
use crate::engine::proof::limits::{Budget, Stop};

/// Time and memory grow with the square of the facts, so a model with more does without.
const MOST_FACTS: usize = 6000;
const MOVES_BETWEEN_CHECKS: usize = 128;

#[derive(Debug)]
pub struct Pairs {
    places: usize,
    /// For each fact, those that can hold beside it. It is among them if it can hold at all.
    company: Vec<FixedBitSet>,
    /// For each move. False is a proof that it is never made.
    pub is_possible: Vec<bool>,
}

impl Pairs {
    /// `None` for a model that is too large.
    pub fn of(model: &Model, budget: &Budget) -> Result<Option<Self>, Stop> {
        let facts = model.fact_count();
        if facts > MOST_FACTS || budget.check(facts * facts / 8) == Err(Stop::Memory) {
            return Ok(None);
        }
        let mut pairs = Self {
            places: model.places,
            company: vec![FixedBitSet::with_capacity(facts); facts],
            is_possible: vec![false; model.moves.len()],
        };
        let start = pairs.facts_of(&model.start);
        for fact in start.ones() {
            pairs.company[fact].clone_from(&start);
        }
        pairs.spread(model, budget)?;
        Ok(Some(pairs))
    }

    /// The facts that can hold beside `fact`, by [`index`](Self::index).
    pub fn company(&self, fact: Fact) -> &FixedBitSet {
        &self.company[self.index(fact)]
    }

    pub fn index(&self, fact: Fact) -> usize {
        match fact {
            Fact::At(place) => place,
            Fact::Holds(lit) => self.places + lit.index(),
        }
    }

    fn facts_of(&self, point: &Point) -> FixedBitSet {
        let mut facts = FixedBitSet::with_capacity(self.company.len());
        facts.insert(point.place);
        facts.extend(point.lits().map(|lit| self.index(Fact::Holds(lit))));
        facts
    }

    /// Makes the moves, in the order of the story, until none brings two more facts together.
    fn spread(&mut self, model: &Model, budget: &Budget) -> Result<(), Stop> {
        let story = Relaxation::new(model).all_from(&model.start).moves;
        // A move is only made again once the company of one of its conditions has grown. Time counts the moves made.
        let mut time = 0_usize;
        let mut grown_at = vec![1; self.company.len()];
        let mut made_at = vec![0; model.moves.len()];
        let mut after = FixedBitSet::new();
        loop {
            let time_before = time;
            for &index in &story {
                let action = &model.moves[index];
                if action.asks().all(|fact| grown_at[self.index(fact)] <= made_at[index]) {
                    continue;
                }
                time += 1;
                made_at[index] = time;
                if time.is_multiple_of(MOVES_BETWEEN_CHECKS) {
                    budget.check(0)?;
                }
                self.is_possible[index] = self.facts_after(action, &mut after);
                if self.is_possible[index] {
                    for given in action.gives() {
                        self.bring_together(self.index(given), &after, |fact| grown_at[fact] = time + 1);
                    }
                }
            }
            if time == time_before {
                return Ok(());
            }
        }
    }

    /// Sets `facts` to those that can hold after the move. False if it can't be made.
    fn facts_after(&self, action: &Move, facts: &mut FixedBitSet) -> bool {
        facts.clone_from(&self.company[action.from]);
        for &lit in &action.needs {
            facts.intersect_with(self.company(Fact::Holds(lit)));
        }
        if !action.asks().all(|fact| facts[self.index(fact)]) {
            return false;
        }
        facts.remove(action.from);
        for &lit in &action.writes {
            facts.remove(self.index(Fact::Holds(!lit)));
        }
        facts.extend(action.gives().map(|fact| self.index(fact)));
        true
    }

    fn bring_together(&mut self, fact: usize, others: &FixedBitSet, mut on_growth: impl FnMut(usize)) {
        if others.is_subset(&self.company[fact]) {
            return;
        }
        let mut new = others.clone();
        new.difference_with(&self.company[fact]);
        self.company[fact].union_with(others);
        on_growth(fact);
        for other in new.ones() {
            self.company[other].insert(fact);
            on_growth(other);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::proof::Limits;
    use crate::engine::proof::sketch::game;

    #[test]
    fn a_step_that_needs_both_sides_of_a_decision_is_impossible() {
        let judge = game("hall/a !LEFT +RIGHT\n hall/b !RIGHT +LEFT\n hall/c ?LEFT ?RIGHT =both\n hall/d ?LEFT =one");
        let pairs = Pairs::of(&judge.flat.model, &Budget::start(&Limits::bare())).unwrap().unwrap();
        assert_eq!(pairs.is_possible, [true, true, false, true]);
    }
}
