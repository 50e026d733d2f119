//! One verdict for each of many saves.

use std::fmt;
use std::path::PathBuf;

use crate::engine::problem::Problem;
use crate::engine::proof::Limits;
use crate::engine::triage::{OtherFile, Reading, SaveJudge, Tally, Verdict};
use crate::store::background::{cores, spread};
use crate::store::disk;
use crate::store::sources::{Gathered, Source};

/// Called once for each file that has been dealt with, from any thread.
pub type Tick<'a> = &'a (dyn Fn() + Sync);

#[derive(Clone, Debug)]
pub struct Batch<T> {
    pub saves: Vec<T>,
    /// Sorted by path.
    pub passed_over: Vec<PassedOver>,
}

#[derive(Clone, Debug)]
pub struct Judged {
    pub tally: Tally,
    pub verdict: Verdict,
}

/// A file of a folder or a zip that gets no verdict.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PassedOver {
    pub path: PathBuf,
    pub why: NoSave,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoSave {
    /// It lies beside its save.
    Backup,
    Scene,
    OtherFile(OtherFile),
    Unreadable,
    HoldsNone,
}

/// Judges every save among the files. A verdict's state is left out, so that memory doesn't grow with the saves.
pub fn judge_all(judge: &SaveJudge, files: &Gathered, tick: Tick<'_>) -> Batch<Judged> {
    for_each_save(judge, files, tick, |source, _, reading| {
        let mut judged = judge_one(judge, source, reading, &judge.limits);
        judged.verdict.state = None;
        judged
    })
}

/// If a good backup lies beside a damaged save, its first problem says so.
pub fn judge_one(judge: &SaveJudge, source: &Source, reading: &Reading, limits: &Limits) -> Judged {
    let mut verdict = Verdict::of(judge, reading, limits);
    if verdict.is_damaged()
        && let Some(backup) = source.backup()
    {
        let backup_reading = Reading::of(judge, backup.read().as_deref());
        verdict.note_backup(&disk::file_name(&backup.path), &Verdict::of(judge, &backup_reading, limits));
    }
    let tally = Tally::of(judge, source.path.to_string_lossy().into_owned(), reading, &verdict);
    Judged { tally, verdict }
}

/// Why a file that has been read gets no verdict. One that the user named always does, and so does any `*.json` but a
/// scene, since it may be what is left of a save.
pub fn why_passed_over(judge: &SaveJudge, source: &Source, reading: &Reading) -> Option<NoSave> {
    if source.is_named || reading.holds_save() {
        return None;
    }
    if reading.is_scene() {
        return Some(NoSave::Scene);
    }
    let holds_save = |backup: Source| Reading::of(judge, backup.read().as_deref()).holds_save();
    if disk::has_extension(&source.path, "json") || source.backup().is_some_and(holds_save) {
        return None;
    }
    Some(match reading.other_file() {
        Some(other) => NoSave::OtherFile(other),
        None if reading.is_unreadable() => NoSave::Unreadable,
        None => NoSave::HoldsNone,
    })
}

/// Reads the files on all cores, and does `work` for each save with its bytes.
pub fn for_each_save<T: Send>(
    judge: &SaveJudge,
    files: &Gathered,
    tick: Tick<'_>,
    work: impl Fn(&Source, Result<&[u8], &Problem>, &Reading) -> T + Sync,
) -> Batch<T> {
    let outcomes = spread(&files.sources, cores(), |source| {
        let bytes = source.read();
        let reading = Reading::of(judge, bytes.as_deref());
        let outcome = match why_passed_over(judge, source, &reading) {
            Some(why) => Err(why),
            None => Ok(work(source, bytes.as_deref(), &reading)),
        };
        tick();
        outcome
    });
    let mut passed_over: Vec<PassedOver> =
        files.backups.iter().map(|path| PassedOver { path: path.clone(), why: NoSave::Backup }).collect();
    for (source, outcome) in files.sources.iter().zip(&outcomes) {
        if let Err(why) = outcome {
            passed_over.push(PassedOver { path: source.path.clone(), why: *why });
        }
    }
    passed_over.sort_by(|a, b| a.path.cmp(&b.path));
    Batch { saves: outcomes.into_iter().filter_map(Result::ok).collect(), passed_over }
}

impl fmt::Display for NoSave {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Backup => f.write_str("a backup beside its save"),
            Self::Scene => f.write_str("a scene"),
            Self::OtherFile(other) if other.is_zip() => f.write_str("a zip, which has to be opened by itself"),
            Self::OtherFile(other) => f.write_str(&other.name()),
            Self::Unreadable => f.write_str("too large, or can't be read"),
            Self::HoldsNone => f.write_str("holds no save"),
        }
    }
}
