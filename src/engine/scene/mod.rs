//! Scene v1: the format, its rules, the fingerprint, and the index from ids to integers and to their uses.

mod canonical;
pub mod draft;
mod fingerprint;
mod ids;
mod mention;
mod names;
pub mod naming;
pub mod placeholder;
mod read;
mod rule;
mod thing;
mod uses;
mod validate;

use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};

use smol_str::SmolStr;
use strum::{EnumCount, VariantArray};

pub use draft::Draft;
pub use fingerprint::{Fingerprint, sha256_hex};
pub use ids::nearest_id;
pub use mention::{Role, Use};
pub use rule::{Literal, Rule, Step, Switch, Target};
pub use thing::{ChoiceIx, DialogueIx, EndingIx, FlagIx, HotspotIx, ItemIx, Ix, Kind, Nested, NodeIx, RoomIx, Thing};

use crate::engine::problem::{Code, JsonPath, Problem, Problems, words};

/// Besides flags, which cost little. Comparing two scenes of this size still fits in 1 GiB.
pub const MOST_THINGS: usize = 500_000;

/// A draft that passed every rule: the only thing that can be played. Immutable, and hashed once.
#[derive(Debug)]
pub struct Scene {
    draft: Draft,
    fingerprint: Fingerprint,
    tables: [ids::IdTable; Kind::COUNT],
    logic: rule::Logic,
    uses: OnceLock<mention::Uses>,
}

impl Draft {
    /// Checks the rules, collecting every problem.
    pub fn validate(&self) -> Result<Arc<Scene>, Problems> {
        if self.count_besides_flags() > MOST_THINGS {
            let most = words::number(MOST_THINGS);
            let message = format!("The scene has over {most} things with an id besides its flags, the limit.");
            return Err(Problem::new(Code::TooLarge, message).at(JsonPath::default()).into());
        }
        let hashing = self.start_hashing();
        let (tables, logic) = validate::validate(self)?;
        let fingerprint = hashing.and_then(|thread| thread.join().ok()).unwrap_or_else(|| Fingerprint::of(self));
        Ok(Arc::new(Scene { draft: self.clone(), fingerprint, tables, logic, uses: OnceLock::new() }))
    }

    /// Hashes a large draft on a thread of its own. `None` for a small one, and where there are no threads.
    fn start_hashing(&self) -> Option<JoinHandle<Fingerprint>> {
        if cfg!(target_family = "wasm") || !self.is_large() {
            return None;
        }
        let draft = self.clone();
        thread::Builder::new().spawn(move || Fingerprint::of(&draft)).ok()
    }

    /// Whether hashing it takes longer than starting a thread does.
    fn is_large(&self) -> bool {
        const LARGE: usize = 500;
        self.count_besides_flags() + self.flags.len() > LARGE
    }

    fn count_besides_flags(&self) -> usize {
        let rooms: usize = self.rooms.iter().map(|room| 1 + room.hotspots.len()).sum();
        let nodes = self.dialogues.iter().flat_map(|dialogue| &dialogue.nodes);
        let nodes: usize = nodes.map(|node| 1 + node.choices.len()).sum();
        rooms + self.dialogues.len() + nodes + self.items.len() + self.endings.len()
    }
}

impl Scene {
    pub fn draft(&self) -> &Draft {
        &self.draft
    }

    pub fn fingerprint(&self) -> &Fingerprint {
        &self.fingerprint
    }

    pub fn game_id(&self) -> &SmolStr {
        &self.draft.game_id
    }

    pub fn title(&self) -> &str {
        &self.draft.title
    }

    pub fn start_room(&self) -> RoomIx {
        RoomIx::new(self.logic.start_room)
    }

    pub fn start_node(&self, dialogue: DialogueIx) -> NodeIx {
        self.logic.start_nodes[dialogue.index()]
    }

    pub fn rule(&self, step: Step) -> Rule<'_> {
        self.logic.rule(step)
    }

    pub fn count(&self, kind: Kind) -> usize {
        self.table(kind).len()
    }

    /// Every thing of one kind, in the order declared.
    pub fn all<T: Ix>(&self) -> impl DoubleEndedIterator<Item = T> + ExactSizeIterator + Clone + use<T> {
        (0..self.count(T::KIND)).map(T::new)
    }

    /// Like [`all`](Self::all), for a kind that is only known at run time.
    pub fn things(&self, kind: Kind) -> impl ExactSizeIterator<Item = Thing> + use<> {
        (0..self.count(kind)).map(move |index| Thing::new(kind, index))
    }

    /// Every thing of every kind, owners before what they hold.
    pub fn everything(&self) -> impl Iterator<Item = Thing> {
        Kind::VARIANTS.iter().flat_map(|&kind| self.things(kind))
    }

    /// Whether some hotspot of the room has this outcome.
    pub fn offers(&self, room: RoomIx, outcome: Target) -> bool {
        self.children(room).any(|hotspot| self.rule(Step::Click(hotspot)).target == outcome)
    }

    /// Every hotspot, then every choice.
    pub fn steps(&self) -> impl Iterator<Item = Step> + use<> {
        self.all().map(Step::Click).chain(self.all().map(Step::Choose))
    }

    /// A room's hotspots, a dialogue's nodes or a node's choices.
    pub fn children<T: Nested>(&self, owner: T::Owner) -> impl DoubleEndedIterator<Item = T> + Clone + use<T> {
        self.table(T::KIND).group(owner.index()).map(T::new)
    }

    pub fn owner<T: Nested>(&self, child: T) -> T::Owner {
        T::Owner::new(self.table(T::KIND).owner(child.index()))
    }

    /// Finds a thing by its whole id, such as `room/hotspot`.
    pub fn find<T: Ix>(&self, whole_id: &str) -> Option<T> {
        self.find_index(T::KIND, whole_id).map(T::new)
    }

    /// Like [`find`](Self::find), for a kind that is only known at run time.
    pub fn find_thing(&self, kind: Kind, whole_id: &str) -> Option<Thing> {
        self.find_index(kind, whole_id).map(|index| Thing::new(kind, index))
    }

    pub fn find_in<T: Nested>(&self, owner: T::Owner, id: &str) -> Option<T> {
        self.table(T::KIND).find(owner.index(), id).map(T::new)
    }

    /// Like [`find_in`](Self::find_in), for any kind. Only a nested kind has an owner.
    pub fn find_under(&self, kind: Kind, owner: Option<Thing>, id: &str) -> Option<Thing> {
        self.table(kind).find(owner.map_or(0, Thing::index), id).map(|index| Thing::new(kind, index))
    }

    /// The thing's own id, which for a nested kind is only unique inside its owner.
    pub fn id(&self, thing: impl Into<Thing>) -> &SmolStr {
        let thing = thing.into();
        self.table(thing.kind()).id(thing.index())
    }

    /// The id with those of its owners: `room/hotspot`, `dialogue/node`, `dialogue/node/choice`.
    pub fn whole_id(&self, thing: impl Into<Thing>) -> String {
        // Joined in one go: every step of play asks for it, and growing a string makes threads wait for each other.
        let upward = std::iter::successors(Some(thing.into()), |&thing| self.owner_of(thing));
        let mut ids: smallvec::SmallVec<[&str; 3]> = upward.map(|thing| self.id(thing).as_str()).collect();
        ids.reverse();
        ids.join("/")
    }

    /// The room, dialogue or node that a nested thing is declared in.
    pub fn owner_of(&self, thing: Thing) -> Option<Thing> {
        thing.kind().owner().map(|kind| Thing::new(kind, self.table(thing.kind()).owner(thing.index())))
    }

    /// Where the thing is declared in the scene's file.
    pub fn path_of(&self, thing: Thing) -> JsonPath {
        let list = format!("{}s", thing.kind());
        match self.owner_of(thing) {
            Some(owner) => {
                let first_of_owner = self.table(thing.kind()).group(owner.index()).start;
                self.path_of(owner).key(&list).index(thing.index() - first_of_owner)
            }
            None => JsonPath::default().key(&list).index(thing.index()),
        }
    }

    /// The room where a step or a node is met: for a dialogue that several rooms open, the first.
    pub fn room_of(&self, thing: Thing) -> Option<RoomIx> {
        match thing {
            Thing::Room(room) => Some(room),
            Thing::Hotspot(_) | Thing::Node(_) | Thing::Choice(_) => self.room_of(self.owner_of(thing)?),
            Thing::Dialogue(_) | Thing::Ending(_) => self.room_of(self.steps_that(Role::LeadsTo, thing).next()?.into()),
            Thing::Item(_) | Thing::Flag(_) => self.room_of(self.steps_that(Role::Sets(true), thing).next()?.into()),
        }
    }

    pub fn room(&self, room: RoomIx) -> &draft::Room {
        &self.draft.rooms[room.index()]
    }

    pub fn hotspot(&self, hotspot: HotspotIx) -> &draft::Hotspot {
        &self.room(self.owner(hotspot)).hotspots[self.place_in_owner(hotspot)]
    }

    pub fn item(&self, item: ItemIx) -> &draft::Item {
        &self.draft.items[item.index()]
    }

    pub fn node(&self, node: NodeIx) -> &draft::Node {
        &self.draft.dialogues[self.owner(node).index()].nodes[self.place_in_owner(node)]
    }

    pub fn choice(&self, choice: ChoiceIx) -> &draft::Choice {
        &self.node(self.owner(choice)).choices[self.place_in_owner(choice)]
    }

    pub fn ending(&self, ending: EndingIx) -> &draft::Ending {
        &self.draft.endings[ending.index()]
    }

    pub fn switch_count(&self) -> usize {
        self.count(Kind::Item) + self.count(Kind::Flag)
    }

    /// The switch of an item or a flag.
    pub fn switch_of(&self, thing: Thing) -> Option<Switch> {
        match thing {
            Thing::Item(item) => Some(Switch(item.index() as u32)),
            Thing::Flag(flag) => Some(Switch((self.count(Kind::Item) + flag.index()) as u32)),
            _ => None,
        }
    }

    /// The item or flag of a switch.
    pub fn thing_of(&self, switch: Switch) -> Thing {
        match switch.index().checked_sub(self.count(Kind::Item)) {
            None => Thing::new(Kind::Item, switch.index()),
            Some(flag) => Thing::new(Kind::Flag, flag),
        }
    }

    fn table(&self, kind: Kind) -> &ids::IdTable {
        &self.tables[kind as usize]
    }

    fn find_index(&self, kind: Kind, whole_id: &str) -> Option<usize> {
        let Some(owner_kind) = kind.owner() else { return self.table(kind).find(0, whole_id) };
        let (owner, id) = whole_id.rsplit_once('/')?;
        self.table(kind).find(self.find_index(owner_kind, owner)?, id)
    }

    fn place_in_owner<T: Nested>(&self, child: T) -> usize {
        child.index() - self.table(T::KIND).group(self.owner(child).index()).start
    }
}
