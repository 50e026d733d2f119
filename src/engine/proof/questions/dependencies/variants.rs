//! Plays many variants of the relaxed game at once, with one bit for each.

use fixedbitset::FixedBitSet;

use crate::engine::proof::Stop;
use crate::engine::proof::limits::Budget;
use crate::engine::proof::model::{Fact, Model, Move, Relaxation};

const MOVES_BETWEEN_CHECKS: usize = 256;

/// For each fact, the variants that reach it.
#[derive(Debug)]
pub struct Variants {
    places: usize,
    reaching: Vec<FixedBitSet>,
}

impl Variants {
    /// `adjust` gets a move, and the variants that have all that it asks for. It leaves those in which the move is made.
    pub fn play(
        model: &Model,
        count: usize,
        budget: &Budget,
        adjust: impl Fn(usize, &mut FixedBitSet),
    ) -> Result<Self, Stop> {
        let facts = model.places + 2 * model.vars();
        budget.check(facts * count.div_ceil(8))?;
        let mut variants = Self { places: model.places, reaching: vec![FixedBitSet::with_capacity(count); facts] };
        for fact in model.start.lits().map(Fact::Holds).chain([Fact::At(model.start.place)]) {
            let index = variants.index_of(fact);
            variants.reaching[index].insert_range(..);
        }

        // In this order most moves come after all that they wait for, so a few passes are enough.
        let order = Relaxation::new(model).all_from(&model.start).moves;
        let mut making = FixedBitSet::with_capacity(count);
        let mut pass_of_last_gain = vec![0; facts];
        for pass in 0_usize.. {
            let mut has_gained = false;
            for (position, &index) in order.iter().enumerate() {
                if position.is_multiple_of(MOVES_BETWEEN_CHECKS) {
                    budget.check(0)?;
                }
                let action = &model.moves[index];
                if action.asks().all(|fact| pass_of_last_gain[variants.index_of(fact)] + 1 < pass) {
                    continue;
                }
                variants.find_allowing(action, &mut making);
                adjust(index, &mut making);
                for fact in action.gives() {
                    let fact = variants.index_of(fact);
                    if !making.is_subset(&variants.reaching[fact]) {
                        variants.reaching[fact].union_with(&making);
                        pass_of_last_gain[fact] = pass;
                        has_gained = true;
                    }
                }
            }
            if !has_gained {
                break;
            }
        }
        Ok(variants)
    }

    pub fn reaching(&self, fact: Fact) -> &FixedBitSet {
        &self.reaching[self.index_of(fact)]
    }

    /// Sets `allowing` to the variants that reach all that the move asks for.
    pub fn find_allowing(&self, action: &Move, allowing: &mut FixedBitSet) {
        allowing.insert_range(..);
        for fact in action.asks() {
            allowing.intersect_with(self.reaching(fact));
        }
    }

    fn index_of(&self, fact: Fact) -> usize {
        match fact {
            Fact::At(place) => place,
            Fact::Holds(lit) => self.places + lit.index(),
        }
    }
}
