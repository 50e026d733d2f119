//! Which rows the state tables have. Worked out when the state or the filter changes, not for each frame.

use std::collections::HashSet;

use crate::engine::game::{Change, State};
use crate::engine::playtest::Run;
use crate::engine::scene::{Fingerprint, Kind, Scene, Step, Thing};
use crate::workbench::work::Memo;

/// A state to list, with what the last step changed.
pub struct Shown<'a> {
    pub scene: &'a Scene,
    pub state: &'a State,
    pub changes: &'a [Change],
    pub run: Option<&'a Run>,
}

impl<'a> Shown<'a> {
    pub fn of(run: &'a Run) -> Self {
        Self { scene: run.scene(), state: run.state(), changes: run.last_changes(), run: Some(run) }
    }

    /// A state that nobody is playing.
    pub fn still(scene: &'a Scene, state: &'a State) -> Self {
        Self { scene, state, changes: &[], run: None }
    }
}

/// The sets of the state, in the order shown.
pub const TABLES: [(Kind, &str); 5] = [
    (Kind::Item, "Inventory"),
    (Kind::Flag, "Flags"),
    (Kind::Hotspot, "Used hotspots"),
    (Kind::Node, "Visited lines"),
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

/// For each table, the things that pass the filter.
type Matches = [Vec<Thing>; TABLES.len()];

#[derive(Default)]
pub struct TableRows {
    rows: Memo<RowInputs, Vec<TableRow>>,
    /// For a revision and a filter. A step doesn't change these, so they are kept apart.
    matches: Memo<(Fingerprint, String), Matches>,
}

#[derive(PartialEq)]
struct RowInputs {
    revision: Fingerprint,
    state: StateOf,
    query: Query,
}

#[derive(PartialEq)]
enum StateOf {
    Run { version: u64 },
    Save(State),
}

impl TableRows {
    pub fn get(&mut self, shown: &Shown<'_>, query: &Query) -> &[TableRow] {
        let scene = shown.scene;
        let state = match shown.run {
            Some(run) => StateOf::Run { version: run.version() },
            None => StateOf::Save(shown.state.clone()),
        };
        let inputs = RowInputs { revision: scene.fingerprint().clone(), state, query: query.clone() };
        self.rows.get(inputs, || {
            let filter = query.filter.trim().to_lowercase();
            let matches = self.matches.get((scene.fingerprint().clone(), filter.clone()), || matches(scene, &filter));
            let mut rows = place_rows(shown, &filter);
            add_tables(&mut rows, shown, query, matches);
            rows
        })
    }
}

fn matches(scene: &Scene, filter: &str) -> Matches {
    let is_match = |&thing: &Thing| is_listed(scene, thing) && passes(scene, thing, filter);
    TABLES.map(|(kind, _)| scene.things(kind).filter(is_match).collect())
}

fn place_rows(Shown { scene, state, .. }: &Shown<'_>, filter: &str) -> Vec<TableRow> {
    let places = [
        (Kind::Room, Some(state.room().into())),
        (Kind::Dialogue, state.node().map(|node| scene.owner(node).into())),
        (Kind::Ending, state.ending().map(Thing::from)),
    ];
    let is_shown = |thing: Option<Thing>| thing.map_or(filter.is_empty(), |thing| passes(scene, thing, filter));
    places.into_iter().filter(|&(_, thing)| is_shown(thing)).map(|(kind, thing)| TableRow::Place(kind, thing)).collect()
}

fn add_tables(rows: &mut Vec<TableRow>, shown: &Shown<'_>, query: &Query, matches: &Matches) {
    let is_set = |thing: Thing| shown.state.has(shown.scene, thing);
    let changed: HashSet<Thing> = shown.changes.iter().map(|change| change.thing).collect();
    for (table, things) in matches.iter().enumerate() {
        if things.is_empty() && !query.filter.trim().is_empty() {
            continue;
        }
        let set = things.iter().filter(|&&thing| is_set(thing)).count();
        let any_changed = changed.iter().any(|thing| things.binary_search(thing).is_ok());
        rows.push(TableRow::Header { table, set, total: things.len(), changed: any_changed });
        if !query.folded[table] {
            // A row that has just gone off stays for one step, or nobody would see it change.
            let is_shown =
                |&thing: &Thing| query.everything || is_set(thing) || (any_changed && changed.contains(&thing));
            rows.extend(things.iter().copied().filter(is_shown).map(TableRow::Entry));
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
