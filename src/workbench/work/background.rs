use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use crate::engine::problem::{Code, Problem};
use crate::engine::proof::Limits;
use crate::engine::sync::Cancel;
use crate::store::background::{Inbox, Wake, Worker, cores};
use crate::workbench::status::Status;

/// The workers that write. They outlive a game, so closing one waits for nothing, and quitting waits for them all.
pub struct Background {
    pub wake: Wake,
    /// Answers that couldn't be worked out.
    pub failures: Inbox<Status>,
    /// For short jobs: the scene, the journal, the project folder and the settings.
    pub writes: Arc<Worker>,
    /// For saving and loading, which nothing else may hold up.
    pub slots: Arc<Worker>,
    /// For jobs that may take many seconds, such as a migration.
    pub long_jobs: Arc<Worker>,
}

impl Background {
    pub fn new(wake: Wake) -> Self {
        Self {
            failures: Inbox::new(wake.clone()),
            wake,
            writes: Arc::new(Worker::new("writes")),
            slots: Arc::new(Worker::new("slots")),
            long_jobs: Arc::new(Worker::new("long jobs")),
        }
    }
}

/// The limits of a search in the window. One core stays free for drawing.
pub fn limits(time: Duration, cancel: &Cancel) -> Limits {
    Limits { time, threads: (cores() - 1).max(1), cancel: cancel.clone(), ..Limits::default() }
}

/// The message that a panic was raised with.
pub fn panic_cause(panic: &(dyn Any + Send)) -> &str {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    formatted.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no cause was given")
}

/// Does `work`, and turns a panic in it into a problem that can be shown.
pub(super) fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, Problem> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        Problem::new(Code::Bug, format!("{} The cause: {}", Code::Bug.message(), panic_cause(&*panic)))
    })
}
