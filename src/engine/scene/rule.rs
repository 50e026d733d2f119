//! The compiled conditions and effects, which play and every analysis read.

use std::ops::Range;

use super::{ChoiceIx, EndingIx, HotspotIx, NodeIx, RoomIx, Thing};

/// One move of the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Step {
    Click(HotspotIx),
    Choose(ChoiceIx),
}

impl From<Step> for Thing {
    fn from(step: Step) -> Self {
        match step {
            Step::Click(hotspot) => hotspot.into(),
            Step::Choose(choice) => choice.into(),
        }
    }
}

impl Thing {
    /// The step of a hotspot or a choice.
    pub fn as_step(self) -> Option<Step> {
        match self {
            Self::Hotspot(hotspot) => Some(Step::Click(hotspot)),
            Self::Choice(choice) => Some(Step::Choose(choice)),
            _ => None,
        }
    }
}

/// An item or a flag. The rules treat both as on or off, so they share one numbering: items first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Switch(pub(super) u32);

impl Switch {
    pub(crate) fn new(index: usize) -> Self {
        Self(index as u32)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A switch with a value: what a condition asks for, or what an effect writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Literal {
    pub switch: Switch,
    pub on: bool,
}

/// Where a step leaves the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// In the same room, with no conversation open.
    Stay,
    Room(RoomIx),
    Node(NodeIx),
    End(EndingIx),
}

/// What a step asks for and what it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rule<'a> {
    pub once: bool,
    pub requires: &'a [Literal],
    /// In order: of two effects on one switch, the last counts.
    pub effects: &'a [Literal],
    pub target: Target,
}

impl Rule<'_> {
    /// The effects that count, one for each switch written.
    pub fn writes(&self) -> Vec<Literal> {
        let mut writes: Vec<Literal> = self.effects.iter().rev().copied().collect();
        writes.sort_by_key(|effect| effect.switch);
        writes.dedup_by_key(|effect| effect.switch);
        writes
    }
}

/// A [`Rule`] whose literals lie in the scene's one list of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct StoredRule {
    pub once: bool,
    pub requires: Range<u32>,
    pub effects: Range<u32>,
    pub target: Target,
}

/// All the logic of a scene, free of text and ids.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Logic {
    pub start_room: usize,
    pub start_nodes: Vec<NodeIx>,
    pub hotspots: Vec<StoredRule>,
    pub choices: Vec<StoredRule>,
    pub literals: Vec<Literal>,
}

impl Logic {
    pub fn rule(&self, step: Step) -> Rule<'_> {
        let rules = if matches!(step, Step::Click(_)) { &self.hotspots } else { &self.choices };
        let stored = &rules[Thing::from(step).index()];
        let literals = |range: &Range<u32>| &self.literals[range.start as usize..range.end as usize];
        Rule {
            once: stored.once,
            requires: literals(&stored.requires),
            effects: literals(&stored.effects),
            target: stored.target,
        }
    }
}
