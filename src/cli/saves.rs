//! `saves`.

mod migrate;

pub use migrate::Migrate;

use std::path::{Path, PathBuf};

use super::output::{self, Exit, Outcome};
use super::project::PlayerOptions;
use super::verdict::{self, Entry, Row};
use crate::engine::triage;
use crate::jobs::inspect::saves::{self, Batch, Judged};
use crate::store::sources;

#[derive(Debug, clap::Args)]
pub struct Saves {
    /// The scene file, or a support zip
    scene: PathBuf,
    /// Saves, folders or zips
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// A save that migrates safely is no problem
    #[arg(long)]
    allow_migratable: bool,
    /// Also show fingerprints, codes and JSON paths
    #[arg(long)]
    details: bool,
    /// Print a table for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: PlayerOptions,
}

impl Saves {
    pub fn run(self) -> Outcome {
        let project = self.options.open(&self.scene)?;
        let files = sources::gather(&self.paths);
        let bar = verdict::progress_bar(files.sources.len());
        let Batch { saves, passed_over } = saves::judge_all(&project.judge, &files, &|| bar.inc(1));
        bar.finish_and_clear();

        let exit = |judged: &Judged| verdict::exit_for(&judged.verdict, self.allow_migratable);
        if self.json {
            let entries = saves.iter().map(|judged| Entry::new(Path::new(&judged.tally.file), &judged.verdict));
            verdict::print_json(&Vec::from_iter(entries), &passed_over)?;
        } else if self.csv {
            output::print_csv(&triage::saves_csv(saves.iter().map(|judged| &judged.tally)))?;
        } else {
            let rows = saves.iter().map(|judged| Row { judged, exit: exit(judged), written: None });
            verdict::print_table(&Vec::from_iter(rows), &passed_over, "", self.details)?;
        }
        Ok(Exit::worst(saves.iter().map(exit)))
    }
}
