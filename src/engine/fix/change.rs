//! The parts that a fix is made of.

use std::collections::BTreeSet;

use crate::engine::scene::{Literal, NodeIx, RoomIx, Scene, Step, Thing};

/// One change to the logic. In sorted order, those that add a step come last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Change {
    /// The step gets this as a condition.
    Wait(Step, Literal),
    /// The step is no one-shot any more, and no flag that it turns on closes it.
    Repeat(Step),
    /// The step no longer undoes this.
    Keep(Step, Literal),
    /// The step gets this as an effect.
    Give(Step, Literal),
    /// The step loses this condition.
    Waive(Step, Literal),
    /// A new hotspot.
    Door { from: RoomIx, to: RoomIx },
    /// A new choice.
    BackChoice { from: NodeIx, to: NodeIx },
}

/// The weight of an edit that keeps the puzzle. It counts once for a step, however many things it is about.
pub(super) const GENTLE: usize = 2;
/// The weight of an edit that hands the player something, or drops a lock.
pub(super) const BLUNT: usize = 3;

impl Change {
    /// The step that it changes.
    pub fn step(self) -> Option<Step> {
        match self {
            Self::Wait(step, _)
            | Self::Repeat(step)
            | Self::Keep(step, _)
            | Self::Give(step, _)
            | Self::Waive(step, _) => Some(step),
            Self::Door { .. } | Self::BackChoice { .. } => None,
        }
    }

    /// Whether every route can still be played afterwards. No condition asks for an item to be missing, so holding
    /// more items closes nothing.
    pub(super) fn keeps_every_route(self, scene: &Scene) -> bool {
        match self {
            Self::Wait(..) => false,
            Self::Keep(_, literal) | Self::Give(_, literal) => literal.on && is_item(scene, literal),
            Self::Repeat(_) | Self::Waive(..) | Self::Door { .. } | Self::BackChoice { .. } => true,
        }
    }

    /// The same change in `to`, unless it is to a step that `to` lacks. The two may differ only by changes.
    pub(super) fn carried(self, from: &Scene, to: &Scene) -> Option<Self> {
        let carried = |step: Step| same_step(from, to, step);
        Some(match self {
            Self::Wait(step, literal) => Self::Wait(carried(step)?, literal),
            Self::Repeat(step) => Self::Repeat(carried(step)?),
            Self::Keep(step, literal) => Self::Keep(carried(step)?, literal),
            Self::Give(step, literal) => Self::Give(carried(step)?, literal),
            Self::Waive(step, literal) => Self::Waive(carried(step)?, literal),
            Self::Door { .. } | Self::BackChoice { .. } => self,
        })
    }
}

/// How much of the design a set of changes disturbs.
pub(super) fn weight(changes: &[Change]) -> usize {
    let mut waiting = BTreeSet::new();
    let mut reused = BTreeSet::new();
    let mut others = 0;
    for &change in changes {
        match change {
            Change::Wait(step, _) => waiting.extend([step]),
            Change::Repeat(step) | Change::Keep(step, _) => reused.extend([step]),
            Change::Door { .. } | Change::BackChoice { .. } => others += GENTLE,
            Change::Give(..) | Change::Waive(..) => others += BLUNT,
        }
    }
    GENTLE * (waiting.len() + reused.len()) + others
}

/// The conditions that the step itself makes false.
pub(super) fn undone_needs(scene: &Scene, step: Step) -> impl Iterator<Item = Literal> {
    let rule = scene.rule(step);
    let writes = rule.writes();
    rule.requires.iter().copied().filter(move |&needed| writes.contains(&opposite(needed)))
}

/// Those of [`undone_needs`] that ask for a flag to be off: the other way of writing a one-shot.
pub(super) fn closing_flags(scene: &Scene, step: Step) -> impl Iterator<Item = Literal> {
    undone_needs(scene, step).filter(|needed| !needed.on)
}

pub(super) fn opposite(literal: Literal) -> Literal {
    Literal { on: !literal.on, ..literal }
}

pub(super) fn is_item(scene: &Scene, literal: Literal) -> bool {
    matches!(scene.thing_of(literal.switch), Thing::Item(_))
}

/// The thing of `to` that has the same id. A new hotspot or choice gives those after it other numbers.
pub(super) fn same_thing(from: &Scene, to: &Scene, thing: Thing) -> Option<Thing> {
    to.find_thing(thing.kind(), &from.whole_id(thing))
}

pub(super) fn same_step(from: &Scene, to: &Scene, step: Step) -> Option<Step> {
    same_thing(from, to, step.into())?.as_step()
}

pub(super) fn same_route(from: &Scene, to: &Scene, route: &[Step]) -> Option<Vec<Step>> {
    route.iter().map(|&step| same_step(from, to, step)).collect()
}
