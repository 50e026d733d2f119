//! `fix`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use serde_json::{Value, json};

use super::output::{self, Exit, FAINT, Failure, GOOD, Outcome, safe_line};
use super::question::Question;
use crate::engine::edit::Field;
use crate::engine::fix::{Fix as ProvedFix, Fixes};
use crate::engine::problem::words::quote;
use crate::engine::problem::{Code, Problem};
use crate::jobs::editing::Layout;
use crate::jobs::fix::{self, NoSearch};
use crate::store::project::Home;

const SPINNER_TICK: Duration = Duration::from_millis(120);

#[derive(Debug, clap::Args)]
pub struct Fix {
    /// The scene file
    scene: PathBuf,
    /// The point of no return, as `prove` lists it: room/hotspot or dialogue/node/choice
    id: String,
    /// The file to write. A different one is never overwritten
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Which of the fixes to take
    #[arg(long, value_name = "NUMBER", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    pick: u32,
    #[command(flatten)]
    question: Question,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

impl Fix {
    pub fn run(self) -> Outcome {
        let bar = output::progress_bar(0, "{spinner} Looking for fixes for {elapsed}");
        bar.enable_steady_tick(SPINNER_TICK);
        let found = fix::find_in_file(&self.scene, &self.id, &self.question.options(), &Home::of_user());
        bar.finish_and_clear();
        let fixes = match found {
            Ok(fixes) => fixes,
            Err(NoSearch::Open(error)) => return Err(error.into()),
            Err(NoSearch::NoTrap(problem)) => return self.refuse(problem),
            Err(NoSearch::UnknownStep) => {
                let id = quote(&self.id);
                return Err(Failure::Usage(format!(
                    "The scene has no hotspot or choice {id}. `sceneproof prove` lists the points of no return."
                )));
            }
        };
        if fixes.found.is_empty() {
            return self.refuse(Problem::new(Code::NoFix, fixes.caveat().unwrap_or_default()).in_file(&self.scene));
        }
        let Some(picked) = fixes.found.get(self.pick as usize - 1) else {
            return Err(Failure::Usage(format!("There is no fix {}: the last is {}.", self.pick, fixes.found.len())));
        };
        let layout = fix::write(&self.scene, &fixes, picked, &self.out)?;
        if self.json {
            self.print_json(&fixes)?;
        } else {
            self.print(&fixes, picked, layout)?;
        }
        Ok(Exit::Fine)
    }

    fn refuse(&self, problem: Problem) -> Outcome {
        if self.json {
            output::print_json(&json!({"written": null, "picked": null, "fixes": [], "problems": [problem]}))?;
        } else {
            output::print_errors(&mut anstream::stderr(), &[problem])?;
        }
        Ok(Exit::Found)
    }

    fn print(&self, fixes: &Fixes, picked: &ProvedFix, layout: Layout) -> io::Result<()> {
        let mut out = anstream::stdout();
        let file = safe_line(&self.out.to_string_lossy());
        writeln!(out, "{GOOD}Wrote {file}.{GOOD:#} The trap is gone, none is added, and nothing became unreachable.")?;
        writeln!(out, "  {}", safe_line(&fixes.sentence(picked)))?;
        for remark in fixes.remarks(picked) {
            writeln!(out, "  {}", safe_line(&remark))?;
        }
        if let Some((id, key)) = text_to_write(picked) {
            writeln!(out, "  Now write the {key} of {id}.")?;
        }
        if layout == Layout::Rewritten {
            writeln!(out, "  The scene's layout couldn't be kept, so the file has the standard one.")?;
        }
        for (number, other) in (1..).zip(&fixes.found).filter(|&(number, _)| number != self.pick) {
            writeln!(out, "\nOr, with --pick {number}: {}", safe_line(&fixes.sentence(other)))?;
            writeln!(out, "  {FAINT}{}{FAINT:#}", safe_line(&fixes.remarks(other).join(" ")))?;
        }
        match fixes.caveat() {
            Some(caveat) => writeln!(out, "\n{caveat}"),
            None => Ok(()),
        }
    }

    fn print_json(&self, fixes: &Fixes) -> io::Result<()> {
        let entry = |fix: &ProvedFix| {
            json!({
                "sentence": fixes.sentence(fix),
                "also_fixes": Vec::from_iter(fix.also_removes.iter().map(|&step| fixes.scene.whole_id(step))),
                "old_saves": fix.saves.verdict.old_saves(),
                "saves": fix.saves.sentence(),
                "text": text_to_write(fix).map(|(id, key)| json!({"id": id, "key": key})),
            })
        };
        let entries: Vec<Value> = fixes.found.iter().map(entry).collect();
        let written = self.out.to_string_lossy();
        output::print_json(&json!({"written": written, "picked": self.pick, "fixes": entries, "problems": []}))
    }
}

/// The whole id of what needs a text, and the key of that text.
fn text_to_write(fix: &ProvedFix) -> Option<(String, &'static str)> {
    let field: Field = fix.edit.text?;
    Some((fix.edit.draft.whole_id_at(fix.edit.spot), field.into()))
}
