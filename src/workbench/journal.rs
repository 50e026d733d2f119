//! What must outlive a crash: the timeline's log, and unsaved edits.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use crate::engine::document::Limit;
use crate::engine::playtest::Record;
use crate::engine::problem::{Code, Problem};
use crate::engine::revision::{Archive, Bridge};
use crate::engine::scene::Fingerprint;
use crate::engine::sync::lock;
use crate::jobs::editing::{Recovery, Saving};
use crate::store::disk::{self, Log};
use crate::store::project::{Home, Revisions};
use crate::store::scenes;

const VERSION: Record = Record::Version(1);
/// Each window on a game has a journal of its own: the first that no other has locked.
const MOST_WINDOWS: usize = 16;

#[derive(Default)]
pub(super) struct Journal {
    pub files: Files,
    /// What the last visit left.
    pub records: Vec<Record>,
    pub recovery: Option<Recovery>,
    /// Why there is no journal, or why the unsaved edits can't be read.
    pub problem: Option<Problem>,
    /// The last revision that this visit has named in the log.
    pub logged_in: Option<Fingerprint>,
}

#[derive(Clone, Default)]
pub(super) struct Files(Option<(Arc<Mutex<Log>>, PathBuf)>);

impl Journal {
    pub fn open(folder: &Path) -> Self {
        Self::try_open(folder).unwrap_or_else(|problem| Self { problem: Some(problem), ..Self::default() })
    }

    /// Logs the renames that were made to the scene while it was closed.
    pub fn catch_up(&mut self, path: &Path, home: &Home) -> Option<()> {
        let last = self.records.iter().rfind(|record| matches!(record, Record::Revision(_) | Record::Renamed(_)));
        let Some(Record::Revision(fingerprint)) = last.filter(|_| self.recovery.is_none()) else { return None };
        let now =
            scenes::open(path).ok().map(|file| file.scene).filter(|now| now.fingerprint().as_str() != fingerprint)?;
        let then = Revisions::of(path, &now, home).find(fingerprint)?.scene;
        let renames = Record::renames_of(&Bridge::new(then, now, &[]))?;
        self.files.append(std::slice::from_ref(&renames)).ok()?;
        self.records.push(renames);
        Some(())
    }

    fn try_open(folder: &Path) -> Result<Self, Problem> {
        disk::create_folder(folder)?;
        let unsaved = |number: usize| folder.join(format!("unsaved-{number}.json"));
        // Edits that a second window left behind come first, or a single window would never see them.
        let mut numbers = Vec::from_iter(1..=MOST_WINDOWS);
        numbers.sort_by_cached_key(|&number| !unsaved(number).exists());
        for number in numbers {
            let Some(mut log) = Log::open(&folder.join(format!("timeline-{number}.jsonl")))? else { continue };
            // A kill may have cut the last line short.
            let bytes = log.read(Limit::TIMELINE)?;
            let records: Vec<Record> =
                bytes.split(|&byte| byte == b'\n').filter_map(|it| serde_json::from_slice(it).ok()).collect();
            match records.first() {
                None => log.append(&lines(&[VERSION]))?,
                Some(first) if *first == VERSION => {}
                // A newer Sceneproof's is left alone.
                Some(_) => continue,
            }
            let path = unsaved(number);
            let (recovery, problem) =
                Recovery::load(&path).map_or_else(|problem| (None, Some(problem)), |found| (found, None));
            if problem.is_some() {
                // The next edit would write over it.
                std::fs::rename(&path, path.with_extension("json.bak"))
                    .map_err(|error| disk::io_problem(&error, Code::WriteFailed).in_file(&path))?;
            }
            return Ok(Self {
                files: Files(Some((Arc::new(Mutex::new(log)), path))),
                records,
                recovery,
                problem,
                logged_in: None,
            });
        }
        Ok(Self::default())
    }
}

fn lines(records: &[Record]) -> String {
    records.iter().filter_map(|record| serde_json::to_string(record).ok()).map(|line| line + "\n").collect()
}

impl Files {
    pub fn are_kept(&self) -> bool {
        self.0.is_some()
    }

    pub fn append(&self, records: &[Record]) -> Result<(), Problem> {
        self.0.as_ref().map_or(Ok(()), |(log, _)| lock(log).append(&lines(records)))
    }

    pub fn clear(&self) -> Result<(), Problem> {
        self.0.as_ref().map_or(Ok(()), |(log, _)| lock(log).clear()).and_then(|()| self.append(&[VERSION]))
    }

    /// With `None`, nothing is unsaved.
    pub fn keep_unsaved(&self, unsaved: Option<Saving>) -> Result<(), Problem> {
        match (&self.0, unsaved) {
            (Some((_, path)), Some(unsaved)) => Recovery::store(path, unsaved),
            (Some((_, path)), None) => disk::remove(path),
            (None, _) => Ok(()),
        }
    }
}
