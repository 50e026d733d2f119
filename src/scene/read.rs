use std::path::Path;
use std::sync::Arc;

use super::{Draft, Scene, halves};
use crate::disk::{self, Limit, Text};
use crate::document;
use crate::problem::{Problem, Problems};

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

impl Draft {
    /// The scene as indented JSON, with every default written out.
    pub fn to_text(&self) -> String {
        // Plain strings, numbers and lists always serialise.
        serde_json::to_string_pretty(self).unwrap_or_default() + "\n"
    }

    /// Like [`validate`](Self::validate), with each problem's line and column in the text that it was read from.
    pub fn validate_in(&self, text: &str) -> Result<Arc<Scene>, Problems> {
        self.validate().map_err(|mut problems| {
            document::locate(text, &mut problems);
            problems
        })
    }

    /// Checks the syntax, the version and the shape, but not the rules.
    pub fn parse(text: &str) -> Result<Self, Problem> {
        halves::parse(text).map_or_else(|| document::parse(text), Ok)
    }
}

impl Scene {
    /// Parses and validates `text`. Each problem has its line and column.
    pub fn parse(text: &str) -> Result<Arc<Self>, Problems> {
        Draft::parse(text)?.validate_in(text)
    }
}
