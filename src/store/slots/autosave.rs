use std::path::Path;

use super::versions::{self, Version};
use crate::engine::game::State;
use crate::engine::problem::Problem;
use crate::engine::proof::Progress;
use crate::engine::save::Save;
use crate::engine::scene::Scene;
use crate::store::disk;

const MOST_AUTOSAVES: usize = 8;

/// Adds an autosave and drops the oldest, but never the last that could be won, nor the last that might be.
pub fn autosave(folder: &Path, scene: &Scene, state: &State, progress: Progress) -> Result<(), Problem> {
    versions::add(folder, &progress.to_string(), Save::of(scene, state).to_text().as_bytes())?;
    let all = autosaves(folder);
    let last = |progress: Progress| all.iter().find(|version| version.tag() == progress.to_string());
    let spared = [last(Progress::Winnable), last(Progress::Undecided)];
    for old in all.iter().skip(MOST_AUTOSAVES) {
        if !spared.contains(&Some(old)) {
            disk::remove(&old.path)?;
        }
    }
    Ok(())
}

/// The latest first.
pub fn autosaves(folder: &Path) -> Vec<Version> {
    versions::in_folder(folder)
}
