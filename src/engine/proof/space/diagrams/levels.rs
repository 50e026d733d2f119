//! Which level of the diagrams each group of variables and each place gets.

use std::collections::BTreeMap;

use foldhash::fast::RandomState;
use indexmap::IndexSet;

use super::groups::{Group, groups};
use super::order::{MOST_TO_ANNEAL, Tie, anneal, drawn_together};
use crate::engine::proof::limits::{Budget, Stop};
use crate::engine::proof::model::{Model, Move, Place, Point, Relaxation, Trimmed, positions, ranks};

/// How the player's place is told. Neither way suits every game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Each place has a level, among the variables that its moves touch. That suits a long game with local puzzles.
    PlacesApart,
    /// One level has a value for each place. That suits a small world with much going on.
    PlacesTogether,
}

#[derive(Clone, Debug)]
pub enum Level {
    Group(Group),
    /// Its value is 1 while the player is there.
    OnePlace(Place),
    /// With the value of each place, which follow the story.
    AnyPlace(Vec<usize>),
}

#[derive(Clone, Debug)]
pub struct Levels {
    /// From the top down.
    pub all: Vec<Level>,
    of_var: Vec<usize>,
    of_place: Vec<usize>,
}

impl Level {
    pub fn width(&self) -> usize {
        match self {
            Self::Group(group) => group.values.len(),
            Self::OnePlace(_) => 2,
            Self::AnyPlace(values) => values.len(),
        }
    }

    /// For a move that touches it: each value that the move allows, with the value that it leaves.
    pub fn changes(&self, action: &Move) -> Vec<(usize, usize)> {
        let to = if action.is_goal() { action.from } else { action.to };
        match self {
            Self::Group(group) => group.changes(action),
            Self::OnePlace(place) => vec![(usize::from(action.from == *place), usize::from(to == *place))],
            Self::AnyPlace(values) => vec![(values[action.from], values[to])],
        }
    }

    fn value_at(&self, point: &Point) -> Option<usize> {
        match self {
            Self::Group(group) => group.value_at(point),
            Self::OnePlace(place) => Some(usize::from(point.place == *place)),
            Self::AnyPlace(values) => Some(values[point.place]),
        }
    }
}

impl Levels {
    /// Each `attempt` but the first gives another order, where the levels are few enough for that.
    pub fn new(trimmed: &Trimmed, layout: Layout, attempt: u64, budget: &Budget) -> Result<Self, Stop> {
        let model = &trimmed.model;
        let mut all: Vec<Level> = groups(model, trimmed.pairs.as_ref()).into_iter().map(Level::Group).collect();
        match layout {
            Layout::PlacesApart => all.extend((0..model.places).map(Level::OnePlace)),
            Layout::PlacesTogether => all.push(Level::AnyPlace(in_story_order(model))),
        }
        let unordered = Self::of(all, model);
        let story = Relaxation::new(model).all_from(&model.start).moves;
        let ties = story.into_iter().map(|index| unordered.tie_of(&model.moves[index]));
        let ties = Vec::from_iter(IndexSet::<Tie, RandomState>::from_iter(ties));

        let mut order = drawn_together(&ties, unordered.all.len(), budget)?;
        if attempt > 0 && unordered.have_other_orders() {
            let widths: Vec<usize> = unordered.all.iter().map(Level::width).collect();
            anneal(&mut order, &ties, &widths, 2 * attempt + layout as u64, budget)?;
        }
        Ok(Self::of(order.into_iter().map(|level| unordered.all[level].clone()).collect(), model))
    }

    /// Whether another attempt would order them differently.
    pub fn have_other_orders(&self) -> bool {
        self.all.len() <= MOST_TO_ANNEAL
    }

    fn of(all: Vec<Level>, model: &Model) -> Self {
        let mut of_var = vec![0; model.vars()];
        let mut of_place = vec![0; model.places];
        for (number, level) in all.iter().enumerate() {
            match level {
                Level::Group(group) => {
                    for &var in &group.vars {
                        of_var[var] = number;
                    }
                }
                Level::OnePlace(place) => of_place[*place] = number,
                Level::AnyPlace(_) => of_place.fill(number),
            }
        }
        Self { all, of_var, of_place }
    }

    pub fn of_var(&self, var: usize) -> usize {
        self.of_var[var]
    }

    /// From the top down.
    pub fn tie_of(&self, action: &Move) -> Tie {
        let mut tie: BTreeMap<usize, bool> = BTreeMap::new();
        tie.extend(action.needs.iter().map(|lit| (self.of_var[lit.var()], false)));
        tie.insert(self.of_place[action.from], false);
        if !action.is_goal() && !action.stays() {
            tie.extend([action.from, action.to].map(|place| (self.of_place[place], true)));
        }
        tie.extend(action.writes.iter().map(|lit| (self.of_var[lit.var()], true)));
        Vec::from_iter(tie)
    }

    /// The point's value at each level, from the top. `None` for a point that play doesn't reach.
    pub fn values(&self, point: &Point) -> Option<Vec<u32>> {
        self.all.iter().map(|level| level.value_at(point).map(|value| value as u32)).collect()
    }
}

/// Numbers the places so that few moves lead to a lower number.
fn in_story_order(model: &Model) -> Vec<usize> {
    let story = Relaxation::new(model).all_from(&model.start).moves;
    let met = story.into_iter().map(|index| model.moves[index].from);
    let places: IndexSet<Place, RandomState> = met.chain(0..model.places).collect();
    let mut places = Vec::from_iter(places);
    let ranks = ranks(model, |_| true);
    places.sort_by_key(|&place| ranks[place]);
    positions(places.into_iter())
}
