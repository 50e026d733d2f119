//! What can be seen without a proof.

use crate::engine::game::{Overlaps, lying_over};
use crate::engine::problem::{Code, Problem, words};
use crate::engine::scene::{Kind, Role, Scene, Thing};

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
}

pub(super) fn find(scene: &Scene, overlaps: &Overlaps) -> Vec<Lint> {
    let lint = |thing: Thing, code: Code, message: String| Lint {
        thing,
        problem: Problem::new(code, message).at(scene.path_of(thing)),
    };
    let unread = |kind: Kind| {
        scene.things(kind).filter(|&thing| !scene.uses(thing).iter().any(|found| matches!(found.role, Role::Needs(_))))
    };

    let covered = overlaps.hidden_for_good().map(|hotspot| {
        let covers = lying_over(scene, hotspot, |cover| !scene.hotspot(cover).once);
        let (name, room) = (scene.quoted(hotspot), scene.name(scene.owner(hotspot)));
        let covers = words::list(covers.into_iter().map(|cover| scene.quoted(cover)), 3);
        lint(
            hotspot.into(),
            Code::HotspotCovered,
            format!("{name} (in {room}) lies wholly under {covers}, so no click can reach it."),
        )
    });
    let flags = unread(Kind::Flag)
        .map(|flag| lint(flag, Code::FlagNeverRead, format!("No condition reads the flag {}.", scene.quoted(flag))));
    let items = unread(Kind::Item)
        .map(|item| lint(item, Code::ItemNeverNeeded, format!("Nothing needs the item {}.", scene.quoted(item))));
    covered.chain(flags).chain(items).collect()
}
