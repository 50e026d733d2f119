//! The techniques that settle dead ends by playing the game, for where it is too large to map.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use super::prover::{Prover, SmallPath};
use crate::engine::proof::explicit::{Searcher, TrapHunter, WorstCase, cautious_model, tighten};
use crate::engine::proof::limits::{Budget, Stop};
use crate::engine::proof::model::{Path, Trimmed};

/// A hunter who has found something makes way after this long, so that it is reported.
const TIME_TO_REPORT: Duration = Duration::from_millis(100);
/// Trimming is for all techniques, so it may take this many turns' time.
const TRIMMING_STRETCH: u32 = 8;

/// All of them play the trimmed model.
impl Prover<'_> {
    pub fn search_for_win(&self, seed: u64, turn: &Budget) -> Result<(), Stop> {
        let trimmed = self.trimmed(turn)?;
        let model = &trimmed.model;
        let found = Searcher::new(model, seed).find(&model.without_keys(model.start.clone()), turn);
        // There is no room for a route that long, but other techniques may still settle the game.
        let Some(path) = found.map_err(|stop| if stop == Stop::LongRoute { Stop::Memory } else { stop })? else {
            self.note_unwinnable();
            return Ok(());
        };
        self.board().findings.is_winnable = Some(true);
        self.note_path(self.small_path(trimmed.in_source(&path))?)?;
        self.board().small_win = Some(path);
        Ok(())
    }

    pub fn hunt_traps(&self, seed: u64, turn: &Budget) -> Result<(), Stop> {
        let trimmed = self.trimmed(turn)?;
        let model = &trimmed.model;
        let Some(win) = self.board().small_win.clone() else { return Ok(()) };
        // A player who takes only what is needed is the likeliest to lack something elsewhere.
        let routes = [tighten(model, &model.start, &win, &turn.slice(patience(turn)), |_| true), win];
        let mut hunter = TrapHunter::new(model, seed, patience(turn));
        let mut known = self.board().trap_steps();
        for route in routes.iter().cycle() {
            turn.check(0)?;
            let unknown_twin = |index: usize| {
                trimmed.twins.get(index).find(|&twin| !known.contains(&self.step_in(self.small(), twin)))
            };
            let Some(found) = hunter.stray(route, |index| unknown_twin(index).is_none(), turn) else { continue };
            let Some((&trap, lead)) = found.split_last() else { continue };
            let mut path = trimmed.in_source(lead);
            path.extend(unknown_twin(trap));
            let trap = self.small_path(path)?;
            known.insert(self.step_in(self.small(), trap.last));
            self.note_trap(trap, turn, |point| hunter.is_winnable(&self.winning.shrunk.project(point)?, route, turn))?;
            if turn.elapsed() > TIME_TO_REPORT {
                break;
            }
        }
        Ok(())
    }

    /// Once every move is either `cleared` or a known point of no return, the list of those is complete.
    pub fn clear_moves(&self, cleared: &mut BTreeSet<usize>, turn: &Budget) -> Result<(), Stop> {
        let trimmed = self.trimmed(turn)?;
        let model = &trimmed.model;
        turn.check(2 * model.working_bytes())?;
        let cautious = cautious_model(model);
        let mut worst_case = WorstCase::new(model, &cautious, turn)?;
        let mut has_put_off = false;
        for index in (0..model.moves.len()).filter(|&index| !model.moves[index].is_goal()) {
            let mut steps = trimmed.twins.get(index).map(|twin| self.step_in(self.small(), twin));
            let Some(step) = steps.find(|step| !self.board().findings.traps.contains_key(step)) else { continue };
            if cleared.contains(&index) {
                continue;
            }
            turn.check(0)?;
            match worst_case.clears(index, &turn.slice(patience(turn))) {
                Ok(true) => _ = cleared.insert(index),
                Ok(false) => {
                    self.board().uncleared = Some(step);
                    return Ok(());
                }
                Err(Stop::Time) => has_put_off = true,
                Err(stop) => return Err(stop),
            }
        }
        if !has_put_off {
            self.board().findings.has_all_traps = true;
        }
        Ok(())
    }

    fn trimmed(&self, turn: &Budget) -> Result<Arc<Trimmed>, Stop> {
        self.winning.shrunk.trimmed(&turn.stretched(TRIMMING_STRETCH))
    }

    fn small_path(&self, path: Path) -> Result<SmallPath, Stop> {
        let last = *path.last().ok_or_else(Stop::bug)?;
        Ok(SmallPath { shrunk: self.winning.shrunk.clone(), last, path: Ok(path) })
    }
}

/// What one search inside a turn gets.
fn patience(turn: &Budget) -> Duration {
    const SEARCHES_PER_TURN: u32 = 4;
    turn.length() / SEARCHES_PER_TURN
}
