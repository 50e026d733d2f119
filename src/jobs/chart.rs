//! Works out a game's puzzle chart.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::project::{self, OpenError, OpenProject, Options};
use crate::engine::chart::Chart;
use crate::engine::feedback::{Summary, Tester};
use crate::engine::playtest::{Branch, Run};
use crate::engine::proof::{Dependencies, LazyJudge, Limits, Premises, Standing, Stopwatch};
use crate::store::project::Home;

/// The part of the time in which points of no return are looked for.
const PROOF_SHARE: f32 = 0.2;
/// What is kept back for drawing the chart: this long, or else this part of a short time limit.
const DRAWING_TIME: Duration = Duration::from_secs(1);
const DRAWING_SHARE: f32 = 0.2;

/// The chart, with what a proof of the scene has found. It goes on from the `earlier` one if no edit since has touched the
/// logic. `on_progress` gets what is known so far.
pub fn chart(
    judge: &LazyJudge,
    premises: &Premises,
    earlier: Option<&Chart>,
    limits: &Limits,
    on_progress: &(dyn Fn(Chart) + Sync),
) -> Chart {
    let stopwatch = Stopwatch::start(limits);
    let read = |found| Chart::new(judge.scene().clone(), judge.goals().clone(), found, &premises.traps);
    let earlier = earlier.map(|chart| &chart.found);
    read(match judge.within(limits) {
        Ok(judge) => judge.dependencies(premises, earlier, &stopwatch.left(), &|found| on_progress(read(found))),
        Err(stop) => Dependencies::undecided(stop),
    })
}

/// For each step of the chart, in how many of the testers' stalls it was open.
pub fn stalls_at_steps(chart: &Chart, summary: &Summary, is_cancelled: &dyn Fn() -> bool) -> Vec<usize> {
    let mut counts = vec![0; chart.steps().len()];
    for tester in summary.testers.iter().filter(|tester| !tester.stalls.is_empty()) {
        if is_cancelled() {
            break;
        }
        let mut run = replay(chart, tester);
        for stall in &tester.stalls {
            let standings = standings_at(chart, &mut run, stall.moment).unwrap_or_default();
            for (count, standing) in counts.iter_mut().zip(standings) {
                *count += usize::from(standing == Standing::Open);
            }
        }
    }
    counts
}

/// How each step stood for a tester at one moment. `None` if the recording doesn't play that far in the chart's scene.
pub fn standings_of_tester(chart: &Chart, tester: &Tester, moment: usize) -> Option<Vec<Standing>> {
    standings_at(chart, &mut replay(chart, tester), moment)
}

fn replay(chart: &Chart, tester: &Tester) -> Run {
    let mut run = Run::new(chart.scene.clone());
    run.show_branch(&tester.branch, 0);
    run
}

fn standings_at(chart: &Chart, run: &mut Run, moment: usize) -> Option<Vec<Standing>> {
    let position = Branch::position_of(moment);
    if position >= run.length() || !run.go_to(position) {
        return None;
    }
    let (_, played) = run.stretch();
    Some(chart.found.standings(run.state(), &played))
}

/// A scene file's chart.
pub struct Charted {
    pub project: OpenProject,
    pub chart: Arc<Chart>,
    /// Whether every point of no return is marked.
    pub has_all_traps: bool,
}

/// The limits that leave time to draw the chart afterwards.
pub fn before_drawing(limits: Limits) -> Limits {
    let kept_back = DRAWING_TIME.min(limits.time.mul_f32(DRAWING_SHARE));
    Limits { time: limits.time.saturating_sub(kept_back), ..limits }
}

/// Opens a scene file, finds its points of no return and charts it, all within the time limit.
pub fn chart_file(
    path: &Path,
    options: &Options,
    home: &Home,
    on_progress: &(dyn Fn(Chart) + Sync),
) -> Result<Charted, OpenError> {
    let stopwatch = Stopwatch::start(&options.limits);
    let project = project::open(path, options, home)?;
    let history = &project.judge.history;
    let report = super::prove::prove(history, None, &stopwatch.share(PROOF_SHARE), &|_| ()).report;
    let chart = chart(history.judge(), &Premises::of(&report), None, &stopwatch.left(), on_progress);
    Ok(Charted { project, chart: Arc::new(chart), has_all_traps: report.has_all_dead_ends })
}
