//! Which level of the diagrams each variable and place gets, and each move in those terms.

use fixedbitset::FixedBitSet;

use crate::engine::proof::model::{Model, Move, Point, Relaxation, positions};

const ROUNDS: usize = 24;

/// Each place has a level of its own, which is on while the player is there. That lets it sit among the variables that
/// its moves touch, where one variable for the place would tie every move to the same level.
#[derive(Clone, Debug)]
pub struct Levels {
    /// From the top level down: a variable, or the number of variables plus a place.
    order: Vec<usize>,
    level_of: Vec<usize>,
    vars: usize,
}

/// What a move asks of one level, and what it leaves there.
#[derive(Clone, Copy, Debug)]
pub struct Touch {
    pub level: usize,
    pub needs: Option<bool>,
    pub writes: Option<bool>,
}

impl Touch {
    /// The pairs of values, before and after, that the move allows.
    pub fn changes(self) -> impl Iterator<Item = (usize, usize)> {
        let before = [false, true].into_iter().filter(move |&on| self.needs.is_none_or(|needed| needed == on));
        before.map(move |on| (usize::from(on), usize::from(self.writes.unwrap_or(on))))
    }
}

impl Levels {
    /// Starts from the order in which play meets things, then draws each toward the moves that use it, and keeps the
    /// order in which the moves span the fewest levels.
    pub fn new(model: &Model) -> Self {
        let (vars, count) = (model.vars(), model.vars() + model.places);
        let touched = |action: &Move| -> Vec<usize> {
            let lits = action.needs.iter().chain(&action.writes).map(|lit| lit.var());
            let places = [action.from, action.to].into_iter().take(if action.is_goal() { 1 } else { 2 });
            let mut touched: Vec<usize> = places.map(|place| vars + place).chain(lits).collect();
            touched.sort_unstable_by_key(|&entry| std::cmp::Reverse(entry));
            touched.dedup();
            touched
        };
        let in_play = Relaxation::new(model).all_from(&model.start).moves;
        let groups: Vec<Vec<usize>> = in_play.into_iter().map(|index| touched(&model.moves[index])).collect();
        let mut seen = FixedBitSet::with_capacity(count);
        let mut order: Vec<usize> =
            groups.iter().flatten().copied().chain(0..count).filter(|&entry| !seen.put(entry)).collect();

        let mut best = (usize::MAX, order.clone());
        for _ in 0..ROUNDS {
            let position = positions(order.iter().copied());
            let (mut span, mut pulls) = (0, vec![(0.0, 0.0); count]);
            for group in &groups {
                let places = || group.iter().map(|&entry| position[entry]);
                span += places().max().unwrap_or(0) - places().min().unwrap_or(0);
                let middle = places().sum::<usize>() as f64 / group.len() as f64;
                group.iter().for_each(|&entry| pulls[entry] = (pulls[entry].0 + middle, pulls[entry].1 + 1.0));
            }
            if span < best.0 {
                best = (span, order.clone());
            }
            let target = |entry: usize| (pulls[entry].0 + position[entry] as f64) / (pulls[entry].1 + 1.0);
            order.sort_by(|&a, &b| target(a).total_cmp(&target(b)));
        }
        // Saturation works upward, so the start of the game goes at the bottom.
        let order: Vec<usize> = best.1.into_iter().rev().collect();
        Self { level_of: positions(order.iter().copied()), order, vars }
    }

    pub fn count(&self) -> usize {
        self.order.len()
    }

    /// The point's value at each level, from the top.
    pub fn values<'a>(&'a self, point: &'a Point) -> impl DoubleEndedIterator<Item = bool> + 'a {
        self.order
            .iter()
            .map(|&entry| entry.checked_sub(self.vars).map_or_else(|| point.bits[entry], |place| place == point.place))
    }

    /// The reverse of [`values`](Self::values).
    pub fn point(&self, values: &[bool]) -> Point {
        let mut point = Point { place: 0, bits: FixedBitSet::with_capacity(self.vars) };
        for (&entry, _) in self.order.iter().zip(values).filter(|&(_, &on)| on) {
            match entry.checked_sub(self.vars) {
                Some(place) => point.place = place,
                None => point.bits.insert(entry),
            }
        }
        point
    }

    /// The levels that a move touches, from the top. A goal only asks, and writes nothing.
    pub fn touches(&self, action: &Move) -> Vec<Touch> {
        let touch = |entry: usize, needs, writes| Touch { level: self.level_of[entry], needs, writes };
        let leaves = !action.stays() && !action.is_goal();
        let mut touches = vec![touch(self.vars + action.from, Some(true), leaves.then_some(false))];
        touches.extend(leaves.then(|| touch(self.vars + action.to, Some(false), Some(true))));
        touches.extend(action.needs.iter().map(|lit| touch(lit.var(), Some(lit.on()), None)));
        touches.extend(action.writes.iter().map(|lit| touch(lit.var(), None, Some(lit.on()))));
        touches.sort_by_key(|touch| touch.level);
        touches.dedup_by(|write, need| {
            let is_same = write.level == need.level;
            need.writes = if is_same { write.writes } else { need.writes };
            is_same
        });
        touches
    }
}
