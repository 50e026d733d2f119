//! Sceneproof's own small JSON files.

use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::engine::document::{self, Document, Limit, Text};
use crate::engine::problem::{Code, Problem};
use crate::store::disk;

/// Reads the file, which need not exist.
pub fn load<T: Document>(path: &Path) -> Result<Option<T>, Problem> {
    let bytes = match disk::read(path, Limit::SETTINGS) {
        Err(problem) if problem.code == Code::FileMissing => return Ok(None),
        bytes => bytes?,
    };
    let text = Text::decode(&bytes).map_err(|problem| problem.in_file(path))?.text;
    document::parse(&text).map(Some).map_err(|problem| problem.in_file(path))
}

/// Reads every JSON file of a folder, which need not exist. What can't be read is added to `problems`.
pub fn load_all<T: Document>(folder: &Path, problems: &mut Vec<Problem>) -> Vec<(PathBuf, T)> {
    let files = match disk::list(folder) {
        Ok(files) => files,
        Err(problem) if problem.code == Code::FolderMissing => return Vec::new(),
        Err(problem) => {
            problems.push(problem);
            return Vec::new();
        }
    };
    let mut documents = Vec::new();
    for path in files.into_iter().filter(|path| disk::has_extension(path, "json")) {
        match load(&path) {
            Ok(Some(document)) => documents.push((path, document)),
            Ok(None) => {}
            Err(problem) => problems.push(problem),
        }
    }
    documents
}

/// Writes the file and any missing folders, but never over one that a newer Sceneproof wrote.
pub fn store<T: Document + Serialize>(path: &Path, document: &T) -> Result<(), Problem> {
    if let Err(newer @ Problem { code: Code::UnknownVersion, .. }) = load::<T>(path) {
        return Err(newer);
    }
    let text = serde_json::to_string_pretty(document)
        .map_err(|error| disk::io_problem(&error.into(), Code::WriteFailed).in_file(path))?;
    disk::create_folder(disk::folder_of(path))?;
    disk::write(path, (text + "\n").as_bytes())
}
