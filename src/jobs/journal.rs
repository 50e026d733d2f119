//! What must outlive a crash: the timeline's log, and unsaved edits.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::editing::Recovery;
use crate::engine::decisions::Decisions;
use crate::engine::document::Limit;
use crate::engine::playtest::Record;
use crate::engine::problem::{Code, Problem};
use crate::engine::revision::Archive;
use crate::engine::scene::Scene;
use crate::engine::sync::lock;
use crate::store::disk::{self, Log};
use crate::store::project::{Folder, Home, Revisions};
use crate::store::scenes;

const VERSION: Record = Record::Version(1);
const MOST_WINDOWS: usize = 16;

/// One window's files for one game. No other window gets them until this is dropped.
#[derive(Debug)]
pub struct Journal {
    log: Mutex<Log>,
    unsaved_edits: PathBuf,
    /// The revision in which the last step was played. Each one replaces the one before.
    revision: PathBuf,
}

/// What was left when a game was last open.
#[derive(Debug, Default)]
pub struct LastVisit {
    pub journal: Option<Arc<Journal>>,
    pub records: Vec<Record>,
    pub unsaved_edits: Option<Recovery>,
    /// Those of further windows that crashed, each with the journal that holds them.
    pub other_unsaved_edits: Vec<(Journal, Recovery)>,
    /// Why there is no journal, or why the unsaved edits can't be read.
    pub problem: Option<Problem>,
}

/// Takes the first journal of a scene that no other window has.
pub fn open(scene_path: &Path, home: &Home) -> LastVisit {
    match take_journals(&home.game(scene_path)) {
        Ok(mut visit) => {
            visit.catch_up(scene_path, home);
            visit
        }
        Err(problem) => LastVisit { problem: Some(problem), ..LastVisit::default() },
    }
}

fn take_journals(folder: &Path) -> Result<LastVisit, Problem> {
    disk::create_folder(folder)?;
    // Edits that a second window left behind come first, or a single window would never see them.
    let (with_edits, without_edits): (Vec<usize>, Vec<usize>) =
        (1..=MOST_WINDOWS).partition(|&number| unsaved_edits_path(folder, number).exists());
    for &number in with_edits.iter().chain(&without_edits) {
        let Some(journal) = Journal::take(folder, number)? else { continue };
        let Some(records) = journal.read_log()? else { continue };
        let mut visit = LastVisit { records, ..LastVisit::default() };
        match Recovery::load(&journal.unsaved_edits) {
            Ok(edits) => visit.unsaved_edits = edits,
            Err(problem) => {
                journal.put_unsaved_edits_aside()?;
                visit.problem = Some(problem);
            }
        }
        visit.journal = Some(Arc::new(journal));
        for &other in with_edits.iter().filter(|&&other| other > number) {
            if let Ok(Some(journal)) = Journal::take(folder, other)
                && let Ok(Some(edits)) = Recovery::load(&journal.unsaved_edits)
            {
                visit.other_unsaved_edits.push((journal, edits));
            }
        }
        return Ok(visit);
    }
    Ok(LastVisit::default())
}

fn unsaved_edits_path(folder: &Path, number: usize) -> PathBuf {
    folder.join(format!("unsaved-{number}.json"))
}

impl LastVisit {
    /// Logs the renames that were made to the scene while it was closed.
    fn catch_up(&mut self, scene_path: &Path, home: &Home) {
        let Some(journal) = &self.journal else { return };
        let Some(renames) = self.renames_since(journal, scene_path, home) else { return };
        if journal.append(std::slice::from_ref(&renames)).is_ok() {
            self.records.push(renames);
        }
    }

    fn renames_since(&self, journal: &Journal, scene_path: &Path, home: &Home) -> Option<Record> {
        if self.unsaved_edits.is_some() {
            return None;
        }
        let last = self.records.iter().rfind(|record| matches!(record, Record::Revision(_) | Record::Renamed(_)));
        let Some(Record::Revision(fingerprint)) = last else { return None };
        let now = scenes::open(scene_path).ok()?.scene;
        if now.fingerprint().as_str() == fingerprint {
            return None;
        }
        let then = match scenes::open(&journal.revision) {
            Ok(file) if file.scene.fingerprint().as_str() == fingerprint => file.scene,
            _ => Revisions::of(scene_path, &now, home).find(fingerprint)?.scene,
        };
        let decisions = Decisions::load(&Folder::beside(scene_path, &now));
        Record::renames_of(&decisions.bridge(&then, &now, &[], &Vec::new()))
    }
}

impl Journal {
    /// `None` if another window has it.
    fn take(folder: &Path, number: usize) -> Result<Option<Self>, Problem> {
        let Some(log) = Log::open(&folder.join(format!("timeline-{number}.jsonl")))? else { return Ok(None) };
        Ok(Some(Self {
            log: Mutex::new(log),
            unsaved_edits: unsaved_edits_path(folder, number),
            revision: folder.join(format!("revision-{number}.json")),
        }))
    }

    /// `None` for the log of a newer Sceneproof, which is left alone.
    fn read_log(&self) -> Result<Option<Vec<Record>>, Problem> {
        let bytes = lock(&self.log).read(Limit::TIMELINE)?;
        // A kill may have cut the last line short.
        let lines = bytes.split(|&byte| byte == b'\n');
        let records: Vec<Record> = lines.filter_map(|line| serde_json::from_slice(line).ok()).collect();
        match records.first() {
            None => self.append(&[VERSION])?,
            Some(first) if *first == VERSION => {}
            Some(_) => return Ok(None),
        }
        Ok(Some(records))
    }

    /// Edits that can't be read would be written over by the next edit.
    fn put_unsaved_edits_aside(&self) -> Result<(), Problem> {
        let path = &self.unsaved_edits;
        std::fs::rename(path, disk::with_suffix(path, ".bak"))
            .map_err(|error| disk::io_problem(&error, Code::WriteFailed).in_file(path))
    }

    pub fn append(&self, records: &[Record]) -> Result<(), Problem> {
        let lines = records.iter().filter_map(|record| serde_json::to_string(record).ok());
        lock(&self.log).append(&lines.map(|line| line + "\n").collect::<String>())
    }

    /// Notes which revision's ids the steps so far have, so that they survive a rename made while the game is closed.
    pub fn keep_revision(&self, scene: &Scene) -> Result<(), Problem> {
        self.append(&[Record::Revision(scene.fingerprint().to_string())])?;
        disk::write(&self.revision, scene.draft().to_text().as_bytes())
    }

    pub fn clear_timeline(&self) -> Result<(), Problem> {
        lock(&self.log).clear()?;
        self.append(&[VERSION])?;
        disk::remove(&self.revision)
    }

    /// With `None`, nothing is unsaved.
    pub fn keep_unsaved_edits(&self, edits: Option<Recovery>) -> Result<(), Problem> {
        match edits {
            Some(edits) => edits.store(&self.unsaved_edits),
            None => disk::remove(&self.unsaved_edits),
        }
    }
}
