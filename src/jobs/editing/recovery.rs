//! Unsaved edits, kept in the user's app folder in case of a crash.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::engine::document::{self, Document, Limit};
use crate::engine::edit::{EditLog, Editor};
use crate::engine::problem::Problem;
use crate::engine::scene::Draft;
use crate::engine::screenplay::Manuscripts;
use crate::store::disk;

#[derive(Debug, Serialize, Deserialize)]
pub struct Recovery {
    version: u32,
    pub base: Draft,
    pub draft: Draft,
    #[serde(rename = "renames")]
    pub log: EditLog,
    /// The conversations as they were typed, which may be more than the draft has.
    #[serde(default)]
    pub manuscripts: Manuscripts,
}

document::versioned!(Recovery);

impl Recovery {
    /// `None` if the scene's file has everything.
    pub fn of(editor: &Editor) -> Option<Self> {
        let has_more = editor.is_dirty() || !editor.half_typed().is_empty();
        has_more.then(|| Self {
            version: Self::VERSION,
            base: editor.source().draft.clone(),
            draft: editor.draft().clone(),
            log: editor.unsaved_log(),
            manuscripts: editor.manuscripts().clone(),
        })
    }

    pub fn load(path: &Path) -> Result<Option<Self>, Problem> {
        if !path.exists() {
            return Ok(None);
        }
        document::parse(&disk::read_text(path, Limit::RECOVERY)?).map(Some).map_err(|problem| problem.in_file(path))
    }

    pub fn store(&self, path: &Path) -> Result<(), Problem> {
        disk::write(path, &serde_json::to_vec(self).unwrap_or_default())
    }
}
