//! Slots: the files that Save writes and Load reads, with their sidecars, backups and earlier versions.

mod autosave;
mod deleting;
mod meta;
mod queue;
mod sidecar;
mod store;
mod versions;

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

pub use autosave::{autosave, autosaves};
pub use deleting::{Deleted, Removed};
pub use meta::{Meta, SlotInfo, Thumbnail};
pub use queue::{Event, Job, Queue};
pub use sidecar::list;
pub use store::{Extras, Migration, Opened, Store, backup_of};
pub use versions::Version;

use crate::engine::game::State;
use crate::engine::problem::Problems;
use crate::engine::problem::words::short_hash;
use crate::engine::save::Loaded;
use crate::engine::scene::{Scene, sha256_hex};
use crate::store::disk;

/// Where a game's slot is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Slot {
    /// `<game_id>.save.json` in this folder.
    In(PathBuf),
    /// Exactly this file.
    File(PathBuf),
}

impl Slot {
    /// The given file, or else the default slot in the current directory.
    pub fn given(file: Option<PathBuf>) -> Self {
        file.map_or(Self::In(PathBuf::new()), Self::File)
    }

    pub fn path(&self, scene: &Scene) -> PathBuf {
        match self {
            Self::In(folder) => folder.join(format!("{}.save.json", scene.game_id())),
            Self::File(file) => file.clone(),
        }
    }

    /// The file of a named slot in the same folder. The hash keeps names apart that a file system would confuse.
    pub fn named(&self, scene: &Scene, name: &str) -> PathBuf {
        let hash = sha256_hex(name.as_bytes());
        let game = disk::slug(scene.game_id());
        self.folder().join(format!("{game}.{}-{}.save.json", disk::slug(name), short_hash(&hash)))
    }

    /// The same slot, whatever the current directory becomes.
    #[must_use]
    pub fn absolute(&self) -> Self {
        match self {
            Self::In(folder) => Self::In(disk::absolute(&Path::new(".").join(folder))),
            Self::File(file) => Self::File(disk::absolute(file)),
        }
    }

    pub fn folder(&self) -> &Path {
        match self {
            Self::In(folder) => folder,
            Self::File(file) => disk::folder_of(file),
        }
    }
}

/// Writes the state to a slot, with a backup and nothing else. [`Store`] has the rest.
pub fn save(path: &Path, scene: &Scene, state: &State) -> Result<(), Problems> {
    Store::default().save(path, scene, state, None)
}

/// Reads and checks a slot. The caller swaps the state in, so a failure leaves the running game alone.
pub fn load(path: &Path, scene: &Scene) -> Result<Loaded, Problems> {
    Store::default().load(path, scene)
}
