//! What threads share. The threads themselves are the caller's.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

/// Stops the work that was given a clone of it, from any thread.
#[derive(Clone, Debug, Default)]
pub struct Cancel {
    flag: Arc<AtomicBool>,
    parent: Option<Arc<Cancel>>,
}

impl Cancel {
    /// For a part of the work, which stops with the whole and can also be stopped alone.
    #[must_use]
    pub fn child(&self) -> Self {
        Self { flag: Arc::default(), parent: Some(Arc::new(self.clone())) }
    }

    pub fn cancel(&self) {
        self.flag.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.flag.load(Ordering::Relaxed) || self.parent.as_ref().is_some_and(|parent| parent.is_cancelled())
    }
}

/// What a mutex guards is always whole here, so a panic elsewhere is no reason to give it up.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Values that are each worked out once. A thread only waits for another that is working out the same one.
#[derive(Debug)]
pub struct Memo<K, V>(Mutex<HashMap<K, Arc<OnceLock<V>>>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Clone + Eq + Hash, V: Clone> Memo<K, V> {
    pub fn get(&self, key: &K, make: impl FnOnce() -> V) -> V {
        let known = lock(&self.0).get(key).cloned();
        let cell = known.unwrap_or_else(|| lock(&self.0).entry(key.clone()).or_default().clone());
        cell.get_or_init(make).clone()
    }

    /// The values that are ready.
    pub fn values(&self) -> Vec<V> {
        lock(&self.0).values().filter_map(|cell| cell.get().cloned()).collect()
    }

    /// A memo that starts with those entries whose keys it `keeps`.
    #[must_use]
    pub fn keeping(&self, keeps: impl Fn(&K) -> bool) -> Self {
        let entries = lock(&self.0);
        let kept = entries.iter().filter(|(key, cell)| cell.get().is_some() && keeps(key));
        Self(Mutex::new(kept.map(|(key, cell)| (key.clone(), cell.clone())).collect()))
    }
}
