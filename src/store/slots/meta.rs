//! What a listing knows of a slot, without reading its save.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use crate::engine::game::State;
use crate::engine::problem::words;
use crate::engine::scene::{Scene, Step, sha256_hex};
use crate::store::disk::Stamp;

const VERSION: u32 = 1;
const MOST_HOTSPOTS: usize = 16;
/// These two keep the line of a sidecar short enough for a listing to read.
const LONGEST_ROOM_ID: usize = 200;
const LONGEST_NAME_BYTES: usize = 4096;
/// The edge of a thumbnail's hotspot is stored in one byte.
const EDGE_SCALE: f32 = u8::MAX as f32;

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

impl Meta {
    /// `shown` is `None` for a sealed save, whose state must leave no trace.
    pub(super) fn new(name: Option<String>, seconds_played: u64, shown: Option<(&Scene, &State)>) -> Self {
        Self {
            version: VERSION,
            name,
            seconds_played,
            fingerprint: shown.map(|(scene, _)| scene.fingerprint().to_string()),
            thumbnail: shown.map(|(scene, state)| Thumbnail::of(scene, state)),
            hash: String::new(),
            bytes: 0,
            modified: None,
        }
    }

    pub(super) fn parse(line: &[u8]) -> Option<Self> {
        serde_json::from_slice::<Self>(line).ok().filter(|meta| meta.version == VERSION)
    }

    /// The same, tied to the save that has just been written to `slot`.
    pub(super) fn describing(&self, slot: &Path, save: &[u8]) -> Self {
        Self {
            name: self.name.as_deref().map(|name| name[..name.floor_char_boundary(LONGEST_NAME_BYTES)].to_owned()),
            hash: sha256_hex(save),
            bytes: save.len() as u64,
            modified: Stamp::of(slot).and_then(|stamp| stamp.modified),
            ..self.clone()
        }
    }

    pub(super) fn describes(&self, save: &[u8]) -> bool {
        self.bytes == save.len() as u64 && self.hash == sha256_hex(save)
    }

    /// Like [`describes`](Self::describes), going by the size and the time alone.
    pub(super) fn fits(&self, stamp: &Stamp) -> bool {
        self.bytes == stamp.bytes && self.modified == stamp.modified
    }
}

impl Thumbnail {
    pub fn of(scene: &Scene, state: &State) -> Self {
        let room = scene.room(state.room());
        let visible = scene.children(state.room()).filter(|&hotspot| state.is_visible(scene, Step::Click(hotspot)));
        let edges = visible.take(MOST_HOTSPOTS).flat_map(|hotspot| scene.hotspot(hotspot).rect.edges());
        let edges: Vec<u8> = edges.map(|edge| (edge * EDGE_SCALE) as u8).collect();
        Self {
            room: words::clip(&room.id, LONGEST_ROOM_ID).into_owned(),
            room_name: scene.name(state.room()).into_owned(),
            color: room.color,
            hotspots: hex::encode(edges),
        }
    }

    /// Left, top, right and bottom, from 0 to 1.
    pub fn hotspots(&self) -> Vec<[f32; 4]> {
        let bytes = hex::decode(&self.hotspots).unwrap_or_default();
        bytes.as_chunks::<4>().0.iter().map(|edges| edges.map(|edge| f32::from(edge) / EDGE_SCALE)).collect()
    }
}
