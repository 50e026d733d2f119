use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use crate::engine::sync::lock;

/// Does `work` for each entry on up to `threads` threads, and keeps the order.
pub fn spread<T: Sync, R: Send>(entries: &[T], threads: usize, work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let results: Vec<Mutex<Option<R>>> = entries.iter().map(|_| Mutex::default()).collect();
    run_on_threads(threads.min(entries.len()), &|| {
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(entry) = entries.get(index) else { break };
            let result = work(entry);
            *lock(&results[index]) = Some(result);
        }
    });
    results.into_iter().filter_map(|result| lock(&result).take()).collect()
}

/// Runs `work` this many times at once, and at least once, on the caller's thread.
pub fn run_on_threads(threads: usize, work: &(dyn Fn() + Sync)) {
    thread::scope(|scope| {
        // Where the system has no thread to give, the others do its part.
        let others: Vec<_> =
            (1..threads).filter_map(|_| thread::Builder::new().spawn_scoped(scope, work).ok()).collect();
        work();
        for other in others {
            other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
    });
}

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}
