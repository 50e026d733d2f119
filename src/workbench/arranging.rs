//! Dragged boxes and regions: shown at once, written to the project folder, and taken back in turn with the edits.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use smol_str::SmolStr;

use super::outcome::{Outbox, Outcome};
use super::status::{Status, Tone};
use super::watch::ArrangementFiles;
use super::work::{Memo, Shared};
use crate::engine::decisions::{Decisions, StoredAnswer};
use crate::engine::edit::{EditLog, Editor};
use crate::engine::graph::{Arrangement, Change};
use crate::engine::problem::{Code, Problem, words};
use crate::engine::revision::Answer;
use crate::engine::scene::draft::{Dialogue, Room};
use crate::engine::scene::{Draft, Kind};
use crate::store::project::Folder;

const MOST_STEPS: usize = 200;
const FAILED: &str = "Couldn't keep the layout in the project folder";

#[derive(Default)]
pub struct Arranging {
    /// As the watcher last saw it.
    on_disk: Arrangement,
    /// The same, with what is still being written.
    stored: Arrangement,
    answered: Memo<AnswerInputs, Arc<[Answer]>>,
    renames: Renames,
    /// The stored one in the ids of the draft.
    shown: Arc<Arrangement>,
    has_news: bool,
    done: Vec<Step>,
    undone: Vec<Step>,
}

/// How many answers about renames there are, and the rooms and dialogues of the file.
type AnswerInputs = (usize, Shared<Vec<Arc<Room>>>, Shared<Vec<Arc<Dialogue>>>);

/// What leads from the stored ids to those of the draft.
#[derive(Default, PartialEq, Eq)]
struct Renames {
    /// Made in a text editor, and confirmed. Only those whose old id is gone from the file.
    answered: Arc<[Answer]>,
    unsaved: EditLog,
}

struct Step {
    /// It is next in turn when the edits since have been undone.
    draft: Draft,
    way_back: Vec<Change>,
}

/// What a change needs of the open game.
#[derive(Clone, Copy)]
pub(super) struct Project<'a> {
    pub scene_path: &'a Path,
    pub editor: &'a Editor,
}

impl Renames {
    fn now(&self, kind: Kind, stored_id: &str) -> Option<String> {
        let renamed = |answer: &Answer| {
            let rest = stored_id.strip_prefix(&answer.old)?;
            let is_about_it = if rest.is_empty() {
                answer.kind == kind
            } else {
                answer.kind == Kind::Dialogue && rest.starts_with('/')
            };
            is_about_it.then_some(format!("{}{rest}", answer.new.as_ref()?))
        };
        self.unsaved.follow(kind, self.answered.iter().find_map(renamed).as_deref().unwrap_or(stored_id))
    }
}

impl Arranging {
    /// In the ids of the draft.
    pub fn shown(&self) -> &Arc<Arrangement> {
        &self.shown
    }

    /// Whether the last thing done was done to the layout, and not to the scene.
    pub fn can_undo(&self, editor: &Editor) -> bool {
        self.done.last().is_some_and(|step| !editor.can_undo() || step.draft == *editor.draft())
    }

    pub fn can_redo(&self, editor: &Editor) -> bool {
        self.undone.last().is_some_and(|step| step.draft == *editor.draft())
    }

    /// Only what has changed on disk is taken over, so a look from before our last write takes nothing back.
    pub(super) fn take_in(&mut self, ArrangementFiles { arrangement, problems }: ArrangementFiles, out: &mut Outbox) {
        for change in self.on_disk.changes_to(&arrangement) {
            self.stored.apply(&change);
        }
        self.on_disk = arrangement;
        self.has_news = true;
        if let Some(problem) = problems.into_iter().next() {
            out.report(Status { tone: Tone::Warning, ..Status::failed("A part of the layout is left out", problem) });
        }
    }

    pub(super) fn update(&mut self, editor: &Editor, decisions: &Decisions) {
        let file = &editor.source().draft;
        let inputs = (decisions.renames.len(), file.rooms.clone().into(), file.dialogues.clone().into());
        let answered = self.answered.get(inputs, || {
            let is_about_a_box = |answer: &Answer| matches!(answer.kind, Kind::Room | Kind::Dialogue | Kind::Node);
            let answers = decisions.renames.iter().map(StoredAnswer::answer).filter(is_about_a_box);
            answers.filter(|answer| file.find_spot(answer.kind, &answer.old).is_none()).collect()
        });
        let renames = Renames { answered: answered.clone(), unsaved: editor.unsaved_log() };
        if std::mem::take(&mut self.has_news) || renames != self.renames {
            self.renames = renames;
            self.show();
        }
    }

    fn stored_ids(&self) -> impl Iterator<Item = &SmolStr> {
        self.stored.pins.keys().chain(self.stored.regions.keys())
    }

    fn show(&mut self) {
        let shown = self.stored.followed(|kind, id| self.renames.now(kind, id));
        if shown != *self.shown {
            self.shown = Arc::new(shown);
        }
    }

    /// The changes are in the ids of the draft.
    pub(super) fn change(&mut self, changes: &[Change], project: Project<'_>, out: &mut Outbox) {
        let Some(step) = self.store(changes, sentence(changes), project, out) else { return };
        if self.done.len() == MOST_STEPS {
            self.done.remove(0);
        }
        self.done.push(step);
        self.undone.clear();
    }

    pub(super) fn undo(&mut self, project: Project<'_>, out: &mut Outbox) {
        let Some(step) = self.done.pop() else { return };
        let redo = self.store(&step.way_back, "The layout is as it was.".to_owned(), project, out);
        self.undone.extend(redo);
    }

    pub(super) fn redo(&mut self, project: Project<'_>, out: &mut Outbox) {
        let Some(step) = self.undone.pop() else { return };
        let undo = self.store(&step.way_back, sentence(&step.way_back), project, out);
        self.done.extend(undo);
    }

    /// `None` if that changes nothing.
    fn store(&mut self, changes: &[Change], sentence: String, project: Project<'_>, out: &mut Outbox) -> Option<Step> {
        let Project { scene_path, editor } = project;
        let Some(folder) = Folder::of_game(scene_path, &editor.source().draft.game_id) else {
            out.fail(FAILED, Problem::new(Code::BadId, "Give the game a valid id, and save the scene."));
            return None;
        };
        // They are stored under the ids of the file, so that they hold whether or not a rename is ever saved.
        self.renames.unsaved = editor.unsaved_log();
        let back = self.renames.unsaved.reversed();
        let now = |id: &SmolStr| Some((self.renames.now(Arrangement::kind_of(id), id)?, id.clone()));
        let stored_as: HashMap<String, SmolStr> = self.stored_ids().filter_map(now).collect();
        let stored_before = self.stored.clone();
        for mut change in changes.iter().cloned() {
            let id = change.id_mut();
            let in_file = || back.follow(Arrangement::kind_of(id), id).map(SmolStr::from);
            if let Some(stored_id) = stored_as.get(id.as_str()).cloned().or_else(in_file) {
                *id = stored_id;
            }
            self.stored.apply(&change);
        }
        let written = stored_before.changes_to(&self.stored);
        if written.is_empty() {
            return None;
        }
        out.run(FAILED, move || {
            folder.arrange(&written)?;
            Ok(Outcome::wrote(sentence))
        });
        let shown_before = self.shown.clone();
        self.show();
        Some(Step { draft: editor.draft().clone(), way_back: self.shown.changes_to(&shown_before) })
    }
}

fn sentence(changes: &[Change]) -> String {
    let rooms = words::count(changes.len(), "room");
    match changes.first() {
        Some(Change::Region(_, Some(name))) => format!("Put {rooms} in the region {}.", words::quote(name)),
        Some(Change::Region(_, None)) => format!("Took {rooms} out of any region."),
        Some(Change::Pin(_, None)) => "Laid out afresh. Undo brings back what you had dragged.".to_owned(),
        Some(Change::Pin(_, Some(_))) | None => "The layout is kept in the project folder.".to_owned(),
    }
}
