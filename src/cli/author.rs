//! `new`, `export` and `schema`.

use std::io::{IsTerminal, Write};
use std::path::PathBuf;

use super::output::{self, Exit, Failure, Outcome, safe, safe_line};
use crate::engine::export;
use crate::engine::scene::Draft;
use crate::engine::screenplay;
use crate::jobs::project::{self, Options};
use crate::jobs::{editing, rules};
use crate::store::disk;
use crate::store::project::{Home, support};

#[derive(Debug, clap::Args)]
pub struct New {
    /// The folder for the game, which need not exist
    dir: PathBuf,
}

impl New {
    pub fn run(self) -> Outcome {
        let path = safe_line(&editing::new_game(&self.dir)?.to_string_lossy());
        writeln!(std::io::stdout(), "Wrote {path}. Open it in Sceneproof to play and edit it.")?;
        Ok(Exit::Fine)
    }
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Format {
    /// All text from top to bottom, for proofreading
    Script,
    /// One row for each line, for a spreadsheet
    Csv,
    /// The conversations, as text to edit and import again
    Dialogue,
    /// A zip of the scene, its backdrops and its project folder, for support staff
    Support,
    /// The table with which the game upgrades the saves of every release
    Upgrades,
}

#[derive(Debug, clap::Args)]
pub struct Export {
    /// The scene file
    scene: PathBuf,
    #[arg(long, value_enum)]
    format: Format,
    /// Write to this file, which must not exist, unless it is an earlier upgrade table [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl Export {
    pub fn run(self) -> Outcome {
        let scene = output::open_scene(&self.scene)?;
        match (self.format, &self.out) {
            (Format::Script, _) => self.deliver(safe(&export::script(&scene)).as_bytes())?,
            (Format::Csv, None) => output::print_csv(&export::lines_csv(&scene))?,
            (Format::Csv, Some(_)) => self.deliver(export::lines_csv(&scene).as_bytes())?,
            (Format::Dialogue, _) => self.deliver(screenplay::file::export(scene.draft()).as_bytes())?,
            (Format::Support, None) if std::io::stdout().is_terminal() => {
                return Err(Failure::Usage("A zip needs --out FILE.".to_owned()));
            }
            (Format::Upgrades, _) => self.upgrade_table()?,
            (Format::Support, _) => {
                self.deliver(&support::pack(&self.scene, &scene).map_err(Failure::DamagedProject)?)?;
            }
        }
        Ok(Exit::Fine)
    }

    fn upgrade_table(&self) -> Result<(), Failure> {
        let table = project::open(&self.scene, &Options::default(), &Home::of_user())?.judge.history.table()?;
        match &self.out {
            Some(path) => Ok(rules::write_table(&table, path)?),
            None => self.deliver(table.to_text().as_bytes()),
        }
    }

    fn deliver(&self, bytes: &[u8]) -> Result<(), Failure> {
        if let Some(path) = &self.out {
            return Ok(disk::write_new(path, bytes)?);
        }
        let mut out = std::io::stdout().lock();
        out.write_all(bytes)?;
        Ok(out.flush()?)
    }
}

pub fn schema() -> Outcome {
    // Draft 7 is the newest that editors such as VS Code fully support.
    let generator = schemars::generate::SchemaSettings::draft07().into_generator();
    output::print_json(&generator.into_root_schema_for::<Draft>())?;
    Ok(Exit::Fine)
}
