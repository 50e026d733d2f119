//! Keeping the way to a step of a run as a playthrough.

use std::path::{Path, PathBuf};

use crate::engine::game::State;
use crate::engine::playtest::{Run, script};
use crate::engine::problem::{Code, Problem};
use crate::engine::proof::{Limits, Route, Way};
use crate::engine::scene::Literal;
use crate::engine::triage::SaveJudge;
use crate::jobs::playthroughs::write_scripts;

/// How a run got to where it is.
#[derive(Debug)]
pub enum Recording {
    /// By steps alone, from a new game.
    Played(Route),
    /// By steps from a state that was loaded or edited, so a real route has to stand in.
    FromState { start: State, steps: Route, edited: Vec<Literal> },
}

impl Recording {
    pub fn of(run: &Run) -> Result<Self, Problem> {
        if run.is_secret() {
            return Err(Problem::new(Code::Sealed, "It would give away what a sealed save holds."));
        }
        if let Some(route) = run.route() {
            return Ok(Self::Played(route));
        }
        let (start, steps) = run.stretch();
        Ok(Self::FromState { start, steps, edited: run.edited_switches() })
    }

    /// Writes it as a script in `folder`, and returns the file.
    pub fn save(&self, name: &str, folder: &Path, judge: &SaveJudge, limits: &Limits) -> Result<PathBuf, Problem> {
        let script = script::of_route(&judge.scene, name, &self.route(judge, limits)?);
        Ok(write_scripts(folder, name, &[script])?.pop().unwrap_or_default())
    }

    fn route(&self, judge: &SaveJudge, limits: &Limits) -> Result<Route, Problem> {
        let way = match self {
            Self::Played(route) => return Ok(route.clone()),
            Self::FromState { start, steps, edited } => {
                judge.history.judge().within(limits).and_then(|prover| prover.real_route(start, steps, edited, limits))
            }
        };
        let why_not = match way {
            Ok(Way::Found(route)) => return Ok(route),
            Ok(Way::None(why)) => why,
            Ok(Way::Undecided) => "It is undecided whether play can get here.".to_owned(),
            Err(stop) => format!("No route to this point was found. {}", stop.sentence()),
        };
        Err(Problem::new(Code::NoRoute, why_not))
    }
}
