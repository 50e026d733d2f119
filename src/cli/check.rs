//! `check`.

use std::io::{self, Write};
use std::path::PathBuf;

use serde_json::{Value, json};

use super::output::{self, BAD, GOOD, Outcome, WARNING, safe_line};
use super::patch_report;
use super::project::ProjectOptions;
use super::prove::ShownProof;
use crate::engine::proof::Stopwatch;
use crate::engine::upgrade::OldSaves;
use crate::jobs::check::{self, Gate, Step};
use crate::jobs::project;
use crate::jobs::prove::Conclusion;
use crate::store::project::Home;

#[derive(Debug, clap::Args)]
pub struct Check {
    /// The scene file
    scene: PathBuf,
    #[command(flatten)]
    options: ProjectOptions,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

impl Check {
    pub fn run(self) -> Outcome {
        let options = self.options.options();
        let time = Stopwatch::start(&options.limits);
        let open = project::open(&self.scene, &options, &Home::of_user())?;
        let history = &open.judge.history;
        let gate = check::check(history, &self.scene, open.notice.clone(), &time.left());
        let proof =
            ShownProof { scene: history.scene(), report: &gate.proved.report, decisions: &history.project.decisions };
        if self.json {
            output::print_json(&to_json(&gate, &proof))?;
        } else {
            let mut text = Vec::new();
            print_evidence(&mut text, &gate, &proof)?;
            print_steps(&mut text, &gate)?;
            anstream::stdout().write_all(&text)?;
        }
        Ok(gate.conclusion().into())
    }
}

fn to_json(gate: &Gate, proof: &ShownProof<'_>) -> Value {
    let playthroughs = gate.playthroughs.iter().map(|played| super::test::to_json(played, proof.scene));
    json!({
        "passed": gate.conclusion() == Conclusion::Fine,
        "problems": gate.refusal.as_slice(),
        "proof": proof,
        "playthroughs": Vec::from_iter(playthroughs),
        "releases": Vec::from_iter(gate.releases.iter().map(patch_report::release_to_json)),
    })
}

/// The details of each part that didn't pass.
fn print_evidence(out: &mut Vec<u8>, gate: &Gate, proof: &ShownProof<'_>) -> io::Result<()> {
    if gate.proved.conclusion() != Conclusion::Fine {
        proof.print(out, false)?;
        writeln!(out)?;
    }
    for played in &gate.playthroughs {
        output::print_errors(out, played.failure.as_slice())?;
    }
    Ok(())
}

fn print_steps(out: &mut Vec<u8>, gate: &Gate) -> io::Result<()> {
    for Step { part, conclusion, sentence } in gate.steps() {
        let (style, word) = match conclusion {
            Conclusion::Fine => (GOOD, "passed"),
            Conclusion::Found => (BAD, "FAILED"),
            Conclusion::Undecided => (WARNING, "undecided"),
        };
        writeln!(out, "{style}{word:<9}{style:#}  {}", safe_line(&format!("{part}: {sentence}")))?;
    }
    if gate.releases.iter().any(|judged| judged.old_saves() == OldSaves::Unsafe) {
        writeln!(out, "{}", patch_report::REMEDY)?;
    }
    Ok(())
}
