//! What a question may cost, and how work keeps to that.

use std::sync::Arc;
use std::time::Duration;

use strum::VariantArray;

use super::{BareHost, Host};
use crate::engine::sync::Cancel;

/// No route is followed for more steps than this. Those of real games have a few thousand at most.
pub const LONGEST_ROUTE: usize = 200_000;

/// How much a question may cost before its answer is "undecided".
///
/// The default is a minute and 768 MiB, with the machine's clock and threads. In a browser it has a [`BareHost`].
#[derive(Clone, Debug)]
pub struct Limits {
    pub time: Duration,
    /// Bytes, for all threads together.
    pub memory: usize,
    /// No more than four are used.
    pub threads: usize,
    pub cancel: Cancel,
    /// Where the clock and the threads come from.
    pub host: Arc<dyn Host>,
    /// Those that may be used. Only a test leaves any out.
    pub techniques: &'static [TechniqueKind],
}

/// `docs/proof.md` says what each shows, and why it is sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum TechniqueKind {
    Listing,
    Diagrams,
    Search,
    TrapHunting,
    WorstCase,
    Tours,
    Pairs,
    /// Makes routes of what others have found, and asks them about single steps.
    FollowUp,
}

impl Limits {
    /// This leaves room for the scene and the program in a gigabyte.
    pub const USUAL_MEMORY: usize = 768 << 20;

    /// The usual time and memory, on one thread of `host`.
    pub fn on(host: Arc<dyn Host>) -> Self {
        Self {
            time: Duration::from_secs(60),
            memory: Self::USUAL_MEMORY,
            threads: 1,
            cancel: Cancel::default(),
            host,
            techniques: TechniqueKind::VARIANTS,
        }
    }

    /// The usual time and memory, on a [`BareHost`].
    pub fn bare() -> Self {
        Self::on(Arc::new(BareHost::default()))
    }

    /// Few techniques can work at once.
    pub(super) fn usable_threads(&self) -> usize {
        const MOST_THREADS: usize = 4;
        self.threads.min(self.host.most_threads()).clamp(1, MOST_THREADS)
    }

    pub(super) fn usable_memory(&self) -> usize {
        self.host.spare_memory().map_or(self.memory, |spare| spare.min(self.memory))
    }
}

// Elsewhere the default comes from the floor that knows the machine.
#[cfg(target_family = "wasm")]
impl Default for Limits {
    fn default() -> Self {
        Self::bare()
    }
}

/// Why work stopped short of an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Stop {
    Time,
    Memory,
    Cancelled,
    /// Thousands of one-shots lie over each other, in more ways than can be listed.
    Overlaps,
    /// A route exists, but the one found is too long to follow.
    LongRoute,
    /// The marks of the endings don't fit the scene.
    UnknownGoals,
    /// A route that was worked out can't be played. The fault is Sceneproof's, not the game's.
    Bug,
}

impl Stop {
    pub fn sentence(self) -> &'static str {
        match self {
            Self::Time => "The time limit cut the search short.",
            Self::Memory => "The memory limit cut the search short.",
            Self::Cancelled => "The search was stopped.",
            Self::Overlaps => {
                "Too many hotspots lie over each other to work out which can be clicked. Spread them out."
            }
            Self::LongRoute => "There is a route, but the one found is too long to show.",
            Self::UnknownGoals => "Nobody has said which of the scene's endings win.",
            Self::Bug => "That is a bug in Sceneproof: a route that it found couldn't be played. Please report it.",
        }
    }

    /// For where the prover contradicts itself. A debug build stops here, so that no test can pass over it.
    #[track_caller]
    pub(crate) fn bug() -> Self {
        debug_assert!(false, "a route that the prover worked out can't be played");
        Self::Bug
    }
}

/// A share of the limits, with the clock running.
#[derive(Clone, Debug)]
pub(super) struct Budget {
    host: Arc<dyn Host>,
    techniques: &'static [TechniqueKind],
    threads: usize,
    memory: usize,
    began: Duration,
    deadline: Duration,
    /// For a turn, the deadline of its whole question.
    last_deadline: Duration,
    pub cancel: Cancel,
}

impl Budget {
    /// One thread's share, so that as many questions can be asked at once as there are threads.
    pub fn start(limits: &Limits) -> Self {
        let whole = Self::start_on_all_threads(limits);
        Self { threads: 1, memory: whole.memory / whole.threads, ..whole }
    }

    pub fn start_on_all_threads(limits: &Limits) -> Self {
        let began = limits.host.now();
        let deadline = began.saturating_add(limits.time);
        Self {
            host: limits.host.clone(),
            techniques: limits.techniques,
            threads: limits.usable_threads(),
            memory: limits.usable_memory(),
            began,
            deadline,
            last_deadline: deadline,
            cancel: limits.cancel.clone(),
        }
    }

    pub fn host(&self) -> &dyn Host {
        &*self.host
    }

    pub fn threads(&self) -> usize {
        self.threads
    }

    pub fn memory(&self) -> usize {
        self.memory
    }

    pub fn allows(&self, kind: TechniqueKind) -> bool {
        self.techniques.contains(&kind)
    }

    pub fn elapsed(&self) -> Duration {
        self.host.now().saturating_sub(self.began)
    }

    /// The time that it had when it began.
    pub fn length(&self) -> Duration {
        self.deadline.saturating_sub(self.began)
    }

    /// The same, for at most `time` from now.
    pub fn slice(&self, time: Duration) -> Self {
        let began = self.host.now();
        let deadline = self.deadline.min(began.saturating_add(time));
        Self { began, deadline, last_deadline: deadline, ..self.clone() }
    }

    /// A slice for one technique on one thread, which can be cancelled alone.
    pub fn turn(&self, time: Duration, memory: usize) -> Self {
        Self { threads: 1, memory, last_deadline: self.deadline, cancel: self.cancel.child(), ..self.slice(time) }
    }

    /// What is left of it, for a whole question that is asked along the way.
    pub fn limits(&self) -> Limits {
        Limits {
            time: self.deadline.saturating_sub(self.host.now()),
            memory: self.memory,
            threads: self.threads,
            cancel: self.cancel.clone(),
            host: self.host.clone(),
            techniques: self.techniques,
        }
    }

    /// The same turn, for several times as long, if its question has that much time.
    pub fn stretched(&self, times: u32) -> Self {
        let deadline = self.began.saturating_add(self.length().saturating_mul(times));
        Self { deadline: deadline.min(self.last_deadline), ..self.clone() }
    }

    /// The same, for `time` longer.
    pub fn extended(&self, time: Duration) -> Self {
        Self { deadline: self.deadline.saturating_add(time), ..self.clone() }
    }

    /// The same, for work that goes on while `bytes` are held by something else.
    pub fn less(&self, bytes: usize) -> Self {
        Self { memory: self.memory.saturating_sub(bytes), ..self.clone() }
    }

    pub fn uncancellable(&self) -> Self {
        Self { cancel: Cancel::default(), ..self.clone() }
    }

    /// Whether work that holds `bytes` may go on.
    pub fn check(&self, bytes: usize) -> Result<(), Stop> {
        if self.cancel.is_cancelled() {
            Err(Stop::Cancelled)
        } else if bytes > self.memory {
            Err(Stop::Memory)
        } else if self.host.now() >= self.deadline {
            Err(Stop::Time)
        } else {
            Ok(())
        }
    }

    pub fn is_left(&self) -> bool {
        self.check(0).is_ok()
    }
}

/// Fails once a route has grown too long.
pub(super) fn check_length(steps: usize) -> Result<(), Stop> {
    if steps > LONGEST_ROUTE { Err(Stop::LongRoute) } else { Ok(()) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slice_never_outlasts_its_budget() {
        let budget = Budget::start(&Limits { time: Duration::from_millis(1), ..Limits::bare() });
        let slice = budget.slice(Duration::MAX);
        assert!(slice.is_left());
        assert_eq!((0..1000).find_map(|_| slice.check(0).err()), Some(Stop::Time));
    }

    #[test]
    fn a_host_with_one_thread_gives_it_all_the_memory() {
        let budget = Budget::start(&Limits { memory: 1000, threads: 4, ..Limits::bare() });
        assert_eq!(budget.check(1000), Ok(()));
        assert_eq!(budget.check(1001), Err(Stop::Memory));
        assert_eq!(budget.less(100).check(901), Err(Stop::Memory));
    }

    #[test]
    fn cancelling_stops_every_slice() {
        let limits = Limits::bare();
        let slice = Budget::start(&limits).slice(Duration::from_secs(1));
        limits.cancel.cancel();
        assert_eq!(slice.check(0), Err(Stop::Cancelled));
    }
}
