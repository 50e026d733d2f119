//! How work leaves the UI thread, and how its results come back.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

/// Asks the owner of the workbench to poll it soon.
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
pub struct Worker(Option<(Sender<Job>, JoinHandle<()>)>);

impl Worker {
    pub fn new(name: &str) -> Self {
        let (sender, jobs) = mpsc::channel::<Job>();
        let thread = thread::Builder::new().name(name.to_owned()).spawn(move || jobs.into_iter().for_each(|job| job()));
        Self(thread.ok().map(|thread| (sender, thread)))
    }

    /// Should the thread be missing, the job runs here: a stutter is better than a lost save.
    pub fn run(&self, job: impl FnOnce() + Send + 'static) {
        match &self.0 {
            Some((sender, _)) => sender.send(Box::new(job)).unwrap_or_else(|unsent| (unsent.0)()),
            None => job(),
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.0.take() {
            drop(sender);
            thread.join().ok();
        }
    }
}
