//! `chart`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anstyle::Style;
use serde::Serialize;

use super::output::{self, BAD, Exit, FAINT, Outcome, STRONG, WARNING, safe_line};
use super::question::Question;
use crate::engine::chart::Chart;
use crate::engine::problem::words;
use crate::engine::scene::{Kind, Thing};
use crate::jobs::chart::{self, Charted};
use crate::jobs::export;
use crate::store::project::Home;

const SPINNER_TICK: Duration = Duration::from_millis(120);
const MOST_NAMED: usize = 8;

#[derive(Debug, clap::Args)]
pub struct DrawChart {
    /// The scene file
    scene: PathBuf,
    /// Also draw the chart in this file
    #[arg(long, value_name = "FILE.svg")]
    out: Option<PathBuf>,
    #[command(flatten)]
    question: Question,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

impl DrawChart {
    pub fn run(self) -> Outcome {
        let bar = output::progress_bar(0, "{spinner} Charting for {elapsed}  {msg}");
        let on_progress = |chart: Chart| {
            bar.set_message(chart.headline());
            bar.enable_steady_tick(SPINNER_TICK);
        };
        let mut options = self.question.options();
        if self.out.is_some() {
            options.limits = chart::before_drawing(options.limits);
        }
        let charted = chart::chart_file(&self.scene, &options, &Home::of_user(), &on_progress)?;
        bar.finish_and_clear();
        if let Some(notice) = &charted.project.notice {
            output::print_warning(notice);
        }
        if let Some(file) = &self.out {
            export::chart(charted.chart.clone(), file)?;
        }
        if self.json {
            output::print_json(&Document::of(&charted))?;
        } else {
            let mut out = io::BufWriter::new(anstream::stdout());
            print_steps(&mut out, &charted.chart)?;
            print_summary(&mut out, &charted)?;
            if let Some(file) = &self.out {
                writeln!(out, "Drew the chart in {}.", safe_line(&file.display().to_string()))?;
            }
            out.flush()?;
        }
        Ok(if charted.chart.found.complete { Exit::Fine } else { Exit::Undecided })
    }
}

fn print_steps(out: &mut impl Write, chart: &Chart) -> io::Result<()> {
    let mut steps: Vec<usize> = chart.positions().collect();
    let stage_of = &chart.stages.stage_of;
    steps.sort_by_key(|&step| stage_of[step]);
    for stage in steps.chunk_by(|&left, &right| stage_of[left] == stage_of[right]) {
        writeln!(out, "{STRONG}Stage {}{STRONG:#}", stage_of[stage[0]] + 1)?;
        for &step in stage {
            print_step(out, chart, step)?;
        }
    }
    Ok(())
}

fn print_step(out: &mut impl Write, chart: &Chart, step: usize) -> io::Result<()> {
    let found = &chart.steps()[step];
    let name = |&step: &usize| safe_line(&chart.scene.quoted(chart.step(step)));
    let style = if chart.traits[step].is_trap { BAD } else { Style::new() };
    let id = chart.scene.whole_id(found.step);
    writeln!(out, "  {} {FAINT}{id}{FAINT:#}  {style}{}{style:#}", name(&step), chart.remarks(step).join(", "))?;
    if !found.after.is_empty() {
        writeln!(out, "      after {}", words::list(found.after.iter().map(name), MOST_NAMED))?;
    }
    for set in &found.either {
        writeln!(out, "      after either {}", set.iter().map(name).collect::<Vec<_>>().join(" or "))?;
    }
    Ok(())
}

fn print_summary(out: &mut impl Write, Charted { chart, has_all_traps, .. }: &Charted) -> io::Result<()> {
    writeln!(out, "\n{STRONG}{}{STRONG:#}", chart.headline())?;
    if let Some(sentence) = chart.chain_sentence() {
        writeln!(out, "{}", safe_line(&sentence))?;
    }
    for stretch in &chart.narrow_stretches {
        writeln!(out, "{}", chart.stretch_sentence(stretch))?;
    }
    if let Some(caveat) = chart.caveat() {
        writeln!(out, "{WARNING}Incomplete.{WARNING:#} {caveat}")?;
    }
    if !has_all_traps {
        writeln!(out, "There may be more points of no return. `sceneproof prove` looks for them longer.")?;
    }
    Ok(())
}

#[derive(Serialize)]
struct Document {
    complete: bool,
    winnable: Option<bool>,
    undecided_steps: usize,
    has_all_points_of_no_return: bool,
    longest_chain: Vec<String>,
    steps: Vec<Entry>,
}

#[derive(Serialize)]
struct Entry {
    kind: Kind,
    id: String,
    required: Option<bool>,
    after: Vec<String>,
    /// Proved to come before, but not to be among the nearest.
    also_after: Vec<String>,
    either: Vec<Vec<String>>,
    stage: usize,
    bottleneck: bool,
    point_of_no_return: bool,
}

impl Document {
    fn of(Charted { chart, has_all_traps, .. }: &Charted) -> Self {
        Self {
            complete: chart.found.complete,
            winnable: chart.found.is_winnable,
            undecided_steps: chart.found.undecided_steps,
            has_all_points_of_no_return: *has_all_traps,
            longest_chain: chart.chain.iter().map(|&step| chart.scene.whole_id(chart.step(step))).collect(),
            steps: chart.positions().map(|step| Entry::of(chart, step)).collect(),
        }
    }
}

impl Entry {
    fn of(chart: &Chart, step: usize) -> Self {
        let found = &chart.steps()[step];
        let ids = |steps: &[usize]| {
            let mut ids: Vec<String> = steps.iter().map(|&step| chart.scene.whole_id(chart.step(step))).collect();
            ids.sort_unstable();
            ids
        };
        let mut nearest = found.after.clone();
        nearest.retain(|step| !found.maybe_not_nearest.contains(step));
        Self {
            kind: Thing::from(found.step).kind(),
            id: chart.scene.whole_id(found.step),
            required: found.required,
            after: ids(&nearest),
            also_after: ids(&found.maybe_not_nearest),
            either: found.either.iter().map(|set| ids(set)).collect(),
            stage: chart.stages.stage_of[step] + 1,
            bottleneck: chart.traits[step].is_bottleneck,
            point_of_no_return: chart.traits[step].is_trap,
        }
    }
}
