//! `saves` and `migrate`.

use std::io::Write;
use std::path::PathBuf;

use indicatif::ProgressBar;
use serde_json::json;
use unicode_width::UnicodeWidthStr;

use super::output::{self, BAD, Exit, FAINT, GOOD, Outcome, STRONG, WARNING, safe_line};
use super::project::SaveOptions;
use super::verdict;
use crate::engine::problem::{Code, Problem, words};
use crate::engine::triage::{self, Reading, SaveJudge, Status, Tally, Verdict};
use crate::jobs::migrate::Destination;
use crate::store::background::{cores, spread};
use crate::store::disk;
use crate::store::sources::{self, Source};

/// Without `--json`, how many problems of one save and values of one count are shown.
const MOST_SHOWN: usize = 6;

#[derive(Debug, clap::Args)]
pub struct Saves {
    /// The scene file, or a support zip
    scene: PathBuf,
    /// Saves, folders or zips
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// A save that migrates safely is no problem
    #[arg(long)]
    allow_migratable: bool,
    /// Print a table for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: SaveOptions,
}

#[derive(Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("destination").required(true))]
pub struct Migrate {
    /// The scene file, or a support zip
    scene: PathBuf,
    /// Saves, folders or zips
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// Write the saves to this folder, under their own names
    #[arg(long, value_name = "DIR", group = "destination")]
    out: Option<PathBuf>,
    /// Replace the saves, after keeping a backup beside each
    #[arg(long, group = "destination")]
    in_place: bool,
    /// Also write a save that is in conflict, without what is gone
    #[arg(long)]
    drop_missing: bool,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: SaveOptions,
}

/// All that is kept of a save, so that memory doesn't grow with the files.
struct Row {
    tally: Tally,
    verdict: Verdict,
    written: Option<PathBuf>,
    exit: Exit,
}

struct Batch {
    rows: Vec<Row>,
    passed_over: usize,
}

impl Batch {
    /// `finish` gets each save with its bytes, and gives the file that it wrote and how things stand.
    fn run(
        judge: &SaveJudge,
        paths: &[PathBuf],
        finish: impl Fn(&Source, (&[u8], &Reading), &mut Verdict) -> (Option<PathBuf>, Exit) + Sync,
    ) -> Self {
        let gathered = sources::gather(paths);
        let bar: ProgressBar = output::progress_bar(gathered.sources.len() as u64, "{bar:24} {pos}/{len} saves");
        let row = |source: &Source| {
            let bytes = source.read();
            let reading = judge.read(bytes.as_deref());
            bar.inc(1);
            if reading.is_scene() && !source.is_named {
                return None;
            }
            let mut verdict = judge.verdict(&reading);
            let (written, exit) = finish(source, (bytes.as_deref().unwrap_or_default(), &reading), &mut verdict);
            let tally = Tally::of(judge, source.path.to_string_lossy().into_owned(), &reading, &verdict);
            Some(Row { tally, verdict: Verdict { state: None, ..verdict }, written, exit })
        };
        let rows: Vec<Row> = spread(&gathered.sources, cores(), row).into_iter().flatten().collect();
        Self { passed_over: gathered.passed_over + gathered.sources.len() - rows.len(), rows }
    }

    fn print_json(&self, is_migration: bool) -> std::io::Result<()> {
        let entry = |row: &Row| {
            let mut entry = verdict::entry(row.tally.file.as_ref(), &row.verdict);
            if is_migration {
                entry["written"] = json!(row.written.as_ref().map(|path| path.to_string_lossy()));
            }
            entry
        };
        let mut document = json!({"passed_over": self.passed_over});
        document["saves"] = self.rows.iter().map(entry).collect();
        output::print_json(&document)
    }

    fn print(&self, closing: &str) -> std::io::Result<()> {
        let mut out = Vec::new();
        let width = self.rows.iter().map(|row| row.tally.file.width()).max().unwrap_or(0).min(60);
        for Row { tally, verdict, written, exit } in &self.rows {
            let style = match (exit, verdict.status) {
                (Exit::Fine, _) => GOOD,
                (Exit::Undecided, _) => WARNING,
                (_, Status::Migratable) if verdict.is_healthy() => WARNING,
                _ => BAD,
            };
            let (file, gap) = (safe_line(&tally.file), width.saturating_sub(tally.file.width()));
            let (status, progress, room) = (&tally.status, &tally.progress, safe_line(&tally.room));
            writeln!(
                out,
                "{file}{:gap$}  {style}{status:<10}  {progress:<9}{style:#}  {:<8}  {room}",
                "",
                safe_line(&tally.release)
            )?;
            let news = verdict.problems.iter().filter(|problem| problem.code != Code::OtherRevision);
            for problem in news.take(MOST_SHOWN) {
                writeln!(
                    out,
                    "    {FAINT}{}{FAINT:#}",
                    safe_line(&Problem { file: None, ..problem.clone() }.to_string())
                )?;
            }
            written
                .iter()
                .try_for_each(|path| writeln!(out, "    Written to {}", safe_line(&path.to_string_lossy())))?;
        }
        let passed_over = words::count(self.passed_over, "other file");
        writeln!(
            out,
            "\n{STRONG}{}{STRONG:#}, and {passed_over} passed over.{closing}",
            words::count(self.rows.len(), "save")
        )?;
        for (title, values) in
            Tally::counts(self.rows.iter().map(|row| &row.tally)).iter().filter(|(_, it)| !it.is_empty())
        {
            let values =
                values.iter().map(|(value, count)| format!("{} ({})", safe_line(value), words::number(*count)));
            writeln!(out, "  {title:<8}  {}", words::list(values, MOST_SHOWN))?;
        }
        anstream::stdout().write_all(&out)
    }

    fn exit(&self) -> Exit {
        Exit::worst(self.rows.iter().map(|row| row.exit))
    }
}

impl Saves {
    pub fn run(self) -> Outcome {
        let open = self.options.open(&self.scene)?;
        let batch = Batch::run(&open.judge, &self.paths, |_, _, verdict| {
            (None, verdict::exit_for(verdict, self.allow_migratable))
        });
        if self.json {
            batch.print_json(false)?;
        } else if self.csv {
            output::print_csv(&triage::saves_csv(batch.rows.iter().map(|row| &row.tally)))?;
        } else {
            batch.print("")?;
        }
        Ok(batch.exit())
    }
}

impl Migrate {
    pub fn run(self) -> Outcome {
        let open = self.options.open(&self.scene)?;
        let (judge, destination) = (&open.judge, self.out.clone().map_or(Destination::InPlace, Destination::Folder));
        self.out.iter().try_for_each(|folder| disk::create_folder(folder))?;
        let batch = Batch::run(judge, &self.paths, |source, read, verdict| {
            if self.drop_missing {
                judge.drop_missing(verdict);
            }
            match judge.migrate(source, read, verdict, &destination) {
                Ok(written) => (written, if verdict.is_safe { Exit::Fine } else { Exit::Found }),
                Err(problem) => {
                    verdict.problems.insert(0, problem);
                    (None, Exit::Found)
                }
            }
        });
        for (comparison, answer) in judge.history.settling_answers() {
            open.folder.store_answer(comparison.bridge.old(), comparison.bridge.newer(), &answer)?;
        }
        if self.json {
            batch.print_json(true)?;
        } else {
            let written = batch.rows.iter().filter(|row| row.written.is_some()).count();
            let left = batch.rows.iter().filter(|row| row.exit != Exit::Fine).count();
            let advice = if left > 0 {
                " `sceneproof repair` can fix a save that is stuck, invalid or in conflict."
            } else {
                ""
            };
            batch.print(&format!(
                " {} written, {} left behind.{advice}",
                words::number(written),
                words::number(left)
            ))?;
        }
        Ok(batch.exit())
    }
}
