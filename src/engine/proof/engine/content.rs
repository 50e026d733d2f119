//! The techniques that decide which steps can ever be taken, short of a map. All other content follows from that.

use fastrand::Rng;

use super::prover::Prover;
use super::solve::solve;
use crate::engine::proof::explicit::Tourist;
use crate::engine::proof::limits::{Budget, Stop};
use crate::engine::proof::model::Pairs;

/// For each turn, how many tours in a row may find nothing new. Later turns are like the last.
const FRUITLESS_TOURS: [u32; 5] = [1, 8, 64, 512, 4096];
/// A turn is split between at most this many questions about single steps.
const MOST_SHARES: usize = 16;
/// The first tour settles most games, so it may take this many turns' time.
const FIRST_TOUR_STRETCH: u32 = 4;

impl Prover<'_> {
    /// Tours for as long as that keeps paying. Later turns try longer.
    pub fn tour(&self, number: u64, turn: &Budget) -> Result<(), Stop> {
        let flat = &self.judge.flat;
        let turn = &turn.stretched(if number == 0 { FIRST_TOUR_STRETCH } else { 1 });
        let patience = FRUITLESS_TOURS[(number as usize).min(FRUITLESS_TOURS.len() - 1)];
        let traps = self.board().trap_steps();
        let mut tourist = Tourist::new(&flat.model, |index| traps.contains(&flat.step_of[index]), number);
        let mut fruitless = 0;
        while fruitless < patience && turn.is_left() && self.board().findings.has_open_steps() {
            let found = tourist.tour(turn);
            fruitless = if found.open_moves.is_empty() { fruitless + 1 } else { 0 };
            for path in &found.paths_to_endings {
                self.learn_from(path);
            }
            for index in found.open_moves {
                self.learn_of(index);
            }
        }
        self.board().has_toured = true;
        Ok(())
    }

    pub fn rule_out_by_pairs(&self, turn: &Budget) -> Result<(), Stop> {
        if let Some(pairs) = Pairs::of(self.model(), turn)? {
            self.rule_out_all_but((0..pairs.is_possible.len()).filter(|&index| pairs.is_possible[index]));
        }
        self.board().has_paired = true;
        Ok(())
    }

    /// Asks about the open steps one at a time, endings first. Each question shrinks in its own way.
    pub fn ask_about_single_steps(&self, seed: u64, turn: &Budget) -> Result<(), Stop> {
        let model = self.model();
        let mut open: Vec<usize> = self.board().findings.open_steps().collect();
        Rng::with_seed(seed).shuffle(&mut open);
        open.sort_by_key(|&step| !self.moves_of.get(step).any(|index| model.moves[index].is_goal()));
        let share = turn.length() / open.len().clamp(1, MOST_SHARES) as u32;
        let mut outcome = Err(Stop::Memory);
        for step in open {
            turn.check(0)?;
            if self.board().findings.takeable[step].is_some() {
                continue;
            }
            let goals: Vec<usize> = self.moves_of.get(step).collect();
            match solve(model, model.start.clone(), &goals, &turn.slice(share)) {
                Ok(Some(path)) => self.learn_from(&path),
                Ok(None) => self.board().findings.takeable[step] = Some(false),
                Err(Stop::LongRoute) => self.learn_of_long_route(goals[0]),
                Err(Stop::Time | Stop::Cancelled) => outcome = Err(Stop::Time),
                Err(Stop::Memory) => {}
                Err(stop) => return Err(stop),
            }
        }
        if self.board().findings.has_open_steps() { outcome } else { Ok(()) }
    }
}
