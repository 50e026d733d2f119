use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use serde::Serialize;

use super::Route;
use super::engine::{self, Winning, short_path};
use super::limits::{Budget, Limits, Stop};
use super::model::{Flat, Point, WORKING_COPIES};
use crate::engine::game::{Overlaps, State, TooManyOverlaps};
use crate::engine::scene::{EndingIx, Ix, Scene, Target};

/// The endings of a scene that count as winning.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Goals {
    winning: BTreeSet<EndingIx>,
    /// False when every ending counts only because nobody has said otherwise.
    pub is_chosen: bool,
}

impl Goals {
    pub fn every_ending(scene: &Scene) -> Self {
        Self { winning: scene.all().collect(), is_chosen: false }
    }

    pub fn only(endings: impl IntoIterator<Item = EndingIx>) -> Self {
        Self { winning: endings.into_iter().collect(), is_chosen: true }
    }

    pub fn wins(&self, ending: EndingIx) -> bool {
        self.winning.contains(&ending)
    }

    pub fn endings(&self) -> impl ExactSizeIterator<Item = EndingIx> {
        self.winning.iter().copied()
    }
}

/// How a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Progress {
    Stuck,
    /// At a losing ending.
    Lost,
    Undecided,
    Winnable,
    /// At a winning ending.
    Finished,
}

/// How a game that goes on stands, with the evidence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outlook {
    /// With a route from there to a winning ending.
    Winnable(Route),
    Stuck,
    Undecided(Stop),
}

/// Says whether states of one scene can still be won. It can be shared between threads.
#[derive(Debug)]
pub struct Judge {
    scene: Arc<Scene>,
    goals: Goals,
    pub(super) flat: Flat,
    /// The endings in the order of their ids, each with the moves that reach it.
    pub(super) endings: Vec<(EndingIx, Vec<usize>)>,
    /// The moves that win, in order.
    pub(super) goal_moves: Vec<usize>,
    /// Made on first use, and shared with the judges of later revisions that have the same logic.
    winning: Arc<OnceLock<Winning>>,
}

impl Judge {
    /// Fails for a game that is too large to model. That takes large dialogues that open in very many rooms, or
    /// thousands of one-shots that lie over each other.
    pub fn new(scene: Arc<Scene>, goals: Goals) -> Result<Self, Stop> {
        Self::within(scene, goals, &Limits::default())
    }

    /// Like [`new`](Self::new), within the memory of `limits`. The time that it takes is in proportion to that.
    pub fn within(scene: Arc<Scene>, goals: Goals, limits: &Limits) -> Result<Self, Stop> {
        let overlaps = Overlaps::of(&scene).map_err(|TooManyOverlaps| Stop::Overlaps)?;
        let most_bytes = limits.usable_memory() / (1 + WORKING_COPIES);
        let flat = Flat::new(&scene, overlaps, most_bytes).ok_or(Stop::Memory)?;
        let mut endings: Vec<(EndingIx, Vec<usize>)> = scene.all().map(|ending| (ending, Vec::new())).collect();
        let mut goal_moves = Vec::new();
        for (index, _) in flat.model.goals() {
            if let Target::End(ending) = scene.rule(flat.step(index)).target {
                endings[ending.index()].1.push(index);
                if goals.wins(ending) {
                    goal_moves.push(index);
                }
            }
        }
        endings.sort_by_key(|&(ending, _)| scene.id(ending));
        Ok(Self { scene, goals, flat, endings, goal_moves, winning: Arc::default() })
    }

    pub fn scene(&self) -> &Arc<Scene> {
        &self.scene
    }

    pub fn goals(&self) -> &Goals {
        &self.goals
    }

    /// What covers what.
    pub fn overlaps(&self) -> &Overlaps {
        &self.flat.overlaps
    }

    /// Takes over what `earlier` has worked out, if no edit since has touched the logic. Returns whether it did.
    pub fn inherit(&mut self, earlier: &Self) -> bool {
        let is_same = self.flat.has_same_logic(&earlier.flat)
            && self.goal_moves == earlier.goal_moves
            && self.endings.iter().map(|(_, moves)| moves).eq(earlier.endings.iter().map(|(_, moves)| moves));
        if is_same {
            self.winning = earlier.winning.clone();
        }
        is_same
    }

    /// Tries to work out the answers for all reachable states at once, so that each then costs a [look-up](Self::look_up).
    /// [`prove`](Self::prove) does that too.
    pub fn prepare(&self, limits: &Limits) {
        let budget = Budget::start(limits);
        self.winning(&budget).tabulate(&budget).ok();
    }

    pub(super) fn is_heir_of(&self, earlier: &Self) -> bool {
        Arc::ptr_eq(&self.winning, &earlier.winning)
    }

    /// How the game stands, if that is known without a search.
    pub fn look_up(&self, state: &State) -> Option<Progress> {
        if let Some(ending) = state.ending() {
            return Some(if self.goals.wins(ending) { Progress::Finished } else { Progress::Lost });
        }
        let is_winnable = self.winning.get()?.look_up(self.point(state))?;
        Some(if is_winnable { Progress::Winnable } else { Progress::Stuck })
    }

    /// How the game stands. This also works for states that play can't reach, such as edited saves.
    pub fn progress(&self, state: &State, limits: &Limits) -> Progress {
        self.decide(state, limits).unwrap_or(Progress::Undecided)
    }

    /// Like [`progress`](Self::progress), with the cause in place of "undecided".
    pub fn decide(&self, state: &State, limits: &Limits) -> Result<Progress, Stop> {
        if let Some(progress) = self.look_up(state) {
            return Ok(progress);
        }
        let start = self.pointer_point(state);
        let can_win = engine::is_solvable(&self.flat.model, start, &self.goal_moves, &Budget::start(limits))?;
        Ok(if can_win { Progress::Winnable } else { Progress::Stuck })
    }

    /// Like [`progress`](Self::progress), with a route of clicks that land. A game that is won needs the empty one.
    pub fn outlook(&self, state: &State, limits: &Limits) -> Outlook {
        match self.look_up(state) {
            Some(Progress::Finished) => Outlook::Winnable(Route::new()),
            Some(Progress::Stuck | Progress::Lost) => Outlook::Stuck,
            _ => self.search_for_win(state, &Budget::start(limits)).unwrap_or_else(Outlook::Undecided),
        }
    }

    /// Whether clicks that land are shown to lead from a game that goes on to an ending.
    pub fn can_click_to(&self, state: &State, ending: EndingIx, limits: &Limits) -> bool {
        let goals = self.endings.iter().find(|&&(other, _)| other == ending).map_or(&[][..], |(_, moves)| moves);
        let start = self.pointer_point(state);
        state.ending().is_none()
            && engine::is_solvable(&self.flat.model, start, goals, &Budget::start(limits)) == Ok(true)
    }

    fn search_for_win(&self, state: &State, budget: &Budget) -> Result<Outlook, Stop> {
        let Some(path) = short_path(&self.flat.model, &self.pointer_point(state), &self.goal_moves, budget)? else {
            return Ok(Outlook::Stuck);
        };
        let (route, _) = self.replay(state, &path)?;
        Ok(Outlook::Winnable(route))
    }

    /// The ending that a move leads to, by its place in [`Self::endings`].
    pub(super) fn ending_of(&self, index: usize) -> Option<usize> {
        let Target::End(ending) = self.scene.rule(self.flat.step(index)).target else { return None };
        self.endings.binary_search_by_key(&self.scene.id(ending), |&(other, _)| self.scene.id(other)).ok()
    }

    pub(super) fn is_winning_move(&self, index: usize) -> bool {
        self.goal_moves.binary_search(&index).is_ok()
    }

    pub(super) fn winning(&self, budget: &Budget) -> &Winning {
        // Later revisions inherit this, so an edit that cancels the question must not leave it half shrunk.
        self.winning.get_or_init(|| Winning::new(&self.flat.model, &self.goal_moves, &budget.uncancellable()))
    }

    pub(super) fn point(&self, state: &State) -> Point {
        self.flat.point(&self.scene, state)
    }

    /// The point from which to look for a win, which may only use clicks that land.
    pub(super) fn pointer_point(&self, state: &State) -> Point {
        self.flat.model.without_keys(self.point(state))
    }

    /// Plays a path by the game's own rules. Returns it as a route, with the state before its last step.
    pub(super) fn replay(&self, start: &State, path: &[usize]) -> Result<(Route, State), Stop> {
        let route: Route = path.iter().map(|&index| self.flat.step(index)).collect();
        let mut state = start.clone();
        for (position, (&step, &index)) in route.iter().zip(path).enumerate() {
            let is_by_key = self.flat.model.needs_keys(&self.flat.model.moves[index]);
            let can_get_at = is_by_key || self.overlaps().lands(&state, step);
            let is_last = position + 1 == route.len();
            let outcome = if is_last { state.check(&self.scene, step) } else { state.take(&self.scene, step) };
            if !can_get_at || outcome.is_err() {
                return Err(Stop::bug());
            }
        }
        Ok((route, state))
    }
}
