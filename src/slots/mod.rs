//! Slots: the files that Save writes and Load reads.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::disk::{self, Limit};
use crate::game::State;
use crate::problem::{Code, Problem, Problems};
use crate::save::{self, Loaded, Save};
use crate::scene::Scene;

/// Where a game's slot is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Slot {
    /// `<game_id>.save.json` in this folder.
    In(PathBuf),
    /// Exactly this file.
    File(PathBuf),
}

impl Slot {
    /// The given file, or else the default slot in the current directory.
    pub fn given(file: Option<PathBuf>) -> Self {
        file.map_or(Self::In(PathBuf::new()), Self::File)
    }

    pub fn path(&self, scene: &Scene) -> PathBuf {
        match self {
            Self::In(folder) => folder.join(format!("{}.save.json", scene.game_id())),
            Self::File(file) => file.clone(),
        }
    }

    /// The same slot, whatever the current directory becomes.
    #[must_use]
    pub fn absolute(&self) -> Self {
        match self {
            Self::In(folder) => Self::In(disk::absolute(&Path::new(".").join(folder))),
            Self::File(file) => Self::File(disk::absolute(file)),
        }
    }

    pub fn folder(&self) -> &Path {
        match self {
            Self::In(folder) => folder,
            Self::File(file) => disk::folder_of(file),
        }
    }
}

/// Writes the state to a slot, atomically, and only after checking that the bytes load back to the same state.
pub fn save(path: &Path, scene: &Scene, state: &State) -> Result<(), Problems> {
    let text = Save::of(scene, state).to_text();
    let refuse = |code: Code, message: &str| Err(Problem::new(code, message).in_file(path).into());
    Limit::SAVE.check(text.len() as u64).map_err(|problem| problem.in_file(path))?;
    if !save::read(text.as_bytes(), scene).is_ok_and(|loaded| loaded.state == *state) {
        return refuse(Code::WriteFailed, "The save wouldn't load back as it was, so the slot is left alone.");
    }
    // A slip on the command line must not cost the game itself.
    match save::open(path, scene).map_err(|problems| problems.first().code) {
        Err(Code::SceneNotSave) => refuse(Code::SceneNotSave, "The slot holds a scene, which saving would destroy."),
        Err(Code::TooLarge) => {
            refuse(Code::TooLarge, "The slot holds a file too large to be a save, which saving would destroy.")
        }
        _ => Ok(disk::write(path, text.as_bytes())?),
    }
}

/// Reads and checks a slot. The caller swaps the state in, so a failure leaves the running game alone.
pub fn load(path: &Path, scene: &Scene) -> Result<Loaded, Problems> {
    save::open(path, scene).map_err(|mut problems| {
        if problems[0].code == Code::FileMissing {
            problems[0].message = "Nothing has been saved in this slot yet.".to_owned();
        }
        problems
    })
}
