//! Small games with arbitrary logic, which shrink.
//!
//! proptest makes a plan: lists of rooms, hotspots, nodes and choices, in which each part is a tape of random bytes.
//! It shrinks a plan by dropping parts and by lowering bytes, so a zero always stands for the plainest option.

use std::fmt;

use proptest::collection::vec;
use proptest::prelude::*;
use sceneproof::engine::scene::Draft;
use sceneproof::engine::scene::draft::{Condition, Effect, Outcome};

use super::parts::{Key, Parts};

/// Few enough that all states can be listed.
const MOST_KEYS: usize = 7;
const MOST_ONE_SHOTS: usize = 6;
/// Of conditions, and of effects, on one step.
const MOST_TERMS: usize = 3;

/// A generated game. A failed test prints it as the text of a scene file.
#[derive(Clone)]
pub struct Game(pub Draft);

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(&self.0).unwrap())
    }
}

/// Games with flags that go off again, items regained, effects on exits, conditions that contradict each other, and
/// dialogues shared between rooms.
pub fn tangles() -> impl Strategy<Value = Game> {
    let room = (tape(), vec(tape(), 1..=4)).prop_map(|(door, hotspots)| RoomPlan { door, hotspots });
    let node = (tape(), vec(tape(), 0..=3)).prop_map(|(exit, choices)| NodePlan { exit, choices });
    let plan = (vec(room, 1..=5), vec(vec(node, 1..=4), 0..=2), tape());
    plan.prop_map(|(rooms, dialogues, whole)| Game(build(rooms, dialogues, whole)))
}

fn tape() -> impl Strategy<Value = Tape> {
    any::<[u8; Tape::LENGTH]>().prop_map(|bytes| Tape(bytes.into_iter()))
}

/// The random choices of one part.
#[derive(Clone, Debug)]
struct Tape(std::array::IntoIter<u8, { Tape::LENGTH }>);

impl Tape {
    const LENGTH: usize = 24;

    fn fraction(&mut self) -> f64 {
        f64::from(self.0.next().expect("a part needs a longer tape")) / 256.0
    }

    fn below(&mut self, count: usize) -> usize {
        (self.fraction() * count as f64) as usize
    }

    fn chance(&mut self, probability: f64) -> bool {
        self.fraction() >= 1.0 - probability
    }

    fn one_of<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())].clone()
    }
}

#[derive(Debug)]
struct RoomPlan {
    door: Tape,
    hotspots: Vec<Tape>,
}

#[derive(Debug)]
struct NodePlan {
    exit: Tape,
    choices: Vec<Tape>,
}

/// How likely each feature is. Each game has its own, so that tidy games come up as well as chaotic ones.
struct Habits {
    once: f64,
    off: f64,
    condition: f64,
    effect: f64,
}

struct Builder {
    parts: Parts,
    habits: Habits,
    keys: Vec<Key>,
    endings: Vec<Outcome>,
    one_shots: usize,
}

fn build(rooms: Vec<RoomPlan>, dialogues: Vec<Vec<NodePlan>>, mut whole: Tape) -> Draft {
    // This seed only decides the filler text and the order of declarations.
    let mut parts = Parts::new(whole.below(256) as u64);
    let habits = Habits {
        once: whole.one_of(&[0.0, 0.15, 0.4]),
        off: whole.one_of(&[0.0, 0.2, 0.5]),
        condition: whole.one_of(&[0.1, 0.2, 0.35]),
        effect: whole.one_of(&[0.15, 0.25, 0.35]),
    };
    let keys = (0..=whole.below(MOST_KEYS)).map(|index| parts.key(index % 2 == 0)).collect();
    let endings = (0..=whole.below(3)).map(|_| parts.ending()).collect();
    for _ in &rooms {
        parts.room();
    }
    let mut builder = Builder { parts, habits, keys, endings, one_shots: 0 };
    for nodes in dialogues {
        builder.dialogue(nodes);
    }
    for (room, RoomPlan { door, hotspots }) in rooms.into_iter().enumerate() {
        builder.door(room, door);
        for hotspot in hotspots {
            builder.hotspot(room, hotspot);
        }
    }
    builder.parts.finish()
}

impl Builder {
    fn dialogue(&mut self, nodes: Vec<NodePlan>) {
        let node_count = nodes.len();
        let dialogue = self.parts.dialogue(node_count);
        for (node, NodePlan { mut exit, choices }) in nodes.into_iter().enumerate() {
            if exit.chance(0.2) {
                self.parts.dialogues[dialogue].nodes[node].choices[0].effects = self.effects(&mut exit);
            }
            for mut tape in choices {
                let once = self.is_once(&mut tape);
                let requires = self.conditions(&mut tape);
                let effects = self.effects(&mut tape);
                let next = tape.chance(0.7).then(|| tape.below(node_count));
                let choice = self.parts.choice(dialogue, node, next);
                choice.once = once;
                choice.requires = requires;
                choice.effects = effects;
            }
        }
    }

    /// Most rooms are joined to an earlier one, and most of those lead back.
    fn door(&mut self, room: usize, mut tape: Tape) {
        if room == 0 || !tape.chance(0.7) {
            return;
        }
        let earlier = tape.below(room);
        let has_way_back = tape.chance(0.8);
        let lock = if tape.chance(0.5) { self.conditions(&mut tape) } else { Vec::new() };
        let way_there = self.parts.way_to(room);
        let door = self.parts.hotspot(earlier, "door");
        door.outcome = way_there;
        door.requires = lock;
        if has_way_back {
            self.parts.hotspot(room, "back").outcome = self.parts.way_to(earlier);
        }
    }

    fn hotspot(&mut self, room: usize, mut tape: Tape) {
        let once = self.is_once(&mut tape);
        let requires = self.conditions(&mut tape);
        let effects = self.effects(&mut tape);
        let dialogues = self.parts.dialogues.len();
        let outcome = match tape.below(5) {
            2 => tape.one_of(&self.endings),
            3 => self.parts.way_to(tape.below(self.parts.rooms.len())),
            4 if dialogues > 0 => self.parts.talk_to(tape.below(dialogues)),
            _ => Outcome::default(),
        };
        let hotspot = self.parts.hotspot(room, "spot");
        hotspot.once = once;
        hotspot.requires = requires;
        hotspot.effects = effects;
        hotspot.outcome = outcome;
    }

    fn is_once(&mut self, tape: &mut Tape) -> bool {
        let is_once = tape.chance(self.habits.once) && self.one_shots < MOST_ONE_SHOTS;
        self.one_shots += usize::from(is_once);
        is_once
    }

    fn conditions(&self, tape: &mut Tape) -> Vec<Condition> {
        self.terms(tape, self.habits.condition, Key::is)
    }

    fn effects(&self, tape: &mut Tape) -> Vec<Effect> {
        self.terms(tape, self.habits.effect, Key::set)
    }

    /// Always takes the same number of bytes, so that dropping one term leaves the others as they are.
    fn terms<T>(&self, tape: &mut Tape, probability: f64, term: fn(&Key, bool) -> T) -> Vec<T> {
        let mut terms = Vec::new();
        for _ in 0..MOST_TERMS {
            let is_there = tape.chance(probability);
            let key = tape.one_of(&self.keys);
            let is_on = !tape.chance(self.habits.off);
            if is_there {
                terms.push(term(&key, is_on));
            }
        }
        terms
    }
}
