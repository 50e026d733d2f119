//! `prove`.

mod json;
mod text;

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use indicatif::ProgressBar;

use super::output::{self, Exit, Outcome};
use super::question::Question;
use crate::engine::decisions::Decisions;
use crate::engine::problem::words;
use crate::engine::proof::{DeadEnd, Finding, Proof, Report, Unreachable};
use crate::engine::scene::Scene;
use crate::jobs::prove::{self, Conclusion};
use crate::store::project::Home;

const SPINNER_TICK: Duration = Duration::from_millis(120);

#[derive(Debug, clap::Args)]
pub struct Prove {
    /// The scene file
    scene: PathBuf,
    #[command(flatten)]
    question: Question,
    /// Print every route and list in full
    #[arg(long)]
    full: bool,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

impl Prove {
    pub fn run(self) -> Outcome {
        let bar = output::progress_bar(0, "{spinner} Proving for {elapsed} {bar:24} {pos}/{len} steps decided{msg}");
        let on_progress = |proof: Proof| show_progress(&bar, &proof);
        let (project, proved) =
            prove::prove_file(&self.scene, &self.question.options(), &Home::of_user(), &on_progress)?;
        bar.finish_and_clear();
        if let Some(notice) = &project.notice {
            output::print_warning(notice);
        }
        for followed in &project.judge.decisions.followed {
            output::print_warning(&followed.notice().in_file(&project.folder.winning_endings()));
        }

        let shown =
            ShownProof { scene: &project.judge.scene, report: &proved.report, decisions: &project.judge.decisions };
        if self.json {
            output::print_json(&shown)?;
        } else {
            let mut out = io::BufWriter::new(anstream::stdout());
            shown.print(&mut out, self.full)?;
            shown.print_unmarked(&mut out)?;
            out.flush()?;
        }
        Ok(proved.conclusion().into())
    }
}

impl From<Conclusion> for Exit {
    fn from(conclusion: Conclusion) -> Self {
        match conclusion {
            Conclusion::Fine => Self::Fine,
            Conclusion::Found => Self::Found,
            Conclusion::Undecided => Self::Undecided,
        }
    }
}

fn show_progress(bar: &ProgressBar, proof: &Proof) {
    let steps = proof.judge().scene().steps().count();
    let (open_steps, traps) = proof.tally();
    bar.set_length(steps as u64);
    bar.set_position((steps - open_steps) as u64);
    bar.set_message(format!(", {} found", words::count(traps, "dead end")));
    bar.enable_steady_tick(SPINNER_TICK);
}

/// A report with what it takes to print it, as text or as JSON.
pub(super) struct ShownProof<'a> {
    pub scene: &'a Scene,
    pub report: &'a Report,
    pub decisions: &'a Decisions,
}

impl ShownProof<'_> {
    fn print_unmarked(&self, out: &mut impl Write) -> io::Result<()> {
        const MOST_NAMED: usize = 12;
        let endings = self.decisions.endings.undecided_in(self.scene, &self.report.goals);
        if endings.is_empty() {
            return Ok(());
        }
        let ids = words::list(endings.iter().map(|&ending| self.scene.id(ending).to_string()), MOST_NAMED);
        writeln!(out, "\nUnmarked: {ids}. Mark the endings under Proof in the window, or name the winners with --goal.")
    }

    fn is_dead_end_accepted(&self, found: &DeadEnd) -> bool {
        found.step.is_some_and(|step| self.decisions.is_accepted(self.scene, Finding::DeadEnd(step)))
    }

    fn is_unreachable_accepted(&self, found: &Unreachable) -> bool {
        self.decisions.is_accepted(self.scene, Finding::Unreachable(found.root))
    }
}
