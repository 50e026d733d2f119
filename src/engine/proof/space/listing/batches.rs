//! The moves of each place in batches of 64, so that a few table look-ups say which of them a state allows.

use std::collections::BTreeMap;

use super::states::Packing;
use crate::engine::proof::model::Model;

/// The moves of a batch, a bit for each.
pub type Mask = u64;

pub struct Batch {
    pub moves: Vec<usize>,
    /// Those that aren't goals, and so lead to another state.
    pub ways: Mask,
    /// Those that only a number key can make.
    pub keyed: Mask,
    /// For each byte of a state that some move asks about: its position, and the moves that each value allows.
    filters: Vec<(usize, [Mask; 256])>,
    /// For each move and each word: the bits that it keeps, and those that it sets.
    effects: Vec<[u64; 2]>,
}

/// The batches of each place, one place after the other.
pub struct Batches {
    pub all: Vec<Batch>,
    starts: Vec<usize>,
}

impl Batches {
    pub fn new(model: &Model, packing: Packing) -> Self {
        let mut all = Vec::new();
        let mut starts = vec![0];
        for place in 0..model.places {
            let moves: Vec<usize> = model.leaving(place).map(|(index, _)| index).collect();
            all.extend(moves.chunks(Mask::BITS as usize).map(|moves| Batch::new(model, packing, moves)));
            starts.push(all.len());
        }
        Self { all, starts }
    }

    /// The most that those of a model can take.
    pub fn most_bytes(model: &Model, packing: Packing) -> usize {
        let filters = |place: usize| {
            let needs: usize = model.leaving(place).map(|(_, action)| action.needs.len()).sum();
            needs.min(model.leaving(place).count().div_ceil(Mask::BITS as usize) * packing.words * size_of::<u64>())
        };
        let effects = model.moves.len() * packing.words * size_of::<[u64; 2]>();
        effects + (0..model.places).map(filters).sum::<usize>() * size_of::<[Mask; 256]>()
    }

    /// Each with its index in [`all`](Self::all).
    pub fn at(&self, place: usize) -> impl Iterator<Item = (usize, &Batch)> {
        (self.starts[place]..).zip(&self.all[self.starts[place]..self.starts[place + 1]])
    }
}

impl Batch {
    fn new(model: &Model, packing: Packing, moves: &[usize]) -> Self {
        let mut batch = Self { moves: moves.to_vec(), ways: 0, keyed: 0, filters: Vec::new(), effects: Vec::new() };
        batch.ways = batch.mask_of(|index| !model.moves[index].is_goal());
        batch.keyed = batch.mask_of(|index| model.needs_keys(&model.moves[index]));
        // For each byte, bit and value of that bit, the moves that it rules out.
        let mut refused: BTreeMap<usize, [[Mask; 2]; 8]> = BTreeMap::new();
        for (position, action) in moves.iter().map(|&index| &model.moves[index]).enumerate() {
            for &lit in &action.needs {
                let bit = packing.bit_of(lit);
                refused.entry(bit / 8).or_default()[bit % 8][usize::from(!lit.on())] |= 1 << position;
            }
            let to = if action.is_goal() { action.from } else { action.to };
            let written = packing.words_with(packing.place_mask(), action.writes.iter().copied());
            let set = packing.words_with(to as u64, action.writes.iter().copied().filter(|lit| lit.on()));
            batch.effects.extend(written.into_iter().zip(set).map(|(written, set)| [!written, set]));
        }
        for (byte, refused) in refused {
            let allowed = |value: usize| !(0..8).fold(0, |all, bit| all | refused[bit][value >> bit & 1]);
            batch.filters.push((byte, std::array::from_fn(allowed)));
        }
        batch
    }

    pub fn mask_of(&self, is_in: impl Fn(usize) -> bool) -> Mask {
        self.moves.iter().rev().fold(0, |mask, &index| mask << 1 | Mask::from(is_in(index)))
    }

    /// The moves whose conditions hold. The bits beyond the last move mean nothing.
    pub fn allowed(&self, state: &[u64]) -> Mask {
        let byte_at = |byte: usize| usize::from((state[byte / 8] >> (byte % 8 * 8)) as u8);
        self.filters.iter().fold(Mask::MAX, |mask, (byte, allowed)| mask & allowed[byte_at(*byte)])
    }

    /// The words of the state after the move at `position`.
    pub fn after(&self, state: &[u64], position: usize) -> impl Iterator<Item = u64> {
        let effects = &self.effects[position * state.len()..][..state.len()];
        state.iter().zip(effects).map(|(word, [kept, set])| word & kept | set)
    }
}

/// The positions of a mask's moves, in order.
pub fn positions(mut mask: Mask) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lowest
    })
}
