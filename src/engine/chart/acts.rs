//! The bottlenecks, and the acts between them.

use std::cell::LazyCell;

use foldhash::HashSet;

use crate::engine::proof::Dependencies;
use crate::engine::scene::{Role, RoomIx, Scene, Step, Target};

/// A bottleneck only ends an act that has this many steps. Fewer are quicker to read than to unfold.
const FEWEST_IN_ACT: usize = 6;

/// The steps between two bottlenecks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Act {
    pub steps: Vec<usize>,
    /// The bottleneck that ends it, which is not among its steps.
    pub closed_by: Option<usize>,
}

/// The required steps with which no other work for the win overlaps: all of that comes before them or after them.
/// `win` is the step that wins soonest.
pub fn bottlenecks(scene: &Scene, found: &Dependencies, win: usize) -> Vec<usize> {
    let steps = &found.steps;
    let is_work = |&step: &usize| step == win || found.comes_after(win, step) || steps[step].required != Some(false);
    let work: Vec<usize> = (0..steps.len()).filter(is_work).collect();
    let is_bottleneck = |&neck: &usize| {
        let rooms_ahead = LazyCell::new(|| rooms_ahead(scene, steps[neck].step));
        let is_left_behind = |step: usize| rooms_of(scene, steps[step].step).all(|room| !rooms_ahead.contains(&room));
        let is_apart = |step: usize| found.comes_after(step, neck) || is_left_behind(step);
        let is_clear_of = |&other: &usize| {
            if found.comes_after(other, neck) {
                steps[other].either.iter().flatten().all(|&step| is_apart(step))
            } else {
                other == neck || found.comes_after(neck, other) || is_left_behind(other)
            }
        };
        neck != win && steps[neck].required == Some(true) && work.iter().all(is_clear_of)
    };
    work.iter().copied().filter(is_bottleneck).collect()
}

/// The rooms in which a step can be taken.
fn rooms_of(scene: &Scene, step: Step) -> impl Iterator<Item = RoomIx> {
    let clicks = match step {
        Step::Click(_) => vec![step],
        Step::Choose(choice) => scene.steps_that(Role::LeadsTo, scene.owner(scene.owner(choice))).collect(),
    };
    clicks.into_iter().filter_map(|click| scene.room_of(click.into()))
}

/// The rooms that doors lead to after a step, locked or not.
fn rooms_ahead(scene: &Scene, step: Step) -> HashSet<RoomIx> {
    let behind = |step: Step| match scene.rule(step).target {
        Target::Room(room) => Some(room),
        _ => None,
    };
    let mut open: Vec<RoomIx> = behind(step).map_or_else(|| rooms_of(scene, step).collect(), |room| vec![room]);
    let mut rooms = HashSet::default();
    while let Some(room) = open.pop() {
        if rooms.insert(room) {
            open.extend(scene.children(room).map(Step::Click).filter_map(behind));
        }
    }
    rooms
}

/// Puts each step that `may_fold` in the act after the last bottleneck that it comes after.
pub fn acts(scene: &Scene, found: &Dependencies, bottlenecks: &[usize], may_fold: impl Fn(usize) -> bool) -> Vec<Act> {
    let mut stretches = vec![Vec::new(); bottlenecks.len() + 1];
    for step in (0..found.steps.len()).filter(|&step| may_fold(step) && bottlenecks.binary_search(&step).is_err()) {
        stretches[bottlenecks.partition_point(|&neck| found.comes_after(step, neck))].push(step);
    }
    let is_door = |neck: usize| matches!(scene.rule(found.steps[neck].step).target, Target::Room(_));
    // A door makes a better end than a bottleneck just before it.
    let has_door_ahead = |number: usize| {
        let mut steps_between = 0;
        for (&neck, stretch) in bottlenecks.iter().zip(&stretches).skip(number + 1) {
            steps_between += stretch.len() + 1;
            if steps_between > FEWEST_IN_ACT || is_door(neck) {
                return steps_between <= FEWEST_IN_ACT;
            }
        }
        false
    };
    let mut acts = Vec::new();
    let mut act = Act::default();
    for (number, stretch) in stretches.iter().enumerate() {
        act.steps.extend(stretch);
        let Some(&neck) = bottlenecks.get(number) else { break };
        if act.steps.len() < FEWEST_IN_ACT || (!is_door(neck) && has_door_ahead(number)) {
            act.steps.push(neck);
        } else {
            acts.push(Act { closed_by: Some(neck), ..act });
            act = Act::default();
        }
    }
    if !act.steps.is_empty() {
        acts.push(act);
    }
    acts
}
