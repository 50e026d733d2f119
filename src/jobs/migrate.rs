//! Migration: a plan that says what becomes of each save, and carrying out exactly that plan.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::inspect::repair::save_file;
use super::inspect::saves::{self, Batch, Judged, Tick};
use crate::engine::document::Limit;
use crate::engine::playtest::script;
use crate::engine::problem::{Code, Problem, Problems};
use crate::engine::proof::{Limits, Route};
use crate::engine::save::{Save, seal};
use crate::engine::scene::{Scene, sha256_hex};
use crate::engine::triage::{Reading, SaveJudge, Status};
use crate::store::background::spread;
use crate::store::disk;
use crate::store::machine::threads_for_writing;
use crate::store::slots::{Migration, Store};
use crate::store::sources::{Gathered, Source};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Destination {
    /// Under the source's own relative path. No different file is ever overwritten.
    Folder(PathBuf),
    /// Over the original, which is first kept beside it for good.
    InPlace,
}

#[derive(Clone, Debug)]
pub struct Plan {
    pub destination: Destination,
    pub batch: Batch<Planned>,
}

#[derive(Clone, Debug)]
pub struct Planned {
    pub source: Source,
    /// For a save that is left behind, the verdict's first problem says why.
    pub judged: Judged,
    pub action: Action,
    /// Its own revision, if that is known.
    own: Option<Arc<Scene>>,
    is_sealed: bool,
    /// Of the file as it was judged.
    original_hash: String,
    /// Of a current save's text, without any seal. Such a save is copied as it is.
    current_hash: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    Write(PathBuf),
    /// That file has the very same save, from an earlier run or from another save of this plan.
    AlreadyThere(PathBuf),
    /// It is current, and stays where it is.
    NeedsNothing,
    LeaveBehind,
}

/// A file that a migration wrote, and what it takes to undo that.
#[derive(Clone, Debug)]
pub struct Written {
    path: PathBuf,
    hash: String,
    /// The kept original of a file that was migrated in place.
    original: Option<PathBuf>,
}

/// Decides everything, and writes nothing. With `drop_missing`, a conflict is written without what is gone.
pub fn plan(
    judge: &SaveJudge,
    files: &Gathered,
    destination: Destination,
    drop_missing: bool,
    limits: &Limits,
    tick: Tick<'_>,
) -> Plan {
    let mut batch = saves::for_each_save(judge, files, tick, |source, bytes, reading| {
        let mut judged = saves::judge_one(judge, source, reading, limits);
        if drop_missing {
            judged.verdict.drop_missing(judge, reading, limits);
        }
        Planned::new(judge, source, bytes.unwrap_or_default(), reading, judged, &destination)
    });
    settle_shared_names(judge, &mut batch.saves);
    Plan { destination, batch }
}

/// Writes what the plan says, with the judge that made it. A save whose write fails is left behind in the plan, with
/// the reason.
pub fn carry_out(judge: &SaveJudge, plan: &mut Plan, tick: Tick<'_>) -> Vec<Written> {
    let outcomes = spread(&plan.batch.saves, threads_for_writing(), |save| {
        let outcome = match &save.action {
            Action::Write(path) => Some(write(judge, save, path, &plan.destination)),
            _ => None,
        };
        tick();
        outcome
    });
    let mut written = Vec::new();
    for (save, outcome) in plan.batch.saves.iter_mut().zip(outcomes) {
        match (outcome, &save.action) {
            (Some(Ok(file)), _) => written.push(file),
            (Some(Err(problem)), _) => save.leave_behind(problem),
            (None, Action::AlreadyThere(path)) if !path.exists() => save.leave_behind(Code::WriteFailed.into()),
            (None, _) => {}
        }
    }
    written
}

/// Puts back the originals and removes the copies. A file that has changed since is left alone.
pub fn undo(written: &[Written], store: &Store, scene: &Scene) -> Result<(), Problems> {
    let undo_one = |Written { path, hash, original }: &Written| match original {
        Some(original) => store.put(path, scene, &disk::read(original, Limit::SAVE)?, hash),
        None if sha256_hex(&disk::read(path, Limit::SAVE)?) == *hash => disk::remove(path),
        None => Err(Problem::from(Code::FileChanged).in_file(path)),
    };
    let mut problems = Vec::new();
    for file in written {
        problems.extend(undo_one(file).err());
    }
    Problems::check(problems)
}

/// A slot's script as steps of the judge's scene, by way of the save's `own` revision if that is known.
pub fn carried_route(judge: &SaveJudge, own: Option<&Arc<Scene>>, lines: &[String]) -> Option<Route> {
    let by_way_of = |own: &Arc<Scene>| {
        let upgrade = judge.history.upgrade(own);
        script::route(own, lines)?.into_iter().map(|step| upgrade.kept(step.into())?.as_step()).collect()
    };
    own.and_then(by_way_of).or_else(|| script::route(&judge.scene, lines))
}

impl Planned {
    /// The file that has the migrated save, once the plan is carried out.
    pub fn target(&self) -> Option<&Path> {
        if let Action::Write(path) | Action::AlreadyThere(path) = &self.action { Some(path) } else { None }
    }

    fn new(
        judge: &SaveJudge,
        source: &Source,
        bytes: &[u8],
        reading: &Reading,
        judged: Judged,
        destination: &Destination,
    ) -> Self {
        let current_hash = if judged.verdict.status == Status::Current { plain_hash(judge, bytes) } else { None };
        let mut save = Self {
            source: source.clone(),
            judged,
            action: Action::LeaveBehind,
            own: reading.own().map(|(own, _)| own.clone()),
            is_sealed: reading.is_sealed,
            original_hash: sha256_hex(bytes),
            current_hash,
        };
        match save.choose_action(judge, destination) {
            Ok(action) => save.action = action,
            Err(problem) => save.leave_behind(problem),
        }
        save
    }

    fn choose_action(&self, judge: &SaveJudge, destination: &Destination) -> Result<Action, Problem> {
        let verdict = &self.judged.verdict;
        match destination {
            _ if !verdict.is_safe => Ok(Action::LeaveBehind),
            Destination::InPlace if verdict.status == Status::Current => Ok(Action::NeedsNothing),
            Destination::InPlace if self.source.is_file() => Ok(Action::Write(self.source.path.clone())),
            Destination::InPlace => Err(Problem::new(
                Code::NotAFile,
                "A save inside a zip can't be changed in place. Migrate it to a folder.",
            )),
            Destination::Folder(folder) => {
                let path = folder.join(&self.source.relative);
                if path.symlink_metadata().is_err() {
                    Ok(Action::Write(path))
                } else if self.is_in(judge, &path) {
                    Ok(Action::AlreadyThere(path))
                } else {
                    Err(Problem::from(Code::FileExists).in_file(&path))
                }
            }
        }
    }

    /// Each sealing gives other bytes, so this goes by what is inside.
    fn is_in(&self, judge: &SaveJudge, path: &Path) -> bool {
        let Ok(bytes) = disk::read(path, Limit::SAVE) else { return false };
        seal::is_sealed(&bytes) == self.is_sealed && plain_hash(judge, &bytes) == Some(self.result_hash(judge))
    }

    /// Of what is written, before any sealing.
    fn result_hash(&self, judge: &SaveJudge) -> String {
        let migrated = |state| sha256_hex(Save::of(&judge.scene, state).to_text().as_bytes());
        self.current_hash.clone().or_else(|| self.judged.verdict.state.as_ref().map(migrated)).unwrap_or_default()
    }

    fn leave_behind(&mut self, why: Problem) {
        self.action = Action::LeaveBehind;
        self.judged.tally.cause = why.code.as_str();
        self.judged.verdict.problems.insert(0, why);
    }
}

fn plain_hash(judge: &SaveJudge, bytes: &[u8]) -> Option<String> {
    Some(sha256_hex(&seal::plain(bytes, judge.key.as_ref()).ok()?))
}

/// Of the saves that would be written to one file, the first gets it.
fn settle_shared_names(judge: &SaveJudge, saves: &mut [Planned]) {
    let result = |save: &Planned| (save.result_hash(judge), save.is_sealed);
    let mut claims: HashMap<PathBuf, &Planned> = HashMap::new();
    for save in saves {
        let Action::Write(path) = save.action.clone() else { continue };
        match claims.get(&path) {
            None => {
                claims.insert(path, save);
            }
            Some(first) if result(first) == result(save) => save.action = Action::AlreadyThere(path),
            Some(_) => {
                let message = "Another of these saves has the same name. Migrate them to different folders.";
                save.leave_behind(Problem::new(Code::FileExists, message).in_file(&path));
            }
        }
    }
}

fn write(judge: &SaveJudge, save: &Planned, path: &Path, destination: &Destination) -> Result<Written, Problem> {
    let original = save.source.read()?;
    if sha256_hex(&original) != save.original_hash {
        return Err(Problem::from(Code::FileChanged).in_file(&save.source.path));
    }
    let verdict = &save.judged.verdict;
    let state = verdict.state.as_ref().ok_or(Code::WriteFailed)?;
    let bytes =
        if verdict.status == Status::Current { original.clone() } else { save_file(judge, state, save.is_sealed)? };
    let kept = match destination {
        Destination::InPlace => {
            let store = Store { key: judge.key.clone(), keeps_originals: true, ..Store::default() };
            let migration = Migration { original: &original, migrated: &bytes, state };
            store.migrate(path, &judge.scene, migration, |lines| carried_route(judge, save.own.as_ref(), lines))?;
            Some(disk::kept_copy(path, &original))
        }
        Destination::Folder(_) => {
            disk::create_folder(disk::folder_of(path))?;
            disk::write_once(path, &bytes)?;
            None
        }
    };
    Ok(Written { path: path.to_owned(), hash: sha256_hex(&bytes), original: kept })
}
