//! Closes a set under the moves, by saturation: each node is closed under the moves that touch nothing above it before
//! any node above is built. Moves are local, so the diagrams stay near their final size.

use super::diagram::{Diagram, EMPTY, FIRST_FREE_CODE, Set};
use super::levels::{Levels, Touch};
use crate::engine::proof::model::{Lists, Model};

/// As the set to stay within: no limit.
const ANYWHERE: Set = Set::MAX;

/// The moves of a model, in levels.
pub struct Moves {
    pub touches: Vec<Vec<Touch>>,
    /// For each level, the moves that touch it and nothing above. Goals aren't among them.
    topped_by: Lists,
    /// The same without the moves that need number keys, since the way back from a goal is the way to a win.
    topped_by_for_pointer: Lists,
    levels: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Way {
    Forward,
    Backward,
    BackwardWithKeys,
    /// Backward over one move only.
    OneBack,
}

/// One recursion over the diagram.
#[derive(Clone, Copy)]
struct Pass<'a> {
    moves: &'a Moves,
    way: Way,
}

impl Moves {
    pub fn new(model: &Model, levels: &Levels) -> Self {
        let touches: Vec<Vec<Touch>> = model.moves.iter().map(|action| levels.touches(action)).collect();
        let ways = || touches.iter().enumerate().filter(|&(index, _)| !model.moves[index].is_goal());
        let topped_by = Lists::new(levels.count(), || ways().map(|(index, touches)| (touches[0].level, index)));
        let for_pointer = || ways().filter(|&(index, _)| !model.needs_keys(&model.moves[index]));
        let topped_by_for_pointer =
            Lists::new(levels.count(), || for_pointer().map(|(index, touches)| (touches[0].level, index)));
        Self { touches, topped_by, topped_by_for_pointer, levels: levels.count() }
    }

    /// Everything that can be reached from `start`.
    pub fn forward(&self, diagram: &mut Diagram, start: Set) -> Set {
        Pass { moves: self, way: Way::Forward }.saturate(diagram, 0, start, ANYWHERE)
    }

    /// The points of `within` from which `target`, a part of it, can be reached without number keys.
    pub fn backward(&self, diagram: &mut Diagram, target: Set, within: Set) -> Set {
        Pass { moves: self, way: Way::Backward }.saturate(diagram, 0, target, within)
    }

    /// Like [`backward`](Self::backward), by every move.
    pub fn backward_with_keys(&self, diagram: &mut Diagram, target: Set, within: Set) -> Set {
        Pass { moves: self, way: Way::BackwardWithKeys }.saturate(diagram, 0, target, within)
    }

    /// The points of `within` from which one move leads into `target`. Both sets begin at `level`.
    pub fn one_back(&self, diagram: &mut Diagram, index: usize, level: usize, target: Set, within: Set) -> Set {
        Pass { moves: self, way: Way::OneBack }.fire(diagram, (index, &self.touches[index]), level, target, within)
    }
}

/// A move, and those of its touches that are at or below the current level.
type Firing<'a> = (usize, &'a [Touch]);

impl Pass<'_> {
    /// The cache's code for saturating (no move), or for firing a move.
    fn code(self, index: Option<usize>) -> u32 {
        const WAYS: u32 = Way::OneBack as u32 + 1;
        FIRST_FREE_CODE + WAYS * index.map_or(0, |index| index as u32 + 1) + self.way as u32
    }

    fn saturate(self, diagram: &mut Diagram, level: usize, set: Set, within: Set) -> Set {
        if set == EMPTY || set == within || level == self.moves.levels {
            return set;
        }
        diagram.remembering(self.code(None), set, within, |diagram| {
            let from = diagram.nodes.halves(set);
            let limits = halves_of(diagram, within);
            let halves = [0, 1].map(|on| self.saturate(diagram, level + 1, from[on], limits[on]));
            self.close(diagram, level, halves, limits)
        })
    }

    /// Makes a node of halves that are already closed, firing this level's moves until they add nothing.
    fn close(self, diagram: &mut Diagram, level: usize, mut halves: [Set; 2], limits: [Set; 2]) -> Set {
        let moves = match self.way {
            Way::Forward | Way::BackwardWithKeys => self.moves.topped_by.get(level),
            Way::Backward => self.moves.topped_by_for_pointer.get(level),
            Way::OneBack => return diagram.node(halves),
        };
        let count = moves.len();
        // How many moves in a row have added nothing.
        let mut idle = 0;
        for index in moves.cycle() {
            if idle >= count || halves == [EMPTY; 2] || diagram.status().is_err() {
                break;
            }
            let before = halves;
            let touches = &self.moves.touches[index];
            for (from, to) in self.changes(touches[0]) {
                let fired = self.fire(diagram, (index, &touches[1..]), level + 1, halves[from], limits[to]);
                halves[to] = diagram.union(halves[to], fired);
            }
            idle = if halves == before { idle + 1 } else { 0 };
        }
        diagram.node(halves)
    }

    fn fire(self, diagram: &mut Diagram, (index, touches): Firing<'_>, level: usize, set: Set, within: Set) -> Set {
        if set == EMPTY || within == EMPTY {
            return EMPTY;
        }
        if touches.is_empty() {
            if self.way == Way::Forward {
                return set;
            }
            let kept = diagram.intersection(set, within);
            return if self.way == Way::OneBack { kept } else { self.saturate(diagram, level, kept, within) };
        }
        diagram.remembering(self.code(Some(index)), set, within, |diagram| {
            let source = diagram.nodes.halves(set);
            let limits = halves_of(diagram, within);
            let (touch, rest) = Touch::at(level, touches);
            let mut halves = [EMPTY; 2];
            for (from, to) in self.changes(touch) {
                let fired = self.fire(diagram, (index, rest), level + 1, source[from], limits[to]);
                halves[to] = diagram.union(halves[to], fired);
            }
            self.close(diagram, level, halves, limits)
        })
    }

    fn changes(self, touch: Touch) -> impl Iterator<Item = (usize, usize)> {
        touch
            .changes()
            .map(move |(before, after)| if self.way == Way::Forward { (before, after) } else { (after, before) })
    }
}

fn halves_of(diagram: &Diagram, within: Set) -> [Set; 2] {
    if within == ANYWHERE { [ANYWHERE; 2] } else { diagram.nodes.halves(within) }
}
