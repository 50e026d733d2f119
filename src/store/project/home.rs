use std::path::{Path, PathBuf};

use crate::engine::problem::words::short_hash;
use crate::engine::scene::sha256_hex;
use crate::store::disk;

/// How much of the hash of a file's path goes into the name of the folder that belongs to it.
const PATH_HASH_LENGTH: usize = 16;

/// The user's app folder: everything that belongs to one person rather than to a project.
#[derive(Clone, Debug)]
pub struct Home(PathBuf);

impl Home {
    /// `SCENEPROOF_HOME` if that is set, or else the system's place for application data.
    pub fn of_user() -> Self {
        let chosen = std::env::var_os("SCENEPROOF_HOME").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let usual = || Some(directories::ProjectDirs::from("", "", "Sceneproof")?.data_local_dir().to_owned());
        Self::at(&chosen.or_else(usual).unwrap_or_else(|| ".sceneproof-home".into()))
    }

    pub fn at(folder: &Path) -> Self {
        Self(disk::absolute(folder))
    }

    pub fn recent_games(&self) -> PathBuf {
        self.0.join("recent.json")
    }

    pub fn window_settings(&self) -> PathBuf {
        self.0.join("window.json")
    }

    pub fn sample_copies(&self) -> PathBuf {
        self.0.join("samples")
    }

    /// Revisions that have no release name, by fingerprint.
    pub fn revisions(&self) -> PathBuf {
        self.0.join("revisions")
    }

    pub fn slot_versions(&self, slot: &Path) -> PathBuf {
        self.folder_for("versions", slot)
    }

    /// Copies of the slots that were deleted from one folder.
    pub fn deleted_slots(&self, folder: &Path) -> PathBuf {
        // Without a final slash, so that each folder has one spelling.
        let folder: PathBuf = disk::absolute(folder).components().collect();
        self.folder_for("deleted", &folder)
    }

    /// The timeline, the autosaves and unsaved edits of one scene file.
    pub fn game(&self, scene: &Path) -> PathBuf {
        self.folder_for("games", scene)
    }

    /// Where a support zip is unpacked. Each version of the zip has its own place.
    pub fn unpacked(&self, zip: &Path) -> PathBuf {
        let stamp = disk::Stamp::of(zip).map(|stamp| (stamp.bytes, stamp.modified));
        let version = sha256_hex(format!("{stamp:?}").as_bytes());
        self.folder_for("support", zip).join(short_hash(&version))
    }

    fn folder_for(&self, purpose: &str, file: &Path) -> PathBuf {
        let hash = sha256_hex(disk::absolute(file).as_os_str().as_encoded_bytes());
        self.0.join(purpose).join(format!("{}-{}", disk::slug(&disk::file_name(file)), &hash[..PATH_HASH_LENGTH]))
    }
}
