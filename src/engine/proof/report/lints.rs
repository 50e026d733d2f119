//! What can be seen without a proof.

use super::MOST_LISTED;
use crate::engine::game::{Overlaps, lying_over};
use crate::engine::problem::{Code, Problem};
use crate::engine::proof::reasons::Cover;
use crate::engine::scene::{HotspotIx, Kind, Role, Scene, Thing};

/// Naming what lies over a hotspot takes a pass over its room.
const MOST_COVERED: usize = 1000;

#[derive(Clone, Debug)]
pub struct Lint {
    pub thing: Thing,
    pub problem: Problem,
}

impl Lint {
    /// Whether it fails the proof. The others are only notes.
    pub fn is_fault(&self) -> bool {
        self.problem.code == Code::HotspotCovered
    }

    fn new(scene: &Scene, thing: Thing, code: Code, message: String) -> Self {
        Self { thing, problem: Problem::new(code, message).at(scene.path_of(thing)) }
    }
}

/// The faults and then the notes, and how many more are left off the list.
pub(super) fn find(scene: &Scene, overlaps: &Overlaps) -> (Vec<Lint>, usize) {
    let mut hidden = overlaps.hidden_for_good();
    let mut lints: Vec<Lint> = hidden.by_ref().take(MOST_COVERED).map(|hotspot| covered(scene, hotspot)).collect();
    let is_unread = |&thing: &Thing| !scene.uses(thing).iter().any(|found| matches!(found.role, Role::Needs(_)));
    let mut unread = scene.things(Kind::Flag).chain(scene.things(Kind::Item)).filter(is_unread);
    lints.extend(unread.by_ref().take(MOST_LISTED - lints.len()).map(|thing| never_read(scene, thing)));
    (lints, hidden.count() + unread.count())
}

/// A one-shot goes away, so it takes no part in hiding a hotspot for good.
fn covered(scene: &Scene, hotspot: HotspotIx) -> Lint {
    let cover = Cover { hotspot, under: lying_over(scene, hotspot, |other| !scene.hotspot(other).once) };
    Lint::new(scene, hotspot.into(), Code::HotspotCovered, cover.sentence(scene))
}

fn never_read(scene: &Scene, thing: Thing) -> Lint {
    let name = scene.quoted(thing);
    match thing {
        Thing::Item(_) => Lint::new(scene, thing, Code::ItemNeverNeeded, format!("Nothing needs the item {name}.")),
        _ => Lint::new(scene, thing, Code::FlagNeverRead, format!("No condition reads the flag {name}.")),
    }
}
