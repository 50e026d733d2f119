//! Loading a save to play on, and autosaving.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::inspect;
use super::migrate::carried_route;
use crate::engine::document::Limit;
use crate::engine::game::State;
use crate::engine::playtest::script;
use crate::engine::problem::{Code, Problem, Problems};
use crate::engine::proof::{Limits, Progress, Route};
use crate::engine::revision::Revision;
use crate::engine::save::{self, Save, seal};
use crate::engine::triage::ticket::SaveFile;
use crate::engine::triage::{SaveJudge, Status};
use crate::engine::upgrade::AppliedRule;
use crate::store::disk::{self, FolderLock};
use crate::store::project::{Home, Revisions};
use crate::store::scenes;
use crate::store::slots::{self, Store};
use crate::store::sources::Source;

/// An autosave only needs to know roughly, and the next write waits for it.
const AUTOSAVE_TIME: Duration = Duration::from_millis(50);
const MIGRATED: &str = "It was migrated, and the game itself would refuse the file, which is untouched.";

/// The first step of a load.
#[derive(Debug)]
pub enum Checked {
    Playable(Playable),
    Offer(Offer),
}

/// A save that is ready to be swapped in.
#[derive(Debug)]
pub struct Playable {
    pub path: PathBuf,
    pub state: State,
    pub is_sealed: bool,
    /// From a new game to the state, if the slot has kept it.
    pub route: Option<Route>,
    pub seconds_played: u64,
    /// Why the game itself would refuse it.
    pub remark: Option<String>,
}

/// A save that can't be loaded as it is, and what can be done about it.
#[derive(Debug)]
pub struct Offer {
    pub path: PathBuf,
    pub problems: Vec<Problem>,
    pub backup: Option<PathBuf>,
    /// What would be left of it.
    pub rest: Option<Playable>,
}

impl Offer {
    pub fn needs_key(&self) -> bool {
        self.problems.iter().any(|problem| matches!(problem.code, Code::Sealed | Code::SealBroken))
    }
}

/// Reads a slot, and migrates it in memory if that needs no decision.
pub fn check(judge: &SaveJudge, store: &Store, path: &Path) -> Result<Checked, Problems> {
    let scene = &judge.scene;
    let opened = store.open(path)?;
    let lines = opened.route.as_deref();
    let is_sealed = seal::is_sealed(&opened.bytes);
    let playable = |state: State, route: Option<Route>, remark: Option<String>| Playable {
        path: path.to_owned(),
        route: route.filter(|route| State::after(scene, route).as_ref() == Some(&state)),
        state,
        is_sealed,
        seconds_played: opened.seconds_played,
        remark,
    };

    let plain = seal::plain(&opened.bytes, judge.key.as_ref()).map_err(Problems::from);
    let refusal = match plain.and_then(|plain| save::read(&plain, scene)) {
        Ok(loaded) => {
            let route = lines.and_then(|lines| script::route(scene, lines));
            let remark = loaded.notice.map(|notice| notice.message);
            return Ok(Checked::Playable(playable(loaded.state, route, remark)));
        }
        Err(problems) => problems.in_file(path),
    };

    let ticket = inspect::open(judge, &Source::file(path).with_content(&opened.bytes), &judge.limits);
    let has_good_backup = ticket.backup.is_some_and(|backup| backup.verdict.is_safe);
    let backup = if has_good_backup { Source::file(path).backup().map(|backup| backup.path) } else { None };
    let SaveFile { reading, verdict, .. } = ticket.sent;
    let rest = match (verdict.status, verdict.state) {
        (Status::Migratable | Status::Conflict, Some(state)) => {
            let route = lines.and_then(|lines| carried_route(judge, reading.own().map(|(own, _)| own), lines));
            Some(playable(state, route, Some(migration_remark(&verdict.rules))))
        }
        _ => None,
    };
    match rest {
        Some(whole) if verdict.is_safe => Ok(Checked::Playable(whole)),
        None if backup.is_none() && !is_sealed => Err(refusal),
        rest => Ok(Checked::Offer(Offer { path: path.to_owned(), problems: verdict.problems, backup, rest })),
    }
}

fn migration_remark(rules: &[AppliedRule]) -> String {
    if rules.is_empty() {
        return MIGRATED.to_owned();
    }
    let sentences: Vec<String> = rules.iter().map(AppliedRule::sentence).collect();
    format!("Upgrade rules changed it: {} {MIGRATED}", sentences.join(" "))
}

/// As much of a player's save as has a place in the scene.
pub fn check_leniently(judge: &SaveJudge, source: &Source) -> Result<Checked, Problems> {
    let SaveFile { reading, verdict, .. } = inspect::open(judge, source, &judge.limits).subject().clone();
    let Some(state) = verdict.state else {
        let nothing = || Problem::new(Code::WrongShape, "That file has no state that can be played.");
        return Err(verdict.problems.into_iter().next().unwrap_or_else(nothing).into());
    };
    let path = source.path.clone();
    let is_sealed = reading.is_sealed;
    Ok(Checked::Playable(Playable { path, state, is_sealed, route: None, seconds_played: 0, remark: None }))
}

pub fn autosave_folder(scene_path: &Path, home: &Home) -> PathBuf {
    home.game(scene_path).join("autosaves")
}

/// Adds an autosave. Its revision is kept beside it, for as long as an autosave has it.
pub fn autosave(judge: &SaveJudge, state: &State, folder: &Path) -> Result<(), Problem> {
    let limits = Limits { time: AUTOSAVE_TIME, ..judge.limits.clone() };
    let progress = judge.judge().map_or(Progress::Undecided, |prover| prover.progress(state, &limits));
    let revisions = revisions_beside(folder);
    disk::create_folder(&revisions)?;
    // Another window may be between keeping a revision and writing its autosave.
    let _lock = FolderLock::take(&revisions)?;
    let own = revisions.join(format!("{}.json", judge.scene.fingerprint()));
    if !own.exists() {
        disk::write(&own, judge.scene.draft().to_text().as_bytes())?;
    }
    slots::autosave(folder, &judge.scene, state, progress)?;
    drop_unneeded_revisions(folder)
}

fn revisions_beside(autosaves: &Path) -> PathBuf {
    autosaves.with_file_name("autosaved-revisions")
}

fn drop_unneeded_revisions(autosaves: &Path) -> Result<(), Problem> {
    let revisions = revisions_beside(autosaves);
    let mut kept = disk::list(&revisions)?;
    kept.retain(|path| disk::has_extension(path, "json"));
    if kept.len() <= 1 {
        return Ok(());
    }
    let mut needed = HashSet::new();
    for autosave in slots::autosaves(autosaves) {
        // One that can't be read just now may need any of them.
        let Some(path) = revision_of(&autosave.path) else { return Ok(()) };
        needed.insert(path);
    }
    for path in kept.iter().filter(|&path| !needed.contains(path)) {
        disk::remove(path)?;
    }
    Ok(())
}

/// Where the revision of an autosave is kept.
fn revision_of(autosave: &Path) -> Option<PathBuf> {
    let revisions = revisions_beside(disk::folder_of(autosave));
    if !revisions.is_dir() {
        return None;
    }
    let save: Save = serde_json::from_slice(&disk::read(autosave, Limit::SAVE).ok()?).ok()?;
    Some(revisions.join(format!("{}.json", save.scene_fingerprint)))
}

/// Makes the revision of an autosave known, if it is kept beside it.
pub fn recall_revision(autosave: &Path, revisions: &Revisions) {
    if let Some(path) = revision_of(autosave)
        && let Ok(file) = scenes::open(&path)
    {
        revisions.add(Revision::unnamed(file.scene));
    }
}
