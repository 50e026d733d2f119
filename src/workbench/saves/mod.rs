//! The table of saves, in two steps: each file is read once, and judged again after every edit.

mod impact;
mod reading;
mod table;
mod verdicts;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use smol_str::SmolStr;

pub use impact::Impact;
pub use table::{SaveRow, SaveTable, Selected};
pub use verdicts::Verdicts;

use self::impact::Invalidated;
use self::reading::Reader;
use super::judging::Basis;
use super::outcome::{Focus, Opening, Outbox, Outcome};
use super::status::{Status, Tone};
use super::watch::{Listing, Place};
use super::work::{Background, Derived, Memo, Shared};
use crate::engine::problem::{Code, Problem, words};
use crate::engine::scene::Scene;
use crate::engine::triage::{SaveJudge, Verdict};
use crate::jobs::inspect;
use crate::jobs::inspect::player::Runs;
use crate::jobs::inspect::saves::Judged;
use crate::store::disk;
use crate::store::sources::{self, Gathered, Source};

pub struct Saves {
    /// The folders that the user has added.
    folders: Vec<PathBuf>,
    watched: Shared<Listing>,
    opened: Shared<Gathered>,
    /// What the players of the opened saves run. Every other save is judged in the open scene.
    opened_runs: Runs,
    reader: Reader,
    reading: Derived<reading::Inputs, Shared<SaveTable>>,
    /// The last table that was read. It stays on show while the files are read again.
    table: Shared<SaveTable>,
    verdicts: Derived<verdicts::Inputs, Shared<Verdicts>>,
    /// Every `game_id` that the scene has had in this visit.
    game_ids: Vec<SmolStr>,
    counting: Memo<(Shared<SaveTable>, Shared<Scene>), Invalidated>,
    invalidated: Invalidated,
    /// How many saves needed a decision when the banner was dismissed.
    dismissed_at: Option<usize>,
}

impl Saves {
    pub(super) fn new(folders: Vec<PathBuf>, background: &Background) -> Self {
        Self {
            folders,
            watched: Shared::default(),
            opened: Shared::default(),
            opened_runs: Runs::default(),
            reader: Reader::default(),
            reading: Derived::new("Couldn't read the saves", background),
            table: Shared::default(),
            verdicts: Derived::new("Couldn't check the saves", background),
            game_ids: Vec::new(),
            counting: Memo::default(),
            invalidated: Invalidated::default(),
            dismissed_at: None,
        }
    }

    pub fn folders(&self) -> &[PathBuf] {
        &self.folders
    }

    /// Why a folder of saves can't be listed.
    pub fn folder_problems(&self) -> &[Problem] {
        &self.watched.problems
    }

    pub fn has_opened_files(&self) -> bool {
        !self.opened.sources.is_empty()
    }

    pub fn opened_runs(&self) -> &Runs {
        &self.opened_runs
    }

    pub fn table(&self) -> &Shared<SaveTable> {
        &self.table
    }

    /// Those of the table. `None` while the saves are being judged.
    pub fn verdicts(&self) -> Option<&Shared<Verdicts>> {
        self.verdicts.get()
    }

    pub fn judged(&self, row: &SaveRow) -> Option<&Judged> {
        self.verdicts()?.of_row(row)
    }

    pub fn verdict(&self, row: &SaveRow) -> Option<&Verdict> {
        self.judged(row).map(|judged| &judged.verdict)
    }

    pub fn failure(&self) -> Option<&Status> {
        self.reading.failure().or(self.verdicts.failure())
    }

    /// How many of this game's watched saves were made with another revision.
    pub fn invalidated(&self) -> usize {
        self.invalidated.count
    }

    pub fn impact(&self) -> Option<&Impact> {
        self.verdicts().map(|verdicts| &verdicts.impact)
    }

    /// What the edits cost, while any save is invalidated.
    pub fn cost(&self) -> Option<String> {
        if self.invalidated.count == 0 {
            return None;
        }
        Some(match self.failure() {
            Some(failure) => failure.text.clone(),
            None => impact::sentence(self.invalidated, self.impact()),
        })
    }

    /// Whether the user has dismissed the banner, and no more saves have come to need a decision.
    pub fn is_banner_dismissed(&self) -> bool {
        self.dismissed_at.is_some()
    }

    pub(super) fn is_busy(&self) -> bool {
        self.reading.is_busy() || self.verdicts.is_busy()
    }

    pub(super) fn has_unknown_revisions(&self) -> bool {
        let is_unknown = |judged: &Judged| judged.verdict.has(Code::RenamesUnchecked);
        self.verdicts().is_some_and(|verdicts| verdicts.all().any(is_unknown))
    }

    /// For when a save's revision may have turned up.
    pub(super) fn read_again(&mut self) {
        self.reading.clear();
    }

    pub(super) fn watch(&mut self, folder: &Path) {
        let folder = disk::absolute(folder);
        self.stop_watching(&folder);
        self.folders.push(folder);
    }

    pub(super) fn stop_watching(&mut self, folder: &Path) {
        self.folders.retain(|known| known != folder);
    }

    /// Looks into files, folders and zips. What they hold comes back as an outcome.
    pub(super) fn open(paths: Vec<PathBuf>, judge: Shared<SaveJudge>, out: &mut Outbox) {
        out.run("Couldn't open that", move || {
            let paths: Vec<PathBuf> = paths.iter().map(|path| disk::absolute(path)).collect();
            let mut files = sources::gather(&paths);
            // Whatever comes alone is looked at, so that there is a reply for it.
            if let [only] = &mut files.sources[..] {
                only.is_named = true;
            }
            let first = inspect::first_save(&judge, &files).cloned();
            Ok(Outcome::SavesOpened(Opening { files, first, runs: Runs::OwnRelease }))
        });
    }

    pub(super) fn paste(&self, text: &str, runs: Runs, out: &mut Outbox) {
        let number = self.opened.sources.iter().filter(|source| !source.is_file()).count() + 1;
        let source = Source::in_memory(Path::new(&format!("Pasted text {number}")), text.as_bytes());
        let files = Gathered { sources: vec![source.clone()], backups: Vec::new() };
        out.push(Outcome::SavesOpened(Opening { files, first: Some(source), runs }));
    }

    /// Puts files on the table, and returns the save to inspect.
    pub(super) fn add_opened(&mut self, opening: Opening, out: &mut Outbox) -> Option<Selected> {
        let Opening { mut files, first, runs } = opening;
        let count = words::count(files.sources.len() + files.backups.len(), "file");
        match first {
            Some(_) => out.say(Tone::Plain, format!("Opened {count}. The originals are never changed.")),
            None => out.say(Tone::Warning, format!("Opened {count}, and found no save.")),
        }
        out.focus(Focus::Saves);
        files.sources.extend_from_slice(&self.opened.sources);
        files.backups.extend_from_slice(&self.opened.backups);
        self.opened = Shared::new(files);
        self.opened_runs = runs.clone();
        Some(Selected { source: Shared::new(first?), place: Place::Opened, runs })
    }

    pub(super) fn set_opened_runs(&mut self, runs: Runs) {
        self.opened_runs = runs;
    }

    pub(super) fn close_opened(&mut self) {
        self.opened = Shared::default();
    }

    /// A save as the inspector first shows it, which is as the table does.
    pub(super) fn select(&self, path: &Path) -> Selected {
        let (source, place) = match self.table.row(path) {
            Some(row) => (row.source.clone(), row.place),
            None => (Source::file(path), Place::Own),
        };
        let runs = if place == Place::Opened { self.opened_runs.clone() } else { Runs::OpenScene };
        Selected { source: Shared::new(source), place, runs }
    }

    pub(super) fn dismiss_banner(&mut self) {
        self.dismissed_at = Some(self.impact().map_or(0, |impact| impact.troubled));
    }

    pub(super) fn update(&mut self, basis: &Basis, watched: &Shared<Listing>) {
        self.watched = watched.clone();
        self.read(basis);
        self.judge(basis);
        self.count_invalidated(&basis.judge.scene);
    }

    fn read(&mut self, basis: &Basis) {
        let inputs =
            reading::Inputs { judge: basis.judge.clone(), watched: self.watched.clone(), opened: self.opened.clone() };
        let reader = self.reader.clone();
        let revisions = basis.revisions.clone();
        let earlier = self.table.clone();
        self.reading.ask(inputs, move |inputs, reply| reader.read_table(&inputs, &revisions, earlier, reply));
        if let Some(table) = self.reading.poll() {
            self.table = table.clone();
        }
    }

    fn judge(&mut self, basis: &Basis) {
        let inputs = verdicts::Inputs {
            judge: basis.judge.clone(),
            table: self.table.clone(),
            opened_runs: self.opened_runs.clone(),
        };
        // A new judge may know a revision or a key that the last one lacked, so it reads the files before it judges.
        let has_been_read = self.reading.get().is_some() || self.verdicts.inputs() == Some(&inputs);
        if !has_been_read {
            return self.verdicts.clear();
        }
        let earlier = self.verdicts().cloned();
        self.verdicts
            .ask(inputs, move |inputs, reply| Shared::new(Verdicts::work_out(inputs, earlier.as_deref(), reply)));
        if let (Some(verdicts), Some(seen)) = (self.verdicts.poll(), self.dismissed_at) {
            let troubled = verdicts.impact.troubled;
            self.dismissed_at = if troubled > seen { None } else { Some(troubled) };
        }
    }

    fn count_invalidated(&mut self, scene: &Arc<Scene>) {
        if !self.game_ids.contains(scene.game_id()) {
            self.game_ids.push(scene.game_id().clone());
        }
        self.invalidated = *self.counting.get((self.table.clone(), scene.clone().into()), || {
            let mut invalidated = Invalidated::default();
            for row in self.table.rows.iter().filter(|row| row.is_invalidated(scene, &self.game_ids)) {
                invalidated.count += 1;
                invalidated.has_former_id |= self.game_ids.len() > 1 && !row.is_invalidated(scene, &[]);
            }
            invalidated
        });
    }
}
