//! Where on the map an item or a flag is got and used.

use std::collections::{HashMap, HashSet};

use egui::Ui;

use crate::engine::graph::{Passage, RoomMap};
use crate::engine::problem::words;
use crate::engine::scene::{Kind, Role, RoomIx, Scene, Step, Target, Thing, Use};
use crate::ui::design::{Icon, Palette};
use crate::ui::graph::{self, Emphasis, Look};
use crate::ui::looks::relation;

const GOT: Icon = Icon::CirclePlus;
const NEEDED: Icon = Icon::KeyRound;
const TAKEN: Icon = Icon::CircleMinus;
const MOST_LISTED: usize = 8;

/// By the rooms' indices on the map.
pub struct Trace {
    rooms: HashMap<usize, Mentions>,
    /// The rooms on either side of each door that needs it.
    doors: HashSet<[usize; 2]>,
}

#[derive(Default)]
struct Mentions {
    icons: Vec<Icon>,
    sentences: Vec<String>,
}

impl Trace {
    pub fn of(scene: &Scene, thing: Thing, map: &RoomMap) -> Self {
        let index_of: HashMap<&str, usize> =
            map.rooms.iter().enumerate().map(|(index, room)| (&*room.id, index)).collect();
        let on_map = |room: RoomIx| index_of.get(&**scene.id(room)).copied();
        let mut trace = Self { rooms: HashMap::new(), doors: HashSet::new() };
        for &Use { role, step } in scene.uses(thing) {
            let icon = match role {
                Role::Sets(true) => GOT,
                Role::Sets(false) => TAKEN,
                Role::Needs(_) | Role::LeadsTo => NEEDED,
            };
            for room in rooms_of(scene, step).into_iter().filter_map(on_map) {
                let mentions = trace.rooms.entry(room).or_default();
                if !mentions.icons.iter().any(|known| known.unicode() == icon.unicode()) {
                    mentions.icons.push(icon);
                }
                if mentions.sentences.len() < MOST_LISTED {
                    mentions.sentences.push(format!("{} {}.", relation(role, thing.kind()), scene.quoted(step)));
                }
                if let (Role::Needs(_), Target::Room(beyond)) = (role, scene.rule(step).target) {
                    trace.doors.extend(on_map(beyond).into_iter().flat_map(|beyond| [[room, beyond], [beyond, room]]));
                }
            }
        }
        trace
    }

    pub fn look(&self, room: usize) -> Look {
        match self.rooms.get(&room) {
            Some(mentions) => {
                Look { icons: mentions.icons.iter().copied().collect(), emphasis: Emphasis::Lit, ..Look::default() }
            }
            None => Look { emphasis: Emphasis::Faded, ..Look::default() },
        }
    }

    pub fn emphasis_of(&self, passage: Passage) -> Emphasis {
        if self.doors.contains(&[passage.from, passage.to]) { Emphasis::Lit } else { Emphasis::Faded }
    }

    pub fn sentences(&self, room: usize) -> impl Iterator<Item = String> {
        self.rooms.get(&room).into_iter().flat_map(|mentions| mentions.sentences.clone())
    }
}

/// A choice can be made in each room that opens its conversation.
fn rooms_of(scene: &Scene, step: Step) -> Vec<RoomIx> {
    match step {
        Step::Click(hotspot) => vec![scene.owner(hotspot)],
        Step::Choose(choice) => {
            let openers = scene.steps_that(Role::LeadsTo, scene.owner(scene.owner(choice)));
            openers.filter_map(|opener| scene.room_of(opener.into())).collect()
        }
    }
}

pub fn legend(ui: &mut Ui, scene: &Scene, thing: Thing) {
    const LONGEST_NAME: usize = 40;
    let ink = Palette::of(ui).accent;
    let name = scene.name(thing);
    let name = words::clip(&name, LONGEST_NAME);
    if scene.uses(thing).is_empty() {
        return graph::legend(
            ui,
            &[(Icon::Info, Palette::of(ui).muted, &format!("{name} is not got or used anywhere"))],
        );
    }
    let (got, taken) = if thing.kind() == Kind::Item { ("is got", "Used up") } else { ("is turned on", "Turned off") };
    graph::legend(ui, &[(GOT, ink, &format!("Where {name} {got}")), (NEEDED, ink, "Needed"), (TAKEN, ink, taken)]);
}
