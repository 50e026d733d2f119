//! The map of the rooms and the graph of a dialogue, and their layout.

mod layout;

use std::collections::{BTreeMap, HashMap};

use indexmap::IndexSet;

pub use layout::{Cell, columns, folded};

use crate::engine::scene::draft::{Dialogue, Draft, Outcome};

/// A node that leads to more others than this is a hub.
const HUB: usize = 12;

/// The rooms of a draft, by index, and the passages between them. It needs no valid scene.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Map {
    pub cells: Vec<Cell>,
    pub passages: Vec<Passage>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Passage {
    pub from: usize,
    pub to: usize,
    pub is_one_way: bool,
    /// Whether every door from `from` to `to` has a condition.
    pub is_locked: bool,
}

fn indices<'a>(ids: impl DoubleEndedIterator<Item = &'a str> + ExactSizeIterator) -> HashMap<&'a str, usize> {
    // Backward, so that the first of two with one id counts.
    ids.enumerate().rev().map(|(index, id)| (id, index)).collect()
}

impl Map {
    pub fn of(draft: &Draft) -> Self {
        let rooms = indices(draft.rooms.iter().map(|room| &*room.id));
        let (mut doors, mut next) = (BTreeMap::new(), vec![Vec::new(); draft.rooms.len()]);
        for (from, room) in draft.rooms.iter().enumerate() {
            for hotspot in &room.hotspots {
                let Outcome::Room { room } = &hotspot.outcome else { continue };
                let Some(&to) = rooms.get(&**room).filter(|&&to| to != from) else { continue };
                *doors.entry((from, to)).or_insert(true) &= !hotspot.requires.is_empty();
                next[from].push(to);
            }
        }
        let passage = |(&(from, to), &is_locked): (&(usize, usize), &bool)| match doors.get(&(to, from)) {
            None => Some(Passage { from, to, is_one_way: true, is_locked }),
            Some(&back) => (from < to).then_some(Passage { from, to, is_one_way: false, is_locked: is_locked || back }),
        };
        let start = rooms.get(&*draft.start_room).copied().unwrap_or(0);
        Self { cells: folded(&columns(&next, start)), passages: doors.iter().filter_map(passage).collect() }
    }
}

/// The nodes of a dialogue, by index, in columns by their distance from its start.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Flow {
    pub columns: Vec<Vec<usize>>,
    /// For each node and each of its choices, the node that it leads to.
    pub next: Vec<Vec<Option<usize>>>,
}

impl Flow {
    pub fn of(dialogue: &Dialogue) -> Self {
        let nodes = indices(dialogue.nodes.iter().map(|node| &*node.id));
        let find = |id: Option<&str>| nodes.get(id?).copied();
        let next: Vec<Vec<Option<usize>>> = dialogue
            .nodes
            .iter()
            .map(|node| node.choices.iter().map(|it| find(it.next.as_deref())).collect())
            .collect();
        // A hub that leads everywhere would put every node in one column, so only its first links shape the layout.
        let shaping = |choices: &Vec<Option<usize>>| {
            let targets: IndexSet<usize> = choices.iter().flatten().copied().collect();
            targets.iter().copied().take(if targets.len() > HUB { 2 } else { HUB }).collect()
        };
        let links: Vec<Vec<usize>> = next.iter().map(shaping).collect();
        Self { columns: columns(&links, find(Some(&dialogue.start)).unwrap_or(0)), next }
    }

    /// Only `node`, with what leads to it on its left and what it leads to on its right.
    #[must_use]
    pub fn around(&self, node: usize) -> Self {
        let leads = |from: usize, to: usize| from != to && self.next[from].contains(&Some(to));
        let all = self.columns.iter().flatten().copied();
        let after: Vec<usize> = all.clone().filter(|&other| leads(node, other)).collect();
        let before = all.filter(|&other| leads(other, node) && !leads(node, other)).collect();
        let columns = [before, vec![node], after].into_iter().filter(|column| !column.is_empty()).collect();
        Self { columns, next: self.next.clone() }
    }
}
