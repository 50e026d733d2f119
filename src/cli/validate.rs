//! `validate` and `fingerprint`.

use std::io::{self, Write};
use std::path::PathBuf;

use serde::Serialize;

use super::output::{self, BAD, Exit, GOOD, Outcome, safe_line};
use crate::engine::problem::{self, Problem, words};
use crate::engine::scene::{Kind, Scene};
use crate::store::scenes::{self, SceneFile};

#[derive(Debug, clap::Args)]
pub struct Validate {
    /// The scene file
    scene: PathBuf,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    valid: bool,
    fingerprint: Option<&'a str>,
    problems: &'a [Problem],
}

impl Validate {
    pub fn run(self) -> Outcome {
        let (scene, problems) = match scenes::open(&self.scene) {
            Ok(SceneFile { scene, notice: None }) => (Some(scene), Vec::new()),
            Ok(SceneFile { notice: Some(refused), .. }) => (None, vec![refused]),
            Err(problems) => (None, problems.into_vec()),
        };
        let exit = problems.first().map_or(Exit::Fine, Exit::for_problem);
        if self.json {
            let fingerprint = scene.as_ref().map(|scene| scene.fingerprint().as_str());
            output::print_json(&Report { valid: scene.is_some(), fingerprint, problems: &problems })?;
        } else if let Some(scene) = scene {
            self.print_valid(&scene)?;
        } else if exit == Exit::Unusable {
            output::print_errors(&mut anstream::stderr(), &problems)?;
        } else {
            self.print_invalid(&problems)?;
        }
        Ok(exit)
    }

    fn print_valid(&self, scene: &Scene) -> io::Result<()> {
        let mut out = anstream::stdout();
        let kinds = [Kind::Room, Kind::Hotspot, Kind::Dialogue, Kind::Ending];
        let size = words::list(kinds.map(|kind| words::count(scene.count(kind), kind.into())), kinds.len());
        writeln!(out, "{GOOD}Valid.{GOOD:#} {} is {}, with {size}.", self.file(), words::quote(scene.title()))?;
        writeln!(out, "Fingerprint {}", scene.fingerprint())
    }

    fn print_invalid(&self, problems: &[Problem]) -> io::Result<()> {
        let mut out = anstream::stdout();
        output::print_errors(&mut out, problems)?;
        let count = words::count(problem::total(problems), "problem");
        writeln!(out, "{BAD}Not valid.{BAD:#} The game would refuse {}: {count}.", self.file())
    }

    fn file(&self) -> String {
        safe_line(&self.scene.to_string_lossy())
    }
}

#[derive(Debug, clap::Args)]
pub struct Fingerprint {
    /// The scene file
    scene: PathBuf,
}

impl Fingerprint {
    pub fn run(self) -> Outcome {
        writeln!(io::stdout(), "{}", output::open_scene(&self.scene)?.fingerprint())?;
        Ok(Exit::Fine)
    }
}
