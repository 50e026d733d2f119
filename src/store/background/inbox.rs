use std::collections::VecDeque;
use std::sync::{Arc, Mutex, Weak};

use crate::engine::sync::lock;

/// Asks the owner of an [`Inbox`] to look at it soon.
pub type Wake = Arc<dyn Fn() + Send + Sync>;

/// Results from other threads. Those that arrive after it is dropped go nowhere.
///
/// Nobody waits on one, so it needs no channel, which would add 14 KB to the program for each type of result.
pub struct Inbox<T> {
    results: Arc<Mutex<VecDeque<T>>>,
    wake: Wake,
}

pub struct Poster<T> {
    results: Weak<Mutex<VecDeque<T>>>,
    wake: Wake,
}

impl<T> Inbox<T> {
    pub fn new(wake: Wake) -> Self {
        Self { results: Arc::default(), wake }
    }

    pub fn poster(&self) -> Poster<T> {
        Poster { results: Arc::downgrade(&self.results), wake: self.wake.clone() }
    }

    pub fn next(&self) -> Option<T> {
        lock(&self.results).pop_front()
    }
}

impl<T> Clone for Poster<T> {
    fn clone(&self) -> Self {
        Self { results: self.results.clone(), wake: self.wake.clone() }
    }
}

impl<T> Poster<T> {
    pub fn send(&self, result: T) {
        if let Some(results) = self.results.upgrade() {
            lock(&results).push_back(result);
            (self.wake)();
        }
    }
}
