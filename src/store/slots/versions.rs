//! The last versions of each slot, in the user's app folder.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::{Store, sidecar};
use crate::engine::document::Limit;
use crate::engine::problem::Problem;
use crate::engine::save::Save;
use crate::store::disk;

const MOST_VERSIONS: usize = 10;

/// A save that Sceneproof put aside by itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Version {
    pub path: PathBuf,
    pub time: Option<SystemTime>,
    /// The id of the room, unless the save is sealed.
    pub room: String,
}

/// The saves in one of our own folders, the latest first. Their names start with a rising number.
pub(super) fn in_folder(folder: &Path) -> Vec<Version> {
    let files =
        disk::list(folder).unwrap_or_default().into_iter().rev().filter(|path| disk::has_extension(path, "json"));
    let version = |path: PathBuf| {
        let room = disk::file_name(&path).split('.').nth(1).unwrap_or_default().replace('-', " ");
        Version { time: disk::Stamp::of(&path).and_then(|stamp| stamp.modified), room, path }
    };
    files.map(version).collect()
}

/// Adds a save to such a folder, unless the latest is the same. `tag` ends its name.
pub(super) fn add(folder: &Path, tag: &str, bytes: &[u8]) -> Result<(), Problem> {
    let latest = in_folder(folder).into_iter().next();
    if latest.as_ref().is_some_and(|latest| disk::read(&latest.path, Limit::SAVE).is_ok_and(|found| found == bytes)) {
        return Ok(());
    }
    let number = latest.and_then(|latest| disk::file_name(&latest.path).get(..10)?.parse::<u64>().ok()).unwrap_or(0);
    disk::create_folder(folder)?;
    let room = serde_json::from_slice::<Save>(bytes).map(|save| disk::slug(&save.state.room)).unwrap_or_default();
    disk::write(&folder.join(format!("{:010}.{room}.{tag}.json", number + 1)), bytes)
}

impl Store {
    /// What the slot held before, the latest first.
    pub fn versions(&self, slot: &Path) -> Vec<Version> {
        self.home.as_ref().map(|home| in_folder(&home.slot_versions(slot))).unwrap_or_default()
    }

    /// Adds `bytes`, the content of the file `from`, with that file's time and extras.
    pub(super) fn keep_version(&self, slot: &Path, from: &Path, bytes: &[u8]) -> Result<(), Problem> {
        let Some(home) = &self.home else { return Ok(()) };
        add(&home.slot_versions(slot), "save", bytes)?;
        let all = self.versions(slot);
        if let Some((latest, time)) = all.first().zip(disk::Stamp::of(from).and_then(|stamp| stamp.modified)) {
            File::options().write(true).open(&latest.path).and_then(|file| file.set_modified(time)).ok();
        }
        if let Some((latest, (meta, route))) = all.first().zip(sidecar::of(from, bytes)) {
            sidecar::write(&latest.path, bytes, meta, route)?;
        }
        all.iter()
            .skip(MOST_VERSIONS)
            .try_for_each(|old| disk::remove(&old.path).and_then(|()| disk::remove(&sidecar::path(&old.path))))
    }
}
