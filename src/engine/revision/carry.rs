//! A state of the old revision, in the new one.

use super::rule::UpgradeRule;
use super::transfer::{Cause, Holdings, Loss, Mapping, transfer};
use super::{Bridge, Fate, RevisionName};
use crate::engine::game::State;
use crate::engine::problem::{Code, JsonPath, Problem};
use crate::engine::scene::{Kind, Role, RoomIx, Scene, Step, Target, Thing};

#[derive(Clone, Debug)]
pub struct Carried {
    /// Obeys the save rules, whatever had to be left out.
    pub state: State,
    pub losses: Vec<Loss>,
}

impl Holdings<Thing> {
    pub fn of(scene: &Scene, state: &State) -> Self {
        Self {
            room: Some(state.room().into()),
            line: state.node().map(Thing::from),
            ending: state.ending().map(Thing::from),
            things: state.contents(scene).collect(),
        }
    }

    /// Without a room, the player is in the start room.
    pub fn to_state(&self, scene: &Scene) -> State {
        let mut state = State::new(scene);
        for &thing in &self.things {
            match thing {
                Thing::Hotspot(hotspot) => state.mark_used(hotspot),
                Thing::Node(node) => state.mark_visited(node),
                Thing::Choice(choice) => state.mark_chosen(choice),
                _ => scene.switch_of(thing).into_iter().for_each(|switch| state.turn_on(switch)),
            }
        }
        let room = if let Some(Thing::Room(room)) = self.room { room } else { scene.start_room() };
        let line = if let Some(Thing::Node(node)) = self.line { Some(node) } else { None };
        let ending = if let Some(Thing::Ending(ending)) = self.ending { Some(ending) } else { None };
        state.set_place(room, line, ending);
        state
    }
}

impl Mapping for Bridge {
    type Thing = Thing;

    fn kind(thing: &Thing) -> Kind {
        thing.kind()
    }

    fn now(&self, old: &Thing) -> Result<Thing, Cause> {
        match self.fate(*old) {
            Fate::Kept(Thing::Hotspot(now)) if !self.newer().rule(Step::Click(now)).once => Err(Cause::NoLongerOneShot),
            Fate::Kept(now) => Ok(now),
            Fate::Gone => Err(Cause::Gone),
            Fate::Unsure(doubt) => Err(Cause::Unsure(doubt)),
        }
    }

    fn old_owner(&self, old: &Thing) -> Option<Thing> {
        self.old().owner_of(*old)
    }

    fn new_owner(&self, new: &Thing) -> Option<Thing> {
        self.newer().owner_of(*new)
    }

    fn leads_to(&self, room: &Thing, place: &Thing) -> bool {
        let scene = self.newer();
        match (*room, *place) {
            (Thing::Room(room), Thing::Dialogue(dialogue)) => {
                scene.offers(room, Target::Node(scene.start_node(dialogue)))
            }
            (Thing::Room(room), Thing::Ending(ending)) => scene.offers(room, Target::End(ending)),
            _ => false,
        }
    }
}

impl Bridge {
    /// Carries the state over by the renames alone.
    pub fn carry(&self, old: &State) -> Carried {
        let no_rules: [UpgradeRule<Thing>; 0] = [];
        let mut transferred = transfer(self, &no_rules, &Holdings::of(self.old(), old));
        transferred.holdings.room.get_or_insert_with(|| self.room_instead_of(old.room().into()).into());
        Carried { state: transferred.holdings.to_state(self.newer()), losses: transferred.losses }
    }

    /// For a room that is gone: one that led to it, else the start.
    pub fn room_instead_of(&self, gone: Thing) -> RoomIx {
        let room_of = |door: Step| match self.kept(self.old().room_of(door.into())?) {
            Some(Thing::Room(room)) => Some(room),
            _ => None,
        };
        self.old().steps_that(Role::LeadsTo, gone).find_map(room_of).unwrap_or(self.newer().start_room())
    }

    /// The loss in the game's own names. `since` names the old revision.
    pub fn explain(&self, loss: Loss, since: &RevisionName) -> Problem {
        let name = self.old.quoted(loss.thing);
        let kind = loss.thing.kind();
        let id = self.old.whole_id(loss.thing);
        let edit = self.gone_in(loss.thing).map_or_else(|| format!("since {since}"), |edit| format!("in {edit}"));
        let (code, message) = match loss.cause {
            Cause::Unsure(doubt) => return self.question(&self.doubts[doubt]),
            Cause::BadRule(index) => {
                let message = format!("Upgrade rule {} of {since} doesn't give a save that the game loads.", index + 1);
                return Problem::new(Code::BadRule, message);
            }
            Cause::Gone => {
                let tie = match kind {
                    Kind::Item => "holds the item",
                    Kind::Flag => "has turned on the flag",
                    Kind::Room => "is in the room",
                    Kind::Ending => "is at the ending",
                    _ => "is at the line",
                };
                (Code::Gone, format!("The player {tie} {name} ({id}), which was removed {edit}."))
            }
            Cause::History => {
                (Code::HistoryDropped, format!("The record of the {kind} {name} ({id}) goes: it was removed {edit}."))
            }
            Cause::NoLongerOneShot => {
                (Code::HistoryDropped, format!("{name} ({id}) is no longer a one-shot, so it can be used again."))
            }
            Cause::NotInRoom => {
                (Code::NotInRoom, format!("The player is at {name} ({id}), but their room no longer leads there."))
            }
        };
        let field = match (kind, loss.is_conflict()) {
            (Kind::Item, _) => "inventory",
            (Kind::Flag, _) => "flags",
            (Kind::Hotspot, _) => "used_hotspots",
            (Kind::Choice, _) => "chosen_choices",
            (Kind::Node, false) => "visited_nodes",
            (Kind::Node | Kind::Dialogue, _) => "dialogue",
            (Kind::Room | Kind::Ending, _) => kind.into(),
        };
        Problem::new(code, message).at(JsonPath::default().key("state").key(field))
    }
}
