//! Whether the game being played can still be won.

use std::time::Duration;

use super::proving::Proved;
use super::work::{Background, Derived, Memo, Reply, Shared};
use crate::engine::game::State;
use crate::engine::playtest::Run;
use crate::engine::proof::Progress;
use crate::engine::scene::Step;
use crate::engine::triage::SaveJudge;

const SEARCH_TIME: Duration = Duration::from_secs(10);

type Inputs = (Shared<SaveJudge>, Shared<Stretch>);
/// With the version of the run, and as much as has been proved.
type LookUpInputs = (Shared<SaveJudge>, u64, Option<Shared<Proved>>);

pub struct Light {
    progress: Option<Progress>,
    looked_up: Memo<LookUpInputs, Option<Progress>>,
    stretch: Memo<u64, Shared<Stretch>>,
    /// For a state that the proof has no answer for.
    search: Derived<Inputs, Progress>,
    losing_step: Derived<Inputs, Option<LosingStep>>,
}

/// Why a game is stuck.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LosingStep {
    /// `None` if no step did it, as in a save that was loaded stuck.
    pub position: Option<usize>,
    pub why: String,
}

/// The steps since the state was last put in place.
struct Stretch {
    start: State,
    steps: Vec<Step>,
    positions: Vec<usize>,
    end: State,
}

impl Stretch {
    fn of(run: &Run) -> Self {
        let (start, steps) = run.stretch();
        Self { start, steps, positions: run.stretch_positions(), end: run.state().clone() }
    }
}

impl Light {
    pub(super) fn new(background: &Background) -> Self {
        Self {
            progress: None,
            looked_up: Memo::default(),
            stretch: Memo::default(),
            search: Derived::new("Couldn't tell whether this game can be won", background),
            losing_step: Derived::new("Couldn't tell why this game is stuck", background),
        }
    }

    /// `None` while it is being worked out.
    pub fn progress(&self) -> Option<Progress> {
        self.progress
    }

    pub fn losing_step(&self) -> Option<&LosingStep> {
        self.losing_step.get()?.as_ref()
    }

    pub(super) fn is_busy(&self) -> bool {
        self.search.is_busy() || self.losing_step.is_busy()
    }

    pub(super) fn update(&mut self, judge: &Shared<SaveJudge>, run: &Run, proved: Option<&Shared<Proved>>) {
        let look_up = || judge.judge_if_made()?.look_up(run.state());
        self.progress = *self.looked_up.get((judge.clone(), run.version(), proved.cloned()), look_up);

        if self.progress.is_some() {
            self.search.clear();
        } else {
            let inputs = self.inputs(judge, run);
            self.search.ask(inputs, search);
            self.search.poll();
            let has_failed = self.search.failure().is_some();
            self.progress = if has_failed { Some(Progress::Undecided) } else { self.search.get().copied() };
        }

        if self.progress == Some(Progress::Stuck) {
            let inputs = self.inputs(judge, run);
            self.losing_step.ask(inputs, find_losing_step);
            self.losing_step.poll();
        } else {
            self.losing_step.clear();
        }
    }

    fn inputs(&mut self, judge: &Shared<SaveJudge>, run: &Run) -> Inputs {
        let stretch = self.stretch.get(run.version(), || Shared::new(Stretch::of(run)));
        (judge.clone(), stretch.clone())
    }
}

fn search((judge, stretch): Inputs, reply: &Reply<Progress>) -> Progress {
    match judge.judge() {
        Some(prover) => prover.progress(&stretch.end, &reply.limits(SEARCH_TIME)),
        None => Progress::Undecided,
    }
}

fn find_losing_step((judge, stretch): Inputs, reply: &Reply<Option<LosingStep>>) -> Option<LosingStep> {
    let prover = judge.judge()?;
    Some(match prover.losing_step(&stretch.start, &stretch.steps, &reply.limits(SEARCH_TIME)) {
        Some((index, why)) => LosingStep { position: stretch.positions.get(index).copied(), why },
        None => LosingStep { position: None, why: prover.why_stuck(&stretch.end) },
    })
}
