//! Writes the editor's draft into the scene's file.

use std::path::Path;

use crate::engine::document::Limit;
use crate::engine::edit::{EditLog, Editor, SceneText, splice};
use crate::engine::problem::{Code, Problem};
use crate::engine::scene::Draft;
use crate::store::{disk, scenes};

/// One save of the editor's draft.
#[derive(Clone, Debug)]
pub struct Saving {
    pub source: SceneText,
    pub draft: Draft,
    /// What leads from the source to the draft.
    pub log: EditLog,
}

/// The file after a save.
#[derive(Clone, Debug)]
pub struct Saved {
    pub source: SceneText,
    pub layout: Layout,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Only the edited values have changed.
    Kept,
    /// The edits couldn't be fitted in, so the whole file is in the standard layout. The user must be told.
    Rewritten,
}

impl Saving {
    pub fn of(editor: &Editor) -> Self {
        Self { source: editor.source().clone(), draft: editor.draft().clone(), log: editor.unsaved_log() }
    }

    /// Writes over the file that the source was read from, unless that has changed since.
    pub fn save(&self, path: &Path) -> Result<Saved, Problem> {
        let saved = self.result();
        self.write_over(path, &saved.source.text)?;
        Ok(saved)
    }

    /// Writes another file. One that is there already is kept beside it as a `.bak`.
    pub fn save_as(&self, path: &Path) -> Result<Layout, Problem> {
        let saved = self.result();
        match disk::read(path, Limit::SCENE) {
            Ok(old) if old == saved.source.text.as_bytes() => {}
            Ok(old) => {
                disk::write_once(&disk::kept_copy(path, &old), &old)?;
                scenes::write(path, &saved.source.text)?;
            }
            Err(_) => disk::write_new(path, saved.source.text.as_bytes())?,
        }
        Ok(saved.layout)
    }

    /// Writes another file, and never over a different one.
    pub fn save_new(&self, path: &Path) -> Result<Layout, Problem> {
        let saved = self.result();
        disk::write_once(path, saved.source.text.as_bytes())?;
        Ok(saved.layout)
    }

    fn result(&self) -> Saved {
        let (text, layout) = match splice(&self.source.text, &self.source.draft, &self.draft) {
            Some(text) => (text, Layout::Kept),
            None => (self.draft.to_text(), Layout::Rewritten),
        };
        Saved { source: SceneText { text: text.into(), draft: self.draft.clone() }, layout }
    }

    fn write_over(&self, path: &Path, text: &str) -> Result<(), Problem> {
        match disk::read_text(path, Limit::SCENE) {
            Ok(found) if found == text => return Ok(()),
            Ok(found) if found == *self.source.text => {}
            Err(problem) if problem.code == Code::FileMissing => {}
            Err(problem) if problem.code.is_access() => return Err(problem),
            _ => return Err(Problem::from(Code::FileChanged).in_file(path)),
        }
        scenes::write(path, text)
    }
}
