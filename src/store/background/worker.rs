use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, LazyLock, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use crate::engine::sync::lock;

/// How long a thread waits for another job before it ends. Starting one for each keystroke would cost the frame time.
const LINGER: Duration = Duration::from_secs(3);

/// Runs jobs one after the other. It has no thread while it is at rest.
pub struct Worker {
    name: String,
    jobs: Arc<Jobs>,
    waits_when_dropped: bool,
}

type Job = Box<dyn FnOnce() + Send>;

#[derive(Default)]
struct Jobs {
    queue: Mutex<Queue>,
    changed: Condvar,
}

#[derive(Default)]
struct Queue {
    waiting: VecDeque<Job>,
    has_thread: bool,
    /// Whether its owner is gone, so that no more jobs will come.
    is_closed: bool,
}

impl Worker {
    /// Dropping it waits for its jobs, so that quitting loses no write.
    pub fn new(name: &str) -> Self {
        Self { name: name.to_owned(), jobs: Arc::default(), waits_when_dropped: true }
    }

    /// For work that nobody needs to wait for.
    pub fn detached(name: &str) -> Self {
        Self { name: name.to_owned(), jobs: Arc::default(), waits_when_dropped: false }
    }

    pub fn run(&self, job: impl FnOnce() + Send + 'static) {
        self.run_boxed(Box::new(job));
    }

    /// Compiled once, rather than for each of a hundred kinds of job.
    fn run_boxed(&self, job: Job) {
        let mut queue = lock(&self.jobs.queue);
        queue.waiting.push_back(job);
        if queue.has_thread {
            return self.jobs.changed.notify_all();
        }
        queue.has_thread = true;
        drop(queue);

        let jobs = self.jobs.clone();
        let thread = thread::Builder::new().name(self.name.clone()).spawn(move || jobs.run_all(LINGER));
        if thread.is_err() {
            // The system has no thread to give, and a stutter is better than a lost save.
            self.jobs.run_all(Duration::ZERO);
        }
    }
}

/// For a value so large that freeing it would hold up a frame.
pub fn drop_in_background(value: impl Send + 'static) {
    static DROPPER: LazyLock<Worker> = LazyLock::new(|| Worker::detached("freeing"));
    DROPPER.run(move || drop(value));
}

impl Jobs {
    fn run_all(&self, linger: Duration) {
        while let Some(job) = self.take_next(linger) {
            // The panic hook has printed the cause, and the jobs behind it are still wanted.
            catch_unwind(AssertUnwindSafe(job)).ok();
        }
    }

    fn take_next(&self, linger: Duration) -> Option<Job> {
        let has_to_wait = |queue: &mut Queue| queue.waiting.is_empty() && !queue.is_closed;
        let waited = self.changed.wait_timeout_while(lock(&self.queue), linger, has_to_wait);
        let (mut queue, _) = waited.unwrap_or_else(PoisonError::into_inner);
        let next = queue.waiting.pop_front();
        if next.is_none() {
            queue.has_thread = false;
            self.changed.notify_all();
        }
        next
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        let mut queue = lock(&self.jobs.queue);
        queue.is_closed = true;
        self.jobs.changed.notify_all();
        if self.waits_when_dropped {
            drop(self.jobs.changed.wait_while(queue, |queue| queue.has_thread));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn jobs_run_in_order_off_the_callers_thread_even_after_a_panic_and_dropping_waits() {
        let (sender, done) = mpsc::channel();
        let worker = Worker::new("test");
        for number in 0..50 {
            let sender = sender.clone();
            worker.run(move || {
                assert_ne!(number, 7, "this job fails on purpose");
                sender.send((number, thread::current().id())).unwrap();
            });
        }
        drop(worker);
        let (numbers, threads): (Vec<_>, Vec<_>) = done.try_iter().unzip();
        assert_eq!(numbers, Vec::from_iter((0..50).filter(|&number| number != 7)));
        assert!(!threads.contains(&thread::current().id()));
    }
}
