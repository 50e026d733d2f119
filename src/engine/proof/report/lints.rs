//! What can be seen without a proof.

use std::collections::HashSet;

use super::{MOST_LISTED, Report};
use crate::engine::game::{Overlaps, lying_over};
use crate::engine::problem::{Code, Problem, words};
use crate::engine::proof::reasons::Cover;
use crate::engine::scene::{HotspotIx, Kind, Role, Scene, Thing, placeholder};

/// Naming what lies over a hotspot takes a pass over its room.
const MOST_COVERED: usize = 1000;
/// The last note counts the rest.
const MOST_PLACEHOLDERS: usize = 200;

#[derive(Clone, Debug)]
pub struct Lint {
    pub thing: Thing,
    pub problem: Problem,
}

impl Lint {
    /// Whether it fails the proof. The others are only notes.
    pub fn is_fault(&self) -> bool {
        self.problem.code == Code::HotspotCovered
    }

    fn new(scene: &Scene, thing: Thing, code: Code, message: String) -> Self {
        Self { thing, problem: Problem::new(code, message).at(scene.path_of(thing)) }
    }
}

/// The faults and then the notes, and how many more are left off the list.
pub(super) fn find(scene: &Scene, overlaps: &Overlaps) -> (Vec<Lint>, usize) {
    let mut hidden = overlaps.hidden_for_good();
    let mut lints: Vec<Lint> = hidden.by_ref().take(MOST_COVERED).map(|hotspot| covered(scene, hotspot)).collect();
    let is_unread = |&thing: &Thing| !scene.uses(thing).iter().any(|found| matches!(found.role, Role::Needs(_)));
    let mut unread = scene.things(Kind::Flag).chain(scene.things(Kind::Item)).filter(is_unread);
    lints.extend(unread.by_ref().take(MOST_LISTED - lints.len()).map(|thing| never_read(scene, thing)));
    (lints, hidden.count() + unread.count())
}

/// A one-shot goes away, so it takes no part in hiding a hotspot for good.
fn covered(scene: &Scene, hotspot: HotspotIx) -> Lint {
    let cover = Cover { hotspot, under: lying_over(scene, hotspot, |other| !scene.hotspot(other).once) };
    Lint::new(scene, hotspot.into(), Code::HotspotCovered, cover.sentence(scene))
}

fn never_read(scene: &Scene, thing: Thing) -> Lint {
    let name = scene.quoted(thing);
    match thing {
        Thing::Item(_) => Lint::new(scene, thing, Code::ItemNeverNeeded, format!("Nothing needs the item {name}.")),
        _ => Lint::new(scene, thing, Code::FlagNeverRead, format!("No condition reads the flag {name}.")),
    }
}

/// Adds a note for each text that the editor filled in, unless the report shows that no player can see it.
pub(super) fn note_placeholders(scene: &Scene, report: &mut Report) {
    let unreachable: HashSet<Thing> = report.unreachable.iter().map(|found| found.thing).collect();
    let mut found = Vec::new();
    for kind in [Kind::Room, Kind::Hotspot, Kind::Item, Kind::Node, Kind::Ending] {
        for thing in scene.things(kind) {
            for (key, text) in placeholders_in(scene, thing) {
                // A hotspot that never works still shows its label and why it is blocked.
                let needed = if kind == Kind::Hotspot && key != "text" { scene.owner_of(thing) } else { Some(thing) };
                if needed.is_some_and(|needed| !unreachable.contains(&needed)) {
                    found.push((thing, key, text));
                }
            }
        }
    }
    let listed = found.len().min(MOST_PLACEHOLDERS).min(MOST_LISTED.saturating_sub(report.lints.len()));
    for (index, &(thing, key, text)) in found[..listed].iter().enumerate() {
        let owner = format!("the {} {}", thing.kind().editor_noun(), scene.quoted(thing));
        let mut message = format!("The {} of {owner} is still {}.", key.replace('_', " "), words::quote(text));
        if index + 1 == listed && found.len() > listed {
            message += &format!(" That leaves {} of this kind unlisted.", words::count(found.len() - listed, "text"));
        }
        let problem = Problem::new(Code::PlaceholderText, message).at(scene.path_of(thing).key(key));
        report.lints.push(Lint { thing, problem });
    }
}

/// Each key of the thing that has the text which the editor gives it, with that text.
fn placeholders_in(scene: &Scene, thing: Thing) -> Vec<(&'static str, &'static str)> {
    let mut found = Vec::new();
    let mut check = |key, text: &str, placeholders: &[&'static str]| {
        found.extend(placeholders.iter().find(|&&it| it == text).map(|&it| (key, it)));
    };
    match thing {
        Thing::Room(room) => {
            check("name", &scene.room(room).name, &[placeholder::NAME]);
            check("description", &scene.room(room).description, &[placeholder::ROOM_DESCRIPTION]);
        }
        Thing::Item(item) => {
            check("name", &scene.item(item).name, &[placeholder::NAME]);
            check("description", &scene.item(item).description, &[placeholder::ITEM_DESCRIPTION]);
        }
        Thing::Hotspot(hotspot) => {
            let hotspot = scene.hotspot(hotspot);
            check("label", &hotspot.label, &[placeholder::HOTSPOT_LABEL]);
            check("text", &hotspot.text, &[placeholder::HOTSPOT_TEXT]);
            if !hotspot.requires.is_empty() {
                check("blocked_text", &hotspot.blocked_text, &[placeholder::BLOCKED_TEXT]);
            }
        }
        Thing::Node(node) => {
            check("speaker", &scene.node(node).speaker, &[placeholder::SPEAKER]);
            check("text", &scene.node(node).text, &[placeholder::FIRST_LINE, placeholder::LINE]);
        }
        Thing::Ending(ending) => check("text", &scene.ending(ending).text, &[placeholder::ENDING]),
        Thing::Flag(_) | Thing::Dialogue(_) | Thing::Choice(_) => {}
    }
    found
}
