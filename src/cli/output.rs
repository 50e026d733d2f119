//! Exit codes, and printing for people.

use std::borrow::Cow;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::Arc;

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use crate::engine::problem::{Problem, Problems};
use crate::engine::scene::Scene;
use crate::store::scenes;

pub const EXIT_CODES: &str = "Exit codes: 0 all is well, 1 a problem was found, \
    2 wrong usage or a file that can't be opened, 3 undecided or incomplete.";

pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const WARNING: Style = AnsiColor::Yellow.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Fine = 0,
    Found = 1,
    Unusable = 2,
    Undecided = 3,
}

impl Exit {
    /// A problem counts for more than something undecided.
    pub fn worst(exits: impl IntoIterator<Item = Self>) -> Self {
        let rank = |exit: &Self| match exit {
            Self::Fine => 0,
            Self::Undecided => 1,
            Self::Found => 2,
            Self::Unusable => 3,
        };
        exits.into_iter().max_by_key(rank).unwrap_or(Self::Fine)
    }

    /// A file that can't be opened is not the same as one that is wrong.
    pub fn for_problem(problem: &Problem) -> Self {
        if problem.code.is_access() { Self::Unusable } else { Self::Found }
    }
}

pub type Outcome = Result<Exit, Failure>;

/// Why a command stopped before it had an answer.
pub enum Failure {
    Problems(Problems),
    /// Files of the project folder that can't be read.
    DamagedProject(Problems),
    Usage(String),
    Output(io::Error),
}

impl Failure {
    pub fn report(self, wants_json: bool) -> Exit {
        let mut errors = anstream::stderr();
        let message = match self {
            Self::Problems(problems) => {
                report_problems(&problems, wants_json);
                return Exit::for_problem(problems.first());
            }
            Self::DamagedProject(problems) => {
                report_problems(&problems, wants_json);
                "The project has files that can't be used. Mend each one named above.".to_owned()
            }
            // The reader, such as `head`, has had enough. That needs no words, but the answer wasn't delivered.
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => return Exit::Unusable,
            Self::Output(error) => format!("The output can't be written: {error}."),
            Self::Usage(message) => message,
        };
        writeln!(errors, "{BAD}error{BAD:#}: {}", safe(&message)).ok();
        Exit::Unusable
    }
}

/// In JSON each problem also names its file, since that needn't be one that the user gave.
fn report_problems(problems: &[Problem], wants_json: bool) {
    print_errors(&mut anstream::stderr(), problems).ok();
    if wants_json {
        let entry = |problem: &Problem| {
            let mut entry = serde_json::json!(problem);
            entry["file"] = problem.file.as_deref().map(Path::to_string_lossy).into();
            entry
        };
        print_json(&serde_json::json!({"problems": Vec::from_iter(problems.iter().map(entry))})).ok();
    }
}

impl From<Problems> for Failure {
    fn from(problems: Problems) -> Self {
        Self::Problems(problems)
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self::Problems(problem.into())
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

/// Opens a scene. A notice about its encoding goes to standard error.
pub fn open_scene(path: &Path) -> Result<Arc<Scene>, Failure> {
    let file = scenes::open(path)?;
    if let Some(notice) = &file.notice {
        print_warning(notice);
    }
    Ok(file.scene)
}

/// A bar on standard error, if that is a terminal, which only appears once the work has taken a moment.
pub fn progress_bar(length: u64, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(length).with_style(style).with_finish(indicatif::ProgressFinish::AndClear)
}

pub fn print_json(document: &impl Serialize) -> io::Result<()> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    serde_json::to_writer_pretty(&mut out, document)?;
    writeln!(out)?;
    out.flush()
}

/// A file or a pipe gets the table as it is. A terminal gets no control character that the user's text may hold.
pub fn print_csv(table: &str) -> io::Result<()> {
    let mut out = io::stdout().lock();
    let shown = if out.is_terminal() { safe(table) } else { table.into() };
    out.write_all(shown.as_bytes())?;
    out.flush()
}

pub fn print_errors(out: &mut impl Write, problems: &[Problem]) -> io::Result<()> {
    problems.iter().try_for_each(|problem| out.write_all(render(problem, "error", BAD).as_bytes()))
}

pub fn print_warning(problem: &Problem) {
    anstream::stderr().write_all(render(problem, "warning", WARNING).as_bytes()).ok();
}

/// The problem with its file, line, column, JSON path and source line.
pub fn render(problem: &Problem, level: &str, style: Style) -> String {
    let mut text = format!("{style}{level}[{}]{style:#}: {STRONG}{}{STRONG:#}\n", problem.code, safe(&problem.message));
    let place: Vec<String> =
        problem.location().into_iter().chain(problem.path.iter().map(ToString::to_string)).collect();
    if !place.is_empty() {
        text += &format!("  {FAINT}-->{FAINT:#} {}\n", safe_line(&place.join("  ")));
    }
    if let Some(at) = &problem.position {
        let line = at.line.to_string();
        let before = safe_line(&at.before);
        text += &format!("  {FAINT}{line} |{FAINT:#} {before}{}\n", safe_line(&at.after));
        let gutter = " ".repeat(line.len());
        let indent = " ".repeat(before.width());
        text += &format!("  {FAINT}{gutter} |{FAINT:#} {indent}{style}^{style:#}\n");
    }
    text
}

/// The user's text with its control characters spelt out, so that it can't drive the terminal.
pub fn safe(text: &str) -> Cow<'_, str> {
    let is_unsafe = |c: char| c.is_control() && !matches!(c, '\n' | '\t');
    if !text.contains(is_unsafe) {
        return text.into();
    }
    let spell = |c: char| if is_unsafe(c) { c.escape_default().to_string() } else { c.to_string() };
    text.replace("\r\n", "\n").chars().map(spell).collect()
}

/// Like [`safe`], on one line.
pub fn safe_line(text: &str) -> String {
    safe(text).replace(['\n', '\t'], " ")
}
