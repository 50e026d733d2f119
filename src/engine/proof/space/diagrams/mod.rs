//! Maps a model with decision diagrams. That suits games with many things that have little to do with each other.

mod groups;
mod guide;
mod levels;
mod nodes;
mod order;
mod relations;
mod retrace;
mod saturate;

use std::sync::Arc;

pub use levels::Layout;

use super::map::{EMPTY, Map, Set, Table};
use crate::engine::proof::limits::{Budget, Stop};
use crate::engine::proof::model::{Lists, Lit, Move, Path, Point, Trimmed};
use guide::Guide;
use levels::{Level, Levels};
use nodes::{Diagram, END, Nodes};
use relations::{Relation, Relations, Way};
use retrace::{Retracer, Trail};
use saturate::{ANYWHERE, Closure, Pass, Purpose};

/// What the recursion takes for each level.
const STACK_PER_LEVEL: usize = if cfg!(debug_assertions) { 8192 } else { 1536 };

pub struct Diagrams {
    trimmed: Arc<Trimmed>,
    levels: Levels,
    relations: Relations,
    diagram: Diagram,
    start: Vec<u32>,
    reachable: Set,
    /// Made for the first path.
    guide: Option<Guide>,
    known: Trail,
}

impl Diagrams {
    pub fn new(trimmed: Arc<Trimmed>, layout: Layout, attempt: u64, budget: &Budget) -> Result<Self, Stop> {
        let levels = Levels::new(&trimmed, layout, attempt, budget)?;
        let relations = Relations::new(&trimmed.model, &levels, budget)?;
        let start = levels.values(&trimmed.model.start).ok_or_else(Stop::bug)?;
        let diagram = Diagram::new(budget.clone());
        Ok(Self {
            trimmed,
            levels,
            relations,
            diagram,
            known: Trail::new(start.clone()),
            start,
            reachable: EMPTY,
            guide: None,
        })
    }

    /// The set of all points that have, at each level, a value that it `allows`.
    fn points_with(&mut self, allows: impl Fn(usize, &Level, usize) -> bool) -> Set {
        let mut set = END;
        for (number, level) in self.levels.all.iter().enumerate().rev() {
            set = self.diagram.above(set, level.width(), |value| allows(number, level, value));
        }
        set
    }

    /// Closes a set under the moves that `count`.
    fn saturate(
        &mut self,
        purpose: Purpose,
        counts: impl Fn(&Move) -> bool,
        set: Set,
        within: Set,
    ) -> Result<Set, Stop> {
        let moves = &self.trimmed.model.moves;
        let top = |index: usize| Some((self.relations.touches[index].first()?.level, index));
        let counted = || (0..moves.len()).filter(|&index| !moves[index].is_goal() && counts(&moves[index]));
        let by_top = Lists::new(self.levels.all.len(), || counted().filter_map(top));
        let topped_by: Vec<Option<Relation>> =
            (0..self.levels.all.len()).map(|level| self.relations.of(by_top.get(level), purpose.way())).collect();
        let closed = self.pass().saturate(Closure { purpose, topped_by: &topped_by }, 0, set, within);
        self.checked(closed)
    }

    fn pass(&mut self) -> Pass<'_> {
        Pass { diagram: &mut self.diagram, relations: &self.relations }
    }

    fn checked<T>(&self, result: T) -> Result<T, Stop> {
        self.diagram.status().map(|()| result)
    }

    /// The children of each pair of nodes, value by value.
    fn pairs_below(&self, pairs: &[(Set, Set)]) -> Result<Vec<(Set, Set)>, Stop> {
        const BYTES_PER_PAIR: usize = 32;
        const PAIRS_BETWEEN_CHECKS: usize = 256;
        let nodes = &self.diagram.nodes;
        let mut below = foldhash::HashSet::default();
        for some in pairs.chunks(PAIRS_BETWEEN_CHECKS) {
            self.diagram.budget.check(self.diagram.bytes() + (pairs.len() + below.len()) * BYTES_PER_PAIR)?;
            let children = some.iter().flat_map(|&(a, b)| nodes.children(a).iter().zip(nodes.children(b)));
            below.extend(children.map(|(&a, &b)| (a, b)).filter(|&(a, b)| a != EMPTY && b != EMPTY));
        }
        let mut below = Vec::from_iter(below);
        below.sort_unstable();
        Ok(below)
    }
}

impl Map for Diagrams {
    fn explore(&mut self, budget: &Budget) -> Result<Set, Stop> {
        if self.reachable == EMPTY {
            self.set_budget(budget);
            let start = self.start.clone();
            let start = self.points_with(|number, _, value| start[number] as usize == value);
            self.reachable = self.saturate(Purpose::Forward, |_| true, start, ANYWHERE)?;
        }
        Ok(self.reachable)
    }

    fn is_worth_resuming(&self) -> bool {
        self.reachable != EMPTY || !self.levels.have_other_orders()
    }

    fn set_budget(&mut self, budget: &Budget) {
        self.diagram.go_on(&budget.less(self.relations.bytes + self.stack()));
    }

    fn bytes(&self) -> usize {
        self.diagram.bytes() + self.relations.bytes
    }

    fn stack(&self) -> usize {
        self.levels.all.len() * STACK_PER_LEVEL
    }

    fn contains(&self, set: Set, point: &Point) -> bool {
        self.levels.values(point).is_some_and(|values| self.diagram.nodes.contains(set, &values))
    }

    fn holding(&mut self, set: Set, lit: Lit) -> Result<Set, Stop> {
        let own_level = self.levels.of_var(lit.var());
        let all_holding = self.points_with(|number, level, value| match level {
            Level::Group(group) if number == own_level => group.lits(value).any(|other| other == lit),
            _ => true,
        });
        let holding = self.diagram.intersection(set, all_holding);
        self.checked(holding)
    }

    fn without(&mut self, set: Set, other: Set) -> Result<Set, Stop> {
        let rest = self.diagram.difference(set, other);
        self.checked(rest)
    }

    fn before(&mut self, moves: &[usize], source: Set, target: Set) -> Result<Set, Stop> {
        let Some(relation) = self.relations.of(moves.iter().copied(), Way::Backward) else { return Ok(EMPTY) };
        let before = self.pass().fire(relation, 0, target, source);
        self.checked(before)
    }

    fn leading_to(&mut self, target: Set, with_keys: bool) -> Result<Set, Stop> {
        let trimmed = self.trimmed.clone();
        if with_keys && trimmed.model.keys.is_some() {
            self.saturate(Purpose::BackwardWithKeys, |_| true, target, self.reachable)
        } else {
            self.saturate(Purpose::Backward, |action| !trimmed.model.needs_keys(action), target, self.reachable)
        }
    }

    /// A move changes nothing above its top level. So the two sets are followed down together once, and each move is
    /// tried only on the pairs of nodes that are left at its top.
    fn crossing(&mut self, moves: &[usize], source: Set, target: Set) -> Result<Vec<usize>, Stop> {
        let top = |index: usize| self.relations.touches[index].first().map_or(0, |touch| touch.level);
        let mut candidates: Vec<(usize, usize)> = moves.iter().map(|&index| (top(index), index)).collect();
        candidates.sort_unstable();
        let mut pairs = vec![(source, target)];
        let mut level = 0;
        let mut crossing = Vec::new();
        for (top, index) in candidates {
            while level < top {
                pairs = self.pairs_below(&pairs)?;
                level += 1;
            }
            let Some(relation) = self.relations.of([index].into_iter(), Way::Forward) else { continue };
            let mut pass = self.pass();
            if pairs.iter().any(|&(from, to)| pass.meets(relation, level, from, to)) {
                crossing.push(index);
            }
            self.diagram.status()?;
        }
        Ok(crossing)
    }

    fn path_to_crossing(&mut self, index: usize, source: Set, target: Set) -> Result<Path, Stop> {
        let brink = self.before(&[index], source, target)?;
        if brink == EMPTY {
            return Err(Stop::bug());
        }
        let budget = self.diagram.budget.less(self.diagram.bytes());
        let make_guide = || Guide::new(&self.trimmed.model, &self.levels, &self.relations, &self.start);
        let guide = self.guide.get_or_insert_with(make_guide);
        let mut retracer = Retracer {
            guide,
            known: &mut self.known,
            nodes: &self.diagram.nodes,
            relations: &self.relations,
            reachable: self.reachable,
        };
        retracer.path_into(brink, &budget)
    }

    fn table(&self, set: Set) -> Box<dyn Table> {
        let mut sets = [self.reachable, set];
        let nodes = self.diagram.nodes.keep_only(&mut sets);
        Box::new(DiagramSet { levels: self.levels.clone(), nodes, reachable: sets[0], members: sets[1] })
    }
}

#[derive(Debug)]
struct DiagramSet {
    levels: Levels,
    nodes: Nodes,
    reachable: Set,
    members: Set,
}

impl Table for DiagramSet {
    fn contains(&self, point: &Point) -> Option<bool> {
        let values = self.levels.values(point)?;
        let is_in = |set: Set| self.nodes.contains(set, &values);
        if is_in(self.members) { Some(true) } else { is_in(self.reachable).then_some(false) }
    }
}
