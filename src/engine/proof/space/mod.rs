//! Exact answers for all the points of a question at once, from whichever technique first maps them.

mod diagrams;
mod listing;
mod map;
mod mapper;

use std::collections::hash_map::Entry;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

pub use map::{EMPTY, Set};
pub use mapper::{Survey, explore};

use super::explicit::tighten;
use super::limits::{Budget, Stop};
use super::model::{Lit, Model, Path, Point, Trimmed};
use super::shrink::Shrunk;
use map::Map;

/// The reachable points of a shrunk model. Moves and paths are that model's, and a goal leads to where it is taken.
pub struct Space<'a> {
    pub shrunk: &'a Arc<Shrunk>,
    pub budget: &'a Budget,
    pub reachable: Set,
    trimmed: &'a Trimmed,
    map: &'a mut dyn Map,
    /// Moves of the trimmed model, each with a source and a target that it was found to lead between.
    crossings: HashSet<(usize, Set, Set)>,
    /// The way to each of those that has been asked for.
    leads: HashMap<(usize, Set, Set), Path>,
}

/// One set of a space, kept for look-ups.
#[derive(Debug)]
pub struct Table {
    shrunk: Arc<Shrunk>,
    set: Box<dyn map::Table>,
}

impl Table {
    /// For a point of the whole game. `None` if play doesn't reach it: nothing is known about those.
    pub fn contains(&self, point: Point) -> Option<bool> {
        self.set.contains(&self.shrunk.project(point)?)
    }
}

impl Space<'_> {
    /// Those of the moves that can be made at all.
    pub fn possible(&mut self, moves: &[usize]) -> Result<Vec<usize>, Stop> {
        self.crossing(moves, self.reachable, self.reachable)
    }

    /// A path that ends with a move which was found to be [possible](Self::possible).
    pub fn path_through(&mut self, index: usize) -> Result<Path, Stop> {
        self.path_across(index, self.reachable, self.reachable)
    }

    /// The points from which one of `goals` can be reached, by clicks that land.
    pub fn reaching(&mut self, goals: &[usize]) -> Result<Set, Stop> {
        let model = &self.shrunk.model;
        let goals: Vec<usize> = goals.iter().copied().filter(|&goal| !model.needs_keys(&model.moves[goal])).collect();
        let allowing = self.before(&goals, self.reachable, self.reachable)?;
        self.map.leading_to(allowing, false)
    }

    /// The points from which play can come to `target`, by number keys too.
    pub fn leading_to(&mut self, target: Set) -> Result<Set, Stop> {
        self.map.leading_to(target, true)
    }

    /// The points of `source` from which one of the moves leads into `target`.
    pub fn before(&mut self, moves: &[usize], source: Set, target: Set) -> Result<Set, Stop> {
        self.map.before(&self.stand_ins(moves), source, target)
    }

    /// Those of the moves that lead from some point of `source` to one of `target`.
    pub fn crossing(&mut self, moves: &[usize], source: Set, target: Set) -> Result<Vec<usize>, Stop> {
        if source == EMPTY || target == EMPTY || moves.is_empty() {
            return Ok(Vec::new());
        }
        let crossing = self.map.crossing(&self.stand_ins(moves), source, target)?;
        self.crossings.extend(crossing.into_iter().map(|index| (index, source, target)));
        Ok(moves.iter().copied().filter(|&index| self.crossing_stand_in(index, source, target).is_some()).collect())
    }

    /// For a move that was [found to cross](Self::crossing): a path that ends with it where it does.
    pub fn path_across(&mut self, index: usize, source: Set, target: Set) -> Result<Path, Stop> {
        let stand_in = self.crossing_stand_in(index, source, target).ok_or_else(Stop::bug)?;
        let lead = match self.leads.entry((stand_in, source, target)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(self.map.path_to_crossing(stand_in, source, target)?),
        };
        let mut path = self.trimmed.in_source(lead);
        path.push(index);
        Ok(path)
    }

    /// Like [`path_across`](Self::path_across), but without detours, and in the `whole` model that was shrunk.
    pub fn tight_path_across(
        &mut self,
        whole: &Model,
        start: &Point,
        index: usize,
        [source, target]: [Set; 2],
    ) -> Result<Path, Stop> {
        let path = self.shrunk.lift(&self.path_across(index, source, target)?)?;
        let last = &whole.moves[self.shrunk.model.moves[index].origin];
        let crosses = |point: &Point| self.contains(source, point.clone()) && self.contains(target, point.after(last));
        Ok(tighten(whole, start, &path, self.budget, crosses))
    }

    /// For a point of the whole game.
    fn contains(&self, set: Set, point: Point) -> bool {
        self.shrunk.project(point).is_some_and(|small| self.map.contains(set, &small))
    }

    pub fn contains_start(&self, set: Set) -> bool {
        self.map.contains(set, &self.trimmed.model.start)
    }

    /// The points of `set` at which `lit` holds.
    pub fn holding(&mut self, set: Set, lit: Lit) -> Result<Set, Stop> {
        self.map.holding(set, lit)
    }

    pub fn without(&mut self, set: Set, other: Set) -> Result<Set, Stop> {
        self.map.without(set, other)
    }

    pub fn outside(&mut self, set: Set) -> Result<Set, Stop> {
        self.without(self.reachable, set)
    }

    pub fn table(&self, set: Set) -> Table {
        Table { shrunk: self.shrunk.clone(), set: self.map.table(set) }
    }

    fn stand_ins(&self, moves: &[usize]) -> Vec<usize> {
        let mut stand_ins: Vec<usize> = moves.iter().filter_map(|&index| self.trimmed.stand_ins[index]).collect();
        stand_ins.sort_unstable();
        stand_ins.dedup();
        stand_ins
    }

    fn crossing_stand_in(&self, index: usize, source: Set, target: Set) -> Option<usize> {
        self.trimmed.stand_ins[index].filter(|&stand_in| self.crossings.contains(&(stand_in, source, target)))
    }
}
