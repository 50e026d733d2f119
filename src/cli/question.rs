//! The options of every command that asks whether a game can be won.

use std::time::Duration;

use super::output::{self, Failure};
use crate::engine::decisions::Decisions;
use crate::engine::problem::words;
use crate::engine::proof::{Goals, Limits};
use crate::engine::scene::{EndingIx, Scene};

#[derive(Debug, clap::Args)]
pub struct Question {
    /// An ending that counts as winning; repeat it for several [default: the project's setting, else every ending]
    #[arg(long = "goal", value_name = "ENDING")]
    goals: Vec<String>,
    /// Give up after this long, and call the rest undecided
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    time_limit: Duration,
    /// Give up rather than use more memory than this
    #[arg(long, value_name = "MIB", default_value_t = 2048)]
    memory_limit: usize,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    text.parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("it must be a number of seconds, from 0 up")
}

impl Question {
    pub fn limits(&self) -> Limits {
        Limits { time: self.time_limit, memory: self.memory_limit.saturating_mul(1 << 20), ..Limits::default() }
    }

    /// A project folder that can't be read would silently change the question, so it stops the command.
    pub fn goals(&self, scene: &Scene, decisions: &Decisions) -> Result<Goals, Failure> {
        if let Some(problem) = decisions.problems.first() {
            output::print_errors(&mut anstream::stderr(), std::slice::from_ref(problem))?;
            return Err(Failure::Usage("The project folder can't be read. Fix or delete that file.".to_owned()));
        }
        if self.goals.is_empty() {
            return Ok(decisions.goals(scene));
        }
        let find = |id: &String| {
            scene.find(id).ok_or_else(|| {
                let known = words::list(scene.all::<EndingIx>().map(|ending| words::quote(scene.id(ending))), 20);
                Failure::Usage(format!("The scene has no ending {}. It has {known}.", words::quote(id)))
            })
        };
        self.goals.iter().map(find).collect::<Result<Vec<_>, _>>().map(Goals::only)
    }
}
