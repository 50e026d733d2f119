//! From ids to a state: the save rules, checked in the game's order.

use std::collections::HashSet;

use smol_str::SmolStr;

use super::{NodeRef, Snapshot};
use crate::engine::game::State;
use crate::engine::problem::words::quote;
use crate::engine::problem::{Code, JsonPath, Problem};
use crate::engine::scene::{ChoiceIx, EndingIx, HotspotIx, Kind, NodeIx, RoomIx, Scene, Step, Target};

/// As much of a snapshot as has a place in a scene.
#[derive(Clone, Debug)]
pub struct Resolved {
    /// Obeys the save rules, whatever had to be left out. Without its room, the player is in the start room.
    pub state: State,
    /// Every broken rule. Loading fails unless there is none.
    pub problems: Vec<Problem>,
}

impl Snapshot {
    pub fn resolve(&self, scene: &Scene) -> Resolved {
        let found = Resolved { state: State::new(scene), problems: Vec::new() };
        let mut resolver = Resolver {
            snapshot: self,
            scene,
            found,
            reported: HashSet::new(),
            unknown_visits: HashSet::new(),
            unvisited: Vec::new(),
        };
        let room = scene.find::<RoomIx>(&self.room);
        if room.is_none() {
            resolver.unknown(Kind::Room, self.room.to_string(), field("room"));
        }
        resolver.switches(Kind::Item, "inventory", &self.inventory);
        resolver.switches(Kind::Flag, "flags", &self.flags);
        resolver.used_hotspots();
        resolver.visited_nodes();
        resolver.chosen_choices();
        let node = self.dialogue.as_ref().and_then(|active| resolver.dialogue(active, room));
        let ending = self.ending.as_ref().and_then(|ending| resolver.ending(ending, room));
        resolver.found.state.set_place(room.unwrap_or(scene.start_room()), node, ending);
        for (node, choice) in resolver.unvisited {
            resolver.found.state.mark_visited(node);
            choice.into_iter().for_each(|choice| resolver.found.state.mark_chosen(choice));
        }
        resolver.found
    }
}

fn field(key: &str) -> JsonPath {
    JsonPath::default().key("state").key(key)
}

struct Resolver<'a> {
    snapshot: &'a Snapshot,
    scene: &'a Scene,
    found: Resolved,
    /// A list is a set, so a repeated entry is reported once, where it first stands.
    reported: HashSet<(Kind, String)>,
    /// Listed as visited, though the scene has no such node.
    unknown_visits: HashSet<(&'a str, &'a str)>,
    /// Nodes that the save relies on and doesn't list, each with the choice that does. The state gets them at the end.
    unvisited: Vec<(NodeIx, Option<ChoiceIx>)>,
}

impl<'a> Resolver<'a> {
    fn switches(&mut self, kind: Kind, key: &str, ids: &[SmolStr]) {
        for (index, id) in ids.iter().enumerate() {
            match self.scene.find_thing(kind, id).and_then(|thing| self.scene.switch_of(thing)) {
                Some(switch) => self.found.state.turn_on(switch),
                None => self.unknown(kind, id.to_string(), field(key).index(index)),
            }
        }
    }

    fn used_hotspots(&mut self) {
        let scene = self.scene;
        for (index, entry) in self.snapshot.used_hotspots.iter().enumerate() {
            let at = || field("used_hotspots").index(index);
            match scene.find(&entry.room).and_then(|room| scene.find_in::<HotspotIx>(room, &entry.hotspot)) {
                Some(hotspot) if scene.rule(Step::Click(hotspot)).once => self.found.state.mark_used(hotspot),
                Some(hotspot) if self.is_new(Kind::Hotspot, scene.whole_id(hotspot)) => {
                    let message = format!("{} is listed as used, but it isn't a one-shot.", scene.quoted(hotspot));
                    self.report(Code::NotOneShot, message, at());
                }
                Some(_) => {}
                None => self.unknown(Kind::Hotspot, format!("{}/{}", entry.room, entry.hotspot), at()),
            }
        }
    }

    fn visited_nodes(&mut self) {
        for (index, NodeRef { dialogue, node }) in self.snapshot.visited_nodes.iter().enumerate() {
            match self.find_node(dialogue, node) {
                Some(node) => self.found.state.mark_visited(node),
                None => {
                    self.unknown_visits.insert((dialogue, node));
                    self.unknown(Kind::Node, format!("{dialogue}/{node}"), field("visited_nodes").index(index));
                }
            }
        }
    }

    fn chosen_choices(&mut self) {
        for (index, entry) in self.snapshot.chosen_choices.iter().enumerate() {
            let node = self.find_node(&entry.dialogue, &entry.node);
            let choice = node.and_then(|node| self.scene.find_in::<ChoiceIx>(node, &entry.choice));
            let visited = self.is_visited(node, &entry.dialogue, &entry.node);
            if let (Some(choice), true) = (choice, visited) {
                self.found.state.mark_chosen(choice);
                continue;
            }
            let id = format!("{}/{}/{}", entry.dialogue, entry.node, entry.choice);
            if !self.is_new(Kind::Choice, id.clone()) {
                continue;
            }
            let at = field("chosen_choices").index(index);
            match choice {
                Some(choice) => self.unvisited.push((self.scene.owner(choice), Some(choice))),
                None => self.report_unknown(Kind::Choice, &id, at.clone()),
            }
            if !visited {
                let message =
                    format!("The choice {} is listed as chosen, but its node isn't listed as visited.", quote(&id));
                self.report(Code::NotVisited, message, at);
            }
        }
    }

    fn dialogue(&mut self, active: &'a NodeRef, room: Option<RoomIx>) -> Option<NodeIx> {
        let scene = self.scene;
        let (id, at) = (format!("{}/{}", active.dialogue, active.node), field("dialogue"));
        let node = self.find_node(&active.dialogue, &active.node);
        if node.is_none() {
            self.report_unknown(Kind::Node, &id, at.clone());
        }
        if !self.is_visited(node, &active.dialogue, &active.node) {
            let message = format!("The node being spoken, {}, isn't listed as visited.", quote(&id));
            self.report(Code::NotVisited, message, at.clone());
            self.unvisited.extend(node.map(|node| (node, None)));
        }
        if self.snapshot.ending.is_some() {
            self.found.problems.push(Problem::from(Code::DialogueAfterEnding).at(at.clone()));
        }
        let opening = scene.find(&active.dialogue).map(|dialogue| Target::Node(scene.start_node(dialogue)));
        let is_open = self.require_in_room(room, opening, Kind::Dialogue, &active.dialogue, at);
        node.filter(|_| is_open && self.snapshot.ending.is_none())
    }

    fn ending(&mut self, id: &str, room: Option<RoomIx>) -> Option<EndingIx> {
        let ending = self.scene.find(id);
        if ending.is_none() {
            self.report_unknown(Kind::Ending, id, field("ending"));
        }
        let passed = self.require_in_room(room, ending.map(Target::End), Kind::Ending, id, field("ending"));

        ending.filter(|_| passed)
    }

    /// Checks that some hotspot of the room has this outcome.
    fn require_in_room(
        &mut self,
        room: Option<RoomIx>,
        outcome: Option<Target>,
        kind: Kind,
        id: &str,
        at: JsonPath,
    ) -> bool {
        let scene = self.scene;
        let found = room.zip(outcome).is_some_and(|(room, outcome)| scene.offers(room, outcome));
        if !found {
            let room = room.map_or_else(|| quote(&self.snapshot.room), |room| scene.quoted(room));
            let message = format!("The save is in the {kind} {}, but no hotspot of {room} leads there.", quote(id));
            self.report(Code::NotInRoom, message, at);
        }
        found
    }

    fn find_node(&self, dialogue: &str, node: &str) -> Option<NodeIx> {
        self.scene.find_in(self.scene.find(dialogue)?, node)
    }

    fn is_visited(&self, found: Option<NodeIx>, dialogue: &'a str, node: &'a str) -> bool {
        match found {
            Some(node) => self.found.state.has(self.scene, node),
            None => self.unknown_visits.contains(&(dialogue, node)),
        }
    }

    fn unknown(&mut self, kind: Kind, id: String, at: JsonPath) {
        if self.is_new(kind, id.clone()) {
            self.report_unknown(kind, &id, at);
        }
    }

    /// False if the thing has been reported before.
    fn is_new(&mut self, kind: Kind, id: String) -> bool {
        self.reported.insert((kind, id))
    }

    fn report_unknown(&mut self, kind: Kind, id: &str, at: JsonPath) {
        self.report(
            Code::UnknownId,
            format!("The save names the {kind} {}, which the scene doesn't have.", quote(id)),
            at,
        );
    }

    fn report(&mut self, code: Code, message: String, at: JsonPath) {
        self.found.problems.push(Problem::new(code, message).at(at));
    }
}
