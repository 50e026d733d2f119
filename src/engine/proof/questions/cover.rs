//! Routes that together take every step that can be taken.

use crate::engine::proof::engine::solve;
use crate::engine::proof::limits::{Budget, check_length};
use crate::engine::proof::model::{Lists, Model, Move, Path, Point, Relaxation, Walker, ranks};
use crate::engine::proof::{Judge, Limits, Route, Stop};
use crate::engine::scene::Step;

/// What a step takes in a route, and as a line of a script.
const BYTES_PER_STEP: usize = 64;

impl Judge {
    /// Routes from a new game through every reachable step that isn't `seen`, and what cut that short, if anything.
    pub fn cover(&self, seen: impl Fn(Step) -> bool, limits: &Limits) -> (Vec<Route>, Option<Stop>) {
        let model = &self.flat.model;
        let ranks = ranks(model, |_| true);
        let mut coverer = Coverer {
            model,
            step_of: &self.flat.step_of,
            budget: Budget::start(limits),
            is_seen: self.flat.steps.iter().map(|&step| seen(step)).collect(),
            moves_by_rank: model.group_moves(model.places, |action| [ranks[action.from]]),
            ranks,
            walker: Walker::new(model),
            relaxation: Relaxation::new(model),
        };
        let mut routes = Vec::new();
        loop {
            match coverer.next_path() {
                Ok(path) if path.is_empty() => return (routes, None),
                Ok(path) => {
                    coverer.budget = coverer.budget.less(path.len() * BYTES_PER_STEP);
                    routes.push(path.into_iter().map(|index| self.flat.step(index)).collect());
                }
                Err(stop) => return (routes, Some(stop)),
            }
        }
    }
}

struct Coverer<'a> {
    model: &'a Model,
    step_of: &'a [usize],
    budget: Budget,
    /// For each step.
    is_seen: Vec<bool>,
    /// Places have one rank when the player can go to and fro between them, as in one chapter.
    ranks: Vec<usize>,
    moves_by_rank: Lists,
    walker: Walker,
    relaxation: Relaxation<'a>,
}

impl Coverer<'_> {
    /// A path from a new game through as many new steps as it can get to. It is empty once there are none.
    fn next_path(&mut self) -> Result<Path, Stop> {
        let model = self.model;
        let mut point = model.start.clone();
        let mut path = Path::new();
        while path.last().is_none_or(|&last| !model.moves[last].is_goal()) && check_length(path.len()).is_ok() {
            let more = match self.way_to_something_new(&point) {
                Ok(Some(more)) => more,
                Err(stop) if path.is_empty() || stop == Stop::Bug => return Err(stop),
                Ok(None) | Err(_) => break,
            };
            for index in more {
                point.apply(&model.moves[index]);
                self.is_seen[self.step_of[index]] = true;
                path.push(index);
            }
        }
        Ok(path)
    }

    /// A path that ends with a new move: a near one if possible, and one that closes the way back only at last.
    fn way_to_something_new(&mut self, point: &Point) -> Result<Option<Path>, Stop> {
        self.budget.check(BYTES_PER_STEP)?;
        if let Some(path) = self.walk_to_new_move(point) {
            return Ok(Some(path));
        }
        // A search costs as much as its model is large, so this chapter is asked before the whole game is.
        let model = self.model;
        let here = self.moves_by_rank.get(self.ranks[point.place]).map(|index| model.moves[index].clone());
        let chapter = Model::new(model.places, model.rooms, here.collect(), point.clone());
        let mut new = Relaxation::new(&chapter).all_from(point).moves;
        new.retain(|&index| self.is_new(chapter.moves[index].origin) && !chapter.moves[index].is_goal());
        let (staying, leaving) =
            new.into_iter().partition(|&index| stays_in_chapter(&self.ranks, &chapter.moves[index]));
        if let Some(path) = self.search(&chapter, point, [staying, leaving])? {
            return Ok(Some(path));
        }
        let new = self.relaxation.all_from(point).moves.into_iter().filter(|&index| self.is_new(index));
        let (endings, others) = new.partition(|&index| model.moves[index].is_goal());
        self.search(model, point, [others, endings])
    }

    fn walk_to_new_move(&mut self, point: &Point) -> Option<Path> {
        let model = self.model;
        let is_open = |action: &Move| stays_in_chapter(&self.ranks, action) && point.holds_all(&action.needs);
        let is_passage = |_, action: &Move| is_open(action) && point.holds_all(&action.writes);
        let is_wanted = |&(index, action): &(usize, &Move)| !self.is_seen[self.step_of[index]] && is_open(action);
        let (index, action) =
            self.walker.explore(model, point.place, is_passage, |place| model.leaving(place).find(is_wanted))?;
        let mut path = self.walker.way_to(model, action.from);
        path.push(index);
        Some(path)
    }

    /// A path to one of the first goals, or else to one of the second.
    fn search(&self, model: &Model, point: &Point, goals: [Vec<usize>; 2]) -> Result<Option<Path>, Stop> {
        for goals in goals.iter().filter(|goals| !goals.is_empty()) {
            if let Some(path) = solve(model, point.clone(), goals, &self.budget)? {
                return Ok(Some(path));
            }
        }
        Ok(None)
    }

    fn is_new(&self, index: usize) -> bool {
        !self.is_seen[self.step_of[index]]
    }
}

fn stays_in_chapter(ranks: &[usize], action: &Move) -> bool {
    !action.is_goal() && ranks[action.from] == ranks[action.to]
}
