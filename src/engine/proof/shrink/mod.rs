//! Shrinks a question without changing its answers. `docs/proof.md` says why each rule is sound.
//!
//! A rule makes a smaller model from its parent, and a [`Layer`] that leads back: it turns the smaller model's paths
//! into the parent's, and the parent's points into the smaller model's.

mod doors;
mod layer;
mod merge;
mod one_shots;
mod prune;
mod slice;
mod supply;
#[cfg(test)]
mod tests;

use std::sync::{Arc, Mutex};

use fixedbitset::FixedBitSet;

use super::limits::{Budget, Stop};
use super::model::{Lit, Lits, Model, Move, MoveName, OUT, Path, Place, Point, Trimmed, turn_on};
use crate::engine::sync::lock;
use layer::{Layer, Rewrite};

/// Only the last two can take much longer than it takes to read the model, so only they watch the budget.
const RULES: [fn(&Model, &Budget) -> Option<Rewrite>; 9] = [
    |model, _| prune::unreachable_moves(model),
    |model, _| merge::free_passages(model),
    |model, _| slice::irrelevant_moves(model),
    |model, _| one_shots::needless_spending(model),
    |model, _| one_shots::needless_guards(model),
    |model, _| slice::irrelevant_moves(model),
    |model, _| merge::free_passages(model),
    doors::doors_that_stay_open,
    supply::facts_on_demand,
];

/// Each round keeps its models, and the late ones gain little.
const MOST_ROUNDS: usize = 8;

/// A question in its smallest form.
#[derive(Debug)]
pub struct Shrunk {
    /// With only the places and variables that are left, numbered afresh.
    pub model: Model,
    /// Each larger model, with the way to the next smaller one.
    layers: Vec<(Model, Layer)>,
    /// The old number of each variable and place that is left.
    vars: Vec<usize>,
    places: Vec<Place>,
    /// Made on first use.
    trimmed: Mutex<Option<Arc<Trimmed>>>,
}

impl Shrunk {
    /// If the question has [`Model::keys`], the small model has the same answers both with and without them.
    pub fn new(question: Model, budget: &Budget) -> Self {
        let mut model = with_key_switch(question);
        let mut layers = Vec::new();
        let mut kept_bytes = 0;
        // How many rules in a row have found nothing to do.
        let mut idle = 0;
        for rule in RULES.iter().cycle().take(MOST_ROUNDS * RULES.len()) {
            let budget = budget.less(kept_bytes);
            if idle == RULES.len() || budget.check(model.working_bytes()).is_err() {
                break;
            }
            idle += 1;
            if let Some((smaller, layer)) = rule(&model, &budget).and_then(|rewrite| rewrite.apply(&model)) {
                kept_bytes += layer_bytes(&model);
                layers.push((std::mem::replace(&mut model, smaller), layer));
                idle = 0;
            }
        }
        model.moves.retain(|action| action.origin != KEY_SWITCH);
        Self::compact(&model, layers)
    }

    fn compact(model: &Model, layers: Vec<(Model, Layer)>) -> Self {
        let sorted = |mut numbers: Vec<usize>| {
            numbers.sort_unstable();
            numbers.dedup();
            numbers
        };
        let used = model.moves.iter().flat_map(|action| action.needs.iter().chain(&action.writes));
        let vars = sorted(used.map(|lit| lit.var()).collect());
        let ends = model.moves.iter().flat_map(|action| [action.from, action.to]).chain([model.start.place]);
        let places = sorted(ends.filter(|&place| place != OUT).collect());

        let place = |old: Place| places.binary_search(&old).unwrap_or(OUT);
        let lits = |old: &Lits| {
            old.iter().map(|lit| Lit::new(vars.partition_point(|&var| var < lit.var()), lit.on())).collect()
        };
        let renumber = |action: &Move| Move {
            from: place(action.from),
            to: place(action.to),
            needs: lits(&action.needs),
            writes: lits(&action.writes),
            origin: action.origin,
        };
        let start = Point { place: place(model.start.place), bits: select(&model.start, &vars) };
        let keys = model.keys.and_then(|keys| vars.binary_search(&keys.var()).ok()).map(|var| Lit::new(var, true));
        let moves = model.moves.iter().map(renumber).collect();
        let model = Model::new(places.len(), places.len(), moves, start).with_keys(keys);
        Self { model, layers, vars, places, trimmed: Mutex::default() }
    }

    /// The small model once more, for techniques that work long enough to gain by it.
    pub fn trimmed(&self, budget: &Budget) -> Result<Arc<Trimmed>, Stop> {
        match &mut *lock(&self.trimmed) {
            Some(trimmed) => Ok(trimmed.clone()),
            none => Ok(none.insert(Arc::new(Trimmed::new(&self.model, budget)?)).clone()),
        }
    }

    /// The point of the small model that has the same answers as `point` of the whole game.
    ///
    /// Every point that play can reach from the question's start has one. Others, such as an edited save, may not.
    pub fn project(&self, mut point: Point) -> Option<Point> {
        self.layers.iter().try_for_each(|(_, layer)| layer.project(&mut point))?;
        Some(Point { place: self.places.binary_search(&point.place).ok()?, bits: select(&point, &self.vars) })
    }

    /// The literal in the small model, if that still has its variable.
    pub fn lit(&self, lit: Lit) -> Option<Lit> {
        self.vars.binary_search(&lit.var()).ok().map(|var| Lit::new(var, lit.on()))
    }

    /// A path of the whole game that does what `path` does in the small model.
    pub fn lift(&self, path: &[usize]) -> Result<Path, Stop> {
        let start = self.layers.first().map_or(&self.model.start, |(question, _)| &question.start);
        self.lift_from(start, path.iter().map(|&index| self.model.moves[index].name()))
    }

    /// Like [`lift`](Self::lift), for moves that are made from `start`, a point of the whole game that play reaches.
    pub fn lift_from(&self, start: &Point, names: impl Iterator<Item = MoveName>) -> Result<Path, Stop> {
        let mut starts = Vec::new();
        let mut point = start.clone();
        for (_, layer) in &self.layers {
            starts.push(point.clone());
            layer.project(&mut point).ok_or_else(Stop::bug)?;
        }
        let mut names: Vec<MoveName> = names.collect();
        for ((parent, layer), start) in self.layers.iter().zip(starts).rev() {
            names = layer.lift(parent, start, &names)?;
        }
        Ok(names.into_iter().map(|name| name.origin).collect())
    }

    pub fn bytes(&self) -> usize {
        self.model.bytes() + self.layers.iter().map(|(parent, _)| layer_bytes(parent)).sum::<usize>()
    }
}

/// A layer keeps its parent, with the parent's lists of moves and its own tables of places.
fn layer_bytes(parent: &Model) -> usize {
    const BYTES_PER_PLACE: usize = 32;
    parent.bytes() + parent.places * BYTES_PER_PLACE
}

/// The origin of the move that [`with_key_switch`] adds.
const KEY_SWITCH: usize = usize::MAX;

/// Adds a move that turns the keys off. It is never made, but keeps the rules from counting on the keys to last.
fn with_key_switch(question: Model) -> Model {
    let Some(keys) = question.keys else { return question };
    let Model { places, rooms, mut moves, start, .. } = question;
    let writes = Lits::from_slice(&[!keys]);
    let switch = Move { from: start.place, to: start.place, needs: Lits::new(), writes, origin: KEY_SWITCH };
    moves.insert(moves.partition_point(|action| !action.is_goal()), switch);
    Model::new(places, rooms, moves, start).with_keys(Some(keys))
}

fn select(point: &Point, vars: &[usize]) -> FixedBitSet {
    let mut bits = FixedBitSet::with_capacity(vars.len());
    turn_on(&mut bits, vars.iter().map(|&old| point.bits[old]));
    bits
}
