//! `migrate`.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::cli::output::{Exit, Outcome};
use crate::cli::project::SaveOptions;
use crate::cli::verdict::{self, Entry, Row};
use crate::engine::problem::words;
use crate::jobs::inspect::saves::Batch;
use crate::jobs::migrate::{self, Action, Destination, Planned};
use crate::store::{disk, sources};

#[derive(Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("destination").required(true))]
pub struct Migrate {
    /// The scene file, or a support zip
    scene: PathBuf,
    /// Saves, folders or zips
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// Write the saves to this folder, under their own names
    #[arg(long, value_name = "DIR", group = "destination")]
    out: Option<PathBuf>,
    /// Replace the saves, after keeping a backup beside each
    #[arg(long, group = "destination")]
    in_place: bool,
    /// Also write a save that is in conflict, without what is gone
    #[arg(long)]
    drop_missing: bool,
    /// Also show fingerprints, codes and JSON paths
    #[arg(long)]
    details: bool,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: SaveOptions,
}

#[derive(Serialize)]
struct MigratedEntry<'a> {
    #[serde(flatten)]
    entry: Entry<'a>,
    written: Option<Cow<'a, str>>,
}

impl Migrate {
    pub fn run(self) -> Outcome {
        let project = self.options.open(&self.scene)?;
        let judge = &project.judge;
        if let Some(folder) = &self.out {
            disk::create_folder(folder)?;
        }
        let destination = self.out.map_or(Destination::InPlace, Destination::Folder);
        let files = sources::gather(&self.paths);

        let bar = verdict::progress_bar(files.sources.len());
        let mut plan = migrate::plan(judge, &files, destination, self.drop_missing, &judge.limits, &|| bar.inc(1));
        bar.set_position(0);
        migrate::carry_out(judge, &mut plan, &|| bar.inc(1));
        bar.finish_and_clear();
        project.keep_answers()?;

        let Batch { saves, passed_over } = &plan.batch;
        if self.json {
            verdict::print_json(&Vec::from_iter(saves.iter().map(entry)), passed_over)?;
        } else {
            let rows = saves.iter().map(|save| Row { judged: &save.judged, exit: exit(save), written: save.target() });
            verdict::print_table(&Vec::from_iter(rows), passed_over, &closing(saves), self.details)?;
        }
        Ok(Exit::worst(saves.iter().map(exit)))
    }
}

fn entry(save: &Planned) -> MigratedEntry<'_> {
    let entry = Entry::new(&save.source.path, &save.judged.verdict);
    MigratedEntry { entry, written: save.target().map(Path::to_string_lossy) }
}

fn exit(save: &Planned) -> Exit {
    if save.action == Action::LeaveBehind { Exit::Found } else { Exit::Fine }
}

fn closing(saves: &[Planned]) -> String {
    let written = saves.iter().filter_map(Planned::target).count();
    let left = saves.iter().filter(|save| save.action == Action::LeaveBehind).count();
    let advice =
        if left > 0 { " `sceneproof repair` can fix a save that is stuck, invalid or in conflict." } else { "" };
    format!(" {} written, {} left behind.{advice}", words::number(written), words::number(left))
}
