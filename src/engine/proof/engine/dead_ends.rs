//! The tasks that decide the verdict and the points of no return.

use std::collections::BTreeSet;

use super::{Evidence, Prover};
use crate::engine::proof::explicit::{Searcher, TrapHunter, WorstCase, cautious_model, tighten};
use crate::engine::proof::limits::{Budget, Stop, turn_length};
use crate::engine::proof::model::{Model, Path, Point};
use crate::engine::proof::symbolic::{self, EMPTY, Space};
use crate::engine::sync::lock;

/// One search inside a turn gets this fraction of it.
const SEARCHES_PER_TURN: u32 = 4;

/// What the diagrams showed. Making routes of it is left until they are done, so that it can be shared out.
pub(super) struct Mapped {
    pub discoveries: Vec<Discovery>,
    pub trap_steps: BTreeSet<usize>,
    /// Whether that is all there is.
    outcome: Result<(), Stop>,
}

/// A move of the small model, with a path that ends in it or what kept that from being found.
pub(super) enum Discovery {
    Win(usize, Result<Path, Stop>),
    Trap(usize, Result<Path, Stop>),
}

impl Prover<'_> {
    pub(super) fn map_dead_ends(&self, turn: &Budget) -> Mapped {
        let mut mapped = Mapped { discoveries: Vec::new(), trap_steps: self.trap_steps(), outcome: Ok(()) };
        if self.winning.is_safe_everywhere() {
            self.findings().is_winnable = Some(true);
        } else {
            mapped.outcome = symbolic::explore(self.small(), turn, |mut space| self.read_off(&mut space, &mut mapped));
        }
        mapped
    }

    fn read_off(&self, space: &mut Space<'_>, mapped: &mut Mapped) -> Result<(), Stop> {
        let small = self.small();
        let winnable = self.winning.winnable(space)?;
        if !space.contains(winnable, &small.start) {
            self.note_unwinnable();
            return Ok(());
        }
        self.findings().is_winnable = Some(true);

        let dead = space.outside(winnable)?;
        let mut traps = Vec::new();
        if dead != EMPTY {
            let suspects = (0..small.moves.len()).filter(|&index| !small.moves[index].is_goal());
            traps = space.crossing(suspects.collect(), winnable, dead)?;
        }
        let wins = self.paths_to_new_endings(&self.winning.shrunk, space);
        mapped.discoveries.extend(wins.into_iter().map(|(goal, path)| Discovery::Win(goal, path)));

        let mut room_for_steps = self.findings().room_for_steps;
        for trap in traps {
            if !mapped.trap_steps.insert(self.small_step(trap)) {
                continue;
            }
            let brink = space.before(trap, dead, winnable)?;
            let path = if room_for_steps == 0 { Err(Stop::LongRoute) } else { space.path_through(brink, trap) };
            match &path {
                Ok(path) => room_for_steps = room_for_steps.saturating_sub(path.len()),
                Err(Stop::LongRoute) => {}
                Err(stop) => return Err(*stop),
            }
            mapped.discoveries.push(Discovery::Trap(trap, path));
        }
        Ok(())
    }

    pub(super) fn record(&self, discovery: &Discovery) -> Result<(), Stop> {
        match discovery {
            Discovery::Win(goal, path) => self.note_win(*goal, path.clone()),
            Discovery::Trap(trap, path) => {
                self.note_trap(*trap, path.clone(), |point| self.winning.look_up_small(point))
            }
        }
    }

    /// For when the discoveries have been recorded, as far as the time allowed.
    pub(super) fn conclude(&self, mapped: &Mapped) -> Result<(), Stop> {
        mapped.outcome?;
        let mut findings = self.findings();
        if mapped.trap_steps.iter().all(|step| findings.traps.contains_key(step)) {
            findings.has_all_traps = true;
        }
        Ok(())
    }

    pub(super) fn search_for_win(&self, round: u32, turn: &Budget) -> Result<(), Stop> {
        let small = self.small();
        let found = Searcher::new(small, round.into()).find(&small.without_keys(small.start.clone()), turn)?;
        match found.as_deref() {
            Some(path @ &[.., goal]) => self.note_win(goal, Ok(path.to_vec()))?,
            _ => self.note_unwinnable(),
        }
        Ok(())
    }

    pub(super) fn hunt_traps(&self, round: u32, turn: &Budget) -> Result<(), Stop> {
        let small = self.small();
        let Some(win) = lock(&self.small_win).clone() else { return Ok(()) };
        // A player who takes only what is needed is the likeliest to lack something elsewhere.
        let routes = [tighten(small, &small.start, &win, turn, |_| true), win];
        let mut hunter = TrapHunter::new(small, round.into(), turn_length(round) / SEARCHES_PER_TURN);
        let mut known = self.trap_steps();
        for route in routes.iter().cycle() {
            turn.check(0)?;
            let found = hunter.stray(route, |index| known.contains(&self.small_step(index)), turn);
            if let Some(path @ &[.., trap]) = found.as_deref() {
                known.insert(self.small_step(trap));
                self.note_trap(trap, Ok(path.to_vec()), |point| hunter.is_winnable(point, turn))?;
            }
        }
        Ok(())
    }

    /// Once every move is either cleared or a known point of no return, the list of those is complete.
    pub(super) fn clear_moves(&self, round: u32, turn: &Budget) -> Result<(), Stop> {
        let small = self.small();
        let is_trap = |index: usize| self.findings().traps.contains_key(&self.small_step(index));
        let suspects = || (0..small.moves.len()).filter(|&index| !small.moves[index].is_goal() && !is_trap(index));
        let is_cleared = |index: usize| lock(&self.cleared).get(&index).copied();
        // One move that can't be cleared makes the rest pointless, until it turns out to be a trap.
        if suspects().any(|index| is_cleared(index) == Some(false)) {
            return Ok(());
        }
        turn.check(2 * small.working_bytes())?;
        let cautious = cautious_model(small);
        let mut worst_case = WorstCase::new(small, &cautious, turn)?;
        for index in suspects().filter(|&index| is_cleared(index).is_none()) {
            turn.check(0)?;
            let patience = turn.slice(turn_length(round) / SEARCHES_PER_TURN);
            let Ok(clears) = worst_case.clears(index, &patience) else { continue };
            lock(&self.cleared).insert(index, clears);
            if !clears {
                return Ok(());
            }
        }
        if suspects().all(|index| is_cleared(index) == Some(true)) {
            self.findings().has_all_traps = true;
        }
        Ok(())
    }

    fn note_win(&self, goal: usize, small_path: Result<Path, Stop>) -> Result<(), Stop> {
        if let Ok(path) = &small_path
            && self.small().is_for_pointer(path)
        {
            lock(&self.small_win).get_or_insert_with(|| path.clone());
            self.findings().is_winnable = Some(true);
        }
        self.record_path_to(&self.winning.shrunk, goal, small_path)
    }

    /// `is_winnable` judges points of the small model, so that the route can be shortened and still end in a trap.
    fn note_trap(
        &self,
        small_trap: usize,
        small_path: Result<Path, Stop>,
        mut is_winnable: impl FnMut(&Point) -> Option<bool>,
    ) -> Result<(), Stop> {
        let model = &self.judge.flat.model;
        let shrunk = &self.winning.shrunk;
        let trap = &model.moves[self.small().moves[small_trap].origin];
        let mut can_win = |point: Point| is_winnable(&shrunk.project(point)?);
        let is_brink =
            |point: &Point| can_win(point.after(trap)) == Some(false) && can_win(point.clone()) == Some(true);
        let evidence = match self.lift(shrunk, small_path) {
            Ok(path) => {
                let route = tighten(model, &model.start, &path, &self.budget, is_brink);
                self.learn_from(&route);
                self.findings().keep(&route)
            }
            Err(Stop::LongRoute) => Evidence::TooLong,
            Err(stop) => return Err(stop),
        };
        self.findings().traps.entry(self.small_step(small_trap)).or_insert(evidence);
        Ok(())
    }

    fn note_unwinnable(&self) {
        let flat = &self.judge.flat;
        let mut findings = self.findings();
        findings.is_winnable = Some(false);
        findings.has_all_traps = true;
        // Where hotspots are covered, number keys may still get there.
        if flat.model.keys.is_none() {
            for &goal in &self.judge.goal_moves {
                findings.takeable[flat.step_of[goal]] = Some(false);
            }
        }
    }

    /// The steps that are known to be points of no return.
    pub(super) fn trap_steps(&self) -> BTreeSet<usize> {
        self.findings().traps.keys().copied().collect()
    }

    /// The game, shrunk for the question whether it can be won.
    fn small(&self) -> &Model {
        &self.winning.shrunk.model
    }

    /// The step of a move of the small model.
    fn small_step(&self, index: usize) -> usize {
        self.judge.flat.step_of[self.small().moves[index].origin]
    }
}
