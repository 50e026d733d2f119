//! The steps without which even the relaxed game doesn't get somewhere. No real play does then either.

use fixedbitset::FixedBitSet;

use super::listing::Listing;
use super::variants::Variants;
use crate::engine::proof::Stop;
use crate::engine::proof::limits::Budget;
use crate::engine::proof::model::{Fact, Model};

/// Each listed step has a variant of the game that lacks it. The last variant lacks nothing.
#[derive(Debug)]
pub struct Landmarks {
    variants: Variants,
    whole_game: usize,
}

impl Landmarks {
    pub fn find(model: &Model, listing: &Listing, budget: &Budget) -> Result<Self, Stop> {
        let leave_out = |index: usize, making: &mut FixedBitSet| remove_own_variant(listing, index, making);
        let variants = Variants::play(model, listing.count() + 1, budget, leave_out)?;
        Ok(Self { variants, whole_game: listing.count() })
    }

    /// The steps that whoever has made one of the moves has taken. `None` if nobody can make any.
    pub fn of_moves(
        &self,
        model: &Model,
        listing: &Listing,
        moves: impl Iterator<Item = usize>,
    ) -> Option<FixedBitSet> {
        let mut making_any = FixedBitSet::with_capacity(self.whole_game + 1);
        let mut making = making_any.clone();
        for index in moves {
            self.variants.find_allowing(&model.moves[index], &mut making);
            remove_own_variant(listing, index, &mut making);
            making_any.union_with(&making);
        }
        self.lacking(making_any)
    }

    /// The steps that whoever has the fact has taken. `None` if nobody can have it.
    pub fn of_fact(&self, fact: Fact) -> Option<FixedBitSet> {
        self.lacking(self.variants.reaching(fact).clone())
    }

    fn lacking(&self, mut reaching: FixedBitSet) -> Option<FixedBitSet> {
        if !reaching[self.whole_game] {
            return None;
        }
        reaching.toggle_range(..);
        Some(reaching)
    }
}

fn remove_own_variant(listing: &Listing, index: usize, making: &mut FixedBitSet) {
    if let Some(number) = listing.numbers[index] {
        making.remove(number);
    }
}
