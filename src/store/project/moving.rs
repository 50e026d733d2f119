//! The project folder goes by the game's id, so it has to move when that changes.

use std::fs;
use std::path::{Path, PathBuf};

use smol_str::SmolStr;

use super::Folder;
use crate::engine::document::Limit;
use crate::engine::problem::Problem;
use crate::engine::scene::Draft;
use crate::store::disk;

impl Folder {
    /// Moves the files of the folder that the game had under another id into this one. They are only copied while
    /// another scene still has that id. A file that is replaced is kept as a `.bak`.
    pub fn take_over(&self, old: &Self) -> Result<(), Problem> {
        if !old.path().is_dir() {
            return Ok(());
        }
        let files: Vec<PathBuf> = disk::walk(old.path()).collect::<Result<_, _>>()?;
        for from in &files {
            let Ok(below) = from.strip_prefix(old.path()) else { continue };
            copy(from, &self.path().join(below))?;
        }
        if old.has_a_scene() {
            return Ok(());
        }
        for file in &files {
            disk::remove(file)?;
        }
        // A folder that still holds something of the user's stays.
        for folder in disk::list(old.path())?.iter().map(PathBuf::as_path).chain([old.path()]) {
            fs::remove_dir(folder).ok();
        }
        Ok(())
    }

    /// The id of another game that has marked endings here, although no scene has that id any more.
    pub(super) fn orphan(&self) -> Option<SmolStr> {
        let others = disk::list(disk::folder_of(self.path())).ok()?;
        let mut others = others.iter().filter_map(|path| self.sibling(&disk::file_name(path)));
        let orphan = others.find(|other| other != self && other.winning_endings().is_file() && !other.has_a_scene())?;
        Some(disk::file_name(orphan.path()).into())
    }

    fn has_a_scene(&self) -> bool {
        let game_id = disk::file_name(self.path());
        let is_its_scene = |file: &PathBuf| {
            let text = disk::read_text(file, Limit::SCENE).unwrap_or_default();
            text.contains(&*game_id) && Draft::parse(&text).is_ok_and(|draft| draft.game_id == *game_id)
        };
        let files = disk::list(self.scene_folder()).unwrap_or_default();
        files.iter().filter(|file| disk::has_extension(file, "json")).any(is_its_scene)
    }
}

fn copy(from: &Path, to: &Path) -> Result<(), Problem> {
    let bytes = disk::read(from, Limit::SCENE)?;
    if let Ok(replaced) = disk::read(to, Limit::SCENE)
        && replaced != bytes
    {
        disk::write_once(&disk::kept_copy(to, &replaced), &replaced)?;
    }
    disk::create_folder(disk::folder_of(to))?;
    disk::write(to, &bytes)
}
