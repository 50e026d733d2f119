//! Getting from place to place.

use petgraph::graph::DiGraph;

use super::{Model, Move, Path, Place};

/// Numbers the places so that no move that `counts` leads to a lower number. Two places get the same number when
/// such moves lead both ways between them.
pub fn ranks(model: &Model, counts: impl Fn(&Move) -> bool) -> Vec<usize> {
    let mut graph = DiGraph::<(), ()>::with_capacity(model.places, 0);
    for _ in 0..model.places {
        graph.add_node(());
    }
    let edges = model.moves.iter().filter(|action| !action.stays() && !action.is_goal() && counts(action));
    graph.extend_with_edges(edges.map(|action| (action.from as u32, action.to as u32)));
    let mut ranks = vec![0; model.places];
    for (rank, group) in petgraph::algo::kosaraju_scc(&graph).iter().rev().enumerate() {
        for place in group {
            ranks[place.index()] = rank;
        }
    }
    ranks
}

/// A breadth-first search over places, whose memory is reused so that a short walk costs little in a large game.
pub struct Walker {
    /// For each place: the search that last reached it, and by which move.
    marks: Vec<(u32, u32)>,
    search: u32,
    reached: Vec<Place>,
    /// How many of those places are done with.
    passed: usize,
}

impl Walker {
    pub fn new(model: &Model) -> Self {
        Self { marks: vec![(0, 0); model.places], search: 0, reached: Vec::new(), passed: 0 }
    }

    /// Visits places, nearest first, along the moves that are `open`, until `find` gives something.
    pub fn explore<T>(
        &mut self,
        model: &Model,
        from: Place,
        open: impl Fn(usize, &Move) -> bool,
        find: impl FnMut(Place) -> Option<T>,
    ) -> Option<T> {
        self.search += 1;
        self.marks[from].0 = self.search;
        self.reached.clear();
        self.reached.push(from);
        self.passed = 0;
        self.go_on(model, open, find)
    }

    /// Takes up the last search again, at the place where it found something. The same moves must be `open`.
    pub fn go_on<T>(
        &mut self,
        model: &Model,
        open: impl Fn(usize, &Move) -> bool,
        mut find: impl FnMut(Place) -> Option<T>,
    ) -> Option<T> {
        while let Some(&place) = self.reached.get(self.passed) {
            if let Some(found) = find(place) {
                return Some(found);
            }
            for (index, action) in model.leaving(place) {
                if !action.is_goal() && !self.has_reached(action.to) && open(index, action) {
                    self.marks[action.to] = (self.search, index as u32);
                    self.reached.push(action.to);
                }
            }
            self.passed += 1;
        }
        None
    }

    pub fn has_reached(&self, place: Place) -> bool {
        self.marks[place].0 == self.search
    }

    /// The way to a place that the last search reached.
    pub fn way_to(&self, model: &Model, mut place: Place) -> Path {
        let mut way = Vec::new();
        while place != self.reached[0] {
            let index = self.marks[place].1 as usize;
            way.push(index);
            place = model.moves[index].from;
        }
        way.reverse();
        way
    }

    /// A shortest way between two places.
    pub fn way(&mut self, model: &Model, from: Place, to: Place, open: impl Fn(usize, &Move) -> bool) -> Option<Path> {
        self.explore(model, from, open, |place| (place == to).then_some(place))?;
        Some(self.way_to(model, to))
    }
}
