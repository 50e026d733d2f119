//! For a goal that even the relaxed game can't reach: the least that would have to be granted.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::HashSet;

use super::{Fact, Model, Point, Relaxation};

/// Working out the gaps of each goal takes a pass over its plan, so only the cheapest few are compared.
const MOST_GOALS_COMPARED: usize = 32;

/// How good an explanation it is that a fact is missing, the best first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Blame {
    /// Nothing is missing.
    #[default]
    None,
    /// Nothing that is left to do would give it.
    Root,
    /// Something would give it, but that lacks something in turn.
    Consequence,
    Room,
    Node,
}

/// A fact that is out of reach, and the move that needs it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gap {
    pub fact: Fact,
    pub user: usize,
    pub blame: Blame,
}

/// A way to a goal in the relaxed game, if its gaps were filled.
#[derive(Debug)]
pub struct BrokenWay {
    pub goal: usize,
    /// In the order that the way comes to them.
    pub gaps: Vec<Gap>,
    length: usize,
}

/// What it takes to come by a fact. What several needs share counts for each, so this only guides the search.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Cost {
    worst: Blame,
    gaps: u32,
    steps: u32,
}

impl Cost {
    const STEP: Self = Self { worst: Blame::None, gaps: 0, steps: 1 };

    fn plus(self, other: Self) -> Self {
        Self {
            worst: self.worst.max(other.worst),
            gaps: self.gaps.saturating_add(other.gaps),
            steps: self.steps.saturating_add(other.steps),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Source {
    Given,
    Granted(Blame),
    Move(u32),
}

/// Dijkstra's search over facts.
struct Search<'a> {
    model: &'a Model,
    /// For each fact that is settled, the cheapest way to come by it.
    sources: Vec<Option<Source>>,
    queue: BinaryHeap<Reverse<(Cost, Fact, Source)>>,
}

impl Relaxation<'_> {
    /// Of the moves that are wanted as goals, the one that `point` is nearest to: with the most telling gaps, then the
    /// fewest, then the fewest steps. `blame` says which facts may be taken as gaps.
    pub fn nearest_goal(
        &self,
        point: &Point,
        is_goal: impl Fn(usize) -> bool,
        blame: impl Fn(Fact) -> Option<Blame>,
    ) -> Option<BrokenWay> {
        let model = self.model();
        let mut search = Search { model, sources: vec![None; model.fact_count()], queue: BinaryHeap::new() };
        let facts = model.facts().filter(|&fact| self.waiting_for(fact).next().is_some());
        for fact in facts {
            if point.has(fact) {
                search.offer(fact, Cost::default(), Source::Given);
            } else if let Some(worst) = blame(fact) {
                search.offer(fact, Cost { worst, gaps: 1, steps: 0 }, Source::Granted(worst));
            }
        }

        let mut missing = self.conditions().to_vec();
        let mut costs = vec![Cost::STEP; model.moves.len()];
        let mut goals = Vec::new();
        while let Some((fact, cost)) = search.settle_next() {
            for index in self.waiting_for(fact) {
                costs[index] = costs[index].plus(cost);
                missing[index] -= 1;
                if missing[index] > 0 {
                    continue;
                }
                if is_goal(index) {
                    goals.push(index);
                }
                for given in model.moves[index].gives() {
                    search.offer(given, costs[index], Source::Move(index as u32));
                }
            }
        }
        goals.sort_by_key(|&goal| costs[goal]);
        let ways = goals.into_iter().take(MOST_GOALS_COMPARED).map(|goal| search.way_to(goal));
        ways.min_by_key(|way| (costs[way.goal].worst, way.gaps.len(), way.length))
    }
}

impl Search<'_> {
    fn offer(&mut self, fact: Fact, cost: Cost, source: Source) {
        if self.sources[self.model.index_of(fact)].is_none() {
            self.queue.push(Reverse((cost, fact, source)));
        }
    }

    fn settle_next(&mut self) -> Option<(Fact, Cost)> {
        loop {
            let Reverse((cost, fact, source)) = self.queue.pop()?;
            let settled = &mut self.sources[self.model.index_of(fact)];
            if settled.is_none() {
                *settled = Some(source);
                return Some((fact, cost));
            }
        }
    }

    fn way_to(&self, goal: usize) -> BrokenWay {
        let needs_of = |user: usize| self.model.moves[user].asks().rev().map(move |fact| (fact, user));
        let mut gaps = Vec::new();
        let mut moves = HashSet::from_iter([goal]);
        let mut seen = HashSet::default();
        // Depth first, so the way to a move's place comes before what the move needs there.
        let mut open: Vec<(Fact, usize)> = needs_of(goal).collect();
        while let Some((fact, user)) = open.pop() {
            if !seen.insert(fact) {
                continue;
            }
            match self.sources[self.model.index_of(fact)] {
                Some(Source::Granted(blame)) => gaps.push(Gap { fact, user, blame }),
                Some(Source::Move(index)) => {
                    moves.insert(index as usize);
                    open.extend(needs_of(index as usize));
                }
                Some(Source::Given) | None => {}
            }
        }
        BrokenWay { goal, gaps, length: moves.len() }
    }
}
