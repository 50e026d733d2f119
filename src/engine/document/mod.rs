//! Reads a versioned JSON document in the game's stages: syntax, then version, then shape.

mod limit;
mod locate;
mod skim;
mod text;

use serde::de::DeserializeOwned;

pub use limit::Limit;
pub use locate::locate;
pub use text::Text;

use crate::engine::problem::{Code, JsonPath, Positions, Problem, words};

/// A JSON format whose root object holds a version number.
pub trait Document: DeserializeOwned {
    const VERSION_KEY: &'static str;
    const VERSION: u32 = 1;
    /// The version key of a format that users mix up with this one, and the code that says so.
    const LOOKALIKE: Option<(&'static str, Code)> = None;

    fn version(&self) -> u32;
}

/// Makes a [`Document`] of each of Sceneproof's own formats, which all have a `version` field.
macro_rules! versioned {
    ($($format:ty),+) => {$(
        impl $crate::engine::document::Document for $format {
            const VERSION_KEY: &'static str = "version";

            fn version(&self) -> u32 {
                self.version
            }
        }
    )+};
}
pub(crate) use versioned;

/// Reads `text`. A good file takes one pass; only a bad one is read again, to find which stage fails first.
///
/// Like the game, this leaves the version of a document whose root is an array to the caller's rules.
pub fn parse<T: Document>(text: &str) -> Result<T, Problem> {
    match serde_json::from_str::<T>(text) {
        Ok(document) if document.version() == T::VERSION || text.trim_start().starts_with('[') => Ok(document),
        _ => Err(diagnose::<T>(text)),
    }
}

/// The problem with a document of any version but the known one.
pub fn unknown_version<T: Document>(found: u64) -> Problem {
    let advice = if found > u64::from(T::VERSION) { " It may come from a newer program." } else { "" };
    let message = format!("The file has format version {found}, and only version {} is known.{advice}", T::VERSION);
    Problem::new(Code::UnknownVersion, message).at(JsonPath::default().key(T::VERSION_KEY))
}

fn diagnose<T: Document>(text: &str) -> Problem {
    let version = match skim::root_number(text, T::VERSION_KEY) {
        Ok(version) => version,
        Err(error) => return syntax_problem(text, &error).at(JsonPath::default()),
    };
    let mut problem = match (version, T::LOOKALIKE) {
        (Some(found), _) if found != u64::from(T::VERSION) => unknown_version::<T>(found),
        (None, Some((key, code))) if matches!(skim::root_number(text, key), Ok(Some(_))) => {
            Problem::from(code).at(JsonPath::default())
        }
        _ => shape_problem::<T>(text),
    };
    locate(text, std::slice::from_mut(&mut problem));
    problem
}

fn syntax_problem(text: &str, error: &serde_json::Error) -> Problem {
    if text.trim().is_empty() {
        return Code::Empty.into();
    }
    if text.bytes().all(|byte| byte == 0) {
        return Code::ZeroFilled.into();
    }
    let line_start: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let offset = line_start + error.column().saturating_sub(1);
    let problem = if error.is_eof() || text.get(offset..).is_some_and(|rest| rest.bytes().all(|byte| byte == 0)) {
        Code::CutShort.into()
    } else if offset < 2 && text.as_bytes().get(offset) == Some(&0) {
        Code::NotUtf8.into()
    } else {
        Problem::new(Code::NotJson, format!("The file isn't valid JSON: {}.", plain_words(error)))
    };
    problem.positioned(Positions::new(text).at(offset))
}

fn shape_problem<T: Document>(text: &str) -> Problem {
    let Err(error) = serde_path_to_error::deserialize::<_, T>(&mut serde_json::Deserializer::from_str(text)) else {
        return Code::WrongShape.into();
    };
    let path = error.path().iter().fold(JsonPath::default(), |path, segment| match segment {
        serde_path_to_error::Segment::Seq { index } => path.index(*index),
        serde_path_to_error::Segment::Map { key } => path.key(key),
        _ => path,
    });
    Problem::new(Code::WrongShape, format!("{}.", words::capitalised(&plain_words(error.inner())))).at(path)
}

/// serde's message, without its position and without Rust's names for things.
fn plain_words(error: &serde_json::Error) -> String {
    const PLAINER: [(&str, &str); 16] = [
        ("unknown field", "unknown key"),
        ("missing field", "missing key"),
        ("duplicate field", "repeated key"),
        ("there are no fields", "none belongs here"),
        ("unknown variant", "unknown type"),
        ("invalid type: map", "found an object"),
        ("invalid type: sequence", "found a list"),
        ("invalid type:", "found"),
        ("invalid value:", "found"),
        ("expected f32", "expected a number"),
        ("expected u8", "expected a whole number from 0 to 255"),
        ("expected u32", "expected a whole number"),
        ("expected a boolean", "expected true or false"),
        ("expected a sequence", "expected a list"),
        ("trailing characters", "something extra follows where it should end"),
        ("recursion limit exceeded", "it is nested more than 127 levels deep"),
    ];
    let message = error.to_string();
    let message = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    PLAINER.iter().fold(words::clip(message, 240).into_owned(), |message, (from, to)| message.replacen(from, to, 1))
}
