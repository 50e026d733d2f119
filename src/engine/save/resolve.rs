//! From ids to a state: the save rules, checked in the game's order.

use std::collections::HashSet;
use std::hash::Hash;

use smol_str::SmolStr;

use super::{ChoiceRef, HotspotRef, NodeRef, Snapshot};
use crate::engine::game::State;
use crate::engine::problem::{Bounded, BrokenRule, Problem, StateFault, StateField};
use crate::engine::scene::{ChoiceIx, DialogueIx, EndingIx, HotspotIx, Ix, Kind, NodeIx, RoomIx, Scene, Step, Target};

/// As much of a snapshot as has a place in a scene.
#[derive(Clone, Debug)]
pub struct Resolved {
    /// Obeys the save rules, whatever had to be left out. Without its room, the player is in the start room.
    pub state: State,
    /// The broken rules, [bounded](Bounded) for each field. Loading fails unless there is none.
    pub problems: Vec<Problem>,
}

impl Snapshot {
    pub fn resolve(&self, scene: &Scene) -> Resolved {
        let mut resolver = Resolver {
            snapshot: self,
            scene,
            room: scene.find(&self.room),
            dialogues: Finder::new(scene),
            state: State::new(scene),
            problems: Vec::new(),
            unknown_visits: HashSet::new(),
            unlisted_visits: Vec::new(),
        };
        let room = resolver.room();
        resolver.switches(StateField::Inventory, Kind::Item, &self.inventory);
        resolver.switches(StateField::Flags, Kind::Flag, &self.flags);
        resolver.used_hotspots();
        resolver.visited_nodes();
        resolver.chosen_choices();
        let node = self.dialogue.as_ref().and_then(|active| resolver.dialogue(active));
        let ending = self.ending.as_ref().and_then(|ending| resolver.ending(ending));

        let Resolver { mut state, problems, unlisted_visits, .. } = resolver;
        state.set_place(room, node, ending);
        for node in unlisted_visits {
            state.mark_visited(node);
        }
        Resolved { state, problems }
    }
}

struct Resolver<'a> {
    snapshot: &'a Snapshot,
    scene: &'a Scene,
    room: Option<RoomIx>,
    dialogues: Finder<'a, DialogueIx>,
    state: State,
    problems: Vec<Problem>,
    /// Listed as visited, though the scene has no such node.
    unknown_visits: HashSet<(&'a str, &'a str)>,
    /// Nodes that the save relies on and doesn't list. The state only gets them at the end, so that each entry that
    /// relies on one is reported.
    unlisted_visits: Vec<NodeIx>,
}

impl<'a> Resolver<'a> {
    fn room(&mut self) -> RoomIx {
        if self.room.is_none() {
            self.report(StateField::Room, Kind::Room, &self.snapshot.room, BrokenRule::UnknownId);
        }
        self.room.unwrap_or(self.scene.start_room())
    }

    fn switches(&mut self, field: StateField, kind: Kind, ids: &[SmolStr]) {
        let mut faults = ListFaults::new(field, kind, SmolStr::to_string);
        for (index, id) in ids.iter().enumerate() {
            match self.scene.find_thing(kind, id).and_then(|thing| self.scene.switch_of(thing)) {
                Some(switch) => self.state.turn_on(switch),
                None => faults.add(index, id, [BrokenRule::UnknownId]),
            }
        }
        self.problems.extend(faults.finish());
    }

    fn used_hotspots(&mut self) {
        let scene = self.scene;
        let mut faults = ListFaults::new(StateField::UsedHotspots, Kind::Hotspot, HotspotRef::whole_id);
        let mut rooms = Finder::new(scene);
        for (index, entry) in self.snapshot.used_hotspots.iter().enumerate() {
            match rooms.find(&entry.room).and_then(|room| scene.find_in::<HotspotIx>(room, &entry.hotspot)) {
                Some(hotspot) if scene.rule(Step::Click(hotspot)).once => self.state.mark_used(hotspot),
                Some(hotspot) => {
                    faults.add(index, entry, [BrokenRule::NotOneShot { label: scene.name(hotspot).into() }])
                }
                None => faults.add(index, entry, [BrokenRule::UnknownId]),
            }
        }
        self.problems.extend(faults.finish());
    }

    fn visited_nodes(&mut self) {
        let mut faults = ListFaults::new(StateField::VisitedNodes, Kind::Node, NodeRef::whole_id);
        for (index, entry) in self.snapshot.visited_nodes.iter().enumerate() {
            match self.find_node(&entry.dialogue, &entry.node) {
                Some(node) => self.state.mark_visited(node),
                None => {
                    self.unknown_visits.insert((&entry.dialogue, &entry.node));
                    faults.add(index, entry, [BrokenRule::UnknownId]);
                }
            }
        }
        self.problems.extend(faults.finish());
    }

    fn chosen_choices(&mut self) {
        let mut faults = ListFaults::new(StateField::ChosenChoices, Kind::Choice, ChoiceRef::whole_id);
        for (index, entry) in self.snapshot.chosen_choices.iter().enumerate() {
            let node = self.find_node(&entry.dialogue, &entry.node);
            let choice = node.and_then(|node| self.scene.find_in::<ChoiceIx>(node, &entry.choice));
            let is_visited = self.is_visited(node, &entry.dialogue, &entry.node);
            if let Some(choice) = choice {
                self.state.mark_chosen(choice);
            }
            match (choice, is_visited) {
                (Some(_), true) => {}
                (Some(_), false) => {
                    self.unlisted_visits.extend(node);
                    faults.add(index, entry, [BrokenRule::NotVisited]);
                }
                (None, true) => faults.add(index, entry, [BrokenRule::UnknownId]),
                (None, false) => faults.add(index, entry, [BrokenRule::UnknownId, BrokenRule::NotVisited]),
            }
        }
        self.problems.extend(faults.finish());
    }

    /// The node being spoken, if the conversation can stay open.
    fn dialogue(&mut self, active: &'a NodeRef) -> Option<NodeIx> {
        let scene = self.scene;
        let field = StateField::Dialogue;
        let id = active.whole_id();
        let node = self.find_node(&active.dialogue, &active.node);
        if node.is_none() {
            self.report(field, Kind::Node, &id, BrokenRule::UnknownId);
        }
        if !self.is_visited(node, &active.dialogue, &active.node) {
            self.report(field, Kind::Node, &id, BrokenRule::NotVisited);
            self.unlisted_visits.extend(node);
        }
        let has_ended = self.snapshot.ending.is_some();
        if has_ended {
            self.report(field, Kind::Dialogue, &active.dialogue, BrokenRule::AfterEnding);
        }
        let opening = scene.find(&active.dialogue).map(|dialogue| Target::Node(scene.start_node(dialogue)));
        if !self.room_offers(opening) {
            self.report(field, Kind::Dialogue, &active.dialogue, self.not_in_room());
            return None;
        }
        if has_ended { None } else { node }
    }

    fn ending(&mut self, id: &str) -> Option<EndingIx> {
        let ending = self.scene.find(id);
        if ending.is_none() {
            self.report(StateField::Ending, Kind::Ending, id, BrokenRule::UnknownId);
        }
        if !self.room_offers(ending.map(Target::End)) {
            self.report(StateField::Ending, Kind::Ending, id, self.not_in_room());
            return None;
        }
        ending
    }

    /// Whether some hotspot of the save's room has this outcome.
    fn room_offers(&self, outcome: Option<Target>) -> bool {
        self.room.zip(outcome).is_some_and(|(room, outcome)| self.scene.offers(room, outcome))
    }

    fn not_in_room(&self) -> BrokenRule {
        let room_name = self.room.map_or(self.snapshot.room.to_string(), |room| self.scene.name(room).into());
        BrokenRule::NotInRoom { room_name }
    }

    fn find_node(&mut self, dialogue: &'a str, node: &str) -> Option<NodeIx> {
        self.scene.find_in(self.dialogues.find(dialogue)?, node)
    }

    fn is_visited(&self, found: Option<NodeIx>, dialogue: &'a str, node: &'a str) -> bool {
        match found {
            Some(node) => self.state.has(self.scene, node),
            None => self.unknown_visits.contains(&(dialogue, node)),
        }
    }

    fn report(&mut self, field: StateField, kind: Kind, id: &str, rule: BrokenRule) {
        self.problems.push(StateFault { field, kind, id: id.to_owned(), rule }.into());
    }
}

/// The game sorts its lists, so an entry mostly has the same room or dialogue as the one before.
struct Finder<'a, T> {
    scene: &'a Scene,
    last_id: Option<&'a str>,
    last_found: Option<T>,
}

impl<'a, T: Ix> Finder<'a, T> {
    fn new(scene: &'a Scene) -> Self {
        Self { scene, last_id: None, last_found: None }
    }

    fn find(&mut self, id: &'a str) -> Option<T> {
        if self.last_id != Some(id) {
            self.last_id = Some(id);
            self.last_found = self.scene.find(id);
        }
        self.last_found
    }
}

/// The problems of one list. It stands for a set, so a repeated entry is reported once, where it first stands.
struct ListFaults<'a, T> {
    field: StateField,
    kind: Kind,
    whole_id: fn(&T) -> String,
    reported: HashSet<&'a T>,
    problems: Bounded,
}

impl<'a, T: Eq + Hash> ListFaults<'a, T> {
    fn new(field: StateField, kind: Kind, whole_id: fn(&T) -> String) -> Self {
        Self { field, kind, whole_id, reported: HashSet::new(), problems: Bounded::default() }
    }

    fn add(&mut self, index: usize, entry: &'a T, broken: impl IntoIterator<Item = BrokenRule>) {
        if !self.reported.insert(entry) {
            return;
        }
        for rule in broken {
            self.problems.add(rule.code(), || {
                let fault = StateFault { field: self.field, kind: self.kind, id: (self.whole_id)(entry), rule };
                Problem::from(fault).at(self.field.path().index(index))
            });
        }
    }

    fn finish(self) -> Vec<Problem> {
        // A good save is the common case, and needs no path.
        if self.reported.is_empty() { Vec::new() } else { self.problems.finish(&self.field.path()) }
    }
}
