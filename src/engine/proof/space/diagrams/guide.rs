//! How far a point seems to be from the start, going by a game in which nothing is ever lost.

use fixedbitset::FixedBitSet;

use super::levels::Levels;
use super::relations::{Relations, Touch};
use crate::engine::proof::model::{Lists, Model, Relaxation};

/// Counting each condition anew can double a distance at every move.
const FURTHEST: u64 = 1 << 40;
const MOST_ROUNDS: usize = 32;
/// With more values times moves than this, plans are left out, and distances alone guide.
const MOST_PLAN_BITS: usize = 1 << 27;

/// A *fact* is a value of a level, numbered through all the levels.
pub struct Guide {
    first_facts: Vec<usize>,
    /// For each fact, how many moves it takes, counting those for each condition anew.
    distances: Vec<u64>,
    /// For each fact, the moves that it takes.
    plans: Vec<FixedBitSet>,
    /// For each fact, the moves that can leave it. Each move is only listed for its most telling level.
    leaving_with: Lists,
}

impl Guide {
    pub fn new(model: &Model, levels: &Levels, relations: &Relations, start: &[u32]) -> Self {
        let mut first_facts = Vec::new();
        let mut facts = 0;
        for level in &levels.all {
            first_facts.push(facts);
            facts += level.width();
        }
        let mut entries = Vec::new();
        for index in (0..model.moves.len()).filter(|&index| !model.moves[index].is_goal()) {
            let left = |&touch: &Touch| {
                foldhash::HashSet::from_iter(
                    relations.changes(touch).iter().map(|&(_, to)| first_facts[touch.level] + to),
                )
            };
            let share_left = |touch: &&Touch| left(touch).len() * facts / levels.all[touch.level].width();
            let telling = relations.touches[index].iter().min_by_key(share_left);
            entries.extend(telling.into_iter().flat_map(left).map(|fact| (fact, index)));
        }
        let planned_moves = if facts * model.moves.len() > MOST_PLAN_BITS { 0 } else { model.moves.len() };
        let mut guide = Self {
            first_facts,
            distances: vec![FURTHEST; facts],
            plans: vec![FixedBitSet::with_capacity(planned_moves); facts],
            leaving_with: Lists::new(facts, || entries.iter().copied()),
        };
        for (level, &value) in start.iter().enumerate() {
            guide.distances[guide.first_facts[level] + value as usize] = 0;
        }
        let story = Relaxation::new(model).all_from(&model.start).moves;
        for _ in 0..MOST_ROUNDS {
            let before = guide.distances.clone();
            for &index in &story {
                guide.learn_from(index, relations);
            }
            if guide.distances == before {
                break;
            }
        }
        guide
    }

    /// Brings nearer each fact that the move gives more cheaply than was known.
    fn learn_from(&mut self, index: usize, relations: &Relations) {
        let touches = &relations.touches[index];
        let nearest_source = |&touch: &Touch| {
            let sources = relations.changes(touch).iter().map(|&(from, _)| self.first_facts[touch.level] + from);
            sources.min_by_key(|&fact| self.distances[fact])
        };
        let Some(mut sources) = touches.iter().map(nearest_source).collect::<Option<Vec<usize>>>() else { return };
        for (position, &touch) in touches.iter().enumerate() {
            let nearest = sources[position];
            for &(from, to) in relations.changes(touch).iter().filter(|(from, to)| from != to) {
                sources[position] = self.first_facts[touch.level] + from;
                let fact = self.first_facts[touch.level] + to;
                let distance = 1 + sources.iter().map(|&source| self.distances[source]).sum::<u64>();
                if distance < self.distances[fact] {
                    self.distances[fact] = distance;
                    self.plans[fact] = self.plan(sources.iter().copied());
                    if index < self.plans[fact].len() {
                        self.plans[fact].insert(index);
                    }
                }
            }
            sources[position] = nearest;
        }
    }

    fn plan(&self, facts: impl Iterator<Item = usize>) -> FixedBitSet {
        let mut plan = FixedBitSet::new();
        for fact in facts {
            plan.union_with(&self.plans[fact]);
        }
        plan
    }

    /// `point` is a value for each level.
    pub fn facts<'a>(&'a self, point: &'a [u32]) -> impl Iterator<Item = usize> + 'a {
        self.first_facts.iter().zip(point).map(|(first, &value)| first + value as usize)
    }

    pub fn distance_of(&self, level: usize, value: usize) -> u64 {
        self.distances[self.first_facts[level] + value]
    }

    pub fn distance(&self, point: &[u32]) -> u64 {
        self.facts(point).map(|fact| self.distances[fact]).sum()
    }

    /// Unlike the distance, this counts a move once, however many things depend on it.
    pub fn plan_length(&self, point: &[u32]) -> usize {
        self.plan(self.facts(point).filter(|&fact| self.distances[fact] > 0)).count_ones(..)
    }

    pub fn moves_that_may_lead_to<'a>(&'a self, point: &'a [u32]) -> impl Iterator<Item = usize> + 'a {
        self.facts(point).flat_map(|fact| self.leaving_with.get(fact))
    }
}
