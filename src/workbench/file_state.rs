//! What the scene's file held when it was last read.

use std::path::Path;

use super::watch::SceneFile;
use crate::engine::problem::{Code, Problems};
use crate::jobs::merging;
use crate::store::disk;

pub(super) enum FileState {
    Unread,
    Valid,
    /// It is a scene that breaks a rule, which can be fixed in the editor.
    Invalid(Problems),
    /// It can't be read as a scene at all.
    Shapeless(Problems),
}

impl FileState {
    pub fn of(file: &SceneFile) -> Self {
        match (&file.scene, &file.source) {
            (Ok(_), _) => Self::Valid,
            (Err(problems), Some(_)) => Self::Invalid(problems.clone()),
            (Err(problems), None) => Self::Shapeless(problems.clone()),
        }
    }

    /// Why the file at `path` is something else, and not just a scene with mistakes.
    pub fn not_a_scene(&self, path: &Path) -> Option<&Problems> {
        let Self::Shapeless(problems) = self else { return None };
        let is_something_else = match problems.first().code {
            _ if merging::is_conflict(problems.first()) => false,
            Code::SaveNotScene => true,
            Code::NotUtf8 | Code::NotJson => !disk::has_extension(path, "json"),
            code => code.is_access(),
        };
        is_something_else.then_some(problems)
    }
}
