//! Reading, validating and fingerprinting a scene.

use std::path::Path;

use crate::measure::{report_ratio, scene_text, side_by_side};
use crate::support::Adventure;
use sceneproof::store::scenes;

pub fn run(seed: u64) {
    for rooms in [100, 1000] {
        let bytes = scene_text(&Adventure::new(rooms, seed).draft()).into_bytes();
        let times = side_by_side(
            41,
            || scenes::read(&bytes, Path::new("game.json")).unwrap(),
            || serde_json::from_slice::<serde_json::Value>(&bytes).unwrap(),
        );
        report_ratio(&format!("{rooms} rooms, {} KiB", bytes.len() >> 10), times, "parsing a Value");
    }
}
