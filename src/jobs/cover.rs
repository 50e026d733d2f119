//! Writes playthroughs for all that can be reached and that none covers yet.

use std::path::{Path, PathBuf};

use super::playthroughs::{Playthrough, script_files, write_scripts};
use crate::engine::playtest::{Coverage, script};
use crate::engine::problem::Problem;
use crate::engine::proof::{LazyJudge, Limits, Stop, Stopwatch};
use crate::store::background::{cores, spread};

const SCRIPT_COMMENT: &str = "Written by Sceneproof, to cover what nothing else did.";

#[derive(Debug)]
pub struct Covered {
    /// The files that were written.
    pub files: Vec<PathBuf>,
    /// Why there may be more to cover.
    pub stop: Option<Stop>,
}

impl Covered {
    /// Whether that is all.
    pub fn sentence(&self) -> String {
        match self.stop {
            None => "The playthroughs cover everything that can be reached.".to_owned(),
            Some(stop) => format!("There may be more to cover. {}", stop.sentence()),
        }
    }
}

/// Sees what the playthroughs in `folder` cover, by having `play` play each, and adds to them.
pub fn cover(
    judge: &LazyJudge,
    folder: &Path,
    play: impl Fn(&Path) -> Playthrough + Sync,
    limits: &Limits,
) -> Result<Covered, Problem> {
    let stopwatch = Stopwatch::start(limits);
    let scene = judge.scene();
    let judge = match judge.within(limits) {
        Ok(judge) => judge,
        Err(stop) => return Ok(Covered { files: Vec::new(), stop: Some(stop) }),
    };
    let existing = if folder.is_dir() { script_files(folder) } else { Vec::new() };
    let seen = Coverage::of_all(&spread(&existing, cores(), |file| play(file)));
    let (routes, stop) = judge.cover(|step| seen.has_taken(step), &stopwatch.left());
    let scripts: Vec<String> = routes.iter().map(|route| script::of_route(scene, SCRIPT_COMMENT, route)).collect();
    Ok(Covered { files: write_scripts(folder, "cover", &scripts)?, stop })
}
