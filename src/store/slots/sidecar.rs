//! `<slot>.meta`: a line of JSON that a listing reads, and a second with the route, which only a load reads.
//!
//! After a migration, two more such lines describe the original, so that undoing it brings its extras back.

use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use super::meta::{Meta, SlotInfo};
use crate::engine::document::Limit;
use crate::engine::problem::Problem;
use crate::store::background::{cores, spread};
use crate::store::disk::{self, Stamp};

const LONGEST_FIRST_LINE: u64 = 1 << 16;
/// Enough for the first line in one read, and little of the route.
const USUAL_FIRST_LINE: usize = 1024;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Sidecar {
    pub meta: Meta,
    /// The script from a new game to the state.
    pub route: Option<Vec<String>>,
}

impl Sidecar {
    /// With no extras but a name.
    pub fn bare(name: Option<String>) -> Self {
        Self { meta: Meta::new(name, 0, None), route: None }
    }

    /// What the slot's sidecar says of this very save.
    pub fn of(slot: &Path, save: &[u8]) -> Option<Self> {
        let bytes = disk::read(&path(slot), Limit::SAVE).ok()?;
        let mut lines = bytes.split(|&byte| byte == b'\n');
        loop {
            let meta = Meta::parse(lines.next()?)?;
            let route = lines.next();
            if meta.describes(save) {
                return Some(Self { meta, route: route.and_then(|line| serde_json::from_slice(line).ok()) });
            }
        }
    }

    #[must_use]
    pub fn named(mut self, name: Option<String>) -> Self {
        self.meta.name = name;
        self
    }

    /// `save` is what has just been written to the slot.
    pub fn write(&self, slot: &Path, save: &[u8]) -> Result<(), Problem> {
        disk::write(&path(slot), two_lines(&self.meta.describing(slot, save), &self.route).as_bytes())
    }

    /// Like [`write`](Self::write), for a save that was migrated from the one that `original` describes.
    pub fn write_with_original(&self, slot: &Path, save: &[u8], original: &Self) -> Result<(), Problem> {
        let own = two_lines(&self.meta.describing(slot, save), &self.route);
        disk::write(&path(slot), (own + &two_lines(&original.meta, &original.route)).as_bytes())
    }
}

impl SlotInfo {
    pub fn of(path: &Path) -> Option<Self> {
        let stamp = Stamp::of(path)?;
        let meta = first_line(path);
        let name = meta.as_ref().and_then(|meta| meta.name.clone());
        Some(Self { path: path.to_owned(), stamp, name, meta: meta.filter(|meta| meta.fits(&stamp)) })
    }
}

/// The slots of a folder, without reading any save: every `.json` file with `.save` in its name.
pub fn list(folder: &Path) -> Result<Vec<SlotInfo>, Problem> {
    let mut files = disk::list(folder)?;
    files.retain(|file| disk::has_extension(file, "json") && disk::file_name(file).to_lowercase().contains(".save"));
    Ok(spread(&files, cores(), |file| SlotInfo::of(file)).into_iter().flatten().collect())
}

/// The user's name for the slot, whichever save its sidecar describes.
pub(super) fn name(slot: &Path) -> Option<String> {
    first_line(slot)?.name
}

/// Deletes a save and its sidecar.
pub(super) fn remove_with_save(slot: &Path) -> Result<(), Problem> {
    disk::remove(slot)?;
    disk::remove(&path(slot))
}

pub(super) fn path(slot: &Path) -> PathBuf {
    disk::with_suffix(slot, ".meta")
}

fn first_line(slot: &Path) -> Option<Meta> {
    let (file, _) = disk::open(&path(slot)).ok()?;
    let mut line = Vec::new();
    BufReader::with_capacity(USUAL_FIRST_LINE, file.take(LONGEST_FIRST_LINE)).read_until(b'\n', &mut line).ok()?;
    Meta::parse(&line)
}

fn two_lines(meta: &Meta, route: &Option<Vec<String>>) -> String {
    let lines = [serde_json::to_string(meta), serde_json::to_string(route)];
    lines.map(|line| line.unwrap_or_default() + "\n").concat()
}
