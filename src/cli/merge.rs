//! `merge` and `resolve`.

use std::io::Write;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::output::{self, BAD, Exit, FAINT, Failure, GOOD, Outcome, safe_line};
use crate::engine::edit::{Clash, Keep};
use crate::engine::problem::words;
use crate::jobs::merging::{self, Conflict, Merged};

#[derive(Debug, clap::Args)]
pub struct Merge {
    /// The version that both sides started from, which may be empty (git's %O)
    base: PathBuf,
    /// Our version, which becomes the merged one (git's %A)
    ours: PathBuf,
    /// Their version (git's %B)
    theirs: PathBuf,
    /// What to call the scene in messages (git's %P) [default: OURS]
    #[arg(long, value_name = "PATH")]
    name: Option<PathBuf>,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

impl Merge {
    pub fn run(self) -> Outcome {
        let name = self.name.as_ref().unwrap_or(&self.ours);
        report(&merging::merge_files(&self.base, &self.ours, &self.theirs, name)?, name, self.json)
    }
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Side {
    Ours,
    Theirs,
}

#[derive(Debug, clap::Args)]
pub struct Resolve {
    /// A scene file with git's conflict markers in it
    scene: PathBuf,
    /// Settle every clash for this side [default: leave markers around each]
    #[arg(long, value_enum, value_name = "SIDE")]
    keep: Option<Side>,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

impl Resolve {
    pub fn run(self) -> Outcome {
        let Some(conflict) = Conflict::open(&self.scene)? else {
            return Err(Failure::Usage(format!("{} has no conflict markers in it.", self.scene.display())));
        };
        let merged = match self.keep {
            Some(Side::Ours) => conflict.settle(|_| Keep::Ours)?,
            Some(Side::Theirs) => conflict.settle(|_| Keep::Theirs)?,
            None => conflict.narrow()?,
        };
        report(&merged, &self.scene, self.json)
    }
}

fn report(merged: &Merged, scene: &Path, as_json: bool) -> Outcome {
    let problems = merged.problems.as_deref().unwrap_or_default();
    let is_done = merged.clashes.is_empty() && problems.is_empty();
    if as_json {
        output::print_json(&json!({
            "merged": is_done,
            "clashes": Vec::from_iter(merged.clashes.iter().map(to_json)),
            "problems": problems,
            "backup": merged.backup.as_deref().map(Path::to_string_lossy),
        }))?;
    } else {
        print(merged, &safe_line(&scene.to_string_lossy()))?;
    }
    Ok(if is_done { Exit::Fine } else { Exit::Found })
}

fn to_json(clash: &Clash) -> Value {
    json!({"place": clash.place, "kind": clash.kind, "message": clash.subject, "ours": clash.ours, "theirs": clash.theirs})
}

fn print(merged: &Merged, scene: &str) -> std::io::Result<()> {
    let mut out = anstream::stdout().lock();
    for clash in &merged.clashes {
        writeln!(out, "{}", safe_line(&clash.subject))?;
        writeln!(out, "  {FAINT}ours  {FAINT:#}  {}", safe_line(&clash.ours))?;
        writeln!(out, "  {FAINT}theirs{FAINT:#}  {}", safe_line(&clash.theirs))?;
    }
    if let Some(backup) = &merged.backup {
        let backup = safe_line(&backup.to_string_lossy());
        writeln!(out, "The merge started again from git's copies. The file as it was is kept as {backup}.")?;
    }
    if let Some(problems) = &merged.problems {
        output::print_errors(&mut out, problems)?;
        writeln!(out, "{BAD}Merged, but not valid.{BAD:#} Open {scene} in Sceneproof to fix that.")
    } else if merged.clashes.is_empty() {
        writeln!(out, "{GOOD}Merged{GOOD:#} {scene}.")
    } else {
        let places = words::count(merged.clashes.len(), "place");
        writeln!(out, "{BAD}The sides clash in {places}.{BAD:#} Open {scene} in Sceneproof to pick a side for each.")
    }
}
