//! What a proof asks of a map: the points of no return, the steps that can be taken, and the way to each ending.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use super::prover::{Prover, SmallPath};
use super::solve::shrink;
use crate::engine::proof::limits::{Budget, Stop};
use crate::engine::proof::shrink::Shrunk;
use crate::engine::proof::space::{Set, Space, Survey};

/// One map answers both questions if it has no more than one part in this many more variables than either's own.
const MORE_VARS_ONE_IN: usize = 4;
/// For making the routes of all the points of no return shorter.
const TIME_FOR_ROUTES: Duration = Duration::from_millis(500);

impl Prover<'_> {
    pub fn survey_of_dead_ends(&self) -> Survey<'_> {
        Survey::new(|_| Ok(self.winning.shrunk.clone()), |space| self.read_off(space, true))
    }

    /// Asks about all the steps that are open by its first turn, and about dead ends too if that costs little more.
    pub fn survey_of_open_steps(&self) -> Survey<'_> {
        let ask = |space: &mut Space<'_>| {
            let maps_all_at_once = self.board().maps_all_at_once;
            self.read_off(space, maps_all_at_once)?;
            // Those that are still open were all asked about, and none was possible.
            for known in &mut self.board().findings.takeable {
                known.get_or_insert(false);
            }
            Ok(())
        };
        Survey::new(|budget| self.shrink_for_open_steps(budget), ask)
    }

    fn shrink_for_open_steps(&self, budget: &Budget) -> Result<Arc<Shrunk>, Stop> {
        let model = self.model();
        let open: Vec<usize> = self.board().findings.open_steps().collect();
        let mut goals: BTreeSet<usize> = open.iter().flat_map(|&step| self.moves_of.get(step)).collect();
        let alone = shrink(model, model.start.clone(), &Vec::from_iter(goals.clone()), budget)?;
        if !self.board().lacks_traps() {
            return Ok(alone);
        }
        goals.extend(&self.judge.goal_moves);
        let both = Shrunk::new(model.asking(model.start.clone(), &Vec::from_iter(goals)), budget);
        let fewest_vars = alone.model.vars().min(self.small().vars());
        if both.model.vars() > fewest_vars + fewest_vars / MORE_VARS_ONE_IN {
            return Ok(alone);
        }
        self.board().maps_all_at_once = true;
        Ok(Arc::new(both))
    }

    fn read_off(&self, space: &mut Space<'_>, has_all_wins: bool) -> Result<(), Stop> {
        let possible = space.possible(&space.shrunk.model.goal_indices())?;
        let traps = if has_all_wins && self.board().lacks_traps() { self.find_traps(space)? } else { None };
        let noted = traps.as_ref().map_or(Ok(()), |traps| self.note_traps(space, traps));
        self.note_possible_goals(space, &possible);
        noted?;
        if traps.is_some() {
            let mut board = self.board();
            board.is_mapped = true;
            board.close_trap_list();
        }
        Ok(())
    }

    /// Finds a path to each one that is new.
    fn note_traps(&self, space: &mut Space<'_>, traps: &Traps) -> Result<(), Stop> {
        let [winnable, dead] = traps.sides;
        let mut room_for_steps = self.board().findings.room_for_steps;
        let known = self.board().trap_steps();
        for &trap in &traps.moves {
            let step = self.step_in(&space.shrunk.model, trap);
            if known.contains(&step) || self.board().mapped_traps.contains(&step) {
                continue;
            }
            let path = if room_for_steps == 0 { Err(Stop::LongRoute) } else { space.path_across(trap, winnable, dead) };
            match &path {
                Ok(path) => room_for_steps = room_for_steps.saturating_sub(path.len()),
                Err(Stop::LongRoute) => {}
                Err(stop) => return Err(*stop),
            }
            let mut board = self.board();
            board.mapped_traps.insert(step);
            board.ask_for_route(SmallPath { shrunk: space.shrunk.clone(), last: trap, path });
        }
        Ok(())
    }

    /// `None` if a new game can't be won.
    fn find_traps(&self, space: &mut Space<'_>) -> Result<Option<Traps>, Stop> {
        let small = &space.shrunk.model;
        let (mut wins, ways): (Vec<usize>, Vec<usize>) =
            (0..small.moves.len()).partition(|&index| small.moves[index].is_goal());
        wins.retain(|&goal| self.judge.is_winning_move(small.moves[goal].origin));
        let winnable = self.winning.winnable(space, &wins)?;
        if !space.contains_start(winnable) {
            self.note_unwinnable();
            return Ok(None);
        }
        self.board().findings.is_winnable = Some(true);
        let dead = space.outside(winnable)?;
        Ok(Some(Traps { moves: space.crossing(&ways, winnable, dead)?, sides: [winnable, dead] }))
    }

    /// Also finds a path to each ending that has no route.
    fn note_possible_goals(&self, space: &mut Space<'_>, goals: &[usize]) {
        let mut reached: BTreeSet<usize> = self.board().findings.endings.keys().copied().collect();
        for &goal in goals {
            if self.judge.ending_of(space.shrunk.model.moves[goal].origin).is_some_and(|ending| reached.insert(ending))
            {
                let path = space.path_through(goal);
                self.board().ask_for_route(SmallPath { shrunk: space.shrunk.clone(), last: goal, path });
            }
        }
        // Only now, or the survey would seem to be no longer needed.
        for &goal in goals {
            self.learn_of(space.shrunk.model.moves[goal].origin);
        }
    }

    /// Makes routes of the paths that a map has found. Several threads can share that.
    pub fn make_routes(&self) -> Result<(), Stop> {
        loop {
            let Some(small) = self.board().without_routes.pop() else { return Ok(()) };
            let outcome = if small.shrunk.model.moves[small.last].is_goal() {
                self.note_path(small)
            } else {
                // Each route is made shorter for no longer than leaves time for all the others.
                let traps = self.board().mapped_traps.len() as u32;
                self.note_trap(small, &self.budget.slice(TIME_FOR_ROUTES / traps), |point| self.winning.look_up(point))
            };
            self.board().routes_under_way -= 1;
            outcome?;
        }
    }
}

struct Traps {
    moves: Vec<usize>,
    /// The points that can be won, and those that can't.
    sides: [Set; 2],
}
