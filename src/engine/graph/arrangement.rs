//! What designers have decided about the graphs: where boxes stand, and which rooms make up a region.

use std::collections::BTreeMap;

use smol_str::SmolStr;

use super::geometry::Point;
use crate::engine::scene::Kind;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Arrangement {
    /// Where boxes were dragged to, by the whole id of their room or line.
    pub pins: BTreeMap<SmolStr, Point>,
    /// The name of a region, by the id of each room in it.
    pub regions: BTreeMap<SmolStr, SmolStr>,
}

/// One decision about the room or the line with this whole id. `None` takes it back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    Pin(SmolStr, Option<Point>),
    Region(SmolStr, Option<SmolStr>),
}

impl Change {
    pub fn id_mut(&mut self) -> &mut SmolStr {
        let (Self::Pin(id, _) | Self::Region(id, _)) = self;
        id
    }
}

impl Arrangement {
    /// Whether a whole id is that of a room or of a line.
    pub fn kind_of(whole_id: &str) -> Kind {
        if whole_id.contains('/') { Kind::Node } else { Kind::Room }
    }

    pub fn apply(&mut self, change: &Change) {
        match change {
            Change::Pin(id, corner) => set(&mut self.pins, id, corner.as_ref()),
            Change::Region(room, name) => set(&mut self.regions, room, name.as_ref()),
        }
    }

    /// What makes this one into `other`. Removals come last, so that a write that is cut short loses nothing.
    pub fn changes_to(&self, other: &Self) -> Vec<Change> {
        let pins = differences(&self.pins, &other.pins).map(|(id, corner)| Change::Pin(id, corner));
        let regions = differences(&self.regions, &other.regions).map(|(room, name)| Change::Region(room, name));
        pins.chain(regions).collect()
    }

    /// The same under the ids that things have `now`, and without those that have none.
    #[must_use]
    pub fn followed(&self, now: impl Fn(Kind, &str) -> Option<String>) -> Self {
        Self { pins: follow(&self.pins, &now), regions: follow(&self.regions, &now) }
    }
}

fn set<T: Clone>(entries: &mut BTreeMap<SmolStr, T>, id: &SmolStr, value: Option<&T>) {
    match value {
        Some(value) => entries.insert(id.clone(), value.clone()),
        None => entries.remove(id),
    };
}

fn differences<T: Clone + PartialEq>(
    before: &BTreeMap<SmolStr, T>,
    after: &BTreeMap<SmolStr, T>,
) -> impl Iterator<Item = (SmolStr, Option<T>)> {
    let set = after.iter().filter(|&(id, value)| before.get(id) != Some(value));
    let removed = before.keys().filter(|&id| !after.contains_key(id));
    set.map(|(id, value)| (id.clone(), Some(value.clone()))).chain(removed.map(|id| (id.clone(), None)))
}

/// What was renamed outranks an entry that some long gone thing has left under its new id.
fn follow<T: Clone>(
    entries: &BTreeMap<SmolStr, T>,
    now: impl Fn(Kind, &str) -> Option<String>,
) -> BTreeMap<SmolStr, T> {
    let mut followed = BTreeMap::new();
    for (id, value) in entries {
        let Some(new) = now(Arrangement::kind_of(id), id) else { continue };
        if new != *id || !followed.contains_key(id) {
            followed.insert(new.into(), value.clone());
        }
    }
    followed
}
