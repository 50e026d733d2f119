use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex};
use std::thread;

use crate::engine::sync::lock;

/// Runs jobs one after the other. It has a thread only while it has jobs.
pub struct Worker {
    name: String,
    jobs: Arc<Jobs>,
    waits_when_dropped: bool,
}

type Job = Box<dyn FnOnce() + Send>;

#[derive(Default)]
struct Jobs {
    queue: Mutex<Queue>,
    all_done: Condvar,
}

#[derive(Default)]
struct Queue {
    waiting: VecDeque<Job>,
    has_thread: bool,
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
        let mut queue = lock(&self.jobs.queue);
        queue.waiting.push_back(Box::new(job));
        if queue.has_thread {
            return;
        }
        queue.has_thread = true;
        drop(queue);

        let jobs = self.jobs.clone();
        let thread = thread::Builder::new().name(self.name.clone()).spawn(move || jobs.run_all());
        if thread.is_err() {
            // The system has no thread to give, and a stutter is better than a lost save.
            self.jobs.run_all();
        }
    }
}

impl Jobs {
    fn run_all(&self) {
        while let Some(job) = self.take_next() {
            // The panic hook has printed the cause, and the jobs behind it are still wanted.
            catch_unwind(AssertUnwindSafe(job)).ok();
        }
    }

    fn take_next(&self) -> Option<Job> {
        let mut queue = lock(&self.queue);
        let next = queue.waiting.pop_front();
        if next.is_none() {
            queue.has_thread = false;
            self.all_done.notify_all();
        }
        next
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        if self.waits_when_dropped {
            let queue = lock(&self.jobs.queue);
            drop(self.jobs.all_done.wait_while(queue, |queue| queue.has_thread));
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
