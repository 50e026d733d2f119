//! Runs the errands of a route again, in a better order and by the shortest walks.

use fastrand::Rng;

use crate::engine::proof::model::{Model, Move, Path, Place, Point, Walker, ranks};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    AsGiven,
    /// Always the nearest errand that waits for no other.
    NearestFirst,
    /// The same, but passing some by, since the nearest isn't always the best.
    NearAtRandom,
}

/// An errand is a move that changes something or leads one way. The rest of a route is only walking.
pub struct Errands<'a> {
    model: &'a Model,
    start: &'a Point,
    finish: Place,
    ranks: Vec<usize>,
    walker: Walker,
    rng: Rng,
}

impl<'a> Errands<'a> {
    pub fn new(model: &'a Model, start: &'a Point, finish: Place) -> Self {
        Self { model, start, finish, ranks: ranks(model, |_| true), walker: Walker::new(model), rng: Rng::with_seed(0) }
    }

    /// A path with the errands of `lead` that ends at the finish. The caller checks that it still can be played.
    pub fn rewalk(&mut self, lead: &[usize], order: Order) -> Option<Path> {
        let (model, ranks) = (self.model, &self.ranks);
        let errands = self.split(lead, order != Order::AsGiven);
        let (mut waits_for, followers) = self.dependencies(&errands, order == Order::AsGiven);
        let from = |errand: usize| model.moves[errands[errand][0]].from;
        let mut ready_at: Vec<Vec<usize>> = vec![Vec::new(); model.places];
        (0..errands.len())
            .filter(|&errand| waits_for[errand] == 0)
            .for_each(|errand| ready_at[from(errand)].push(errand));

        let (mut point, mut path) = (self.start.clone(), Vec::new());
        let is_open = |point: &Point, way: &Move| {
            ranks[way.from] == ranks[way.to]
                && !model.needs_keys(way)
                && point.holds_all(&way.needs)
                && point.holds_all(&way.writes)
        };
        for _ in 0..errands.len() {
            let mut passed = None;
            let choose = |place: Place| {
                passed = ready_at[place].last().map(|_| place).or(passed);
                let passes_by = order == Order::NearAtRandom && place != point.place && self.rng.u8(..4) == 0;
                (passed == Some(place) && !passes_by).then_some(place)
            };
            let place = self.walker.explore(model, point.place, |_, way| is_open(&point, way), choose).or(passed)?;
            let errand = ready_at[place].pop()?;
            path.extend(self.walker.way_to(model, place).iter().chain(errands[errand]));
            errands[errand].iter().for_each(|&index| point.apply(&model.moves[index]));
            for &follower in &followers[errand] {
                waits_for[follower] -= 1;
                if waits_for[follower] == 0 {
                    ready_at[from(follower)].push(follower);
                }
            }
        }
        path.extend(self.walker.way(model, point.place, self.finish, |_, way| is_open(&point, way))?);
        Some(path)
    }

    /// With `whole_talks`, an errand goes on to the end of its conversation, which often can't be picked up again.
    fn split<'p>(&self, lead: &'p [usize], whole_talks: bool) -> Vec<&'p [usize]> {
        let (mut point, mut errands, mut first) = (self.start.clone(), Vec::new(), None);
        for (position, action) in lead.iter().map(|&index| &self.model.moves[index]).enumerate() {
            if !point.holds_all(&action.writes)
                || self.ranks[action.from] != self.ranks[action.to]
                || self.model.needs_keys(action)
            {
                first.get_or_insert(position);
            }
            point.apply(action);
            if !whole_talks || action.to < self.model.rooms || position + 1 == lead.len() {
                errands.extend(first.take().map(|first| &lead[first..=position]));
            }
        }
        errands
    }

    /// For each errand: how many others must come before it, and which ones wait for it. Two keep their order if one
    /// writes a variable that the other touches, or if one leads one way.
    fn dependencies(&self, errands: &[&[usize]], keep_all: bool) -> (Vec<usize>, Vec<Vec<usize>>) {
        let (mut waits_for, mut followers) = (vec![0; errands.len()], vec![Vec::new(); errands.len()]);
        // For each variable, its last writer and the readers since. One more stands for "this side of the passage".
        let (mut uses, side) = (vec![(None, Vec::new()); self.model.vars() + 1], self.model.vars());
        let moves = errands
            .iter()
            .enumerate()
            .flat_map(|(errand, moves)| moves.iter().map(move |&index| (errand, &self.model.moves[index])));
        for (errand, action) in moves {
            let reads = action.needs.iter().map(|lit| (lit.var(), false));
            let writes = action.writes.iter().map(|lit| (lit.var(), true));
            let is_barrier = keep_all || self.ranks[action.from] != self.ranks[action.to];
            for (var, is_write) in reads.chain(writes).chain([(side, is_barrier)]) {
                let (writer, readers): &mut (Option<usize>, Vec<usize>) = &mut uses[var];
                let displaced = if is_write { std::mem::take(readers) } else { Vec::new() };
                for earlier in displaced.into_iter().chain(*writer).filter(|&earlier| earlier != errand) {
                    waits_for[errand] += 1;
                    followers[earlier].push(errand);
                }
                if is_write { *writer = Some(errand) } else { readers.push(errand) }
            }
        }
        (waits_for, followers)
    }
}
