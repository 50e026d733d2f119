//! Slots off the caller's thread.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::deleting::Removed;
use super::store::{Extras, Opened, Store};
use crate::engine::game::State;
use crate::engine::problem::Problems;
use crate::engine::scene::Scene;
use crate::store::background::{Inbox, Wake, Worker};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Job {
    Save,
    Load,
    Delete,
}

/// The start and the outcome of each job. `T` is what a load yields.
#[derive(Debug)]
pub enum Event<T> {
    Started(Job, PathBuf),
    Saved(PathBuf),
    Loaded(PathBuf, T),
    Deleted(Removed),
    Failed(Job, PathBuf, Problems),
}

/// Runs jobs in order on one thread. Dropping it waits for them, so that quitting loses no save.
pub struct Queue<T> {
    pub store: Store,
    worker: Worker,
    events: Inbox<Event<T>>,
}

impl<T: Send + 'static> Queue<T> {
    /// `wake` is called, from the queue's thread, whenever there is an [event](Self::next_event).
    pub fn new(store: Store, wake: Wake) -> Self {
        Self { store, worker: Worker::new("slots"), events: Inbox::new(wake) }
    }

    pub fn next_event(&self) -> Option<Event<T>> {
        self.events.next()
    }

    pub fn save(&self, path: PathBuf, scene: Arc<Scene>, state: State, extras: Option<Extras>) {
        self.write(path, move |store, path| store.save(path, &scene, &state, extras));
    }

    /// Any other change to a slot, which is reported like a save.
    pub fn write(&self, path: PathBuf, job: impl FnOnce(&Store, &Path) -> Result<(), Problems> + Send + 'static) {
        self.run(Job::Save, path, |store, path| job(store, path).map(|()| Event::Saved(path.to_owned())));
    }

    /// Reads the slot and hands it to `check`, such as [`save::read`](crate::engine::save::read) and then
    /// checks of the game's own. Nothing is swapped in until the caller gets [`Event::Loaded`].
    pub fn load(&self, path: PathBuf, check: impl FnOnce(Opened) -> Result<T, Problems> + Send + 'static) {
        self.run(Job::Load, path, |store, path| Ok(Event::Loaded(path.to_owned(), check(store.open(path)?)?)));
    }

    pub fn delete(&self, path: PathBuf) {
        self.run(Job::Delete, path, |store, path| Ok(Event::Deleted(store.delete(path)?)));
    }

    fn run(
        &self,
        job: Job,
        path: PathBuf,
        work: impl FnOnce(&Store, &Path) -> Result<Event<T>, Problems> + Send + 'static,
    ) {
        let store = self.store.clone();
        let post = self.events.poster();
        self.worker.run(move || {
            post.send(Event::Started(job, path.clone()));
            post.send(work(&store, &path).unwrap_or_else(|problems| Event::Failed(job, path, problems)));
        });
    }
}
