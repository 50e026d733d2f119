//! The tasks that decide which steps can ever be taken. All other content follows from that.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::Prover;
use super::solve::{shrink, solve};
use crate::engine::proof::explicit::Tourist;
use crate::engine::proof::limits::{Budget, Stop, turn_length};
use crate::engine::proof::model::Relaxation;
use crate::engine::proof::shrink::Shrunk;
use crate::engine::proof::symbolic::{self, EMPTY, Space};

/// For each round, how many tours in a row may find nothing new. Later rounds are like the last.
const FRUITLESS_TOURS: [u32; 5] = [1, 8, 64, 512, 4096];
/// A turn is split between at most this many questions about single steps.
const MOST_SHARES: usize = 16;

impl Prover<'_> {
    pub(super) fn rule_out_by_relaxation(&self) {
        let flat = &self.judge.flat;
        let mut findings = self.findings();
        findings.takeable.fill(Some(false));
        for index in Relaxation::new(&flat.model).all_from(&flat.model.start).moves {
            findings.takeable[flat.step_of[index]] = None;
        }
    }

    /// Tours for as long as that keeps paying. Later rounds try longer.
    pub(super) fn tour(&self, round: u32, traps: &BTreeSet<usize>, turn: &Budget) -> Result<(), Stop> {
        let flat = &self.judge.flat;
        let patience = FRUITLESS_TOURS[(round as usize).min(FRUITLESS_TOURS.len() - 1)];
        let mut tourist = Tourist::new(&flat.model, |index| traps.contains(&flat.step_of[index]), round.into());
        let mut fruitless = 0;
        while fruitless < patience && turn.is_left() && self.findings().has_open_steps() {
            let found = tourist.tour(turn);
            fruitless = if found.open_moves.is_empty() { fruitless + 1 } else { 0 };
            for path in &found.paths_to_endings {
                self.learn_from(path);
            }
            for index in found.open_moves {
                self.learn_of(index);
            }
        }
        Ok(())
    }

    /// Asks the diagrams about all the open steps at once.
    pub(super) fn map_rest(&self, turn: &Budget) -> Result<(), Stop> {
        let model = &self.judge.flat.model;
        let open: Vec<usize> = self.findings().open_steps().collect();
        if open.is_empty() {
            return Ok(());
        }
        turn.check(0)?;
        let goals: Vec<usize> = open.iter().flat_map(|&step| self.moves_of.get(step)).collect();
        let shrunk = shrink(model, model.start.clone(), &goals, turn)?;
        symbolic::explore(&shrunk.model, &turn.less(shrunk.bytes()), |mut space| {
            self.read_off_steps(&shrunk, &mut space, &open)?;
            let discoveries = self.paths_to_new_endings(&shrunk, &mut space);
            discoveries.into_iter().try_for_each(|(goal, path)| self.record_path_to(&shrunk, goal, path))
        })
    }

    /// The goals of `shrunk` are the moves of the `open` steps.
    fn read_off_steps(&self, shrunk: &Shrunk, space: &mut Space<'_>, open: &[usize]) -> Result<(), Stop> {
        for (goal, action) in shrunk.model.goals() {
            if space.allowing(goal)? != EMPTY {
                self.learn_of(action.origin);
            }
        }
        let mut findings = self.findings();
        for &step in open {
            findings.takeable[step].get_or_insert(false);
        }
        Ok(())
    }

    /// Asks about the open steps one at a time, endings first. Each question shrinks in its own way.
    pub(super) fn search_for_rest(&self, round: u32, turn: &Budget) -> Result<(), Stop> {
        let model = &self.judge.flat.model;
        let mut open: Vec<usize> = self.findings().open_steps().collect();
        Rng::with_seed(round.into()).shuffle(&mut open);
        open.sort_by_key(|&step| !self.moves_of.get(step).any(|index| model.moves[index].is_goal()));
        let share = turn_length(round) / open.len().clamp(1, MOST_SHARES) as u32;
        let mut could_go_further = false;
        for step in open {
            turn.check(0)?;
            if self.findings().takeable[step].is_some() {
                continue;
            }
            let goals: Vec<usize> = self.moves_of.get(step).collect();
            match solve(model, model.start.clone(), &goals, &turn.slice(share)) {
                Ok(Some(path)) => self.learn_from(&path),
                Ok(None) => self.findings().takeable[step] = Some(false),
                Err(Stop::LongRoute) => self.learn_of_long_route(goals[0]),
                Err(Stop::Time | Stop::Cancelled) => could_go_further = true,
                Err(Stop::Memory | Stop::Overlaps | Stop::UnknownGoals) => {}
                Err(Stop::Bug) => return Err(Stop::Bug),
            }
        }
        if could_go_further || !self.findings().has_open_steps() { Ok(()) } else { Err(Stop::Memory) }
    }
}
