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

use fixedbitset::FixedBitSet;

use super::limits::Budget;
use super::model::{Lit, Lits, Model, Move, OUT, Path, Place, Point};
use layer::{Layer, Rewrite};

const RULES: [fn(&Model) -> Option<Rewrite>; 9] = [
    prune::unreachable_moves,
    merge::free_passages,
    slice::irrelevant_moves,
    one_shots::needless_spending,
    one_shots::needless_guards,
    slice::irrelevant_moves,
    merge::free_passages,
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
    layers: Vec<(Model, Layer)>,
    /// The old number of each variable and place that is left.
    vars: Vec<usize>,
    places: Vec<Place>,
}

impl Shrunk {
    /// If the question has [`Model::keys`], the small model has the same answers both with and without them.
    pub fn new(question: Model, budget: &Budget) -> Self {
        let (mut model, mut layers) = (with_key_switch(question), Vec::new());
        let (mut idle, mut bytes) = (0, 0);
        for rule in RULES.iter().cycle().take(MOST_ROUNDS * RULES.len()) {
            if idle == RULES.len() || budget.check(2 * bytes).is_err() {
                break;
            }
            idle += 1;
            if let Some((smaller, layer)) = rule(&model).and_then(|rewrite| rewrite.apply(&model)) {
                bytes += size_of_val(&*model.moves);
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
        let vars = sorted(
            model
                .moves
                .iter()
                .flat_map(|action| action.needs.iter().chain(&action.writes))
                .map(|lit| lit.var())
                .collect(),
        );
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
        Self { model, layers, vars, places }
    }

    /// The point of the small model that has the same answers as `point` of the whole game.
    ///
    /// Every point that play can reach from the question's start has one. Others, such as an edited save, may not.
    pub fn project(&self, mut point: Point) -> Option<Point> {
        self.layers.iter().try_for_each(|(_, layer)| layer.project(&mut point))?;
        Some(Point { place: self.places.binary_search(&point.place).ok()?, bits: select(&point, &self.vars) })
    }

    /// A path of the whole game that does what `path` does in the small model.
    pub fn lift(&self, path: &[usize]) -> Option<Path> {
        let keys = path.iter().map(|&index| self.model.moves[index].key()).collect();
        let lifted =
            self.layers.iter().rev().try_fold(keys, |keys: Vec<_>, (parent, layer)| layer.lift(parent, &keys))?;
        Some(lifted.into_iter().map(|(_, origin)| origin).collect())
    }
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
    vars.iter().enumerate().for_each(|(new, &old)| bits.set(new, point.bits[old]));
    bits
}
