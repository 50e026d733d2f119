//! The gate that a release has to pass: the scene's file, the proof, the playthroughs and every release's saves.

use std::path::Path;

use super::playthroughs::{Playthrough, script_files};
use super::prove::{self, Conclusion, Proved};
use super::releases::{self, ReleaseVerdict};
use crate::engine::problem::{Problem, words};
use crate::engine::proof::{Limits, Report, Stopwatch, Verdict};
use crate::engine::upgrade::{History, OldSaves};

/// The part of the time that the proof may take, if there are releases to judge after it.
const PROOF_SHARE: f32 = 0.5;

#[derive(Clone, Debug)]
pub struct Gate {
    /// Why the game would refuse the scene's file, though its content is valid.
    pub refusal: Option<Problem>,
    pub proved: Proved,
    pub playthroughs: Vec<Playthrough>,
    /// Those that aren't retired, the latest first.
    pub releases: Vec<ReleaseVerdict>,
}

/// One line of the gate.
#[derive(Clone, Debug)]
pub struct Step {
    pub part: Part,
    pub conclusion: Conclusion,
    pub sentence: String,
}

#[derive(Clone, Debug, PartialEq, Eq, strum::Display)]
pub enum Part {
    Scene,
    Proof,
    Playthroughs,
    #[strum(to_string = "Saves of {0}")]
    Saves(String),
}

/// `refusal` is the notice with which the scene's file was opened.
pub fn check(history: &History, scene_path: &Path, refusal: Option<Problem>, limits: &Limits) -> Gate {
    let time = Stopwatch::start(limits);
    let folder = Playthrough::folder(scene_path);
    let scripts = if folder.is_dir() { script_files(&folder) } else { Vec::new() };
    let playthroughs = Playthrough::play_each(history.scene(), &scripts);

    let gated = releases::gated(history);
    let proof_limits = if gated.is_empty() { time.left() } else { time.share(PROOF_SHARE) };
    let mut proved = prove::prove(history, None, &proof_limits, &|_| {});
    prove::locate_lints(&mut proved.report, scene_path);
    Gate { refusal, proved, playthroughs, releases: releases::verdicts(history, &gated, &time.left()).collect() }
}

impl Gate {
    pub fn steps(&self) -> Vec<Step> {
        let proved = &self.proved;
        let mut steps = vec![
            Step::of_scene(self.refusal.as_ref()),
            Step::of_proof(&proved.report, proved.open_findings, proved.conclusion()),
            Step::of_playthroughs(&self.playthroughs),
        ];
        steps.extend(self.releases.iter().map(Step::of_release));
        steps
    }

    pub fn conclusion(&self) -> Conclusion {
        let steps = self.steps();
        let is_met = |wanted: &Conclusion| steps.iter().any(|step| step.conclusion == *wanted);
        [Conclusion::Found, Conclusion::Undecided].into_iter().find(is_met).unwrap_or(Conclusion::Fine)
    }
}

/// The window has each answer already, and makes its lines of them one by one.
impl Step {
    pub fn of_scene(refusal: Option<&Problem>) -> Self {
        let (conclusion, sentence) = match refusal {
            Some(problem) => (Conclusion::Found, problem.message.clone()),
            None => (Conclusion::Fine, "The game loads it.".to_owned()),
        };
        Self { part: Part::Scene, conclusion, sentence }
    }

    pub fn of_proof(report: &Report, open_findings: usize, conclusion: Conclusion) -> Self {
        let rest = match conclusion {
            Conclusion::Found => format!(" Still to mend or accept: {}.", words::count(open_findings, "finding")),
            Conclusion::Undecided => " The proof is incomplete.".to_owned(),
            Conclusion::Fine if report.verdict == Verdict::DeadEnd => " Each is accepted.".to_owned(),
            Conclusion::Fine => String::new(),
        };
        Self { part: Part::Proof, conclusion, sentence: report.headline() + &rest }
    }

    pub fn of_playthroughs(playthroughs: &[Playthrough]) -> Self {
        let all = playthroughs.len();
        let passed = playthroughs.iter().filter(|played| played.failure.is_none()).count();
        let sentence = match all {
            0 => "There are none.".to_owned(),
            _ => format!("{} of {} passed.", words::number(passed), words::number(all)),
        };
        let conclusion = if passed == all { Conclusion::Fine } else { Conclusion::Found };
        Self { part: Part::Playthroughs, conclusion, sentence }
    }

    pub fn of_release(judged: &ReleaseVerdict) -> Self {
        let conclusion = match judged.old_saves() {
            OldSaves::Current | OldSaves::Safe => Conclusion::Fine,
            OldSaves::Undecided => Conclusion::Undecided,
            OldSaves::Unsafe => Conclusion::Found,
        };
        Self { part: Part::Saves(judged.release.name.clone()), conclusion, sentence: judged.outcome() }
    }
}
