//! A scene's file that git has left in the middle of a merge.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::outcome::{Outbox, Outcome};
use super::status::{Status, Tone};
use super::watch::SceneFile;
use super::work::{Background, Derived, Shared};
use crate::engine::edit::{Clash, Keep};
use crate::engine::problem::Problem;
use crate::jobs::merging::{self, Conflict, Merged};
use crate::store::disk;

/// The merge that the window offers.
#[derive(Debug)]
pub struct MergeOffer {
    pub conflict: Conflict,
    pub clashes: Vec<Clash>,
    pub is_read_only: bool,
}

pub struct Merging {
    path: PathBuf,
    /// How often the file has changed.
    version: u64,
    offer: Derived<u64, Result<Option<Shared<MergeOffer>>, Problem>>,
}

impl Merging {
    pub(super) fn new(path: &Path, background: &Background) -> Self {
        Self { path: path.to_owned(), version: 0, offer: Derived::new("Couldn't merge the scene", background) }
    }

    pub fn offer(&self) -> Option<&MergeOffer> {
        self.offer.get()?.as_ref().ok()?.as_deref()
    }

    /// Why the file can't be merged here.
    pub fn obstacle(&self) -> Option<&Problem> {
        self.offer.get()?.as_ref().err()
    }

    pub(super) fn is_busy(&self) -> bool {
        self.offer.is_busy()
    }

    pub(super) fn take_in(&mut self, file: &SceneFile) {
        if !file.scene.as_ref().is_err_and(|problems| merging::is_conflict(problems.first())) {
            return self.offer.clear();
        }
        self.version += 1;
        let path = self.path.clone();
        self.offer.ask(self.version, move |_, _| {
            let Some(conflict) = Conflict::open(&path)? else { return Ok(None) };
            let clashes = conflict.merge.marked().clashes;
            Ok(Some(Shared::new(MergeOffer { conflict, clashes, is_read_only: disk::is_read_only(&path) })))
        });
    }

    pub(super) fn update(&mut self) {
        self.offer.poll();
    }

    /// With one choice for each clash. If the offer has said that the file is read-only, it is made writable.
    pub(super) fn finish(&self, choices: Vec<Keep>, out: &mut Outbox) {
        let Some(Ok(Some(offer))) = self.offer.get().cloned() else { return };
        let path = self.path.clone();
        out.run("Couldn't merge the scene", move || {
            if offer.is_read_only {
                disk::make_writable(&path)?;
            }
            let choices: HashMap<&str, Keep> = offer.clashes.iter().map(|clash| &*clash.place).zip(choices).collect();
            let merged = offer.conflict.settle(|place| choices.get(place).copied().unwrap_or(Keep::Ours))?;
            Ok(Outcome::Wrote(status(&merged, &disk::file_name(&path)), None))
        });
    }
}

fn status(merged: &Merged, file: &str) -> Status {
    let next = if merged.problems.is_some() { "Fix its problems, mark" } else { "Now mark" };
    let mut text = format!("Merged {file}. {next} it as resolved in git, and commit.");
    if let Some(backup) = &merged.backup {
        text += &format!(" The file as it was is kept as {}.", disk::file_name(backup));
    }
    Status::new(if merged.problems.is_some() { Tone::Warning } else { Tone::Good }, text)
}
