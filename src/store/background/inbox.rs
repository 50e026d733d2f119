use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};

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
