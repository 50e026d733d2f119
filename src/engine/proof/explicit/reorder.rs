//! Does the tasks of a route again, in a better order and by the shortest walks.
//!
//! A *task* is a move that changes something or leads one way. The rest of a route is only walking.

use fastrand::Rng;
use foldhash::HashMap;

use crate::engine::proof::limits::Budget;
use crate::engine::proof::model::{Model, Move, Path, Place, Point, Walker, ranks};

/// A random order passes by one in this many of the places that have a task ready.
const PASS_ONE_IN: u8 = 4;
const TASKS_BETWEEN_CHECKS: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    AsGiven,
    /// Always the nearest task that waits for no other.
    NearestFirst,
    /// The same, but passing some by, since the nearest isn't always the best.
    NearAtRandom,
}

pub struct Reorderer<'a> {
    model: &'a Model,
    start: &'a Point,
    finish: Place,
    ranks: Vec<usize>,
    walker: Walker,
    rng: Rng,
}

/// Which tasks must keep their order.
struct Dependencies {
    /// For each task, how many others must come before it.
    waits_for: Vec<usize>,
    /// For each task, those that wait for it.
    followers: Vec<Vec<usize>>,
}

/// The tasks that have used a variable: the last to write it, and those that have read it since.
#[derive(Default)]
struct Uses {
    writer: Option<usize>,
    readers: Vec<usize>,
}

impl Dependencies {
    fn note_read(&mut self, task: usize, uses: &mut Uses) {
        self.put_after(task, uses.writer);
        uses.readers.push(task);
    }

    fn note_write(&mut self, task: usize, uses: &mut Uses) {
        self.put_after(task, uses.readers.drain(..).chain(uses.writer));
        uses.writer = Some(task);
    }

    fn put_after(&mut self, task: usize, others: impl IntoIterator<Item = usize>) {
        for earlier in others.into_iter().filter(|&earlier| earlier != task) {
            self.waits_for[task] += 1;
            self.followers[earlier].push(task);
        }
    }
}

impl<'a> Reorderer<'a> {
    pub fn new(model: &'a Model, start: &'a Point, finish: Place) -> Self {
        Self { model, start, finish, ranks: ranks(model, |_| true), walker: Walker::new(model), rng: Rng::with_seed(0) }
    }

    /// A path with the tasks of `lead` that ends at the finish. The caller checks that it still can be played.
    pub fn reorder(&mut self, lead: &[usize], order: Order, budget: &Budget) -> Option<Path> {
        budget.check(0).ok()?;
        let model = self.model;
        let tasks = self.split(lead, order);
        let Dependencies { mut waits_for, followers } = self.dependencies(&tasks, order);
        let place_of = |task: usize| model.moves[tasks[task][0]].from;
        let mut ready_at: Vec<Vec<usize>> = vec![Vec::new(); model.places];
        for task in (0..tasks.len()).filter(|&task| waits_for[task] == 0) {
            ready_at[place_of(task)].push(task);
        }

        let mut point = self.start.clone();
        let mut path = Path::new();
        for done in 1..=tasks.len() {
            if done.is_multiple_of(TASKS_BETWEEN_CHECKS) {
                budget.check(size_of_val(&*path)).ok()?;
            }
            let place = self.next_place(&point, &ready_at, order)?;
            let task = ready_at[place].pop()?;
            path.extend(self.walker.way_to(model, place));
            for &index in tasks[task] {
                point.apply(&model.moves[index]);
                path.push(index);
            }
            for &follower in &followers[task] {
                waits_for[follower] -= 1;
                if waits_for[follower] == 0 {
                    ready_at[place_of(follower)].push(follower);
                }
            }
        }
        let is_open = |_, way: &Move| is_walk(model, &self.ranks, &point, way);
        path.extend(self.walker.way(model, point.place, self.finish, is_open)?);
        Some(path)
    }

    /// A place with a task that is ready. The walker then knows the way there.
    fn next_place(&mut self, point: &Point, ready_at: &[Vec<usize>], order: Order) -> Option<Place> {
        let mut last_seen = None;
        let is_open = |_, way: &Move| is_walk(self.model, &self.ranks, point, way);
        self.walker.explore(self.model, point.place, is_open, |place| {
            if ready_at[place].is_empty() {
                return None;
            }
            last_seen = Some(place);
            let passes_by = order == Order::NearAtRandom && place != point.place && self.rng.u8(..PASS_ONE_IN) == 0;
            if passes_by { None } else { Some(place) }
        });
        last_seen
    }

    /// In a new order, a task goes on to the end of its conversation, which often can't be picked up again.
    fn split<'p>(&self, lead: &'p [usize], order: Order) -> Vec<&'p [usize]> {
        let mut point = self.start.clone();
        let mut tasks = Vec::new();
        let mut task_start = None;
        for (position, &index) in lead.iter().enumerate() {
            let action = &self.model.moves[index];
            if !is_walk(self.model, &self.ranks, &point, action) {
                task_start.get_or_insert(position);
            }
            point.apply(action);
            let may_end = order == Order::AsGiven || action.to < self.model.rooms || position + 1 == lead.len();
            if may_end && let Some(first) = task_start.take() {
                tasks.push(&lead[first..=position]);
            }
        }
        tasks
    }

    /// Two tasks keep their order if one writes a variable that the other touches, or if one leads one way.
    fn dependencies(&self, tasks: &[&[usize]], order: Order) -> Dependencies {
        let mut found = Dependencies { waits_for: vec![0; tasks.len()], followers: vec![Vec::new(); tasks.len()] };
        let mut uses: HashMap<usize, Uses> = HashMap::default();
        // Like a variable that every task reads, and that a one-way passage writes.
        let mut side_of_passage = Uses::default();
        for (task, moves) in tasks.iter().enumerate() {
            for action in moves.iter().map(|&index| &self.model.moves[index]) {
                for lit in &action.needs {
                    found.note_read(task, uses.entry(lit.var()).or_default());
                }
                for lit in &action.writes {
                    found.note_write(task, uses.entry(lit.var()).or_default());
                }
                if order == Order::AsGiven || self.ranks[action.from] != self.ranks[action.to] {
                    found.note_write(task, &mut side_of_passage);
                } else {
                    found.note_read(task, &mut side_of_passage);
                }
            }
        }
        found
    }
}

/// Whether a pointer can make the move, and it changes nothing but the place, to one with a way back.
fn is_walk(model: &Model, ranks: &[usize], point: &Point, way: &Move) -> bool {
    ranks[way.from] == ranks[way.to]
        && point.holds_all(&way.needs)
        && point.holds_all(&way.writes)
        && !model.needs_keys(way)
}
