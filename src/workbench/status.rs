use crate::engine::problem::Problems;

/// The outcome of something that happened, for the status line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Status {
    pub tone: Tone,
    pub text: String,
    /// The code, file and field behind a failure.
    pub problems: Option<Problems>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Good,
    Warning,
    Bad,
}

impl Status {
    pub fn new(tone: Tone, text: impl Into<String>) -> Self {
        Self { tone, text: text.into(), problems: None }
    }

    /// `what` is the start of a sentence, such as "Couldn't save".
    pub fn failed(what: &str, problems: impl Into<Problems>) -> Self {
        let problems = problems.into();
        Self { tone: Tone::Bad, text: format!("{what}. {}", problems.first().message), problems: Some(problems) }
    }
}
