//! The proof of the open revision, and the light for the game being played.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use super::OpenGame;
use super::open_game::limits;
use crate::engine::proof::{Finding, Judge, Progress, Proof, Report, Stop};
use crate::engine::scene::{Kind, Scene};
use crate::store::background::Wake;
use crate::workbench::latest::Latest;

const PROOF_TIME: Duration = Duration::from_secs(120);
const LIGHT_TIME: Duration = Duration::from_secs(10);

/// What is known so far about the open revision.
#[derive(Debug)]
pub struct Proved {
    pub report: Report,
    /// What the last edit that changed the findings brought.
    pub new: HashSet<Finding>,
    /// How many findings would fail `prove`.
    pub open: usize,
    pub is_running: bool,
}

/// Whether the game being played can still be won.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Light {
    /// `None` while it is being worked out.
    pub progress: Option<Progress>,
    /// For a game that is stuck: the position of the step that did it, if one did, and the reason.
    pub why: Option<(Option<usize>, String)>,
}

/// Findings by id, so that they can be compared across revisions.
type Ids = HashSet<(bool, Kind, String)>;

fn id(scene: &Scene, finding: Finding) -> (bool, Kind, String) {
    (matches!(finding, Finding::DeadEnd(_)), finding.thing().kind(), scene.whole_id(finding.thing()))
}

/// The last proof that ran to its end.
#[derive(Clone)]
struct Finished {
    proof: Option<Proof>,
    found: Arc<Ids>,
    /// The findings that weren't new in it.
    older: Arc<Ids>,
}

pub(super) struct Proving {
    proved: Option<Arc<Proved>>,
    finished: Option<Finished>,
    proof: Latest<(Proved, Option<Finished>)>,
    light: Light,
    lighting: Latest<Light>,
}

impl Proving {
    pub fn new(wake: &Wake) -> Self {
        let (proof, lighting) = (Latest::new("proof", wake), Latest::new("light", wake));
        Self { proved: None, finished: None, proof, light: Light::default(), lighting }
    }

    pub fn is_busy(&self) -> bool {
        self.proof.is_busy() || self.lighting.is_busy()
    }
}

impl OpenGame {
    /// `None` until the proof of the open revision has something to say.
    pub fn proved(&self) -> Option<&Arc<Proved>> {
        self.proving.proved.as_ref()
    }

    pub fn light(&self) -> &Light {
        &self.proving.light
    }

    pub(super) fn prove(&mut self) {
        let (Some(desk), last) = (self.desk.clone(), self.proving.finished.clone()) else { return };
        self.proving.proved = None;
        self.proving.proof.start(move |reply| {
            let send = |report: Report, proof: Option<Proof>, is_running: bool| {
                let found: Arc<Ids> = Arc::new(report.findings().map(|finding| id(&desk.scene, finding)).collect());
                // An edit that leaves the findings as they were leaves the new ones new.
                let older = last
                    .as_ref()
                    .map_or(&found, |last| if last.found == found { &last.older } else { &last.found })
                    .clone();
                let new = report.findings().filter(|&finding| !older.contains(&id(&desk.scene, finding))).collect();
                reply.send((
                    Proved { open: desk.decisions.open_findings(&desk.scene, &report), report, new, is_running },
                    (!is_running).then_some(Finished { proof, found, older }),
                ));
            };
            let Some(judge) = desk.judge() else {
                return send(Report::undecided(&desk.scene, desk.goals.clone(), Stop::Memory), None, false);
            };
            let reused = last.as_ref().and_then(|last| last.proof.as_ref()?.carry_over(judge));
            let proof = reused.unwrap_or_else(|| {
                judge.prove(&limits(PROOF_TIME, &reply.cancel), &|so_far| send(so_far.report(), None, true))
            });
            if !reply.cancel.is_cancelled() {
                send(proof.report(), Some(proof), false);
            }
        });
        self.judge_run();
    }

    pub(super) fn poll_proof(&mut self) {
        while let Some((proved, finished)) = self.proving.proof.take() {
            self.proving.proved = Some(Arc::new(proved));
            self.proving.finished = finished.or(self.proving.finished.take());
            if self.proving.light.progress.is_none_or(|progress| progress == Progress::Undecided)
                && !self.proving.lighting.is_busy()
            {
                self.judge_run();
            }
        }
        while let Some(light) = self.proving.lighting.take() {
            self.proving.light = light;
        }
    }

    pub(super) fn judge_run(&mut self) {
        let (Some(run), Some(desk)) = (&self.run, self.desk.clone()) else { return };
        let known = desk.judge_if_made().and_then(|judge| judge.look_up(run.state()));
        self.proving.light = Light { progress: known, why: None };
        if known.is_some_and(|progress| progress != Progress::Stuck) {
            return self.proving.lighting.stop();
        }
        let (state, (start, steps), positions) = (run.state().clone(), run.stretch(), run.stretch_positions());
        self.proving.lighting.start(move |reply| {
            let (limits, judge) = (limits(LIGHT_TIME, &reply.cancel), desk.judge());
            let progress = judge.map_or(Progress::Undecided, |judge| judge.progress(&state, &limits));
            reply.send(Light { progress: Some(progress), why: None });
            let why = |judge: &Arc<Judge>| match judge.losing_step(&start, &steps, &limits) {
                Some((index, why)) => (positions.get(index).copied(), why),
                None => (None, judge.why_stuck(&state)),
            };
            if progress == Progress::Stuck {
                reply.send(Light { progress: Some(progress), why: judge.map(why) });
            }
        });
    }
}
