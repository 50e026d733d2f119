//! Finds the fixes of a point of no return, and writes a scene with one of them.

use std::path::Path;

use super::editing::{Layout, Saving};
use super::project::{self, OpenError, Options};
use super::prove;
use crate::engine::document::Limit;
use crate::engine::edit::{EditLog, SceneText};
use crate::engine::fix::{self, Fix, Fixes};
use crate::engine::problem::words::quote;
use crate::engine::problem::{Code, Problem};
use crate::engine::proof::{Limits, Report, Stopwatch};
use crate::engine::scene::Step;
use crate::engine::upgrade::History;
use crate::store::disk;
use crate::store::project::Home;

/// The part of the time that finding the trap may take. Each fix takes another such proof.
const SHARE_FOR_THE_TRAP: f32 = 0.4;

#[derive(Debug)]
pub enum NoSearch {
    Open(OpenError),
    /// The scene has no hotspot or choice with that id.
    UnknownStep,
    /// The step isn't known to be a point of no return.
    NoTrap(Problem),
}

/// The fixes of `trap`, which `report` lists. `on_progress` hears of each as it is proved.
pub fn find(history: &History, report: &Report, trap: Step, limits: &Limits, on_progress: &dyn Fn(&Fixes)) -> Fixes {
    match history.judge().within(limits) {
        Ok(judge) => fix::find(judge, report, trap, limits, on_progress),
        Err(stop) => Fixes { scene: history.scene().clone(), trap, found: Vec::new(), stop: Some(stop) },
    }
}

/// Opens a scene, proves it, and finds the fixes of the step with this whole id, all within the time limit.
pub fn find_in_file(path: &Path, id: &str, options: &Options, home: &Home) -> Result<Fixes, NoSearch> {
    let stopwatch = Stopwatch::start(&options.limits);
    let project = project::open(path, options, home).map_err(NoSearch::Open)?;
    let scene = &project.judge.scene;
    let trap = scene.find(id).map(Step::Click).or_else(|| scene.find(id).map(Step::Choose));
    let trap = trap.ok_or(NoSearch::UnknownStep)?;
    let history = &project.judge.history;
    let report = prove::prove(history, None, &stopwatch.share(SHARE_FOR_THE_TRAP), &|_| ()).report;
    if !report.dead_ends.iter().any(|found| found.step == Some(trap)) {
        return Err(NoSearch::NoTrap(no_trap(&report, id).in_file(path)));
    }
    Ok(find(history, &report, trap, &stopwatch.left(), &|_| ()))
}

fn no_trap(report: &Report, id: &str) -> Problem {
    let id = quote(id);
    let message = match (report.stop, report.dead_ends.first()) {
        (_, Some(whole_game)) if whole_game.step.is_none() => {
            format!("{id} is no point of no return, since a new game can't be won. {}", whole_game.reason)
        }
        (Some(stop), _) if !report.has_all_dead_ends => {
            format!("It is undecided whether {id} is a point of no return. {}", stop.sentence())
        }
        _ => format!("{id} is no point of no return, so there is nothing to fix."),
    };
    Problem::new(Code::NoFix, message)
}

/// Writes the fixed scene to `out`, in the layout of the file at `path`. It never replaces a different file.
pub fn write(path: &Path, fixes: &Fixes, fix: &Fix, out: &Path) -> Result<Layout, Problem> {
    // A support zip has no layout to keep.
    let text = disk::read_text(path, Limit::SCENE).unwrap_or_default();
    let source = SceneText { text: text.into(), draft: fixes.scene.draft().clone() };
    Saving { source, draft: fix.edit.draft.clone(), log: EditLog::default() }.save_new(out)
}
