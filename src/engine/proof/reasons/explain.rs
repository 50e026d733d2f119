//! Finds the reason for what has been proved. It never decides anything, and says less where the cause is tangled.

use std::time::Duration;

use super::shortfall::{Shortfall, cover_of};
use super::{Cause, Cover, Obstacle, Reason, Rivalry};
use crate::engine::game::State;
use crate::engine::proof::engine::solve;
use crate::engine::proof::limits::Budget;
use crate::engine::proof::model::{Fact, Gap, Lists, Relaxation, Relaxed};
use crate::engine::proof::{Judge, Limits, Progress, Stopwatch};
use crate::engine::scene::{Role, Step};

/// For the search that shows which cover is in the way, where the relaxed game sees none. It is counted, not timed.
const COVER_SEARCH: Duration = Duration::from_millis(40);

/// The tables for explaining states of one game.
pub struct Explainer<'a> {
    pub(super) judge: &'a Judge,
    pub(super) relaxation: Relaxation<'a>,
    pub(super) writers: Lists,
}

impl Judge {
    /// Why the game can't be won in `state`: what it lacks for the ending that it is nearest to.
    pub fn why_stuck(&self, state: &State) -> String {
        Explainer::new(self).stuck(state).sentence(self.scene())
    }

    /// Why the game can't be won after a route from `start` whose last step is a point of no return.
    pub fn why_trap(&self, start: &State, route: &[Step]) -> String {
        let Some((&last, lead)) = route.split_last() else { return self.why_stuck(start) };
        let brink = start.clone().then(self.scene(), lead).unwrap_or_else(|| start.clone());
        Explainer::new(self).trap(&brink, last).sentence(self.scene())
    }

    /// All that stands between `after` and the ending that it is nearest to, of what was within reach `before`.
    pub fn obstacles(&self, before: &State, after: &State) -> Vec<Obstacle> {
        let explainer = Explainer::new(self);
        let earlier = explainer.relaxation.all_from(&self.pointer_point(before));
        let shortfall = explainer.shortfall(after);
        let Some(way) = shortfall.nearest(&self.goal_moves, |fact| earlier.reaches(fact)) else { return Vec::new() };
        shortfall.obstacles(&way, &earlier).collect()
    }

    /// For a route that ends at a dead end: the index of a step that lost the game, and why. `None` if it was lost
    /// from the start, or if that is undecided.
    pub fn losing_step(&self, start: &State, route: &[Step], limits: &Limits) -> Option<(usize, String)> {
        let stopwatch = Stopwatch::start(limits);
        // The game can be won after one step fewer than `first_unknown`, and can't after `lost` steps.
        let mut first_unknown = 0;
        let mut lost = route.len();
        while first_unknown < lost {
            let middle = usize::midpoint(first_unknown, lost);
            match self.progress(&start.clone().then(self.scene(), &route[..middle])?, &stopwatch.left()) {
                Progress::Winnable => first_unknown = middle + 1,
                Progress::Undecided => return None,
                Progress::Stuck | Progress::Lost | Progress::Finished => lost = middle,
            }
        }
        Some((lost.checked_sub(1)?, self.why_trap(start, &route[..lost])))
    }
}

impl<'a> Explainer<'a> {
    pub fn new(judge: &'a Judge) -> Self {
        let model = &judge.flat.model;
        Self { judge, relaxation: Relaxation::new(model), writers: model.writers() }
    }

    /// Leaves out moves that are known never to be made, so that no reason goes by way of one.
    #[must_use]
    pub fn without(self, is_impossible: impl Fn(usize) -> bool) -> Self {
        Self { relaxation: self.relaxation.without(is_impossible), ..self }
    }

    /// Why the game can't be won in `state`.
    pub fn stuck(&self, state: &State) -> Reason {
        let shortfall = self.shortfall(state);
        let cover = self.cover_in_the_way(state, &shortfall);
        if let Some(obstacle) = self.loss(&shortfall, &self.new_game_reach()) {
            return Reason::Stuck(Cause { obstacle, cover });
        }
        Reason::Unwinnable(match cover {
            Some(cover) => {
                Cause { obstacle: shortfall.what_keeps(&cover).unwrap_or(Obstacle::Covered), cover: Some(cover) }
            }
            None => any_cause(&shortfall, &self.judge.goal_moves),
        })
    }

    /// Why the game can't be won once `step` is taken in `before`.
    pub fn trap(&self, before: &State, step: Step) -> Reason {
        let Some(after) = before.clone().then(self.judge.scene(), &[step]) else { return self.stuck(before) };
        let shortfall = self.shortfall(&after);
        let cover = self.cover_in_the_way(&after, &shortfall);
        let earlier = self.relaxation.all_from(&self.judge.pointer_point(before));
        let obstacle = match self.loss(&shortfall, &earlier) {
            Some(Obstacle::Lacks(lack)) if before.meets(lack.wanted) => Obstacle::Undone(lack),
            // What stops the player on the spot says more than a short cut from some far place.
            Some(obstacle) => self.closed_choice(&shortfall, &earlier).unwrap_or(obstacle),
            None => Obstacle::Tangled(self.rivalries(before, step)),
        };
        Reason::Trap { step, cause: Cause { obstacle, cover } }
    }

    /// Why none of the moves `goals` can be reached from `state`, even with number keys.
    pub fn no_way(&self, state: &State, goals: &[usize]) -> Cause {
        any_cause(&Shortfall::new(self, state, self.judge.point(state)), goals)
    }

    /// What `state` has lost, of what it takes to get to the ending that it is nearest to.
    pub fn gaps(&self, state: &State) -> Vec<Gap> {
        let earlier = self.new_game_reach();
        let way = self.shortfall(state).nearest(&self.judge.goal_moves, |fact| earlier.reaches(fact));
        way.map(|way| way.gaps).unwrap_or_default()
    }

    fn shortfall<'s>(&'s self, state: &'s State) -> Shortfall<'s> {
        Shortfall::new(self, state, self.judge.pointer_point(state))
    }

    fn new_game_reach(&self) -> Relaxed<'a> {
        let model = &self.judge.flat.model;
        self.relaxation.all_from(&model.without_keys(model.start.clone()))
    }

    /// What stands in the way of the nearest ending, of all that was still within reach `earlier`.
    fn loss(&self, shortfall: &Shortfall<'_>, earlier: &Relaxed<'_>) -> Option<Obstacle> {
        let way = shortfall.nearest(&self.judge.goal_moves, |fact| earlier.reaches(fact))?;
        shortfall.obstacles(&way, earlier).next()
    }

    fn closed_choice(&self, shortfall: &Shortfall<'_>, earlier: &Relaxed<'_>) -> Option<Obstacle> {
        let way = shortfall.through_closed_choice(&self.judge.goal_moves, |fact| earlier.reaches(fact))?;
        shortfall.obstacles(&way, earlier).next()
    }

    /// A covered hotspot on a way that number keys would open.
    fn cover_in_the_way(&self, state: &State, shortfall: &Shortfall<'_>) -> Option<Cover> {
        let keys = self.judge.flat.model.keys?;
        match shortfall.nearest(&self.judge.goal_moves, |fact| fact == Fact::Holds(keys)) {
            Some(way) => shortfall.cover(&way),
            None => self.cover_on_a_key_route(state),
        }
    }

    fn cover_on_a_key_route(&self, state: &State) -> Option<Cover> {
        let judge = self.judge;
        let budget = Budget::start(&Limits { time: COVER_SEARCH, ..Limits::bare() });
        let path = solve(&judge.flat.model, judge.point(state), &judge.goal_moves, &budget).ok()??;
        let mut state = state.clone();
        for step in path.into_iter().map(|index| judge.flat.step(index)) {
            if let Some(cover) = cover_of(self, &state, step) {
                return Some(cover);
            }
            state.take(judge.scene(), step).ok()?;
        }
        None
    }

    /// What `step` takes away that other steps need.
    fn rivalries(&self, before: &State, step: Step) -> Vec<Rivalry> {
        let scene = self.judge.scene();
        let mut rivalries = Vec::new();
        for written in scene.rule(step).writes().into_iter().filter(|&written| !before.meets(written)) {
            let users = scene.steps_that(Role::Needs(!written.on), scene.thing_of(written.switch));
            let users: Vec<Step> = users.filter(|&user| user != step && !before.is_spent(scene, user)).collect();
            if !users.is_empty() {
                rivalries.push(Rivalry { written, users });
            }
        }
        rivalries
    }
}

/// What stands in the way of the nearest of `goals`, whether or not it ever was within reach.
fn any_cause(shortfall: &Shortfall<'_>, goals: &[usize]) -> Cause {
    if goals.is_empty() {
        return Cause { obstacle: Obstacle::NoStep, cover: None };
    }
    let is_one_in_reach = goals.iter().any(|&goal| shortfall.reach.first_lack(goal).is_none());
    match shortfall.nearest(goals, |_| true) {
        Some(way) if !is_one_in_reach => {
            let obstacle = shortfall.obstacles(&way, &shortfall.reach).next().unwrap_or(Obstacle::Covered);
            Cause { obstacle, cover: shortfall.cover(&way) }
        }
        _ => Cause { obstacle: Obstacle::Tangled(Vec::new()), cover: None },
    }
}
