use std::time::{Duration, Instant};

use super::background::Background;
use super::derived::{Derived, Reply};
use crate::workbench::status::Status;

/// Each try gets this many times as long as the one before.
const GROWTH: u32 = 4;

/// An answer that may be undecided for want of time.
pub trait Undecidable {
    fn is_undecided(&self) -> bool;
}

/// Like [`Derived`], for a search that has a time limit and can't be resumed.
///
/// If it runs out of time, its answer stands, and it is tried again with more while the window is in view.
pub struct Retried<Inputs, Output> {
    work: Derived<(Inputs, Duration), Output>,
    first_time: Duration,
    last: Option<Finished<Inputs, Output>>,
    began: Instant,
}

struct Finished<Inputs, Output> {
    inputs: Inputs,
    output: Output,
    /// For the next try, if one could decide more.
    more_time: Option<Duration>,
}

impl<Inputs, Output> Retried<Inputs, Output>
where
    Inputs: Clone + PartialEq + Send + 'static,
    Output: Undecidable + Send + 'static,
{
    pub(in crate::workbench) fn new(what: &'static str, first_time: Duration, background: &Background) -> Self {
        Self { work: Derived::new(what, background), first_time, last: None, began: Instant::now() }
    }

    /// Takes in what is finished, and makes sure that the work is for `inputs`. `work` is told how long it may take.
    pub fn update(
        &mut self,
        inputs: Inputs,
        is_in_view: bool,
        work: impl FnOnce(Inputs, Duration, &Reply<Output>) -> Output + Send + 'static,
    ) {
        self.take_finished();
        self.last.take_if(|last| last.inputs != inputs);
        let time = match &self.last {
            None => self.first_time,
            Some(Finished { more_time: Some(time), .. }) if is_in_view => *time,
            Some(_) => return self.work.clear(),
        };
        let asked = (inputs, time);
        if self.work.inputs() != Some(&asked) {
            self.began = Instant::now();
        }
        self.work.ask(asked, |(inputs, time), reply| work(inputs, time, reply));
    }

    fn take_finished(&mut self) {
        if self.work.poll().is_none() || self.work.is_busy() {
            return;
        }
        let Some(((inputs, time), output)) = self.work.inputs().cloned().zip(self.work.take()) else { return };
        // A search that gave up early did so for another reason, such as memory.
        let lacked_time = output.is_undecided() && self.began.elapsed() >= time / GROWTH;
        self.last = Some(Finished { inputs, output, more_time: lacked_time.then(|| time.saturating_mul(GROWTH)) });
    }

    /// The last finished answer, or else as much of the first as there is.
    pub fn get(&self) -> Option<&Output> {
        self.last.as_ref().map(|last| &last.output).or(self.work.get())
    }

    pub fn failure(&self) -> Option<&Status> {
        self.work.failure()
    }

    /// Only during the first try, so that nothing waits for ever.
    pub fn is_busy(&self) -> bool {
        self.last.is_none() && self.work.is_busy()
    }

    pub fn is_retrying(&self) -> bool {
        self.last.is_some() && self.work.is_busy()
    }

    pub fn clear(&mut self) {
        self.last = None;
        self.work.clear();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::{Arc, mpsc};

    use super::*;

    impl Undecidable for Option<u32> {
        fn is_undecided(&self) -> bool {
            self.is_none()
        }
    }

    /// Decides once it is given as many nanoseconds as its input.
    fn search(needed: u32, time: Duration, _: &Reply<Option<u32>>) -> Option<u32> {
        (time.subsec_nanos() >= needed).then_some(needed)
    }

    #[test]
    fn an_undecided_answer_stands_and_gets_more_time_while_it_is_in_view() {
        let (waker, wakes) = mpsc::channel();
        let background = Background::new(Arc::new(move || waker.send(()).unwrap_or(())));
        let mut answer = Retried::new("Couldn't search", Duration::from_nanos(1), &background);
        answer.update(10, false, search);
        wakes.recv().unwrap();
        answer.update(10, false, search);
        assert_eq!((answer.get(), answer.is_busy(), answer.is_retrying()), (Some(&None), false, false));

        answer.update(10, true, search);
        assert_eq!((answer.get(), answer.is_busy(), answer.is_retrying()), (Some(&None), false, true));
        while answer.is_retrying() {
            wakes.recv().unwrap();
            answer.update(10, true, search);
        }
        assert_eq!(answer.get(), Some(&Some(10)));

        answer.update(11, true, search);
        assert_eq!((answer.get(), answer.is_busy()), (None, true));
    }
}
