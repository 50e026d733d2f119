//! Routes that together take every step that can be taken.

use crate::engine::proof::engine::solve;
use crate::engine::proof::limits::Budget;
use crate::engine::proof::model::{Lists, Model, Move, Path, Point, Relaxation, Walker, ranks};
use crate::engine::proof::{Judge, Limits, Route, Stop};
use crate::engine::scene::Step;

struct Coverer<'a> {
    model: &'a Model,
    budget: Budget,
    /// Places have one rank when the player can go to and fro between them, as in one chapter.
    ranks: Vec<usize>,
    moves_by_rank: Lists,
    walker: Walker,
    relaxation: Relaxation<'a>,
}

impl Judge {
    /// Routes from a new game through every reachable step that isn't `seen`, and whether they are known to be all.
    pub fn cover(&self, seen: impl Fn(Step) -> bool, limits: &Limits) -> (Vec<Route>, bool) {
        let (flat, model) = (&self.flat, &self.flat.model);
        let (mut is_seen, ranks): (Vec<bool>, _) =
            (flat.steps.iter().map(|&step| seen(step)).collect(), ranks(model, |_| true));
        let moves_by_rank = model.group_moves(model.places, |action| [ranks[action.from]]);
        let (walker, relaxation) = (Walker::new(model), Relaxation::new(model));
        let mut coverer = Coverer { model, budget: Budget::start(limits), ranks, moves_by_rank, walker, relaxation };

        let mut routes = Vec::new();
        loop {
            let (mut point, mut path) = (model.start.clone(), Path::new());
            while path.last().is_none_or(|&last| !model.moves[last].is_goal()) {
                let more = match coverer.way_to_news(&point, |index| !is_seen[flat.step_of[index]]) {
                    Ok(Some(more)) => more,
                    outcome if path.is_empty() => return (routes, outcome.is_ok()),
                    _ => break,
                };
                for index in more {
                    point.apply(&model.moves[index]);
                    is_seen[flat.step_of[index]] = true;
                    path.push(index);
                }
            }
            routes.push(path.into_iter().map(|index| flat.step(index)).collect());
        }
    }
}

impl Coverer<'_> {
    /// A path that ends with a new move: a near one if possible, and one that closes the way back only at last.
    fn way_to_news(&mut self, point: &Point, is_new: impl Fn(usize) -> bool) -> Result<Option<Path>, Stop> {
        let (model, ranks, budget) = (self.model, &self.ranks, &self.budget);
        let stays_here = |action: &Move| !action.is_goal() && ranks[action.from] == ranks[action.to];
        let is_open = |action: &Move| stays_here(action) && point.holds_all(&action.needs);
        let is_passage = |_, action: &Move| is_open(action) && point.holds_all(&action.writes);
        let new_at = |place| model.leaving(place).find(|&(index, action)| is_new(index) && is_open(action));
        if let Some((index, action)) = self.walker.explore(model, point.place, is_passage, new_at) {
            return Ok(Some([self.walker.way_to(model, action.from), vec![index]].concat()));
        }

        // A search costs as much as its model is large, so this chapter is asked before the whole game is.
        let here = self.moves_by_rank.get(ranks[point.place]).map(|index| model.moves[index].clone());
        let chapter = Model::new(model.places, model.rooms, here.collect(), point.clone());
        let mut news = Relaxation::new(&chapter).all_from(point).moves;
        news.retain(|&index| is_new(chapter.moves[index].origin) && !chapter.moves[index].is_goal());
        let (staying, leaving): (Vec<_>, Vec<_>) =
            news.into_iter().partition(|&index| stays_here(&chapter.moves[index]));
        let ask = |model: &Model, goals: &[usize]| {
            if goals.is_empty() { None } else { solve(model, point.clone(), goals, budget).transpose() }
        };
        let anywhere = || {
            let news = self.relaxation.all_from(point).moves.into_iter().filter(|&index| is_new(index));
            let (endings, others): (Vec<_>, Vec<_>) = news.partition(|&index| model.moves[index].is_goal());
            ask(model, &others).or_else(|| ask(model, &endings))
        };
        ask(&chapter, &staying).or_else(|| ask(&chapter, &leaving)).or_else(anywhere).transpose()
    }
}
