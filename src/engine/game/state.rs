use fixedbitset::FixedBitSet;

use crate::engine::scene::{
    ChoiceIx, EndingIx, HotspotIx, Ix, Kind, Literal, NodeIx, RoomIx, Scene, Step, Switch, Thing,
};

/// Everything that a save holds, as integers of one scene.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub(super) room: RoomIx,
    pub(super) node: Option<NodeIx>,
    pub(super) ending: Option<EndingIx>,
    pub(super) switches: FixedBitSet,
    pub(super) used: FixedBitSet,
    pub(super) visited: FixedBitSet,
    pub(super) chosen: FixedBitSet,
}

impl State {
    /// A new game: in the start room, with nothing held and every flag off.
    pub fn new(scene: &Scene) -> Self {
        Self {
            room: scene.start_room(),
            node: None,
            ending: None,
            switches: FixedBitSet::with_capacity(scene.switch_count()),
            used: FixedBitSet::with_capacity(scene.count(Kind::Hotspot)),
            visited: FixedBitSet::with_capacity(scene.count(Kind::Node)),
            chosen: FixedBitSet::with_capacity(scene.count(Kind::Choice)),
        }
    }

    pub fn room(&self) -> RoomIx {
        self.room
    }

    /// The node being spoken, while a conversation is open.
    pub fn node(&self) -> Option<NodeIx> {
        self.node
    }

    pub fn ending(&self) -> Option<EndingIx> {
        self.ending
    }

    pub fn is_on(&self, switch: Switch) -> bool {
        self.switches[switch.index()]
    }

    pub fn meets(&self, condition: Literal) -> bool {
        self.is_on(condition.switch) == condition.on
    }

    /// Whether the hotspot is a used one-shot, or the choice was ever chosen.
    pub fn has_taken(&self, step: Step) -> bool {
        match step {
            Step::Click(hotspot) => self.used[hotspot.index()],
            Step::Choose(choice) => self.chosen[choice.index()],
        }
    }

    /// Whether the state includes the thing: as the current room, dialogue or ending, or as a held item, a flag that
    /// is on, a used hotspot, a visited node or a chosen choice.
    pub fn has(&self, scene: &Scene, thing: impl Into<Thing>) -> bool {
        match thing.into() {
            Thing::Room(room) => self.room == room,
            Thing::Dialogue(dialogue) => self.node.is_some_and(|node| scene.owner(node) == dialogue),
            Thing::Ending(ending) => self.ending == Some(ending),
            Thing::Hotspot(hotspot) => self.has_taken(Step::Click(hotspot)),
            Thing::Choice(choice) => self.has_taken(Step::Choose(choice)),
            Thing::Node(node) => self.visited[node.index()],
            switch => scene.switch_of(switch).is_some_and(|switch| self.is_on(switch)),
        }
    }

    /// The things of one kind that the state [has](Self::has), in the order declared.
    pub fn having<'a, T: Ix + 'a>(&'a self, scene: &'a Scene) -> impl Iterator<Item = T> + 'a {
        scene.all::<T>().filter(move |&thing| self.has(scene, thing))
    }

    /// The held items, the flags that are on, and the used hotspots, visited nodes and chosen choices.
    pub fn contents<'a>(&'a self, scene: &'a Scene) -> impl Iterator<Item = Thing> + 'a {
        let history = [(Kind::Hotspot, &self.used), (Kind::Node, &self.visited), (Kind::Choice, &self.chosen)];
        let history = history.into_iter().flat_map(|(kind, set)| set.ones().map(move |index| Thing::new(kind, index)));
        self.switches.ones().map(|index| scene.thing_of(Switch::new(index))).chain(history)
    }

    // Whoever builds a state piece by piece keeps to the save rules.

    pub(crate) fn set_place(&mut self, room: RoomIx, node: Option<NodeIx>, ending: Option<EndingIx>) {
        self.room = room;
        self.node = node;
        self.ending = ending;
    }

    pub(crate) fn turn_on(&mut self, switch: Switch) {
        self.switches.insert(switch.index());
    }

    pub(crate) fn mark_used(&mut self, hotspot: HotspotIx) {
        self.used.insert(hotspot.index());
    }

    pub(crate) fn mark_visited(&mut self, node: NodeIx) {
        self.visited.insert(node.index());
    }

    pub(crate) fn mark_chosen(&mut self, choice: ChoiceIx) {
        self.chosen.insert(choice.index());
    }
}
