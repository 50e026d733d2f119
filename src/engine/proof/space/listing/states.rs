//! Points packed into a few words each, and numbered in the order that they were met.

use crate::engine::proof::model::{Lit, Model, Place, Point};

/// Where each part of a point is among its words: first the place, and then the variables.
#[derive(Clone, Copy, Debug)]
pub struct Packing {
    pub words: usize,
    place_bits: usize,
}

impl Packing {
    pub fn new(model: &Model) -> Self {
        let place_bits = model.places.next_power_of_two().ilog2() as usize;
        Self { words: (place_bits + model.vars()).div_ceil(64).max(1), place_bits }
    }

    pub fn bit_of(self, lit: Lit) -> usize {
        self.place_bits + lit.var()
    }

    pub fn place_mask(self) -> u64 {
        (1 << self.place_bits) - 1
    }

    pub fn place(self, state: &[u64]) -> Place {
        (state[0] & self.place_mask()) as Place
    }

    pub fn holds(self, state: &[u64], lit: Lit) -> bool {
        let bit = self.bit_of(lit);
        (state[bit / 64] >> (bit % 64) & 1 == 1) == lit.on()
    }

    /// The words that have `low` at the place's bits, and the bit of each literal.
    pub fn words_with(self, low: u64, lits: impl Iterator<Item = Lit>) -> Vec<u64> {
        let mut words = vec![0; self.words];
        words[0] = low;
        for bit in lits.map(|lit| self.bit_of(lit)) {
            words[bit / 64] |= 1 << (bit % 64);
        }
        words
    }

    pub fn pack(self, point: &Point) -> Vec<u64> {
        self.words_with(point.place as u64, point.lits().filter(|lit| lit.on()))
    }
}

/// A hash table of its own, since nearly all of a listing's time is spent waiting for this memory. Unlike a crate's, it
/// can [fetch](Self::fetch) many slots at once.
#[derive(Clone, Debug)]
pub struct States {
    pub packing: Packing,
    words: Vec<u64>,
    count: usize,
    /// A state's hash above its number, or else [`FREE`]. The hash's top bits say where to begin looking.
    slots: Vec<u64>,
}

const FIRST_SLOTS: usize = 1 << 10;
/// Not 0: the system hands out zeroed memory twice, once when it is read and again when it is written.
const FREE: u64 = u64::MAX;

pub fn hash(state: &[u64]) -> u32 {
    let mix = |hash: u64, &word: &u64| {
        let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    };
    (state.iter().fold(1, mix).wrapping_mul(0xd6e8_feb8_6659_fd93) >> 32) as u32
}

impl States {
    pub fn new(packing: Packing) -> Self {
        Self { packing, words: Vec::new(), count: 0, slots: vec![FREE; FIRST_SLOTS] }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn get(&self, number: usize) -> &[u64] {
        &self.words[number * self.packing.words..][..self.packing.words]
    }

    pub fn number_of(&self, point: &Point) -> Option<usize> {
        let state = self.packing.pack(point);
        self.find(&state, hash(&state)).ok()
    }

    /// Brings the slots for these hashes into the processor's cache, side by side instead of one after the other.
    pub fn fetch(&self, hashes: impl Iterator<Item = u32>) {
        std::hint::black_box(hashes.fold(0, |all, hash| all | self.slots[self.home(hash)]));
    }

    /// Its number, which is the highest if it is new.
    pub fn add(&mut self, state: &[u64], hash: u32) -> usize {
        self.find(state, hash).unwrap_or_else(|free_slot| {
            self.words.extend(state.iter().copied());
            self.slots[free_slot] = u64::from(hash) << 32 | self.count as u64;
            self.count += 1;
            if self.is_crowded_by(self.count) {
                self.grow();
            }
            self.count - 1
        })
    }

    /// The most that it takes at any moment while `more` states are added.
    pub fn bytes_with(&self, more: usize) -> usize {
        let tables = if self.is_crowded_by(self.count + more) { 3 } else { 1 };
        size_of_val(&*self.words) + tables * size_of_val(&*self.slots)
    }

    fn is_crowded_by(&self, count: usize) -> bool {
        3 * count > 2 * self.slots.len()
    }

    fn home(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.slots.len() as u64) >> 32) as usize
    }

    /// The state's number, or else the slot that it would get.
    fn find(&self, state: &[u64], hash: u32) -> Result<usize, usize> {
        let mut position = self.home(hash);
        loop {
            let slot = self.slots[position];
            if slot == FREE {
                return Err(position);
            }
            let number = slot as u32 as usize;
            if (slot >> 32) as u32 == hash && self.get(number).iter().zip(state).all(|(a, b)| a == b) {
                return Ok(number);
            }
            position = (position + 1) & (self.slots.len() - 1);
        }
    }

    #[cold]
    fn grow(&mut self) {
        let larger = vec![FREE; 2 * self.slots.len()];
        for slot in std::mem::replace(&mut self.slots, larger).into_iter().filter(|&slot| slot != FREE) {
            let mut position = self.home((slot >> 32) as u32);
            while self.slots[position] != FREE {
                position = (position + 1) & (self.slots.len() - 1);
            }
            self.slots[position] = slot;
        }
    }
}
