//! What the editor writes: the scene, the files that name its ids, and a copy of unsaved work.

mod backdrops;
mod following;
mod recovery;
mod reverting;
mod saving;

use std::path::{Path, PathBuf};

pub use backdrops::{remove_backdrop_copy, restore_backdrop_copy, set_backdrop};
pub use recovery::Recovery;
pub use reverting::keep_rules_on_revert;
pub use saving::{Layout, Saved, Saving};

use crate::engine::edit::starter_game;
use crate::engine::problem::Problem;
use crate::store::disk;

/// Writes a small starter game as `game.json` in a folder, which need not exist. Never overwrites.
pub fn new_game(folder: &Path) -> Result<PathBuf, Problem> {
    let text = starter_game(&disk::file_name(&disk::absolute(folder)));
    let path = folder.join("game.json");
    disk::create_folder(folder)?;
    disk::write_new(&path, text.as_bytes())?;
    Ok(path)
}
