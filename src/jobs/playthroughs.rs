//! Scripts as the game's tests.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::engine::document::Limit;
use crate::engine::playtest::{Coverage, MemorySlot, Player, Run};
use crate::engine::problem::{Problem, words};
use crate::engine::scene::{EndingIx, Scene};
use crate::store::background::{cores, spread};
use crate::store::disk;

/// One script, played in one revision.
#[derive(Clone, Debug)]
pub struct Playthrough {
    pub path: PathBuf,
    pub steps: usize,
    pub ending: Option<EndingIx>,
    /// The first refused line, or why the file can't be read.
    pub failure: Option<Problem>,
    pub coverage: Coverage,
}

impl Playthrough {
    pub fn folder(scene_path: &Path) -> PathBuf {
        disk::folder_of(scene_path).join("playthroughs")
    }

    /// Plays the file on a slot of its own.
    pub fn play(scene: &Arc<Scene>, path: &Path) -> Self {
        Self::play_rewritten(scene, path, |script| script)
    }

    pub fn play_each(scene: &Arc<Scene>, paths: &[PathBuf]) -> Vec<Self> {
        spread(paths, cores(), |path| Self::play(scene, path))
    }

    /// Like [`play`](Self::play), with what `rewrite` makes of the file's text.
    pub fn play_rewritten(scene: &Arc<Scene>, path: &Path, rewrite: impl FnOnce(String) -> String) -> Self {
        let mut run = Run::new(scene.clone());
        let failure = disk::read_text(path, Limit::SCRIPT)
            .map(rewrite)
            .and_then(|script| Player { run: &mut run, slot: &mut MemorySlot::default() }.follow(&script, path))
            .err();
        let (steps, ending) = (run.position(), run.state().ending());
        Self { path: path.to_owned(), steps, ending, failure, coverage: Coverage::of(&run) }
    }

    /// "42 steps, to “Home”".
    pub fn summary(&self, scene: &Scene) -> String {
        words::count(self.steps, "step")
            + &self.ending.map(|ending| format!(", to {}", scene.quoted(ending))).unwrap_or_default()
    }
}

impl Coverage {
    pub fn of_all(playthroughs: &[Playthrough]) -> Self {
        let mut all = Self::default();
        playthroughs.iter().for_each(|playthrough| all.add(&playthrough.coverage));
        all
    }
}

/// The `*.txt` files of a folder, at any depth. Anything else stands for itself.
pub fn script_files(path: &Path) -> Vec<PathBuf> {
    if !path.is_dir() {
        return vec![path.to_owned()];
    }
    disk::walk(path).filter_map(Result::ok).filter(|file| disk::has_extension(file, "txt")).collect()
}

/// Writes each script as `<name>.txt`, or with the first number that is free. Returns the files.
pub fn write_scripts(folder: &Path, name: &str, scripts: &[String]) -> Result<Vec<PathBuf>, Problem> {
    disk::create_folder(folder)?;
    let name = Some(disk::slug(name)).filter(|slug| !slug.is_empty()).unwrap_or_else(|| "playthrough".to_owned());
    let path =
        |number: usize| folder.join(if number == 1 { format!("{name}.txt") } else { format!("{name}-{number}.txt") });
    let free = (1..).map(path).filter(|path| !path.exists());
    scripts.iter().zip(free).map(|(script, path)| disk::write_new(&path, script.as_bytes()).map(|()| path)).collect()
}
