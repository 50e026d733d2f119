//! The one diagnostic type: a stable code, a plain sentence, and the place.

mod bounded;
mod code;
mod fault;
mod kind;
mod path;
mod position;
mod wording;
pub mod words;

use std::fmt;
use std::path::{Path, PathBuf};

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

pub use bounded::Bounded;
pub use code::Code;
pub use fault::{BrokenRule, Damage, Fault, StateFault, StateField};
pub use kind::Kind;
pub use path::{JsonPath, Segment};
pub use position::{Position, Positions};

/// Something wrong with a file or a step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub code: Code,
    /// A sentence for someone who is not a programmer.
    pub message: String,
    pub file: Option<PathBuf>,
    /// The field, in a JSON file.
    pub path: Option<JsonPath>,
    pub position: Option<Box<Position>>,
    /// What the message was made from, where logic or another audience needs it.
    pub fault: Option<Box<Fault>>,
    /// The file name of a backup that can stand in for this damaged save.
    pub good_backup: Option<Box<str>>,
}

impl Problem {
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), file: None, path: None, position: None, fault: None, good_backup: None }
    }

    /// A problem whose message is made from its contents.
    pub fn of(code: Code, fault: Fault) -> Self {
        let message = wording::exact(&fault);
        Self { fault: Some(Box::new(fault)), ..Self::new(code, message) }
    }

    /// For a file of any format version but the known one.
    pub fn unknown_version(found: u64, known: u32) -> Self {
        Self::of(Code::UnknownVersion, Fault::UnknownVersion { found, known })
    }

    pub fn fault(&self) -> Option<&Fault> {
        self.fault.as_deref()
    }

    /// The entry of a save's state that this is about.
    pub fn state_fault(&self) -> Option<&StateFault> {
        match self.fault()? {
            Fault::State(fault) => Some(fault),
            _ => None,
        }
    }

    /// The message for support and players: without parser text, JSON paths, fingerprints or the format's terms.
    pub fn plain_message(&self) -> String {
        self.worded(wording::plain)
    }

    /// Names the release that a save of another revision is from. Any other problem stays as it is.
    #[must_use]
    pub fn with_release(mut self, name: &str) -> Self {
        if let Some(Fault::OtherRevision { release, .. }) = self.fault.as_deref_mut() {
            *release = Some(name.to_owned());
            self.message = self.worded(wording::exact);
        }
        self
    }

    /// Adds that the damaged save has a good backup, with this file name.
    #[must_use]
    pub fn with_good_backup(self, name: &str) -> Self {
        Self { message: wording::with_good_backup(&self.message, name), good_backup: Some(name.into()), ..self }
    }

    fn worded(&self, word: fn(&Fault) -> String) -> String {
        match (self.fault(), &self.good_backup) {
            (Some(fault), Some(backup)) => wording::with_good_backup(&word(fault), backup),
            (Some(fault), None) => word(fault),
            (None, _) => self.message.clone(),
        }
    }

    #[must_use]
    pub fn at(self, path: JsonPath) -> Self {
        Self { path: Some(path), ..self }
    }

    #[must_use]
    pub fn positioned(self, position: Position) -> Self {
        Self { position: Some(Box::new(position)), ..self }
    }

    #[must_use]
    pub fn in_file(self, file: &Path) -> Self {
        Self { file: Some(file.to_owned()), ..self }
    }

    /// `file:line:column`, as far as it is known: the form that editors and terminals can jump to.
    pub fn location(&self) -> Option<String> {
        let file = self.file.as_deref().map(Path::display);
        match (file, &self.position) {
            (Some(file), Some(at)) => Some(format!("{file}:{}:{}", at.line, at.column)),
            (Some(file), None) => Some(file.to_string()),
            (None, Some(at)) => Some(format!("line {}, column {}", at.line, at.column)),
            (None, None) => None,
        }
    }
}

/// How many problems a list stands for, with those that were only counted.
pub fn total(problems: &[Problem]) -> usize {
    let count = |problem: &Problem| match problem.fault() {
        Some(Fault::More { count }) => *count,
        _ => 1,
    };
    problems.iter().map(count).sum()
}

impl From<StateFault> for Problem {
    fn from(fault: StateFault) -> Self {
        let path = fault.field.path();
        Self::of(fault.rule.code(), Fault::State(fault)).at(path)
    }
}

impl From<Code> for Problem {
    fn from(code: Code) -> Self {
        Self::new(code, code.message())
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(location) = self.location() {
            write!(f, "{location}: ")?;
        }
        write!(f, "{} [{}", self.message, self.code)?;
        if let Some(path) = &self.path {
            write!(f, " at {path}")?;
        }
        write!(f, "]")
    }
}

impl std::error::Error for Problem {}

impl Serialize for Problem {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Problem", 5)?;
        fields.serialize_field("code", self.code.as_str())?;
        fields.serialize_field("message", &self.message)?;
        fields.serialize_field("path", &self.path.as_ref().map(JsonPath::to_string))?;
        fields.serialize_field("line", &self.position.as_ref().map(|at| at.line))?;
        fields.serialize_field("column", &self.position.as_ref().map(|at| at.column))?;
        fields.end()
    }
}

/// Why something failed: one problem or more, the main one first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problems(Vec<Problem>);

impl Problems {
    /// Fails with `found`, unless nothing was found.
    pub fn check(found: Vec<Problem>) -> Result<(), Self> {
        if found.is_empty() { Ok(()) } else { Err(Self(found)) }
    }

    pub fn first(&self) -> &Problem {
        &self.0[0]
    }

    #[must_use]
    pub fn in_file(self, file: &Path) -> Self {
        Self(self.0.into_iter().map(|problem| problem.in_file(file)).collect())
    }

    pub fn into_vec(self) -> Vec<Problem> {
        self.0
    }
}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}

impl std::ops::Deref for Problems {
    type Target = [Problem];

    fn deref(&self) -> &[Problem] {
        &self.0
    }
}

impl std::ops::DerefMut for Problems {
    fn deref_mut(&mut self) -> &mut [Problem] {
        &mut self.0
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<String> = self.iter().map(Problem::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for Problems {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_release_and_the_backup_reach_both_wordings() {
        let fault = Fault::OtherRevision { save: "a".repeat(64), scene: "b".repeat(64), release: None };
        let problem = Problem::of(Code::OtherRevision, fault).with_good_backup("a.bak").with_release("1.0");
        assert_eq!(
            problem.message,
            "The save was made with release 1.0 of the scene, so the game refuses it: its fingerprint is “aaaaaaaa”, \
             and the scene's is “bbbbbbbb”. The backup beside it, a.bak, is good."
        );
        assert_eq!(
            problem.plain_message(),
            "The save is from release 1.0, and this version of the game doesn't load it as it is. \
             The backup beside it, a.bak, is good."
        );
    }
}
