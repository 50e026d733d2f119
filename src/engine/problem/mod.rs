//! The one diagnostic type: a stable code, a plain sentence, and the place.

mod code;
mod path;
mod position;
pub mod words;

use std::fmt;
use std::path::{Path, PathBuf};

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

pub use code::Code;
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
}

impl Problem {
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), file: None, path: None, position: None }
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
