use sceneproof::engine::scene::Draft;
use sceneproof::engine::scene::draft::{Condition, Effect, Outcome};

use super::parts::{Key, Parts};

/// A small game with arbitrary logic: flags that go off again, items regained, effects on exits, conditions that
/// contradict each other, and dialogues shared between rooms. It has few enough states to list them all.
pub fn tangle(seed: u64) -> Draft {
    let mut parts = Parts::new(seed);
    let keys: Vec<Key> = (0..parts.rng.usize(1..=7)).map(|index| parts.key(index % 2 == 0)).collect();
    // Each game has its own habits, so that tidy games come up as well as chaotic ones.
    let mut habit = |options: [f64; 3]| options[parts.rng.usize(..3)];
    let (once, undo, guard, act) =
        (habit([0.0, 0.15, 0.4]), habit([0.0, 0.2, 0.5]), habit([0.15, 0.3, 0.5]), habit([0.2, 0.35, 0.5]));
    let mut one_shots = 0;
    let mut rule = |parts: &mut Parts| -> (bool, Vec<Condition>, Vec<Effect>) {
        let mut some = |probability: f64| -> Vec<(&Key, bool)> {
            let count = (0..3).filter(|_| parts.chance(probability)).count();
            (0..count).map(|_| (&keys[parts.rng.usize(..keys.len())], !parts.chance(undo))).collect()
        };
        let requires = some(guard * 0.7).into_iter().map(|(key, on)| key.is(on)).collect();
        let effects = some(act * 0.7).into_iter().map(|(key, on)| key.set(on)).collect();
        let is_once = one_shots < 6 && parts.chance(once);
        one_shots += usize::from(is_once);
        (is_once, requires, effects)
    };

    let rooms = parts.rng.usize(1..=5);
    (0..rooms).for_each(|_| _ = parts.room());
    let endings: Vec<Outcome> = (0..parts.rng.usize(1..=3)).map(|_| parts.ending()).collect();
    let dialogues = parts.rng.usize(0..=2);
    for _ in 0..dialogues {
        let nodes = parts.rng.usize(1..=4);
        let dialogue = parts.dialogue(nodes);
        for node in 0..nodes {
            if parts.chance(0.2) {
                parts.dialogues[dialogue].nodes[node].choices[0].effects = rule(&mut parts).2;
            }
            for _ in 0..parts.rng.usize(0..=3) {
                let (next, made) = (parts.chance(0.7).then(|| parts.rng.usize(..nodes)), rule(&mut parts));
                let choice = parts.choice(dialogue, node, next);
                (choice.once, choice.requires, choice.effects) = made;
            }
        }
    }
    for room in 0..rooms {
        if room > 0 && parts.chance(0.7) {
            let other = parts.rng.usize(..room);
            let lock = if parts.chance(0.5) { rule(&mut parts).1 } else { vec![] };
            let (there, back) = (parts.way_to(room), parts.way_to(other));
            let door = parts.hotspot(other, "door");
            (door.outcome, door.requires) = (there, lock);
            if parts.chance(0.8) {
                parts.hotspot(room, "back").outcome = back;
            }
        }
        for _ in 0..parts.rng.usize(1..=4) {
            let (other_room, roll) = (parts.rng.usize(..rooms), parts.rng.usize(..10));
            let outcome = match roll {
                0 | 1 => parts.way_to(other_room),
                2 | 3 if dialogues > 0 => parts.talk_to(roll % dialogues),
                4 | 5 => endings[parts.rng.usize(..endings.len())].clone(),
                _ => Outcome::default(),
            };
            let made = rule(&mut parts);
            let hotspot = parts.hotspot(room, "spot");
            (hotspot.once, hotspot.requires, hotspot.effects) = made;
            hotspot.outcome = outcome;
        }
    }
    parts.finish()
}
