//! `test` and `cover`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::{Value, json};

use super::output::{self, BAD, Exit, FAINT, Failure, GOOD, Outcome, safe_line};
use super::question::Question;
use crate::engine::playtest::Coverage;
use crate::engine::problem::words;
use crate::engine::scene::Scene;
use crate::jobs::cover::cover;
use crate::jobs::playthroughs::{Playthrough, script_files};
use crate::jobs::project;
use crate::store::project::Home;

#[derive(Debug, clap::Args)]
pub struct Test {
    /// The scene file
    scene: PathBuf,
    /// Scripts or folders of them [default: playthroughs/ beside the scene]
    paths: Vec<PathBuf>,
    /// Also list what no playthrough saw
    #[arg(long)]
    unseen: bool,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

fn play_all(scene: &Arc<Scene>, scene_path: &Path, paths: &[PathBuf]) -> (Vec<Playthrough>, Coverage) {
    let usual = Some(Playthrough::folder(scene_path)).filter(|folder| paths.is_empty() && folder.is_dir());
    let files: Vec<PathBuf> = paths.iter().chain(&usual).flat_map(|path| script_files(path)).collect();
    let results = Playthrough::play_each(scene, &files);
    let coverage = Coverage::of_all(&results);
    (results, coverage)
}

pub fn to_json(played: &Playthrough, scene: &Scene) -> Value {
    json!({
        "file": played.path.to_string_lossy(),
        "passed": played.failure.is_none(),
        "steps": played.steps,
        "ending": played.ending.map(|ending| scene.id(ending)),
        "problems": played.failure.as_slice(),
    })
}

impl Test {
    pub fn run(self) -> Outcome {
        let scene = output::open_scene(&self.scene)?;
        let (results, coverage) = play_all(&scene, &self.scene, &self.paths);
        if results.is_empty() {
            let advice =
                "There are no playthroughs to run. Save one in the window, or write some with `sceneproof cover`.";
            return Err(Failure::Usage(advice.to_owned()));
        }
        let unseen = Coverage::KINDS.map(|kind| (kind, coverage.unseen(&scene, kind)));
        if self.json {
            let entry = |played: &Playthrough| to_json(played, &scene);
            let unseen = unseen
                .iter()
                .flat_map(|(_, things)| things)
                .map(|&it| json!({"kind": it.kind(), "id": scene.whole_id(it)}));
            output::print_json(
                &json!({"playthroughs": Vec::from_iter(results.iter().map(entry)), "unseen": Vec::from_iter(unseen)}),
            )?;
        } else {
            let mut out = Vec::new();
            for result in &results {
                let (style, word) = if result.failure.is_none() { (GOOD, "passed") } else { (BAD, "FAILED") };
                let file = safe_line(&result.path.to_string_lossy());
                writeln!(out, "{style}{word}{style:#}  {file}  {FAINT}{}{FAINT:#}", result.summary(&scene))?;
                output::print_errors(&mut out, result.failure.as_slice())?;
            }
            let passed = results.iter().filter(|result| result.failure.is_none()).count();
            writeln!(
                out,
                "\n{} of {} passed. They saw:",
                words::number(passed),
                words::count(results.len(), "playthrough")
            )?;
            for (kind, things) in &unseen {
                let all = scene.count(*kind);
                writeln!(out, "  {} of {}", words::number(all - things.len()), words::count(all, kind.into()))?;
                things
                    .iter()
                    .filter(|_| self.unseen)
                    .try_for_each(|&it| writeln!(out, "      never {}", scene.whole_id(it)))?;
            }
            anstream::stdout().write_all(&out)?;
        }
        Ok(Exit::worst(results.iter().flat_map(|result| &result.failure).map(Exit::for_problem)))
    }
}

#[derive(Debug, clap::Args)]
pub struct Cover {
    /// The scene file
    scene: PathBuf,
    /// Where to write them [default: playthroughs/ beside the scene]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    question: Question,
}

impl Cover {
    pub fn run(self) -> Outcome {
        let project = project::open(&self.scene, &self.question.options(), &Home::of_user())?;
        if let Some(notice) = &project.notice {
            output::print_warning(notice);
        }
        let folder = self.out.unwrap_or_else(|| Playthrough::folder(&self.scene));
        let play = |file: &Path| Playthrough::play(&project.judge.scene, file);
        let covered = cover(project.judge.history.judge(), &folder, play, &project.judge.limits)?;

        let mut out = anstream::stdout();
        for file in &covered.files {
            writeln!(out, "Wrote {}", safe_line(&file.to_string_lossy()))?;
        }
        writeln!(out, "{}", covered.sentence())?;
        Ok(if covered.stop.is_none() { Exit::Fine } else { Exit::Undecided })
    }
}
