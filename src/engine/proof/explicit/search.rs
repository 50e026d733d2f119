//! Guided search for a goal. It is complete: when it runs out of points, there is no route.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fastrand::Rng;
use foldhash::HashSet;
use indexmap::IndexMap;

use super::harmless::Harmless;
use crate::engine::proof::limits::{Budget, Stop};
use crate::engine::proof::model::{Model, Path, Point, Relaxation};

pub struct Searcher<'a> {
    model: &'a Model,
    pub relaxation: Relaxation<'a>,
    harmless: Harmless<'a>,
    rng: Rng,
}

/// A move to be tried from a point, both by their numbers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Branch {
    point: u32,
    action: u32,
}

/// Where a branch stands in a queue. The lowest is tried first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank(u64);

impl Rank {
    /// By `first`, then `second`, then `luck`. They are packed into one number, since the queues get long.
    fn new(first: usize, second: usize, luck: u16) -> Self {
        const SECOND_BITS: u32 = 24;
        Self(((first as u64) << SECOND_BITS | second as u64) << u16::BITS | u64::from(luck))
    }
}

// The queues of untried branches. They take turns, since each is misled by different games.
/// Moves of the relaxed plan, by its length.
const PLANNED: usize = 0;
/// All moves, first those from a point that showed something new.
const NOVEL: usize = 1;
/// All moves, by how much has been achieved.
const ADVANCED: usize = 2;

/// What one search holds.
#[derive(Default)]
struct Search {
    /// Each point, with the branch that led to it.
    points: IndexMap<Point, Option<Branch>, foldhash::fast::RandomState>,
    queues: [BinaryHeap<Reverse<(Rank, Branch)>>; 3],
    last_queue: usize,
    tried: HashSet<Branch>,
    /// Which variable or place has been seen with which length of plan.
    familiar: HashSet<(u32, u32)>,
}

impl Search {
    fn next_branch(&mut self) -> Option<Branch> {
        while self.queues.iter().any(|queue| !queue.is_empty()) {
            self.last_queue = (self.last_queue + 1) % self.queues.len();
            while let Some(Reverse((_, branch))) = self.queues[self.last_queue].pop() {
                if self.tried.insert(branch) {
                    return Some(branch);
                }
            }
        }
        None
    }

    /// The point's number, if it is new.
    fn add_if_new(&mut self, point: &Point, branch: Option<Branch>) -> Option<u32> {
        if self.points.contains_key(point) {
            return None;
        }
        self.points.insert(point.clone(), branch);
        Some(self.points.len() as u32 - 1)
    }

    /// Lists and tables can be half empty, and hold their old memory too while they grow.
    fn bytes(&self, model: &Model) -> usize {
        let queued: usize = self.queues.iter().map(BinaryHeap::len).sum();
        self.points.len() * model.bytes_per_kept_point()
            + queued * 2 * size_of::<(Rank, Branch)>()
            + (self.tried.len() + self.familiar.len()) * 3 * size_of::<Branch>()
    }
}

impl<'a> Searcher<'a> {
    /// `seed` breaks ties, so that another attempt goes another way.
    pub fn new(model: &'a Model, seed: u64) -> Self {
        Self { model, relaxation: Relaxation::new(model), harmless: Harmless::new(model), rng: Rng::with_seed(seed) }
    }

    /// A path from `start` that ends with a goal, or `None` if there is none.
    pub fn find(&mut self, start: &Point, budget: &Budget) -> Result<Option<Path>, Stop> {
        let mut search = Search::default();
        match self.run(&mut search, start, budget)? {
            Some(last) => self.retrace(start, &search, last, budget).map(Some),
            None => Ok(None),
        }
    }

    pub fn can_reach_goal(&mut self, start: &Point, budget: &Budget) -> Result<bool, Stop> {
        Ok(self.run(&mut Search::default(), start, budget)?.is_some())
    }

    /// Searches until a branch is a goal.
    fn run(&mut self, search: &mut Search, start: &Point, budget: &Budget) -> Result<Option<Branch>, Stop> {
        let mut point = start.clone();
        let mut came_by = None;
        loop {
            self.harmless.settle(&mut point, None, budget)?;
            point.place = self.harmless.region.iter().copied().min().unwrap_or(point.place);
            if let Some(number) = search.add_if_new(&point, came_by) {
                if let Some(goal) = self.harmless.choices(&point).find(|&index| self.model.moves[index].is_goal()) {
                    return Ok(Some(Branch { point: number, action: goal as u32 }));
                }
                self.expand(search, &point, number);
            }
            let Some(branch) = search.next_branch() else { return Ok(None) };
            budget.check(search.bytes(self.model))?;
            point.clone_from(search.points.get_index(branch.point as usize).map_or(start, |(earlier, _)| earlier));
            point.apply(&self.model.moves[branch.action as usize]);
            came_by = Some(branch);
        }
    }

    /// Queues a point's moves, unless the relaxed game already shows it to be dead.
    fn expand(&mut self, search: &mut Search, point: &Point, number: u32) {
        let relaxed = self.relaxation.to_goal(point, &self.harmless.region);
        let Some(goal) = relaxed.goal() else { return };
        let plan = relaxed.plan(goal);
        let mut is_familiar = true;
        for feature in point.bits.ones().chain([self.model.vars() + point.place]) {
            is_familiar &= !search.familiar.insert((plan.length as u32, feature as u32));
        }
        let unachieved = point.bits.count_zeroes(..);
        for index in self.harmless.choices(point) {
            let branch = Branch { point: number, action: index as u32 };
            let luck = self.rng.u16(..);
            let mut queue = |queue: usize, first: usize, second: usize| {
                search.queues[queue].push(Reverse((Rank::new(first, second, luck), branch)));
            };
            if plan.includes[index] {
                queue(PLANNED, plan.length, unachieved);
            }
            let distance = 2 * plan.length + usize::from(!plan.includes[index]);
            queue(NOVEL, usize::from(is_familiar), distance);
            queue(ADVANCED, unachieved, distance);
        }
    }

    /// Plays the branches that led to `last` again, this time noting every move.
    fn retrace(&mut self, start: &Point, search: &Search, last: Branch, budget: &Budget) -> Result<Path, Stop> {
        let branches: Vec<Branch> =
            std::iter::successors(Some(last), |branch| search.points[branch.point as usize]).collect();
        let mut point = start.clone();
        let mut path = Path::new();
        for branch in branches.into_iter().rev() {
            self.harmless.settle(&mut point, Some(&mut path), budget)?;
            self.harmless.walk_and_take(&mut point, branch.action as usize, &mut path)?;
        }
        Ok(path)
    }
}
