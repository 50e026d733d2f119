//! What the prover needs of the machine that it runs on.

use std::fmt::Debug;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

/// Lends the prover a clock, threads and stack. It gets at them in no other way.
pub trait Host: Debug + Send + Sync {
    /// The time since any fixed moment.
    fn now(&self) -> Duration;

    fn most_threads(&self) -> usize;

    /// Runs `work` at least once and at most `threads` times, side by side, and waits for it.
    fn run_on_threads(&self, threads: usize, work: &(dyn Fn() + Sync));

    /// Runs `work` once with this much stack to spare, or not at all if there isn't as much.
    fn run_with_stack(&self, bytes: usize, work: &mut (dyn FnMut() + Send));

    /// How many more bytes can safely be asked for, where the machine sets a bound of its own.
    fn spare_memory(&self) -> Option<usize> {
        None
    }
}

/// A host that needs nothing of the machine, as in a browser. It runs all on the caller's thread, and its clock
/// counts work: it goes forward a little whenever it is read. So the same question always gets the same answer.
#[derive(Debug)]
pub struct BareHost {
    stack: usize,
    readings: AtomicU64,
}

/// Roughly the time between two looks at the clock while the prover is at work.
const MICROS_PER_READING: u64 = 20;

impl BareHost {
    /// `stack` is how many bytes of it the caller's thread has to spare.
    pub fn with_stack(stack: usize) -> Self {
        Self { stack, readings: AtomicU64::new(0) }
    }
}

impl Default for BareHost {
    /// Counts on half of the megabyte of stack that a WebAssembly module gets.
    fn default() -> Self {
        Self::with_stack(512 << 10)
    }
}

impl Host for BareHost {
    fn now(&self) -> Duration {
        Duration::from_micros(MICROS_PER_READING * self.readings.fetch_add(1, Ordering::Relaxed))
    }

    fn most_threads(&self) -> usize {
        1
    }

    fn run_on_threads(&self, _: usize, work: &(dyn Fn() + Sync)) {
        work();
    }

    fn run_with_stack(&self, bytes: usize, work: &mut (dyn FnMut() + Send)) {
        if bytes <= self.stack {
            work();
        }
    }
}
