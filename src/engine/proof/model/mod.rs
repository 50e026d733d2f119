//! A game as places, switches and guarded moves: what every technique works on.

mod certain;
mod flatten;
mod gaps;
mod lists;
mod pairs;
mod relax;
mod trim;
mod walk;

use std::sync::OnceLock;

use fixedbitset::{Block, FixedBitSet};
use smallvec::SmallVec;

pub use certain::certain_at;
pub use flatten::Flat;
pub use gaps::{Blame, BrokenWay, Gap};
pub use lists::Lists;
pub use pairs::Pairs;
pub use relax::{Fact, Relaxation, Relaxed};
pub use trim::Trimmed;
pub use walk::{Walker, ranks};

/// A room, or a node as it is spoken in one room.
pub type Place = usize;
/// Where a move leads that ends play.
pub const OUT: Place = u32::MAX as Place;

/// A question needs a copy of the model, a shrunk copy, and tables as large again.
pub const WORKING_COPIES: usize = 3;

/// Moves of one model, by index.
pub type Path = Vec<usize>;

/// A variable (an item, a flag, or the marker of a one-shot) with a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Lit(u32);

/// Sorted, with each variable at most once.
pub type Lits = SmallVec<[Lit; 4]>;

impl Lit {
    pub fn new(var: usize, on: bool) -> Self {
        Self((var as u32) << 1 | u32::from(on))
    }

    pub fn var(self) -> usize {
        (self.0 >> 1) as usize
    }

    pub fn on(self) -> bool {
        self.0 & 1 == 1
    }

    /// Below twice the number of variables.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl std::ops::Not for Lit {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// All that decides the future of a game that goes on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Point {
    pub place: Place,
    pub bits: FixedBitSet,
}

impl Point {
    pub fn holds(&self, lit: Lit) -> bool {
        self.bits[lit.var()] == lit.on()
    }

    pub fn holds_all(&self, lits: &[Lit]) -> bool {
        lits.iter().all(|&lit| self.holds(lit))
    }

    pub fn set(&mut self, lit: Lit) {
        self.bits.set(lit.var(), lit.on());
    }

    pub fn set_all(&mut self, lits: &[Lit]) {
        for &lit in lits {
            self.set(lit);
        }
    }

    pub fn allows(&self, action: &Move) -> bool {
        self.place == action.from && self.holds_all(&action.needs)
    }

    pub fn apply(&mut self, action: &Move) {
        self.set_all(&action.writes);
        self.place = action.to;
    }

    #[must_use]
    pub fn after(&self, action: &Move) -> Self {
        let mut after = self.clone();
        after.apply(action);
        after
    }

    /// The current value of each variable.
    pub fn lits(&self) -> impl Iterator<Item = Lit> {
        (0..self.bits.len()).map(|var| Lit::new(var, self.bits[var]))
    }
}

/// Turns on each bit whose value is true. It has no branch to mispredict, as it runs several times for each save.
pub fn turn_on(bits: &mut FixedBitSet, values: impl Iterator<Item = bool>) {
    const WORD: usize = Block::BITS as usize;
    let words = bits.as_mut_slice();
    for (bit, is_on) in values.enumerate() {
        words[bit / WORD] |= Block::from(is_on) << (bit % WORD);
    }
}

/// A step, as it is taken at one place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    pub from: Place,
    pub to: Place,
    pub needs: Lits,
    pub writes: Lits,
    /// Its index in the model of the whole game.
    pub origin: usize,
}

impl Move {
    /// Sorts what is needed, and drops writes that change nothing. Fails if the needs contradict each other.
    pub fn tidied(mut self) -> Option<Self> {
        self.needs.sort_unstable();
        self.needs.dedup();
        self.writes.sort_unstable();
        self.writes.retain(|lit| self.needs.binary_search(lit).is_err());
        self.needs.windows(2).all(|pair| pair[0] != !pair[1]).then_some(self)
    }

    pub fn literal_count(&self) -> usize {
        self.needs.len() + self.writes.len()
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.literal_count() * size_of::<Lit>()
    }

    pub fn stays(&self) -> bool {
        self.from == self.to
    }

    pub fn is_goal(&self) -> bool {
        self.to == OUT
    }

    pub fn does_nothing(&self) -> bool {
        self.stays() && self.writes.is_empty()
    }

    pub fn name(&self) -> MoveName {
        MoveName { is_goal: self.is_goal(), origin: self.origin }
    }
}

/// Names a move in every model that is shrunk from one question. The moves of those models are sorted by it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct MoveName {
    is_goal: bool,
    pub origin: usize,
}

#[derive(Debug)]
pub struct Model {
    pub places: usize,
    /// The places below this number are rooms.
    pub rooms: usize,
    pub moves: Vec<Move>,
    pub start: Point,
    /// What a move needs that only a number key can make, because its hotspot is covered. No move writes it. It holds
    /// at the start, so play reaches all that the rules allow, but no such move counts on the way to a win.
    pub keys: Option<Lit>,
    leaving: OnceLock<Lists>,
    entering: OnceLock<Lists>,
}

impl Model {
    pub fn new(places: usize, rooms: usize, moves: Vec<Move>, start: Point) -> Self {
        Self { places, rooms, moves, start, keys: None, leaving: OnceLock::new(), entering: OnceLock::new() }
    }

    #[must_use]
    pub fn with_keys(self, keys: Option<Lit>) -> Self {
        Self { keys, ..self }
    }

    /// Whether only a number key can make the move.
    pub fn needs_keys(&self, action: &Move) -> bool {
        self.keys.is_some_and(|keys| action.needs.contains(&keys))
    }

    /// Whether a pointer can make every move of the path.
    pub fn is_for_pointer(&self, path: &[usize]) -> bool {
        path.iter().all(|&index| !self.needs_keys(&self.moves[index]))
    }

    /// The same point, for a player who only has a pointer. Every search for a win starts from such a point.
    pub fn without_keys(&self, mut point: Point) -> Point {
        if let Some(keys) = self.keys {
            point.set(!keys);
        }
        point
    }

    pub fn vars(&self) -> usize {
        self.start.bits.len()
    }

    pub fn bytes(&self) -> usize {
        self.moves.iter().map(Move::bytes).sum()
    }

    /// What asking a question of the model takes at the least.
    pub fn working_bytes(&self) -> usize {
        WORKING_COPIES * self.bytes()
    }

    /// What a point takes in a table that is still growing.
    pub fn bytes_per_kept_point(&self) -> usize {
        const TABLE_ENTRY: usize = 160;
        TABLE_ENTRY + self.vars() / 8
    }

    /// The moves that end play, each with its index.
    pub fn goals(&self) -> impl Iterator<Item = (usize, &Move)> {
        self.moves.iter().enumerate().filter(|(_, action)| action.is_goal())
    }

    pub fn goal_indices(&self) -> Vec<usize> {
        self.goals().map(|(index, _)| index).collect()
    }

    /// The question whether, from `start`, one of the moves `goals` can be taken. Other ways of ending play lead
    /// nowhere, so the question leaves them out.
    pub fn asking(&self, start: Point, goals: &[usize]) -> Self {
        let mut goals: Vec<Move> =
            goals.iter().map(|&goal| Move { to: OUT, writes: Lits::new(), ..self.moves[goal].clone() }).collect();
        goals.sort_by_key(Move::name);
        let ways = self.moves.iter().filter(|action| !action.is_goal() && !action.does_nothing());
        Self::new(self.places, self.rooms, ways.cloned().chain(goals).collect(), start).with_keys(self.keys)
    }

    pub fn leaving(&self, place: Place) -> impl Iterator<Item = (usize, &Move)> + Clone {
        let lists = self.leaving.get_or_init(|| self.group_moves(self.places, |action| [action.from]));
        lists.get(place).map(|index| (index, &self.moves[index]))
    }

    pub fn entering(&self, place: Place) -> impl Iterator<Item = (usize, &Move)> + Clone {
        let lists = self
            .entering
            .get_or_init(|| self.group_moves(self.places, |action| (!action.is_goal()).then_some(action.to)));
        lists.get(place).map(|index| (index, &self.moves[index]))
    }

    /// For each literal, the moves that need it.
    pub fn readers(&self) -> Lists {
        self.group_moves(2 * self.vars(), |action| action.needs.iter().map(|lit| lit.index()))
    }

    /// For each literal, the moves that write it. One whose opposite has none is *stable*: once true, always true.
    pub fn writers(&self) -> Lists {
        self.group_moves(2 * self.vars(), |action| action.writes.iter().map(|lit| lit.index()))
    }

    pub fn group_moves<'a, K: IntoIterator<Item = usize>>(
        &'a self,
        groups: usize,
        keys: impl Fn(&'a Move) -> K,
    ) -> Lists {
        Lists::new(groups, || {
            self.moves
                .iter()
                .enumerate()
                .flat_map(|(index, action)| keys(action).into_iter().map(move |key| (key, index)))
        })
    }

    /// The point that `path` leads to from the start.
    pub fn end_of(&self, path: &[usize]) -> Point {
        let mut point = self.start.clone();
        for &index in path {
            point.apply(&self.moves[index]);
        }
        point
    }
}

/// For each number, where it stands in `order`, which has each of them once.
pub fn positions(order: impl ExactSizeIterator<Item = usize>) -> Vec<usize> {
    let mut positions = vec![0; order.len()];
    for (position, number) in order.enumerate() {
        positions[number] = position;
    }
    positions
}
