//! The check before anything that must be about the revision that the game ships with.

use std::path::Path;

use crate::engine::problem::{Code, Problem};
use crate::engine::scene::Scene;
use crate::store::scenes;

/// Fails unless the file holds `scene` right now. It may have been changed or broken since it was last read.
pub fn require(scene: &Scene, scene_path: &Path) -> Result<(), Problem> {
    if scenes::open(scene_path).is_ok_and(|file| file.scene.fingerprint() == scene.fingerprint()) {
        return Ok(());
    }
    let message = "The scene's file doesn't hold this revision. Fix and save the scene first.";
    Err(Problem::new(Code::FileChanged, message).in_file(scene_path))
}
