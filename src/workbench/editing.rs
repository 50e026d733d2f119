//! From the file and the editor to the revision that everything else works on.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::clipboard::{self, CopiedBackdrops};
use super::command::EditCommand;
use super::file_state::FileState;
use super::outcome::Outbox;
use super::released::ReleasedIds;
use super::saving::{IfReadOnly, Refusal, SaveEnd, SceneSaver, half_typed_warning, save_as};
use super::status::Tone;
use super::watch::SceneFile;
use super::work::{Background, Derived, Shared};
use crate::engine::decisions::UnsavedEdits;
use crate::engine::edit::{Clipping, EditLog, Editor};
use crate::engine::problem::{Code, Problem, Problems};
use crate::engine::revision::Bridge;
use crate::engine::scene::{Draft, Kind, Scene};
use crate::engine::screenplay::Manuscripts;
use crate::engine::triage::SaveJudge;
use crate::jobs::editing::{Recovery, Saving};
use crate::store::project::Art;

/// Letters that follow each other this fast are validated together.
const TYPING: Duration = Duration::from_millis(25);

pub struct Editing {
    path: PathBuf,
    /// Missing until the file has been well-shaped once.
    editor: Option<Editor>,
    /// Unsaved edits from the last visit, until there is an editor to take them.
    recovery: Option<Recovery>,
    file_state: FileState,
    encoding_notice: Option<Problem>,
    /// The file when it was last valid, with the renames that were saved since.
    last_valid_file: Option<Arc<Scene>>,
    /// The draft's scene, if the watcher has just validated it.
    validated_by_watcher: Option<Arc<Scene>>,
    validation: Derived<(Draft, Option<EditsSinceFile>), Result<Validated, Problems>>,
    /// Those of the last draft that was validated. They stay while the next one is, so that the list doesn't blink.
    draft_problems: Option<Problems>,
    /// The last draft that was valid.
    scene: Option<Arc<Scene>>,
    /// How that draft came from the file, if there is more to know than the two scenes show.
    unsaved: Option<Arc<UnsavedEdits>>,
    released_ids: ReleasedIds,
    saver: SceneSaver,
    copied_backdrops: CopiedBackdrops,
    /// Set from a save until the watcher has read the file and the project folder again.
    awaits_own_save: bool,
    opened: Instant,
}

/// A valid draft.
#[derive(Clone)]
pub(super) struct NewRevision {
    pub scene: Arc<Scene>,
    /// From the revision before it, if there is one that differs.
    pub bridge: Option<Arc<Bridge>>,
    pub is_from_file: bool,
}

/// The file's scene, and the editor's log since.
type EditsSinceFile = (Shared<Scene>, EditLog);

#[derive(Clone)]
struct Validated {
    revision: NewRevision,
    unsaved: Option<Arc<UnsavedEdits>>,
}

impl Editing {
    pub(super) fn new(path: &Path, recovery: Option<Recovery>, background: &Background) -> Self {
        Self {
            path: path.to_owned(),
            editor: None,
            recovery,
            file_state: FileState::Unread,
            encoding_notice: None,
            last_valid_file: None,
            validated_by_watcher: None,
            validation: Derived::new("Couldn't check the scene", background),
            draft_problems: None,
            scene: None,
            unsaved: None,
            released_ids: ReleasedIds::new(background),
            saver: SceneSaver::new(path, background),
            copied_backdrops: CopiedBackdrops::new(path),
            awaits_own_save: false,
            opened: Instant::now(),
        }
    }

    pub fn editor(&self) -> Option<&Editor> {
        self.editor.as_ref()
    }

    pub fn is_dirty(&self) -> bool {
        self.editor().is_some_and(Editor::is_dirty)
    }

    /// Names the conversations whose text has a mistake.
    pub fn half_typed_warning(&self) -> Option<String> {
        half_typed_warning(self.editor()?)
    }

    /// Whether the revision being played is the one in the file, as far as the window has heard.
    pub fn is_on_disk(&self) -> bool {
        let (Some(editor), Some(scene)) = (&self.editor, &self.scene) else { return false };
        matches!(self.file_state, FileState::Valid) && !editor.is_dirty() && editor.draft() == scene.draft()
    }

    /// Whether the answers are still those for the draft before the last edit.
    pub fn is_validating(&self) -> bool {
        self.validation.is_busy()
    }

    /// Whether the last try to save the scene failed.
    pub fn is_save_refused(&self) -> bool {
        self.saver.refusal().is_some() && self.is_dirty()
    }

    /// Whether that was for a read-only file, and the user has yet to say what to do.
    pub fn asks_about_read_only(&self) -> bool {
        self.saver.refusal() == Some(Refusal::ReadOnly) && self.is_dirty()
    }

    /// What is wrong with the file or, while there are unsaved edits, with those.
    pub fn problems(&self) -> &[Problem] {
        match &self.file_state {
            FileState::Shapeless(problems) => problems,
            FileState::Invalid(problems) if !self.is_dirty() => problems,
            _ => self.draft_problems.as_deref().unwrap_or_default(),
        }
    }

    /// Whether the problems are the draft's, and so can be fixed in the editor.
    pub fn can_fix_problems(&self) -> bool {
        !matches!(self.file_state, FileState::Shapeless(_))
    }

    /// Set when the game would refuse the scene's file for its encoding.
    pub fn encoding_notice(&self) -> Option<&Problem> {
        self.encoding_notice.as_ref()
    }

    pub(super) fn has_read_the_file(&self) -> bool {
        self.scene.is_some() || !self.problems().is_empty() || self.validation.failure().is_some()
    }

    /// Why the file isn't worth keeping open. A scene with mistakes is: its author is about to fix them.
    pub(super) fn not_a_scene(&self) -> Option<&Problems> {
        self.file_state.not_a_scene(&self.path)
    }

    pub(super) fn is_saving(&self) -> bool {
        self.saver.is_busy()
    }

    pub(super) fn is_busy(&self) -> bool {
        self.is_validating() || self.is_saving() || self.released_ids.is_busy()
    }

    /// False while the file, the project folder and the draft are on their way to fit each other again.
    pub(super) fn is_settled(&self) -> bool {
        !self.is_busy() && !self.awaits_own_save
    }

    pub(super) fn ending_id_in_file(&self, id: &str) -> String {
        let in_file = |editor: &Editor| Some(editor.saved_id(editor.draft().find_spot(Kind::Ending, id)?));
        self.editor().and_then(in_file).unwrap_or_else(|| id.to_owned())
    }

    pub(super) fn unsaved(&self) -> Option<&Arc<UnsavedEdits>> {
        self.unsaved.as_ref()
    }

    pub(super) fn unsaved_edits(&self) -> Option<Recovery> {
        Recovery::of(self.editor()?)
    }

    /// Returns the first revision, if this is it. With recovered edits that break a rule, the file still gives a game.
    pub(super) fn take_in(&mut self, file: SceneFile, out: &mut Outbox) -> Option<NewRevision> {
        self.awaits_own_save = false;
        self.note_state_of(&file, out);
        self.encoding_notice = file.notice;
        let source = file.source?;
        let was_dirty = self.is_dirty();
        let editor = self.editor.get_or_insert_with(|| Editor::new(source.clone()));
        let before = editor.draft().clone();
        editor.take_in(source);
        if was_dirty && *editor.draft() != before {
            out.say(Tone::Plain, "The file changed on disk, and has been merged with your unsaved edits.");
        }
        if let Some(recovery) = self.recovery.take() {
            self.recover(recovery);
        }

        let scene = file.scene.ok()?;
        self.last_valid_file = Some(scene.clone());
        if !self.is_dirty() {
            self.validated_by_watcher = Some(scene.clone());
        }
        if self.scene.is_some() {
            return None;
        }
        self.scene = Some(scene.clone());
        Some(NewRevision { scene, bridge: None, is_from_file: true })
    }

    fn note_state_of(&mut self, file: &SceneFile, out: &mut Outbox) {
        let was_broken = matches!(self.file_state, FileState::Invalid(_) | FileState::Shapeless(_));
        let is_own_save = match (&file.source, &self.editor) {
            (Some(source), Some(editor)) => source.text == editor.source().text,
            _ => false,
        };
        self.file_state = FileState::of(file);
        if was_broken && file.scene.is_ok() {
            out.say(Tone::Good, "The scene is valid again.");
        } else if !was_broken && file.scene.is_err() && !self.is_dirty() && !is_own_save {
            // The list of problems says it all, and an earlier "changed" would contradict it.
            out.clear_status();
        }
    }

    pub(super) fn follow_releases(&mut self, judge: &Shared<SaveJudge>) {
        if let Some(editor) = &mut self.editor
            && let Some(ids) = self.released_ids.update(judge)
        {
            editor.set_released_ids(ids);
        }
    }

    pub(super) fn recover(&mut self, recovery: Recovery) {
        if let Some(editor) = &mut self.editor {
            editor.recover(recovery.base, recovery.draft, recovery.log, recovery.manuscripts);
        }
    }

    /// Validates the draft. Returns its revision once, unless that is the one being played.
    pub(super) fn validate(&mut self) -> Option<NewRevision> {
        let editor = self.editor.as_mut()?;
        let validated = self.validated_by_watcher.take();
        let before = self.scene.clone();
        let log = editor.log_since_adopted();
        let file = if editor.outdates_decisions() { self.last_valid_file.clone() } else { None };
        let edits = file.clone().map(|file| (file.into(), editor.unsaved_log()));
        self.validation.ask((editor.draft().clone(), edits), move |(draft, edits), reply| {
            let is_from_file = validated.is_some();
            if !is_from_file {
                std::thread::sleep(TYPING);
            }
            if reply.is_cancelled() {
                return Err(Problem::from(Code::Undecided).into());
            }
            let scene = validated.map_or_else(|| draft.validate(), Ok)?;
            let before = before.filter(|before| before.fingerprint() != scene.fingerprint());
            let bridge = before.map(|before| Bridge::new(before.clone(), scene.clone(), &log.answers(&before)));
            let unsaved = file.zip(edits).map(|(file, (_, log))| Arc::new(UnsavedEdits::new(file, scene.clone(), log)));
            Ok(Validated { revision: NewRevision { scene, bridge: bridge.map(Arc::new), is_from_file }, unsaved })
        });

        let Validated { revision, unsaved } = match self.validation.poll()? {
            Ok(validated) => validated.clone(),
            Err(problems) => {
                self.draft_problems = Some(problems.clone());
                return None;
            }
        };
        self.draft_problems = None;
        self.unsaved = unsaved;
        editor.mark_adopted();
        if self.scene.is_some() && revision.bridge.is_none() {
            return None;
        }
        self.scene = Some(revision.scene.clone());
        Some(revision)
    }

    pub(super) fn apply(&mut self, command: EditCommand, art: &Art, out: &mut Outbox) {
        let Some(editor) = &mut self.editor else { return };
        editor.set_time(self.opened.elapsed());
        let backdrops = &mut self.copied_backdrops;
        match command {
            EditCommand::Apply(op) => {
                if let Err(problem) = editor.apply(op) {
                    out.fail("Couldn't do that", problem);
                }
            }
            EditCommand::Write { dialogue, splices, line } => editor.write(dialogue, &splices, line),
            EditCommand::Select(spot) => editor.select(spot),
            EditCommand::SelectMore(how) => editor.select_more(how),
            EditCommand::Paste(text) => clipboard::paste(editor, backdrops, Clipping::parse(&text), out),
            EditCommand::Duplicate => {
                let copy = clipboard::clip(editor, art, false);
                clipboard::paste(editor, backdrops, Ok(copy), out);
            }
            EditCommand::Fix(problem) => fix(editor, &problem, out),
            EditCommand::EndGesture => editor.end_gesture(),
            EditCommand::Undo => {
                editor.undo();
                backdrops.follow_rooms(editor, out);
            }
            EditCommand::Redo => {
                editor.redo();
                backdrops.follow_rooms(editor, out);
            }
            EditCommand::Revert => {
                editor.revert();
                backdrops.follow_rooms(editor, out);
            }
            EditCommand::Settle(choices) => editor.settle(&choices),
            EditCommand::Save => self.save(IfReadOnly::Ask, out),
            EditCommand::UnlockAndSave => self.save(IfReadOnly::Unlock, out),
            EditCommand::LeaveReadOnly => self.saver.stop_asking(),
            EditCommand::SaveAs(path) => {
                backdrops.keep_all();
                save_as(Saving::of(editor), path, out);
            }
            EditCommand::SetBackdrop(room, image) => clipboard::set_backdrop(&self.path, editor, room, image, out),
            EditCommand::RecoverOtherEdits => {
                out.say(Tone::Warning, "Save or discard your own edits first, so that the two sets don't mix.");
            }
        }
    }

    fn save(&mut self, read_only: IfReadOnly, out: &mut Outbox) {
        if let Some(editor) = &self.editor {
            self.saver.save(editor, self.last_valid_file.clone(), read_only, out);
        }
    }

    /// Returns whether a try to save the scene has just ended.
    pub(super) fn finish_saving(&mut self, out: &mut Outbox) -> bool {
        let Some(editor) = &mut self.editor else { return false };
        match self.saver.finish(editor, &mut self.last_valid_file, out) {
            None => return false,
            Some(SaveEnd::Refused) => {}
            Some(SaveEnd::Written) => {
                // Until the watcher has read it again, the draft's own problems are the file's.
                self.file_state = FileState::Valid;
                self.awaits_own_save = true;
                self.copied_backdrops.keep_all();
            }
        }
        true
    }

    pub(super) fn take_over_texts(&mut self, manuscripts: Manuscripts) {
        if let Some(editor) = &mut self.editor {
            editor.take_over_texts(manuscripts);
        }
    }
}

fn fix(editor: &mut Editor, problem: &Problem, out: &mut Outbox) {
    let Some(remedy) = editor.draft().remedy(problem) else { return };
    match editor.apply(remedy.op) {
        Ok(()) => out.say(Tone::Good, remedy.sentence),
        Err(problem) => out.fail("Couldn't fix it", problem),
    }
}
