//! Which level of the diagrams each variable and place gets, and each move in those terms.

use fixedbitset::FixedBitSet;
use foldhash::fast::RandomState;
use indexmap::IndexSet;

use crate::engine::proof::limits::{Budget, Stop};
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
    /// What a move does at `level`, which may be nothing, and its touches below. None of `touches` is higher up.
    pub fn at(level: usize, touches: &[Self]) -> (Self, &[Self]) {
        match touches.split_first() {
            Some((&touch, below)) if touch.level == level => (touch, below),
            _ => (Self { level, needs: None, writes: None }, touches),
        }
    }

    /// The pairs of values, before and after, that the move allows.
    pub fn changes(self) -> impl Iterator<Item = (usize, usize)> {
        let before = [false, true].into_iter().filter(move |&on| self.needs.is_none_or(|needed| needed == on));
        before.map(move |on| (usize::from(on), usize::from(self.writes.unwrap_or(on))))
    }
}

impl Levels {
    /// Starts from the order in which play meets things, then draws each toward the moves that use it, and keeps the
    /// order in which the moves span the fewest levels.
    pub fn new(model: &Model, budget: &Budget) -> Result<Self, Stop> {
        let in_play = Relaxation::new(model).all_from(&model.start).moves;
        let groups: Vec<Vec<usize>> = in_play.into_iter().map(|index| touched(model, &model.moves[index])).collect();
        let count = model.vars() + model.places;
        let mut order: Vec<usize> = groups
            .iter()
            .flatten()
            .copied()
            .chain(0..count)
            .collect::<IndexSet<_, RandomState>>()
            .into_iter()
            .collect();

        let mut best = order.clone();
        let mut best_span = usize::MAX;
        for _ in 0..ROUNDS {
            budget.check(0)?;
            let position = positions(order.iter().copied());
            let span = groups.iter().map(|group| span(group, &position)).sum();
            if span < best_span {
                best_span = span;
                best.clone_from(&order);
            }
            let targets = targets(&groups, &position);
            order.sort_by(|&a, &b| targets[a].total_cmp(&targets[b]));
        }
        // Saturation works upward, so the start of the game goes at the bottom.
        best.reverse();
        Ok(Self { level_of: positions(best.iter().copied()), order: best, vars: model.vars() })
    }

    pub fn of_var(&self, var: usize) -> usize {
        self.level_of[var]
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
        let mut touches = Vec::new();
        if action.stays() || action.is_goal() {
            touches.push(touch(self.vars + action.from, Some(true), None));
        } else {
            touches.push(touch(self.vars + action.from, Some(true), Some(false)));
            touches.push(touch(self.vars + action.to, Some(false), Some(true)));
        }
        touches.extend(action.needs.iter().map(|lit| touch(lit.var(), Some(lit.on()), None)));
        touches.extend(action.writes.iter().map(|lit| touch(lit.var(), None, Some(lit.on()))));
        touches.sort_by_key(|touch| touch.level);
        // Where a variable is both needed and written, the need comes first.
        let merged = |same: &[Touch]| Touch { writes: same[same.len() - 1].writes, ..same[0] };
        touches.chunk_by(|a, b| a.level == b.level).map(merged).collect()
    }
}

/// The variables and places that a move uses, numbered as in [`Levels::order`].
fn touched(model: &Model, action: &Move) -> Vec<usize> {
    let mut touched: Vec<usize> = action.needs.iter().chain(&action.writes).map(|lit| lit.var()).collect();
    touched.push(model.vars() + action.from);
    if !action.is_goal() {
        touched.push(model.vars() + action.to);
    }
    touched.sort_unstable_by_key(|&entry| std::cmp::Reverse(entry));
    touched.dedup();
    touched
}

/// How far apart the ends of a group lie.
fn span(group: &[usize], position: &[usize]) -> usize {
    let positions = || group.iter().map(|&entry| position[entry]);
    positions().max().unwrap_or(0) - positions().min().unwrap_or(0)
}

/// Where each entry is drawn to: the mean of its own position and the middles of its groups.
fn targets(groups: &[Vec<usize>], position: &[usize]) -> Vec<f64> {
    let mut sums = vec![0.0; position.len()];
    let mut counts = vec![1.0; position.len()];
    for group in groups {
        let middle = group.iter().map(|&entry| position[entry]).sum::<usize>() as f64 / group.len() as f64;
        for &entry in group {
            sums[entry] += middle;
            counts[entry] += 1.0;
        }
    }
    (0..position.len()).map(|entry| (sums[entry] + position[entry] as f64) / counts[entry]).collect()
}
