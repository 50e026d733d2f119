//! Classic puzzles: small scenes whose states multiply.

use std::collections::BTreeSet;

use sceneproof::engine::scene::Draft;
use serde_json::{Value, json};

/// A name, a maker, and the sizes: one for brute force, one that can just be listed, and one that can't, or 0.
pub type Puzzle = (&'static str, fn(usize) -> Draft, [usize; 3]);

pub const PUZZLES: [Puzzle; 5] = [
    ("towers", towers, [3, 12, 0]),
    ("pegs", pegs, [4, 6, 0]),
    ("market", market, [4, 15, 40]),
    ("cellar", cellar, [2, 5, 8]),
    ("torch", torch, [2, 4, 0]),
];

/// Everything is a flag. In a list of terms, `name` is on and `!name` is off.
#[derive(Default)]
struct Sketch {
    rooms: Vec<Vec<Value>>,
    flags: BTreeSet<String>,
}

enum Leads {
    Nowhere,
    ToRoom(usize),
    ToWin,
}

impl Sketch {
    fn add(&mut self, room: usize, needs: &str, does: &str, leads: Leads) {
        let mut terms = |list: &str, kind: &str| -> Vec<Value> {
            let term = |word: &str| {
                let flag = word.trim_start_matches('!');
                self.flags.insert(flag.to_owned());
                json!({"type": kind, "flag": flag, "value": flag == word})
            };
            list.split_whitespace().map(term).collect()
        };
        let requires = terms(needs, "flag");
        let effects = terms(does, "set_flag");
        let outcome = match leads {
            Leads::Nowhere => json!({"type": "stay"}),
            Leads::ToRoom(other) => json!({"type": "room", "room": format!("room_{other}")}),
            Leads::ToWin => json!({"type": "end", "ending": "win"}),
        };
        self.rooms.resize(self.rooms.len().max(room + 1), Vec::new());
        let number = self.rooms[room].len();
        let rect = [(number % 64) as f32 / 64.0, (number / 64) as f32 / 64.0, 0.01, 0.01];
        self.rooms[room]
            .push(json!({"id": format!("spot_{number}"), "label": "Something", "rect": rect, "text": "Done.",
            "blocked_text": "Not now.", "requires": requires, "effects": effects, "outcome": outcome}));
    }

    fn finish(self) -> Draft {
        let room = |(number, hotspots)| {
            json!({"id": format!("room_{number}"), "name": "A room", "description": "Bare.", "color": [0, 0, 0],
                   "hotspots": hotspots})
        };
        let rooms = Vec::from_iter(self.rooms.into_iter().enumerate().map(room));
        let scene = json!({"format_version": 1, "game_id": "puzzle", "title": "Puzzle", "start_room": "room_0",
            "flags": self.flags, "rooms": rooms, "endings": [{"id": "win", "text": "Solved."}]});
        Draft::parse(&scene.to_string()).unwrap()
    }
}

fn each(numbers: impl IntoIterator<Item = usize>, term: impl Fn(usize) -> String) -> String {
    numbers.into_iter().map(|number| term(number) + " ").collect()
}

/// The towers of Hanoi.
fn towers(discs: usize) -> Draft {
    let mut game = Sketch::default();
    game.add(0, "", &each(0..discs, |disc| format!("disc{disc}_on0")), Leads::ToRoom(1));
    for disc in 0..discs {
        for [from, to, spare] in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
            let needs = format!("disc{disc}_on{from} {}", each(0..disc, |smaller| format!("disc{smaller}_on{spare}")));
            game.add(1, &needs, &format!("!disc{disc}_on{from} disc{disc}_on{to}"), Leads::Nowhere);
        }
    }
    game.add(1, &each(0..discs, |disc| format!("disc{disc}_on2")), "", Leads::ToWin);
    game.finish()
}

/// Peg solitaire on a triangle. Most jumps can lose the game.
fn pegs(side: usize) -> Draft {
    let holes: Vec<[i32; 2]> = (0..side as i32).flat_map(|row| (0..=row).map(move |column| [row, column])).collect();
    let number = |hole: [i32; 2]| holes.iter().position(|&other| other == hole);
    let mut game = Sketch::default();
    game.add(0, "", &each((0..holes.len()).filter(|&hole| hole != 1), |hole| format!("peg{hole}")), Leads::ToRoom(1));
    for (from, &[row, column]) in holes.iter().enumerate() {
        for [down, right] in [[0, 1], [0, -1], [1, 0], [-1, 0], [1, 1], [-1, -1]] {
            if let [Some(over), Some(to)] = [1, 2].map(|far| number([row + far * down, column + far * right])) {
                let jump = format!("!peg{from} !peg{over} peg{to}");
                game.add(1, &format!("peg{from} peg{over} !peg{to}"), &jump, Leads::Nowhere);
            }
        }
        game.add(
            1,
            &each((0..holes.len()).filter(|&hole| hole != from), |hole| format!("!peg{hole}")),
            "",
            Leads::ToWin,
        );
    }
    game.finish()
}

/// Each errand pays a penny, and the tickets cost them all. The fortune teller takes one too.
fn market(errands: usize) -> Draft {
    let mut game = Sketch::default();
    game.add(0, "", "purse0", Leads::ToRoom(1));
    let mut deal = |done: String, price: isize| {
        for before in 0..=errands {
            if let Some(after) = before.checked_add_signed(-price).filter(|&after| after <= errands) {
                game.add(
                    1,
                    &format!("!{done} purse{before}"),
                    &format!("{done} !purse{before} purse{after}"),
                    Leads::Nowhere,
                );
            }
        }
    };
    for errand in 0..errands {
        deal(format!("errand{errand}"), -1);
    }
    let tickets = errands.div_ceil(4);
    for ticket in 0..tickets {
        deal(format!("ticket{ticket}"), (errands - 4 * ticket).min(4) as isize);
    }
    deal("fortune".to_owned(), 1);
    game.add(1, &each(0..tickets, |ticket| format!("ticket{ticket}")), "", Leads::ToWin);
    game.finish()
}

/// Things can be put down in any of a ring of rooms, and two hands carry them to the altar. The well swallows them.
fn cellar(things: usize) -> Draft {
    let rooms = 2 * things;
    let mut game = Sketch::default();
    game.add(
        0,
        "",
        &format!("free2 {}", each(0..things, |thing| format!("thing{thing}_in{}", thing + 2))),
        Leads::ToRoom(1),
    );
    for room in 1..=rooms {
        game.add(room, "", "", Leads::ToRoom(room % rooms + 1));
        for thing in 0..things {
            for free in 1..=2 {
                let fewer = free - 1;
                let take = format!("!thing{thing}_in{room} held{thing} !free{free} free{fewer}");
                game.add(room, &format!("thing{thing}_in{room} free{free}"), &take, Leads::Nowhere);
                let lands = if room == rooms { String::new() } else { format!("thing{thing}_in{room}") };
                let put = format!("{lands} !held{thing} !free{fewer} free{free}");
                game.add(room, &format!("held{thing} free{fewer}"), &put, Leads::Nowhere);
            }
        }
    }
    game.add(1, &each(0..things, |thing| format!("thing{thing}_in1")), "", Leads::ToWin);
    game.finish()
}

/// A square of rooms with a candle to light in each, and a torch that lasts a few steps more than that takes.
fn torch(side: usize) -> Draft {
    let rooms = side * side;
    let mut game = Sketch::default();
    game.add(0, "", "burnt0", Leads::ToRoom(1));
    for room in 0..rooms {
        game.add(room + 1, &format!("!lit{room}"), &format!("lit{room}"), Leads::Nowhere);
        let is_beside =
            |other: &usize| (room / side).abs_diff(other / side) + (room % side).abs_diff(other % side) == 1;
        for other in (0..rooms).filter(is_beside) {
            for burnt in 0..rooms + 2 {
                let burn = format!("!burnt{burnt} burnt{}", burnt + 1);
                game.add(room + 1, &format!("burnt{burnt}"), &burn, Leads::ToRoom(other + 1));
            }
        }
    }
    game.add(1, &each(0..rooms, |room| format!("lit{room}")), "", Leads::ToWin);
    game.finish()
}
