//! The rooms of a draft and the passages between them. It needs no valid scene.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use indexmap::IndexSet;
use smol_str::SmolStr;

use super::arrangement::Arrangement;
use super::geometry::GRID;
use super::input::{Graph, Link, Node, Style, indices};
use super::layout::Layout;
use crate::engine::scene::draft::{Hotspot, Outcome, Room};

const ROOM_WIDTH: i32 = 10 * GRID;
const ROOM_HEIGHT: i32 = 4 * GRID;
/// A room that more one-way passages than this lead to is a hub, and they are stubs.
const HUB: usize = 8;

/// A room's node has the room's index, and a passage's link the passage's.
#[derive(Debug)]
pub struct RoomMap {
    pub rooms: Arc<Vec<Arc<Room>>>,
    pub start: Option<usize>,
    pub passages: Vec<Passage>,
    /// For each room, the ids of the endings that its hotspots lead to.
    pub endings: Vec<Vec<SmolStr>>,
    pub layout: Arc<Layout>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Passage {
    pub from: usize,
    pub to: usize,
    pub is_one_way: bool,
    /// Whether, one way or the other, every door has a condition.
    pub is_locked: bool,
}

impl RoomMap {
    /// The rooms of an `earlier` layout stay where they are.
    pub fn of(
        rooms: Arc<Vec<Arc<Room>>>,
        start: &str,
        arrangement: &Arrangement,
        earlier: Option<&Arc<Layout>>,
    ) -> Self {
        let index_of = indices(rooms.iter().map(|room| &*room.id));
        let start = index_of.get(start).copied();
        let passages = passages(&rooms, &index_of);
        let mut one_way_entries = vec![0; rooms.len()];
        for passage in passages.iter().filter(|passage| passage.is_one_way) {
            one_way_entries[passage.to] += 1;
        }
        let link = |passage: &Passage| Link {
            is_stub: passage.is_one_way && one_way_entries[passage.to] > HUB,
            ..Link::new(passage.from, passage.to)
        };

        let regions: IndexSet<&SmolStr> = rooms.iter().filter_map(|room| arrangement.regions.get(&room.id)).collect();
        let node = |room: &Arc<Room>| Node {
            pin: arrangement.pins.get(&room.id).copied(),
            region: arrangement.regions.get(&room.id).and_then(|name| regions.get_index_of(name)),
            ..Node::new(room.id.clone(), ROOM_WIDTH, ROOM_HEIGHT)
        };
        let graph = Graph {
            style: Style::Map,
            nodes: rooms.iter().map(node).collect(),
            links: passages.iter().map(link).collect(),
            start: start.unwrap_or(0),
            regions: regions.iter().copied().cloned().collect(),
        };
        let endings = rooms.iter().map(|room| endings(room)).collect();
        Self { start, passages, endings, layout: Layout::after(graph, earlier), rooms }
    }

    /// The hotspots of one room that lead to another.
    pub fn doors(&self, from: usize, to: usize) -> impl Iterator<Item = &Hotspot> {
        let leads_there =
            move |door: &&Hotspot| matches!(&door.outcome, Outcome::Room { room } if *room == self.rooms[to].id);
        self.rooms[from].hotspots.iter().filter(leads_there)
    }
}

fn passages(rooms: &[Arc<Room>], index_of: &HashMap<&str, usize>) -> Vec<Passage> {
    let mut is_locked = BTreeMap::new();
    for (from, room) in rooms.iter().enumerate() {
        for hotspot in &room.hotspots {
            if let Outcome::Room { room } = &hotspot.outcome
                && let Some(&to) = index_of.get(&**room)
                && to != from
            {
                *is_locked.entry((from, to)).or_insert(true) &= !hotspot.requires.is_empty();
            }
        }
    }
    let passage = |(&(from, to), &there): (&(usize, usize), &bool)| match is_locked.get(&(to, from)) {
        None => Some(Passage { from, to, is_one_way: true, is_locked: there }),
        Some(&back) => (from < to).then_some(Passage { from, to, is_one_way: false, is_locked: there || back }),
    };
    is_locked.iter().filter_map(passage).collect()
}

fn endings(room: &Room) -> Vec<SmolStr> {
    let ending =
        |hotspot: &Hotspot| if let Outcome::End { ending } = &hotspot.outcome { Some(ending.clone()) } else { None };
    room.hotspots.iter().filter_map(ending).collect::<IndexSet<_>>().into_iter().collect()
}
