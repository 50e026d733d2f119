//! Deleting a slot, and bringing it back. The app folder keeps a copy, so that also works after a restart.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use super::meta::SlotInfo;
use super::sidecar::{self, Sidecar};
use super::store::{Store, lock};
use crate::engine::document::Limit;
use crate::engine::problem::Problem;
use crate::store::disk;

/// For each folder of slots.
const MOST_DELETED: usize = 30;

/// A deleted slot, which can be put back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Removed {
    pub path: PathBuf,
    bytes: Vec<u8>,
    sidecar: Option<Box<Sidecar>>,
}

/// A deleted slot as a listing knows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deleted {
    /// Where it was.
    pub path: PathBuf,
    /// Its copy in the app folder, which was written when it was deleted.
    pub copy: SlotInfo,
}

impl Store {
    /// The save also stays among the slot's earlier versions, in case a new slot takes its place.
    pub fn delete(&self, path: &Path) -> Result<Removed, Problem> {
        let _lock = lock(path)?;
        let removed = Removed::read(path, path)?;
        self.keep_version(path, path, &removed.bytes)?;
        self.keep_deleted(&removed)?;
        sidecar::remove_with_save(path)?;
        Ok(removed)
    }

    /// Never overwrites a slot that has taken its place. One that is back already is no problem.
    pub fn undelete(&self, removed: &Removed) -> Result<(), Problem> {
        let _lock = lock(&removed.path)?;
        disk::write_once(&removed.path, &removed.bytes)?;
        removed.write_sidecar(&removed.path)?;
        self.deleted_copy(&removed.path).map_or(Ok(()), |copy| sidecar::remove_with_save(&copy))
    }

    /// Like [`undelete`](Self::undelete), for a slot that [`deleted`](Self::deleted) lists.
    pub fn bring_back(&self, deleted: &Deleted) -> Result<(), Problem> {
        self.undelete(&Removed::read(&deleted.path, &deleted.copy.path)?)
    }

    /// The slots that were deleted from a folder and whose place is still free, the latest first.
    pub fn deleted(&self, folder: &Path) -> Vec<Deleted> {
        let with_place = |copy: SlotInfo| Some(Deleted { path: folder.join(copy.path.file_stem()?), copy });
        let all = self.deleted_copies(folder).into_iter().filter_map(with_place);
        all.filter(|deleted| !deleted.path.exists()).collect()
    }

    fn keep_deleted(&self, removed: &Removed) -> Result<(), Problem> {
        let Some(copy) = self.deleted_copy(&removed.path) else { return Ok(()) };
        disk::create_folder(disk::folder_of(&copy))?;
        sidecar::remove_with_save(&copy)?;
        disk::write(&copy, &removed.bytes)?;
        removed.write_sidecar(&copy)?;
        for old in self.deleted_copies(disk::folder_of(&removed.path)).iter().skip(MOST_DELETED) {
            sidecar::remove_with_save(&old.path)?;
        }
        Ok(())
    }

    fn deleted_copy(&self, slot: &Path) -> Option<PathBuf> {
        let folder = self.home.as_ref()?.deleted_slots(disk::folder_of(slot));
        Some(disk::with_suffix(&folder.join(slot.file_name()?), ".deleted"))
    }

    /// The latest first.
    fn deleted_copies(&self, folder: &Path) -> Vec<SlotInfo> {
        let Some(home) = &self.home else { return Vec::new() };
        let files = disk::list(&home.deleted_slots(folder)).unwrap_or_default();
        let copies = files.iter().filter(|file| disk::has_extension(file, "deleted"));
        let mut copies: Vec<SlotInfo> = copies.filter_map(|file| SlotInfo::of(file)).collect();
        copies.sort_by_key(|copy| Reverse(copy.stamp.modified));
        copies
    }
}

impl Removed {
    /// `from` is the slot itself, or its copy.
    fn read(slot: &Path, from: &Path) -> Result<Self, Problem> {
        let bytes = disk::read(from, Limit::SAVE)?;
        // The name outlasts a save by the game itself, which leaves the rest of the sidecar stale.
        let name_only = || Some(Sidecar::bare(Some(sidecar::name(from)?)));
        let sidecar = Sidecar::of(from, &bytes).or_else(name_only).map(Box::new);
        Ok(Self { path: slot.to_owned(), bytes, sidecar })
    }

    fn write_sidecar(&self, beside: &Path) -> Result<(), Problem> {
        self.sidecar.as_ref().map_or(Ok(()), |sidecar| sidecar.write(beside, &self.bytes))
    }
}
