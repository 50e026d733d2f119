//! What a release's players get instead of something that is about to be deleted.

use super::patch::Comparison;
use crate::engine::revision::{Subject, Term, UpgradeRule};
use crate::engine::scene::{Kind, Role, Scene, Thing};

/// A thing of the open scene that saves of the latest release may hold.
#[derive(Clone, Copy, Debug)]
pub struct Removal<'a> {
    /// The release beside the open scene.
    comparison: &'a Comparison,
    thing: Thing,
}

impl<'a> Removal<'a> {
    /// `None` if the release lacks the thing, or if a save has a mere record of it.
    pub fn of(comparison: &'a Comparison, thing: Thing) -> Option<Self> {
        let is_a_record = matches!(thing.kind(), Kind::Hotspot | Kind::Choice);
        (!is_a_record && !comparison.sources(thing).is_empty()).then_some(Self { comparison, thing })
    }

    /// What can stand in for it, the likeliest first.
    pub fn substitutes(&self) -> Vec<Thing> {
        let scene = self.scene();
        let all = |kind| scene.things(kind);
        let mut found: Vec<Thing> = match self.thing.kind() {
            Kind::Item => all(Kind::Item).chain(all(Kind::Flag)).collect(),
            Kind::Flag => all(Kind::Flag).chain(all(Kind::Item)).collect(),
            Kind::Ending => all(Kind::Ending).filter(|&ending| way_in(scene, ending).is_some()).collect(),
            _ => all(Kind::Room).collect(),
        };
        found.retain(|&other| other != self.thing);
        if self.needs_a_substitute() {
            let next_door = way_in(scene, self.thing);
            found.sort_by_key(|&room| Some(room) != next_door);
        }
        found
    }

    /// A player can do without anything but a room.
    pub fn needs_a_substitute(&self) -> bool {
        self.thing.kind() == Kind::Room
    }

    /// One rule for each thing of the release that became this one.
    pub fn rules(&self, substitute: Option<Thing>) -> Vec<UpgradeRule> {
        let rule_for = |&old: &Thing| {
            let subject = if old.kind() == Kind::Node { Subject::Line(old) } else { Subject::Thing(old) };
            let rule =
                UpgradeRule { conditions: vec![Term { subject, is_so: true }], actions: self.actions(substitute) };
            rule.in_ids(self.comparison.bridge.old(), self.scene())
        };
        self.comparison.sources(self.thing).iter().map(rule_for).collect()
    }

    fn actions(&self, substitute: Option<Thing>) -> Vec<Term<Thing>> {
        let get = |thing| Term::new(thing, true);
        match (substitute, self.thing.kind()) {
            (Some(ending @ Thing::Ending(_)), _) => {
                way_in(self.scene(), ending).into_iter().chain([ending]).map(get).collect()
            }
            (Some(other), _) => vec![get(other)],
            (None, Kind::Node | Kind::Dialogue) => vec![Term { subject: Subject::AnyDialogue, is_so: false }],
            (None, Kind::Ending) => vec![Term { subject: Subject::AnyEnding, is_so: false }],
            (None, _) => Vec::new(),
        }
    }

    fn scene(&self) -> &Scene {
        self.comparison.bridge.newer()
    }
}

/// Another room, from which a click leads to this room or ending.
fn way_in(scene: &Scene, place: Thing) -> Option<Thing> {
    let rooms = scene.steps_that(Role::LeadsTo, place).filter_map(|step| scene.room_of(step.into()));
    rooms.map(Thing::from).find(|&room| room != place)
}
