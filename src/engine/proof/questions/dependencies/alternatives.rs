//! Sets of steps of which a play must have taken one, before it takes another.
//!
//! Each step has a variant of the relaxed game in which just the steps that it comes after have been taken. What it
//! asks for and doesn't reach there is traced back, through walking and talking, to the listed steps that could give it.

use fixedbitset::FixedBitSet;
use foldhash::HashSet;

use super::bounds::Bounds;
use super::listing::Listing;
use super::variants::Variants;
use crate::engine::proof::Stop;
use crate::engine::proof::limits::Budget;
use crate::engine::proof::model::{Fact, Lists, Model, Move};

/// A longer list of alternatives tells a reader nothing.
const MOST_ALTERNATIVES: usize = 8;

pub struct Alternatives<'a> {
    model: &'a Model,
    listing: &'a Listing,
    bounds: &'a Bounds,
    writers: Lists,
    variants: Variants,
}

impl<'a> Alternatives<'a> {
    pub fn new(model: &'a Model, listing: &'a Listing, bounds: &'a Bounds, budget: &Budget) -> Result<Self, Stop> {
        let count = listing.count();
        let mut later = vec![FixedBitSet::with_capacity(count); count];
        for step in 0..count {
            for earlier in bounds.proved[step].ones() {
                later[earlier].insert(step);
            }
        }
        let variants = Variants::play(model, count, budget, |index, making| {
            if let Some(step) = listing.numbers[index] {
                making.clone_from(&later[step]);
            }
        })?;
        Ok(Self { model, listing, bounds, writers: model.writers(), variants })
    }

    /// The sets for one step. Each is sorted, has several steps, and holds no other set.
    pub fn before(&self, step: usize) -> Vec<Vec<usize>> {
        let moves = self.listing.moves_of(step).map(|index| &self.model.moves[index]);
        let is_always_asked = |fact: Fact| moves.clone().all(|action| action.asks().any(|asked| asked == fact));
        let asked = moves.clone().take(1).flat_map(Move::asks).filter(|&fact| is_always_asked(fact));
        let mut sets: Vec<Vec<usize>> =
            asked.filter(|&fact| self.lacks(step, fact)).filter_map(|fact| self.sources(step, fact)).collect();
        sets.sort_by_key(Vec::len);
        let mut smallest: Vec<Vec<usize>> = Vec::new();
        for set in sets {
            if !smallest.iter().any(|smaller| smaller.iter().all(|step| set.contains(step))) {
                smallest.push(set);
            }
        }
        smallest
    }

    fn lacks(&self, step: usize, fact: Fact) -> bool {
        !self.variants.reaching(fact)[step]
    }

    /// No fact of the `zone` holds at the start, and every other move that gives one also asks for one. So a play only
    /// gets into the zone by one of the `entries`.
    fn sources(&self, step: usize, wanted: Fact) -> Option<Vec<usize>> {
        let mut zone = HashSet::from_iter([wanted]);
        let mut open = vec![wanted];
        let mut entries = Vec::new();
        while let Some(fact) = open.pop() {
            for index in self.givers(fact) {
                let action = &self.model.moves[index];
                let is_listed = self.listing.numbers[index].is_some();
                if is_listed && !self.only_leaves_talk(action, fact, step) {
                    entries.push(index);
                } else if !action.asks().any(|asked| zone.contains(&asked)) {
                    let lacking = action.asks().find(|&asked| self.lacks(step, asked))?;
                    zone.insert(lacking);
                    open.push(lacking);
                }
            }
        }
        entries.retain(|&index| !self.model.moves[index].asks().any(|asked| zone.contains(&asked)));
        let mut sources: Vec<usize> = entries.into_iter().filter_map(|index| self.listing.numbers[index]).collect();
        sources.retain(|&source| !self.bounds.is_ruled_out(source, Some(step)));
        sources.sort_unstable();
        sources.dedup();
        let are_possible = sources.iter().all(|&source| self.bounds.is_possible[source] == Some(true));
        (are_possible && (2..=MOST_ALTERNATIVES).contains(&sources.len())).then_some(sources)
    }

    /// A choice that ends a conversation is not how the player gets into the room.
    fn only_leaves_talk(&self, action: &Move, given: Fact, step: usize) -> bool {
        let is_to_room = matches!(given, Fact::At(place) if place < self.model.rooms);
        is_to_room && action.from >= self.model.rooms && self.lacks(step, Fact::At(action.from))
    }

    fn givers(&self, fact: Fact) -> Vec<usize> {
        match fact {
            Fact::At(place) => self.model.entering(place).map(|(index, _)| index).collect(),
            Fact::Holds(lit) => {
                self.writers.get(lit.index()).filter(|&index| !self.model.moves[index].is_goal()).collect()
            }
        }
    }
}
