//! From each thing to the steps that mention it.

use super::mention::{Role, Use, Uses};
use super::{Scene, Step, Target, Thing};

impl Scene {
    /// The steps that mention `thing`, grouped by role. The index is built on first use.
    pub fn uses(&self, thing: impl Into<Thing>) -> &[Use] {
        let thing = thing.into();
        let index = self.uses.get_or_init(|| Uses::of(self));
        let start = index.things.partition_point(|&other| other < thing);
        let end = index.things.partition_point(|&other| other <= thing);
        &index.uses[start..end]
    }

    /// What a step needs, what it writes, and where it leads.
    pub fn mentions(&self, step: Step) -> impl Iterator<Item = (Role, Thing)> {
        let rule = self.rule(step);
        let needs = rule.requires.iter().map(|needed| (Role::Needs(needed.on), self.thing_of(needed.switch)));
        let writes = rule.writes().into_iter().map(|written| (Role::Sets(written.on), self.thing_of(written.switch)));
        let places: [Option<Thing>; 2] = match rule.target {
            Target::Stay => [None, None],
            Target::Room(room) => [Some(room.into()), None],
            Target::End(ending) => [Some(ending.into()), None],
            Target::Node(node) if matches!(step, Step::Click(_)) => [Some(node.into()), Some(self.owner(node).into())],
            Target::Node(node) => [Some(node.into()), None],
        };
        needs.chain(writes).chain(places.into_iter().flatten().map(|place| (Role::LeadsTo, place)))
    }

    /// The steps that mention `thing` in one role.
    pub fn steps_that(&self, role: Role, thing: impl Into<Thing>) -> impl Iterator<Item = Step> + Clone {
        self.uses(thing).iter().filter(move |found| found.role == role).map(|found| found.step)
    }
}

impl Uses {
    fn of(scene: &Scene) -> Self {
        let mut mentions = Vec::new();
        for step in scene.steps() {
            mentions.extend(scene.mentions(step).map(|(role, thing)| (thing, Use { role, step })));
        }
        mentions.sort_unstable();
        mentions.dedup();
        let (things, uses) = mentions.into_iter().unzip();
        Self { things, uses }
    }
}
