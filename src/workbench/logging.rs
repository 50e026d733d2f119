//! Keeps the timeline and the unsaved edits in the journal, in case of a crash.

use std::sync::Arc;

use super::outcome::Outbox;
use super::work::{Background, Tasks};
use crate::engine::playtest::Record;
use crate::engine::scene::{Fingerprint, Scene};
use crate::jobs::editing::Recovery;
use crate::jobs::journal::Journal;

const COPY_FAILED: &str = "Couldn't keep a copy of your unsaved edits";

pub struct Logging {
    journal: Option<Arc<Journal>>,
    /// The last revision that this visit has named in the log.
    logged_revision: Option<Fingerprint>,
    other_unsaved_edits: Vec<(Journal, Recovery)>,
    writes: Tasks<()>,
}

impl Logging {
    pub(super) fn new(
        journal: Option<Arc<Journal>>,
        other_unsaved_edits: Vec<(Journal, Recovery)>,
        background: &Background,
    ) -> Self {
        Self { journal, logged_revision: None, other_unsaved_edits, writes: Tasks::on(&background.writes, background) }
    }

    /// How many more sets of unsaved edits other windows have left behind.
    pub fn other_unsaved_edits(&self) -> usize {
        self.other_unsaved_edits.len()
    }

    pub(super) fn keeps_unsaved_edits(&self) -> bool {
        self.journal.is_some()
    }

    pub(super) fn log(&mut self, records: Vec<Record>, scene: &Arc<Scene>) {
        let Some(journal) = self.journal.clone() else { return };
        if records.is_empty() {
            return;
        }
        let has_steps = records.iter().any(|record| matches!(record, Record::Add(..)));
        let mut new_revision = None;
        if has_steps && self.logged_revision.as_ref() != Some(scene.fingerprint()) {
            self.logged_revision = Some(scene.fingerprint().clone());
            new_revision = Some(scene.clone());
        }
        self.writes.run("Couldn't log the step", move || {
            journal.append(&records)?;
            if let Some(scene) = new_revision {
                journal.keep_revision(&scene)?;
            }
            Ok(())
        });
    }

    pub(super) fn clear_timeline(&mut self) {
        let Some(journal) = self.journal.clone() else { return };
        self.logged_revision = None;
        self.writes.run("Couldn't clear the timeline", move || Ok(journal.clear_timeline()?));
    }

    /// With `None`, nothing is unsaved.
    pub(super) fn keep_unsaved_edits(&mut self, edits: Option<Recovery>) {
        let Some(journal) = self.journal.clone() else { return };
        self.writes.run_latest(COPY_FAILED, move || Ok(journal.keep_unsaved_edits(edits)?));
    }

    /// Hands another window's edits to `recover`, which returns them as this window is to keep them from now on.
    pub(super) fn take_over_other_edits(&mut self, recover: impl FnOnce(Recovery) -> Option<Recovery>) {
        let Some(journal) = self.journal.clone() else { return };
        let Some((other, edits)) = self.other_unsaved_edits.pop() else { return };
        let edits = recover(edits);
        self.writes.run(COPY_FAILED, move || {
            journal.keep_unsaved_edits(edits)?;
            Ok(other.keep_unsaved_edits(None)?)
        });
    }

    pub(super) fn update(&mut self, out: &mut Outbox) {
        while let Some(written) = self.writes.next() {
            if let Err(failure) = written {
                out.report(failure);
            }
        }
    }

    pub(super) fn is_busy(&self) -> bool {
        self.writes.is_busy()
    }
}
