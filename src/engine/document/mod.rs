//! Reads a versioned JSON document in the game's stages: syntax, then version, then shape.

mod entries;
mod limit;
mod locate;
mod shape;
mod skim;
mod syntax;
mod text;

use serde::de::DeserializeOwned;

pub use entries::MOST_ENTRIES;
pub use limit::{CountLimit, Limit};
pub use locate::locate;
pub use syntax::{is_conflict_marker, opening_marker_length};
pub use text::Text;

use crate::engine::problem::{Code, JsonPath, Problem};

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
    entries::check(text)?;
    match serde_json::from_str::<T>(text) {
        Ok(document) if document.version() == T::VERSION || text.trim_start().starts_with('[') => Ok(document),
        _ => Err(diagnose::<T>(text)),
    }
}

/// The problem with a document of any version but the known one.
pub fn unknown_version<T: Document>(found: u64) -> Problem {
    Problem::unknown_version(found, T::VERSION).at(JsonPath::default().key(T::VERSION_KEY))
}

fn diagnose<T: Document>(text: &str) -> Problem {
    let version = match skim::root_number(text, T::VERSION_KEY) {
        Ok(version) => version,
        Err(error) => return syntax::problem(text, &error).at(JsonPath::default()),
    };
    let mut problem = match (version, T::LOOKALIKE) {
        (Some(found), _) if found != u64::from(T::VERSION) => unknown_version::<T>(found),
        (None, Some((key, code))) if matches!(skim::root_number(text, key), Ok(Some(_))) => {
            Problem::from(code).at(JsonPath::default())
        }
        _ => shape::problem::<T>(text),
    };
    locate(text, std::slice::from_mut(&mut problem));
    problem
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::problem::Fault;
    use crate::engine::scene::Draft;

    const STARTER: &str = include_str!("../../../assets/starter.json");

    /// Puts `lines` after the first line of the starter that has `after`. Returns the fault, and how many lines below
    /// that one it is placed.
    fn fault_of_adding(lines: &str, after: &str) -> (Fault, usize) {
        let line = 1 + STARTER.lines().position(|line| line.contains(after)).unwrap();
        let mut text: Vec<&str> = STARTER.lines().collect();
        text.insert(line, lines);
        let problem = parse::<Draft>(&text.join("\n")).unwrap_err();
        (*problem.fault.unwrap(), problem.position.unwrap().line - line)
    }

    #[test]
    fn comments_and_conflict_markers_are_called_that() {
        assert_eq!(fault_of_adding("  // later", "game_id"), (Fault::Comment, 1));
        assert_eq!(fault_of_adding("\n  /* later */", "game_id"), (Fault::Comment, 2));
        assert_eq!(fault_of_adding("<<<<<<< HEAD\n=======\n>>>>>>> b", "game_id"), (Fault::ConflictMarkers, 1));
        assert_eq!(fault_of_adding(">>>>>>> b", "game_id"), (Fault::ConflictMarkers, 1));
        assert!(matches!(fault_of_adding("  <b>", "game_id"), (Fault::Syntax { .. }, 1)));
    }

    #[test]
    fn a_repeated_key_is_placed_where_it_comes_again() {
        let repeated = Fault::RepeatedKey { key: "game_id".into() };
        assert_eq!(fault_of_adding("\n\"game_id\":\n\"b\",\n\"game_id\": \"c\",", "game_id"), (repeated, 2));
    }

    #[test]
    fn unknown_and_missing_keys_are_named() {
        let (Fault::UnknownKey { key, known }, 1) = fault_of_adding("\"a`, b\": 1,", "game_id") else { panic!() };
        assert_eq!((key.as_str(), known[0].as_str(), known.len()), ("a`, b", "format_version", 9));
        let problem = parse::<Draft>("{\"format_version\": 1}").unwrap_err();
        assert_eq!(problem.fault(), Some(&Fault::MissingKey { key: "game_id".into() }));
    }
}
