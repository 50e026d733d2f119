//! What can be seen without a proof.

use crate::engine::problem::{Code, Problem, words};
use crate::engine::scene::{HotspotIx, Kind, Role, RoomIx, Scene, Thing};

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

pub(super) fn find(scene: &Scene) -> Vec<Lint> {
    let lint = |thing: Thing, code: Code, message: String| Lint {
        thing,
        problem: Problem::new(code, message).at(scene.path_of(thing)),
    };
    let unread = |kind: Kind| {
        scene.things(kind).filter(|&thing| !scene.uses(thing).iter().any(|found| matches!(found.role, Role::Needs(_))))
    };

    let covered = scene.all().flat_map(|room| covered_in(scene, room)).map(|(hotspot, covers)| {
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

/// Left, top, right and bottom.
type Edges = [f32; 4];

/// Each hotspot that those above it hide for good, with the ones that do it. A one-shot goes away, so it hides nothing.
fn covered_in(scene: &Scene, room: RoomIx) -> Vec<(HotspotIx, Vec<HotspotIx>)> {
    let (mut above, mut covered): (Vec<(HotspotIx, Edges)>, Vec<_>) = (Vec::new(), Vec::new());
    for (hotspot, source) in scene.children(room).rev().zip(scene.room(room).hotspots.iter().rev()) {
        match covers(source.rect.edges(), &above) {
            Some(covers) => covered.push((hotspot, covers)),
            None if !source.once => above.push((hotspot, source.rect.edges())),
            None => {}
        }
    }
    covered.reverse();
    covered
}

/// Cuts each rect above out of what is left, and stops at the first piece that none of them touches.
fn covers(edges: Edges, above: &[(HotspotIx, Edges)]) -> Option<Vec<HotspotIx>> {
    let has_area = |[left, top, right, bottom]: &Edges| left < right && top < bottom;
    let common = |a: Edges, b: Edges| [a[0].max(b[0]), a[1].max(b[1]), a[2].min(b[2]), a[3].min(b[3])];
    let (mut pieces, mut used) = (vec![(edges, 0)], Vec::new());
    while let Some((piece @ [left, top, right, bottom], first)) = pieces.pop() {
        let index = first + above[first..].iter().position(|&(_, cover)| has_area(&common(piece, cover)))?;
        let [x0, y0, x1, y1] = common(piece, above[index].1);
        let around = [[left, top, right, y0], [left, y1, right, bottom], [left, y0, x0, y1], [x1, y0, right, y1]];
        pieces.extend(around.into_iter().filter(has_area).map(|rest| (rest, index + 1)));
        used.push(above[index].0);
    }
    used.sort_unstable();
    used.dedup();
    Some(used)
}
