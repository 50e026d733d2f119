use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use serde::Serialize;

use super::Route;
use super::engine::{self, Winning};
use super::explicit::tighten;
use super::limits::{Budget, Limits, Stop};
use super::model::{Flat, Move, Point};
use crate::engine::game::{Overlaps, State};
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
    /// The moves that win.
    pub(super) goal_moves: Vec<usize>,
    /// Made on first use, and shared with the judges of later revisions that have the same logic.
    winning: Arc<OnceLock<Winning>>,
}

/// A model of this many moves takes about half of the usual memory limit, with what is made from it.
const MOST_MOVES: usize = (1 << 30) / (6 * size_of::<Move>());

impl Judge {
    /// Fails for a game that is too large to model, which takes large dialogues that open in very many rooms.
    pub fn new(scene: Arc<Scene>, goals: Goals) -> Result<Self, Stop> {
        let overlaps = Overlaps::of(&scene).map_err(|_| Stop::Memory)?;
        let flat = Flat::new(&scene, overlaps, MOST_MOVES).ok_or(Stop::Memory)?;
        let mut endings: Vec<(EndingIx, Vec<usize>)> = scene.all().map(|ending| (ending, Vec::new())).collect();
        let mut goal_moves = Vec::new();
        for (index, _) in flat.model.moves.iter().enumerate().filter(|(_, action)| action.is_goal()) {
            if let Target::End(ending) = scene.rule(flat.step(index)).target {
                endings[ending.index()].1.push(index);
                goal_moves.extend(goals.wins(ending).then_some(index));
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
        let moves = |judge: &'_ Self| judge.endings.iter().map(|(_, moves)| moves.clone()).collect::<Vec<_>>();
        let is_same = self.flat.has_same_logic(&earlier.flat)
            && self.goal_moves == earlier.goal_moves
            && moves(self) == moves(earlier);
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
        let path =
            engine::solve(&self.flat.model, self.pointer_point(state), &self.goal_moves, &Budget::start(limits))?;
        Ok(if path.is_some() { Progress::Winnable } else { Progress::Stuck })
    }

    /// Like [`progress`](Self::progress), with a route. A game that is won needs the empty one.
    pub fn outlook(&self, state: &State, limits: &Limits) -> Outlook {
        match self.look_up(state) {
            Some(Progress::Finished) => return Outlook::Winnable(Route::new()),
            Some(Progress::Stuck | Progress::Lost) => return Outlook::Stuck,
            _ => {}
        }
        let (model, start) = (&self.flat.model, self.pointer_point(state));
        match engine::solve(model, start.clone(), &self.goal_moves, &Budget::start(limits)) {
            Ok(Some(path)) => {
                let route = self.replay(state, &tighten(model, &start, &path, |_| true));
                route.map_or(Outlook::Undecided(Stop::Time), |(route, _)| Outlook::Winnable(route))
            }
            Ok(None) => Outlook::Stuck,
            Err(stop) => Outlook::Undecided(stop),
        }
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
    pub(super) fn replay(&self, start: &State, path: &[usize]) -> Option<(Route, State)> {
        let (route, mut state): (Route, State) =
            (path.iter().map(|&index| self.flat.step(index)).collect(), start.clone());
        let (last, lead) = route.split_last()?;
        lead.iter().try_for_each(|&step| state.take(&self.scene, step)).ok()?;
        state.check(&self.scene, *last).ok()?;
        Some((route, state))
    }
}
