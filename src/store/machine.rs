//! This machine's clock, threads and memory, as the prover borrows them.

use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};
use std::{fs, thread};

use super::background::{cores, run_on_threads};
use crate::engine::proof::{Host, Limits};

/// Each thread reserves far more address space than it uses.
const MOST_THREADS_UNDER_CAP: usize = 2;
const WRITERS: usize = 16;
/// Any thread has this much stack to spare.
const SPARE_STACK: usize = 128 << 10;
/// What a new thread gets for all but the deep recursion.
const BASE_STACK: usize = 1 << 20;

static MACHINE: LazyLock<Arc<Machine>> = LazyLock::new(|| {
    let address_cap = number_after("/proc/self/limits", "Max address space");
    let threads = if address_cap.is_some() { cores().min(MOST_THREADS_UNDER_CAP) } else { cores() };
    Arc::new(Machine { epoch: Instant::now(), threads, address_cap })
});

#[derive(Debug)]
struct Machine {
    epoch: Instant,
    threads: usize,
    /// The bytes that `ulimit -v` allows. Asking for more would abort the program.
    address_cap: Option<usize>,
}

/// For work that mostly waits for the disk, which takes many files in one go.
pub fn threads_for_writing() -> usize {
    if MACHINE.address_cap.is_some() { MACHINE.threads } else { MACHINE.threads.max(WRITERS) }
}

impl Default for Limits {
    fn default() -> Self {
        Self { threads: MACHINE.threads, ..Self::on(MACHINE.clone()) }
    }
}

impl Host for Machine {
    fn now(&self) -> Duration {
        self.epoch.elapsed()
    }

    fn most_threads(&self) -> usize {
        self.threads
    }

    fn run_on_threads(&self, threads: usize, work: &(dyn Fn() + Sync)) {
        run_on_threads(threads, work);
    }

    fn run_with_stack(&self, bytes: usize, work: &mut (dyn FnMut() + Send)) {
        if bytes <= SPARE_STACK {
            return work();
        }
        thread::scope(|scope| {
            if let Ok(thread) = thread::Builder::new().stack_size(BASE_STACK + bytes).spawn_scoped(scope, work)
                && let Err(panic) = thread.join()
            {
                std::panic::resume_unwind(panic);
            }
        });
    }

    /// Half of the free address space: the allocator reserves the rest for threads and for lists that grow.
    fn spare_memory(&self) -> Option<usize> {
        let cap = self.address_cap?;
        let used_kib = number_after("/proc/self/status", "VmSize:").unwrap_or(0);
        Some(cap.saturating_sub(used_kib << 10) / 2)
    }
}

/// The number that follows `label` on a line of a file. Only Linux has these files.
fn number_after(file: &str, label: &str) -> Option<usize> {
    let text = fs::read_to_string(file).ok()?;
    let rest = text.lines().find_map(|line| line.strip_prefix(label))?;
    rest.split_whitespace().next()?.parse().ok()
}
