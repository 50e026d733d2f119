//! `inspect`.

mod repair;

pub use repair::Repair;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use self::repair::FixOptions;
use super::output::{self, BAD, Exit, FAINT, GOOD, Outcome, STRONG, WARNING, safe, safe_line};
use super::project::PlayerOptions;
use super::verdict::{self, Entry};
use crate::engine::problem::{Code, Problem};
use crate::engine::triage::ticket::{self, Choices, HintLevel, Origin, Prospect, SaveFile, Ticket};
use crate::engine::triage::{self, Headline, Status};
use crate::jobs::inspect;

const MOST_REASONS: usize = 20;

#[derive(Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("form").args(["reply", "report", "json"]))]
pub struct Inspect {
    /// The scene file, or a support zip
    scene: PathBuf,
    /// The save, under any name, or a zip of one
    save: PathBuf,
    /// Also show fingerprints, codes and JSON paths
    #[arg(long)]
    details: bool,
    /// Print the reply for the player
    #[arg(long)]
    reply: bool,
    /// The hint that the reply gives: where, what or route
    #[arg(long, value_name = "LEVEL", requires = "reply")]
    hint: Option<HintLevel>,
    /// Print the developer's report, which `play --script` can replay
    #[arg(long)]
    report: bool,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    fix: FixOptions,
    #[command(flatten)]
    options: PlayerOptions,
}

impl Inspect {
    pub fn run(self) -> Outcome {
        let project = self.options.open(&self.scene)?;
        let judge = &project.judge;
        let source = inspect::find_save(judge, &self.save)?;
        let ticket = inspect::inspect(judge, &source, &judge.limits, |_| {});
        let choices = Choices { hint: self.hint, ..self.fix.choices(&ticket)? };

        if self.json {
            output::print_json(&to_json(&source.path, &ticket, choices))?;
        } else if self.reply {
            write!(io::stdout(), "{}", safe(&ticket::reply(&ticket, choices)))?;
        } else if self.report {
            write!(io::stdout(), "{}", safe(&ticket::report(&ticket, choices)))?;
        } else {
            self.print(&ticket, choices)?;
        }
        let is_open = ticket.origin.as_ref().is_some_and(|origin| !origin.is_decided())
            || ticket.prospect.as_ref().is_some_and(|prospect| prospect.stop().is_some());
        let completeness = if is_open { Exit::Undecided } else { Exit::Fine };
        Ok(Exit::worst([verdict::exit_for(&ticket.sent.verdict, false), completeness]))
    }

    fn print(&self, ticket: &Ticket, choices: Choices) -> io::Result<()> {
        let mut out = Vec::new();
        write_loading(&mut out, "Will it load?", &ticket.sent, self.details)?;
        if let Some(backup) = &ticket.backup {
            let question = format!("\nWill the backup, {}, load?", safe_line(&backup.name));
            write_loading(&mut out, &question, backup, self.details)?;
        }
        if let Some(seen) = &ticket.seen {
            let part = if seen.is_partial { " That is from the part that can be read." } else { "" };
            writeln!(out, "\n{STRONG}Where is the player?{STRONG:#} {}\n  {}{part}", seen.place(), seen.progress())?;
        }
        write_prospect(&mut out, ticket)?;
        write_fix(&mut out, ticket, choices)?;
        if let Some(origin) = &ticket.origin {
            writeln!(out, "\n{STRONG}Could anyone have played to this?{STRONG:#} {}", safe_line(&origin.sentence()))?;
        }
        anstream::stdout().write_all(&out)
    }
}

fn to_json(file: &Path, ticket: &Ticket, choices: Choices) -> Value {
    let mut entry = json!(Entry::new(file, &ticket.sent.verdict));
    entry["headline"] = json!(Headline::of(&ticket.sent.verdict).sentence());
    entry["backup"] = json!(ticket.backup.as_ref().map(|backup| Entry::new(Path::new(&backup.name), &backup.verdict)));
    entry["reply"] = json!(ticket::reply(ticket, choices));

    // These keys are about the file itself, and never about its backup.
    let origin = if ticket.backup_in_use().is_none() { ticket.origin.as_ref() } else { None };
    entry["origin"] = json!(origin.map(|origin| match origin {
        Origin::Playable(..) => "playable",
        Origin::Impossible(_) => "impossible",
        _ => "undecided",
    }));
    entry["origin_reason"] = json!(origin.map(Origin::sentence));
    entry["route"] = match origin {
        Some(Origin::Playable(scene, route)) => json!(scene.script(route)),
        _ => Value::Null,
    };
    entry["hint"] = match &ticket.prospect {
        _ if ticket.sent.verdict.progress.is_none() => Value::Null,
        Some(Prospect::Winnable(Ok(hint))) => json!(ticket.scene.script(&hint.route)),
        Some(Prospect::Won) => json!([]),
        _ => Value::Null,
    };
    entry
}

fn write_loading(out: &mut Vec<u8>, question: &str, file: &SaveFile, details: bool) -> io::Result<()> {
    let verdict = &file.verdict;
    let style = if verdict.status == Status::Current { GOOD } else { BAD };
    let headline = Headline::of(verdict).sentence();
    writeln!(out, "{STRONG}{question}{STRONG:#} {style}{headline}{style:#} {FAINT}({}){FAINT:#}", verdict.status)?;
    for reason in triage::plain_reasons(verdict).iter().take(MOST_REASONS) {
        writeln!(out, "  {}", safe_line(reason))?;
    }
    // An error in a file is always shown with its place.
    let is_shown = |problem: &&_| details || is_placed_error(verdict.status, problem);
    for problem in verdict.problems.iter().filter(is_shown).take(MOST_REASONS) {
        let is_note = verdict.status == Status::Migratable || problem.code == Code::HistoryDropped;
        let text =
            if is_note { output::render(problem, "note", WARNING) } else { output::render(problem, "error", BAD) };
        write!(out, "{text}")?;
    }
    Ok(())
}

fn is_placed_error(status: Status, problem: &Problem) -> bool {
    status == Status::Invalid && problem.position.is_some() && problem.code != Code::OtherRevision
}

fn write_prospect(out: &mut Vec<u8>, ticket: &Ticket) -> io::Result<()> {
    let Some(prospect) = &ticket.prospect else { return Ok(()) };
    let scene = &ticket.scene;
    let rest = if ticket.subject().verdict.progress.is_none() { " That is for what is left of the save." } else { "" };
    writeln!(
        out,
        "\n{STRONG}Can they still win?{STRONG:#} {}{rest}",
        safe_line(&prospect.sentence(ticket.counts_any_ending))
    )?;
    if let Some(hint) = prospect.hint() {
        for level in [HintLevel::Where, HintLevel::What] {
            writeln!(out, "  {}", hint.text(scene, level))?;
        }
        writeln!(out, "  {FAINT}{}{FAINT:#}", scene.script(&hint.route).join(", "))?;
    }
    if let Some(downfall) = &ticket.downfall {
        writeln!(out, "  {}", safe_line(&downfall.sentence(scene)))?;
    }
    Ok(())
}

fn write_fix(out: &mut Vec<u8>, ticket: &Ticket, choices: Choices) -> io::Result<()> {
    let text = match ticket.fix(choices) {
        _ if ticket.prospect.is_none() => return Ok(()),
        Ok(repair) if repair.changes.is_empty() => return Ok(()),
        Ok(repair) => repair.sentences(&ticket.scene).join(" "),
        Err(none) => none.problem().message,
    };
    writeln!(out, "\n{STRONG}The fix:{STRONG:#} {}", safe_line(&text))
}
