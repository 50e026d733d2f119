//! From the files to the rows of the table.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::table::SaveTable;
use crate::engine::scene::sha256_hex;
use crate::engine::sync::lock;
use crate::engine::triage::{Reading, SaveJudge};
use crate::store::background::{cores, spread};
use crate::store::disk;
use crate::store::project::Revisions;
use crate::store::sources::Source;
use crate::workbench::watch::{Listed, Listing, Place};
use crate::workbench::work::{Reply, Shared};

#[derive(Clone, PartialEq)]
pub(super) struct Inputs {
    pub judge: Shared<SaveJudge>,
    pub watched: Shared<Listing>,
    pub opened: Shared<Vec<Source>>,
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
    names_a_save_version: bool,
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
        let opened_paths: HashSet<&Path> = opened.iter().map(|source| source.path.as_path()).collect();
        let read_watched = |file: &Listed| {
            // A player's file may lie beside the slots, and must not be migrated in place like one.
            let is_a_players = file.place == Place::Own && !file.is_slot && opened_paths.contains(file.path.as_path());
            if is_a_players || reply.is_cancelled() { None } else { self.watched_save(judge, file) }
        };
        let read_opened = |source: &Source| if reply.is_cancelled() { None } else { self.opened_save(judge, source) };

        let mut table = SaveTable::default();
        for (file, reading) in watched.files.iter().zip(spread(&watched.files, cores(), read_watched)) {
            if let Some(reading) = reading {
                table.add(Source::file(&file.path).below(&file.relative), file.place, reading);
            }
        }
        for (source, reading) in opened.iter().zip(spread(opened, cores(), read_opened)) {
            if let Some(reading) = reading {
                table.add(source.clone(), Place::Opened, reading);
            }
        }
        if reply.is_cancelled() || table.has_the_rows_of(&earlier) {
            return earlier;
        }

        keep_revisions(&table, revisions);
        let watched_paths: HashSet<&Path> = watched.files.iter().map(|file| file.path.as_path()).collect();
        lock(&self.0).retain(|path, _| watched_paths.contains(path.as_path()) || opened_paths.contains(path.as_path()));
        Shared::new(table)
    }

    /// `None` if nothing about the file suggests a save, since a folder may hold any JSON.
    fn watched_save(&self, judge: &SaveJudge, file: &Listed) -> Option<Shared<Reading>> {
        let KnownFile { reading, names_a_save_version, .. } = self.read(judge, &Source::file(&file.path), Some(file));
        let is_whole_save = reading.header.is_some() || reading.is_sealed;
        let is_where_saves_are = file.is_slot || file.place != Place::Own;
        let is_named_so = || disk::file_name(&file.path).to_lowercase().contains(".save");
        let is_damaged_save = || !reading.is_scene() && (is_where_saves_are || names_a_save_version || is_named_so());
        (is_whole_save || is_damaged_save()).then_some(reading)
    }

    /// `None` for a scene that only came along in a folder or a zip.
    fn opened_save(&self, judge: &SaveJudge, source: &Source) -> Option<Shared<Reading>> {
        let reading = self.read(judge, source, None).reading;
        (source.is_named || !reading.is_scene()).then_some(reading)
    }

    /// A file whose stamp or bytes are as they were keeps its reading.
    fn read(&self, judge: &SaveJudge, source: &Source, listed: Option<&Listed>) -> KnownFile {
        let known = lock(&self.0).get(&source.path).cloned();
        let known = known.filter(|known| !judge.can_read_more(&known.reading));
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
            _ => Shared::new(judge.read(bytes.as_deref())),
        };
        let names_a_save_version = bytes.is_ok_and(|bytes| memchr::memmem::find(&bytes, b"\"save_version\"").is_some());
        let file = KnownFile { listed: listed.cloned(), hash, reading, names_a_save_version };
        lock(&self.0).insert(source.path.clone(), file.clone());
        file
    }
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
