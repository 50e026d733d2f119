//! From each thing to the steps that mention it.

use super::{Scene, Step, Target, Thing};

/// One mention of a thing in a step's rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Use {
    pub role: Role,
    pub step: Step,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// The step gives (or takes) the item, or turns the flag on (or off).
    Sets(bool),
    /// The step needs the item, or the flag on (or off).
    Needs(bool),
    /// The step enters the room, dialogue, node or ending.
    LeadsTo,
}

/// Every mention in a scene, sorted by thing.
#[derive(Debug)]
pub(super) struct Uses {
    things: Vec<Thing>,
    uses: Vec<Use>,
}

impl Scene {
    /// The steps that mention `thing`, grouped by role. The index is built on first use.
    pub fn uses(&self, thing: impl Into<Thing>) -> &[Use] {
        let (thing, index) = (thing.into(), self.uses.get_or_init(|| Uses::of(self)));
        let start = index.things.partition_point(|&other| other < thing);
        let end = index.things.partition_point(|&other| other <= thing);
        &index.uses[start..end]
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
            let rule = scene.rule(step);
            let mut mention = |thing: Thing, role: Role| mentions.push((thing, Use { role, step }));
            for needed in rule.requires {
                mention(scene.thing_of(needed.switch), Role::Needs(needed.on));
            }
            for written in rule.writes() {
                mention(scene.thing_of(written.switch), Role::Sets(written.on));
            }
            match rule.target {
                Target::Stay => {}
                Target::Room(room) => mention(room.into(), Role::LeadsTo),
                Target::End(ending) => mention(ending.into(), Role::LeadsTo),
                Target::Node(node) => {
                    mention(node.into(), Role::LeadsTo);
                    if matches!(step, Step::Click(_)) {
                        mention(scene.owner(node).into(), Role::LeadsTo);
                    }
                }
            }
        }
        mentions.sort_unstable();
        mentions.dedup();
        let (things, uses) = mentions.into_iter().unzip();
        Self { things, uses }
    }
}
