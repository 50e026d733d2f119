//! What the parts of an open game hand back.

use std::collections::VecDeque;
use std::path::PathBuf;

use super::status::{Status, Tone};
use super::work::{Background, Tasks};
use crate::engine::edit::RuleChange;
use crate::engine::game::State;
use crate::engine::problem::Problems;
use crate::engine::revision::Revision;
use crate::engine::save::seal::Key;
use crate::engine::screenplay::Manuscripts;
use crate::engine::sync::Cancel;
use crate::jobs::inspect::player::Runs;
use crate::jobs::undo::Undoable;
use crate::store::sources::{Gathered, Source};

/// Something that has happened in one part, and matters to another.
pub(super) enum Outcome {
    Notice(Notice),
    /// Files were changed, in a way that can perhaps be taken back.
    Wrote(Status, Option<Undoable>),
    /// The running game has a state that is worth an autosave.
    Autosave(State),
    /// The scene was written to this file, perhaps with a warning.
    SavedAs(PathBuf, Option<Status>),
    ArtChanged,
    TimelineCleared,
    SavesOpened(Opening),
    KeyRead(Key),
    RevisionAdded(Revision),
}

/// Files that the user has opened, dropped or pasted.
pub(super) struct Opening {
    pub files: Gathered,
    /// The one to inspect, unless none is a save.
    pub first: Option<Source>,
    pub runs: Runs,
}

/// What an open game has to tell the workbench.
pub(super) enum Notice {
    Status(Status),
    ClearStatus,
    Focus(Focus),
    /// The scene was written to this file, which is to be opened in its place.
    SavedAs(PathBuf, Box<Handover>),
}

/// What a scene's file can't hold, and so goes to the copy once that is open.
#[derive(Default)]
pub(super) struct Handover {
    pub half_typed: Option<Manuscripts>,
    pub rules: Option<RuleChange>,
    pub warnings: Vec<String>,
}

/// A part of the window that the last command has made worth showing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Focus {
    Play,
    Edit,
    Playtests,
    Saves,
    Changes,
}

impl Outcome {
    pub fn wrote(sentence: impl Into<String>) -> Self {
        Self::Wrote(Status::new(Tone::Good, sentence), None)
    }
}

/// Takes a part's outcomes: at once, or from a job when that has finished.
pub(super) struct Outbox {
    ready: VecDeque<Outcome>,
    writes: Tasks<Outcome>,
    long_jobs: Tasks<Outcome>,
    closing: Cancel,
}

impl Outbox {
    pub fn new(background: &Background) -> Self {
        Self {
            ready: VecDeque::new(),
            writes: Tasks::on(&background.writes, background),
            long_jobs: Tasks::on(&background.long_jobs, background),
            closing: Cancel::default(),
        }
    }

    pub fn push(&mut self, outcome: Outcome) {
        self.ready.push_back(outcome);
    }

    pub fn notify(&mut self, notice: Notice) {
        self.push(Outcome::Notice(notice));
    }

    pub fn report(&mut self, status: Status) {
        self.notify(Notice::Status(status));
    }

    pub fn say(&mut self, tone: Tone, text: impl Into<String>) {
        self.report(Status::new(tone, text));
    }

    /// `what` starts the sentence, as in "Couldn't save". So it does for a job that fails.
    pub fn fail(&mut self, what: &str, problems: impl Into<Problems>) {
        self.report(Status::failed(what, problems));
    }

    pub fn clear_status(&mut self) {
        self.notify(Notice::ClearStatus);
    }

    pub fn focus(&mut self, focus: Focus) {
        self.notify(Notice::Focus(focus));
    }

    /// Does a short job, in order with the others.
    pub fn run(&mut self, what: &'static str, job: impl FnOnce() -> Result<Outcome, Problems> + Send + 'static) {
        self.writes.run(what, job);
    }

    /// Does a job that may take long. It is handed what tells a search that the game has been closed.
    pub fn run_long(
        &mut self,
        what: &'static str,
        job: impl FnOnce(&Cancel) -> Result<Outcome, Problems> + Send + 'static,
    ) {
        let closing = self.closing.clone();
        self.long_jobs.run(what, move || job(&closing));
    }

    pub fn next(&mut self) -> Option<Outcome> {
        if let Some(outcome) = self.ready.pop_front() {
            return Some(outcome);
        }
        let finished = self.writes.next().or_else(|| self.long_jobs.next())?;
        Some(finished.unwrap_or_else(|failure| Outcome::Notice(Notice::Status(failure))))
    }

    pub fn is_empty(&self) -> bool {
        self.ready.is_empty()
    }

    pub fn is_busy(&self) -> bool {
        self.writes.is_busy() || self.long_jobs.is_busy()
    }
}

impl Drop for Outbox {
    fn drop(&mut self) {
        self.closing.cancel();
    }
}
