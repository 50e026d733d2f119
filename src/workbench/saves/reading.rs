//! From the files to the rows of the table.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::table::SaveTable;
use crate::engine::scene::sha256_hex;
use crate::engine::sync::lock;
use crate::engine::triage::{Reading, SaveJudge};
use crate::jobs::inspect::saves::{self, NoSave, PassedOver};
use crate::store::background::{cores, spread};
use crate::store::disk;
use crate::store::project::Revisions;
use crate::store::sources::{Gathered, Source};
use crate::workbench::watch::{Listed, Listing, Place};
use crate::workbench::work::{Reply, Shared};

#[derive(Clone, PartialEq)]
pub(super) struct Inputs {
    pub judge: Shared<SaveJudge>,
    pub watched: Shared<Listing>,
    pub opened: Shared<Gathered>,
}

/// Remembers what it has read, even of work that is cancelled.
#[derive(Clone, Default)]
pub(super) struct Reader(Arc<Mutex<HashMap<PathBuf, KnownFile>>>);

#[derive(Clone)]
struct KnownFile {
    /// How the watcher listed it, unless it was opened.
    listed: Option<Listed>,
    /// Of its bytes, unless they couldn't be read.
    hash: Option<String>,
    reading: Shared<Reading>,
}

enum Found {
    Save(Shared<Reading>),
    PassedOver(NoSave),
    Nothing,
}

impl Reader {
    /// Returns the `earlier` table if no row differs, so that its verdicts stay.
    pub fn read_table(
        &self,
        Inputs { judge, watched, opened }: &Inputs,
        revisions: &Revisions,
        earlier: Shared<SaveTable>,
        reply: &Reply<Shared<SaveTable>>,
    ) -> Shared<SaveTable> {
        let opened_paths: HashSet<&Path> = opened.sources.iter().map(|source| source.path.as_path()).collect();
        // A player's file that is opened is a ticket, wherever it lies. It must never be migrated in place like a slot.
        let is_ticket = |file: &Listed| !file.is_slot && opened_paths.contains(file.path.as_path());
        let mut candidates = Vec::new();
        for file in watched.files.iter().filter(|file| !is_ticket(file)) {
            candidates.push((Source::file(&file.path).below(&file.relative), Some(file)));
        }
        candidates.extend(opened.sources.iter().map(|source| (source.clone(), None)));
        let found = spread(&candidates, cores(), |(source, listed)| {
            if reply.is_cancelled() { Found::Nothing } else { self.find(judge, source, *listed) }
        });

        let mut table = SaveTable::default();
        for ((source, listed), found) in candidates.into_iter().zip(found) {
            match found {
                Found::Save(reading) => table.add(source, listed.map_or(Place::Opened, |file| file.place), reading),
                Found::PassedOver(why) => table.passed_over.push(PassedOver { path: source.path, why }),
                Found::Nothing => {}
            }
        }
        for backup in watched.backups.iter().chain(&opened.backups) {
            if table.row(backup).is_none() {
                table.passed_over.push(PassedOver { path: backup.clone(), why: NoSave::Backup });
            }
        }
        table.passed_over.sort_by(|a, b| a.path.cmp(&b.path));
        table.passed_over.dedup();
        if reply.is_cancelled() || table.has_the_rows_of(&earlier) {
            return earlier;
        }

        keep_revisions(&table, revisions);
        let watched_paths: HashSet<&Path> = watched.files.iter().map(|file| file.path.as_path()).collect();
        lock(&self.0).retain(|path, _| watched_paths.contains(path.as_path()) || opened_paths.contains(path.as_path()));
        Shared::new(table)
    }

    fn find(&self, judge: &SaveJudge, source: &Source, listed: Option<&Listed>) -> Found {
        let reading = self.read(judge, source, listed).reading;
        match listed {
            Some(file) if file.place == Place::Own && !is_own_save(file, &reading) => Found::Nothing,
            Some(file) if file.place == Place::Own => Found::Save(reading),
            _ => saves::why_passed_over(judge, source, &reading).map_or(Found::Save(reading), Found::PassedOver),
        }
    }

    /// A file whose stamp or bytes are as they were keeps its reading.
    fn read(&self, judge: &SaveJudge, source: &Source, listed: Option<&Listed>) -> KnownFile {
        let known = lock(&self.0).get(&source.path).cloned();
        let known = known.filter(|known| !known.reading.is_worth_repeating(judge));
        if let Some(known) = &known
            && listed.is_some()
            && known.listed.as_ref() == listed
        {
            return known.clone();
        }
        let bytes = source.read();
        let hash = bytes.as_deref().ok().map(sha256_hex);
        let reading = match known {
            Some(known) if hash.is_some() && known.hash == hash => known.reading,
            _ => Shared::new(Reading::of(judge, bytes.as_deref())),
        };
        let file = KnownFile { listed: listed.cloned(), hash, reading };
        lock(&self.0).insert(source.path.clone(), file.clone());
        file
    }
}

/// The slot's folder may hold any JSON, so there a file without a save in it only counts if it is named like one.
fn is_own_save(file: &Listed, reading: &Reading) -> bool {
    let is_named_so = file.is_slot || disk::file_name(&file.path).to_lowercase().contains(".save");
    reading.holds_save() || (is_named_so && !reading.is_scene())
}

/// A revision that a save has is kept for good, since it may be nowhere else by the time that the save is migrated.
fn keep_revisions(table: &SaveTable, revisions: &Revisions) {
    let mut kept = HashSet::new();
    for (scene, _) in table.rows.iter().filter_map(|row| row.reading.own()) {
        if kept.insert(scene.fingerprint()) {
            revisions.keep(scene).ok();
        }
    }
}
