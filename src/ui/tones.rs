//! The open findings, as tones for the map and the dialogue graph.

use std::collections::HashMap;

use crate::engine::edit::Spot;
use crate::engine::proof::Finding;
use crate::engine::scene::{Scene, Thing};
use crate::workbench::work::{Memo, Shared};
use crate::workbench::{OpenGame, Proved, Tone};

#[derive(Default)]
pub struct Tones(Memo<Option<Shared<Proved>>, HashMap<Spot, Tone>>);

impl Tones {
    /// There are none while the draft isn't what was proved.
    pub fn get(&mut self, game: &OpenGame) -> &HashMap<Spot, Tone> {
        let proved = if game.editing.problems().is_empty() { game.proving.proved() } else { None };
        self.0.get(proved.cloned(), || {
            proved.zip(game.scene()).map(|(proved, scene)| of(game, scene, proved)).unwrap_or_default()
        })
    }
}

/// Of rooms, lines and choices. A room has the gravest tone of the causes in it.
pub fn of(game: &OpenGame, scene: &Scene, Proved { report, .. }: &Proved) -> HashMap<Spot, Tone> {
    let is_open = |finding: Finding| !game.decisions().is_accepted(scene, finding);
    let spot = |thing: Thing| Spot::of_path(&scene.path_of(thing)).0;
    let mut tones = HashMap::new();
    let mut mark = |thing: Thing, tone: Tone, with_its_room: bool| {
        if matches!(thing, Thing::Room(_) | Thing::Node(_) | Thing::Choice(_)) {
            tones.insert(spot(thing), tone);
        }
        if with_its_room && let Some(room) = scene.room_of(thing) {
            tones.insert(spot(room.into()), tone);
        }
    };
    for found in &report.unreachable {
        if !found.is_for_old_saves && is_open(Finding::Unreachable(found.root)) {
            mark(found.thing, Tone::Warning, found.thing == found.root);
        }
    }
    let traps = report.dead_ends.iter().filter_map(|found| found.step).filter(|&step| is_open(Finding::DeadEnd(step)));
    let unwinnable = report.dead_ends.iter().filter(|found| found.step.is_none());
    let covered = unwinnable.filter_map(|found| found.why.cover()).map(|cover| Thing::from(cover.hotspot));
    let faults = report.lints.iter().filter(|lint| lint.is_fault()).map(|lint| lint.thing);
    for thing in traps.map(Thing::from).chain(covered).chain(faults) {
        mark(thing, Tone::Bad, true);
    }
    tones
}
