//! Migrating the saves of the table.

use std::path::{Path, PathBuf};

use super::outcome::{Outbox, Outcome};
use super::saves::Saves;
use super::status::{Status, Tone};
use super::watch::Place;
use super::work::Shared;
use crate::engine::document::Limit;
use crate::engine::problem::{Code, Problem, words};
use crate::engine::scene::sha256_hex;
use crate::engine::triage::{self, SaveJudge, Verdict};
use crate::jobs::migrate::Destination;
use crate::store::disk;
use crate::store::sources::Source;
use crate::workbench::jobs::on_disk;
use crate::workbench::jobs::undo::{Migrated, Undoable};

/// The user's own slots in place, and with a `folder` all other saves to it.
pub(super) fn start(
    judge: Shared<SaveJudge>,
    scene_path: &Path,
    saves: &Saves,
    folder: Option<PathBuf>,
    drop_missing: bool,
    out: &mut Outbox,
) {
    if let Some(problem) = judge.decisions.problems.first() {
        return out.fail("Couldn't migrate, since the project folder can't be read", problem.clone());
    }
    let due = due_saves(saves, folder.as_deref());
    let scene_path = scene_path.to_owned();
    out.say(Tone::Plain, "Migrating…");
    out.run_long("Couldn't migrate", move |_| {
        on_disk::require(&judge.scene, &scene_path)?;
        let mut written = Vec::new();
        let mut left_behind = Vec::new();
        for (source, destination) in &due {
            match migrate(&judge, source, destination, drop_missing) {
                Ok(file) => written.extend(file),
                Err(problem) => left_behind.push(problem.in_file(&source.path)),
            }
        }
        let status = summary(written.len(), &left_behind);
        Ok(Outcome::Wrote(status, (!written.is_empty()).then_some(Undoable::Migration(written))))
    });
}

fn due_saves(saves: &Saves, folder: Option<&Path>) -> Vec<(Source, Destination)> {
    let mut due = Vec::new();
    for row in &saves.table().rows {
        let destination = match folder {
            _ if row.place == Place::Own => Destination::InPlace,
            Some(folder) => Destination::Folder(folder.to_owned()),
            None => continue,
        };
        if saves.verdict(row).is_none_or(is_old) {
            due.push((row.source.clone(), destination));
        }
    }
    due
}

fn is_old(verdict: &Verdict) -> bool {
    matches!(verdict.status, triage::Status::Migratable | triage::Status::Conflict)
}

/// `None` for a save that needs nothing, or whose migration is there already.
fn migrate(
    judge: &SaveJudge,
    source: &Source,
    destination: &Destination,
    drop_missing: bool,
) -> Result<Option<Migrated>, Problem> {
    let bytes = source.read()?;
    let reading = judge.read(Ok(&bytes));
    let mut verdict = judge.verdict(&reading);
    if !is_old(&verdict) {
        return Ok(None);
    }
    if drop_missing {
        judge.drop_missing(&mut verdict);
    }
    let was_there = matches!(destination, Destination::Folder(folder) if folder.join(&source.relative).exists());
    let Some(path) = judge.migrate(source, (&bytes, &reading), &verdict, destination)? else {
        let reason = verdict.problems.into_iter().find(|problem| problem.code != Code::OtherRevision);
        return reason.map_or(Ok(None), Err);
    };
    if was_there {
        return Ok(None);
    }
    let backup = (*destination == Destination::InPlace).then(|| disk::kept_copy(&path, &bytes));
    Ok(Some(Migrated { hash: sha256_hex(&disk::read(&path, Limit::SAVE)?), path, backup }))
}

fn summary(written: usize, left_behind: &[Problem]) -> Status {
    let migrated = words::count(written, "save");
    let Some(first) = left_behind.first() else { return Status::new(Tone::Good, format!("Migrated {migrated}.")) };
    let left = words::number(left_behind.len());
    let file = first.file.as_deref().map(disk::file_name).unwrap_or_default();
    Status::new(Tone::Warning, format!("Migrated {migrated}, and left {left} behind. {file}: {}", first.message))
}
