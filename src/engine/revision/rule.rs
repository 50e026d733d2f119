//! Upgrade rules, such as "whoever opened the envelope knows the peal".
//!
//! A rule speaks in [`Id`]s in a file, and in [`Thing`]s once it has been checked against two revisions.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use crate::engine::problem::words::quote;
use crate::engine::scene::{Kind, Scene, Thing};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an upgrade rule")]
#[serde(bound(serialize = "Term<T>: Serialize", deserialize = "Term<T>: Deserialize<'de>"))]
pub struct UpgradeRule<T = Id> {
    /// Reads the untouched old save. The rule matches when all of these hold.
    #[serde(rename = "if")]
    pub conditions: Vec<Term<T>>,
    /// Changes the save after the renames, in order.
    #[serde(rename = "then")]
    pub actions: Vec<Term<T>>,
}

/// `[not] KIND ID`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Term<T = Id> {
    pub subject: Subject<T>,
    pub is_so: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Subject<T = Id> {
    /// The save has the thing, in the sense of `expect` in a script.
    Thing(T),
    /// `at`: this is the line being spoken.
    Line(T),
    /// Only in `not dialogue`.
    AnyDialogue,
    /// Only in `not ending`.
    AnyEnding,
}

/// A kind and a whole id, written as `item lantern`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id {
    pub kind: Kind,
    pub id: SmolStr,
}

/// Text that isn't a term or an id.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Malformed(String);

impl Id {
    pub fn of(scene: &Scene, thing: Thing) -> Self {
        Self { kind: thing.kind(), id: scene.whole_id(thing).into() }
    }

    pub fn find(&self, scene: &Scene) -> Option<Thing> {
        scene.find_thing(self.kind, &self.id)
    }
}

impl<T> Term<T> {
    pub fn new(thing: T, is_so: bool) -> Self {
        Self { subject: Subject::Thing(thing), is_so }
    }

    /// What the term names.
    pub fn thing(&self) -> Option<&T> {
        match &self.subject {
            Subject::Thing(thing) | Subject::Line(thing) => Some(thing),
            Subject::AnyDialogue | Subject::AnyEnding => None,
        }
    }

    /// The same term about something else. `None` if `convert` has nothing for it.
    pub fn map<U>(&self, convert: impl FnOnce(&T) -> Option<U>) -> Option<Term<U>> {
        let subject = match &self.subject {
            Subject::Thing(thing) => Subject::Thing(convert(thing)?),
            Subject::Line(line) => Subject::Line(convert(line)?),
            Subject::AnyDialogue => Subject::AnyDialogue,
            Subject::AnyEnding => Subject::AnyEnding,
        };
        Some(Term { subject, is_so: self.is_so })
    }
}

impl UpgradeRule<Thing> {
    /// The rule as it is written, for the patch from `old` to `new`.
    pub fn in_ids(&self, old: &Scene, new: &Scene) -> UpgradeRule {
        let written = |terms: &[Term<Thing>], scene: &Scene| {
            terms.iter().filter_map(|term| term.map(|&thing| Some(Id::of(scene, thing)))).collect()
        };
        UpgradeRule { conditions: written(&self.conditions, old), actions: written(&self.actions, new) }
    }
}

impl FromStr for Id {
    type Err = Malformed;

    fn from_str(text: &str) -> Result<Self, Malformed> {
        match text.parse() {
            Ok(Term { subject: Subject::Thing(id), is_so: true }) => Ok(id),
            _ => Err(Malformed(text.to_owned())),
        }
    }
}

impl FromStr for Term {
    type Err = Malformed;

    fn from_str(text: &str) -> Result<Self, Malformed> {
        let malformed = || Malformed(text.to_owned());
        let mut words = text.split_whitespace().peekable();
        let is_so = words.next_if_eq(&"not").is_none();
        let subject = match (words.next(), words.next(), words.next()) {
            (Some("dialogue"), None, None) if !is_so => Subject::AnyDialogue,
            (Some("ending"), None, None) if !is_so => Subject::AnyEnding,
            (Some("at"), Some(id), None) => Subject::Line(Id { kind: Kind::Node, id: id.into() }),
            (Some(kind), Some(id), None) => {
                Subject::Thing(Id { kind: kind.parse().map_err(|_| malformed())?, id: id.into() })
            }
            _ => return Err(malformed()),
        };
        Ok(Self { subject, is_so })
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind, self.id)
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.is_so {
            f.write_str("not ")?;
        }
        match &self.subject {
            Subject::Thing(thing) => write!(f, "{thing}"),
            Subject::Line(line) => write!(f, "at {}", line.id),
            Subject::AnyDialogue => f.write_str("dialogue"),
            Subject::AnyEnding => f.write_str("ending"),
        }
    }
}

impl fmt::Display for Malformed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} isn't of the form “[not] KIND ID”, such as “item lantern”", quote(&self.0))
    }
}

/// In JSON, an id or a term is its text.
macro_rules! serde_as_text {
    ($($name:ty),+) => {$(
        impl Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    )+};
}

serde_as_text!(Id, Term);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_term_reads_back_as_it_was_written() {
        for text in ["item lantern", "not hotspot shed/pot", "at odile/hello", "not dialogue", "not ending"] {
            assert_eq!(text.parse::<Term>().unwrap().to_string(), text);
        }
    }

    #[test]
    fn a_term_needs_a_known_kind_and_exactly_one_id() {
        for text in ["", "not", "item", "ending", "lamp lantern", "item a b", "not not item a"] {
            assert!(text.parse::<Term>().is_err(), "{text}");
        }
    }
}
