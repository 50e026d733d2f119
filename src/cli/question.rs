//! The options of every command that asks whether a game can be won.

use std::time::Duration;

use super::output::Failure;
use crate::engine::proof::Limits;
use crate::jobs::project::{OpenError, Options};

#[derive(Debug, clap::Args)]
pub struct Question {
    /// An ending that counts as winning; repeat it for several [default: the project's setting, else every ending]
    #[arg(long = "goal", value_name = "ENDING")]
    goals: Vec<String>,
    /// Give up after this long, and call the rest undecided
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    time_limit: Duration,
    /// Give up rather than use more memory than this
    #[arg(long, value_name = "MIB", default_value_t = Limits::USUAL_MEMORY >> 20)]
    memory_limit: usize,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    text.parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("it must be a number of seconds, from 0 up")
}

impl Question {
    fn limits(&self) -> Limits {
        Limits { time: self.time_limit, memory: self.memory_limit.saturating_mul(1 << 20), ..Limits::default() }
    }

    pub fn options(&self) -> Options {
        Options { goals: self.goals.clone(), limits: self.limits(), ..Options::default() }
    }
}

impl From<OpenError> for Failure {
    fn from(error: OpenError) -> Self {
        match error {
            OpenError::Input(problems) => Self::Problems(problems),
            OpenError::DamagedFolder(problems) => Self::DamagedProject(problems),
            OpenError::WrongOption(wrong) => Self::Usage(wrong.to_string()),
        }
    }
}
