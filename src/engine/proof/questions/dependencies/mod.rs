//! Which steps come after which, and which no win avoids. `docs/proof.md` says why the answers are sound.

mod alternatives;
mod bounds;
mod found;
mod landmarks;
mod listing;
mod refine;
mod relevance;
mod standing;
#[cfg(test)]
mod tests;
mod tour;
mod variants;

use std::collections::HashSet;
use std::sync::{Arc, Mutex};
use std::time::Duration;

pub use found::{Dependencies, Dependent};
pub use standing::Standing;

use crate::engine::proof::limits::Budget;
use crate::engine::proof::{Judge, Limits, Report, Stop};
use crate::engine::scene::Step;
use crate::engine::sync::lock;
use bounds::Bounds;
use found::Basis;
use landmarks::Landmarks;
use listing::Listing;
use refine::Refiner;

/// The part of the time in which the bounds are refined. The rest is for reading off the answer.
const REFINING_SHARE: f32 = 0.95;
/// Reading off gets this long even under a short limit.
const LEAST_READING_TIME: Duration = Duration::from_millis(200);
/// The pauses between two reports of progress start at this length, and then grow with the time that has passed.
const SHORTEST_PAUSE: Duration = Duration::from_millis(400);
/// The bounds that are being refined, the copy that is read off, and the one on show.
const COPIES_OF_BOUNDS: usize = 3;

/// What a proof of the same scene has found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Premises {
    /// The points of no return. They bear on an ending, whatever else they do.
    pub traps: Vec<Step>,
    /// Steps that no play takes.
    pub impossible: Vec<Step>,
}

impl Premises {
    pub fn of(report: &Report) -> Self {
        Self {
            traps: report.dead_ends.iter().filter_map(|found| found.step).collect(),
            impossible: report.unreachable.iter().filter_map(|found| found.thing.as_step()).collect(),
        }
    }
}

impl Judge {
    /// Works out how the steps that bear on an ending depend on each other.
    ///
    /// It goes on from the `earlier` answer if no edit since has touched the logic. `on_progress` gets what is known so
    /// far: first very soon, then from time to time and from any thread.
    pub fn dependencies(
        self: &Arc<Self>,
        premises: &Premises,
        earlier: Option<&Dependencies>,
        limits: &Limits,
        on_progress: &(dyn Fn(Dependencies) + Sync),
    ) -> Dependencies {
        let budget = Budget::start(limits);
        let refining = budget.slice(limits.time.mul_f32(REFINING_SHARE));
        let (listing, landmarks, mut bounds) = match self.first_bounds(premises, earlier, &refining) {
            Ok(first) => first,
            Err(stop) => return Dependencies::undecided(stop),
        };
        let impossible: HashSet<Step> = premises.impossible.iter().copied().collect();
        let is_impossible = |&number: &usize| impossible.contains(&self.flat.steps[listing.steps[number]]);
        bounds.rule_out(&Vec::from_iter((0..listing.count()).filter(is_impossible)), None);
        let shared_bytes = COPIES_OF_BOUNDS * Bounds::bytes_for(&listing) / limits.usable_threads();
        let refiner = Refiner::new(self, &listing, bounds, limits, refining.less(shared_bytes));
        let reading = budget.extended(LEAST_READING_TIME);
        let read_off = |stop: Option<Stop>| {
            let bounds = refiner.bounds();
            let numbers = bounds.possible_steps();
            let basis =
                Basis { judge: self.clone(), listing: listing.clone(), landmarks: landmarks.clone(), bounds, numbers };
            Dependencies::read_off(basis, stop, &reading)
        };
        let pace = Mutex::new(Pace::new(budget.host().now()));
        let report_if_due = || {
            let is_due = lock(&pace).take_turn(budget.host().now(), refiner.version());
            if is_due && refining.is_left() && !refiner.is_settled() {
                on_progress(read_off(None));
            }
        };
        let outcome = refiner.take_first_tours().and_then(|()| {
            report_if_due();
            if refiner.is_settled() { Ok(()) } else { refiner.run(&report_if_due) }
        });
        match outcome {
            Err(Stop::Bug) => Dependencies::undecided(Stop::Bug),
            outcome => read_off(outcome.err()),
        }
    }

    fn first_bounds(
        &self,
        premises: &Premises,
        earlier: Option<&Dependencies>,
        budget: &Budget,
    ) -> Result<(Arc<Listing>, Arc<Landmarks>, Bounds), Stop> {
        let listing = Arc::new(Listing::new(self, &premises.traps, budget)?);
        if let Some(basis) = earlier.and_then(|earlier| earlier.basis.as_ref())
            && self.is_heir_of(&basis.judge)
            && basis.listing.steps == listing.steps
        {
            return Ok((listing, basis.landmarks.clone(), basis.bounds.clone()));
        }
        budget.check(COPIES_OF_BOUNDS * Bounds::bytes_for(&listing))?;
        let landmarks = Landmarks::find(&self.flat.model, &listing, budget)?;
        let bounds = Bounds::new(self, &listing, &landmarks);
        Ok((listing, Arc::new(landmarks), bounds))
    }
}

/// When to report progress.
struct Pace {
    started: Duration,
    next_report: Duration,
    reported_version: Option<u64>,
}

impl Pace {
    fn new(started: Duration) -> Self {
        Self { started, next_report: started, reported_version: None }
    }

    /// Whether a report is due. If so, the caller is taken to make it.
    fn take_turn(&mut self, now: Duration, version: u64) -> bool {
        if now < self.next_report || self.reported_version == Some(version) {
            return false;
        }
        self.next_report = now + SHORTEST_PAUSE.max(now.saturating_sub(self.started) / 2);
        self.reported_version = Some(version);
        true
    }
}
