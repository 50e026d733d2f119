//! Unsaved edits, kept in the user's app folder in case of a crash.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Saving;
use crate::engine::document::{self, Document, Limit};
use crate::engine::edit::EditLog;
use crate::engine::problem::Problem;
use crate::engine::scene::Draft;
use crate::store::disk;

#[derive(Debug, Serialize, Deserialize)]
pub struct Recovery {
    version: u32,
    pub base: Draft,
    pub draft: Draft,
    #[serde(rename = "renames")]
    pub log: EditLog,
}

document::versioned!(Recovery);

impl Recovery {
    pub fn load(path: &Path) -> Result<Option<Self>, Problem> {
        if !path.exists() {
            return Ok(None);
        }
        document::parse(&disk::read_text(path, Limit::RECOVERY)?).map(Some).map_err(|problem| problem.in_file(path))
    }

    pub fn store(path: &Path, Saving { source, draft, log }: Saving) -> Result<(), Problem> {
        let recovery = Self { version: Self::VERSION, base: source.draft, draft, log };
        disk::write(path, &serde_json::to_vec(&recovery).unwrap_or_default())
    }
}
