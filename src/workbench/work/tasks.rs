use std::sync::Arc;

use super::background::{Background, catch_panic};
use crate::engine::problem::Problems;
use crate::engine::sync::Cancel;
use crate::store::background::{Inbox, Worker};
use crate::workbench::status::Status;

/// Jobs that run in order and to their end, even if this is dropped.
pub struct Tasks<T> {
    worker: Arc<Worker>,
    /// `None` for a job that was skipped.
    results: Inbox<Option<Result<T, Status>>>,
    unfinished: usize,
    /// Skips the last job that was given to [`run_latest`](Self::run_latest).
    skip_latest: Cancel,
}

impl<T: Send + 'static> Tasks<T> {
    pub fn on(worker: &Arc<Worker>, background: &Background) -> Self {
        let results = Inbox::new(background.wake.clone());
        Self { worker: worker.clone(), results, unfinished: 0, skip_latest: Cancel::default() }
    }

    /// `what` starts the sentence if the job fails, as in "Couldn't save".
    pub fn run(&mut self, what: &'static str, job: impl FnOnce() -> Result<T, Problems> + Send + 'static) {
        self.run_unless(Cancel::default(), what, job);
    }

    /// For writing one file over and over: of several such jobs that queue up, only the last one runs.
    pub fn run_latest(&mut self, what: &'static str, job: impl FnOnce() -> Result<T, Problems> + Send + 'static) {
        std::mem::take(&mut self.skip_latest).cancel();
        self.run_unless(self.skip_latest.clone(), what, job);
    }

    fn run_unless(
        &mut self,
        skip: Cancel,
        what: &'static str,
        job: impl FnOnce() -> Result<T, Problems> + Send + 'static,
    ) {
        self.unfinished += 1;
        let post = self.results.poster();
        self.worker.run(move || {
            if skip.is_cancelled() {
                return post.send(None);
            }
            let result = catch_panic(job).unwrap_or_else(|problem| Err(problem.into()));
            post.send(Some(result.map_err(|problems| Status::failed(what, problems))));
        });
    }

    /// The result of the next job that has finished.
    pub fn next(&mut self) -> Option<Result<T, Status>> {
        while let Some(result) = self.results.next() {
            self.unfinished -= 1;
            if result.is_some() {
                return result;
            }
        }
        None
    }

    pub fn is_busy(&self) -> bool {
        self.unfinished > 0
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    fn finish<T: Send + 'static>(tasks: &mut Tasks<T>) -> Vec<Result<T, Status>> {
        let mut results = Vec::new();
        while tasks.is_busy() {
            results.extend(tasks.next());
            std::thread::yield_now();
        }
        results
    }

    #[test]
    fn a_panic_is_a_failure_and_of_the_latest_jobs_only_the_last_runs() {
        let background = Background::new(Arc::new(|| ()));
        let mut tasks = Tasks::on(&background.writes, &background);
        let (go, gate) = mpsc::channel::<()>();
        tasks.run("Couldn't write", move || panic!("{:?}", gate.recv()));
        tasks.run_latest("", || Ok("skipped"));
        tasks.run("", || Ok("kept"));
        tasks.run_latest("", || Ok("last"));
        drop(go);
        let results = finish(&mut tasks);
        assert!(results[0].as_ref().unwrap_err().text.starts_with("Couldn't write."));
        assert_eq!(results[1..], [Ok("kept"), Ok("last")]);
    }

    #[test]
    fn closing_a_game_waits_for_no_job_and_quitting_waits_for_all() {
        let background = Background::new(Arc::new(|| ()));
        let mut tasks = Tasks::on(&background.long_jobs, &background);
        let (go, gate) = mpsc::channel();
        let (sender, written) = mpsc::channel();
        tasks.run("", move || Ok(sender.send(gate.recv())));
        drop(tasks);
        go.send("written").unwrap();
        drop(background);
        assert_eq!(written.try_recv(), Ok(Ok("written")));
    }
}
