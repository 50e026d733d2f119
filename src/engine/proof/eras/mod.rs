//! Several revisions of a game as one: a player starts in any of them, and may migrate to a later one at any moment.
//!
//! Each revision is an *era*. The last is the new one, and the one before it is the one whose players are asked
//! about. `docs/proof.md` says why few places need a migration.

mod condition;
mod deciding;
mod inquiry;
mod joined;
mod migration;
mod numbering;
mod plain;
mod reach;
mod survival;

use std::collections::BTreeMap;

use foldhash::HashMap;

pub use condition::{Condition, Conditions};
pub use deciding::Probing;
pub use survival::{Cost, Survival, Threat};

use super::model::Place;
use super::{Judge, Route};
use crate::engine::scene::{EndingIx, NodeIx, RoomIx, Scene, Step, Target, Thing};

/// How a save comes about: the eras that it is played in, each with its steps there.
pub type Story = Vec<(usize, Route)>;

/// The revisions, oldest first, and the ways from one to another.
pub struct Eras<'a> {
    pub eras: Vec<Era<'a>>,
    pub migrations: Vec<Migration>,
}

pub struct Era<'a> {
    pub judge: &'a Judge,
    /// Its items, flags and one-shots, and the lines and choices whose record a later era depends on.
    pub tracked: Vec<Thing>,
    /// What a thing is called in the next era.
    pub kept: Box<dyn Fn(Thing) -> Option<Thing> + Sync + 'a>,
}

/// What migrating from one era to a later one does to any save.
pub struct Migration {
    pub from: usize,
    pub to: usize,
    /// These speak of the save before it migrates.
    pub conditions: Conditions,
    pub outcomes: HashMap<Location, Outcome>,
    /// For each group of locations: when the save has each tracked thing of the later era afterwards.
    pub holdings: Vec<Vec<Condition>>,
}

/// What becomes of the saves at one location.
pub struct Outcome {
    /// When a save can't migrate.
    pub conflict: Condition,
    /// Where the others arrive. The conditions exclude each other.
    pub arrivals: Vec<(Condition, Location)>,
    /// An index into [`Migration::holdings`].
    pub group: usize,
}

/// Where a player is: in a room, and perhaps at a line or an ending.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Location {
    pub room: Thing,
    pub within: Option<Thing>,
}

impl Location {
    pub fn in_room(room: RoomIx) -> Self {
        Self { room: room.into(), within: None }
    }

    /// Every one that the save rules allow.
    pub fn all(scene: &Scene) -> Vec<Self> {
        let mut all = Vec::new();
        for room in scene.all::<RoomIx>() {
            let first = all.len();
            let within = |thing: Thing| Self { room: room.into(), within: Some(thing) };
            all.push(Self::in_room(room));
            for hotspot in scene.children(room) {
                match scene.rule(Step::Click(hotspot)).target {
                    Target::End(ending) => all.push(within(ending.into())),
                    Target::Node(start) if !all[first..].contains(&within(start.into())) => {
                        all.extend(scene.children::<NodeIx>(scene.owner(start)).map(|node| within(node.into())));
                    }
                    _ => {}
                }
            }
        }
        all.sort_unstable();
        all.dedup();
        all
    }

    fn is_ending(self) -> bool {
        matches!(self.within, Some(Thing::Ending(_)))
    }
}

impl Eras<'_> {
    fn newest(&self) -> usize {
        self.eras.len() - 1
    }

    /// For each winning ending of an era, the places at which a game has ended with it.
    fn winning_places(&self, numbering: &numbering::Numbering, era: usize) -> BTreeMap<EndingIx, Vec<Place>> {
        let mut wins: BTreeMap<EndingIx, Vec<Place>> = BTreeMap::new();
        for (location, &place) in BTreeMap::from_iter(&numbering.places[era]) {
            if let Some(Thing::Ending(ending)) = location.within
                && self.eras[era].judge.goals().wins(ending)
            {
                wins.entry(ending).or_default().push(place);
            }
        }
        wins
    }
}
