use std::time::{Duration, Instant};

use crate::engine::sync::Cancel;

/// How much a question may cost before its answer is "undecided".
#[derive(Clone, Debug)]
pub struct Limits {
    pub time: Duration,
    /// Bytes, for all threads together.
    pub memory: usize,
    pub threads: usize,
    pub cancel: Cancel,
}

impl Default for Limits {
    fn default() -> Self {
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        Self { time: Duration::from_secs(60), memory: 2 << 30, threads, cancel: Cancel::default() }
    }
}

/// Why work stopped short of an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Time,
    Memory,
    Cancelled,
}

/// One thread's share of the limits, with the clock running.
#[derive(Clone, Debug)]
pub(super) struct Budget {
    deadline: Instant,
    memory: usize,
    cancel: Cancel,
    /// Set when another thread has made this work needless.
    finished: Cancel,
}

/// Longer than anyone waits, and short enough to add to any instant.
const FOREVER: Duration = Duration::from_secs(1 << 28);

impl Budget {
    pub fn start(limits: &Limits) -> Self {
        Self {
            deadline: Instant::now() + limits.time.min(FOREVER),
            memory: limits.memory / limits.threads.max(1),
            cancel: limits.cancel.clone(),
            finished: Cancel::default(),
        }
    }

    /// The same, for at most `time` from now.
    pub fn slice(&self, time: Duration) -> Self {
        Self { deadline: self.deadline.min(Instant::now() + time.min(FOREVER)), ..self.clone() }
    }

    pub fn uncancellable(&self) -> Self {
        Self { cancel: Cancel::default(), ..self.clone() }
    }

    /// Stops the work on this budget and on all its slices.
    pub fn finish(&self) {
        self.finished.cancel();
    }

    /// Whether work that holds `bytes` may go on.
    pub fn check(&self, bytes: usize) -> Result<(), Stop> {
        if self.cancel.is_cancelled() || self.finished.is_cancelled() {
            Err(Stop::Cancelled)
        } else if bytes > self.memory {
            Err(Stop::Memory)
        } else if Instant::now() >= self.deadline {
            Err(Stop::Time)
        } else {
            Ok(())
        }
    }

    pub fn is_left(&self) -> bool {
        self.check(0).is_ok()
    }
}

/// The time that each technique gets in a round. Nobody knows beforehand which one suits a game, so they take turns,
/// and each round is four times the last: starting afresh then costs at most a third more.
pub(super) fn turn_length(round: u32) -> Duration {
    Duration::from_millis(40) * 4_u32.pow(round.min(12))
}
