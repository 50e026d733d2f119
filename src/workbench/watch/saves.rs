//! Which files may be saves. Nothing is read here.

use std::path::{Path, PathBuf};

use super::Wanted;
use crate::disk::{self, Stamp};
use crate::problem::Problem;
use crate::scene::Scene;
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
        let watched = wanted
            .folders
            .iter()
            .flat_map(|folder| disk::walk(folder))
            .filter_map(|it| it.map_err(|it| problems.push(it)).ok());
        let others = own.into_iter().map(|path| (path, Place::Own)).chain(watched.map(|path| (path, Place::Watched)));
        let others =
            others.filter(|(path, _)| disk::has_extension(path, "json") && path != scene_path && *path != slot);
        let listed = |(path, place): (PathBuf, Place)| {
            let stamp = Stamp::of(&path)?;
            Some(Listed { is_slot: path == slot, path, place, stamp, is_racy: stamp.is_racy() })
        };
        Self { files: [(slot.clone(), Place::Own)].into_iter().chain(others).filter_map(listed).collect(), problems }
    }
}
