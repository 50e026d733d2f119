//! `prove`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::output::{self, BAD, Exit, FAINT, GOOD, Outcome, STRONG, WARNING};
use super::question::Question;
use crate::engine::decisions::Decisions;
use crate::engine::document::{self, Limit, Text};
use crate::engine::problem::{Problem, words};
use crate::engine::proof::{DeadEnd, Finding, Goals, Judge, Limits, Proof, Report, Unreachable, Verdict};
use crate::engine::scene::{Scene, Step, Thing};
use crate::store::project::Folder;
use crate::store::{disk, scenes};

/// Without `--full`, how many of a route's last steps, of a cause's consequences and of the notes are shown.
const MOST_SHOWN: usize = 12;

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
        let (began, bytes) = (Instant::now(), disk::read(&self.scene, Limit::SCENE)?);
        let file = scenes::read(&bytes, &self.scene)?;
        file.notice.iter().for_each(output::print_warning);
        let decisions = Decisions::load(&Folder::beside(&self.scene, &file.scene));
        let goals = self.question.goals(&file.scene, &decisions)?;
        let mut limits = self.question.limits();
        // The limit is for the whole command, and putting the findings into words takes a moment too.
        limits.time = limits.time.mul_f32(0.97).saturating_sub(began.elapsed());

        let report = prove(&file.scene, goals, &limits);
        let mut lints: Vec<Problem> =
            report.lints.iter().map(|lint| lint.problem.clone().in_file(&self.scene)).collect();
        if !lints.is_empty() {
            document::locate(&Text::decode(&bytes)?.text, &mut lints);
        }
        let answer = Answer { scene: &file.scene, report: &report, decisions: &decisions, lints: &lints };
        if self.json {
            output::print_json(&answer.to_json())?;
        } else {
            let mut text = Vec::new();
            answer.print(&mut text, if self.full { usize::MAX } else { MOST_SHOWN })?;
            anstream::stdout().write_all(&text)?;
        }
        Ok(answer.exit())
    }
}

fn prove(scene: &Arc<Scene>, goals: Goals, limits: &Limits) -> Report {
    let steps = scene.steps().count();
    let bar =
        output::progress_bar(steps as u64, "{spinner} Proving for {elapsed} {bar:24} {pos}/{len} steps decided{msg}");
    let show = |proof: Proof| {
        let (open_steps, traps) = proof.tally();
        bar.set_position((steps - open_steps) as u64);
        bar.set_message(format!(", {} found", words::count(traps, "dead end")));
        bar.enable_steady_tick(Duration::from_millis(120));
    };
    match Judge::new(scene.clone(), goals.clone()) {
        Ok(judge) => Arc::new(judge).prove(limits, &show).report(),
        Err(stop) => Report::undecided(scene, goals, stop),
    }
}

struct Answer<'a> {
    scene: &'a Scene,
    report: &'a Report,
    decisions: &'a Decisions,
    /// The report's lints, with their lines and columns.
    lints: &'a [Problem],
}

impl Answer<'_> {
    fn is_intended(&self, found: &DeadEnd) -> bool {
        found.step.is_some_and(|step| self.decisions.is_accepted(self.scene, Finding::DeadEnd(step)))
    }

    fn is_spare(&self, found: &Unreachable) -> bool {
        self.decisions.is_accepted(self.scene, Finding::Unreachable(found.root))
    }

    fn exit(&self) -> Exit {
        match (self.decisions.open_findings(self.scene, self.report) == 0, self.report.complete) {
            (false, _) => Exit::Found,
            (true, false) => Exit::Undecided,
            (true, true) => Exit::Fine,
        }
    }

    fn to_json(&self) -> Value {
        let (scene, report) = (self.scene, self.report);
        let endings = report.endings.iter().map(|found| {
            let route = found.route.as_ref().map(|route| scene.script(route));
            json!({"id": scene.id(found.ending), "reachable": found.reachable, "route": route, "winning": report.goals.wins(found.ending)})
        });
        let dead_ends = report.dead_ends.iter().map(|found| {
            let (kind, id) = found.step.map(|step| (Thing::from(step).kind(), scene.whole_id(step))).unzip();
            json!({"kind": kind, "id": id, "route": scene.script(&found.route), "reason": found.reason, "accepted": self.is_intended(found)})
        });
        let unreachable = report.unreachable.iter().map(|found| {
            let root = (found.root != found.thing).then(|| json!({"kind": found.root.kind(), "id": scene.whole_id(found.root)}));
            let (kind, id) = (found.thing.kind(), scene.whole_id(found.thing));
            json!({"kind": kind, "id": id, "reason": found.reason, "accepted": self.is_spare(found), "follows_from": root})
        });
        let mut document = json!({"verdict": report.verdict, "complete": report.complete, "lints": self.lints});
        document["endings"] = endings.collect();
        document["dead_ends"] = dead_ends.collect();
        document["unreachable"] = unreachable.collect();
        document
    }

    fn print(&self, out: &mut Vec<u8>, most: usize) -> io::Result<()> {
        let (scene, report) = (self.scene, self.report);
        let style = match report.verdict {
            Verdict::Sound => GOOD,
            Verdict::DeadEnd => BAD,
            Verdict::Undecided => WARNING,
        };
        writeln!(out, "{style}{}{style:#}", report.headline())?;
        report.caveats(scene).iter().try_for_each(|caveat| writeln!(out, "{caveat}"))?;

        heading(out, "Points of no return", !report.dead_ends.is_empty())?;
        for found in &report.dead_ends {
            self.print_finding(out, found.step.map(Thing::from), &found.reason, self.is_intended(found))?;
            self.print_route(out, &found.route, most)?;
        }
        heading(out, "Unreachable", !report.unreachable.is_empty())?;
        for (root, consequences) in report.causes() {
            self.print_finding(out, Some(root.thing), &root.reason, self.is_spare(root))?;
            if !consequences.is_empty() {
                let names =
                    consequences.iter().map(|found| format!("{} {}", found.thing.kind(), scene.whole_id(found.thing)));
                writeln!(out, "    And so are {}.", words::list(names, most))?;
            }
        }
        heading(out, "Endings", true)?;
        let width = report.endings.iter().map(|found| scene.id(found.ending).len().min(40)).max().unwrap_or(0);
        for found in &report.endings {
            let reach = match (&found.route, found.reachable) {
                (Some(route), _) => format!("reached in {}", words::count(route.len(), "step")),
                (None, Some(false)) => "unreachable".to_owned(),
                (None, _) => "undecided".to_owned(),
            };
            let role = if report.goals.wins(found.ending) { "wins " } else { "loses" };
            writeln!(out, "  {:width$}  {role}  {reach}", scene.id(found.ending))?;
            found
                .route
                .iter()
                .filter(|_| most > MOST_SHOWN)
                .try_for_each(|route| self.print_route(out, route, most))?;
        }
        self.print_lints(out, most)
    }

    fn print_finding(
        &self,
        out: &mut Vec<u8>,
        thing: Option<Thing>,
        reason: &str,
        is_accepted: bool,
    ) -> io::Result<()> {
        let name =
            thing.map_or("a new game".to_owned(), |thing| format!("{} {}", thing.kind(), self.scene.whole_id(thing)));
        let (style, mark) = if is_accepted { (FAINT, " (accepted)") } else { (BAD, "") };
        writeln!(out, "  {style}{name}{mark}{style:#}\n    {reason}")
    }

    fn print_route(&self, out: &mut Vec<u8>, route: &[Step], most: usize) -> io::Result<()> {
        if route.is_empty() {
            return Ok(());
        }
        let shown = self.scene.script(&route[route.len().saturating_sub(most)..]).join(", ");
        let cut = if route.len() > most { "(all with --full) …, " } else { "" };
        writeln!(out, "    {FAINT}In {}: {cut}{shown}{FAINT:#}", words::count(route.len(), "step"))
    }

    fn print_lints(&self, out: &mut Vec<u8>, most: usize) -> io::Result<()> {
        let (faults, notes): (Vec<_>, Vec<_>) =
            self.report.lints.iter().zip(self.lints).partition(|(lint, _)| lint.is_fault());
        faults.iter().try_for_each(|(_, problem)| write!(out, "\n{}", output::render(problem, "error", BAD)))?;
        heading(out, "Notes", !notes.is_empty())?;
        for (_, note) in notes.iter().take(most) {
            writeln!(
                out,
                "  {} {FAINT}{}{FAINT:#}",
                note.message,
                output::safe_line(&note.location().unwrap_or_default())
            )?;
        }
        if notes.len() > most {
            writeln!(out, "  And {} more, which --full lists.", words::number(notes.len() - most))?;
        }
        Ok(())
    }
}

fn heading(out: &mut Vec<u8>, title: &str, is_needed: bool) -> io::Result<()> {
    if is_needed { writeln!(out, "\n{STRONG}{title}{STRONG:#}") } else { Ok(()) }
}
