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
        sets.iter().for_each(|&set| numbers[set as usize] = END);
        for (set, halves) in self.0.iter().enumerate().rev() {
            if numbers[set] != EMPTY {
                halves.iter().for_each(|&half| numbers[half as usize] = END);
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
        sets.iter_mut().for_each(|set| *set = numbers[*set as usize]);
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

fn hash(a: u32, b: u32) -> u64 {
    let mixed = (u64::from(a) << 32 | u64::from(b)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed ^ mixed >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93).rotate_left(26)
}

impl Diagram {
    pub fn new(budget: Budget) -> Self {
        let (nodes, cache) = (Nodes(vec![[EMPTY; 2]; 2]), vec![[u32::MAX; 4]; 1 << 10]);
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
            let (a, b) = (this.nodes.halves(a), this.nodes.halves(b));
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
        if self.misses.is_multiple_of(1 << 9) {
            self.review();
        }
        if self.stop.is_some() {
            return EMPTY;
        }
        let (result, mask) = (compute(self), self.cache.len() - 1);
        self.cache[key & mask] = [code, a, b, result];
        result
    }

    /// Checks the budget, and lets the cache grow with the work.
    #[cold]
    fn review(&mut self) {
        // A table that doubles holds its old and its new memory for a moment.
        let bytes = |cache: usize| self.nodes.0.len() * 48 + cache * size_of::<[u32; 4]>();
        self.stop = self.stop.or(self.budget.check(bytes(self.cache.len())).err());
        let is_crowded = self.misses > 2 * self.cache.len() && self.cache.len() < 16 * self.nodes.0.len();
        if is_crowded && self.budget.check(bytes(8 * self.cache.len())).is_ok() {
            // Both halves start as copies, so every entry is still found.
            self.cache.extend_from_within(..);
        }
    }
}
