//! Unreachable content, each thing under its root cause.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use crate::engine::problem::words;
use crate::engine::scene::{Kind, Role, Scene, Step, Thing};

#[derive(Clone, Debug)]
pub struct Unreachable {
    pub thing: Thing,
    /// The root cause that this merely follows from, or the thing itself if it is one.
    pub root: Thing,
    pub reason: String,
}

/// `steps` says of each step whether it can be taken, where that is known.
pub(super) fn find(scene: &Scene, steps: impl Iterator<Item = (Step, Option<bool>)>) -> Vec<Unreachable> {
    let mut lost: BTreeSet<Thing> =
        steps.filter(|&(_, takeable)| takeable == Some(false)).map(|(step, _)| step.into()).collect();
    for kind in [Kind::Room, Kind::Node, Kind::Item, Kind::Flag, Kind::Ending] {
        let is_lost = |thing: &Thing| {
            *thing != scene.start_room().into() && sources(scene, *thing).all(|step| lost.contains(&step.into()))
        };
        lost.extend(scene.things(kind).filter(is_lost).collect::<Vec<_>>());
    }
    let causes: BTreeMap<Thing, Vec<Thing>> =
        lost.iter().map(|&thing| (thing, causes_of(scene, thing, &lost))).collect();
    let mut consequences: BTreeMap<Thing, Vec<Thing>> = BTreeMap::new();
    for (&thing, causes) in &causes {
        causes.iter().for_each(|&cause| consequences.entry(cause).or_default().push(thing));
    }

    let mut found: BTreeMap<Thing, Unreachable> = BTreeMap::new();
    let spread = |roots: Vec<Thing>, found: &mut BTreeMap<Thing, Unreachable>| {
        let reason = |root: Thing| root_reason(scene, root, &causes[&root]);
        found.extend(roots.iter().map(|&root| (root, Unreachable { thing: root, root, reason: reason(root) })));
        let mut open: VecDeque<(Thing, Thing)> = roots.iter().map(|&root| (root, root)).collect();
        while let Some((cause, root)) = open.pop_front() {
            for &thing in consequences.get(&cause).into_iter().flatten() {
                found.entry(thing).or_insert_with(|| {
                    open.push_back((thing, root));
                    Unreachable { thing, root, reason: consequence(scene, thing, cause) }
                });
            }
        }
    };
    spread(lost.iter().copied().filter(|thing| causes[thing].is_empty()).collect(), &mut found);
    for &thing in &lost {
        if !found.contains_key(&thing) {
            spread(vec![in_circle(scene, thing, &causes)], &mut found);
        }
    }
    let mut found: Vec<Unreachable> = found.into_values().collect();
    found.sort_by_cached_key(|entry| super::sort_key(scene, entry.thing));
    found
}

/// The steps that enter a place or ending, or that turn on an item or flag.
fn sources(scene: &Scene, thing: Thing) -> impl Iterator<Item = Step> {
    scene.steps_that(if scene.switch_of(thing).is_some() { Role::Sets(true) } else { Role::LeadsTo }, thing)
}

/// The other unreachable things that would each explain this one.
fn causes_of(scene: &Scene, thing: Thing, lost: &BTreeSet<Thing>) -> Vec<Thing> {
    let lost_place = |step: Step| scene.owner_of(step.into()).filter(|place| lost.contains(place));
    let Some(step) = thing.as_step() else {
        // A door that the player can stand before explains more than one that lies out of reach itself.
        let nearby: Vec<Thing> =
            sources(scene, thing).filter(|&step| lost_place(step).is_none()).map(Thing::from).collect();
        return if nearby.is_empty() { sources(scene, thing).map(Thing::from).collect() } else { nearby };
    };
    let needed =
        scene.rule(step).requires.iter().filter(|needed| needed.on).map(|needed| scene.thing_of(needed.switch));
    lost_place(step).map_or_else(|| needed.filter(|needed| lost.contains(needed)).collect(), |place| vec![place])
}

/// Follows causes until they go round, and picks the one to blame: a locked step if there is one, else a place.
fn in_circle(scene: &Scene, start: Thing, causes: &BTreeMap<Thing, Vec<Thing>>) -> Thing {
    let next = |thing: &Thing| causes[thing].first().copied();
    let mut seen = BTreeSet::new();
    let first = std::iter::successors(Some(start), next).find(|&thing| !seen.insert(thing)).unwrap_or(start);
    let circle = std::iter::successors(next(&first), next).take_while(|&thing| thing != first).chain([first]);
    let is_locked = |thing: &Thing| next(thing).is_some_and(|cause| scene.switch_of(cause).is_some());
    circle.min_by_key(|thing| (!is_locked(thing), thing.as_step().is_some(), *thing)).unwrap_or(first)
}

fn root_reason(scene: &Scene, thing: Thing, circular_causes: &[Thing]) -> String {
    let name = scene.quoted(thing);
    match (thing, circular_causes.first()) {
        (Thing::Hotspot(_) | Thing::Choice(_), Some(&needed)) => {
            format!("{name} needs {}, which can only be had after it.", scene.quoted(needed))
        }
        (_, Some(_)) => format!("{name} can only be reached from places that lie behind it."),
        (Thing::Hotspot(hotspot), None) => never_met(scene, Step::Click(hotspot)),
        (Thing::Choice(choice), None) => never_met(scene, Step::Choose(choice)),
        (Thing::Item(_), None) => format!("Nothing gives {name}."),
        (Thing::Flag(_), None) => format!("Nothing turns {name} on."),
        (Thing::Node(node), None) if scene.start_node(scene.owner(node)) == node => {
            format!("No hotspot opens the conversation with {}.", scene.quoted(scene.owner(node)))
        }
        (Thing::Node(_), None) => format!("No choice leads to the line {name}."),
        (_, None) => format!("No hotspot leads to the {} {name}.", thing.kind()),
    }
}

/// For a step whose conditions are its own undoing.
fn never_met(scene: &Scene, step: Step) -> String {
    let (name, place, requires) = (scene.quoted(step), scene.whereabouts(step), scene.rule(step).requires);
    let needs = words::list(requires.iter().map(|&needed| scene.wish(needed)), 5);
    match requires.len() {
        0 => format!("The player never gets to {name} ({place})."),
        1 => format!("{name} ({place}) needs {needs}, which is never so when the player is there."),
        _ => format!("{name} ({place}) needs {needs}, and the player never has these together there."),
    }
}

fn consequence(scene: &Scene, thing: Thing, cause: Thing) -> String {
    let (name, because) = (scene.quoted(thing), scene.quoted(cause));
    match (cause.kind(), thing.kind()) {
        (Kind::Room, _) => format!("{name} is in {because}, which is never entered."),
        (Kind::Node, _) => format!("{name} answers {because}, which is never said."),
        (Kind::Item, _) => format!("{name} needs {because}, which is never held."),
        (Kind::Flag, _) => format!("{name} needs {because}, which is never on."),
        (_, Kind::Item | Kind::Flag) => format!("{name} comes from {because}, which can never be used."),
        _ => format!("{name} lies behind {because}, which can never be used."),
    }
}
