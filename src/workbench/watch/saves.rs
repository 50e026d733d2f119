//! Which files may be saves. Nothing is read here.

use std::path::{Path, PathBuf};

use super::Wanted;
use crate::engine::problem::Problem;
use crate::engine::scene::Scene;
use crate::store::disk::{self, Stamp};
use crate::workbench::Place;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Listing {
    pub files: Vec<Listed>,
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
    pub fn of(wanted: &Wanted, scene: &Scene, scene_path: &Path) -> Self {
        let (slot, mut problems) = (wanted.slot.path(scene), Vec::new());
        let own = disk::list(wanted.slot.folder()).map_err(|problem| problems.push(problem)).unwrap_or_default();
        let mut files = vec![(slot.clone(), wanted.slot.folder(), Place::Own)];
        let is_other_json = |path: &PathBuf| disk::has_extension(path, "json") && path != scene_path && *path != slot;
        files.extend(own.into_iter().filter(is_other_json).map(|path| (path, wanted.slot.folder(), Place::Own)));
        for folder in &wanted.folders {
            let found = disk::walk(folder).filter_map(|file| file.map_err(|problem| problems.push(problem)).ok());
            files.extend(found.filter(is_other_json).map(|path| (path, &**folder, Place::Watched)));
        }
        let listed = |(path, folder, place): (PathBuf, &Path, Place)| {
            let (stamp, relative) = (Stamp::of(&path)?, path.strip_prefix(folder).ok()?.to_owned());
            Some(Listed { is_slot: path == slot, path, relative, place, stamp, is_racy: stamp.is_racy() })
        };
        Self { files: files.into_iter().filter_map(listed).collect(), problems }
    }
}
