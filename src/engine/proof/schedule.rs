//! Shares time, memory and threads between techniques. Nobody knows beforehand which one suits a game, so they take
//! turns, each longer than the last, until none is needed.

use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;

use super::limits::{Budget, Stop, TechniqueKind};
use crate::engine::sync::{Cancel, lock};

const FIRST_TURN: Duration = Duration::from_millis(8);
/// The first turn is as long again for this many moves of the model.
const MOVES_PER_FIRST_TURN: usize = 1024;

/// One way of finding something out. It notes what it finds wherever its question keeps that.
pub trait Technique: Send {
    /// Works until it comes to a natural pause, or until the turn is over.
    ///
    /// After [`Stop::Time`] or [`Stop::Cancelled`] it gets a longer turn. After [`Stop::Memory`] it must hold none, and
    /// gets a turn once much more is free. Any other stop ends the whole question.
    fn work(&mut self, turn: &Budget) -> Result<(), Stop>;

    /// What it holds between turns.
    fn bytes(&self) -> usize {
        0
    }

    /// Whether it looks like finishing. It is then favoured.
    fn is_promising(&self) -> bool {
        false
    }
}

impl<F: FnMut(&Budget) -> Result<(), Stop> + Send> Technique for F {
    fn work(&mut self, turn: &Budget) -> Result<(), Stop> {
        self(turn)
    }
}

/// A technique that is told the number of each turn, so that it can go another way than in the last.
pub fn numbered(work: impl Fn(u64, &Budget) -> Result<(), Stop> + Send) -> impl Technique {
    let mut turns = 0;
    move |turn: &Budget| {
        turns += 1;
        work(turns - 1, turn)
    }
}

pub struct Schedule<'a> {
    entries: Vec<Entry<'a>>,
    first_turn: Duration,
    /// Most questions take one turn, so no second one begins before that has ended or has had its time.
    alone_until: Duration,
    favourite: Option<TechniqueKind>,
    /// That of the techniques which are added from now on.
    handicap: Duration,
    /// What ended the whole question.
    stop: Option<Stop>,
}

struct Entry<'a> {
    kind: TechniqueKind,
    is_needed: Box<dyn Fn() -> bool + Send + 'a>,
    /// `None` while it has a turn.
    technique: Option<Box<dyn Technique + 'a>>,
    /// Ends its turn early.
    recall: Cancel,
    spent: Duration,
    is_promising: bool,
    /// It waits until the others have had this much for each share.
    handicap: Duration,
    /// What it holds, or may take in the turn that it has.
    bytes: usize,
    /// The memory that it last ran out of.
    too_little: Option<usize>,
}

struct Turn<'a> {
    entry: usize,
    technique: Box<dyn Technique + 'a>,
    budget: Budget,
}

impl<'a> Schedule<'a> {
    /// For a question about a model with this many moves.
    pub fn new(moves: usize) -> Self {
        Self {
            entries: Vec::new(),
            first_turn: FIRST_TURN * (1 + moves / MOVES_PER_FIRST_TURN) as u32,
            alone_until: Duration::ZERO,
            favourite: None,
            handicap: Duration::ZERO,
            stop: None,
        }
    }

    /// Gives the technique that is likeliest to answer about as much time as all the others.
    #[must_use]
    pub fn favouring(self, kind: TechniqueKind) -> Self {
        Self { favourite: Some(kind), ..self }
    }

    /// The first turns go in the order of adding. A turn is ended early once it no longer `is_needed`.
    pub fn add(
        &mut self,
        kind: TechniqueKind,
        is_needed: impl Fn() -> bool + Send + 'a,
        technique: impl Technique + 'a,
    ) {
        self.entries.push(Entry {
            kind,
            is_needed: Box::new(is_needed),
            technique: Some(Box::new(technique)),
            recall: Cancel::default(),
            spent: Duration::ZERO,
            is_promising: false,
            handicap: self.handicap,
            bytes: 0,
            too_little: None,
        });
    }

    /// Lets the techniques so far have about this much time between them, before any that is added later gets a turn.
    pub fn give_head_start(&mut self, time: Duration) {
        let shares: u32 = self.entries.iter().map(|entry| self.share(entry)).sum();
        self.handicap = time / shares.max(1);
    }

    /// Goes on until no technique is needed, or else says why it couldn't.
    pub fn run(mut self, budget: &Budget, after_each_turn: &(dyn Fn() + Sync)) -> Result<(), Stop> {
        self.entries.retain(|entry| budget.allows(entry.kind));
        self.alone_until = budget.elapsed() + self.first_turn;
        let shared = Shared { schedule: Mutex::new(self), turn_ended: Condvar::new(), budget, after_each_turn };
        budget.host().run_on_threads(budget.threads(), &|| while shared.take_turn() {});
        let schedule = lock(&shared.schedule);
        match schedule.stop {
            Some(stop) => Err(stop),
            None if schedule.is_any_needed() => budget.check(0).and(Err(Stop::Memory)),
            None => Ok(()),
        }
    }

    fn is_any_needed(&self) -> bool {
        self.entries.iter().any(|entry| (entry.is_needed)())
    }

    fn is_any_running(&self) -> bool {
        self.entries.iter().any(|entry| entry.technique.is_none())
    }

    /// For the needed technique that is furthest behind its share of the time.
    fn next_turn(&mut self, budget: &Budget) -> Option<Turn<'a>> {
        let free = budget.memory().saturating_sub(self.entries.iter().map(|entry| entry.bytes).sum());
        let needed: Vec<usize> = (0..self.entries.len()).filter(|&index| (self.entries[index].is_needed)()).collect();
        // Half of what is free is left to the others, as long as some of them can use it.
        let allowance = |index: usize| {
            let has_rival = needed.iter().any(|&other| other != index && self.entries[other].too_little.is_none());
            self.entries[index].bytes + if has_rival { free / 2 } else { free }
        };
        let is_ready = |&index: &usize| {
            let entry = &self.entries[index];
            entry.technique.is_some() && entry.too_little.is_none_or(|bytes| allowance(index) > bytes + bytes / 2)
        };
        let used_share = |&index: &usize| {
            let entry = &self.entries[index];
            entry.handicap + entry.spent / self.share(entry)
        };
        let index = needed.iter().copied().filter(is_ready).min_by_key(used_share)?;

        let bytes = allowance(index);
        let entry = &mut self.entries[index];
        entry.bytes = bytes;
        // A technique that must start afresh then loses at most a third of its time.
        let length = self.first_turn.max(entry.spent.saturating_mul(2));
        let budget = budget.turn(length, bytes);
        entry.recall = budget.cancel.clone();
        Some(Turn { entry: index, technique: entry.technique.take()?, budget })
    }

    /// Those that can finish a question get more of the time than those that only add to it.
    fn share(&self, entry: &Entry<'_>) -> u32 {
        match entry.kind {
            kind if entry.is_promising || Some(kind) == self.favourite => 16,
            TechniqueKind::Listing | TechniqueKind::Diagrams | TechniqueKind::WorstCase => 3,
            _ => 1,
        }
    }

    fn end_turn(&mut self, turn: Turn<'a>, outcome: Result<(), Stop>) {
        self.alone_until = Duration::ZERO;
        let entry = &mut self.entries[turn.entry];
        entry.spent += turn.budget.elapsed();
        entry.too_little = (outcome == Err(Stop::Memory)).then_some(entry.bytes);
        entry.bytes = turn.technique.bytes();
        entry.is_promising = turn.technique.is_promising();
        entry.technique = Some(turn.technique);
        if let Err(stop) = outcome
            && !matches!(stop, Stop::Time | Stop::Cancelled | Stop::Memory)
        {
            self.stop = Some(stop);
        }
        for entry in self.entries.iter().filter(|entry| entry.technique.is_none()) {
            if self.stop.is_some() || !(entry.is_needed)() {
                entry.recall.cancel();
            }
        }
    }
}

/// A schedule as its threads see it.
struct Shared<'a, 's> {
    schedule: Mutex<Schedule<'a>>,
    turn_ended: Condvar,
    budget: &'s Budget,
    after_each_turn: &'s (dyn Fn() + Sync),
}

impl<'a> Shared<'a, '_> {
    /// False once there will be no more turns.
    fn take_turn(&self) -> bool {
        let Some(mut turn) = self.wait_for_turn() else { return false };
        let work = std::panic::AssertUnwindSafe(|| turn.technique.work(&turn.budget));
        let outcome = std::panic::catch_unwind(work);
        // Even after a panic, or the other threads would wait for ever.
        lock(&self.schedule).end_turn(turn, *outcome.as_ref().unwrap_or(&Err(Stop::Bug)));
        self.turn_ended.notify_all();
        if let Err(panic) = outcome {
            std::panic::resume_unwind(panic);
        }
        (self.after_each_turn)();
        true
    }

    /// A thread waits while others have all the needed techniques in hand, so one that is alone never does.
    fn wait_for_turn(&self) -> Option<Turn<'a>> {
        let mut schedule = lock(&self.schedule);
        while schedule.stop.is_none() && self.budget.is_left() {
            let pause = schedule.alone_until.saturating_sub(self.budget.elapsed());
            if !pause.is_zero() && schedule.is_any_running() {
                (schedule, _) = self.turn_ended.wait_timeout(schedule, pause).unwrap_or_else(PoisonError::into_inner);
                continue;
            }
            if let Some(turn) = schedule.next_turn(self.budget) {
                return Some(turn);
            }
            if !schedule.is_any_running() {
                break;
            }
            schedule = self.turn_ended.wait(schedule).unwrap_or_else(PoisonError::into_inner);
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::proof::Limits;

    fn use_up(turn: &Budget) -> Result<(), Stop> {
        loop {
            turn.check(0)?;
        }
    }

    #[test]
    fn techniques_alternate_until_none_is_needed() {
        let log = &Mutex::new(String::new());
        let mut schedule = Schedule::new(0);
        for name in ['a', 'b'] {
            let technique = move |turn: &Budget| {
                lock(log).push(name);
                use_up(turn)
            };
            schedule.add(TechniqueKind::Search, || lock(log).len() < 4, technique);
        }
        assert_eq!(schedule.run(&Budget::start(&Limits::bare()), &|| ()), Ok(()));
        assert_eq!(*lock(log), "abab");
    }

    #[test]
    fn a_technique_that_ran_out_of_memory_gets_all_of_it_once_the_others_have_too() {
        let offers = &Mutex::new(Vec::new());
        let mut schedule = Schedule::new(0);
        for _ in 0..2 {
            let technique = |turn: &Budget| {
                lock(offers).push(turn.memory());
                Err(Stop::Memory)
            };
            schedule.add(TechniqueKind::Search, || true, technique);
        }
        let budget = Budget::start(&Limits { memory: 1000, ..Limits::bare() });
        assert_eq!(schedule.run(&budget, &|| ()), Err(Stop::Memory));
        assert_eq!(*lock(offers), [500, 1000, 1000]);
    }
}
