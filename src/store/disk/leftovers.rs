//! The temporary files that a kill or a power cut leaves behind.

use std::collections::BTreeSet;
use std::fs::{self, DirEntry};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use crate::engine::sync::lock;

/// Hidden and not `.json`, so that one is never taken for a save.
pub(super) const PREFIX: &str = ".sceneproof-";
pub(super) const SUFFIX: &str = ".tmp";
/// A younger one may be another program's write in progress, on a share whose clock is off.
const OLD_ENOUGH: Duration = Duration::from_secs(10 * 60);

/// Each folder is looked through once in a run, so that writing 50,000 saves doesn't list it 50,000 times.
static CLEARED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// One that can't be deleted does no harm, so nothing is reported.
pub fn clear_leftovers(folder: &Path) {
    if !lock(&CLEARED).insert(folder.to_owned()) {
        return;
    }
    for entry in fs::read_dir(folder).into_iter().flatten().flatten().filter(is_leftover) {
        fs::remove_file(entry.path()).ok();
    }
}

fn is_leftover(entry: &DirEntry) -> bool {
    let is_ours = entry.file_name().to_str().is_some_and(|name| name.starts_with(PREFIX) && name.ends_with(SUFFIX));
    let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
    is_ours && age().is_some_and(|age| age > OLD_ENOUGH)
}
