//! Says what is wrong with JSON that has the wrong shape.
//!
//! serde reports such a fault only as English text. This is the one place that reads it, and turns it into data.

use serde::de::DeserializeOwned;

use super::syntax::cause_of;
use crate::engine::problem::{Code, Fault, JsonPath, Problem, Segment, words};

/// The parser quotes the offending value, which can be of any length.
const LONGEST_CAUSE: usize = 240;

/// Rust's names for things, and ours.
const PLAINER: [(&str, &str); 12] = [
    ("unknown variant", "unknown type"),
    ("invalid type: map", "found an object"),
    ("invalid type: sequence", "found a list"),
    ("invalid type:", "found"),
    ("invalid value:", "found"),
    ("expected f32", "expected a number"),
    ("expected u8", "expected a whole number from 0 to 255"),
    ("expected u32", "expected a whole number"),
    ("expected i32", "expected a whole number"),
    ("expected usize", "expected a whole number"),
    ("expected a boolean", "expected true or false"),
    ("expected a sequence", "expected a list"),
];

pub(super) fn problem<T: DeserializeOwned>(text: &str) -> Problem {
    let Err(error) = serde_path_to_error::deserialize::<_, T>(&mut serde_json::Deserializer::from_str(text)) else {
        return Code::WrongShape.into();
    };
    let fault = fault_of(&cause_of(error.inner()));
    let mut path = path_of(error.path());
    // The parser's path stops at the object for a repeated key, and for an unknown one beside a `type`.
    match &fault {
        Fault::UnknownKey { key, .. } if path.0.last() != Some(&Segment::Key(key.into())) => path = path.key(key),
        Fault::RepeatedKey { key } => path = path.key(key),
        _ => {}
    }
    Problem::of(Code::WrongShape, fault).at(path)
}

fn path_of(found: &serde_path_to_error::Path) -> JsonPath {
    found.iter().fold(JsonPath::default(), |path, segment| match segment {
        serde_path_to_error::Segment::Seq { index } => path.index(*index),
        serde_path_to_error::Segment::Map { key } => path.key(key),
        _ => path,
    })
}

fn fault_of(cause: &str) -> Fault {
    let key_after = |prefix: &str| Some(cause.strip_prefix(prefix)?.strip_suffix('`')?.to_owned());
    if let Some(fault) = unknown_key(cause) {
        fault
    } else if let Some(key) = key_after("missing field `") {
        Fault::MissingKey { key }
    } else if let Some(key) = key_after("duplicate field `") {
        Fault::RepeatedKey { key }
    } else {
        let cause = words::clip(cause, LONGEST_CAUSE).into_owned();
        Fault::WrongValue { cause: PLAINER.iter().fold(cause, |cause, (theirs, ours)| cause.replacen(theirs, ours, 1)) }
    }
}

/// Reads "unknown field `a`, expected `b` or `c`".
fn unknown_key(cause: &str) -> Option<Fault> {
    let rest = cause.strip_prefix("unknown field `")?;
    let (key, expected) = match rest.strip_suffix("`, there are no fields") {
        Some(key) => (key, ""),
        None => rest.rsplit_once("`, expected ")?,
    };
    let between_backticks = expected.split('`').skip(1).step_by(2);
    Some(Fault::UnknownKey { key: key.to_owned(), known: between_backticks.map(str::to_owned).collect() })
}
