//! One save in depth.

pub mod player;
pub mod repair;
pub mod saves;

use std::path::Path;

use crate::engine::problem::{Code, Problem, words};
use crate::engine::proof::Limits;
use crate::engine::triage::ticket::{SaveFile, Seen, Ticket};
use crate::engine::triage::{self, Reading, SaveJudge, Verdict};
use crate::store::disk;
use crate::store::sources::{self, Gathered, Source};

const MOST_SAVES_NAMED: usize = 5;

/// The save that a path stands for: the file itself, or the one save in a zip.
pub fn find_save(judge: &SaveJudge, path: &Path) -> Result<Source, Problem> {
    if !sources::is_zip(path) {
        return Ok(Source::file(path));
    }
    let files = sources::gather(&[path.to_owned()]);
    if let [only] = &files.sources[..] {
        return Ok(only.clone());
    }
    let rate = |source: &Source, _: Result<&[u8], &Problem>, reading: &Reading| {
        (source.clone(), is_likely_save(source, reading))
    };
    let mut found = saves::for_each_save(judge, &files, &|| {}, rate).saves;
    if found.iter().any(|&(_, is_likely)| is_likely) {
        found.retain(|&(_, is_likely)| is_likely);
    }
    let problem = match &found[..] {
        [(only, _)] => return Ok(only.clone()),
        [] => Problem::new(Code::NotASave, format!("The zip holds no save{}.", only_these(&files.sources))),
        several => {
            let names = names(several.iter().map(|(source, _)| source));
            let count = words::count(several.len(), "save");
            Problem::new(Code::SeveralSaves, format!("The zip holds {count}, and one is wanted: {names}."))
        }
    };
    Err(problem.in_file(path))
}

/// The save that is looked at first when several files are opened at once: a whole one, and a backup only if need be.
pub fn first_save<'a>(judge: &SaveJudge, files: &'a Gathered) -> Option<&'a Source> {
    let mut fallback = None;
    for source in &files.sources {
        let reading = Reading::of(judge, source.read().as_deref());
        if is_likely_save(source, &reading) && !source.is_backup() {
            return Some(source);
        }
        if fallback.is_none() && saves::why_passed_over(judge, source, &reading).is_none() {
            fallback = Some(source);
        }
    }
    fallback
}

/// Asks every question. `on_answer` gets the ticket each time that there is more to show. The `limits` hold for each.
pub fn inspect(judge: &SaveJudge, source: &Source, limits: &Limits, mut on_answer: impl FnMut(&Ticket)) -> Ticket {
    let mut ticket = open(judge, source, limits);
    on_answer(&ticket);
    ticket.ask_prospect(judge, limits);
    on_answer(&ticket);
    ticket.ask_repairs(judge, limits);
    on_answer(&ticket);
    ticket.ask_origin(judge, limits);
    ticket
}

/// Reads and judges the save, and its backup if it is damaged. No deeper question is asked yet.
pub fn open(judge: &SaveJudge, source: &Source, limits: &Limits) -> Ticket {
    let bytes = source.read();
    let mut sent = examine(judge, source, bytes.as_deref(), limits);
    let backup = if sent.verdict.is_damaged() { source.backup() } else { None };
    let backup = backup.map(|backup| examine(judge, &backup, backup.read().as_deref(), limits));
    if let Some(backup) = &backup {
        sent.verdict.note_backup(&backup.name, &backup.verdict);
    }
    let mut ticket = Ticket::new(judge, sent, backup);
    if let (None, Ok(bytes)) = (&ticket.seen, &bytes) {
        ticket.seen = Seen::salvage(judge, bytes);
    }
    ticket
}

fn examine(judge: &SaveJudge, source: &Source, bytes: Result<&[u8], &Problem>, limits: &Limits) -> SaveFile {
    let reading = Reading::of(judge, bytes);
    let mut verdict = Verdict::of(judge, &reading, limits);
    if let Ok(bytes) = bytes {
        triage::locate_problems(judge, bytes, &reading, &mut verdict);
    }
    for problem in &mut verdict.problems {
        problem.file.get_or_insert_with(|| source.path.clone());
    }
    SaveFile { name: disk::file_name(&source.path).into_owned(), is_backup: source.is_backup(), reading, verdict }
}

/// Another `*.json`, such as the game's settings, only counts as a damaged save while nothing better is there.
fn is_likely_save(source: &Source, reading: &Reading) -> bool {
    reading.holds_save() || source.backup().is_some()
}

fn only_these(sources: &[Source]) -> String {
    if sources.is_empty() { String::new() } else { format!(", only {}", names(sources.iter())) }
}

fn names<'a>(sources: impl Iterator<Item = &'a Source>) -> String {
    words::list(sources.map(|source| words::quote(&source.relative.to_string_lossy())), MOST_SAVES_NAMED)
}
