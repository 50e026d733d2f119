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

/// A move yet to be tried: the number of the point that it starts from, and its own.
type Branch = (u32, u32);
type Points = IndexMap<Point, Option<Branch>, foldhash::fast::RandomState>;

/// The untried branches, in several orders that take turns, since each is misled by different games.
#[derive(Default)]
struct Frontier {
    /// By the length of the relaxed plan, for moves that are in it; the same for all moves from a point that showed
    /// something new; and by how much has been achieved.
    queues: [BinaryHeap<Reverse<(u64, Branch)>>; 3],
    tried: HashSet<Branch>,
    turn: usize,
}

impl Frontier {
    fn pop(&mut self) -> Option<Branch> {
        while self.queues.iter().any(|queue| !queue.is_empty()) {
            self.turn = (self.turn + 1) % self.queues.len();
            while let Some(Reverse((_, branch))) = self.queues[self.turn].pop() {
                if self.tried.insert(branch) {
                    return Some(branch);
                }
            }
        }
        None
    }

    fn bytes(&self) -> usize {
        self.queues.iter().map(BinaryHeap::len).sum::<usize>() * 32 + self.tried.len() * 24
    }
}

impl<'a> Searcher<'a> {
    /// `seed` breaks ties, so that another attempt goes another way.
    pub fn new(model: &'a Model, seed: u64) -> Self {
        Self { model, relaxation: Relaxation::new(model), harmless: Harmless::new(model), rng: Rng::with_seed(seed) }
    }

    /// A path from `start` that ends with a goal, or `None` if there is none.
    pub fn find(&mut self, start: &Point, budget: &Budget) -> Result<Option<Path>, Stop> {
        let (mut points, mut frontier) = (Points::default(), Frontier::default());
        // Which variable or place has been seen with which length of plan.
        let mut familiar: HashSet<(u32, u32)> = HashSet::default();
        let (mut point, mut branch) = (start.clone(), None);
        loop {
            self.harmless.settle(&mut point, None);
            point.place = self.harmless.region.iter().copied().min().unwrap_or(point.place);
            if let (number, true) = insert(&mut points, &point, branch) {
                let goal = self.harmless.choices(&point).find(|&index| self.model.moves[index].is_goal());
                if let Some(goal) = goal {
                    return Ok(Some(self.retrace(start, &points, (number, goal as u32))));
                }
                self.expand(&point, number, &mut frontier, &mut familiar);
            }
            let Some((from, index)) = frontier.pop() else { return Ok(None) };
            budget.check(points.len() * (160 + self.model.vars() / 8) + frontier.bytes() + familiar.len() * 24)?;
            point.clone_from(points.get_index(from as usize).map_or(start, |(earlier, _)| earlier));
            point.apply(&self.model.moves[index as usize]);
            branch = Some((from, index));
        }
    }

    /// Queues a point's moves, unless the relaxed game already shows it to be dead.
    fn expand(&mut self, point: &Point, number: u32, frontier: &mut Frontier, familiar: &mut HashSet<(u32, u32)>) {
        let relaxed = self.relaxation.to_goal(point, &self.harmless.region);
        let Some(goal) = relaxed.goal() else { return };
        let (planned, length) = relaxed.plan(goal);
        let features = point.bits.ones().chain([self.model.vars() + point.place]);
        let is_novel = features.filter(|&feature| familiar.insert((length as u32, feature as u32))).count() > 0;
        let unachieved = point.bits.count_zeroes(..);
        for index in self.harmless.choices(point) {
            let (branch, luck) = ((number, index as u32), u64::from(self.rng.u16(..)));
            let rank =
                |first: usize, second: usize| Reverse(((first as u64) << 40 | (second as u64) << 16 | luck, branch));
            let is_off_plan = usize::from(!planned[index]);
            if planned[index] {
                frontier.queues[0].push(rank(length, unachieved));
            }
            frontier.queues[1].push(rank(usize::from(!is_novel), 2 * length + is_off_plan));
            frontier.queues[2].push(rank(unachieved, 2 * length + is_off_plan));
        }
    }

    /// Plays the branches that led to `last` again, this time noting every move.
    fn retrace(&mut self, start: &Point, points: &Points, last: Branch) -> Path {
        let branches: Vec<Branch> = std::iter::successors(Some(last), |&(from, _)| points[from as usize]).collect();
        let (mut point, mut path) = (start.clone(), Vec::new());
        for (_, index) in branches.into_iter().rev() {
            self.harmless.settle(&mut point, Some(&mut path));
            self.harmless.walk_and_take(&mut point, index as usize, &mut path);
        }
        path
    }
}

/// The point's number, and whether it is new.
fn insert(points: &mut Points, point: &Point, branch: Option<Branch>) -> (u32, bool) {
    match points.get_index_of(point) {
        Some(number) => (number as u32, false),
        None => (points.insert_full(point.clone(), branch).0 as u32, true),
    }
}
