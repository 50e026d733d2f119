use std::path::{Path, PathBuf};

use crate::disk;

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
}
