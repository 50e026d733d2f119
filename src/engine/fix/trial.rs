//! Proves or refutes one edit. The edited game is proved afresh, as `prove` would.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use super::change::{Change, same_route, same_step, same_thing};
use super::editing::Edit;
use crate::engine::game::State;
use crate::engine::proof::{Judge, Limits, Progress, Proof, Report, Route, Stop, Stopwatch};
use crate::engine::scene::{Scene, Step, Thing};

/// The part of a trial's time that the look at one route may take, before the whole proof.
const SHARE_FOR_ROUTE: f32 = 0.05;

/// What is known about the game before any edit.
pub(super) struct Baseline<'a> {
    pub judge: &'a Judge,
    pub trap: Step,
    pub traps: Vec<Step>,
    /// The unreachable things, and the covered hotspots.
    unreachable: HashSet<Thing>,
    covered: HashSet<Thing>,
}

pub(super) enum Ruling {
    Works(Box<Proven>),
    /// With the edited game, and a route in it to the same trap or to a new one.
    Trapped(Arc<Judge>, Route),
    /// It spoils something, and more changes wouldn't mend that.
    Harms,
    Undecided(Stop),
}

pub(super) struct Proven {
    pub changes: Vec<Change>,
    pub edit: Edit,
    pub judge: Arc<Judge>,
    /// The points of no return that are left, in the terms of the game before the edit.
    pub traps_left: Vec<Step>,
}

impl<'a> Baseline<'a> {
    pub fn new(judge: &'a Judge, report: &Report, trap: Step) -> Self {
        Self {
            judge,
            trap,
            traps: report.dead_ends.iter().filter_map(|found| found.step).collect(),
            unreachable: report.unreachable.iter().map(|found| found.thing).collect(),
            covered: covered(report).collect(),
        }
    }

    pub fn scene(&self) -> &'a Arc<Scene> {
        self.judge.scene()
    }

    /// `suspect` is a route that is likely to refute the changes, which saves a proof.
    pub fn try_out(&self, changes: &[Change], suspect: &[Step], limits: &Limits) -> Ruling {
        let stopwatch = Stopwatch::start(limits);
        let Some(edit) = Edit::of(self.scene(), changes) else { return Ruling::Harms };
        let Ok(edited) = edit.draft.validate() else { return Ruling::Harms };
        let judge = match Judge::within(edited, self.judge.goals().clone(), limits) {
            Ok(judge) => Arc::new(judge),
            Err(stop) => return Ruling::Undecided(stop),
        };
        if let Some(refuted) = self.refute_by_route(&judge, suspect, &stopwatch.share(SHARE_FOR_ROUTE)) {
            return refuted;
        }
        let trial = Trial { baseline: self, changes, edit, judge };
        trial.prove(&stopwatch.left())
    }

    fn refute_by_route(&self, judge: &Arc<Judge>, route: &[Step], limits: &Limits) -> Option<Ruling> {
        let edited = judge.scene();
        let route = same_route(self.scene(), edited, route)?;
        let (&last, lead) = route.split_last()?;
        let before = State::after(edited, lead)?;
        let after = before.clone().then(edited, &[last]);
        if after.is_some_and(|after| judge.progress(&after, limits) != Progress::Stuck) {
            return None;
        }
        match judge.progress(&before, limits) {
            // The player is no better off if the blame has only moved to an earlier step.
            Progress::Stuck => Some(Ruling::Harms),
            Progress::Winnable if before.check(edited, last).is_ok() => Some(Ruling::Trapped(judge.clone(), route)),
            _ => None,
        }
    }
}

struct Trial<'a> {
    baseline: &'a Baseline<'a>,
    changes: &'a [Change],
    edit: Edit,
    judge: Arc<Judge>,
}

impl Trial<'_> {
    /// Stops the proof as soon as it has shown enough.
    fn prove(&self, limits: &Limits) -> Ruling {
        let enough = limits.cancel.child();
        let no_reasons = Limits { time: Duration::ZERO, ..limits.clone() };
        let on_progress = |so_far: Proof| {
            if self.rule_on(&so_far.report_within(&no_reasons)).is_some() {
                enough.cancel();
            }
        };
        let proof = self.judge.prove(&Limits { cancel: enough.clone(), ..limits.clone() }, &on_progress);
        let report = proof.report_within(&no_reasons);
        self.rule_on(&report).unwrap_or(Ruling::Undecided(report.stop.unwrap_or(Stop::Memory)))
    }

    /// `None` if the report leaves it open.
    fn rule_on(&self, report: &Report) -> Option<Ruling> {
        let baseline = self.baseline;
        let scene = baseline.scene();
        let edited = self.judge.scene();
        let was_covered = |hotspot| same_thing(edited, scene, hotspot).is_some_and(|it| baseline.covered.contains(&it));
        let keeps_every_route = self.changes.iter().all(|change| change.keeps_every_route(scene));
        let was_unreachable = |thing| {
            same_thing(edited, scene, thing).is_some_and(|it| keeps_every_route || baseline.unreachable.contains(&it))
        };
        if !covered(report).all(was_covered) || !report.unreachable.iter().all(|found| was_unreachable(found.thing)) {
            return Some(Ruling::Harms);
        }

        let mut traps_left = Vec::new();
        for found in &report.dead_ends {
            let Some(step) = found.step else { return Some(Ruling::Harms) };
            match same_step(edited, scene, step) {
                Some(old) if old != baseline.trap && baseline.traps.contains(&old) => traps_left.push(old),
                _ => return Some(Ruling::Trapped(self.judge.clone(), found.route.clone())),
            }
        }

        let has_all_unreachable = report.open_steps == 0 && report.left_out.unreachable == 0;
        if !report.has_all_dead_ends || !(keeps_every_route || has_all_unreachable) {
            return None;
        }
        let proven =
            Proven { changes: self.changes.to_vec(), edit: self.edit.clone(), judge: self.judge.clone(), traps_left };
        Some(Ruling::Works(proven.into()))
    }
}

fn covered(report: &Report) -> impl Iterator<Item = Thing> {
    report.lints.iter().filter(|lint| lint.is_fault()).map(|lint| lint.thing)
}
