//! Which clicks a pointer can land, where hotspots lie over each other.
//!
//! A click lands if some point of the hotspot lies under no visible hotspot declared after it. Only a used one-shot
//! is ever hidden, so that depends on nothing but which one-shots have been used.

use std::collections::BTreeMap;

use super::State;
use crate::engine::scene::{HotspotIx, RoomIx, Scene, Step};

/// The hotspots of a scene that no click can land on in a new game. Most games have none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Overlaps {
    covered: BTreeMap<HotspotIx, Vec<Uncovering>>,
}

/// One-shots that, once they are all used, leave a part of a hotspot bare. They are in the order declared.
pub type Uncovering = Vec<HotspotIx>;

/// Thousands of one-shots in one heap can be uncovered in more ways than are worth listing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooManyOverlaps;

/// Comparisons of rects and one-shots that a scene may take, which is a fraction of a second.
const MOST_WORK: usize = 1 << 26;
/// What is allowed on top of that, so that rooms whose hotspots lie side by side always fit.
const WORK_PER_HOTSPOT: usize = 256;
/// Keeping a one-shot in a list counts as this many comparisons, which bounds the memory too.
const WORK_PER_ENTRY: usize = 16;

impl Overlaps {
    pub fn of(scene: &Scene) -> Result<Self, TooManyOverlaps> {
        let mut covered = BTreeMap::new();
        let mut work_left = MOST_WORK + WORK_PER_HOTSPOT * scene.all::<HotspotIx>().len();
        for room in scene.all() {
            let mut survey = Survey::new(scene, room, &mut work_left);
            survey.run()?;
            for mut shape in survey.shapes.into_iter().filter(|shape| !shape.is_bare) {
                shape.uncoverings.sort_unstable();
                covered.insert(shape.hotspot, shape.uncoverings);
            }
        }
        Ok(Self { covered })
    }

    pub fn is_empty(&self) -> bool {
        self.covered.is_empty()
    }

    /// The smallest sets of one-shots that uncover a step, of which one hidden for good has none. `None` for a step
    /// that is never covered.
    pub fn uncoverings(&self, step: Step) -> Option<&[Uncovering]> {
        match step {
            Step::Click(hotspot) => self.covered.get(&hotspot).map(Vec::as_slice),
            Step::Choose(_) => None,
        }
    }

    /// The hotspots that no click ever lands on.
    pub fn hidden_for_good(&self) -> impl Iterator<Item = HotspotIx> {
        self.covered.iter().filter(|(_, uncoverings)| uncoverings.is_empty()).map(|(&hotspot, _)| hotspot)
    }

    /// Whether a pointer can get at the step in `state`. Its conditions play no part in that.
    pub fn lands(&self, state: &State, step: Step) -> bool {
        let is_done = |uncovering: &Uncovering| uncovering.iter().all(|&cover| state.has_taken(Step::Click(cover)));
        self.uncoverings(step).is_none_or(|uncoverings| uncoverings.iter().any(is_done))
    }

    /// Whether the same hotspots cover the same ones in a later revision. `became` says what each hotspot is there.
    pub fn is_same_in(&self, later: &Self, became: impl Fn(HotspotIx) -> Option<HotspotIx>) -> bool {
        let carry = |uncovering: &Uncovering| {
            let mut carried: Uncovering = uncovering.iter().map(|&cover| became(cover)).collect::<Option<_>>()?;
            carried.sort_unstable();
            Some(carried)
        };
        let carry_all = |(&hotspot, uncoverings): (&HotspotIx, &Vec<Uncovering>)| {
            let mut carried: Vec<Uncovering> = uncoverings.iter().map(carry).collect::<Option<_>>()?;
            carried.sort_unstable();
            Some((became(hotspot)?, carried))
        };
        let carried: Option<BTreeMap<_, _>> = self.covered.iter().map(carry_all).collect();
        carried.as_ref() == Some(&later.covered)
    }
}

/// The hotspots to name as lying over a covered one: of those that `is_shown`, the topmost that hides it alone, or
/// else all that touch it.
pub fn lying_over(scene: &Scene, hotspot: HotspotIx, is_shown: impl Fn(HotspotIx) -> bool) -> Vec<HotspotIx> {
    let area = Area::of(scene, hotspot);
    let later = scene.children::<HotspotIx>(scene.owner(hotspot)).rev().take_while(|&other| other != hotspot);
    let mut touching = Vec::new();
    for other in later.filter(|&other| is_shown(other) && Area::of(scene, other).overlaps(area)) {
        if Area::of(scene, other).contains(area) {
            return vec![other];
        }
        touching.push(other);
    }
    touching.reverse();
    touching
}

/// A rect by its edges, across and then down. As in the game, it includes `from` and not `to`.
#[derive(Clone, Copy, Debug)]
struct Area {
    from: [f32; 2],
    to: [f32; 2],
}

const AXES: [usize; 2] = [0, 1];

impl Area {
    const ROOM: Self = Self { from: [0.0; 2], to: [1.0; 2] };

    fn of(scene: &Scene, hotspot: HotspotIx) -> Self {
        let [left, top, right, bottom] = scene.hotspot(hotspot).rect.edges();
        Self { from: [left, top], to: [right, bottom] }
    }

    fn overlaps(self, other: Self) -> bool {
        AXES.iter().all(|&axis| self.from[axis].max(other.from[axis]) < self.to[axis].min(other.to[axis]))
    }

    fn contains(self, other: Self) -> bool {
        AXES.iter().all(|&axis| self.from[axis] <= other.from[axis] && other.to[axis] <= self.to[axis])
    }

    fn cut(self, axis: usize, at: f32) -> [Self; 2] {
        let mut halves = [self; 2];
        halves[0].to[axis] = at;
        halves[1].from[axis] = at;
        halves
    }
}

struct Shape {
    hotspot: HotspotIx,
    area: Area,
    is_one_shot: bool,
    /// Whether some point of it lies under nothing.
    is_bare: bool,
    uncoverings: Vec<Uncovering>,
}

/// Cuts a room along the edges of its hotspots, until the same ones lie over every point of a piece.
struct Survey<'a> {
    /// From the bottom up.
    shapes: Vec<Shape>,
    work_left: &'a mut usize,
}

impl<'a> Survey<'a> {
    fn new(scene: &Scene, room: RoomIx, work_left: &'a mut usize) -> Self {
        let shape = |hotspot: HotspotIx| Shape {
            hotspot,
            area: Area::of(scene, hotspot),
            is_one_shot: scene.hotspot(hotspot).once,
            is_bare: false,
            uncoverings: Vec::new(),
        };
        Self { shapes: scene.children(room).map(shape).collect(), work_left }
    }

    fn run(&mut self) -> Result<(), TooManyOverlaps> {
        let all: Vec<usize> = (0..self.shapes.len()).collect();
        self.visit(Area::ROOM, &all)
    }

    /// Each cut halves the edges that are left on one axis, so this never goes deep.
    fn visit(&mut self, piece: Area, candidates: &[usize]) -> Result<(), TooManyOverlaps> {
        self.spend(candidates.len())?;
        let heap = self.heap_on(piece, candidates);
        let Some(&top) = heap.last() else { return Ok(()) };
        self.shapes[top].is_bare = true;
        if heap.iter().all(|&index| self.shapes[index].is_bare) {
            return Ok(());
        }
        match self.middle_edge(piece, &heap) {
            Some((axis, at)) => piece.cut(axis, at).into_iter().try_for_each(|half| self.visit(half, &heap)),
            None => self.note_uncoverings(&heap),
        }
    }

    /// The shapes that touch the piece, from the bottom up, without those under one that fills it and never goes away.
    fn heap_on(&self, piece: Area, candidates: &[usize]) -> Vec<usize> {
        let hides_the_rest =
            |&index: &usize| !self.shapes[index].is_one_shot && self.shapes[index].area.contains(piece);
        let bottom = candidates.iter().rposition(hides_the_rest).unwrap_or(0);
        candidates[bottom..].iter().copied().filter(|&index| self.shapes[index].area.overlaps(piece)).collect()
    }

    /// Where to cut the piece, unless every shape of the heap fills it.
    fn middle_edge(&self, piece: Area, heap: &[usize]) -> Option<(usize, f32)> {
        let edges_inside = |axis: usize| {
            let areas = heap.iter().map(|&index| self.shapes[index].area);
            let edges = areas.flat_map(|area| [area.from[axis], area.to[axis]]);
            let inside: Vec<f32> = edges.filter(|&edge| piece.from[axis] < edge && edge < piece.to[axis]).collect();
            (axis, inside)
        };
        let (axis, mut edges) = AXES.into_iter().map(edges_inside).max_by_key(|(_, edges)| edges.len())?;
        if edges.is_empty() {
            return None;
        }
        let middle = edges.len() / 2;
        edges.select_nth_unstable_by(middle, f32::total_cmp);
        Some((axis, edges[middle]))
    }

    /// For a heap whose shapes all fill one piece: each is uncovered there by using those above it.
    fn note_uncoverings(&mut self, heap: &[usize]) -> Result<(), TooManyOverlaps> {
        let hotspots: Vec<HotspotIx> = heap.iter().map(|&index| self.shapes[index].hotspot).collect();
        for (height, &index) in heap.iter().enumerate() {
            if self.shapes[index].is_bare {
                continue;
            }
            let above = &hotspots[height + 1..];
            self.spend(self.shapes[index].uncoverings.len() * above.len())?;
            let known = &mut self.shapes[index].uncoverings;
            if !known.iter().any(|smaller| is_subset(smaller, above)) {
                known.retain(|larger| !is_subset(above, larger));
                known.push(above.to_vec());
                self.spend(WORK_PER_ENTRY * above.len())?;
            }
        }
        Ok(())
    }

    fn spend(&mut self, work: usize) -> Result<(), TooManyOverlaps> {
        *self.work_left = self.work_left.checked_sub(work).ok_or(TooManyOverlaps)?;
        Ok(())
    }
}

/// Both are sorted.
fn is_subset(part: &[HotspotIx], whole: &[HotspotIx]) -> bool {
    part.iter().all(|hotspot| whole.binary_search(hotspot).is_ok())
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use serde_json::json;

    use super::*;
    use crate::engine::scene::Ix;

    const WHOLE: [f32; 4] = [0.0, 0.0, 1.0, 1.0];
    const LEFT: [f32; 4] = [0.0, 0.0, 0.5, 1.0];
    const RIGHT: [f32; 4] = [0.5, 0.0, 0.5, 1.0];

    /// A room of hotspots, each with whether it is a one-shot.
    fn room(hotspots: &[([f32; 4], bool)]) -> Arc<Scene> {
        let hotspot = |(index, (rect, once)): (usize, &([f32; 4], bool))| {
            json!({"id": format!("h{index}"), "label": "Spot", "rect": rect, "once": once, "text": "A spot.",
                   "blocked_text": "No.", "outcome": {"type": "end", "ending": "win"}})
        };
        let hotspots: Vec<_> = hotspots.iter().enumerate().map(hotspot).collect();
        let room =
            json!({"id": "hall", "name": "Hall", "description": "A hall.", "color": [0, 0, 0], "hotspots": hotspots});
        let scene = json!({"format_version": 1, "game_id": "heap", "title": "Heap", "start_room": "hall", "items": [],
                           "flags": [], "rooms": [room], "dialogues": [], "endings": [{"id": "win", "text": "Won."}]});
        Scene::parse(&scene.to_string()).unwrap()
    }

    fn uncoverings_of_first(hotspots: &[([f32; 4], bool)]) -> Option<Vec<Vec<usize>>> {
        let overlaps = Overlaps::of(&room(hotspots)).unwrap();
        let uncoverings = overlaps.uncoverings(Step::Click(HotspotIx::new(0)))?;
        Some(uncoverings.iter().map(|covers| covers.iter().map(|cover| cover.index()).collect()).collect())
    }

    #[test]
    fn a_hotspot_that_peeps_out_is_not_covered() {
        assert_eq!(uncoverings_of_first(&[(WHOLE, false), (LEFT, false)]), None);
        assert_eq!(uncoverings_of_first(&[(LEFT, false), (RIGHT, false)]), None);
    }

    #[test]
    fn several_hotspots_can_hide_one_together() {
        assert_eq!(uncoverings_of_first(&[(WHOLE, false), (LEFT, false), (RIGHT, false)]), Some(vec![]));
    }

    #[test]
    fn only_the_smallest_sets_of_one_shots_are_listed() {
        assert_eq!(uncoverings_of_first(&[(WHOLE, false), (LEFT, true), (RIGHT, true)]), Some(vec![vec![1], vec![2]]));
        assert_eq!(uncoverings_of_first(&[(WHOLE, false), (LEFT, true), (WHOLE, true)]), Some(vec![vec![2]]));
    }

    #[test]
    fn a_rect_whose_width_is_lost_in_rounding_has_no_point_to_click() {
        assert_eq!(uncoverings_of_first(&[([0.5, 0.5, 1e-12, 0.1], false)]), Some(vec![]));
    }

    #[test]
    fn thousands_of_hotspots_fit_unless_they_are_one_shots_in_a_heap() {
        let tile = |index: u16| ([f32::from(index % 64) / 64.0, f32::from(index / 64) / 64.0, 0.015, 0.015], true);
        assert!(Overlaps::of(&room(&(0..4096).map(tile).collect::<Vec<_>>())).unwrap().is_empty());
        assert_eq!(Overlaps::of(&room(&[(WHOLE, false); 4096])).unwrap().hidden_for_good().count(), 4095);
        assert_eq!(Overlaps::of(&room(&[(WHOLE, true); 4096])), Err(TooManyOverlaps));
    }

    #[test]
    fn moving_a_cover_away_is_a_difference_and_moving_it_a_little_is_not() {
        let under = |cover: [f32; 4]| Overlaps::of(&room(&[([0.1, 0.1, 0.1, 0.1], false), (cover, true)])).unwrap();
        assert!(under(LEFT).is_same_in(&under(WHOLE), Some));
        assert!(!under(LEFT).is_same_in(&under(RIGHT), Some));
        assert!(!under(RIGHT).is_same_in(&under(LEFT), Some));
    }
}
