//! Text that was edited outside Sceneproof, on its way back into the scene.

mod cells;
mod dialogues;
mod exported_from;
mod rows;
mod table;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use crate::engine::edit::Op;
use crate::engine::problem::{Code, Problem};
use crate::engine::revision::Detail;
use crate::engine::scene::Scene;
use crate::engine::screenplay::file::is_dialogue_file;
use table::Table;

/// What an edited export asks for.
#[derive(Clone, Debug, Default)]
pub struct Import {
    /// The editor's operations that bring it in.
    pub ops: Vec<Op>,
    pub clashes: Vec<Clash>,
    /// What can't be taken in at all, each with its place in the file and what to do about it.
    pub left_out: Vec<Problem>,
    /// How many lines it changes without any record of what they said at the export.
    pub unchecked: usize,
}

/// A line that changed here since the export, and that the file would change too. It stays unless the user says so.
#[derive(Clone, Debug)]
pub struct Clash {
    /// Names the line, and has its place in the file.
    pub problem: Problem,
    /// From the scene's words to the file's.
    pub detail: Detail,
    /// Takes the file's words. It comes after [`Import::ops`].
    pub op: Op,
}

/// Compares the text of an export with the scene. `earlier` gives the known older revisions, and is only called for a
/// table that doesn't say what was exported, and for a dialogue file with new lines.
pub fn read(text: &str, scene: &Scene, earlier: impl FnOnce() -> Vec<Arc<Scene>>) -> Result<Import, Problem> {
    if text.trim().is_empty() {
        return Err(Code::Empty.into());
    }
    match Table::read(text) {
        Ok(Some(table)) => rows::import(&table, scene, earlier),
        _ if is_dialogue_file(text) => dialogues::import(text, scene.draft(), earlier),
        Ok(None) => Err(Code::NotAnExport.into()),
        Err(problem) => Err(problem),
    }
}
