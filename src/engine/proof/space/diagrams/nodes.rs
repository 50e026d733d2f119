//! Sets of points as decision diagrams, whose nodes have a child for each value of their level.
//!
//! Every path tests every level, so a node needs no level of its own, and saturation can work level by level.
//! The crates for such diagrams are binary, skip levels, and have no place for saturation's own recursion and caches.

use hashbrown::HashTable;

use crate::engine::proof::limits::{Budget, Stop};
use crate::engine::proof::space::map::{EMPTY, Set};

/// The set below the last level that holds the empty assignment.
pub const END: Set = 1;

/// Operation codes for the cache. Higher ones belong to relations.
const UNION: u32 = 0;
const INTERSECTION: u32 = 1;
const DIFFERENCE: u32 = 2;
pub const FIRST_FREE_CODE: u32 = 3;

/// The table can be half empty, and holds its old memory too for a moment when it doubles.
const TABLE_BYTES_PER_NODE: usize = 20;
const FIRST_CACHE_ENTRIES: usize = 1 << 10;
const MOST_CACHE_PER_NODE: usize = 16;
/// The cache only doubles while this many times its size is free, which leaves most of the memory to the nodes.
const CACHE_HEADROOM: usize = 5;
const MISSES_BETWEEN_REVIEWS: usize = 256;

/// The nodes alone, which is all that looking something up needs. A set is the position of its node's number of
/// children, which follow.
#[derive(Debug)]
pub struct Nodes(Vec<Set>);

impl Nodes {
    /// `EMPTY` and `END` have no children.
    fn new() -> Self {
        Self(vec![0, 0])
    }

    /// For each value of its top level, what is left of the set.
    pub fn children(&self, set: Set) -> &[Set] {
        &self.0[set as usize + 1..][..self.width(set)]
    }

    pub fn width(&self, set: Set) -> usize {
        self.0[set as usize] as usize
    }

    /// For a set that isn't empty.
    pub fn child(&self, set: Set, value: usize) -> Set {
        self.0[set as usize + 1 + value]
    }

    /// `values` go from the top level down.
    pub fn contains(&self, set: Set, values: &[u32]) -> bool {
        let descend = |set: Set, &value: &u32| (set != EMPTY).then(|| self.child(set, value as usize));
        values.iter().try_fold(set, descend) == Some(END)
    }

    fn push(&mut self, children: &[Set]) -> Set {
        let set = self.0.len() as Set;
        self.0.push(children.len() as Set);
        self.0.extend_from_slice(children);
        set
    }

    /// A copy with only the nodes of `sets`, whose new numbers it writes back.
    pub fn keep_only(&self, sets: &mut [Set]) -> Self {
        let mut numbers: foldhash::HashMap<Set, Set> = [(EMPTY, EMPTY), (END, END)].into_iter().collect();
        let mut wanted = Vec::new();
        let mut open = sets.to_vec();
        while let Some(set) = open.pop() {
            if set > END && numbers.insert(set, EMPTY).is_none() {
                wanted.push(set);
                open.extend(self.children(set));
            }
        }
        // A node's children are always older than it is.
        wanted.sort_unstable();
        let mut kept = Self::new();
        for set in wanted {
            let children: Vec<Set> = self.children(set).iter().map(|child| numbers[child]).collect();
            numbers.insert(set, kept.push(&children));
        }
        for set in sets {
            *set = numbers[set];
        }
        kept
    }
}

/// Makes sets. Once its budget is spent every operation gives `EMPTY` at once, and [`Self::status`] says so.
pub struct Diagram {
    pub nodes: Nodes,
    /// The children of the nodes that are being made, the outermost first.
    pub drafts: Vec<Set>,
    unique: HashTable<Set>,
    /// Operation, two operands, result. A new entry simply replaces the one in its place.
    cache: Vec<[u32; 4]>,
    misses: usize,
    pub budget: Budget,
    stop: Option<Stop>,
}

/// Multiplies by large odd numbers to spread the bits. It is the innermost step of every operation.
fn hash(numbers: &[u32]) -> u64 {
    let mixed = numbers
        .iter()
        .fold(0, |hash: u64, &number| (hash.rotate_left(23) ^ u64::from(number)).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    (mixed ^ mixed >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93).rotate_left(26)
}

impl Diagram {
    pub fn new(budget: Budget) -> Self {
        let cache = vec![[u32::MAX; 4]; FIRST_CACHE_ENTRIES];
        Self { nodes: Nodes::new(), drafts: Vec::new(), unique: HashTable::new(), cache, misses: 0, budget, stop: None }
    }

    /// Work that was stopped can be asked for again, and then finds most of what it had done in the cache.
    pub fn go_on(&mut self, budget: &Budget) {
        self.budget = budget.clone();
        self.stop = None;
    }

    pub fn status(&self) -> Result<(), Stop> {
        self.stop.map_or(Ok(()), Err)
    }

    /// Begins a node whose children are all empty. Returns where they are in [`drafts`](Self::drafts).
    pub fn begin(&mut self, width: usize) -> usize {
        let start = self.drafts.len();
        self.drafts.resize(start + width, EMPTY);
        start
    }

    /// Begins a node that has the children of `set`.
    pub fn begin_with(&mut self, set: Set) -> usize {
        let start = self.drafts.len();
        self.drafts.extend_from_slice(self.nodes.children(set));
        start
    }

    /// Makes a node of the last draft.
    pub fn finish(&mut self, start: usize) -> Set {
        let children = &self.drafts[start..];
        let mut set = EMPTY;
        if children.iter().any(|&child| child != EMPTY) {
            let nodes = &mut self.nodes;
            let is_same = |&set: &Set| nodes.width(set) == children.len() && nodes.children(set).iter().eq(children);
            let entry = self.unique.entry(hash(children), is_same, |&set| hash(nodes.children(set)));
            set = *entry.or_insert_with(|| nodes.push(children)).get();
        }
        self.drafts.truncate(start);
        set
    }

    /// The set that has `below` at each value that it `allows`.
    pub fn above(&mut self, below: Set, width: usize, allows: impl Fn(usize) -> bool) -> Set {
        let start = self.drafts.len();
        self.drafts.extend((0..width).map(|value| if allows(value) { below } else { EMPTY }));
        self.finish(start)
    }

    pub fn union(&mut self, a: Set, b: Set) -> Set {
        if a == EMPTY || b == EMPTY || a == b {
            return a.max(b);
        }
        self.by_children(UNION, a.min(b), a.max(b), Self::union)
    }

    pub fn intersection(&mut self, a: Set, b: Set) -> Set {
        if a == EMPTY || b == EMPTY || a == b {
            return a.min(b);
        }
        self.by_children(INTERSECTION, a.min(b), a.max(b), Self::intersection)
    }

    pub fn difference(&mut self, a: Set, b: Set) -> Set {
        if a == EMPTY || a == b {
            return EMPTY;
        }
        if b == EMPTY { a } else { self.by_children(DIFFERENCE, a, b, Self::difference) }
    }

    #[inline(never)]
    fn by_children(&mut self, code: u32, a: Set, b: Set, operation: impl Fn(&mut Self, Set, Set) -> Set) -> Set {
        self.remembering(code, a, b, |this| {
            let start = this.drafts.len();
            // Neighbouring values often have the same children.
            let mut last = ([EMPTY; 2], EMPTY);
            for value in 0..this.nodes.width(a) {
                let children = [this.nodes.child(a, value), this.nodes.child(b, value)];
                if children != last.0 {
                    last = (children, operation(this, children[0], children[1]));
                }
                this.drafts.push(last.1);
            }
            this.finish(start)
        })
    }

    /// The result of `compute`, from the cache if it is still there.
    pub fn remembering(&mut self, code: u32, a: Set, b: Set, compute: impl FnOnce(&mut Self) -> Set) -> Set {
        let key = hash(&[code, a, b]) as usize;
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
        if self.stop.is_some() {
            return EMPTY;
        }
        // The cache may have grown meanwhile.
        let mask = self.cache.len() - 1;
        self.cache[key & mask] = [code, a, b, result];
        result
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.nodes.0) + self.unique.len() * TABLE_BYTES_PER_NODE + size_of_val(&*self.cache)
    }

    /// Checks the budget, and lets the cache grow with the work.
    #[cold]
    fn review(&mut self) {
        let is_full = self.nodes.0.len() > Set::MAX as usize / 2;
        self.stop = self.stop.or(self.budget.check(self.bytes()).err()).or(is_full.then_some(Stop::Memory));
        let is_crowded = self.misses > self.cache.len() && self.cache.len() < MOST_CACHE_PER_NODE * self.unique.len();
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

    const ALL: [[u32; 2]; 6] = [[0, 0], [0, 1], [1, 0], [1, 1], [2, 0], [2, 1]];

    /// The set of those of `ALL` whose bit is set in `members`.
    fn set_of(diagram: &mut Diagram, members: usize) -> Set {
        let mut set = EMPTY;
        for (_, [top, bottom]) in ALL.iter().enumerate().filter(|(bit, _)| members >> bit & 1 == 1) {
            let below = diagram.above(END, 2, |value| value == *bottom as usize);
            let single = diagram.above(below, 3, |value| value == *top as usize);
            set = diagram.union(set, single);
        }
        set
    }

    #[test]
    fn operations_agree_with_those_on_bits_and_equal_sets_are_one_node() {
        let mut diagram = Diagram::new(Budget::start(&Limits::bare()));
        let sets: Vec<Set> = (0..64).map(|members| set_of(&mut diagram, members)).collect();
        for a in 0..64 {
            for b in 0..64 {
                assert_eq!(diagram.union(sets[a], sets[b]), sets[a | b]);
                assert_eq!(diagram.intersection(sets[a], sets[b]), sets[a & b]);
                assert_eq!(diagram.difference(sets[a], sets[b]), sets[a & !b]);
            }
        }
    }

    #[test]
    fn a_copy_of_some_sets_has_the_same_members() {
        let mut diagram = Diagram::new(Budget::start(&Limits::bare()));
        set_of(&mut diagram, 0b11_1111);
        let mut kept = [set_of(&mut diagram, 0b10_0110)];
        let nodes = diagram.nodes.keep_only(&mut kept);
        assert_eq!(ALL.map(|values| nodes.contains(kept[0], &values)), [false, true, true, false, false, true]);
    }
}
