//! Runs the techniques in turns, on all threads, until nothing is left open or a limit is reached.

mod content;
mod dead_ends;
mod endings;
mod findings;
mod solve;
#[cfg(test)]
mod tests;
mod turns;
mod winning;

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

pub use findings::{Evidence, Findings};
pub use solve::{is_solvable, short_path, solve};
pub use winning::Winning;

use super::Judge;
use super::limits::{Budget, Limits, Stop, turn_length};
use super::model::{Lists, Move, Path};
use super::shrink::Shrunk;
use crate::engine::sync::{Cancel, lock};
use turns::{Task, Turns};

/// In the first attempt, each technique gets another turn's time for this many moves of the game.
const MOVES_PER_TURN: usize = 4096;
/// What a turn has found when the time is up is still kept, for at most this much longer.
const OVERTIME: Duration = Duration::from_millis(100);

/// What is known about a whole game. [`Proof::report`] puts it in the scene's terms.
#[derive(Clone, Debug)]
pub struct Proof {
    pub(super) judge: Arc<Judge>,
    pub(super) findings: Arc<Findings>,
    /// Those that it was made under. Its report has them too.
    pub(super) limits: Limits,
}

impl Proof {
    pub fn judge(&self) -> &Arc<Judge> {
        &self.judge
    }

    /// How many steps are still open, and how many points of no return have been found.
    pub fn tally(&self) -> (usize, usize) {
        (self.findings.open_steps().count(), self.findings.traps.len())
    }

    /// The same proof for a later revision, if its judge could [inherit](Judge::inherit) from this one's.
    pub fn carry_over(&self, judge: &Arc<Judge>) -> Option<Self> {
        if !judge.is_heir_of(&self.judge) {
            return None;
        }
        // The edit that made the later revision has cancelled the work on this one.
        let limits = Limits { cancel: Cancel::default(), ..self.limits.clone() };
        Some(Self { judge: judge.clone(), findings: self.findings.clone(), limits })
    }
}

/// A proof in progress.
struct Prover<'a> {
    judge: &'a Arc<Judge>,
    winning: &'a Winning,
    limits: &'a Limits,
    budget: Budget,
    /// For each step, its moves.
    moves_of: Lists,
    findings: Mutex<Findings>,
    /// A winning path of the small model, for the trap hunter to stray from.
    small_win: Mutex<Option<Path>>,
    /// For the moves of the small model that have been tried: whether they were shown never to lose the game.
    cleared: Mutex<BTreeMap<usize, bool>>,
    turns: Turns,
}

impl Judge {
    /// Finds the dead ends and the unreachable content, or proves that there are none.
    ///
    /// `on_progress` gets what is known so far, from time to time and from any thread, unless the proof is quick.
    pub fn prove(self: &Arc<Self>, limits: &Limits, on_progress: &(dyn Fn(Proof) + Sync)) -> Proof {
        let flat = &self.flat;
        let budget = Budget::start(limits);
        let winning = self.winning(&budget);
        let shared_bytes = flat.model.bytes() + winning.shrunk.bytes();
        let prover = Prover {
            judge: self,
            winning,
            limits,
            budget: budget.less(shared_bytes / limits.usable_threads()),
            moves_of: flat.model.group_moves(flat.steps.len(), |action| [flat.step_of[action.origin]]),
            findings: Mutex::new(Findings::new(flat.steps.len(), limits.usable_memory())),
            small_win: Mutex::default(),
            cleared: Mutex::default(),
            turns: Turns::default(),
        };
        prover.first_attempt();
        if !prover.is_over() && prover.budget.is_left() {
            on_progress(prover.snapshot());
            limits.host.run_on_threads(limits.usable_threads(), &|| prover.take_turns(on_progress));
        }
        if !prover.is_over() {
            // With time left, every task that could help has run out of memory.
            prover.findings().stop = Some(prover.budget.check(0).err().unwrap_or(Stop::Memory));
        }
        prover.snapshot()
    }
}

impl Prover<'_> {
    /// The order that settles most games outright.
    fn first_attempt(&self) {
        let turns = 1 + self.moves().len() / MOVES_PER_TURN;
        let turn = || self.budget.slice(turn_length(0) * turns as u32);
        self.rule_out_by_relaxation();
        let mapped = self.map_dead_ends(&turn());
        let jobs = mapped.discoveries.len() + 1;
        self.share_out(jobs, &|job| {
            self.note_outcome(match job.checked_sub(1) {
                None => self.tour(0, &mapped.trap_steps, &turn()),
                Some(index) => self.record(&mapped.discoveries[index]),
            });
        });
        self.note_outcome(self.conclude(&mapped));
        self.note_outcome(self.map_rest(&turn()));
    }

    /// Does the jobs numbered below `jobs`, on all threads.
    fn share_out(&self, jobs: usize, work: &(dyn Fn(usize) + Sync)) {
        let next_job = AtomicUsize::new(0);
        self.limits.host.run_on_threads(self.limits.usable_threads().min(jobs), &|| {
            loop {
                let job = next_job.fetch_add(1, Ordering::Relaxed);
                if job >= jobs {
                    break;
                }
                work(job);
            }
        });
    }

    fn take_turns(&self, on_progress: &(dyn Fn(Proof) + Sync)) {
        while let Some(turn) = self.turns.next(&self.budget, |task| self.is_needed(task)) {
            let before = self.findings().clone();
            let outcome = self.work_on(turn.task, turn.round);
            if outcome.is_err_and(Stop::is_final) {
                turn.retire();
            }
            self.note_outcome(outcome);
            drop(turn);
            if self.is_over() {
                self.budget.finish();
            } else if *self.findings() != before && self.budget.is_left() {
                on_progress(self.snapshot());
            }
        }
    }

    fn work_on(&self, task: Task, round: u32) -> Result<(), Stop> {
        let turn = self.budget.slice(turn_length(round));
        match task {
            Task::SearchForWin => self.search_for_win(round, &turn),
            Task::HuntTraps => self.hunt_traps(round, &turn),
            Task::ClearMoves => self.clear_moves(round, &turn),
            Task::MapDeadEnds => {
                let mapped = self.map_dead_ends(&turn);
                mapped.discoveries.iter().try_for_each(|discovery| self.record(discovery))?;
                self.conclude(&mapped)
            }
            // The first attempt made the tours of round 0.
            Task::Tour => self.tour(round + 1, &self.trap_steps(), &turn),
            Task::SearchForRest => self.search_for_rest(round, &turn),
            Task::MapRest => self.map_rest(&turn),
            Task::SearchForRoutes => self.search_for_routes(&turn),
        }
    }

    fn is_needed(&self, task: Task) -> bool {
        let has_win = lock(&self.small_win).is_some();
        let findings = self.findings();
        match task {
            Task::SearchForWin => !has_win && (findings.is_winnable.is_none() || !findings.has_all_traps),
            Task::HuntTraps | Task::ClearMoves => has_win && !findings.has_all_traps,
            Task::MapDeadEnds => !findings.has_all_traps,
            Task::Tour | Task::SearchForRest | Task::MapRest => findings.has_open_steps(),
            Task::SearchForRoutes => !findings.routes_wanted.is_empty(),
        }
    }

    /// A limit only ends one turn, but a bug ends the proof.
    fn note_outcome(&self, outcome: Result<(), Stop>) {
        if outcome == Err(Stop::Bug) {
            self.findings().stop = Some(Stop::Bug);
        }
    }

    /// The path of the whole game, unless there is no more time or room for one.
    fn lift(&self, shrunk: &Shrunk, small_path: Result<Path, Stop>) -> Result<Path, Stop> {
        let small_path = small_path?;
        if self.findings().room_for_steps == 0 {
            return Err(Stop::LongRoute);
        }
        self.budget.extended(OVERTIME).check(0)?;
        shrunk.lift(&small_path)
    }

    fn is_over(&self) -> bool {
        let findings = self.findings();
        findings.is_settled() || findings.stop.is_some()
    }

    fn moves(&self) -> &[Move] {
        &self.judge.flat.model.moves
    }

    fn findings(&self) -> MutexGuard<'_, Findings> {
        lock(&self.findings)
    }

    fn snapshot(&self) -> Proof {
        Proof { judge: self.judge.clone(), findings: Arc::new(self.findings().clone()), limits: self.limits.clone() }
    }
}
