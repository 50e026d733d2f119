use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex};

use notify::event::{AccessKind, AccessMode};
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use super::{Signal, Wanted};
use crate::engine::sync::lock;
use crate::jobs::playthroughs::Playthrough;
use crate::store::disk;
use crate::store::project::{Art, Folder};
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
    pub fn new(sender: Sender<Signal>) -> Self {
        let names = Arc::<Mutex<Vec<OsString>>>::default();
        let known = names.clone();
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            if event.is_err() || event.is_ok_and(|event| matters(&event, &lock(&known))) {
                sender.send(Signal::Look).ok();
            }
        });
        Self { watcher, names, folders: BTreeSet::new(), has_complained: false }
    }

    /// Watches the folders that matter now: a link may have moved, or a checkout may have replaced a folder.
    /// Returns the cause, once, if the system won't do it.
    pub fn follow(
        &mut self,
        scene: &Path,
        Wanted { slot, folders }: &Wanted,
        project: Option<&Folder>,
    ) -> Option<String> {
        let target = disk::follow_links(scene).unwrap_or_else(|_| scene.to_owned());
        let slot_file = if let Slot::File(file) = slot { file.file_name() } else { None };
        let names = [scene.file_name(), target.file_name(), slot_file];
        *lock(&self.names) = names.into_iter().flatten().map(Into::into).collect();

        let others =
            [vec![Art::folder(scene), Playthrough::folder(scene)], project.map(Folder::folders).unwrap_or_default()]
                .concat();
        // For a folder that is gone, the nearest one above it tells when it comes back.
        let wanted: BTreeSet<PathBuf> = [disk::folder_of(scene), disk::folder_of(&target), slot.folder()]
            .into_iter()
            .chain(others.iter().chain(folders).map(PathBuf::as_path))
            .filter_map(|folder| folder.ancestors().find_map(|above| dunce::canonicalize(above).ok()))
            .collect();
        let cause = match &mut self.watcher {
            Err(error) => Some(error.to_string()),
            Ok(watcher) => {
                for stale in self.folders.difference(&wanted) {
                    watcher.unwatch(stale).ok();
                }
                // Asked afresh each time: the system drops the watch on a folder that is deleted.
                let live: Vec<PathBuf> =
                    watcher.watched_paths().into_iter().flatten().map(|watched| watched.path).collect();
                let missing = wanted.iter().filter(|folder| !live.contains(folder));
                let errors: Vec<_> =
                    missing.filter_map(|folder| watcher.watch(folder, RecursiveMode::NonRecursive).err()).collect();
                errors
                    .iter()
                    .find(|error| matches!(error.kind, notify::ErrorKind::MaxFilesWatch))
                    .map(ToString::to_string)
            }
        };
        self.folders = wanted;
        cause.filter(|_| !std::mem::replace(&mut self.has_complained, true))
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
            || ["json", "png", "txt"].iter().any(|extension| disk::has_extension(path, extension))
            || path.file_name().is_some_and(|name| names.iter().any(|known| known == name))
    };
    event.need_rescan() || event.paths.iter().any(matters)
}
