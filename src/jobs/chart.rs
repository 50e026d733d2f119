//! Works out a game's puzzle chart.

use std::path::Path;

use super::project::{self, OpenError, OpenProject, Options};
use crate::engine::chart::Chart;
use crate::engine::proof::{Dependencies, LazyJudge, Limits, Report, Stopwatch};
use crate::engine::scene::Step;
use crate::store::project::Home;

/// The part of the time in which points of no return are looked for.
const PROOF_SHARE: f32 = 0.2;

/// The chart, with the points of no return `traps` on it. It goes on from the `earlier` one if no edit since has touched
/// the logic. `on_progress` gets what is known so far.
pub fn chart(
    judge: &LazyJudge,
    traps: &[Step],
    earlier: Option<&Chart>,
    limits: &Limits,
    on_progress: &(dyn Fn(Chart) + Sync),
) -> Chart {
    let stopwatch = Stopwatch::start(limits);
    let read = |found| Chart::new(judge.scene().clone(), judge.goals().clone(), found, traps);
    let earlier = earlier.map(|chart| &chart.found);
    read(match judge.within(limits) {
        Ok(judge) => judge.dependencies(traps, earlier, &stopwatch.left(), &|found| on_progress(read(found))),
        Err(stop) => Dependencies::undecided(stop),
    })
}

pub fn traps_in(report: &Report) -> Vec<Step> {
    report.dead_ends.iter().filter_map(|found| found.step).collect()
}

/// A scene file's chart.
pub struct Charted {
    pub project: OpenProject,
    pub chart: Chart,
    /// Whether every point of no return is marked.
    pub has_all_traps: bool,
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
    let chart = chart(history.judge(), &traps_in(&report), None, &stopwatch.left(), on_progress);
    Ok(Charted { project, chart, has_all_traps: report.has_all_dead_ends })
}
