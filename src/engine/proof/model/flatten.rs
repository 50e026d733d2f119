//! From a scene's compiled rules to a model, and back.

use std::collections::HashMap;
use std::ops::Range;

use fixedbitset::FixedBitSet;

use super::{Lit, Lits, Model, Move, OUT, Place, Point, positions, turn_on};
use crate::engine::game::{Overlaps, State};
use crate::engine::scene::{
    ChoiceIx, DialogueIx, FlagIx, HotspotIx, ItemIx, Ix, Kind, Literal, NodeIx, RoomIx, Scene, Step, Switch, Target,
    Thing,
};

/// A scene as a model. Everything is numbered in the order of its id, so text, layout and the order of declaration
/// make no difference to the model, unless they change what covers what.
#[derive(Debug)]
pub struct Flat {
    pub model: Model,
    /// Every step of the scene.
    pub steps: Vec<Step>,
    /// For each move, its step's index in `steps`. A choice has a move for each room that its dialogue opens in. A
    /// covered hotspot has one for each way of uncovering it, and then one that needs [`Model::keys`].
    pub step_of: Vec<usize>,
    pub overlaps: Overlaps,
    /// The first variables. The markers of the one-shots follow, and last comes `keys`, if the game has it.
    switches: Vec<Switch>,
    one_shots: Vec<Step>,
    room_places: Vec<Place>,
    /// The first of the places that a dialogue's nodes have in a room.
    dialogue_places: HashMap<(RoomIx, DialogueIx), Place>,
    node_offsets: Vec<usize>,
}

/// The steps of a scene in the order of their ids, hotspots first.
struct StepOrder {
    steps: Vec<Step>,
    /// For each dialogue, where its choices are in `steps`.
    choices_of: Vec<Range<usize>>,
    /// For each node, where it stands among those of its dialogue.
    node_offsets: Vec<usize>,
}

impl StepOrder {
    fn new(scene: &Scene, rooms: &[RoomIx]) -> Self {
        let mut steps = Vec::new();
        for &room in rooms {
            steps.extend(by_id::<HotspotIx>(scene, scene.children(room)).into_iter().map(Step::Click));
        }
        let mut node_offsets = vec![0; scene.count(Kind::Node)];
        let mut choices_of = vec![0..0; scene.count(Kind::Dialogue)];
        for dialogue in by_id::<DialogueIx>(scene, scene.all()) {
            let first = steps.len();
            for (offset, node) in by_id::<NodeIx>(scene, scene.children(dialogue)).into_iter().enumerate() {
                node_offsets[node.index()] = offset;
                steps.extend(by_id::<ChoiceIx>(scene, scene.children(node)).into_iter().map(Step::Choose));
            }
            choices_of[dialogue.index()] = first..steps.len();
        }
        Self { steps, choices_of, node_offsets }
    }
}

fn by_id<T: Ix>(scene: &Scene, things: impl Iterator<Item = T>) -> Vec<T> {
    let mut things: Vec<T> = things.collect();
    things.sort_unstable_by_key(|&thing| scene.id(thing));
    things
}

impl Flat {
    /// `None` if the moves would take more than `most_bytes`, as those of large dialogues shared by many rooms can.
    pub fn new(scene: &Scene, overlaps: Overlaps, most_bytes: usize) -> Option<Self> {
        let rooms: Vec<RoomIx> = by_id(scene, scene.all());
        let items = by_id::<ItemIx>(scene, scene.all()).into_iter().map(Thing::from);
        let flags = by_id::<FlagIx>(scene, scene.all()).into_iter().map(Thing::from);
        let switches: Vec<Switch> = items.chain(flags).filter_map(|thing| scene.switch_of(thing)).collect();
        let StepOrder { steps, choices_of, node_offsets } = StepOrder::new(scene, &rooms);

        // Each step with the room that it is taken in.
        let mut placed = Vec::new();
        let mut places = rooms.len();
        let mut dialogue_places = HashMap::new();
        for (index, &step) in steps.iter().enumerate() {
            let Step::Click(hotspot) = step else { break };
            let room = scene.owner(hotspot);
            placed.push((index, room));
            if let Target::Node(node) = scene.rule(step).target
                && !dialogue_places.contains_key(&(room, scene.owner(node)))
            {
                let dialogue = scene.owner(node);
                dialogue_places.insert((room, dialogue), places);
                places += scene.children::<NodeIx>(dialogue).count();
                placed.extend(choices_of[dialogue.index()].clone().map(|choice| (choice, room)));
            }
            if placed.len() * size_of::<Move>() > most_bytes {
                return None;
            }
        }

        let one_shots: Vec<Step> = steps.iter().copied().filter(|&step| scene.rule(step).once).collect();
        let room_places = positions(rooms.iter().map(|room| room.index()));
        let mut bits = FixedBitSet::with_capacity(switches.len() + one_shots.len());
        let mut keys = None;
        if !overlaps.is_empty() {
            keys = Some(Lit::new(bits.len(), true));
            bits.grow_and_insert(bits.len());
        }
        let start = Point { place: room_places[scene.start_room().index()], bits };
        let mut flat = Self {
            model: Model::new(places, rooms.len(), Vec::new(), start).with_keys(keys),
            steps,
            step_of: Vec::new(),
            overlaps,
            switches,
            one_shots,
            room_places,
            dialogue_places,
            node_offsets,
        };
        flat.add_moves(scene, &placed, most_bytes)?;
        Some(flat)
    }

    fn add_moves(&mut self, scene: &Scene, placed: &[(usize, RoomIx)], most_bytes: usize) -> Option<()> {
        let vars = positions(self.switches.iter().map(|switch| switch.index()));
        let lit = |literal: &Literal| Lit::new(vars[literal.switch.index()], literal.on);
        let marker_lits = (self.switches.len()..).map(|var| Lit::new(var, true));
        let markers: foldhash::HashMap<Step, Lit> = self.one_shots.iter().copied().zip(marker_lits).collect();
        self.model.moves.reserve(placed.len());
        let mut bytes_left = most_bytes;
        for &(index, room) in placed {
            let step = self.steps[index];
            let rule = scene.rule(step);
            let spent = markers.get(&step).copied();
            let from = match step {
                Step::Click(_) => self.place(scene, room, None),
                Step::Choose(choice) => self.place(scene, room, Some(scene.owner(choice))),
            };
            let to = match rule.target {
                Target::Stay => self.place(scene, room, None),
                Target::Room(next) => self.place(scene, next, None),
                Target::Node(node) => self.place(scene, room, Some(node)),
                Target::End(_) => OUT,
            };
            let needs = rule.requires.iter().map(lit).chain(spent.map(|spent| !spent)).collect();
            let writes = rule.writes().iter().map(lit).chain(spent).collect();
            let action = Move { from, to, needs, writes, origin: 0 };
            let Some(ways) = self.ways_to_get_at(step, &markers) else {
                self.add_move(index, action, &mut bytes_left)?;
                continue;
            };
            for way in ways {
                let mut action = action.clone();
                action.needs.extend(way);
                self.add_move(index, action, &mut bytes_left)?;
            }
        }
        Some(())
    }

    /// For a covered hotspot: what each of its moves needs beyond the hotspot's own conditions.
    fn ways_to_get_at(&self, step: Step, markers: &foldhash::HashMap<Step, Lit>) -> Option<Vec<Lits>> {
        let mut ways = Vec::new();
        for covers in self.overlaps.uncoverings(step)? {
            let mut used: Lits = covers.iter().map(|&cover| markers[&Step::Click(cover)]).collect();
            used.sort_unstable();
            ways.push(used);
        }
        ways.sort_unstable();
        ways.push(self.model.keys.into_iter().collect());
        Some(ways)
    }

    fn add_move(&mut self, step: usize, action: Move, bytes_left: &mut usize) -> Option<()> {
        *bytes_left = bytes_left.checked_sub(action.bytes())?;
        if let Some(action) = (Move { origin: self.step_of.len(), ..action }).tidied() {
            self.model.moves.push(action);
            self.step_of.push(step);
        }
        Some(())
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

    /// The item, flag or one-shot of each variable but `keys`.
    pub fn variables<'a>(&'a self, scene: &'a Scene) -> impl Iterator<Item = Thing> + 'a {
        self.switches.iter().map(|&switch| scene.thing_of(switch)).chain(self.one_shots.iter().map(|&step| step.into()))
    }

    /// The point of a game that hasn't ended. Its `keys` are on.
    pub fn point(&self, scene: &Scene, state: &State) -> Point {
        let switches = self.switches.iter().map(|&switch| state.is_on(switch));
        let markers = self.one_shots.iter().map(|&step| state.has_taken(step));
        let mut bits = self.model.start.bits.clone();
        turn_on(&mut bits, switches.chain(markers));
        Point { place: self.place(scene, state.room(), state.node()), bits }
    }

    pub fn step(&self, index: usize) -> Step {
        self.steps[self.step_of[index]]
    }

    /// The scene's condition for `lit`, if that is about an item or a flag.
    pub fn literal(&self, lit: Lit) -> Option<Literal> {
        self.switches.get(lit.var()).map(|&switch| Literal { switch, on: lit.on() })
    }

    /// Whether what is known about the one holds for the other.
    pub fn has_same_logic(&self, other: &Self) -> bool {
        self.model.places == other.model.places
            && self.model.start == other.model.start
            && self.model.moves == other.model.moves
            && self.step_of == other.step_of
            && self.steps.len() == other.steps.len()
    }
}
