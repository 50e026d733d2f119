//! How work leaves the UI thread, and how its results come back.

mod spread;

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

pub use spread::{cores, spread};

/// Asks the owner of an [`Inbox`] to look at it soon.
pub type Wake = Arc<dyn Fn() + Send + Sync>;

/// Results from other threads. Those that arrive after it is dropped go nowhere.
pub struct Inbox<T> {
    receiver: Receiver<T>,
    poster: Poster<T>,
}

pub struct Poster<T> {
    sender: Sender<T>,
    wake: Wake,
}

impl<T> Inbox<T> {
    pub fn new(wake: Wake) -> Self {
        let (sender, receiver) = mpsc::channel();
        Self { receiver, poster: Poster { sender, wake } }
    }

    pub fn poster(&self) -> Poster<T> {
        self.poster.clone()
    }

    pub fn next(&self) -> Option<T> {
        self.receiver.try_recv().ok()
    }
}

impl<T> Clone for Poster<T> {
    fn clone(&self) -> Self {
        Self { sender: self.sender.clone(), wake: self.wake.clone() }
    }
}

impl<T> Poster<T> {
    pub fn send(&self, result: T) {
        if self.sender.send(result).is_ok() {
            (self.wake)();
        }
    }
}

type Job = Box<dyn FnOnce() + Send>;

/// One thread that runs jobs in order. Dropping it waits for them, so that quitting loses no save.
pub struct Worker {
    jobs: Option<Sender<Job>>,
    thread: Option<JoinHandle<()>>,
}

impl Worker {
    pub fn new(name: &str) -> Self {
        let (sender, jobs) = mpsc::channel::<Job>();
        let thread = thread::Builder::new().name(name.to_owned()).spawn(move || jobs.into_iter().for_each(|job| job()));
        Self { jobs: Some(sender), thread: thread.ok() }
    }

    /// For work that nobody needs to wait for.
    pub fn detached(name: &str) -> Self {
        let mut worker = Self::new(name);
        worker.thread = None;
        worker
    }

    /// Should the thread be missing, the job runs here: a stutter is better than a lost save.
    pub fn run(&self, job: impl FnOnce() + Send + 'static) {
        if let Some(Err(unsent)) = self.jobs.as_ref().map(|jobs| jobs.send(Box::new(job))) {
            (unsent.0)();
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.jobs = None;
        self.thread.take().map(JoinHandle::join);
    }
}
