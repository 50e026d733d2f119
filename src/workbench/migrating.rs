//! Migrating the saves of the table, and taking back that or another write.

use std::path::PathBuf;

use super::{OpenGame, Place, Tone};
use crate::engine::document::Limit;
use crate::engine::problem::{Code, Problem, words};
use crate::engine::scene::sha256_hex;
use crate::engine::triage::{SaveJudge, Status, Verdict};
use crate::jobs::migrate::Destination;
use crate::store::disk;
use crate::store::slots::Removed;
use crate::store::sources::Source;

#[derive(Debug)]
pub(super) enum Undoable {
    Deletion(Removed),
    Migration(Vec<Written>),
    /// The file, and the picture that it held before.
    Backdrop(PathBuf, Option<Vec<u8>>),
}

#[derive(Debug)]
pub(super) struct Written {
    path: PathBuf,
    hash: String,
    /// The original, for a file that was migrated in place.
    backup: Option<PathBuf>,
}

fn is_old(verdict: &Verdict) -> bool {
    matches!(verdict.status, Status::Migratable | Status::Conflict)
}

/// `None` for a save that needs nothing, or whose migration is there already.
fn migrate(
    desk: &SaveJudge,
    source: &Source,
    destination: &Destination,
    drop_missing: bool,
) -> Result<Option<Written>, Problem> {
    let bytes = source.read()?;
    let reading = desk.read(Ok(&bytes));
    let mut verdict = desk.verdict(&reading);
    if !is_old(&verdict) {
        return Ok(None);
    }
    if drop_missing {
        desk.drop_missing(&mut verdict);
    }
    let is_there = matches!(destination, Destination::Folder(folder) if folder.join(&source.relative).exists());
    let Some(path) = desk.migrate(source, (&bytes, &reading), &verdict, destination)? else {
        return verdict.problems.into_iter().find(|it| it.code != Code::OtherRevision).map_or(Ok(None), Err);
    };
    let backup = (*destination == Destination::InPlace).then(|| disk::kept_copy(&path, &bytes));
    Ok(Some(Written { hash: sha256_hex(&disk::read(&path, Limit::SAVE)?), path, backup }).filter(|_| !is_there))
}

impl OpenGame {
    /// What [`SavesCommand::Undo`](super::SavesCommand::Undo) would take back.
    pub fn undoable(&self) -> Option<&'static str> {
        self.undoable.as_ref().map(|it| match it {
            Undoable::Deletion(_) => "Undo the deletion",
            Undoable::Migration(_) => "Undo the migration",
            Undoable::Backdrop(..) => "Undo the backdrop",
        })
    }

    pub(super) fn migrate(&mut self, folder: Option<PathBuf>, drop_missing: bool) {
        let Some(desk) = self.desk.clone() else { return };
        if !self.is_on_disk() {
            return self.say(
                Tone::Warning,
                "Fix and save the scene first. The game only loads saves of a revision that is on disk.",
            );
        }
        if let Some(problem) = desk.decisions.problems.first() {
            return self.fail("Couldn't migrate, since the project folder can't be read", problem.clone());
        }
        let is_due = |row: &&super::SaveRow| self.judged(row).is_none_or(|(verdict, _)| is_old(verdict));
        let destination = |place: Place| {
            if place == Place::Own { Some(Destination::InPlace) } else { folder.clone().map(Destination::Folder) }
        };
        let due: Vec<(Source, Destination)> = self
            .saves()
            .rows
            .iter()
            .filter(is_due)
            .filter_map(|row| Some((row.source.clone(), destination(row.place)?)))
            .collect();
        self.say(Tone::Plain, "Migrating…");
        let job =
            move || {
                Ok(Vec::from_iter(due.iter().map(|(source, to)| {
                    migrate(&desk, source, to, drop_missing).map_err(|it| it.in_file(&source.path))
                })))
            };
        self.write("", job, |game, outcomes| {
            let (mut written, mut left) = (Vec::new(), Vec::new());
            outcomes
                .into_iter()
                .for_each(|outcome| outcome.map_or_else(|problem| left.push(problem), |it| written.extend(it)));
            game.report_written(format!("Migrated {}.", words::count(written.len(), "save")));
            if let Some(first) = left.first() {
                let (migrated, file) = (
                    words::count(written.len(), "save"),
                    first.file.as_deref().map(disk::file_name).unwrap_or_default(),
                );
                game.say(
                    Tone::Warning,
                    format!(
                        "Migrated {migrated}, and left {} behind. {file}: {}",
                        words::number(left.len()),
                        first.message
                    ),
                );
            }
            game.undoable = (!written.is_empty()).then_some(Undoable::Migration(written));
        });
    }

    /// A file that has changed since is left alone.
    pub(super) fn undo_writing(&mut self) {
        let (Some(undoable), Some(scene)) = (self.undoable.take(), self.scene().cloned()) else { return };
        let store = self.loading.queue.store.clone();
        self.write_and_say("Couldn't undo all of it", move || match undoable {
            Undoable::Deletion(removed) => {
                Ok(store.undelete(&removed).map(|()| format!("{} is back.", disk::file_name(&removed.path)))?)
            }
            Undoable::Backdrop(path, before) => {
                before.map_or_else(|| disk::remove(&path), |png| disk::write(&path, &png))?;
                Ok("The backdrop is as it was.".to_owned())
            }
            Undoable::Migration(written) => {
                let undo = |Written { path, hash, backup }: &Written| match backup {
                    Some(backup) => store.put(path, &scene, &disk::read(backup, Limit::SAVE)?, hash),
                    None if sha256_hex(&disk::read(path, Limit::SAVE)?) == *hash => disk::remove(path),
                    None => Err(Problem::from(Code::FileChanged).in_file(path)),
                };
                crate::engine::problem::Problems::check(written.iter().filter_map(|it| undo(it).err()).collect())?;
                Ok(format!("Took back the migration of {}.", words::count(written.len(), "save")))
            }
        });
    }
}
