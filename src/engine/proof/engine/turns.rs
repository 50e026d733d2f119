//! Hands out the tasks of a proof to its threads, in rounds.

use std::sync::{Condvar, Mutex, PoisonError};

use strum::VariantArray;

use crate::engine::proof::limits::Budget;
use crate::engine::sync::lock;

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Task {
    SearchForWin,
    HuntTraps,
    ClearMoves,
    MapDeadEnds,
    Tour,
    SearchForRest,
    MapRest,
    SearchForRoutes,
}

#[derive(Default)]
pub struct Turns {
    rota: Mutex<Rota>,
    turn_ended: Condvar,
}

#[derive(Default)]
struct Rota {
    /// Turns are numbered through all rounds, and each round has one for each task.
    next_turn: usize,
    running: Vec<Task>,
    retired: Vec<Task>,
}

/// The right to work on a task. Dropping it lets others have a go.
pub struct Turn<'a> {
    turns: &'a Turns,
    pub task: Task,
    pub round: u32,
}

impl Turns {
    /// The next task that `is_needed`. A thread waits while others have all of those in hand, so one that is alone
    /// never does.
    pub fn next(&self, budget: &Budget, is_needed: impl Fn(Task) -> bool) -> Option<Turn<'_>> {
        let tasks = Task::VARIANTS;
        let mut rota = lock(&self.rota);
        while budget.is_left() {
            for number in rota.next_turn..rota.next_turn + tasks.len() {
                let task = tasks[number % tasks.len()];
                if !rota.running.contains(&task) && !rota.retired.contains(&task) && is_needed(task) {
                    rota.next_turn = number + 1;
                    rota.running.push(task);
                    return Some(Turn { turns: self, task, round: (number / tasks.len()) as u32 });
                }
            }
            if rota.running.is_empty() {
                break;
            }
            rota = self.turn_ended.wait(rota).unwrap_or_else(PoisonError::into_inner);
        }
        None
    }
}

impl Turn<'_> {
    /// For a task that would only fail again, as when it ran out of memory.
    pub fn retire(&self) {
        lock(&self.turns.rota).retired.push(self.task);
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        lock(&self.turns.rota).running.retain(|&task| task != self.task);
        self.turns.turn_ended.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::proof::Limits;

    #[test]
    fn needed_tasks_alternate_until_they_retire() {
        let turns = Turns::default();
        let budget = Budget::start(&Limits::bare());
        let mut taken = Vec::new();
        while let Some(turn) = turns.next(&budget, |task| matches!(task, Task::HuntTraps | Task::Tour)) {
            taken.push((turn.task, turn.round));
            if turn.task == Task::Tour || turn.round == 1 {
                turn.retire();
            }
        }
        assert_eq!(taken, [(Task::HuntTraps, 0), (Task::Tour, 0), (Task::HuntTraps, 1)]);
    }
}
