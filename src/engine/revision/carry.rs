//! A state of the old revision, in the new one.

use super::{Bridge, Fate, RevisionName};
use crate::engine::game::State;
use crate::engine::problem::{Code, JsonPath, Problem};
use crate::engine::scene::{Kind, Role, RoomIx, Step, Target, Thing};

#[derive(Clone, Debug)]
pub struct Carried {
    /// Obeys the save rules, whatever had to be left out.
    pub state: State,
    pub losses: Vec<Loss>,
}

/// Something of the old state that has no place in the new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Loss {
    pub thing: Thing,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Gone,
    /// A mere record of having used, visited or chosen something that is gone.
    History,
    NoLongerOneShot,
    /// No hotspot of the room leads to the open conversation, or to the ending, any more.
    NotInRoom,
    Unsure(usize),
}

impl Loss {
    /// Whether dropping it is the user's choice.
    pub fn is_conflict(&self) -> bool {
        !matches!(self.cause, Cause::History | Cause::NoLongerOneShot)
    }
}

impl Bridge {
    pub fn carry(&self, old: &State) -> Carried {
        let (scene, mut state, mut losses) = (&*self.new, State::new(&self.new), Vec::new());
        let mut lose = |thing: Thing, otherwise: Cause| {
            let cause = if let Fate::Unsure(doubt) = self.fate(thing) { Cause::Unsure(doubt) } else { otherwise };
            losses.push(Loss { thing, cause });
        };
        for thing in old.contents(&self.old) {
            match self.kept(thing) {
                Some(Thing::Hotspot(hotspot)) if !scene.rule(Step::Click(hotspot)).once => {
                    lose(thing, Cause::NoLongerOneShot);
                }
                Some(Thing::Hotspot(hotspot)) => state.mark_used(hotspot),
                Some(Thing::Node(node)) => state.mark_visited(node),
                Some(Thing::Choice(choice)) => {
                    state.mark_visited(scene.owner(choice));
                    state.mark_chosen(choice);
                }
                Some(kept) => scene.switch_of(kept).into_iter().for_each(|switch| state.turn_on(switch)),
                None if matches!(thing.kind(), Kind::Item | Kind::Flag) => lose(thing, Cause::Gone),
                None => lose(thing, Cause::History),
            }
        }

        let room = self.room(old.room()).unwrap_or_else(|| {
            lose(old.room().into(), Cause::Gone);
            self.room_before(old.room())
        });
        let mut place = |thing: Thing| {
            let kept = self.kept(thing);
            let fitting = kept.filter(|&kept| self.leads_to(room, kept));
            if fitting.is_none() {
                lose(thing, if kept.is_some() { Cause::NotInRoom } else { Cause::Gone });
            }
            fitting
        };
        match old.node().map(Thing::from).or(old.ending().map(Thing::from)).and_then(&mut place) {
            Some(Thing::Node(node)) => state.set_place(room, Some(node), None),
            Some(Thing::Ending(ending)) => state.set_place(room, None, Some(ending)),
            _ => state.set_place(room, None, None),
        }
        Carried { state, losses }
    }

    fn room(&self, old: RoomIx) -> Option<RoomIx> {
        if let Some(Thing::Room(room)) = self.kept(old) { Some(room) } else { None }
    }

    /// For a room that is gone: one that led to it, else the start.
    fn room_before(&self, old: RoomIx) -> RoomIx {
        let mut doors = self.old.steps_that(Role::LeadsTo, old);
        doors.find_map(|door| self.room(self.old.room_of(door.into())?)).unwrap_or(self.new.start_room())
    }

    fn leads_to(&self, room: RoomIx, place: Thing) -> bool {
        match place {
            Thing::Node(node) => self.new.offers(room, Target::Node(self.new.start_node(self.new.owner(node)))),
            Thing::Ending(ending) => self.new.offers(room, Target::End(ending)),
            _ => false,
        }
    }

    /// The loss in the game's own names. `since` names the old revision.
    pub fn explain(&self, loss: Loss, since: &RevisionName) -> Problem {
        let (name, kind) = (self.old.quoted(loss.thing), loss.thing.kind());
        let id = self.old.whole_id(loss.thing);
        let edit = self.gone_in(loss.thing).map_or_else(|| format!("since {since}"), |edit| format!("in {edit}"));
        let (code, message) = match loss.cause {
            Cause::Unsure(doubt) => return self.question(&self.doubts[doubt]),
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
