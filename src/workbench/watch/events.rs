use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use notify::event::{AccessKind, AccessMode};
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use super::saves::SavePlaces;
use crate::engine::sync::lock;
use crate::jobs::playthroughs::Playthrough;
use crate::store::disk;
use crate::store::project::{Art, Folder, TranslationFile};
use crate::store::slots::Slot;

/// The system's file events. Folders are watched, not files, because editors save by renaming over.
pub(super) struct Events {
    watcher: notify::Result<RecommendedWatcher>,
    /// Files that matter whatever their extension: the scene, where its link leads, and the slot.
    names: Arc<Mutex<Vec<OsString>>>,
    folders: BTreeSet<PathBuf>,
    has_complained: bool,
}

impl Events {
    /// `on_event` is called, from another thread, for each event that may matter.
    pub fn new(on_event: impl Fn() + Send + 'static) -> Self {
        let names = Arc::<Mutex<Vec<OsString>>>::default();
        let known = names.clone();
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| match event {
            Ok(event) if !matters(&event, &lock(&known)) => {}
            Ok(_) | Err(_) => on_event(),
        });
        Self { watcher, names, folders: BTreeSet::new(), has_complained: false }
    }

    /// Watches the folders that matter now: a link may have moved, or a checkout may have replaced a folder.
    /// Returns the cause, once, if the system won't do it.
    pub fn follow(&mut self, scene: &Path, places: &SavePlaces, project: Option<&Folder>) -> Option<String> {
        let target = disk::follow_links(scene).unwrap_or_else(|_| scene.to_owned());
        let slot_file = if let Slot::File(file) = &places.slot { file.file_name() } else { None };
        let names = [scene.file_name(), target.file_name(), slot_file];
        *lock(&self.names) = names.into_iter().flatten().map(Into::into).collect();

        let mut folders = vec![Art::folder(scene), Playthrough::folder(scene), TranslationFile::folder(scene)];
        folders.extend([disk::folder_of(scene), disk::folder_of(&target), places.slot.folder()].map(Path::to_owned));
        folders.extend(project.map(Folder::folders).unwrap_or_default());
        folders.extend_from_slice(&places.folders);
        // For a folder that is gone, the nearest one above it tells when it comes back.
        let nearest = |folder: &PathBuf| folder.ancestors().find_map(|above| dunce::canonicalize(above).ok());
        let cause = self.watch_only(folders.iter().filter_map(nearest).collect()).err()?;
        if self.has_complained {
            return None;
        }
        self.has_complained = true;
        Some(cause)
    }

    fn watch_only(&mut self, wanted: BTreeSet<PathBuf>) -> Result<(), String> {
        let watcher = self.watcher.as_mut().map_err(|error| error.to_string())?;
        for stale in self.folders.difference(&wanted) {
            watcher.unwatch(stale).ok();
        }
        self.folders = wanted;
        // Asked afresh each time: the system drops the watch on a folder that is deleted.
        let live: Vec<PathBuf> = watcher.watched_paths().into_iter().flatten().map(|watched| watched.path).collect();
        let mut outcome = Ok(());
        for folder in self.folders.iter().filter(|folder| !live.contains(folder)) {
            if let Err(error) = watcher.watch(folder, RecursiveMode::NonRecursive)
                && matches!(error.kind, notify::ErrorKind::MaxFilesWatch)
            {
                outcome = Err(error.to_string());
            }
        }
        outcome
    }
}

fn matters(event: &notify::Event, names: &[OsString]) -> bool {
    // Our own reading shows up as access.
    if matches!(event.kind, EventKind::Access(access) if access != AccessKind::Close(AccessMode::Write)) {
        return false;
    }
    let matters = |path: &PathBuf| {
        let may_be_folder = path.extension().is_none();
        may_be_folder
            || ["json", "png", "po", "txt"].iter().any(|extension| disk::has_extension(path, extension))
            || path.file_name().is_some_and(|name| names.iter().any(|known| known == name))
    };
    event.need_rescan() || event.paths.iter().any(matters)
}
