//! Runs the techniques in turns, on all threads, until nothing is left open or a limit is reached.

mod content;
mod dead_ends;
mod findings;
mod solve;
mod winning;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard};

pub use findings::Findings;
pub use solve::solve;
pub use winning::Winning;

use super::Judge;
use super::explicit::tighten;
use super::limits::{Budget, Limits, Stop, turn_length};
use super::model::{Lists, Move, Path};
use crate::engine::sync::lock;

/// What is known about a whole game. [`Proof::report`] puts it in words.
#[derive(Clone, Debug)]
pub struct Proof {
    pub(super) judge: Arc<Judge>,
    pub(super) findings: Arc<Findings>,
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
        judge.is_heir_of(&self.judge).then(|| Self { judge: judge.clone(), findings: self.findings.clone() })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
enum Task {
    SearchForWin,
    HuntTraps,
    ClearMoves,
    MapDeadEnds,
    Tour,
    SearchForRest,
    MapRest,
    SearchForPointerRoutes,
}

/// Whose turn it is. A task that ran out of memory would only do so again.
#[derive(Default)]
struct Turns {
    taken: usize,
    running: Vec<Task>,
    retired: Vec<Task>,
}

struct Engine<'a> {
    judge: &'a Arc<Judge>,
    winning: &'a Winning,
    budget: Budget,
    /// For each step, its moves.
    moves_of: Lists,
    findings: Mutex<Findings>,
    /// A winning path of the small model, for the trap hunter to stray from.
    small_win: Mutex<Option<Path>>,
    /// The moves of the small model that are known never to lose the game, or that can't be cleared.
    cleared: Mutex<BTreeMap<usize, bool>>,
    turns: Mutex<Turns>,
}

impl Judge {
    /// Finds the dead ends and the unreachable content, or proves that there are none.
    ///
    /// `on_progress` gets what is known so far, from time to time and from any thread, unless the proof is quick.
    pub fn prove(self: &Arc<Self>, limits: &Limits, on_progress: &(dyn Fn(Proof) + Sync)) -> Proof {
        let (budget, flat) = (Budget::start(limits), &self.flat);
        let engine = Engine {
            judge: self,
            winning: self.winning(&budget),
            budget,
            moves_of: flat.model.group_moves(flat.steps.len(), |action| [flat.step_of[action.origin]]),
            findings: Mutex::new(Findings { takeable: vec![None; flat.steps.len()], ..Findings::default() }),
            small_win: Mutex::default(),
            cleared: Mutex::default(),
            turns: Mutex::default(),
        };
        let run = || {
            engine.first_attempt();
            if !engine.findings().is_complete() {
                on_progress(engine.snapshot());
                rayon::broadcast(|_| engine.take_turns(on_progress));
            }
        };
        match rayon::ThreadPoolBuilder::new().num_threads(limits.threads.max(1)).build() {
            Ok(pool) => pool.install(run),
            Err(_) => engine.findings().stop = Some(Stop::Memory),
        }
        if !engine.findings().is_complete() {
            engine.findings().stop = Some(engine.budget.check(0).err().unwrap_or(Stop::Memory));
        }
        engine.snapshot()
    }
}

impl Engine<'_> {
    /// The order that settles most games outright.
    fn first_attempt(&self) {
        let turn = || self.budget.slice(turn_length(0) + turn_length(0) * (self.moves().len() / 4096) as u32);
        self.rule_out_by_relaxation();
        let mapped = self.map_dead_ends(&turn());
        rayon::join(|| self.record(&mapped).ok(), || self.tour(0, &mapped.trap_steps(self), &turn()).ok());
        self.map_rest(&turn()).ok();
    }

    fn take_turns(&self, on_progress: &(dyn Fn(Proof) + Sync)) {
        while let Some((task, round)) = self.next_turn() {
            let (turn, before) = (self.budget.slice(turn_length(round)), self.findings().clone());
            let outcome = match task {
                Task::SearchForWin => self.search_for_win(round, &turn),
                Task::HuntTraps => self.hunt_traps(round, &turn),
                Task::ClearMoves => self.clear_moves(round, &turn),
                Task::MapDeadEnds => self.record(&self.map_dead_ends(&turn)),
                Task::Tour => self.tour(round + 1, &before.traps.keys().copied().collect(), &turn),
                Task::SearchForRest => self.search_for_rest(round, &turn),
                Task::MapRest => self.map_rest(&turn),
                Task::SearchForPointerRoutes => self.search_for_pointer_routes(&turn),
            };
            let mut turns = lock(&self.turns);
            turns.running.retain(|&running| running != task);
            turns.retired.extend((outcome == Err(Stop::Memory)).then_some(task));
            drop(turns);
            let now = self.snapshot();
            if now.findings.is_complete() {
                self.budget.finish();
            } else if *now.findings != before {
                on_progress(now);
            }
        }
    }

    /// The next task that has something to do, and its round. A thread waits while others have all of those in hand.
    fn next_turn(&self) -> Option<(Task, u32)> {
        let tasks = <Task as strum::VariantArray>::VARIANTS;
        while self.budget.is_left() {
            let mut turns = lock(&self.turns);
            let is_free =
                |task: &Task| !turns.running.contains(task) && !turns.retired.contains(task) && self.is_needed(*task);
            if let Some(turn) = (turns.taken..).take(tasks.len()).find(|turn| is_free(&tasks[turn % tasks.len()])) {
                turns.taken = turn + 1;
                turns.running.push(tasks[turn % tasks.len()]);
                return Some((tasks[turn % tasks.len()], (turn / tasks.len()) as u32));
            }
            if turns.running.is_empty() {
                break;
            }
            drop(turns);
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        None
    }

    fn is_needed(&self, task: Task) -> bool {
        let (has_win, findings) = (lock(&self.small_win).is_some(), self.findings());
        match task {
            Task::SearchForWin => !has_win && (findings.is_winnable.is_none() || !findings.has_all_traps),
            Task::HuntTraps | Task::ClearMoves => has_win && !findings.has_all_traps,
            Task::MapDeadEnds => !findings.has_all_traps,
            Task::Tour | Task::SearchForRest | Task::MapRest => findings.open_steps().next().is_some(),
            Task::SearchForPointerRoutes => !findings.reached_by_keys.is_empty(),
        }
    }

    /// Notes all that a path of the whole game shows: its steps can be taken, and its ending reached.
    fn learn_from(&self, path: &[usize]) {
        let flat = &self.judge.flat;
        let Some(last) = path.last() else { return };
        if let Some(ending) = self.judge.endings.iter().position(|(_, moves)| moves.contains(last)) {
            self.note_ending(ending, path);
        }
        let mut findings = self.findings();
        for &index in path {
            findings.takeable[flat.step_of[index]] = Some(true);
        }
        if self.judge.goal_moves.contains(last) && flat.model.is_for_pointer(path) {
            findings.is_winnable = Some(true);
        }
    }

    /// Keeps the first path to an ending, unless a later one does without number keys.
    fn note_ending(&self, ending: usize, path: &[usize]) {
        let model = &self.judge.flat.model;
        let is_better = |findings: &Findings| match findings.endings.get(&ending) {
            Some(known) => !model.is_for_pointer(known) && model.is_for_pointer(path),
            None => true,
        };
        if !is_better(&self.findings()) {
            return;
        }
        let route = tighten(model, &model.start, path, |_| true);
        let mut findings = self.findings();
        if is_better(&findings) {
            if model.is_for_pointer(&route) {
                findings.reached_by_keys.remove(&ending);
            } else {
                findings.reached_by_keys.insert(ending);
            }
            findings.endings.insert(ending, route);
        }
    }

    fn moves(&self) -> &[Move] {
        &self.judge.flat.model.moves
    }

    fn findings(&self) -> MutexGuard<'_, Findings> {
        lock(&self.findings)
    }

    fn snapshot(&self) -> Proof {
        Proof { judge: self.judge.clone(), findings: Arc::new(self.findings().clone()) }
    }
}
