//! Verdicts on saves, as every command that reads them prints them.

use std::borrow::Cow;
use std::io::{self, Write};
use std::path::Path;

use indicatif::ProgressBar;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::output::{self, BAD, Exit, FAINT, GOOD, STRONG, WARNING, safe_line};
use crate::engine::problem::{Code, Problem, words};
use crate::engine::proof::Progress;
use crate::engine::triage::{self, Status, Tally, Verdict};
use crate::jobs::inspect::saves::{Judged, PassedOver};

/// Without `--json`, how many problems of one save and values of one count are shown.
const MOST_SHOWN: usize = 6;
const MOST_PASSED_OVER_SHOWN: usize = 50;
const WIDEST_FILE_COLUMN: usize = 60;

/// The keys that every report has for a save.
#[derive(Serialize)]
pub struct Entry<'a> {
    file: Cow<'a, str>,
    status: Status,
    progress: Option<Progress>,
    problems: &'a [Problem],
}

/// One save of many, as it is printed for people.
pub struct Row<'a> {
    pub judged: &'a Judged,
    pub exit: Exit,
    pub written: Option<&'a Path>,
}

impl<'a> Entry<'a> {
    pub fn new(file: &'a Path, verdict: &'a Verdict) -> Self {
        let Verdict { status, progress, problems, .. } = verdict;
        Self { file: file.to_string_lossy(), status: *status, progress: *progress, problems }
    }
}

pub fn exit_for(verdict: &Verdict, allows_migratable: bool) -> Exit {
    let loads = verdict.status == Status::Current || (allows_migratable && verdict.status == Status::Migratable);
    match verdict.progress {
        Some(Progress::Undecided) if loads => Exit::Undecided,
        _ if loads && verdict.lost_endings.stop.is_some() => Exit::Undecided,
        _ if loads && verdict.is_healthy() => Exit::Fine,
        _ => Exit::Found,
    }
}

pub fn progress_bar(files: usize) -> ProgressBar {
    output::progress_bar(files as u64, "{bar:24} {pos}/{len} files")
}

pub fn print_json(saves: &[impl Serialize], passed_over: &[PassedOver]) -> io::Result<()> {
    #[derive(Serialize)]
    struct Document<'a, T> {
        passed_over: usize,
        passed_over_files: Vec<Cow<'a, str>>,
        saves: &'a [T],
    }
    let passed_over_files = passed_over.iter().map(|file| file.path.to_string_lossy()).collect();
    output::print_json(&Document { passed_over: passed_over.len(), passed_over_files, saves })
}

/// A line for each save with its reasons, the files that were passed over, and then the counts.
pub fn print_table(rows: &[Row<'_>], passed_over: &[PassedOver], closing: &str, details: bool) -> io::Result<()> {
    let mut out = Vec::new();
    let width = rows.iter().map(|row| row.judged.tally.file.width()).max().unwrap_or(0).min(WIDEST_FILE_COLUMN);
    for row in rows {
        write_row(&mut out, row, width, details)?;
    }
    for PassedOver { path, why } in passed_over.iter().take(MOST_PASSED_OVER_SHOWN) {
        writeln!(out, "{FAINT}Passed over {}: {why}.{FAINT:#}", safe_line(&path.to_string_lossy()))?;
    }
    if passed_over.len() > MOST_PASSED_OVER_SHOWN {
        let more = words::number(passed_over.len() - MOST_PASSED_OVER_SHOWN);
        writeln!(out, "{FAINT}Passed over {more} more, which --json names.{FAINT:#}")?;
    }

    let saves = words::count(rows.len(), "save");
    let others = words::count(passed_over.len(), "other file");
    writeln!(out, "\n{STRONG}{saves}{STRONG:#}, and {others} passed over.{closing}")?;
    for (title, values) in Tally::counts(rows.iter().map(|row| &row.judged.tally)) {
        if !values.is_empty() {
            let values =
                values.iter().map(|&(value, count)| format!("{} ({})", safe_line(value), words::number(count)));
            writeln!(out, "  {title:<8}  {}", words::list(values, MOST_SHOWN))?;
        }
    }
    anstream::stdout().write_all(&out)
}

fn write_row(out: &mut Vec<u8>, row: &Row<'_>, width: usize, details: bool) -> io::Result<()> {
    let Judged { tally, verdict } = row.judged;
    let style = match row.exit {
        Exit::Fine => GOOD,
        Exit::Undecided => WARNING,
        _ if verdict.status == Status::Migratable && verdict.is_healthy() => WARNING,
        _ => BAD,
    };
    let Tally { status, progress, .. } = tally;
    let file = safe_line(&tally.file);
    let gap = " ".repeat(width.saturating_sub(tally.file.width()));
    let release = safe_line(if details { &tally.revision } else { &tally.release });
    let room = safe_line(&tally.room);
    writeln!(out, "{file}{gap}  {style}{status:<10}  {progress:<9}{style:#}  {release:<10}  {room}")?;
    for reason in reasons(verdict, details).iter().take(MOST_SHOWN) {
        writeln!(out, "    {FAINT}{}{FAINT:#}", safe_line(reason))?;
    }
    if let Some(path) = row.written {
        writeln!(out, "    Written to {}", safe_line(&path.to_string_lossy()))?;
    }
    Ok(())
}

/// An error in a file is always shown with its place.
fn reasons(verdict: &Verdict, details: bool) -> Vec<String> {
    if details || verdict.status == Status::Invalid {
        let exact = verdict.problems.iter().filter(|problem| details || problem.code != Code::OtherRevision);
        return exact.take(MOST_SHOWN).map(|problem| Problem { file: None, ..problem.clone() }.to_string()).collect();
    }
    let trouble = verdict.trouble().map(|problem| problem.message.clone());
    trouble.into_iter().chain(triage::plain_reasons(verdict)).collect()
}
