//! Which rows the state tables have. Worked out when the state or the filter changes, not for each frame.

use std::collections::HashSet;
use std::hash::BuildHasher;

use crate::engine::game::{Change, State};
use crate::engine::playtest::Run;
use crate::engine::scene::{Fingerprint, Kind, Scene, Step, Thing};

/// A state to list, with what the last step changed.
pub struct Shown<'a> {
    pub scene: &'a Scene,
    pub state: &'a State,
    pub changes: &'a [Change],
    /// Differs whenever the rest does.
    version: u64,
    pub run: Option<&'a Run>,
}

impl<'a> Shown<'a> {
    pub fn of(run: &'a Run) -> Self {
        Self {
            scene: run.scene(),
            state: run.state(),
            changes: run.last_changes(),
            version: run.version(),
            run: Some(run),
        }
    }

    /// A state that nobody is playing.
    pub fn still(scene: &'a Scene, state: &'a State) -> Self {
        let version = foldhash::fast::FixedState::default().hash_one((scene.fingerprint(), state));
        Self { scene, state, changes: &[], version, run: None }
    }
}

/// The sets of the state, in the order shown.
pub const TABLES: [(Kind, &str); 5] = [
    (Kind::Item, "Inventory"),
    (Kind::Flag, "Flags"),
    (Kind::Hotspot, "Used hotspots"),
    (Kind::Node, "Visited nodes"),
    (Kind::Choice, "Chosen choices"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableRow {
    /// The current room, dialogue or ending.
    Place(Kind, Option<Thing>),
    Header {
        table: usize,
        set: usize,
        total: usize,
        changed: bool,
    },
    Entry(Thing),
}

/// What decides the rows, apart from the run.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Query {
    pub filter: String,
    pub everything: bool,
    pub folded: [bool; TABLES.len()],
}

#[derive(Default)]
pub struct TableRows {
    rows: Vec<TableRow>,
    rows_for: Option<(u64, Query)>,
    /// For each table, what passes the filter. A step doesn't change that, so it is kept apart.
    matches: [Vec<Thing>; TABLES.len()],
    matches_for: Option<(Fingerprint, String)>,
}

impl TableRows {
    pub fn get(&mut self, shown: &Shown<'_>, query: &Query) -> &[TableRow] {
        if self.rows_for.as_ref().is_none_or(|(version, known)| *version != shown.version || known != query) {
            self.rebuild(shown, query);
            self.rows_for = Some((shown.version, query.clone()));
        }
        &self.rows
    }

    fn rebuild(&mut self, shown: &Shown<'_>, query: &Query) {
        let (scene, state) = (shown.scene, shown.state);
        let filter = query.filter.trim().to_lowercase();
        let key = Some((scene.fingerprint().clone(), filter.clone()));
        if self.matches_for != key {
            self.matches = TABLES.map(|(kind, _)| {
                scene.things(kind).filter(|&thing| is_listed(scene, thing) && passes(scene, thing, &filter)).collect()
            });
            self.matches_for = key;
        }

        let places = [
            (Kind::Room, Some(state.room().into())),
            (Kind::Dialogue, state.node().map(|node| scene.owner(node).into())),
            (Kind::Ending, state.ending().map(Thing::from)),
        ];
        let places = places
            .into_iter()
            .filter(|(_, thing)| thing.map_or(filter.is_empty(), |thing| passes(scene, thing, &filter)));
        self.rows = places.map(|(kind, thing)| TableRow::Place(kind, thing)).collect();

        let changed: HashSet<Thing> = shown.changes.iter().map(|change| change.thing).collect();
        for (table, things) in
            self.matches.iter().enumerate().filter(|(_, things)| filter.is_empty() || !things.is_empty())
        {
            let set = things.iter().filter(|&&thing| state.has(scene, thing)).count();
            let any_changed = changed.iter().any(|thing| things.binary_search(thing).is_ok());
            self.rows.push(TableRow::Header { table, set, total: things.len(), changed: any_changed });
            if !query.folded[table] {
                // A row that has just gone off stays for one step, or nobody would see it change.
                let is_shown = |thing: &&Thing| {
                    query.everything || state.has(scene, **thing) || (any_changed && changed.contains(thing))
                };
                self.rows.extend(things.iter().filter(is_shown).map(|&thing| TableRow::Entry(thing)));
            }
        }
    }
}

/// Only one-shots can be used up, so other hotspots have no row.
fn is_listed(scene: &Scene, thing: Thing) -> bool {
    !matches!(thing, Thing::Hotspot(hotspot) if !scene.rule(Step::Click(hotspot)).once)
}

/// `filter` is in lower case, as ids are.
fn passes(scene: &Scene, thing: Thing, filter: &str) -> bool {
    let mut ids = std::iter::successors(Some(thing), |&inner| scene.owner_of(inner)).map(|thing| scene.id(thing));
    filter.is_empty()
        || ids.any(|id| id.contains(filter))
        || scene.name(thing).to_lowercase().contains(filter)
        || (filter.contains('/') && scene.whole_id(thing).contains(filter))
}
