//! Variables that are really one, with many values: the flags of a counter, or of the places where a thing can lie.
//!
//! Any grouping is sound, since a group has every value that [`Pairs`] allows. A good one has few values.

use std::cmp::Reverse;

use fixedbitset::FixedBitSet;
use foldhash::HashMap;

use crate::engine::proof::model::{Fact, Lit, Model, Move, Pairs, Point};

#[derive(Clone, Debug)]
pub struct Group {
    pub vars: Vec<usize>,
    /// Each says which of `vars` are on, by their positions there.
    pub values: Vec<FixedBitSet>,
    numbers: HashMap<FixedBitSet, usize>,
}

impl Group {
    fn new(vars: Vec<usize>, values: Vec<FixedBitSet>) -> Self {
        Self { vars, numbers: values.iter().cloned().zip(0..).collect(), values }
    }

    fn of_one(var: usize) -> Self {
        let off = FixedBitSet::with_capacity(1);
        let on = FixedBitSet::with_capacity_and_blocks(1, [1]);
        Self::new(vec![var], vec![off, on])
    }

    /// `None` for a point that play doesn't reach.
    pub fn value_at(&self, point: &Point) -> Option<usize> {
        let mut value = FixedBitSet::with_capacity(self.vars.len());
        value.extend((0..self.vars.len()).filter(|&position| point.bits[self.vars[position]]));
        self.numbers.get(&value).copied()
    }

    pub fn lits(&self, value: usize) -> impl Iterator<Item = Lit> {
        self.vars.iter().enumerate().map(move |(position, &var)| Lit::new(var, self.values[value][position]))
    }

    /// Each value that the move allows, with the value that it leaves.
    pub fn changes(&self, action: &Move) -> Vec<(usize, usize)> {
        let own = |lits: &[Lit]| -> Vec<(usize, bool)> {
            let position = |lit: &Lit| self.vars.iter().position(|&var| var == lit.var());
            lits.iter().filter_map(|lit| Some((position(lit)?, lit.on()))).collect()
        };
        let needs = own(&action.needs);
        let writes = own(&action.writes);
        let mut changes = Vec::new();
        for (number, value) in self.values.iter().enumerate() {
            if needs.iter().all(|&(position, on)| value[position] == on) {
                let mut after = value.clone();
                for &(position, on) in &writes {
                    after.set(position, on);
                }
                // Where the result is no value, the move is never made.
                changes.extend(self.numbers.get(&after).map(|&next| (number, next)));
            }
        }
        changes
    }
}

/// Puts each variable in one group.
pub fn groups(model: &Model, pairs: Option<&Pairs>) -> Vec<Group> {
    let Some(pairs) = pairs else { return (0..model.vars()).map(Group::of_one).collect() };
    let mut grouper = Grouper::new(model, pairs);
    let mut seeds: Vec<usize> = (0..model.vars()).collect();
    seeds.sort_by_cached_key(|&var| Reverse(grouper.rivals[var].count_ones(..)));
    let mut groups = vec![grouper.constants(&model.start)];
    for seed in seeds {
        if grouper.is_free[seed] {
            groups.push(grouper.grow(seed));
        }
    }
    groups
}

struct Grouper<'a> {
    pairs: &'a Pairs,
    /// For each variable, those that some move writes along with it.
    neighbours: Vec<FixedBitSet>,
    /// For each variable, those that are never on when it is.
    rivals: Vec<FixedBitSet>,
    is_free: FixedBitSet,
}

/// A value of a group that is still growing.
#[derive(Clone)]
struct Value {
    on: FixedBitSet,
    /// The facts that can hold beside it.
    company: FixedBitSet,
}

impl<'a> Grouper<'a> {
    fn new(model: &Model, pairs: &'a Pairs) -> Self {
        let vars = model.vars();
        let set_of = |members: &mut dyn Iterator<Item = usize>| {
            let mut set = FixedBitSet::with_capacity(vars);
            set.extend(members);
            set
        };
        let mut neighbours = vec![FixedBitSet::with_capacity(vars); vars];
        for action in model.moves.iter().filter(|action| action.writes.len() > 1) {
            let written = set_of(&mut action.writes.iter().map(|lit| lit.var()));
            for var in written.ones() {
                neighbours[var].union_with(&written);
            }
        }
        let on = |var: usize| Fact::Holds(Lit::new(var, true));
        let rivals_of = |var| set_of(&mut (0..vars).filter(|&other| !pairs.company(on(var))[pairs.index(on(other))]));
        Self { pairs, neighbours, rivals: (0..vars).map(rivals_of).collect(), is_free: set_of(&mut (0..vars)) }
    }

    /// All the variables that never change.
    fn constants(&mut self, start: &Point) -> Group {
        let is_constant = |lit: &Lit| self.pairs.company(Fact::Holds(!*lit)).is_clear();
        let constants: Vec<Lit> = start.lits().filter(is_constant).collect();
        let mut value = FixedBitSet::with_capacity(constants.len());
        for (position, lit) in constants.iter().enumerate() {
            value.set(position, lit.on());
            self.is_free.remove(lit.var());
        }
        Group::new(constants.iter().map(|lit| lit.var()).collect(), vec![value])
    }

    /// Takes in neighbours for as long as each adds one value at most.
    fn grow(&mut self, seed: usize) -> Group {
        let mut any_fact = self.pairs.company(Fact::At(0)).clone();
        any_fact.insert_range(..);
        let mut values = vec![Value { on: FixedBitSet::new(), company: any_fact }];
        let mut vars = Vec::new();
        let mut near = self.neighbours[seed].clone();
        let mut rivals_of_all = self.rivals[seed].clone();
        let mut next = Some(seed);
        while let Some(var) = next {
            values = values.iter().flat_map(|value| self.split(value, var)).collect();
            vars.push(var);
            self.is_free.remove(var);
            near.union_with(&self.neighbours[var]);
            near.intersect_with(&self.is_free);
            rivals_of_all.intersect_with(&self.rivals[var]);
            // The largest set of rivals is the likeliest to be what the designer meant.
            let appeal = |var: usize| rivals_of_all[var].then(|| rivals_of_all.intersection_count(&self.rivals[var]));
            let mut candidates: Vec<usize> = near.ones().collect();
            candidates.sort_by_cached_key(|&var| Reverse(appeal(var)));
            next = candidates.into_iter().find(|&var| self.adds_one_value_at_most(&values, var));
        }
        Group::new(vars, values.into_iter().map(|value| value.on).collect())
    }

    fn adds_one_value_at_most(&self, values: &[Value], var: usize) -> bool {
        let facts = [false, true].map(|on| self.pairs.index(Fact::Holds(Lit::new(var, on))));
        values.iter().filter(|value| facts.iter().all(|&fact| value.company[fact])).nth(1).is_none()
    }

    /// The value with one more variable off, and with it on, as far as each can be.
    fn split(&self, value: &Value, var: usize) -> impl Iterator<Item = Value> {
        [false, true].into_iter().filter_map(move |on| {
            let fact = Fact::Holds(Lit::new(var, on));
            let mut longer = value.clone();
            longer.on.grow(value.on.len() + 1);
            longer.on.set(value.on.len(), on);
            longer.company.intersect_with(self.pairs.company(fact));
            longer.company[self.pairs.index(fact)].then_some(longer)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::proof::Limits;
    use crate::engine::proof::limits::Budget;
    use crate::engine::proof::sketch::game;

    #[test]
    fn a_counter_is_one_group_and_so_is_a_key_with_its_pickup() {
        let judge = game(
            "hall/a !ONE !TWO !THREE +ONE
             hall/b ?ONE -ONE +TWO
             hall/c ?TWO -TWO +THREE
             hall/key once +key
             hall/well ?key -key
             hall/door ?THREE ?key =win",
        );
        let model = &judge.flat.model;
        let pairs = Pairs::of(model, &Budget::start(&Limits::bare())).unwrap();
        let sizes = |group: &Group| (group.vars.len(), group.values.len());
        assert_eq!(Vec::from_iter(groups(model, pairs.as_ref()).iter().map(sizes)), [(0, 1), (3, 4), (2, 3)]);
    }
}
