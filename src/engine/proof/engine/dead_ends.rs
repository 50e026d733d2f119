//! The tasks that decide the verdict and the points of no return.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::{Engine, lock};
use crate::engine::proof::explicit::{Searcher, TrapHunter, WorstCase, cautious_model, tighten};
use crate::engine::proof::limits::{Budget, Stop, turn_length};
use crate::engine::proof::model::{Path, Point};
use crate::engine::proof::symbolic::{self, EMPTY, Space};

/// What the diagrams showed, in paths of the small model.
pub(super) struct Mapped {
    wins: Vec<Path>,
    traps: Vec<Path>,
    /// Whether that is all there is.
    outcome: Result<(), Stop>,
}

impl Mapped {
    pub fn trap_steps(&self, engine: &Engine<'_>) -> BTreeSet<usize> {
        self.traps.iter().filter_map(|path| path.last()).map(|&index| engine.small_step(index)).collect()
    }
}

impl Engine<'_> {
    pub(super) fn map_dead_ends(&self, turn: &Budget) -> Mapped {
        let (mut wins, mut traps) = (Vec::new(), Vec::new());
        let outcome = if self.winning.is_safe_everywhere() {
            Ok(())
        } else {
            symbolic::explore(&self.winning.shrunk.model, turn, |mut space| {
                self.read_off(&mut space, &mut wins, &mut traps)
            })
        };
        Mapped { wins, traps, outcome }
    }

    fn read_off(&self, space: &mut Space<'_>, wins: &mut Vec<Path>, traps: &mut Vec<Path>) -> Result<(), Stop> {
        let small = &self.winning.shrunk.model;
        let winnable = self.winning.winnable(space)?;
        if !space.contains(winnable, &small.start) {
            self.note_unwinnable();
            return Ok(());
        }
        let mut reached: BTreeSet<usize> = self.findings().endings.keys().copied().collect();
        for (goal, action) in small.moves.iter().enumerate().filter(|(_, action)| action.is_goal()) {
            let ending = self.judge.endings.iter().position(|(_, moves)| moves.contains(&action.origin));
            let allowing = space.allowing(goal)?;
            if allowing != EMPTY && ending.is_some_and(|ending| reached.insert(ending)) {
                wins.push([space.path_into(allowing)?, vec![goal]].concat());
            }
        }

        self.findings().is_winnable = Some(true);

        let dead = space.outside(winnable)?;
        let mut known: BTreeSet<usize> = self.findings().traps.keys().copied().collect();
        let suspects = (0..small.moves.len()).filter(|&index| dead != EMPTY && !small.moves[index].is_goal());
        for trap in space.crossing(suspects.collect(), winnable, dead)? {
            if known.insert(self.small_step(trap)) {
                let brink = space.before(trap, dead, winnable)?;
                traps.push([space.path_into(brink)?, vec![trap]].concat());
            }
        }
        Ok(())
    }

    /// Turns the paths into routes of the whole game. That is left until the diagrams are done, and shared out.
    pub(super) fn record(&self, mapped: &Mapped) -> Result<(), Stop> {
        let wins = mapped.wins.par_iter().map(|path| self.note_win(path));
        let traps = mapped.traps.par_iter().map(|path| self.note_trap(path, |point| self.winning.look_up_small(point)));
        let unrecorded = wins.chain(traps).filter(Option::is_none).count();
        if mapped.outcome.is_ok() && unrecorded == 0 {
            self.findings().has_all_traps = true;
        }
        mapped.outcome
    }

    pub(super) fn search_for_win(&self, round: u32, turn: &Budget) -> Result<(), Stop> {
        let small = &self.winning.shrunk.model;
        match Searcher::new(small, round.into()).find(&small.without_keys(small.start.clone()), turn)? {
            Some(path) => drop(self.note_win(&path)),
            None => self.note_unwinnable(),
        }
        Ok(())
    }

    pub(super) fn hunt_traps(&self, round: u32, turn: &Budget) -> Result<(), Stop> {
        let small = &self.winning.shrunk.model;
        let Some(found) = lock(&self.small_win).clone() else { return Ok(()) };
        // A player who takes only what is needed is the likeliest to lack something elsewhere.
        let routes = [tighten(small, &small.start, &found, |_| true), found];
        let mut hunter = TrapHunter::new(small, round.into(), turn_length(round) / 4);
        let mut known: BTreeSet<usize> = self.findings().traps.keys().copied().collect();
        for route in routes.iter().cycle().take_while(|_| turn.is_left()) {
            if let Some(path) = hunter.stray(route, |index| known.contains(&self.small_step(index)), turn) {
                known.extend(path.last().map(|&index| self.small_step(index)));
                self.note_trap(&path, |point| hunter.is_winnable(point, turn));
            }
        }
        Ok(())
    }

    /// Once every move is either cleared or a known point of no return, the list of those is complete.
    pub(super) fn clear_moves(&self, round: u32, turn: &Budget) -> Result<(), Stop> {
        let small = &self.winning.shrunk.model;
        let is_trap = |index: usize| self.findings().traps.contains_key(&self.small_step(index));
        let suspects = || (0..small.moves.len()).filter(|&index| !small.moves[index].is_goal() && !is_trap(index));
        // One move that can't be cleared makes the rest pointless, until it turns out to be a trap.
        let is_hopeless = || suspects().any(|index| lock(&self.cleared).get(&index) == Some(&false));
        if is_hopeless() {
            return Ok(());
        }
        let cautious = cautious_model(small);
        let mut worst_case = WorstCase::new(small, &cautious, turn)?;
        for index in suspects().filter(|index| !lock(&self.cleared).contains_key(index)) {
            turn.check(0)?;
            let Ok(is_cleared) = worst_case.clears(index, &turn.slice(turn_length(round) / 4)) else { continue };
            lock(&self.cleared).insert(index, is_cleared);
            if !is_cleared {
                return Ok(());
            }
        }
        if suspects().all(|index| lock(&self.cleared).get(&index) == Some(&true)) {
            self.findings().has_all_traps = true;
        }
        Ok(())
    }

    fn note_win(&self, small_path: &[usize]) -> Option<()> {
        if self.winning.shrunk.model.is_for_pointer(small_path) {
            lock(&self.small_win).get_or_insert_with(|| small_path.to_vec());
        }
        self.learn_from(&self.winning.shrunk.lift(small_path)?);
        Some(())
    }

    /// `is_winnable` judges points of the small model, so that the route can be shortened and still end in a trap.
    fn note_trap(&self, small_path: &[usize], mut is_winnable: impl FnMut(&Point) -> Option<bool>) -> Option<()> {
        let (flat, shrunk) = (&self.judge.flat, &self.winning.shrunk);
        let path = shrunk.lift(small_path)?;
        let trap = *path.last()?;
        let mut judge = |point: Point| is_winnable(&shrunk.project(point)?);
        let is_brink = |point: &Point| {
            judge(point.after(&self.moves()[trap])) == Some(false) && judge(point.clone()) == Some(true)
        };
        let route = if self.budget.is_left() { tighten(&flat.model, &flat.model.start, &path, is_brink) } else { path };
        self.learn_from(&route);
        self.findings().traps.entry(flat.step_of[trap]).or_insert(route);
        Some(())
    }

    pub(super) fn note_unwinnable(&self) {
        let mut findings = self.findings();
        (findings.is_winnable, findings.has_all_traps) = (Some(false), true);
        // Where hotspots are covered, number keys may still get there.
        if self.judge.flat.model.keys.is_none() {
            for &goal in &self.judge.goal_moves {
                findings.takeable[self.judge.flat.step_of[goal]] = Some(false);
            }
        }
    }

    /// The step of a move of the small model.
    fn small_step(&self, index: usize) -> usize {
        self.judge.flat.step_of[self.winning.shrunk.model.moves[index].origin]
    }
}
