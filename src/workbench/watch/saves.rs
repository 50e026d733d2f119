//! Which files may be saves. Nothing is read here.

use std::path::{Path, PathBuf};

use crate::engine::problem::Problem;
use crate::engine::scene::Scene;
use crate::store::disk::{self, Stamp};
use crate::store::slots::Slot;
use crate::store::sources::{self, Gathered};

/// Where saves are looked for.
#[derive(Clone)]
pub(super) struct SavePlaces {
    pub slot: Slot,
    pub folders: Vec<PathBuf>,
}

/// Where a save is, which decides what may be done to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    /// In the slot's folder, and so the user's own.
    Own,
    Watched,
    /// Opened, dropped or pasted.
    Opened,
}

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Listing {
    pub files: Vec<Listed>,
    /// Those that lie beside their save in a watched folder.
    pub backups: Vec<PathBuf>,
    /// Why a folder can't be listed.
    pub problems: Vec<Problem>,
}

/// One version of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listed {
    pub path: PathBuf,
    /// Its path below the folder that is watched.
    pub relative: PathBuf,
    pub place: Place,
    pub is_slot: bool,
    stamp: Stamp,
    /// Seen so soon after a write that another could leave the same stamp. The next look then differs from this one.
    is_racy: bool,
}

impl Listing {
    /// The slot's folder, and the watched ones at any depth.
    pub(super) fn of(places: &SavePlaces, scene: &Scene, scene_path: &Path) -> Self {
        let slot = places.slot.path(scene);
        let own_folder = places.slot.folder();
        let is_other_json = |path: &Path| disk::has_extension(path, "json") && path != scene_path && path != slot;

        let mut listing = Self::default();
        listing.add(slot.clone(), own_folder, Place::Own, true);
        match disk::list(own_folder) {
            Ok(paths) => {
                for path in paths.into_iter().filter(|path| is_other_json(path)) {
                    listing.add(path, own_folder, Place::Own, false);
                }
            }
            Err(problem) => listing.problems.push(problem),
        }
        for folder in &places.folders {
            let Gathered { sources, backups } = sources::gather_folder(folder);
            listing.backups.extend(backups);
            for source in sources {
                if !source.is_file() {
                    listing.problems.extend(source.read().err());
                } else if source.path != scene_path && source.path != slot {
                    listing.add(source.path, folder, Place::Watched, false);
                }
            }
        }
        listing
    }

    /// Adds a file of `folder`, if it exists.
    fn add(&mut self, path: PathBuf, folder: &Path, place: Place, is_slot: bool) {
        let (Some(stamp), Ok(relative)) = (Stamp::of(&path), path.strip_prefix(folder)) else { return };
        let relative = relative.to_owned();
        self.files.push(Listed { path, relative, place, is_slot, stamp, is_racy: stamp.is_racy() });
    }
}
