//! The rule that a writer would add for something that has no place after the patch.

use super::Rule;
use super::trial::Trial;
use crate::engine::proof::eras::Location;
use crate::engine::revision::{Bridge, Cause, Fate, Mapping, Subject, Term};
use crate::engine::scene::{HotspotIx, Kind, NodeIx, Role, Thing};

/// `None` if the sample's conflicts come from a later patch or from a rule.
pub fn settling_rule(trial: &Trial<'_>, rules: &[Rule], sample: usize) -> Option<Rule> {
    let bridge = trial.patch.bridge();
    let holdings = &trial.samples()[sample].holdings;
    let mut conflicts = trial.conflicts(&trial.upgrade(rules), sample);
    conflicts.retain(|loss| !matches!(loss.cause, Cause::BadRule(_)));
    // A finished game keeps its ending if it can, even when its room is gone.
    let is_room_gone = conflicts.iter().any(|loss| Some(loss.thing) == holdings.room);
    let ending = if is_room_gone { holdings.ending } else { None };
    let thing = ending.or(conflicts.iter().map(|loss| loss.thing).min_by_key(|thing| thing.kind() != Kind::Room))?;
    let room = holdings.room?;
    Some(match thing {
        Thing::Room(_) => {
            Rule { conditions: vec![Term::new(thing, true)], actions: go_to(new_room(trial, rules, thing)) }
        }
        Thing::Ending(_) => Rule {
            conditions: there(bridge, room, Term::new(thing, true)),
            actions: new_ending(trial, rules, room, thing),
        },
        Thing::Node(line) if holdings.line == Some(thing) && !trial.patch.is_at_stake(thing) => {
            close_conversation(bridge, room, line)
        }
        Thing::Node(_) if holdings.line == Some(thing) => {
            let conditions = vec![Term { subject: Subject::Line(thing), is_so: true }];
            Rule { conditions, actions: vec![Term { subject: Subject::AnyDialogue, is_so: false }] }
        }
        _ => Rule { conditions: vec![Term::new(thing, true)], actions: Vec::from_iter(same_one_shot(bridge, thing)) },
    })
}

fn go_to(room: Thing) -> Vec<Term<Thing>> {
    vec![Term::new(room, true)]
}

/// What the thing is now, or what it may be.
fn candidates(bridge: &Bridge, thing: Thing) -> Vec<Thing> {
    match bridge.fate(thing) {
        Fate::Kept(now) => vec![now],
        Fate::Gone => Vec::new(),
        Fate::Unsure(doubt) => bridge.doubts()[doubt].candidates.clone(),
    }
}

/// For the players in a room that is gone: where it or its hotspots went, or else where they came from. Of those, the
/// one that leaves the fewest stuck.
fn new_room(trial: &Trial<'_>, rules: &[Rule], gone: Thing) -> Thing {
    let bridge = trial.patch.bridge();
    let old = bridge.old();
    let mut rooms = candidates(bridge, gone);
    if let Thing::Room(room) = gone {
        let moved = old.children::<HotspotIx>(room).filter_map(|hotspot| bridge.kept(hotspot));
        rooms.extend(moved.filter_map(|hotspot| bridge.newer().owner_of(hotspot)));
    }
    rooms.extend(old.steps_that(Role::LeadsTo, gone).filter_map(|door| bridge.kept(old.room_of(door.into())?)));
    let stuck_there = |&room: &Thing| {
        let upgrade =
            trial.upgrade(&[rules, &[Rule { conditions: vec![Term::new(gone, true)], actions: go_to(room) }]].concat());
        let inside = trial.samples().iter().filter(|sample| sample.holdings.room == Some(gone));
        inside.filter(|sample| trial.is_stuck(&upgrade.apply(&sample.state).state)).count()
    };
    rooms.sort_by_cached_key(stuck_there);
    rooms.first().copied().unwrap_or(bridge.newer().start_room().into())
}

/// The player follows an ending that has moved, and plays on from before one that is gone.
fn new_ending(trial: &Trial<'_>, rules: &[Rule], room: Thing, ending: Thing) -> Vec<Term<Thing>> {
    let bridge = trial.patch.bridge();
    let own_room = bridge.kept(room);
    for now in candidates(bridge, ending) {
        let mut rooms = own_room.into_iter().chain(bridge.newer().things(Kind::Room));
        match rooms.find(|room| bridge.leads_to(room, &now)) {
            Some(room) if Some(room) == own_room => return vec![Term::new(now, true)],
            Some(room) => return vec![Term::new(room, true), Term::new(now, true)],
            None => {}
        }
    }
    match own_room {
        Some(_) => vec![Term { subject: Subject::AnyEnding, is_so: false }],
        None => go_to(new_room(trial, rules, room)),
    }
}

/// One rule does for the whole conversation if none of its lines has a place in that room any more.
fn close_conversation(bridge: &Bridge, room: Thing, line: NodeIx) -> Rule {
    let dialogue = bridge.old().owner(line);
    let is_all_lost = bridge.old().children::<NodeIx>(dialogue).all(|other| !has_a_place(bridge, room, other.into()));
    let subject = if is_all_lost { Subject::Thing(dialogue.into()) } else { Subject::Line(line.into()) };
    let actions = vec![Term { subject: Subject::AnyDialogue, is_so: false }];
    Rule { conditions: there(bridge, room, Term { subject, is_so: true }), actions }
}

/// The term, with the room too if players who are at the same thing in another room are fine.
fn there(bridge: &Bridge, room: Thing, term: Term<Thing>) -> Vec<Term<Thing>> {
    let is_fine = |location: &Location| {
        let is_named = |within: Thing| [Some(within), bridge.old().owner_of(within)].contains(&term.thing().copied());
        location.within.is_some_and(|within| is_named(within) && has_a_place(bridge, location.room, within))
    };
    if Location::all(bridge.old()).iter().any(is_fine) { vec![Term::new(room, true), term] } else { vec![term] }
}

/// Whether a player can stay at an old line or ending in an old room.
fn has_a_place(bridge: &Bridge, room: Thing, within: Thing) -> bool {
    let both = bridge.kept(room).zip(bridge.kept(within));
    both.is_some_and(|(room, now)| bridge.leads_to(&room, &bridge.newer().owner_of(now).unwrap_or(now)))
}

/// For a used one-shot whose fate is unclear: the only one with its id and its label, which stays used.
fn same_one_shot(bridge: &Bridge, thing: Thing) -> Option<Term<Thing>> {
    let old = bridge.old();
    let new = bridge.newer();
    let is_the_same = |&other: &Thing| {
        new.id(other) == old.id(thing)
            && new.name(other) == old.name(thing)
            && other.as_step().is_some_and(|it| new.rule(it).once)
    };
    let same: Vec<Thing> = new.things(thing.kind()).filter(is_the_same).collect();
    if let [only] = *same { Some(Term::new(only, true)) } else { None }
}
