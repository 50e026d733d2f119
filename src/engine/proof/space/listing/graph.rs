//! Lists the reachable states breadth first, with the edges between them.

use std::sync::Arc;

use super::batches::{Batches, Mask, positions};
use super::states::{Packing, States, hash};
use crate::engine::proof::limits::{Budget, Stop, check_length};
use crate::engine::proof::model::{Model, Path};

/// How many edges are followed together.
const EDGES_AT_ONCE: usize = 512;
/// Marks an edge that only a number key can take. The other bits are the number of the state that it leads to.
const KEYED: u32 = 1 << 31;

pub struct Graph {
    pub states: Arc<States>,
    pub batches: Batches,
    /// Those of each state are in the order of its moves. A goal has none.
    edges: Vec<u32>,
    /// Where the edges of each state begin, and last, where those end that have been followed so far.
    first_edges: Vec<u32>,
    /// For each state, the one that it was first reached from.
    parents: Vec<u32>,
    fixed_bytes: usize,
}

/// An edge that is about to be followed.
struct Pending {
    from: u32,
    hash: u32,
    mark: u32,
}

impl Graph {
    pub fn new(model: &Model, budget: &Budget) -> Result<Self, Stop> {
        let packing = Packing::new(model);
        let fixed_bytes = Batches::most_bytes(model, packing);
        budget.check(fixed_bytes)?;
        let mut states = States::new(packing);
        let start = packing.pack(&model.start);
        states.add(&start, hash(&start));
        let batches = Batches::new(model, packing);
        let states = Arc::new(states);
        Ok(Self { states, batches, edges: Vec::new(), first_edges: vec![0], parents: vec![0], fixed_bytes })
    }

    /// Goes on from where it last stopped.
    pub fn explore(&mut self, budget: &Budget) -> Result<(), Stop> {
        let mut pending = Vec::new();
        let mut words = Vec::new();
        while self.explored() < self.states.count() {
            if self.edges.len() >= KEYED as usize {
                return Err(Stop::Memory);
            }
            budget.check(self.bytes())?;
            while pending.len() < EDGES_AT_ONCE && self.explored() < self.states.count() {
                self.note_edges(self.explored(), &mut pending, &mut words);
                self.first_edges.push((self.edges.len() + pending.len()) as u32);
            }
            let states = Arc::make_mut(&mut self.states);
            states.fetch(pending.iter().map(|edge| edge.hash));
            for (edge, state) in pending.drain(..).zip(words.chunks_exact(states.packing.words)) {
                let number = states.add(state, edge.hash);
                if number == self.parents.len() {
                    self.parents.push(edge.from);
                }
                self.edges.push(number as u32 | edge.mark);
            }
            words.clear();
        }
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        let numbers = self.edges.len() + self.first_edges.len() + self.parents.len();
        self.fixed_bytes + self.states.bytes_with(EDGES_AT_ONCE) + numbers * size_of::<u32>()
    }

    /// How many states have had their edges followed.
    pub fn explored(&self) -> usize {
        self.first_edges.len() - 1
    }

    /// Adds each edge of a state to `pending`, and the state that it leads to to `words`.
    fn note_edges(&self, number: usize, pending: &mut Vec<Pending>, words: &mut Vec<u64>) {
        let state = self.states.get(number);
        for (_, batch) in self.batches.at(self.states.packing.place(state)) {
            for position in positions(batch.allowed(state) & batch.ways) {
                let start = words.len();
                words.extend(batch.after(state, position));
                let mark = if batch.keyed >> position & 1 == 1 { KEYED } else { 0 };
                pending.push(Pending { from: number as u32, hash: hash(&words[start..]), mark });
            }
        }
    }

    /// The states that one move leads to.
    pub fn next_states(&self, number: usize, with_keys: bool) -> impl Iterator<Item = usize> {
        let edges = &self.edges[self.first_edges[number] as usize..self.first_edges[number + 1] as usize];
        edges.iter().filter(move |&&edge| with_keys || edge & KEYED == 0).map(|&edge| (edge & !KEYED) as usize)
    }

    /// Calls `visit` for each of the `wanted` moves that the state allows: with its batch, its position there, and the
    /// state that it leads to. A goal leads to the state itself.
    pub fn for_each_move(&self, number: usize, wanted: &[Mask], mut visit: impl FnMut(usize, usize, usize)) {
        let state = self.states.get(number);
        let mut first_edge = self.first_edges[number] as usize;
        for (index, batch) in self.batches.at(self.states.packing.place(state)) {
            let allowed = batch.allowed(state);
            let ways = allowed & batch.ways;
            for position in positions(allowed & wanted[index]) {
                let edge = first_edge + (ways & ((1 << position) - 1)).count_ones() as usize;
                let is_way = ways >> position & 1 == 1;
                visit(index, position, if is_way { (self.edges[edge] & !KEYED) as usize } else { number });
            }
            first_edge += ways.count_ones() as usize;
        }
    }

    /// A shortest path from the start. Of two moves that do the same, it takes the one that a pointer can make.
    pub fn path_to(&self, mut number: usize) -> Result<Path, Stop> {
        let ways: Vec<Mask> = self.batches.all.iter().map(|batch| batch.ways).collect();
        let mut path = Path::new();
        while number != 0 {
            let parent = self.parents[number] as usize;
            let mut moves = Vec::new();
            self.for_each_move(parent, &ways, |index, position, next| {
                let batch = &self.batches.all[index];
                if next == number {
                    moves.push((batch.keyed >> position & 1, batch.moves[position]));
                }
            });
            path.push(moves.into_iter().min().ok_or_else(Stop::bug)?.1);
            check_length(path.len())?;
            number = parent;
        }
        path.reverse();
        Ok(path)
    }
}
