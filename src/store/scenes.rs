//! A scene's file.

use std::path::Path;
use std::sync::Arc;

use super::disk;
use crate::engine::document::{Limit, Text};
use crate::engine::problem::{Code, Problem, Problems};
use crate::engine::scene::Scene;

/// A scene as it was read from a file.
#[derive(Clone, Debug)]
pub struct SceneFile {
    pub scene: Arc<Scene>,
    /// Set when the content is good, but the game would refuse the file for its encoding.
    pub notice: Option<Problem>,
}

/// Reads, validates and fingerprints the scene in a file.
pub fn open(path: &Path) -> Result<SceneFile, Problems> {
    read(&disk::read(path, Limit::SCENE)?, path)
}

/// Like [`open`], for bytes that are already in memory. `path` only names them in problems.
pub fn read(bytes: &[u8], path: &Path) -> Result<SceneFile, Problems> {
    let Text { text, notice } = Text::decode(bytes).map_err(|problem| problem.in_file(path))?;
    let scene = Scene::parse(&text).map_err(|problems| problems.in_file(path))?;
    Ok(SceneFile { scene, notice: notice.map(|notice| notice.in_file(path)) })
}

/// Replaces a scene's file, unless it is read-only: that is how version control says that somebody else may have it.
pub fn write(path: &Path, text: &str) -> Result<(), Problem> {
    if disk::is_read_only(path) {
        return Err(Problem::from(Code::ReadOnly).in_file(path));
    }
    disk::write(path, text.as_bytes())
}
