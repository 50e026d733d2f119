//! Stored answers about renames.
//!
//! Ids get reused, so an answer holds only across the two revisions that it connects. On each side it fits either
//! that very revision, or one in which the thing still has the same name or the same uses.

use serde::{Deserialize, Serialize};

use crate::engine::document::{self, Document};
use crate::engine::revision::{Answer, Bridge, Fate, marks};
use crate::engine::scene::{Kind, Scene, Thing};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rename {
    version: u32,
    kind: Kind,
    old: Side,
    new: Side,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Side {
    fingerprint: String,
    /// `None` on the new side of something that was removed.
    id: Option<String>,
    marks: Vec<String>,
}

document::versioned!(Rename);

impl Side {
    fn of(scene: &Scene, thing: Option<Thing>) -> Self {
        let marks = thing.map(|thing| marks(scene, thing)).unwrap_or_default();
        Self { fingerprint: scene.fingerprint().to_string(), id: thing.map(|thing| scene.whole_id(thing)), marks }
    }

    fn is_in(&self, scene: &Scene) -> bool {
        self.fingerprint == scene.fingerprint().as_str()
    }

    fn fits(&self, scene: &Scene, thing: Option<Thing>) -> bool {
        self.is_in(scene) || thing.is_none_or(|thing| marks(scene, thing).iter().any(|mark| self.marks.contains(mark)))
    }
}

impl Rename {
    /// `None` for an answer that names nothing in the two revisions, and so isn't about them.
    pub fn new(old: &Scene, new: &Scene, answer: &Answer) -> Option<Self> {
        let (from, to) = answer.things(old, new)?;
        Some(Self { version: Self::VERSION, kind: answer.kind, old: Side::of(old, Some(from)), new: Side::of(new, to) })
    }

    /// The answer, if it applies to the bridge's two revisions. In others than its own it only settles what is open.
    pub fn answer(&self, bridge: &Bridge) -> Option<Answer> {
        let (old, new) = (bridge.old(), bridge.newer());
        let answer = Answer { kind: self.kind, old: self.old.id.clone()?, new: self.new.id.clone() };
        let (from, to) = answer.things(old, new)?;
        let is_open = !matches!(bridge.fate(from), Fate::Kept(_));
        let is_exact = self.old.is_in(old) && self.new.is_in(new);
        (is_exact || (is_open && self.old.fits(old, Some(from)) && self.new.fits(new, to))).then_some(answer)
    }
}
