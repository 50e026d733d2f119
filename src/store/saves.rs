//! A save's file.

use std::path::Path;

use super::disk;
use crate::engine::document::Limit;
use crate::engine::problem::Problems;
use crate::engine::save::{self, Loaded};
use crate::engine::scene::Scene;

/// Reads and checks the save in a file.
pub fn open(path: &Path, scene: &Scene) -> Result<Loaded, Problems> {
    save::read(&disk::read(path, Limit::SAVE)?, scene).map_err(|problems| problems.in_file(path))
}
