//! Proves a game, and says what that comes to once the accepted findings are set aside.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

use super::project::{self, OpenError, OpenProject, Options};
use crate::engine::decisions::Decisions;
use crate::engine::document::{self, Limit};
use crate::engine::problem::Problem;
use crate::engine::proof::{Limits, Proof, Report, Stopwatch};
use crate::engine::upgrade::History;
use crate::store::disk;
use crate::store::project::Home;

/// The part of the time that the proof may take. The rest is for finding the reasons.
const PROOF_SHARE: f32 = 0.96;
/// A proof that ran to the end of a short limit still gets this long for its reasons.
const LEAST_REASON_TIME: Duration = Duration::from_millis(200);

#[derive(Clone, Debug)]
pub struct Proved {
    pub report: Report,
    /// How many findings and faults aren't accepted.
    pub open_findings: usize,
    /// For a later revision to take over. `None` for a game that is too large to model.
    pub proof: Option<Proof>,
    /// Whether it is an earlier revision's, since the logic is the same.
    pub is_taken_over: bool,
}

/// What a proof comes to. A finding counts for more than something undecided.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conclusion {
    Fine,
    Found,
    Undecided,
}

impl Proved {
    /// Also for a proof that is still running.
    pub fn of(proof: Proof, decisions: &Decisions, limits: &Limits) -> Self {
        let report = proof.report_within(&Limits { time: limits.time.max(LEAST_REASON_TIME), ..limits.clone() });
        let open_findings = decisions.open_findings(proof.judge().scene(), &report);
        Self { report, open_findings, proof: Some(proof), is_taken_over: false }
    }

    pub fn conclusion(&self) -> Conclusion {
        if self.open_findings > 0 {
            Conclusion::Found
        } else if self.report.complete {
            Conclusion::Fine
        } else {
            Conclusion::Undecided
        }
    }
}

/// Takes over the `earlier` proof if no edit since has touched the logic. `on_progress` gets what is known so far.
pub fn prove(
    history: &History,
    earlier: Option<&Proof>,
    limits: &Limits,
    on_progress: &(dyn Fn(Proof) + Sync),
) -> Proved {
    let stopwatch = Stopwatch::start(limits);
    let proved = prove_a_new_game(history, earlier, limits, on_progress);
    credit_old_saves(history, proved, &stopwatch.left())
}

/// Goes on with a proof of the same scene that was cut short.
pub fn go_on(history: &History, proof: &Proof, limits: &Limits, on_progress: &(dyn Fn(Proof) + Sync)) -> Proved {
    let proved = Proved::of(proof.go_on(limits, on_progress), &history.project.decisions, limits);
    credit_old_saves(history, proved, limits)
}

/// Takes back the findings about what only the players of earlier releases can reach.
fn credit_old_saves(history: &History, mut proved: Proved, limits: &Limits) -> Proved {
    let unreachable = BTreeSet::from_iter(proved.report.unreachable.iter().map(|found| found.thing));
    // Where the limits leave this open, the findings stand: it is certain that no new game reaches them.
    if !unreachable.is_empty()
        && let Ok(reached) = history.reached_by_old_saves(&unreachable, limits)
    {
        proved.report.credit_old_saves(history.scene(), &reached);
        proved.open_findings = history.project.decisions.open_findings(history.scene(), &proved.report);
    }
    proved
}

fn prove_a_new_game(
    history: &History,
    earlier: Option<&Proof>,
    limits: &Limits,
    on_progress: &(dyn Fn(Proof) + Sync),
) -> Proved {
    let judge = history.judge();
    let decisions = &history.project.decisions;
    let stopwatch = Stopwatch::start(limits);
    let judge = match judge.within(limits) {
        Ok(judge) => judge,
        Err(stop) => {
            let report = Report::undecided(judge.scene(), judge.goals().clone(), stop);
            let open_findings = decisions.open_findings(judge.scene(), &report);
            return Proved { report, open_findings, proof: None, is_taken_over: false };
        }
    };
    if let Some(proof) = earlier.and_then(|earlier| earlier.carry_over(judge)) {
        return Proved { is_taken_over: true, ..Proved::of(proof, decisions, &stopwatch.left()) };
    }
    let left = stopwatch.left();
    let proof = judge.prove(&Limits { time: left.time.mul_f32(PROOF_SHARE), ..left }, on_progress);
    Proved::of(proof, decisions, &stopwatch.left())
}

/// Opens a scene file and proves it, all within the time limit. The lints get their lines and columns.
pub fn prove_file(
    path: &Path,
    options: &Options,
    home: &Home,
    on_progress: &(dyn Fn(Proof) + Sync),
) -> Result<(OpenProject, Proved), OpenError> {
    let stopwatch = Stopwatch::start(&options.limits);
    let project = project::open(path, options, home)?;
    let mut proved = prove(&project.judge.history, None, &stopwatch.left(), on_progress);
    locate_lints(&mut proved.report, path);
    Ok((project, proved))
}

/// Where the file has no such text, as with a support zip, they keep just their JSON paths.
pub fn locate_lints(report: &mut Report, scene_path: &Path) {
    if report.lints.is_empty() {
        return;
    }
    let mut problems: Vec<Problem> = report.lints.iter().map(|lint| lint.problem.clone().in_file(scene_path)).collect();
    if let Ok(text) = disk::read_text(scene_path, Limit::SCENE) {
        document::locate(&text, &mut problems);
    }
    for (lint, problem) in report.lints.iter_mut().zip(problems) {
        lint.problem = problem;
    }
}
