//! Keeping the way to a step of a run as a playthrough.

use std::path::{Path, PathBuf};

use super::playthroughs::write_scripts;
use crate::engine::game::State;
use crate::engine::playtest::Run;
use crate::engine::playtest::script::{self, Bookmark};
use crate::engine::problem::{Code, Problem};
use crate::engine::proof::{Limits, Route, Way};
use crate::engine::scene::Literal;
use crate::engine::triage::SaveJudge;

/// How a run got to where it is.
#[derive(Debug)]
pub struct WayHere {
    /// `None` for steps alone, from a new game.
    start: Option<PutInPlace>,
    steps: Route,
    /// By those steps.
    bookmarks: Vec<Bookmark>,
}

/// A state that was loaded or edited, for which a real route has to stand in.
#[derive(Debug)]
struct PutInPlace {
    state: State,
    edited: Vec<Literal>,
}

impl WayHere {
    pub fn of(run: &Run) -> Result<Self, Problem> {
        if run.is_secret() {
            return Err(Problem::new(Code::Sealed, "It would give away what a sealed save holds."));
        }
        let (state, steps) = run.stretch();
        let start = run.route().is_none().then(|| PutInPlace { state, edited: run.edited_switches() });
        Ok(Self { start, steps, bookmarks: run.stretch_bookmarks() })
    }

    pub fn is_played(&self) -> bool {
        self.start.is_none()
    }

    /// Writes it as a script in `folder`, and returns the file.
    pub fn save(&self, name: &str, folder: &Path, judge: &SaveJudge, limits: &Limits) -> Result<PathBuf, Problem> {
        let route = self.route(judge, limits)?;
        let stand_ins = route.len() - self.steps.len();
        let bookmarks = Vec::from_iter(self.bookmarks.iter().map(|(at, note)| (stand_ins + at, note.clone())));
        let script = script::with_bookmarks(&judge.scene, name, &route, &bookmarks);
        Ok(write_scripts(folder, name, &[script])?.pop().unwrap_or_default())
    }

    /// It ends with the run's own steps.
    fn route(&self, judge: &SaveJudge, limits: &Limits) -> Result<Route, Problem> {
        let Some(PutInPlace { state, edited }) = &self.start else { return Ok(self.steps.clone()) };
        let prover = judge.history.judge().within(limits);
        let way = prover.and_then(|prover| prover.real_route(state, &self.steps, edited, limits));
        let why_not = match way {
            Ok(Way::Found(route)) => return Ok(route),
            Ok(Way::None(why)) => why,
            Err(stop) => format!("No route to this point was found. {}", stop.sentence()),
        };
        Err(Problem::new(Code::NoRoute, why_not))
    }
}
