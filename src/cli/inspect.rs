//! `inspect` and `repair`.

use std::io::Write;
use std::path::PathBuf;

use serde_json::json;

use super::output::{self, BAD, Exit, FAINT, GOOD, Outcome, STRONG, WARNING, safe, safe_line};
use super::project::SaveOptions;
use super::verdict;
use crate::engine::problem::{Code, Problem};
use crate::engine::proof::Way;
use crate::engine::triage::{self, Case, Origin, Prospect, SaveJudge, Status, Verdict};
use crate::store::disk;
use crate::store::sources::Source;

#[derive(Debug, clap::Args)]
pub struct Inspect {
    /// The scene file, or a support zip
    scene: PathBuf,
    /// The save, under any name
    save: PathBuf,
    /// Print the developer's report, which `play --script` can replay
    #[arg(long, conflicts_with = "json")]
    report: bool,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: SaveOptions,
}

impl Inspect {
    pub fn run(self) -> Outcome {
        let open = self.options.open(&self.scene)?;
        let (judge, source) = (&open.judge, Source::file(&self.save));
        let (reading, verdict) = judge.examine(&source);
        let prospect =
            verdict.state.as_ref().filter(|_| verdict.progress.is_some()).map(|it| judge.prospect(it, &judge.limits));
        let origin = judge.origin(&reading, &judge.limits);

        if self.json {
            let mut entry = verdict::entry(&self.save, &verdict);
            (entry["origin"], entry["route"]) = match &origin {
                Some(Origin { way: Way::Found(route), scene: Some(scene), .. }) => {
                    (json!("playable"), json!(scene.script(route)))
                }
                Some(Origin { way: Way::None(_), .. }) => (json!("impossible"), json!(null)),
                _ => (json!(origin.as_ref().map(|_| "undecided")), json!(null)),
            };
            entry["origin_reason"] = json!(origin.as_ref().map(Origin::sentence));
            entry["hint"] = match &prospect {
                Some(Prospect::Winnable(hint)) => json!(judge.scene.script(&hint.route)),
                Some(Prospect::Won) => json!([]),
                _ => json!(null),
            };
            output::print_json(&entry)?;
        } else if self.report {
            let (file, prospect, origin) = (&*disk::file_name(&self.save), prospect.as_ref(), origin.as_ref());
            let case = Case { desk: judge, file, reading: &reading, verdict: &verdict, prospect, origin, repair: None };
            write!(std::io::stdout(), "{}", safe(&case.report()))?;
        } else {
            let seen = judge.seen(&source, &reading, &verdict);
            let seen = seen.map(|(scene, state)| triage::whereabouts(&scene, &state, reading.lacks_room(&verdict)));
            print(judge, &verdict, seen, prospect.as_ref(), origin.as_ref())?;
        }
        let is_open = origin.is_some_and(|origin| origin.way == Way::Undecided);
        Ok(Exit::worst([verdict::exit_for(&verdict, false), if is_open { Exit::Undecided } else { Exit::Fine }]))
    }
}

fn print(
    judge: &SaveJudge,
    verdict: &Verdict,
    seen: Option<[String; 2]>,
    prospect: Option<&Prospect>,
    origin: Option<&Origin>,
) -> std::io::Result<()> {
    let (scene, mut out) = (&judge.scene, Vec::new());
    let style = if verdict.status == Status::Current { GOOD } else { BAD };
    writeln!(
        out,
        "{STRONG}Will it load?{STRONG:#} {style}{}{style:#} {FAINT}({}){FAINT:#}",
        verdict.headline(),
        verdict.status
    )?;
    for problem in verdict.problems.iter().filter(|problem| problem.code != Code::Stuck).take(20) {
        let is_note = matches!(problem.code, Code::HistoryDropped | Code::RenamesUnchecked);
        write!(
            out,
            "{}",
            if is_note { output::render(problem, "note", WARNING) } else { output::render(problem, "error", BAD) }
        )?;
    }
    if let Some([place, progress]) = seen {
        let part = if verdict.state.is_none() { " That is from the part that can be read." } else { "" };
        writeln!(out, "\n{STRONG}Where is the player?{STRONG:#} {place}\n  {progress}{part}")?;
    }
    if let Some(prospect) = prospect {
        writeln!(out, "\n{STRONG}Can they still win?{STRONG:#} {}", prospect.sentence())?;
        if let Prospect::Winnable(hint) = prospect {
            writeln!(
                out,
                "  {}\n  {}\n  {FAINT}{}{FAINT:#}",
                hint.place,
                hint.next,
                scene.script(&hint.route).join(", ")
            )?;
        }
        origin.iter().flat_map(|origin| &origin.lost_by).try_for_each(|why| writeln!(out, "  {why}"))?;
    }
    origin
        .iter()
        .try_for_each(|it| writeln!(out, "\n{STRONG}Could anyone have played to this?{STRONG:#} {}", it.sentence()))?;
    anstream::stdout().write_all(&out)
}

#[derive(Debug, clap::Args)]
pub struct Repair {
    /// The scene file, or a support zip
    scene: PathBuf,
    /// The save, under any name
    save: PathBuf,
    /// The file to write, which must not exist
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Which of the alternatives to write
    #[arg(long, value_name = "NUMBER", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..))]
    pick: u8,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: SaveOptions,
}

impl Repair {
    pub fn run(self) -> Outcome {
        let open = self.options.open(&self.scene)?;
        if self.out.symlink_metadata().is_ok() {
            return Err(Problem::from(Code::FileExists).in_file(&self.out).into());
        }
        let (judge, source) = (&open.judge, Source::file(&self.save));
        let (reading, mut verdict) = judge.examine(&source);
        let repairs = judge
            .repairs(&reading, &verdict, &judge.limits)
            .map_err(|problem| verdict.problems.push(problem))
            .unwrap_or_default();
        let picked = repairs.get(usize::from(self.pick) - 1);
        if picked.is_none() && !repairs.is_empty() {
            return Err(output::Failure::Usage(format!(
                "There is no repair {}: the last is {}.",
                self.pick,
                repairs.len()
            )));
        }
        if let Some(repair) = picked {
            disk::write_new(&self.out, &judge.file_for(&repair.state, &reading)?)?;
        }

        let mut out = anstream::stdout();
        if self.json {
            let mut entry = verdict::entry(&self.save, &verdict);
            entry["written"] = json!(picked.map(|_| self.out.to_string_lossy()));
            entry["changes"] = json!(picked.map_or(&[][..], |repair| &repair.changes));
            entry["alternatives"] = repairs.iter().map(|repair| json!(repair.changes)).collect();
            output::print_json(&entry)?;
        } else if let Some(repair) = picked {
            let needs = if repair.changes.is_empty() { "It needed no change." } else { "It loads, and can be won." };
            writeln!(out, "{GOOD}Wrote {}.{GOOD:#} {needs}", safe_line(&self.out.to_string_lossy()))?;
            repair.changes.iter().try_for_each(|change| writeln!(out, "  {}", safe_line(change)))?;
            for (number, other) in (1..).zip(&repairs).filter(|&(number, _)| number != self.pick) {
                writeln!(out, "{FAINT}Or, with --pick {number}: {}{FAINT:#}", safe_line(&other.changes.join(" ")))?;
            }
        } else {
            output::print_errors(&mut anstream::stderr(), &verdict.problems)?;
        }
        Ok(if picked.is_some() { Exit::Fine } else { Exit::Found })
    }
}
