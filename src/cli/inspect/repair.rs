//! `repair`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde_json::json;

use crate::cli::output::{self, Exit, FAINT, Failure, GOOD, Outcome, safe_line};
use crate::cli::project::PlayerOptions;
use crate::cli::verdict::Entry;
use crate::engine::problem::{Code, Problem};
use crate::engine::triage::ticket::{self, Choices, NoRepair, Ticket};
use crate::jobs::inspect;
use crate::jobs::inspect::repair::{self, NotWritten};

#[derive(Debug, clap::Args)]
pub struct Repair {
    /// The scene file, or a support zip
    scene: PathBuf,
    /// The save, under any name, or a zip of one
    save: PathBuf,
    /// The file to write, which must not exist
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    fix: FixOptions,
    /// If nothing can be taken from the save, start from the backup that came with it
    #[arg(long)]
    use_backup: bool,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: PlayerOptions,
}

/// Which fix is meant.
#[derive(Debug, clap::Args)]
pub struct FixOptions {
    /// Which of the alternative repairs to take
    #[arg(long, value_name = "NUMBER", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..))]
    pick: u8,
    /// Allow a repair that drops contents of a save which may be newer than the scene
    #[arg(long)]
    drop_missing: bool,
}

impl FixOptions {
    pub fn choices(&self, ticket: &Ticket) -> Result<Choices, Failure> {
        let last = ticket.alternatives().len();
        if last > 0 && usize::from(self.pick) > last {
            return Err(Failure::Usage(format!("There is no repair {}: the last is {last}.", self.pick)));
        }
        Ok(Choices { repair: usize::from(self.pick) - 1, hint: None, drop_missing: self.drop_missing })
    }
}

impl Repair {
    pub fn run(self) -> Outcome {
        let project = self.options.open(&self.scene)?;
        let judge = &project.judge;
        if self.out.symlink_metadata().is_ok() {
            return Err(Problem::from(Code::FileExists).in_file(&self.out).into());
        }
        let source = inspect::find_save(judge, &self.save)?;
        let ticket = repair::find_repairs(judge, &source, &judge.limits);
        let choices = self.fix.choices(&ticket)?;

        let outcome = match ticket.backup_in_use() {
            Some(backup) if !self.use_backup => Err(NoRepair::NeedsBackup(backup.name.clone())),
            _ => match repair::write_fixed_copy(judge, &ticket, choices, &self.out, false) {
                Ok(repair) => Ok(repair),
                Err(NotWritten::NoRepair(none)) => Err(none),
                Err(NotWritten::Failed(problem)) => return Err(problem.into()),
            },
        };
        match &outcome {
            _ if self.json => self.print_json(&source.path, &ticket, &outcome)?,
            Ok(repair) => self.print_written(&ticket, repair, choices)?,
            Err(none) => print_refusal(&ticket, none, choices)?,
        }
        Ok(if outcome.is_ok() { Exit::Fine } else { Exit::Found })
    }

    fn print_json(&self, file: &Path, ticket: &Ticket, outcome: &Result<&ticket::Repair, NoRepair>) -> io::Result<()> {
        let mut verdict = ticket.sent.verdict.clone();
        verdict.problems.extend(outcome.as_ref().err().map(NoRepair::problem));
        let written = outcome.as_ref().ok();
        let mut entry = json!(Entry::new(file, &verdict));
        entry["written"] = json!(written.map(|_| self.out.to_string_lossy()));
        entry["changes"] = json!(written.map(|repair| repair.sentences(&ticket.scene)).unwrap_or_default());
        entry["alternatives"] = ticket.alternatives().iter().map(|repair| repair.sentences(&ticket.scene)).collect();
        output::print_json(&entry)
    }

    fn print_written(&self, ticket: &Ticket, repair: &ticket::Repair, choices: Choices) -> io::Result<()> {
        let mut out = anstream::stdout();
        let result = if repair.changes.is_empty() { "It needed no change." } else { "It loads, and can be won." };
        writeln!(out, "{GOOD}Wrote {}.{GOOD:#} {result}", safe_line(&self.out.to_string_lossy()))?;
        for change in repair.sentences(&ticket.scene) {
            writeln!(out, "  {}", safe_line(&change))?;
        }
        for (index, other) in ticket.alternatives().iter().enumerate().filter(|&(index, _)| index != choices.repair) {
            let changes = safe_line(&other.sentences(&ticket.scene).join(" "));
            writeln!(out, "{FAINT}Or, with --pick {}: {changes}{FAINT:#}", index + 1)?;
        }
        Ok(())
    }
}

fn print_refusal(ticket: &Ticket, none: &NoRepair, choices: Choices) -> io::Result<()> {
    let mut errors = anstream::stderr();
    if ticket.sent.verdict.state.is_none() {
        output::print_errors(&mut errors, &ticket.sent.verdict.problems)?;
    }
    output::print_errors(&mut errors, &[none.problem()])?;
    let flag = match none {
        NoRepair::WouldDrop(_) => "--drop-missing",
        NoRepair::NeedsBackup(_) => "--use-backup",
        _ => return Ok(()),
    };
    if let Some(repair) = ticket.alternatives().get(choices.repair) {
        writeln!(errors, "Nothing was written. With {flag}, the fix is:")?;
        for change in repair.sentences(&ticket.scene) {
            writeln!(errors, "  {}", safe_line(&change))?;
        }
    }
    Ok(())
}
