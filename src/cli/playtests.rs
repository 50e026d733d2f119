//! `playtests`.

use std::io::{self, Write};
use std::path::PathBuf;

use serde_json::{Value, json};

use super::output::{self, BAD, Exit, FAINT, Outcome, STRONG, WARNING, safe_line};
use super::project::SaveOptions;
use crate::engine::feedback::{Place, Stall, StallEnd, Summary, Why};
use crate::engine::playtest::Branch;
use crate::engine::problem::words;
use crate::engine::proof::Goals;
use crate::engine::scene::{Scene, Thing};
use crate::jobs::playtests::{self, LeftOut, Playtests};

/// Without `--json`, how long a list gets. Notes are never left out.
const MOST_SHOWN: usize = 50;

#[derive(Debug, clap::Args)]
pub struct SumUp {
    /// The scene file
    scene: PathBuf,
    /// Recordings, folders or zips
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: SaveOptions,
}

impl SumUp {
    pub fn run(self) -> Outcome {
        let project = self.options.open(&self.scene)?;
        let judge = &project.judge;
        let playtests = playtests::sum_up(&judge.history, &self.paths, &judge.limits);
        if self.json {
            output::print_json(&document(&playtests, &judge.scene))?;
        } else {
            print_text(&playtests, &judge.scene, &judge.goals)?;
        }
        Ok(exit_for(&playtests))
    }
}

fn exit_for(Playtests { summary, left_out, .. }: &Playtests) -> Exit {
    let mut exits: Vec<Exit> = left_out.iter().filter_map(|file| file.why.problem()).map(Exit::for_problem).collect();
    if summary.testers.is_empty() || summary.testers_who(Stall::is_stuck) > 0 {
        exits.push(Exit::Found);
    }
    if summary.testers_who(Stall::is_undecided) > 0 {
        exits.push(Exit::Undecided);
    }
    Exit::worst(exits)
}

fn document(Playtests { summary, files, left_out }: &Playtests, scene: &Scene) -> Value {
    let id = |thing: Option<Thing>| thing.map(|thing| scene.whole_id(thing));
    let named = |thing: Thing| json!({"kind": thing.kind(), "id": scene.whole_id(thing)});
    let place = |place: &Place| {
        let file = files[place.tester].to_string_lossy();
        json!({"file": file, "step": Branch::position_of(place.moment), "room": id(place.room.map(Thing::from))})
    };
    let recordings = summary.testers.iter().zip(files).map(|(tester, file)| {
        json!({
            "file": file.to_string_lossy(), "build": tester.build, "revision_known": tester.is_revision_known,
            "steps": tester.steps, "seconds": tester.seconds, "hints": tester.hints,
            "ending": id(tester.ending), "won": tester.has_won,
            "breaks_at": tester.first_break.as_ref().map(|(position, _)| position),
        })
    });
    let stalls = summary.stalls.iter().map(|(at, stall)| {
        let (verdict, trap) = match stall.why {
            Why::Stuck(trap) => ("stuck", trap),
            Why::Puzzled => ("puzzled", None),
            _ => ("undecided", None),
        };
        let then = match stall.end {
            StallEnd::MovedOn(_) => "moved_on",
            StallEnd::WentBack => "went_back",
            StallEnd::GaveUp => "gave_up",
        };
        json!({
            "place": place(at), "seconds": stall.seconds, "hints": stall.hints, "then": then,
            "verdict": verdict, "lost_by": trap.map(named), "reason": stall.why.sentence(scene),
        })
    });
    let tried = summary.tried.iter().map(|tried| {
        json!({
            "id": scene.whole_id(tried.hotspot), "blocked": tried.blocked, "changed_nothing": tried.idle,
            "recordings": tried.testers, "place": place(&tried.place),
        })
    });
    let notes = summary.notes.iter().map(|note| json!({"text": note.text, "place": place(&note.place)}));
    let passed_over = left_out.iter().map(|LeftOut { path, why }| {
        json!({"file": path.to_string_lossy(), "reason": why.sentence(), "problem": why.problem()})
    });
    json!({
        "recordings": Value::from_iter(recordings),
        "stalls": Value::from_iter(stalls),
        "tried": Value::from_iter(tried),
        "unfound": Value::from_iter(summary.unfound.iter().copied().map(named)),
        "notes": Value::from_iter(notes),
        "passed_over": Value::from_iter(passed_over),
    })
}

fn print_text(Playtests { summary, left_out, .. }: &Playtests, scene: &Scene, goals: &Goals) -> io::Result<()> {
    let mut out = Vec::new();
    writeln!(out, "{STRONG}{}{STRONG:#}", summary.headline())?;
    if let Some(caveat) = Summary::caveat(goals) {
        writeln!(out, "{caveat}")?;
    }
    let source = |place: &Place| {
        let step = words::number(Branch::position_of(place.moment));
        format!("{FAINT}{}, step {step}{FAINT:#}", safe_line(&summary.testers[place.tester].name))
    };
    section(&mut out, "Where they stalled or gave up", &summary.stalls, MOST_SHOWN, |(place, stall)| {
        let style = if stall.is_stuck() { BAD } else { WARNING };
        let why = format!("{style}{}.{style:#} {}", stall.why.label(), safe_line(&stall.why.sentence(scene)));
        vec![safe_line(&stall.what_happened(scene)), why, source(place)]
    })?;
    section(&mut out, "What they kept trying", &summary.tried, MOST_SHOWN, |tried| {
        vec![safe_line(&tried.sentence(scene))]
    })?;
    section(&mut out, "What nobody found", &summary.unfound, MOST_SHOWN, |&thing| {
        let name = safe_line(&scene.quoted(thing));
        vec![format!("{:<8}{name}  {FAINT}{}{FAINT:#}", thing.kind(), scene.whole_id(thing))]
    })?;
    section(&mut out, "Notes", &summary.notes, usize::MAX, |note| {
        let room = note.place.room.map(|room| format!(", in {}", scene.name(room))).unwrap_or_default();
        vec![safe_line(&note.text), format!("{}{FAINT}{}{FAINT:#}", source(&note.place), safe_line(&room))]
    })?;
    section(&mut out, "Recordings", &summary.testers, MOST_SHOWN, |tester| {
        let lines = [tester.name.clone(), tester.sentence(scene)].into_iter().chain(tester.warnings());
        lines.map(|line| safe_line(&line)).collect()
    })?;
    section(&mut out, "Passed over", left_out, MOST_SHOWN, |LeftOut { path, why }| {
        let location = why.problem().and_then(|problem| problem.location());
        vec![safe_line(&location.unwrap_or_else(|| path.to_string_lossy().into_owned())), safe_line(&why.sentence())]
    })?;
    anstream::stdout().write_all(&out)
}

/// An entry's further lines are indented under its first. An empty list prints nothing.
fn section<T>(
    out: &mut Vec<u8>,
    title: &str,
    entries: &[T],
    most: usize,
    lines: impl Fn(&T) -> Vec<String>,
) -> io::Result<()> {
    if entries.is_empty() {
        return Ok(());
    }
    writeln!(out, "\n{STRONG}{title}{STRONG:#}")?;
    for entry in entries.iter().take(most) {
        writeln!(out, "  {}", lines(entry).join("\n    "))?;
    }
    if entries.len() > most {
        writeln!(out, "  {FAINT}and {} more, which --json lists.{FAINT:#}", words::number(entries.len() - most))?;
    }
    Ok(())
}
