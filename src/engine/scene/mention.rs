//! How a step stands to a thing that its rule names.

use super::{Step, Thing};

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
    pub things: Vec<Thing>,
    pub uses: Vec<Use>,
}
