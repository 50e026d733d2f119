use std::sync::Arc;

use fastrand::Rng;
use sceneproof::engine::scene::Draft;
use sceneproof::engine::scene::draft::{Condition, Effect, Outcome, Rect};

use super::parts::Key;

/// Makes one random change to the logic of a step. The scene stays valid, and keeps all its ids.
pub fn mutate(draft: &mut Draft, rng: &mut Rng) {
    let items = draft.items.iter().map(|item| Key { id: item.id.clone(), is_item: true });
    let keys: Vec<Key> = items.chain(draft.flags.iter().map(|id| Key { id: id.clone(), is_item: false })).collect();
    let change =
        |once: &mut bool, requires: &mut Vec<Condition>, effects: &mut Vec<Effect>, rng: &mut Rng| match rng.u8(..5) {
            0 => *once ^= true,
            1 => requires.extend(rng.choice(&keys).map(|key| key.is(rng.u8(..4) > 0))),
            2 => effects.extend(rng.choice(&keys).map(|key| key.set(rng.bool()))),
            3 => requires.retain(|_| rng.bool()),
            _ => effects.retain(|_| rng.bool()),
        };
    if !draft.dialogues.is_empty() && rng.u8(..3) == 0 {
        let dialogue = Arc::make_mut(pick(Arc::make_mut(&mut draft.dialogues), rng));
        let choices = &mut pick(&mut dialogue.nodes, rng).choices;
        match pick(choices, rng) {
            exit if exit.id == "leave" => change(&mut false, &mut vec![], &mut exit.effects, rng),
            choice => change(&mut choice.once, &mut choice.requires, &mut choice.effects, rng),
        }
        return;
    }
    let elsewhere = Outcome::Room { room: draft.rooms[rng.usize(..draft.rooms.len())].id.clone() };
    let hotspots = &mut Arc::make_mut(pick(Arc::make_mut(&mut draft.rooms), rng)).hotspots;
    // Most hotspots are scenery, so try a few times for one that does something.
    let is_scenery =
        |index: &usize| hotspots[*index].effects.is_empty() && hotspots[*index].outcome == Outcome::default();
    let index = (0..2).map(|_| rng.usize(..hotspots.len())).find(|index| !is_scenery(index)).unwrap_or(0);
    let hotspot = &mut hotspots[index];
    if rng.u8(..8) == 0 {
        hotspot.outcome = if rng.bool() { elsewhere } else { Outcome::default() };
    } else {
        change(&mut hotspot.once, &mut hotspot.requires, &mut hotspot.effects, rng);
    }
}

/// Moves some hotspots of each room onto a coarse grid, where they often hide each other, alone or together.
pub fn overlap(draft: &mut Draft, rng: &mut Rng) {
    const CELLS: u8 = 3;
    let span = |rng: &mut Rng| {
        let first = rng.u8(..CELLS);
        let length = rng.u8(1..=CELLS - first);
        [first, length].map(|cells| f32::from(cells) * 0.3)
    };
    for room in Arc::make_mut(&mut draft.rooms) {
        let hotspots = &mut Arc::make_mut(room).hotspots;
        rng.shuffle(hotspots);
        for _ in 0..rng.usize(..6) {
            let [x, width] = span(rng);
            let [y, height] = span(rng);
            pick(hotspots, rng).rect = Rect([x, y, width, height]);
        }
    }
}

#[expect(clippy::ptr_arg, reason = "`Arc::make_mut` can't infer a slice")]
fn pick<'a, T>(list: &'a mut Vec<T>, rng: &mut Rng) -> &'a mut T {
    let index = rng.usize(..list.len());
    &mut list[index]
}
