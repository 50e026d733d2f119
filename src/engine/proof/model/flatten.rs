//! From a scene's compiled rules to a model, and back.

use std::collections::HashMap;

use fixedbitset::FixedBitSet;

use super::{Lit, Model, Move, OUT, Place, Point};
use crate::engine::game::State;
use crate::engine::scene::{
    ChoiceIx, DialogueIx, FlagIx, HotspotIx, ItemIx, Ix, Kind, Literal, NodeIx, RoomIx, Scene, Step, Switch, Target,
    Thing,
};

/// A scene as a model. Everything is numbered in the order of its id, so text, layout and the order of declaration
/// make no difference to the model.
#[derive(Debug)]
pub struct Flat {
    pub model: Model,
    /// Every step of the scene.
    pub steps: Vec<Step>,
    /// For each move, its step's index in `steps`. A choice has a move for each room that its dialogue opens in.
    pub step_of: Vec<usize>,
    /// The first variables. The markers follow.
    switches: Vec<Switch>,
    one_shots: Vec<Step>,
    room_places: Vec<Place>,
    /// The first of the places that a dialogue's nodes have in a room.
    dialogue_places: HashMap<(RoomIx, DialogueIx), Place>,
    node_offsets: Vec<usize>,
}

fn by_id<T: Ix>(scene: &Scene, things: impl Iterator<Item = T>) -> Vec<T> {
    let mut things: Vec<T> = things.collect();
    things.sort_unstable_by_key(|&thing| scene.id(thing));
    things
}

/// For each index, where it stands in `order`.
fn positions(order: impl ExactSizeIterator<Item = usize>) -> Vec<usize> {
    let mut positions = vec![0; order.len()];
    order.enumerate().for_each(|(position, index)| positions[index] = position);
    positions
}

impl Flat {
    /// `None` if the model would have more than `most_moves`, which takes large dialogues shared by many rooms.
    pub fn new(scene: &Scene, most_moves: usize) -> Option<Self> {
        let rooms: Vec<RoomIx> = by_id(scene, scene.all());
        let items = by_id::<ItemIx>(scene, scene.all()).into_iter().map(Thing::from);
        let flags = by_id::<FlagIx>(scene, scene.all()).into_iter().map(Thing::from);
        let switches: Vec<Switch> = items.chain(flags).filter_map(|thing| scene.switch_of(thing)).collect();

        let mut steps: Vec<Step> = Vec::new();
        rooms.iter().for_each(|&room| {
            steps.extend(by_id::<HotspotIx>(scene, scene.children(room)).into_iter().map(Step::Click))
        });
        let (hotspots, mut node_offsets) = (steps.len(), vec![0; scene.count(Kind::Node)]);
        let mut choices_of = vec![0..0; scene.count(Kind::Dialogue)];
        for dialogue in by_id::<DialogueIx>(scene, scene.all()) {
            let first = steps.len();
            for (offset, node) in by_id::<NodeIx>(scene, scene.children(dialogue)).into_iter().enumerate() {
                node_offsets[node.index()] = offset;
                steps.extend(by_id::<ChoiceIx>(scene, scene.children(node)).into_iter().map(Step::Choose));
            }
            choices_of[dialogue.index()] = first..steps.len();
        }

        // Each step with the room that it is taken in.
        let (mut placed, mut places, mut dialogue_places) = (Vec::new(), rooms.len(), HashMap::new());
        for (index, &step) in steps[..hotspots].iter().enumerate() {
            let Step::Click(hotspot) = step else { continue };
            let room = scene.owner(hotspot);
            placed.push((index, room));
            if let Target::Node(node) = scene.rule(step).target {
                let dialogue = scene.owner(node);
                dialogue_places.entry((room, dialogue)).or_insert_with(|| {
                    placed.extend(choices_of[dialogue.index()].clone().map(|choice| (choice, room)));
                    let first = places;
                    places += scene.children::<NodeIx>(dialogue).count();
                    first
                });
            }
            if placed.len() > most_moves {
                return None;
            }
        }

        let one_shots: Vec<Step> = steps.iter().copied().filter(|&step| scene.rule(step).once).collect();
        let room_places = positions(rooms.iter().map(|room| room.index()));
        let bits = FixedBitSet::with_capacity(switches.len() + one_shots.len());
        let model =
            Model::new(places, rooms.len(), Vec::new(), Point { place: room_places[scene.start_room().index()], bits });
        let mut flat =
            Self { model, steps, step_of: Vec::new(), switches, one_shots, room_places, dialogue_places, node_offsets };
        flat.add_moves(scene, &placed);
        Some(flat)
    }

    fn add_moves(&mut self, scene: &Scene, placed: &[(usize, RoomIx)]) {
        let vars = positions(self.switches.iter().map(|switch| switch.index()));
        let lit = |literal: &Literal| Lit::new(vars[literal.switch.index()], literal.on);
        let mut free_markers = self.switches.len()..;
        let markers: Vec<Option<usize>> =
            self.steps.iter().map(|&step| if scene.rule(step).once { free_markers.next() } else { None }).collect();
        self.model.moves.reserve(placed.len());
        for &(index, room) in placed {
            let (step, spent) = (self.steps[index], markers[index].map(|marker| Lit::new(marker, true)));
            let rule = scene.rule(step);
            let from =
                self.place(scene, room, if let Step::Choose(choice) = step { Some(scene.owner(choice)) } else { None });
            let to = match rule.target {
                Target::Stay => self.place(scene, room, None),
                Target::Room(next) => self.place(scene, next, None),
                Target::Node(node) => self.place(scene, room, Some(node)),
                Target::End(_) => OUT,
            };
            let needs = rule.requires.iter().map(lit).chain(spent.map(|spent| !spent)).collect();
            let writes = rule.writes().iter().map(lit).chain(spent).collect();
            if let Some(action) = (Move { from, to, needs, writes, origin: self.step_of.len() }).tidied() {
                self.model.moves.push(action);
                self.step_of.push(index);
            }
        }
    }

    /// The save rules see to it that a state's dialogue opens in its room.
    pub fn place(&self, scene: &Scene, room: RoomIx, node: Option<NodeIx>) -> Place {
        node.and_then(|node| self.spoken_place(scene, room, node)).unwrap_or(self.room_places[room.index()])
    }

    /// `None` if the room doesn't open the node's dialogue.
    pub fn spoken_place(&self, scene: &Scene, room: RoomIx, node: NodeIx) -> Option<Place> {
        Some(self.dialogue_places.get(&(room, scene.owner(node)))? + self.node_offsets[node.index()])
    }

    /// The room and the node of every place.
    pub fn spots<'a>(&'a self, scene: &'a Scene) -> impl Iterator<Item = (RoomIx, Option<NodeIx>)> + 'a {
        let nodes =
            |&(room, dialogue): &(RoomIx, DialogueIx)| scene.children(dialogue).map(move |node| (room, Some(node)));
        scene.all().map(|room| (room, None)).chain(self.dialogue_places.keys().flat_map(nodes))
    }

    /// The item, flag or one-shot of each variable.
    pub fn variables<'a>(&'a self, scene: &'a Scene) -> impl Iterator<Item = Thing> + 'a {
        self.switches.iter().map(|&switch| scene.thing_of(switch)).chain(self.one_shots.iter().map(|&step| step.into()))
    }

    /// The point of a game that hasn't ended.
    pub fn point(&self, scene: &Scene, state: &State) -> Point {
        let values = self
            .switches
            .iter()
            .map(|&switch| state.is_on(switch))
            .chain(self.one_shots.iter().map(|&step| state.has_taken(step)));
        let mut bits = FixedBitSet::with_capacity(self.model.vars());
        values.enumerate().filter(|&(_, on)| on).for_each(|(var, _)| bits.insert(var));
        Point { place: self.place(scene, state.room(), state.node()), bits }
    }

    pub fn step(&self, index: usize) -> Step {
        self.steps[self.step_of[index]]
    }

    /// The scene's condition for `lit`, unless that is a marker.
    pub fn literal(&self, lit: Lit) -> Option<Literal> {
        self.switches.get(lit.var()).map(|&switch| Literal { switch, on: lit.on() })
    }

    /// Whether what is known about the one holds for the other.
    pub fn has_same_logic(&self, other: &Self) -> bool {
        let (ours, theirs) = (&self.model, &other.model);
        (ours.places, &ours.start, &ours.moves, &self.step_of, self.steps.len())
            == (theirs.places, &theirs.start, &theirs.moves, &other.step_of, other.steps.len())
    }
}
