use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::store::disk::{self, Stamp};

/// The backdrops beside a scene: `art/<room id>.png`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Art(HashMap<String, Backdrop>);

/// One version of an image file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Backdrop {
    pub path: PathBuf,
    pub stamp: Stamp,
}

impl Art {
    pub fn folder(scene: &Path) -> PathBuf {
        disk::folder_of(scene).join("art")
    }

    /// Lists the backdrops, without reading them. A game need not have any.
    pub fn beside(scene: &Path) -> Self {
        let images = disk::list(&Self::folder(scene)).unwrap_or_default().into_iter();
        let entry = |path: PathBuf| {
            let room = path.file_stem()?.to_str()?.to_lowercase();
            Some((room, Backdrop { stamp: Stamp::of(&path)?, path }))
        };
        Self(images.filter(|path| disk::has_extension(path, "png")).filter_map(entry).collect())
    }

    pub fn backdrop(&self, room_id: &str) -> Option<&Backdrop> {
        self.0.get(room_id)
    }
}
