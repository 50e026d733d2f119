//! Stored answers about renames.
//!
//! Ids get reused, so an answer holds only across the two revisions that it connects. On each side it fits either
//! that very revision, or one in which the thing still has the same name or the same uses.

use serde::{Deserialize, Serialize};

use crate::engine::document::{self, Document};
use crate::engine::revision::{Answer, Bridge, marks};
use crate::engine::scene::{Kind, Scene, Thing};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StoredAnswer {
    version: u32,
    kind: Kind,
    old: Sighting,
    new: Sighting,
}

/// The thing as it was in one revision.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Sighting {
    fingerprint: String,
    /// `None` in the new revision of something that was removed.
    id: Option<String>,
    marks: Vec<String>,
}

document::versioned!(StoredAnswer);

impl StoredAnswer {
    /// `None` for an answer that names nothing in the two revisions, and so isn't about them.
    pub fn new(old: &Scene, new: &Scene, answer: &Answer) -> Option<Self> {
        let (from, to) = answer.things(old, new)?;
        Some(Self {
            version: Self::VERSION,
            kind: answer.kind,
            old: Sighting::of(old, Some(from)),
            new: Sighting::of(new, to),
        })
    }

    /// What it says.
    pub fn answer(&self) -> Answer {
        Answer { kind: self.kind, old: self.old.id.clone().unwrap_or_default(), new: self.new.id.clone() }
    }

    /// The fingerprints of the two revisions that it connects.
    pub fn revisions(&self) -> [&str; 2] {
        [&self.old.fingerprint, &self.new.fingerprint]
    }

    /// Whether both are about the same id, between the same two revisions.
    pub fn has_same_subject(&self, other: &Self) -> bool {
        self.kind == other.kind && self.old.id == other.old.id && self.revisions() == other.revisions()
    }

    pub(super) fn connects(&self, old: &Scene, new: &Scene) -> bool {
        self.old.is_in(old) && self.new.is_in(new)
    }

    /// What it settles or confirms between two other revisions, followed through `all` if the thing was renamed again.
    pub(super) fn carried_to(&self, unaided: &Bridge, all: &[Self]) -> Option<Answer> {
        let old = unaided.old();
        let from = old.find_thing(self.kind, self.old.id.as_ref()?)?;
        // An answer outranks an inferred rename, but not an id that is still there: the edit may have been undone.
        let has_its_id = unaided.kept(from).is_some_and(|now| unaided.namesake(from) == Some(now));
        // After a removal, though, another thing may have taken the id.
        let is_settled = has_its_id && (self.new.id.is_some() || unaided.is_recognised(from));
        if is_settled || !self.old.fits(old, from) {
            return None;
        }
        let last = self.and_later(all).find(|link| link.arrives_in(unaided))?;
        Some(Answer { new: last.new.id.clone(), ..self.answer() })
    }

    /// This answer, and then each one that renames the same thing again.
    pub(super) fn and_later<'a>(&'a self, all: &'a [Self]) -> impl Iterator<Item = &'a Self> {
        let next = |last: &&Self| all.iter().find(|next| next.kind == last.kind && next.old.is_same_thing(&last.new));
        // Renames may go round in a circle.
        std::iter::successors(Some(self), next).take(all.len().max(1))
    }

    fn arrives_in(&self, unaided: &Bridge) -> bool {
        let Some(id) = &self.new.id else { return true };
        let Some(to) = unaided.newer().find_thing(self.kind, id) else { return false };
        // What it was merged into is known by having been there all along.
        let survivor = unaided.old().find_thing(self.kind, id);
        let has_stayed = survivor.is_some_and(|it| unaided.kept(it) == Some(to) && unaided.is_recognised(it));
        has_stayed || self.new.fits(unaided.newer(), to)
    }
}

impl Sighting {
    fn of(scene: &Scene, thing: Option<Thing>) -> Self {
        Self {
            fingerprint: scene.fingerprint().to_string(),
            id: thing.map(|thing| scene.whole_id(thing)),
            marks: thing.map(|thing| marks(scene, thing)).unwrap_or_default(),
        }
    }

    fn is_in(&self, scene: &Scene) -> bool {
        self.fingerprint == scene.fingerprint().as_str()
    }

    fn fits(&self, scene: &Scene, thing: Thing) -> bool {
        self.is_in(scene) || self.shares_one_of(&marks(scene, thing))
    }

    fn is_same_thing(&self, other: &Self) -> bool {
        self.id == other.id && (self.fingerprint == other.fingerprint || self.shares_one_of(&other.marks))
    }

    fn shares_one_of(&self, marks: &[String]) -> bool {
        marks.iter().any(|mark| self.marks.contains(mark))
    }
}
