//! Where boxes were dragged to, and the regions of rooms. Each is a file of its own, so that they merge in git.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::Folder;
use crate::engine::document::{self, Document};
use crate::engine::graph::{Arrangement, Change, Point};
use crate::engine::problem::Problem;
use crate::engine::problem::words::short_hash;
use crate::engine::scene::sha256_hex;
use crate::store::disk::{self, Stamp};
use crate::store::documents;

#[derive(Serialize, Deserialize)]
struct StoredPin {
    version: u32,
    id: SmolStr,
    x: i32,
    y: i32,
}

#[derive(Serialize, Deserialize)]
struct StoredRegion {
    version: u32,
    room: SmolStr,
    region: SmolStr,
}

document::versioned!(StoredPin, StoredRegion);

impl Folder {
    /// A file that can't be read is left out, and added to `problems`.
    pub fn arrangement(&self, problems: &mut Vec<Problem>) -> Arrangement {
        let pins = documents::load_all::<StoredPin>(&self.pins(), problems);
        let regions = documents::load_all::<StoredRegion>(&self.regions(), problems);
        Arrangement {
            pins: pins.into_iter().map(|(_, pin)| (pin.id, Point::new(pin.x, pin.y))).collect(),
            regions: regions.into_iter().map(|(_, it)| (it.room, it.region)).collect(),
        }
    }

    /// Differs whenever the arrangement does.
    pub fn arrangement_stamps(&self) -> Vec<(PathBuf, Stamp)> {
        let files =
            [self.pins(), self.regions()].into_iter().flat_map(|folder| disk::list(&folder).unwrap_or_default());
        files.filter_map(|file| Stamp::of(&file).map(|stamp| (file, stamp))).collect()
    }

    pub fn arrange(&self, changes: &[Change]) -> Result<(), Problem> {
        for change in changes {
            match change.clone() {
                Change::Pin(id, Some(Point { x, y })) => {
                    documents::store(&file(&self.pins(), &id), &StoredPin { version: StoredPin::VERSION, id, x, y })?;
                }
                Change::Region(room, Some(region)) => {
                    documents::store(
                        &file(&self.regions(), &room),
                        &StoredRegion { version: StoredRegion::VERSION, room, region },
                    )?;
                }
                Change::Pin(id, None) => disk::remove(&file(&self.pins(), &id))?,
                Change::Region(room, None) => disk::remove(&file(&self.regions(), &room))?,
            }
        }
        Ok(())
    }
}

/// The id of a draft may be anything, and too long for a file name.
fn file(folder: &Path, id: &str) -> PathBuf {
    folder.join(format!("{}-{}.json", disk::slug(id), short_hash(&sha256_hex(id.as_bytes()))))
}
