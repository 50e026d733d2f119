//! Exact answers for all points at once, from decision diagrams.

mod diagram;
mod levels;
mod retrace;
mod saturate;
mod sets;

use diagram::{Diagram, Nodes};
pub use diagram::{EMPTY, Set};
use levels::Levels;
use saturate::Moves;

use super::limits::{Budget, Stop};
use super::model::{Model, Point};

/// The reachable points of a model.
pub struct Space<'a> {
    model: &'a Model,
    pub budget: &'a Budget,
    levels: Levels,
    moves: Moves,
    diagram: Diagram,
    pub reachable: Set,
}

/// Whether each reachable point can reach a goal, for the cost of one walk down a diagram.
#[derive(Debug)]
pub struct Table {
    levels: Levels,
    nodes: Nodes,
    reachable: Set,
    winnable: Set,
}

impl Table {
    /// `None` for a point that play doesn't reach: nothing is known about those.
    pub fn is_winnable(&self, point: &Point) -> Option<bool> {
        let is_in = |set: Set| set != EMPTY && self.nodes.contains(set, self.levels.values(point));
        if is_in(self.winnable) { Some(true) } else { is_in(self.reachable).then_some(false) }
    }
}

/// What the recursion takes for each level.
const STACK_PER_LEVEL: usize = if cfg!(debug_assertions) { 8192 } else { 1536 };
/// What the tables take for each condition and effect of a move, and for each of its two places.
const BYTES_PER_TOUCH: usize = 32;

/// Works out the reachable points and hands them to `ask`.
///
/// The recursion goes as deep as there are levels, so it asks the host for a stack to match.
pub fn explore<T: Send>(
    model: &Model,
    budget: &Budget,
    ask: impl FnOnce(Space<'_>) -> Result<T, Stop> + Send,
) -> Result<T, Stop> {
    let stack = (model.vars() + model.places) * STACK_PER_LEVEL;
    let tables = model.moves.iter().map(|action| (action.literal_count() + 2) * BYTES_PER_TOUCH).sum::<usize>();
    budget.check(stack + tables)?;
    let budget = &budget.less(stack + tables);
    let mut ask = Some(ask);
    let mut answer = Err(Stop::Memory);
    budget.host().run_with_stack(stack, &mut || {
        if let Some(ask) = ask.take() {
            answer = Space::new(model, budget).and_then(ask);
        }
    });
    answer
}

impl<'a> Space<'a> {
    fn new(model: &'a Model, budget: &'a Budget) -> Result<Self, Stop> {
        let levels = Levels::new(model, budget)?;
        let moves = Moves::new(model, &levels);
        let mut diagram = Diagram::new(budget.clone());
        let start = diagram.single(levels.values(&model.start));
        let reachable = moves.forward(&mut diagram, start);
        diagram.status()?;
        Ok(Self { model, budget, levels, moves, diagram, reachable })
    }
}

impl Space<'_> {
    /// The reachable points at which a goal can be taken.
    pub fn allowing(&mut self, goal: usize) -> Result<Set, Stop> {
        self.before(goal, self.reachable, self.reachable)
    }

    /// The reachable points from which one of `goals` can be reached, by clicks that land.
    pub fn reaching(&mut self, goals: impl IntoIterator<Item = usize>) -> Result<Set, Stop> {
        let mut target = EMPTY;
        let model = self.model;
        for goal in goals.into_iter().filter(|&goal| !model.needs_keys(&model.moves[goal])) {
            let allowing = self.allowing(goal)?;
            target = self.diagram.union(target, allowing);
        }
        let reaching = self.moves.backward(&mut self.diagram, target, self.reachable);
        self.diagram.status().map(|()| reaching)
    }

    pub fn contains(&self, set: Set, point: &Point) -> bool {
        set != EMPTY && self.diagram.nodes.contains(set, self.levels.values(point))
    }

    /// The reachable points outside `set`.
    pub fn outside(&mut self, set: Set) -> Result<Set, Stop> {
        let outside = self.diagram.difference(self.reachable, set);
        self.diagram.status().map(|()| outside)
    }

    /// The points of `within` from which a move leads into `target`.
    pub fn before(&mut self, index: usize, target: Set, within: Set) -> Result<Set, Stop> {
        let before = self.moves.one_back(&mut self.diagram, index, 0, target, within);
        self.diagram.status().map(|()| before)
    }

    /// Those of `candidates` that lead from some point of `source` to one of `target`.
    ///
    /// A move changes nothing above its top level. So the two sets are followed down together once, and each move is
    /// tried only on the pairs of nodes that are left at its top.
    pub fn crossing(&mut self, mut candidates: Vec<usize>, source: Set, target: Set) -> Result<Vec<usize>, Stop> {
        /// With the list for the next level, which can be twice as long and is still growing.
        const BYTES_PER_PAIR: usize = 64;
        let top = |index: usize| self.moves.touches[index][0].level;
        candidates.sort_by_key(|&index| top(index));
        let mut pairs = vec![(source, target)];
        let mut level = 0;
        let mut crossing = Vec::new();
        for index in candidates {
            while level < top(index) {
                let nodes = &self.diagram.nodes;
                let halves = pairs.iter().flat_map(|&(from, to)| nodes.halves(from).into_iter().zip(nodes.halves(to)));
                pairs = halves.filter(|&(from, to)| from != EMPTY && to != EMPTY).collect();
                pairs.sort_unstable();
                pairs.dedup();
                self.budget.check(self.diagram.bytes() + pairs.len() * BYTES_PER_PAIR)?;
                level += 1;
            }
            for &(from, to) in &pairs {
                if self.moves.one_back(&mut self.diagram, index, level, to, from) != EMPTY {
                    crossing.push(index);
                    break;
                }
            }
        }
        self.diagram.status().map(|()| crossing)
    }

    pub fn table(&self, winnable: Set) -> Table {
        let mut sets = [self.reachable, winnable];
        let nodes = self.diagram.nodes.keep_only(&mut sets);
        Table { levels: self.levels.clone(), nodes, reachable: sets[0], winnable: sets[1] }
    }
}
