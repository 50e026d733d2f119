//! From the file and the editor to the revision that everything else works on.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use super::migrating::Undoable;
use super::watch::FileNews;
use super::{EditCommand, OpenGame, Tone};
use crate::engine::document::Limit;
use crate::engine::edit::{Editor, Spot};
use crate::engine::problem::{Code, Problem, Problems};
use crate::engine::revision::{Answer, Bridge};
use crate::engine::scene::Scene;
use crate::jobs::editing::{self, Saving};
use crate::store::background::Wake;
use crate::store::disk;
use crate::workbench::latest::Latest;

/// Letters that follow each other this fast are validated together.
const TYPING: Duration = Duration::from_millis(25);

type Checked = Result<(Arc<Scene>, Option<Bridge>), Problems>;

pub(super) struct Editing {
    editor: Option<Editor>,
    /// What is wrong with the file, and whether that keeps it from being edited here.
    file_problems: Option<(Problems, bool)>,
    draft_problems: Option<Problems>,
    notice: Option<Problem>,
    checking: Latest<Checked>,
    /// While a save is under way, news of the file may be that very save. The file is read again afterwards.
    is_saving: bool,
    is_refused: bool,
    /// The file when it was last valid, with the renames that were saved since.
    last_valid: Option<Arc<Scene>>,
    /// Whether the draft being checked came from the file, and not from the editor.
    pub is_from_file: bool,
    /// The number of the latest copy of unsaved work, so that earlier ones in the queue are skipped.
    latest_copy: Arc<AtomicU64>,
}

impl Editing {
    pub fn new(wake: &Wake) -> Self {
        Self {
            editor: None,
            file_problems: None,
            draft_problems: None,
            notice: None,
            checking: Latest::new("validate", wake),
            is_saving: false,
            is_refused: false,
            last_valid: None,
            is_from_file: false,
            latest_copy: Arc::default(),
        }
    }

    pub fn is_busy(&self) -> bool {
        self.checking.is_busy() || self.is_saving
    }
}

fn unsaved(editor: &Editor) -> Saving {
    Saving { source: editor.source().clone(), draft: editor.draft().clone(), renames: editor.unsaved_renames() }
}

impl OpenGame {
    /// Missing until the file has been well-shaped once.
    pub fn editor(&self) -> Option<&Editor> {
        self.editing.editor.as_ref()
    }

    pub fn is_dirty(&self) -> bool {
        self.editor().is_some_and(Editor::is_dirty)
    }

    /// Whether the revision being played is the one in the file.
    pub(super) fn is_on_disk(&self) -> bool {
        let both = self.editor().zip(self.scene());
        both.is_some_and(|(editor, scene)| !editor.is_dirty() && editor.draft() == scene.draft())
    }

    /// Whether the answers are still those for the draft before the last edit.
    pub fn is_validating(&self) -> bool {
        self.editing.checking.is_busy()
    }

    /// Whether the last try to save the scene failed.
    pub fn is_save_refused(&self) -> bool {
        self.editing.is_refused && self.is_dirty()
    }

    /// What is wrong with the file or, while there are unsaved edits, with those.
    pub fn problems(&self) -> &[Problem] {
        match &self.editing.file_problems {
            Some((problems, is_shapeless)) if *is_shapeless || !self.is_dirty() => problems,
            _ => self.editing.draft_problems.as_deref().unwrap_or_default(),
        }
    }

    /// Whether the problems are the draft's, and so can be fixed in the editor.
    pub fn can_fix_problems(&self) -> bool {
        !matches!(self.editing.file_problems, Some((_, true)))
    }

    /// Set when the game would refuse the scene's file for its encoding.
    pub fn notice(&self) -> Option<&Problem> {
        self.editing.notice.as_ref()
    }

    pub(super) fn has_been_read(&self) -> bool {
        self.run.is_some() || !self.problems().is_empty()
    }

    /// Why the file isn't worth keeping open. A scene with mistakes is: its author is about to fix them.
    pub(super) fn not_a_scene(&self) -> Option<&Problems> {
        self.editing.file_problems.as_ref().map(|(problems, _)| problems).filter(|problems| {
            match problems.first().code {
                Code::SaveNotScene => true,
                Code::NotUtf8 | Code::NotJson => !disk::has_extension(&self.path, "json"),
                code => code.is_access(),
            }
        })
    }

    pub(super) fn take_in_file(&mut self, file: FileNews) {
        if self.editing.is_saving {
            return;
        }
        let FileNews { source, scene, notice } = file;
        let is_known = source.as_ref().zip(self.editor()).is_some_and(|(new, it)| new.text == it.source().text);
        self.editing.last_valid = scene.clone().ok().or(self.editing.last_valid.take());
        let problems = scene.as_ref().err().map(|problems| (problems.clone(), source.is_none()));
        match (std::mem::replace(&mut self.editing.file_problems, problems), &scene) {
            (Some(_), Ok(_)) => self.say(Tone::Good, "The scene is valid again."),
            // The list of problems says it all, and an earlier "changed" would contradict it.
            (None, Err(_)) if !self.is_dirty() && !is_known => self.said = Some(None),
            _ => {}
        }
        self.editing.notice = notice;
        let Some(source) = source else { return };
        let was_dirty = self.is_dirty();
        let editor = self.editing.editor.get_or_insert_with(|| Editor::new(source.clone()));
        let before = editor.version();
        editor.take_in(source);
        let has_merged = was_dirty && editor.version() != before;
        if let Some(recovery) = self.journal.recovery.take() {
            editor.recover(recovery.base, recovery.draft, recovery.renames);
        }
        if has_merged {
            self.say(Tone::Plain, "The file changed on disk, and has been merged with your unsaved edits.");
        }
        scene.iter().for_each(|scene| self.remember_revision(scene.clone()));
        // With recovered edits that break a rule, the file still gives a game to play.
        if let (Ok(scene), None) = (&scene, &self.run) {
            self.adopt(scene.clone(), None);
        }
        self.check_draft(scene.ok().filter(|_| !self.is_dirty()));
    }

    /// `known` is the draft's scene, if it has been validated already.
    fn check_draft(&mut self, known: Option<Arc<Scene>>) {
        let Some(editor) = self.editor() else { return };
        let (draft, old) = (editor.draft().clone(), self.scene().cloned());
        let (copy, renames) = (editor.is_dirty().then(|| unsaved(editor)), editor.renames_since_adopted());
        let (files, latest) = (self.journal.files.clone(), self.editing.latest_copy.clone());
        let this = latest.fetch_add(1, Ordering::Relaxed) + 1;
        let keep = move || if latest.load(Ordering::Relaxed) == this { Ok(files.keep_unsaved(copy)?) } else { Ok(()) };
        self.write("Couldn't keep a copy of your unsaved edits", keep, |_, ()| ());

        self.editing.is_from_file = known.is_some() && !self.editing.checking.is_busy();
        self.editing.checking.start(move |reply| {
            if known.is_none() {
                std::thread::sleep(TYPING);
            }
            if reply.cancel.is_cancelled() {
                return;
            }
            reply.send(known.map_or_else(|| draft.validate(), Ok).map(|scene| {
                let old = old.filter(|old| old.fingerprint() != scene.fingerprint());
                let answers: Vec<Answer> = old.iter().flat_map(|old| renames.answers(old)).collect();
                (scene.clone(), old.map(|old| Bridge::new(old, scene, &answers)))
            }));
        });
    }

    pub(super) fn poll_editing(&mut self) {
        match self.editing.checking.take() {
            Some(Ok((scene, bridge))) => {
                self.editing.draft_problems = None;
                self.editing.editor.iter_mut().for_each(Editor::mark_adopted);
                if bridge.is_some() || self.run.is_none() {
                    self.adopt(scene, bridge.as_ref());
                }
            }
            Some(Err(problems)) => self.editing.draft_problems = Some(problems),
            None => return,
        }
        self.poll_editing();
    }

    pub(super) fn edit(&mut self, command: EditCommand) {
        let Some(editor) = &mut self.editing.editor else { return };
        let before = editor.version();
        match command {
            EditCommand::Apply(op) => editor.apply(op).unwrap_or_else(|problem| self.fail("Couldn't do that", problem)),
            EditCommand::Select(spot) => editor.select(spot),
            EditCommand::EndGesture => editor.end_gesture(),
            EditCommand::Undo => editor.undo(),
            EditCommand::Redo => editor.redo(),
            EditCommand::Revert => editor.revert(),
            EditCommand::Settle(choices) => editor.settle(&choices),
            EditCommand::Save => self.save_scene(),
            EditCommand::SaveAs(path) => self.save_scene_as(path),
            EditCommand::SetBackdrop(room, image) => self.set_backdrop(room, image),
        }
        if self.editor().is_some_and(|editor| editor.version() != before) {
            self.check_draft(None);
        }
    }

    fn save_scene(&mut self) {
        let Some(editor) = self.editor().filter(|_| !self.editing.is_saving) else { return };
        if !editor.is_dirty() {
            return self.say(Tone::Plain, "There is nothing to save: the file has every edit.");
        }
        let (saving, renames, path) = (unsaved(editor), editor.all_renames(), self.path.clone());
        (self.editing.is_saving, self.editing.is_refused) = (true, false);
        let last_valid = self.editing.last_valid.clone();
        let save = move || Ok(saving.save(&path).map(|source| (source, saving.follow_renames(&path, last_valid))));
        self.write("Couldn't save the scene", save, move |game, outcome| {
            (game.editing.is_saving, game.editing.is_refused) = (false, outcome.is_err());
            game.watch.reread();

            match outcome {
                Ok((source, followed)) => {
                    game.editing.editor.iter_mut().for_each(|editor| editor.saved(source.clone(), renames.clone()));
                    game.editing.file_problems = None;
                    game.report_written(format!("Saved {}.", disk::file_name(&game.path)));
                    match followed {
                        Ok(last_valid) => game.editing.last_valid = last_valid,
                        Err(problem) => game.fail("The scene is saved, but a file couldn't follow a rename", problem),
                    }
                    game.check_draft(None);
                }
                Err(problem) => game.fail("Couldn't save the scene, and your edits are kept", problem),
            }
        });
    }

    fn save_scene_as(&mut self, path: PathBuf) {
        let Some(saving) = self.editor().map(unsaved) else { return };
        let save = move || Ok(disk::write_once(&path, saving.spliced().text.as_bytes()).map(|()| path)?);
        self.write("Couldn't save the scene there", save, |game, path| {
            game.edit(EditCommand::Revert);
            game.saved_as = Some(path);
        });
    }

    /// The file goes by the id that the room has on disk, and follows a rename when that is saved.
    fn set_backdrop(&self, room: Spot, image: PathBuf) {
        let Some(id) = self.editor().map(|editor| editor.saved_id(room)) else { return };
        let scene = self.path.clone();
        let set = move || {
            let png = disk::read(&image, Limit::BACKDROP)?;
            if !png.starts_with(b"\x89PNG") {
                return Err(Problem::new(Code::WrongShape, "A backdrop must be a PNG image.").in_file(&image).into());
            }
            Ok(editing::set_backdrop(&scene, &id, &png)?)
        };
        self.write("Couldn't set the backdrop", set, |game, (path, before)| {
            game.report_written(format!("The backdrop is now art/{}.", disk::file_name(&path)));
            game.undoable = Some(Undoable::Backdrop(path, before));
        });
    }
}
