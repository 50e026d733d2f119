use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::jobs::playthroughs::script_files;
use crate::store::disk::Stamp;

/// The files of the playthroughs. It differs from the last one if any has come, gone or changed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scripts(Arc<Vec<Script>>);

#[derive(Debug, PartialEq, Eq)]
struct Script {
    path: PathBuf,
    stamp: Option<Stamp>,
    /// Seen so soon after a write that another could leave the same stamp. The next look then differs from this one.
    is_racy: bool,
}

impl Scripts {
    pub fn in_folder(folder: &Path) -> Self {
        if !folder.is_dir() {
            return Self::default();
        }
        let script = |path: PathBuf| {
            let stamp = Stamp::of(&path);
            Script { path, stamp, is_racy: stamp.is_some_and(|stamp| stamp.is_racy()) }
        };
        Self(Arc::new(script_files(folder).into_iter().map(script).collect()))
    }

    pub fn paths(&self) -> Vec<PathBuf> {
        self.0.iter().map(|script| script.path.clone()).collect()
    }
}
