//! The last versions of each slot, in the user's app folder.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::engine::document::Limit;
use crate::engine::problem::Problem;
use crate::engine::save::Save;
use crate::store::disk::{self, Stamp};

/// A save that Sceneproof put aside by itself. Its file is `<rising number>.<room>.<tag>.json`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Version {
    pub path: PathBuf,
    pub time: Option<SystemTime>,
    /// The id of the room, unless the save is sealed.
    pub room: String,
}

impl Version {
    fn at(path: PathBuf) -> Self {
        let room = name_part(&path, 1).replace('-', " ");
        Self { time: Stamp::of(&path).and_then(|stamp| stamp.modified), room, path }
    }

    pub(super) fn tag(&self) -> String {
        name_part(&self.path, 2)
    }

    fn number(&self) -> u64 {
        name_part(&self.path, 0).parse().unwrap_or(0)
    }
}

/// The saves in one of our own folders, the latest first.
pub(super) fn in_folder(folder: &Path) -> Vec<Version> {
    let files = disk::list(folder).unwrap_or_default();
    files.into_iter().rev().filter(|path| disk::has_extension(path, "json")).map(Version::at).collect()
}

/// Adds a save to such a folder, unless the latest is the same. Returns its file.
pub(super) fn add(folder: &Path, tag: &str, bytes: &[u8]) -> Result<PathBuf, Problem> {
    let latest = in_folder(folder).into_iter().next();
    if let Some(latest) = &latest
        && disk::read(&latest.path, Limit::SAVE).is_ok_and(|found| found == bytes)
    {
        return Ok(latest.path.clone());
    }
    let number = latest.map_or(0, |latest| latest.number()).saturating_add(1);
    let room = serde_json::from_slice::<Save>(bytes).map(|save| disk::slug(&save.state.room)).unwrap_or_default();
    let path = folder.join(format!("{number:010}.{room}.{tag}.json"));
    disk::create_folder(folder)?;
    disk::write(&path, bytes)?;
    Ok(path)
}

/// Gives a copy the time of its original. That is only for showing, so a failure doesn't matter.
pub(super) fn copy_time(original: &Path, copy: &Path) {
    if let Some(time) = Stamp::of(original).and_then(|stamp| stamp.modified) {
        File::options().write(true).open(copy).and_then(|file| file.set_modified(time)).ok();
    }
}

fn name_part(path: &Path, index: usize) -> String {
    disk::file_name(path).split('.').nth(index).unwrap_or_default().to_owned()
}
