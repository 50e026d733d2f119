use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

use crate::disk::{self, Stamp};
use crate::problem::Problem;
use crate::scene::Scene;
use crate::slots::Slot;
use crate::triage::SaveFile;

/// The saves in the slot's folder, by name.
#[derive(Debug, Default)]
pub struct Listing {
    pub files: Vec<Arc<SaveFile>>,
    /// Why the folder can't be listed.
    pub problem: Option<Problem>,
}

/// Lists the slot's folder, reading only the files that changed.
#[derive(Default)]
pub(super) struct SavesWatch {
    known: HashMap<PathBuf, Known>,
    last: Arc<Listing>,
}

#[derive(Clone)]
struct Known {
    stamp: Stamp,
    /// Read so soon after a write that another could have left the same stamp.
    is_racy: bool,
    /// `None` for a file that isn't a save.
    save: Option<Arc<SaveFile>>,
}

impl SavesWatch {
    /// The listing, if it differs from the last one.
    pub fn look(&mut self, slot: &Slot, scene: &Scene, scene_path: &Path) -> Option<Arc<Listing>> {
        let slot_path = slot.path(scene);
        let (mut paths, problem) = match disk::list(slot.folder()) {
            Ok(paths) => (paths, None),
            Err(problem) => (Vec::new(), Some(problem)),
        };
        paths.retain(|path| disk::has_extension(path, "json") && path != scene_path && *path != slot_path);
        paths.insert(0, slot_path.clone());

        let refresh = |path: PathBuf| {
            let stamp = Stamp::of(&path)?;
            let is_fresh = |known: &&Known| {
                known.stamp == stamp
                    && !known.is_racy
                    && !known.save.as_ref().is_some_and(|save| save.is_unchecked(scene))
            };
            let known = self.known.get(&path).filter(is_fresh).cloned().unwrap_or_else(|| Known {
                stamp,
                is_racy: stamp.is_racy(),
                save: SaveFile::read(&path, scene, path == slot_path).map(Arc::new),
            });
            Some((path, known))
        };
        let found: Vec<(PathBuf, Known)> = paths.into_par_iter().filter_map(refresh).collect();
        let files: Vec<Arc<SaveFile>> = found.iter().filter_map(|(_, known)| known.save.clone()).collect();
        self.known = found.into_iter().collect();

        if problem == self.last.problem && files == self.last.files {
            return None;
        }
        self.last = Arc::new(Listing { files, problem });
        Some(self.last.clone())
    }
}
