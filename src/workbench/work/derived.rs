use std::sync::Arc;
use std::time::Duration;

use super::background::{Background, catch_panic, limits};
use crate::engine::proof::Limits;
use crate::engine::sync::Cancel;
use crate::store::background::{Inbox, Poster, Wake, Worker};
use crate::workbench::status::Status;

/// An answer that is worked out off the UI thread, and exists only for its current inputs.
///
/// Its owner [asks](Self::ask) for it as often as it likes. Other inputs void the answer, cancel the work on it, and
/// start again.
pub struct Derived<Inputs, Output> {
    /// Starts the sentence if the work fails, as in "Couldn't prove the game".
    what: &'static str,
    worker: Arc<Worker>,
    wake: Wake,
    failures: Poster<Status>,
    attempt: Option<Attempt<Inputs, Output>>,
}

/// The work for one set of inputs. Its inbox goes with it, so a stale result has nowhere to arrive.
struct Attempt<Inputs, Output> {
    inputs: Inputs,
    cancel: Cancel,
    inbox: Inbox<Message<Output>>,
    output: Option<Output>,
    failure: Option<Status>,
    is_running: bool,
}

enum Message<Output> {
    SoFar(Output),
    Finished(Output),
    Failed(Status),
}

/// What the work has of its [`Derived`].
pub struct Reply<Output> {
    post: Poster<Message<Output>>,
    cancel: Cancel,
}

impl<Output> Reply<Output> {
    /// Hands in a part of the answer, to be shown until there is more.
    pub fn so_far(&self, output: Output) {
        self.post.send(Message::SoFar(output));
    }

    /// Whether the answer is no longer wanted. The work may then return anything, since nobody will see it.
    pub fn is_cancelled(&self) -> bool {
        self.cancel.is_cancelled()
    }

    /// For a search that is to stop when the work is cancelled.
    pub fn limits(&self, time: Duration) -> Limits {
        limits(time, &self.cancel)
    }
}

impl<Inputs, Output> Derived<Inputs, Output>
where
    Inputs: Clone + PartialEq + Send + 'static,
    Output: Send + 'static,
{
    pub(in crate::workbench) fn new(what: &'static str, background: &Background) -> Self {
        Self::on(Arc::new(Worker::detached("answers")), what, background)
    }

    /// For an answer that must come after the jobs that `worker` has been given.
    pub(in crate::workbench) fn on(worker: Arc<Worker>, what: &'static str, background: &Background) -> Self {
        Self { what, worker, wake: background.wake.clone(), failures: background.failures.poster(), attempt: None }
    }

    /// Makes sure that the answer is the one for `inputs`. `work` only runs if they differ from the last ones.
    pub fn ask(&mut self, inputs: Inputs, work: impl FnOnce(Inputs, &Reply<Output>) -> Output + Send + 'static) {
        if let Some(attempt) = &mut self.attempt
            && attempt.inputs == inputs
        {
            // Those that share their memory with the next ones compare at once.
            attempt.inputs = inputs;
            return;
        }
        let inbox = Inbox::new(self.wake.clone());
        let cancel = Cancel::default();
        let reply = Reply { post: inbox.poster(), cancel: cancel.clone() };
        self.attempt =
            Some(Attempt { inputs: inputs.clone(), cancel, inbox, output: None, failure: None, is_running: true });

        let what = self.what;
        let failures = self.failures.clone();
        self.worker.run(move || {
            if reply.is_cancelled() {
                return;
            }
            match catch_panic(|| work(inputs, &reply)) {
                Ok(output) => reply.post.send(Message::Finished(output)),
                Err(problem) => {
                    let failure = Status::failed(what, problem);
                    failures.send(failure.clone());
                    reply.post.send(Message::Failed(failure));
                }
            }
        });
    }
}

impl<Inputs, Output> Derived<Inputs, Output> {
    /// Takes in what the work has handed in. Returns the output if there is a new one.
    pub fn poll(&mut self) -> Option<&Output> {
        let attempt = self.attempt.as_mut()?;
        let mut has_news = false;
        while let Some(message) = attempt.inbox.next() {
            has_news = true;
            attempt.is_running = matches!(message, Message::SoFar(_));
            match message {
                Message::SoFar(output) | Message::Finished(output) => attempt.output = Some(output),
                Message::Failed(failure) => {
                    attempt.output = None;
                    attempt.failure = Some(failure);
                }
            }
        }
        if has_news { attempt.output.as_ref() } else { None }
    }

    /// As much of the answer as there is.
    pub fn get(&self) -> Option<&Output> {
        self.attempt.as_ref()?.output.as_ref()
    }

    /// Why there will be no answer for these inputs.
    pub fn failure(&self) -> Option<&Status> {
        self.attempt.as_ref()?.failure.as_ref()
    }

    pub fn inputs(&self) -> Option<&Inputs> {
        self.attempt.as_ref().map(|attempt| &attempt.inputs)
    }

    pub fn is_busy(&self) -> bool {
        self.attempt.as_ref().is_some_and(|attempt| attempt.is_running)
    }

    /// Forgets the inputs and the answer, and cancels the work.
    pub fn clear(&mut self) {
        self.attempt = None;
    }

    /// Like [`clear`](Self::clear), for an answer that is used up.
    pub fn take(&mut self) -> Option<Output> {
        self.attempt.take()?.output.take()
    }
}

impl<Inputs, Output> Drop for Attempt<Inputs, Output> {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;
    use std::thread;

    use super::*;

    /// A derived value, and a channel that hears each wake.
    fn derived<Output: Send + 'static>() -> (Derived<u32, Output>, Background, mpsc::Receiver<()>) {
        let (waker, wakes) = mpsc::channel();
        let background = Background::new(Arc::new(move || waker.send(()).unwrap_or(())));
        (Derived::new("Couldn't count", &background), background, wakes)
    }

    fn finish<Output>(derived: &mut Derived<u32, Output>, wakes: &mpsc::Receiver<()>) {
        while derived.is_busy() {
            wakes.recv().unwrap();
            derived.poll();
        }
    }

    #[test]
    fn the_same_inputs_start_no_work_and_others_void_the_answer_at_once() {
        let (mut double, _background, wakes) = derived();
        double.ask(2, |number, _| number * 2);
        finish(&mut double, &wakes);
        double.ask(2, |_, _| 0);
        assert_eq!((double.get(), double.is_busy()), (Some(&4), false));
        double.ask(3, |number, _| number * 2);
        assert_eq!(double.get(), None);
        finish(&mut double, &wakes);
        assert_eq!(double.get(), Some(&6));
    }

    #[test]
    fn stale_work_is_cancelled_and_nothing_more_of_it_is_seen() {
        let (mut answer, _background, wakes) = derived();
        answer.ask(1, |_, reply| {
            reply.so_far("a part");
            while !reply.is_cancelled() {
                thread::yield_now();
            }
            reply.so_far("a stale part");
            "stale"
        });
        wakes.recv().unwrap();
        assert_eq!(answer.poll(), Some(&"a part"));
        assert!(answer.is_busy());

        answer.ask(2, |_, _| "fresh");
        wakes.recv().unwrap();
        assert_eq!(answer.poll(), Some(&"fresh"));
        assert_eq!(answer.poll(), None);
    }

    #[test]
    fn dropping_it_cancels_the_work() {
        let (mut answer, _background, wakes) = derived();
        let (sender, stopped) = mpsc::channel();
        answer.ask(1, move |_, reply| {
            reply.so_far(());
            while !reply.is_cancelled() {
                thread::yield_now();
            }
            sender.send(()).unwrap();
        });
        wakes.recv().unwrap();
        drop(answer);
        assert_eq!(stopped.recv(), Ok(()));
    }

    #[test]
    fn a_panic_is_reported_and_the_next_work_runs_off_this_thread() {
        let (mut answer, background, wakes) = derived();
        answer.ask(1, |_, reply| {
            reply.so_far(thread::current().id());
            panic!("on purpose");
        });
        finish(&mut answer, &wakes);
        let failure = background.failures.next().unwrap();
        assert!(failure.text.starts_with("Couldn't count.") && failure.text.contains("on purpose"));

        assert_eq!((answer.get(), answer.failure()), (None, Some(&failure)));

        answer.ask(2, |_, _| thread::current().id());
        finish(&mut answer, &wakes);
        assert_ne!(*answer.get().unwrap(), thread::current().id());
        assert_eq!(answer.failure(), None);
    }
}
