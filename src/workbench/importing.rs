//! Importing an edited export: the preview that is on show is the edit that is made.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::outcome::{Focus, Outbox};
use super::status::{Status, Tone};
use super::work::{Background, Derived, Reply, Shared};
use crate::engine::edit::Op;
use crate::engine::problem::{Problems, words};
use crate::engine::scene::Draft;
use crate::engine::triage::SaveJudge;
use crate::jobs::import::{self, Preview};

type Previewed = Result<Arc<Preview>, Problems>;

pub struct Importing {
    /// Set while the preview is open.
    request: Option<Request>,
    preview: Derived<(Shared<SaveJudge>, Request), Previewed>,
    /// It stays on show while the next one is worked out, as after a tick.
    last: Option<Previewed>,
}

#[derive(Clone, PartialEq)]
struct Request {
    file: PathBuf,
    /// Those of the clashes that the file is to win.
    taken: Vec<Op>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ImportCommand {
    Preview(PathBuf),
    /// Says whether the file wins the clashes that have these operations.
    Take(Vec<Op>, bool),
    Start,
    Cancel,
}

impl Importing {
    pub(super) fn new(background: &Background) -> Self {
        Self { request: None, preview: Derived::new("Couldn't preview the import", background), last: None }
    }

    /// `None` unless the preview is open.
    pub fn file(&self) -> Option<&Path> {
        self.request.as_ref().map(|request| request.file.as_path())
    }

    pub fn preview(&self) -> Option<&Previewed> {
        self.last.as_ref()
    }

    pub fn failure(&self) -> Option<&Status> {
        self.preview.failure()
    }

    pub fn is_busy(&self) -> bool {
        self.preview.is_busy()
    }

    /// Returns the edit to make in `draft`.
    pub(super) fn apply(&mut self, command: ImportCommand, draft: &Draft, out: &mut Outbox) -> Option<Op> {
        match (command, &mut self.request) {
            (ImportCommand::Preview(file), _) => {
                self.close();
                self.request = Some(Request { file, taken: Vec::new() });
            }
            (ImportCommand::Take(ops, true), Some(request)) => request.taken.extend(ops),
            (ImportCommand::Take(ops, false), Some(request)) => request.taken.retain(|op| !ops.contains(op)),
            (ImportCommand::Start, Some(_)) => return self.start(draft, out),
            (ImportCommand::Cancel, _) | (_, None) => self.close(),
        }
        None
    }

    pub(super) fn update(&mut self, judge: &Shared<SaveJudge>) {
        let Some(request) = self.request.clone() else { return };
        self.preview.ask((judge.clone(), request), preview);
        if let Some(previewed) = self.preview.poll() {
            self.last = Some(previewed.clone());
        }
    }

    fn start(&mut self, draft: &Draft, out: &mut Outbox) -> Option<Op> {
        let preview = match self.preview.get() {
            Some(Ok(preview)) if preview.old.draft() == draft => preview.clone(),
            _ => {
                out.say(Tone::Warning, "Nothing was imported: the scene changed meanwhile.");
                return None;
            }
        };
        self.close();
        let imported = format!("Imported: {}. Save the scene to keep that.", preview.diff.summary());
        match preview.count_left_out() {
            0 => out.say(Tone::Good, imported),
            count => out.say(Tone::Warning, format!("{imported} Left out: {}.", words::count(count, "line"))),
        }
        // Where Undo takes it back.
        out.focus(Focus::Edit);
        Some(preview.op.clone())
    }

    fn close(&mut self) {
        self.request = None;
        self.last = None;
        self.preview.clear();
    }
}

fn preview((judge, request): (Shared<SaveJudge>, Request), reply: &Reply<Previewed>) -> Previewed {
    let limits = reply.limits(judge.limits.time);
    import::preview(&judge.history, &request.file, |clash| request.taken.contains(&clash.op), &limits).map(Arc::new)
}
