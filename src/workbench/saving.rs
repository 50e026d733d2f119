//! Saves the editor's draft, into the scene's file or into another.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::outcome::{Outbox, Outcome};
use super::status::{Status, Tone};
use super::work::{Background, Tasks};
use crate::engine::edit::{EditLog, Editor, Spot};
use crate::engine::problem::{Code, Problem, words};
use crate::engine::scene::Scene;
use crate::jobs::editing::{self, Layout, Saving};
use crate::store::disk;

pub(super) struct SceneSaver {
    path: PathBuf,
    writes: Tasks<Saved>,
    /// Of the last try.
    refusal: Option<Refusal>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Refusal {
    Reported,
    /// The user has yet to say what to do.
    ReadOnly,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum IfReadOnly {
    Ask,
    Unlock,
}

pub(super) enum SaveEnd {
    Written,
    Refused,
}

struct Saved {
    file: editing::Saved,
    log: EditLog,
    /// The file when it was last valid, with the renames that were saved since, unless a file couldn't follow one.
    followed: Result<Option<Arc<Scene>>, Problem>,
}

impl SceneSaver {
    pub fn new(path: &Path, background: &Background) -> Self {
        Self { path: path.to_owned(), writes: Tasks::on(&background.writes, background), refusal: None }
    }

    pub fn is_busy(&self) -> bool {
        self.writes.is_busy()
    }

    pub fn refusal(&self) -> Option<Refusal> {
        self.refusal
    }

    /// The user has chosen to leave a read-only file as it is.
    pub fn stop_asking(&mut self) {
        self.refusal = Some(Refusal::Reported);
    }

    pub fn save(&mut self, editor: &Editor, last_valid: Option<Arc<Scene>>, read_only: IfReadOnly, out: &mut Outbox) {
        if self.is_busy() {
            return;
        }
        if !editor.is_dirty() {
            return match half_typed_warning(editor) {
                Some(warning) => out.say(Tone::Warning, warning),
                None => out.say(Tone::Plain, "There is nothing to save: the file has every edit."),
            };
        }
        self.refusal = None;
        let saving = Saving::of(editor);
        let log = editor.whole_log();
        let path = self.path.clone();
        self.writes.run("Couldn't save the scene, and your edits are kept", move || {
            if read_only == IfReadOnly::Unlock {
                disk::make_writable(&path)?;
            }
            let file = saving.save(&path)?;
            Ok(Saved { file, log, followed: saving.follow_renames(&path, last_valid) })
        });
    }

    /// Takes in a try that has just ended. `last_valid` becomes the one for the next save.
    pub fn finish(
        &mut self,
        editor: &mut Editor,
        last_valid: &mut Option<Arc<Scene>>,
        out: &mut Outbox,
    ) -> Option<SaveEnd> {
        let saved = match self.writes.next()? {
            Ok(saved) => saved,
            Err(failure) => {
                self.note_failure(failure, out);
                return Some(SaveEnd::Refused);
            }
        };
        editor.saved(saved.file.source, saved.log);
        let mut status = saved_status(&self.path, saved.file.layout);
        if let Some(warning) = half_typed_warning(editor) {
            status = Status::new(Tone::Warning, format!("{} {warning}", status.text));
        }
        out.push(Outcome::Wrote(status, None));
        match saved.followed {
            Ok(followed) => *last_valid = followed,
            Err(problem) => out.fail("The scene is saved, but a file couldn't follow a rename", problem),
        }
        Some(SaveEnd::Written)
    }

    fn note_failure(&mut self, failure: Status, out: &mut Outbox) {
        if failure.problems.as_ref().is_some_and(|problems| problems.first().code == Code::ReadOnly) {
            self.refusal = Some(Refusal::ReadOnly);
        } else {
            self.refusal = Some(Refusal::Reported);
            out.report(failure);
        }
    }
}

/// Names the conversations whose text has a mistake.
pub(super) fn half_typed_warning(editor: &Editor) -> Option<String> {
    const MOST_NAMED: usize = 3;
    let names = editor.half_typed().into_iter().map(|it| words::quote(&editor.draft().name_at(Spot::Dialogue(it))));
    let names = words::list(names, MOST_NAMED);
    let warning =
        format!("The text of {names} has a mistake, so its latest changes aren't in the game. They are kept.");
    (!names.is_empty()).then_some(warning)
}

fn saved_status(path: &Path, layout: Layout) -> Status {
    let saved = format!("Saved {}.", disk::file_name(path));
    match layout {
        Layout::Kept => Status::new(Tone::Good, saved),
        Layout::Rewritten => {
            Status::new(Tone::Warning, format!("{saved} Its layout couldn't be kept, so the whole file was rewritten."))
        }
    }
}

pub(super) fn save_as(saving: Saving, path: PathBuf, out: &mut Outbox) {
    out.run("Couldn't save the scene there", move || {
        let layout = saving.save_as(&path)?;
        let warning = (layout == Layout::Rewritten).then(|| saved_status(&path, layout));
        Ok(Outcome::SavedAs(path, warning))
    });
}
