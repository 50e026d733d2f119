//! Sets of points as binary decision diagrams.
//!
//! Every path tests every level, so a node needs no level of its own, and saturation can work level by level.
//! The crates for such diagrams skip levels, and have no place for saturation's own recursion and caches.

use hashbrown::HashTable;

use crate::engine::proof::limits::{Budget, Stop};

/// A set of assignments to the levels from some level down.
pub type Set = u32;
pub const EMPTY: Set = 0;
/// The set below the last level that holds the empty assignment.
pub const END: Set = 1;

/// Operation codes for the cache. Higher ones belong to moves.
const UNION: u32 = 0;
const INTERSECTION: u32 = 1;
const DIFFERENCE: u32 = 2;
pub const FIRST_FREE_CODE: u32 = 3;

/// The list and the table can be half empty, and a table that doubles holds its old memory too for a moment.
const BYTES_PER_NODE: usize = 36;
const FIRST_CACHE_ENTRIES: usize = 1 << 10;
const MOST_CACHE_PER_NODE: usize = 16;
/// The cache only doubles while this many times its size is free, which leaves most of the memory to the nodes.
const CACHE_HEADROOM: usize = 5;
const MISSES_BETWEEN_REVIEWS: usize = 512;

/// The nodes alone, which is all that looking something up needs.
#[derive(Debug, Default)]
pub struct Nodes(Vec<[Set; 2]>);

impl Nodes {
    /// What is left of the set when its top level is off, and when it is on.
    pub fn halves(&self, set: Set) -> [Set; 2] {
        self.0[set as usize]
    }

    /// `values` go from the top level down.
    pub fn contains(&self, set: Set, mut values: impl Iterator<Item = bool>) -> bool {
        values.try_fold(set, |set, on| Some(self.halves(set)[usize::from(on)]).filter(|&rest| rest != EMPTY)).is_some()
    }

    /// A copy with only the nodes of `sets`, whose new numbers it writes back.
    pub fn keep_only(&self, sets: &mut [Set]) -> Self {
        // A node's halves are always older than it is, so one pass down marks and one pass up copies.
        let mut numbers = vec![EMPTY; self.0.len()];
        for &set in &*sets {
            numbers[set as usize] = END;
        }
        for (set, halves) in self.0.iter().enumerate().rev() {
            if numbers[set] != EMPTY {
                for &half in halves {
                    numbers[half as usize] = END;
                }
            }
        }
        numbers[..2].copy_from_slice(&[EMPTY, END]);
        let mut kept = vec![[EMPTY; 2]; 2];
        for (set, halves) in self.0.iter().enumerate().skip(2) {
            if numbers[set] != EMPTY {
                numbers[set] = kept.len() as Set;
                kept.push(halves.map(|half| numbers[half as usize]));
            }
        }
        for set in sets {
            *set = numbers[*set as usize];
        }
        Self(kept)
    }
}

/// Makes sets. Once its budget is spent every operation gives `EMPTY` at once, and [`Self::status`] says so.
pub struct Diagram {
    pub nodes: Nodes,
    unique: HashTable<Set>,
    /// Operation, two operands, result. A new entry simply replaces the one in its place.
    cache: Vec<[u32; 4]>,
    misses: usize,
    budget: Budget,
    stop: Option<Stop>,
}

/// Multiplies by large odd numbers to spread the bits. It is the innermost step of every operation.
fn hash(a: u32, b: u32) -> u64 {
    let mixed = (u64::from(a) << 32 | u64::from(b)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed ^ mixed >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93).rotate_left(26)
}

impl Diagram {
    pub fn new(budget: Budget) -> Self {
        // The first two nodes stand for `EMPTY` and `END`.
        let nodes = Nodes(vec![[EMPTY; 2]; 2]);
        let cache = vec![[u32::MAX; 4]; FIRST_CACHE_ENTRIES];
        Self { nodes, unique: HashTable::new(), cache, misses: 0, budget, stop: None }
    }

    pub fn status(&self) -> Result<(), Stop> {
        self.stop.map_or(Ok(()), Err)
    }

    pub fn node(&mut self, halves: [Set; 2]) -> Set {
        if halves == [EMPTY; 2] {
            return EMPTY;
        }
        let nodes = &mut self.nodes.0;
        let rehash = |&set: &Set| hash(nodes[set as usize][0], nodes[set as usize][1]);
        let entry = self.unique.entry(hash(halves[0], halves[1]), |&set| nodes[set as usize] == halves, rehash);
        *entry
            .or_insert_with(|| {
                nodes.push(halves);
                (nodes.len() - 1) as Set
            })
            .get()
    }

    /// The set of one assignment, whose values go from the top level down.
    pub fn single(&mut self, values: impl DoubleEndedIterator<Item = bool>) -> Set {
        values.rev().fold(END, |rest, on| self.node(if on { [EMPTY, rest] } else { [rest, EMPTY] }))
    }

    pub fn union(&mut self, a: Set, b: Set) -> Set {
        if a == EMPTY || b == EMPTY || a == b {
            return a.max(b);
        }
        self.by_halves(UNION, a.min(b), a.max(b), Self::union)
    }

    pub fn intersection(&mut self, a: Set, b: Set) -> Set {
        if a == EMPTY || b == EMPTY || a == b {
            return a.min(b);
        }
        self.by_halves(INTERSECTION, a.min(b), a.max(b), Self::intersection)
    }

    pub fn difference(&mut self, a: Set, b: Set) -> Set {
        if a == EMPTY || a == b {
            return EMPTY;
        }
        if b == EMPTY { a } else { self.by_halves(DIFFERENCE, a, b, Self::difference) }
    }

    fn by_halves(&mut self, code: u32, a: Set, b: Set, operation: impl Fn(&mut Self, Set, Set) -> Set) -> Set {
        self.remembering(code, a, b, |this| {
            let a = this.nodes.halves(a);
            let b = this.nodes.halves(b);
            let halves = [operation(this, a[0], b[0]), operation(this, a[1], b[1])];
            this.node(halves)
        })
    }

    /// The result of `compute`, from the cache if it is still there.
    pub fn remembering(&mut self, code: u32, a: Set, b: Set, compute: impl FnOnce(&mut Self) -> Set) -> Set {
        let key = hash(a, b ^ code.wrapping_mul(0x9e37_79b1)) as usize;
        let entry = self.cache[key & (self.cache.len() - 1)];
        if entry[..3] == [code, a, b] {
            return entry[3];
        }
        self.misses += 1;
        if self.misses.is_multiple_of(MISSES_BETWEEN_REVIEWS) {
            self.review();
        }
        if self.stop.is_some() {
            return EMPTY;
        }
        let result = compute(self);
        // The cache may have grown meanwhile.
        let mask = self.cache.len() - 1;
        self.cache[key & mask] = [code, a, b, result];
        result
    }

    pub fn bytes(&self) -> usize {
        self.nodes.0.len() * BYTES_PER_NODE + size_of_val(&*self.cache)
    }

    /// Checks the budget, and lets the cache grow with the work.
    #[cold]
    fn review(&mut self) {
        self.stop = self.stop.or(self.budget.check(self.bytes()).err());
        let is_crowded =
            self.misses > 2 * self.cache.len() && self.cache.len() < MOST_CACHE_PER_NODE * self.nodes.0.len();
        let with_larger_cache = self.bytes() + CACHE_HEADROOM * size_of_val(&*self.cache);
        if is_crowded && self.budget.check(with_larger_cache).is_ok() {
            // Both halves start as copies, so every entry is still found.
            self.cache.extend_from_within(..);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::proof::Limits;

    const ALL: [[bool; 2]; 4] = [[false, false], [false, true], [true, false], [true, true]];

    /// The set of those of `ALL` whose bit is set in `members`.
    fn set_of(diagram: &mut Diagram, members: u8) -> Set {
        let mut set = EMPTY;
        for (_, values) in ALL.iter().enumerate().filter(|(bit, _)| members >> bit & 1 == 1) {
            let single = diagram.single(values.iter().copied());
            set = diagram.union(set, single);
        }
        set
    }

    #[test]
    fn operations_agree_with_those_on_bits_and_equal_sets_are_one_node() {
        let mut diagram = Diagram::new(Budget::start(&Limits::bare()));
        let sets: Vec<Set> = (0..16).map(|members| set_of(&mut diagram, members)).collect();
        for a in 0..16 {
            for b in 0..16 {
                assert_eq!(diagram.union(sets[a], sets[b]), sets[a | b]);
                assert_eq!(diagram.intersection(sets[a], sets[b]), sets[a & b]);
                assert_eq!(diagram.difference(sets[a], sets[b]), sets[a & !b]);
            }
        }
    }

    #[test]
    fn a_copy_of_some_sets_has_the_same_members() {
        let mut diagram = Diagram::new(Budget::start(&Limits::bare()));
        set_of(&mut diagram, 0b1111);
        let mut kept = [set_of(&mut diagram, 0b0110)];
        let nodes = diagram.nodes.keep_only(&mut kept);
        assert_eq!(ALL.map(|values| nodes.contains(kept[0], values.into_iter())), [false, true, true, false]);
    }
}
