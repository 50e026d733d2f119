//! The table of saves: each file is read once, and judged again after every edit.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::watch::{Listed, Listing};
use super::{Focus, OpenGame, SavesCommand, Tone};
use crate::engine::problem::{Code, Problem, words};
use crate::engine::save::seal::Key;
use crate::engine::scene::Scene;
use crate::engine::sync::lock;
use crate::engine::triage::{Reading, SaveJudge, Tally, Verdict};
use crate::store::background::{Wake, cores, spread};
use crate::store::disk;
use crate::store::project::Revisions;
use crate::store::sources::{self, Source};
use crate::workbench::latest::{Latest, Reply};

/// Where a save is, which decides what may be done to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    /// In the slot's folder, and so the user's own.
    Own,
    Watched,
    /// Opened, dropped or pasted.
    Opened,
}

#[derive(Debug)]
pub struct SaveRow {
    pub source: Source,
    pub place: Place,
    pub reading: Arc<Reading>,
    /// `None` until it has been judged.
    pub judged: Option<(Verdict, Tally)>,
}

#[derive(Debug, Default)]
pub struct SaveTable {
    pub rows: Vec<SaveRow>,
    by_path: HashMap<PathBuf, usize>,
    /// What the verdicts were made with.
    desk: Option<Arc<SaveJudge>>,
    impact: Option<Impact>,
}

/// What the edits since cost the saves that are invalidated.
#[derive(Clone, Debug, Default)]
pub struct Impact {
    /// The fingerprint that most of them have, if its revision is known, and what changed since.
    pub since: Option<(String, String)>,
    /// How many can't simply be migrated.
    pub troubled: usize,
    /// How many of the rest are of a revision that is unknown.
    pub unchecked: usize,
}

type Cache = Mutex<HashMap<PathBuf, (Listed, Option<Arc<Reading>>)>>;

pub(super) struct Saves {
    pub listing: Arc<Listing>,
    opened: Vec<Source>,
    cache: Arc<Cache>,
    table: Arc<SaveTable>,
    judging: Latest<SaveTable>,
    invalidated: usize,
    /// How many saves needed a decision when the banner was dismissed.
    dismissed_at: Option<usize>,
}

impl SaveRow {
    /// Whether it is a watched save of this game that `scene` makes the game refuse.
    pub fn is_invalidated(&self, scene: &Scene, former_ids: &[smol_str::SmolStr]) -> bool {
        self.reading.header.as_ref().is_some_and(|header| {
            let is_ours = header.game_id == *scene.game_id() || former_ids.contains(&header.game_id);
            self.place != Place::Opened && is_ours && header.fingerprint != scene.fingerprint().as_str()
        })
    }
}

impl SaveTable {
    pub fn row(&self, path: &Path) -> Option<&SaveRow> {
        self.by_path.get(path).map(|&index| &self.rows[index])
    }

    fn new(rows: Vec<SaveRow>, desk: Option<Arc<SaveJudge>>) -> Self {
        let by_path = rows.iter().enumerate().map(|(index, row)| (row.source.path.clone(), index)).collect();
        Self { impact: desk.as_ref().map(|desk| impact(desk, &rows)), rows, by_path, desk }
    }
}

fn impact(desk: &SaveJudge, rows: &[SaveRow]) -> Impact {
    let (mut impact, mut revisions) = (Impact::default(), HashMap::new());
    for row in rows.iter().filter(|row| row.is_invalidated(&desk.scene, &[])) {
        match (
            row.reading.own(),
            row.judged.as_ref().is_some_and(|(verdict, _)| {
                verdict.is_safe && verdict.progress != Some(crate::engine::proof::Progress::Undecided)
            }),
        ) {
            (_, false) => impact.troubled += 1,
            (None, true) => impact.unchecked += 1,
            _ => {}
        }
        row.reading
            .own()
            .into_iter()
            .for_each(|(old, _)| revisions.entry(old.fingerprint()).or_insert((0, old)).0 += 1);
    }
    let commonest = revisions.into_iter().max_by_key(|&(fingerprint, (count, _))| (count, fingerprint));
    impact.since =
        commonest.map(|(fingerprint, (_, old))| (fingerprint.to_string(), desk.changes_since(old).summary()));
    impact
}

impl Saves {
    pub fn new(wake: &Wake) -> Self {
        let (listing, cache, table) = Default::default();
        Self {
            listing,
            opened: Vec::new(),
            cache,
            table,
            judging: Latest::new("saves", wake),
            invalidated: 0,
            dismissed_at: None,
        }
    }

    pub fn has_unknown_revisions(&self) -> bool {
        self.table
            .rows
            .iter()
            .any(|row| row.judged.as_ref().is_some_and(|(verdict, _)| verdict.has(Code::RenamesUnchecked)))
    }

    pub fn is_busy(&self) -> bool {
        self.judging.is_busy()
    }
}

/// Reads a file unless it is known. `None` if nothing about it suggests a save, since a folder may hold any JSON.
fn read(desk: &SaveJudge, cache: &Cache, file: &Listed) -> Option<Arc<Reading>> {
    let known = lock(cache).get(&file.path).filter(|(listed, _)| listed == file).map(|(_, reading)| reading.clone());
    if let Some(known) = known.filter(|known| !known.as_ref().is_some_and(|reading| desk.can_read_more(reading))) {
        return known;
    }
    let bytes = Source::file(&file.path).read();
    let reading = desk.read(bytes.as_deref());
    let claims_to_be = || bytes.is_ok_and(|bytes| memchr::memmem::find(&bytes, b"\"save_version\"").is_some());
    let is_named_so =
        file.is_slot || file.place != Place::Own || disk::file_name(&file.path).to_lowercase().contains(".save");
    let is_save =
        reading.header.is_some() || reading.is_sealed || (!reading.is_scene() && (is_named_so || claims_to_be()));
    let reading = is_save.then(|| Arc::new(reading));
    lock(cache).insert(file.path.clone(), (file.clone(), reading.clone()));
    reading
}

fn judge(
    desk: &Arc<SaveJudge>,
    revisions: &Revisions,
    cache: &Cache,
    (listing, opened): (&Listing, &[Source]),
    reply: &Reply<SaveTable>,
) {
    let goes_on = || !reply.cancel.is_cancelled();
    revisions.forget_misses();
    let visitors: std::collections::HashSet<&PathBuf> = opened.iter().map(|source| &source.path).collect();
    let watched = |file: &Listed| {
        // A player's file may lie beside the slots, and must not be migrated in place like one.
        if file.place == Place::Own && !file.is_slot && visitors.contains(&file.path) {
            return None;
        }
        Some((
            Source::file(&file.path).below(&file.relative),
            file.place,
            read(desk, cache, Some(file).filter(|_| goes_on())?)?,
        ))
    };
    let visiting = |source: &Source| {
        let reading = goes_on().then(|| desk.read(source.read().as_deref()))?;
        (source.is_named || !reading.is_scene()).then(|| (source.clone(), Place::Opened, Arc::new(reading)))
    };
    let (watched, visiting) = (spread(&listing.files, cores(), watched), spread(opened, cores(), visiting));
    let mut paths = std::collections::HashSet::new();
    let read: Vec<_> = watched
        .into_iter()
        .chain(visiting)
        .flatten()
        .filter(|(source, ..)| paths.insert(source.path.clone()))
        .collect();
    let row = |(source, place, reading): &(Source, Place, Arc<Reading>), judged| SaveRow {
        source: source.clone(),
        place: *place,
        reading: reading.clone(),
        judged,
    };

    let mut kept = std::collections::HashSet::new();
    for (scene, _) in
        read.iter().filter_map(|(.., reading)| reading.own()).filter(|(scene, _)| kept.insert(scene.fingerprint()))
    {
        revisions.keep(scene).ok();
    }
    if !goes_on() {
        return;
    }
    lock(cache).retain(|path, (_, reading)| reading.is_none() || paths.contains(path));
    reply.send(SaveTable::new(read.iter().map(|it| row(it, None)).collect(), None));
    let rows = spread(&read, cores(), |it @ (source, _, reading)| {
        let verdict = goes_on().then(|| desk.verdict(reading));
        let tally = verdict.as_ref().map(|it| Tally::of(desk, source.path.to_string_lossy().into_owned(), reading, it));
        row(it, verdict.zip(tally))
    });
    if goes_on() {
        reply.send(SaveTable::new(rows, Some(desk.clone())));
    }
}

impl OpenGame {
    /// The rows may hold verdicts for an earlier revision. [`judged`](Self::judged) only gives current ones.
    pub fn saves(&self) -> &Arc<SaveTable> {
        &self.saves.table
    }

    pub fn judged<'a>(&self, row: &'a SaveRow) -> Option<&'a (Verdict, Tally)> {
        row.judged.as_ref().filter(|_| self.are_verdicts_current())
    }

    pub fn are_verdicts_current(&self) -> bool {
        self.saves.table.desk.as_ref().zip(self.desk.as_ref()).is_some_and(|(then, now)| Arc::ptr_eq(then, now))
    }

    /// Why a folder of saves can't be listed.
    pub fn folder_problems(&self) -> &[Problem] {
        &self.saves.listing.problems
    }

    /// How many of this game's watched saves were made with another revision.
    pub fn invalidated(&self) -> usize {
        self.saves.invalidated
    }

    /// `None` while the saves are being judged.
    pub fn impact(&self) -> Option<&Impact> {
        self.saves.table.impact.as_ref().filter(|_| self.are_verdicts_current())
    }

    /// The [cost](Self::cost), unless the user has dismissed it and no more saves have come to need a decision.
    pub fn banner(&self) -> Option<String> {
        let is_news = |seen: usize| self.saves.table.impact.as_ref().is_some_and(|impact| impact.troubled > seen);
        self.cost().filter(|_| self.saves.dismissed_at.is_none_or(is_news))
    }

    /// What changed and what it costs, while any save is invalidated.
    pub fn cost(&self) -> Option<String> {
        let count = Some(self.invalidated()).filter(|&count| count > 0)?;
        let (impact, them) = (self.impact(), if count == 1 { "it" } else { "them" });
        let change =
            impact.and_then(|impact| impact.since.as_ref()).map_or("The scene has changed", |(_, summary)| summary);
        let cost = match impact {
            None => "Checking what that costs…".to_owned(),
            Some(Impact { troubled: 1, .. }) => format!("{} needs a decision.", if count == 1 { "It" } else { "One" }),
            Some(Impact { troubled: troubled @ 2.., .. }) => format!("{} need a decision.", words::number(*troubled)),
            Some(_)
                if !self.former_ids.is_empty()
                    && self.saves.table.rows.iter().any(|row| self.is_of_former_game(row)) =>
            {
                "The game id changed, which can't be migrated.".to_owned()
            }
            Some(Impact { unchecked: 1.., .. }) => {
                "All ids still exist, but an old revision is unknown, so renames went unchecked.".to_owned()
            }
            Some(_) => format!("Migrating {them} loses nothing."),
        };
        Some(format!("{change}: the game will refuse {}. {cost}", words::count(count, "save")))
    }

    fn is_of_former_game(&self, row: &SaveRow) -> bool {
        self.scene().is_some_and(|scene| row.is_invalidated(scene, &self.former_ids) && !row.is_invalidated(scene, &[]))
    }

    pub(super) fn judge_saves(&mut self) {
        self.count_invalidated();
        let Some(desk) = self.desk.clone() else { return };
        let (cache, listing, opened) =
            (self.saves.cache.clone(), self.saves.listing.clone(), self.saves.opened.clone());
        let revisions = self.revisions.clone();
        self.saves.judging.start(move |reply| judge(&desk, &revisions, &cache, (&listing, &opened), reply));
    }

    pub(super) fn poll_saves(&mut self) {
        while let Some(table) = self.saves.judging.take() {
            // Rows without verdicts would only make the table flicker, unless they are the first news of a file.
            if table.desk.is_some() || table.rows.len() != self.saves.table.rows.len() {
                let old = std::mem::replace(&mut self.saves.table, Arc::new(table));
                // Freeing thousands of rows would hold up a frame.
                rayon::spawn(move || drop(old));
                self.count_invalidated();
                self.reinspect_if_changed();
                if let Some((troubled, seen)) = self.impact().map(|it| it.troubled).zip(self.saves.dismissed_at) {
                    self.saves.dismissed_at = Some(seen.min(troubled));
                }
            }
        }
    }

    fn count_invalidated(&mut self) {
        let is_invalidated =
            |row: &&SaveRow| self.scene().is_some_and(|scene| row.is_invalidated(scene, &self.former_ids));
        self.saves.invalidated = self.saves.table.rows.iter().filter(is_invalidated).count();
    }

    pub(super) fn handle_saves(&mut self, command: SavesCommand) {
        match command {
            SavesCommand::Watch(folder) | SavesCommand::Unwatch(folder) if folder == self.slot.folder() => {}
            SavesCommand::Watch(folder) => {
                self.folders.retain(|known| *known != disk::absolute(&folder));
                self.folders.push(disk::absolute(&folder));
                self.rewatch();
            }
            SavesCommand::Unwatch(folder) => {
                self.folders.retain(|known| *known != folder);
                self.rewatch();
            }
            SavesCommand::Open(paths) => {
                let gather =
                    move || Ok(sources::gather(&Vec::from_iter(paths.iter().map(|path| disk::absolute(path)))).sources);
                self.write("", gather, Self::visit);
            }
            SavesCommand::Paste(text) => {
                let name =
                    format!("Pasted text {}", self.saves.opened.iter().filter(|source| !source.is_file()).count() + 1);
                self.visit(vec![Source::in_memory(name.as_ref(), text.as_bytes())]);
            }
            SavesCommand::CloseOpened => {
                self.saves.opened.clear();
                self.inspect_source(None);
                self.judge_saves();
            }
            SavesCommand::Inspect(path) => {
                let source = self.saves.table.row(&path).map_or_else(|| Source::file(&path), |row| row.source.clone());
                self.inspect_source(Some(source));
                self.focus = Some(Focus::Saves);
            }
            SavesCommand::PlayerRuns(release) => self.inspect_for(release),
            SavesCommand::PlayInspected => self.play_inspected(),
            SavesCommand::SaveFixed(repair, path) => self.save_fixed(repair, path),
            SavesCommand::UseKey(path) => {
                self.write("Couldn't use the key", move || Ok(Key::open(&path)?), Self::use_key)
            }
            SavesCommand::Migrate { folder, drop_missing } => self.migrate(folder, drop_missing),
            SavesCommand::Undo => self.undo_writing(),
            SavesCommand::DismissBanner => {
                self.saves.dismissed_at = Some(self.impact().map_or(0, |impact| impact.troubled))
            }
        }
    }

    fn use_key(&mut self, key: Key) {
        (self.key, self.loading.queue.store.key) = (Some(key.clone()), Some(key));
        self.say(Tone::Good, "The key is in use until the game is closed. It isn't stored anywhere.");
        let offered = self.loading.offer.take().map(|offer| offer.path);
        self.renew_desk(self.scene().cloned());
        self.load(offered);
    }

    fn visit(&mut self, sources: Vec<Source>) {
        let Some(first) = sources.first().cloned() else {
            return self.say(Tone::Warning, "There is no .json file in that.");
        };
        self.say(
            Tone::Plain,
            format!("Opened {}. The originals are never changed.", words::count(sources.len(), "file")),
        );
        self.saves.opened.splice(..0, sources);
        self.focus = Some(Focus::Saves);
        self.inspect_source(Some(first));
        self.judge_saves();
    }
}
