//! `<slot>.meta`: a line of JSON that a listing reads, and a second with the route, which only a load reads.

use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use crate::engine::document::Limit;
use crate::engine::game::State;
use crate::engine::problem::{Problem, words};
use crate::engine::scene::{Scene, Step, sha256_hex};
use crate::store::background::{cores, spread};
use crate::store::disk::{self, Stamp};

const VERSION: u32 = 1;
const LONGEST_HEADER: u64 = 1 << 16;
const MOST_HOTSPOTS: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Meta {
    version: u32,
    pub name: Option<String>,
    pub seconds_played: u64,
    /// This and the thumbnail are missing for a sealed save.
    pub fingerprint: Option<String>,
    pub thumbnail: Option<Thumbnail>,
    /// The save that it describes: its hash, its size, and when it was modified.
    hash: String,
    bytes: u64,
    modified: Option<SystemTime>,
}

/// The stage in a few numbers. Drawn over the room's backdrop, it makes a picture at any size.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Thumbnail {
    pub room: String,
    pub room_name: String,
    pub color: [u8; 3],
    /// The edges of the visible hotspots, from 0 to 255, in hex.
    hotspots: String,
}

/// A slot as a listing knows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SlotInfo {
    pub path: PathBuf,
    pub stamp: Stamp,
    /// The user's name for it, which outlasts a save by the game itself.
    pub name: Option<String>,
    /// Only from a sidecar that still describes the save.
    pub meta: Option<Meta>,
}

impl Thumbnail {
    pub fn of(scene: &Scene, state: &State) -> Self {
        let (room, visible) = (scene.room(state.room()), |hotspot: &_| state.is_visible(scene, Step::Click(*hotspot)));
        let edges = scene
            .children(state.room())
            .filter(visible)
            .take(MOST_HOTSPOTS)
            .flat_map(|it| scene.hotspot(it).rect.edges());
        Self {
            room: words::clip(&room.id, 200).into_owned(),
            room_name: scene.name(state.room()).into_owned(),
            color: room.color,
            hotspots: hex::encode(edges.map(|edge| (edge * 255.0) as u8).collect::<Vec<u8>>()),
        }
    }

    /// Left, top, right and bottom, from 0 to 1.
    pub fn hotspots(&self) -> Vec<[f32; 4]> {
        let bytes = hex::decode(&self.hotspots).unwrap_or_default();
        bytes.as_chunks::<4>().0.iter().map(|edges| edges.map(|edge| f32::from(edge) / 255.0)).collect()
    }
}

impl Meta {
    pub(super) fn new(name: Option<String>, seconds_played: u64, shown: Option<(&Scene, &State)>) -> Self {
        let fingerprint = shown.map(|(scene, _)| scene.fingerprint().to_string());
        let thumbnail = shown.map(|(scene, state)| Thumbnail::of(scene, state));
        Self {
            version: VERSION,
            name,
            seconds_played,
            fingerprint,
            thumbnail,
            hash: String::new(),
            bytes: 0,
            modified: None,
        }
    }

    pub(super) fn named(self, name: Option<String>) -> Self {
        Self { name, ..self }
    }
}

impl SlotInfo {
    pub fn of(path: &Path) -> Option<Self> {
        let (stamp, mut meta) = (Stamp::of(path)?, read(path));
        let name = meta.as_mut().and_then(|meta| meta.name.take());
        let meta = meta.filter(|meta| (meta.bytes, meta.modified) == (stamp.bytes, stamp.modified));
        Some(Self { path: path.to_owned(), stamp, name, meta })
    }
}

/// The slots of a folder, without reading any save: every `.json` file with `.save` in its name.
pub fn list(folder: &Path) -> Result<Vec<SlotInfo>, Problem> {
    let mut files = disk::list(folder)?;
    files.retain(|file| disk::has_extension(file, "json") && disk::file_name(file).to_lowercase().contains(".save"));
    Ok(spread(&files, cores(), |file| SlotInfo::of(file)).into_iter().flatten().collect())
}

pub(super) fn path(slot: &Path) -> PathBuf {
    disk::with_suffix(slot, ".meta")
}

fn header(line: &[u8]) -> Option<Meta> {
    serde_json::from_slice::<Meta>(line).ok().filter(|meta| meta.version == VERSION)
}

pub(super) fn read(slot: &Path) -> Option<Meta> {
    let (file, mut line) = (disk::open(&path(slot)).ok()?.0, Vec::new());
    BufReader::with_capacity(1024, file.take(LONGEST_HEADER)).read_until(b'\n', &mut line).ok()?;
    header(&line)
}

pub(super) fn parse(bytes: &[u8]) -> Option<(Meta, Option<Vec<String>>)> {
    let mut lines = bytes.split(|&byte| byte == b'\n');
    Some((header(lines.next()?)?, lines.next().and_then(|line| serde_json::from_slice(line).ok())))
}

/// The whole sidecar, if it describes this save.
pub(super) fn of(slot: &Path, save: &[u8]) -> Option<(Meta, Option<Vec<String>>)> {
    parse(&disk::read(&path(slot), Limit::SAVE).ok()?).filter(|(meta, _)| meta.hash == sha256_hex(save))
}

pub(super) fn write(slot: &Path, save: &[u8], meta: Meta, route: Option<Vec<String>>) -> Result<(), Problem> {
    let modified = Stamp::of(slot).and_then(|stamp| stamp.modified);
    let name = meta.name.as_deref().map(|name| name[..name.floor_char_boundary(4096)].to_owned());
    let meta = Meta { name, hash: sha256_hex(save), bytes: save.len() as u64, modified, ..meta };
    let lines =
        [serde_json::to_string(&meta), serde_json::to_string(&route)].map(|line| line.unwrap_or_default() + "\n");
    disk::write(&path(slot), lines.concat().as_bytes())
}
