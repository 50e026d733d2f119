use crate::engine::sync::Cancel;
use crate::store::background::{Inbox, Poster, Wake, Worker};

/// Work of which only the latest request matters. A new one cancels the last, whose results are then never seen.
pub struct Latest<T> {
    worker: Worker,
    /// Each result with its request's number. `None` ends a request.
    inbox: Inbox<(u64, Option<T>)>,
    request: u64,
    running: Option<Cancel>,
}

/// How a job hands in its results, of which it may have several.
pub struct Reply<T> {
    post: Poster<(u64, Option<T>)>,
    request: u64,
    pub cancel: Cancel,
}

impl<T> Reply<T> {
    pub fn send(&self, result: T) {
        self.post.send((self.request, Some(result)));
    }
}

impl<T: Send + 'static> Latest<T> {
    pub fn new(name: &str, wake: &Wake) -> Self {
        Self { worker: Worker::detached(name), inbox: Inbox::new(wake.clone()), request: 0, running: None }
    }

    pub fn start(&mut self, job: impl FnOnce(&Reply<T>) + Send + 'static) {
        self.stop();
        let cancel = self.running.insert(Cancel::default()).clone();
        let reply = Reply { post: self.inbox.poster(), request: self.request, cancel };
        self.worker.run(move || {
            if !reply.cancel.is_cancelled() {
                job(&reply);
                reply.post.send((reply.request, None));
            }
        });
    }

    /// The next result of the latest request.
    pub fn take(&mut self) -> Option<T> {
        loop {
            match self.inbox.next()? {
                (request, _) if request != self.request => {}
                (_, None) => self.running = None,
                (_, result) => return result,
            }
        }
    }
}

impl<T> Latest<T> {
    pub fn stop(&mut self) {
        self.request += 1;
        self.running.take().iter().for_each(Cancel::cancel);
    }

    pub fn is_busy(&self) -> bool {
        self.running.is_some()
    }
}

impl<T> Drop for Latest<T> {
    fn drop(&mut self) {
        self.stop();
    }
}
