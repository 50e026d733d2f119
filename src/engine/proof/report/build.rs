//! From what a proof has established to a report, by replaying each route by the game's own rules.

use std::cell::LazyCell;

use super::{DeadEnd, EndingRoute, LeftOut, Report, Verdict, lints, sort_key, unreachable};
use crate::engine::game::{Overlaps, State};
use crate::engine::proof::engine::Evidence;
use crate::engine::proof::limits::Budget;
use crate::engine::proof::reasons::{Cause, Explainer, Obstacle, Reason};
use crate::engine::proof::{Goals, Limits, Proof, Route, Stop};
use crate::engine::scene::{Scene, Step};

impl Proof {
    /// Finding the reasons gets as much time again as the proof had.
    pub fn report(&self) -> Report {
        self.report_within(&self.limits)
    }

    /// A point of no return whose turn comes after the time is up is listed without its cause.
    pub fn report_within(&self, limits: &Limits) -> Report {
        let findings = &*self.findings;
        let scene = self.judge.scene();
        let mut report = Report::blank(scene, self.judge.goals().clone(), self.judge.overlaps());
        report.stop = findings.stop;
        report.open_steps = findings.open_steps().count();
        let steps = self.judge.flat.steps.iter().zip(&findings.takeable);
        let closed = steps.filter(|&(_, &takeable)| takeable == Some(false)).map(|(&step, _)| step);
        (report.unreachable, report.left_out.unreachable) = unreachable::find(scene, closed);
        lints::note_placeholders(scene, &mut report);
        self.add_endings(&mut report);
        self.add_dead_ends(&mut report, &Budget::start(limits));

        let has_bug = report.stop == Some(Stop::Bug);
        report.has_all_dead_ends = findings.has_all_traps && !has_bug;
        report.complete = findings.is_settled() && !has_bug && report.left_out == LeftOut::default();
        if !report.dead_ends.is_empty() {
            report.verdict = Verdict::DeadEnd;
        } else if report.has_all_dead_ends {
            report.verdict = Verdict::Sound;
        }
        report
    }

    fn add_endings(&self, report: &mut Report) {
        let judge = &self.judge;
        for (index, (found, (_, moves))) in report.endings.iter_mut().zip(&judge.endings).enumerate() {
            let takeable = || moves.iter().map(|&index| self.findings.takeable[judge.flat.step_of[index]]);
            if takeable().any(|known| known == Some(true)) {
                found.reachable = Some(true);
            } else if takeable().all(|known| known == Some(false)) {
                found.reachable = Some(false);
            }
            let evidence = self.findings.endings.get(&index);
            found.takes_number_keys =
                matches!(evidence, Some(Evidence::Path(path)) if !judge.flat.model.is_for_pointer(path));
            match evidence.map(|evidence| self.replay(evidence)) {
                Some(Ok((route, _))) => found.route = Some(route),
                Some(Err(Stop::LongRoute)) => report.left_out.routes += 1,
                Some(Err(stop)) => {
                    found.reachable = None;
                    report.stop = Some(stop);
                }
                None => {}
            }
        }
    }

    fn add_dead_ends(&self, report: &mut Report, budget: &Budget) {
        let flat = &self.judge.flat;
        let scene = self.judge.scene();
        if self.findings.is_winnable == Some(false) {
            let why = Explainer::new(&self.judge).stuck(&State::new(scene));
            report.dead_ends.push(DeadEnd::new(scene, None, Route::new(), why));
            return;
        }
        let is_impossible = |index: usize| self.findings.takeable[flat.step_of[index]] == Some(false);
        let explainer = LazyCell::new(|| Explainer::new(&self.judge).without(is_impossible));
        let trap = |step: Step, obstacle: Obstacle| Reason::Trap { step, cause: Cause { obstacle, cover: None } };
        for (&index, evidence) in &self.findings.traps {
            let step = flat.steps[index];
            let (route, why) = match self.replay(evidence) {
                Ok((route, brink)) if budget.is_left() => (route, explainer.trap(&brink, step)),
                Ok((route, _)) => (route, trap(step, Obstacle::Unexamined)),
                Err(Stop::LongRoute) => {
                    report.left_out.routes += 1;
                    (Route::new(), trap(step, Obstacle::Tangled(Vec::new())))
                }
                Err(stop) => {
                    report.stop = Some(stop);
                    continue;
                }
            };
            report.dead_ends.push(DeadEnd::new(scene, Some(step), route, why));
        }
        report.dead_ends.sort_by_cached_key(|found| found.step.map(|step| sort_key(scene, step.into())));
    }

    /// The route from a new game, and the state before its last step.
    fn replay(&self, evidence: &Evidence) -> Result<(Route, State), Stop> {
        match evidence {
            Evidence::Path(path) => self.judge.replay(&State::new(self.judge.scene()), path),
            Evidence::TooLong => Err(Stop::LongRoute),
        }
    }
}

impl DeadEnd {
    fn new(scene: &Scene, step: Option<Step>, route: Route, why: Reason) -> Self {
        Self { step, route, reason: why.sentence(scene), why }
    }
}

impl Report {
    /// For a game that no proof could be started on.
    pub fn undecided(scene: &Scene, goals: Goals, stop: Stop) -> Self {
        Self { stop: Some(stop), ..Self::blank(scene, goals, &Overlaps::of(scene).unwrap_or_default()) }
    }

    /// With only what can be seen without a proof.
    fn blank(scene: &Scene, goals: Goals, overlaps: &Overlaps) -> Self {
        let mut endings: Vec<_> = scene
            .all()
            .map(|ending| EndingRoute { ending, reachable: None, route: None, takes_number_keys: false })
            .collect();
        endings.sort_by_key(|found| scene.id(found.ending));
        let (lints, lints_left_out) = lints::find(scene, overlaps);
        Self {
            verdict: Verdict::Undecided,
            complete: false,
            stop: None,
            goals,
            endings,
            dead_ends: Vec::new(),
            has_all_dead_ends: false,
            unreachable: Vec::new(),
            open_steps: scene.steps().count(),
            lints,
            left_out: LeftOut { lints: lints_left_out, ..LeftOut::default() },
        }
    }
}
