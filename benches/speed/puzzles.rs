//! `prove` and `cover` on puzzles, beside the plainest proof there is: listing every state on one thread.

use std::collections::BTreeSet;
use std::fs;

use foldhash::HashMap;
use sceneproof::engine::scene::{HotspotIx, Ix, Kind, Literal, RoomIx, Scene, Step, Target};

use crate::commands::execute;
use crate::games::Game;
use crate::measure::{median, report, report_ratio, time};
use crate::support::PUZZLES;

/// A state is its room above this many flags.
const FLAG_BITS: usize = 120;
const WON: u128 = u128::MAX;

pub fn run(_: u64) {
    for (name, make, [_, listable, larger]) in PUZZLES {
        for size in [listable, larger].into_iter().filter(|&size| size > 0) {
            let game = Game::without_route(&format!("{name} {size}"), &make(size));
            let proof = median((0..3).map(|_| execute(&game, "prove game.json")).collect());
            if size == listable {
                let mut found = (0, 0);
                let listing = time(|| found = list(&game.scene));
                let what = format!("{}: prove ({} states, {} traps)", game.name, found.0, found.1);
                report_ratio(&what, [proof, listing], "listing");
            } else {
                report(&format!("{}: prove", game.name), proof, "");
            }
            let cover = execute(&game, "cover game.json --out out");
            report_ratio(&format!("{}: cover", game.name), [cover, proof], "prove");
            fs::remove_dir_all(game.path("out")).unwrap();
        }
    }
}

/// A hotspot as masks: the flags that it tests and their values, then the bits that it keeps and those that it sets.
struct Click {
    tested: u128,
    wanted: u128,
    kept: u128,
    set: u128,
    number: u32,
}

fn click(scene: &Scene, room: RoomIx, hotspot: HotspotIx) -> Click {
    let rule = scene.rule(Step::Click(hotspot));
    let masks = |literals: &[Literal]| {
        let bit = |literal: &Literal| 1_u128 << literal.switch.index();
        let on = literals.iter().filter(|literal| literal.on);
        (literals.iter().map(bit).sum::<u128>(), on.map(bit).sum::<u128>())
    };
    let (tested, wanted) = masks(rule.requires);
    let (written, values) = masks(&rule.writes());
    let set = match rule.target {
        Target::End(_) => WON,
        Target::Room(next) => values | (next.index() as u128) << FLAG_BITS,
        _ => values | (room.index() as u128) << FLAG_BITS,
    };
    Click { tested, wanted, kept: ((1 << FLAG_BITS) - 1) & !written, set, number: hotspot.index() as u32 }
}

/// How many states and points of no return a scene has that consists of rooms and flags.
fn list(scene: &Scene) -> (usize, usize) {
    assert!(scene.count(Kind::Flag) <= FLAG_BITS);
    let clicks_in = |room: RoomIx| Vec::from_iter(scene.children(room).map(|hotspot| click(scene, room, hotspot)));
    let clicks: Vec<Vec<Click>> = scene.all().map(clicks_in).collect();
    let mut states = vec![WON, (scene.start_room().index() as u128) << FLAG_BITS];
    let mut numbers: HashMap<u128, u32> = states.iter().copied().zip(0..).collect();
    let mut edges = Vec::new();
    let mut from = 1;
    while let Some(&state) = states.get(from as usize) {
        for click in clicks[(state >> FLAG_BITS) as usize].iter().filter(|click| state & click.tested == click.wanted) {
            let next = state & click.kept | click.set;
            let to = *numbers.entry(next).or_insert(states.len() as u32);
            if to as usize == states.len() {
                states.push(next);
            }
            edges.push((to, from, click.number));
        }
        from += 1;
    }

    edges.sort_unstable();
    let mut is_winnable = vec![false; states.len()];
    is_winnable[0] = true;
    let mut open = vec![0];
    while let Some(state) = open.pop() {
        let first = edges.partition_point(|edge| edge.0 < state);
        for &(_, before, _) in edges[first..].iter().take_while(|edge| edge.0 == state) {
            if !std::mem::replace(&mut is_winnable[before as usize], true) {
                open.push(before);
            }
        }
    }
    let loses = |&&(to, from, _): &&(u32, u32, u32)| is_winnable[from as usize] && !is_winnable[to as usize];
    (states.len(), BTreeSet::from_iter(edges.iter().filter(loses).map(|edge| edge.2)).len())
}
