//! Laying out the map and a dialogue, and drawing the map at each level of detail.

use std::sync::Arc;

use egui::{Event, Key, Modifiers, PointerButton, pos2};
use sceneproof::engine::graph::{Arrangement, DialogueGraph, Point, RoomMap, Scope};
use sceneproof::engine::scene::Draft;
use sceneproof::engine::scene::draft::Outcome;

use crate::games::Game;
use crate::measure::{report_all, time};
use crate::window::Window;

const ROUNDS: usize = 5;
/// One room in so many gets a door to a room anywhere, since a generated map is only a tree.
const ROOMS_PER_SHORTCUT: usize = 10;

pub fn run(seed: u64) {
    for rooms in [100, 1000] {
        let game = Game::generated(rooms, seed);
        println!(" {}", game.name);
        lay_out("the map", game.scene.draft());
        lay_out("the map with shortcuts", &with_shortcuts(game.scene.draft().clone(), seed));
        draw(&game);
    }
    let [_, talkative, _] = Game::odd_shapes();
    println!(" {}", talkative.name);
    let dialogue = &talkative.scene.draft().dialogues[0];
    let graph = || DialogueGraph::of(dialogue.clone(), Scope::default(), &Arrangement::default(), None);
    report_all("laying out the dialogue", (0..ROUNDS).map(|_| time(graph)).collect());
}

fn with_shortcuts(mut draft: Draft, seed: u64) -> Draft {
    let mut rng = fastrand::Rng::with_seed(seed);
    let rooms = Arc::make_mut(&mut draft.rooms);
    for from in (0..rooms.len()).step_by(ROOMS_PER_SHORTCUT) {
        let mut door = rooms[from].hotspots[0].clone();
        door.outcome = Outcome::Room { room: rooms[rng.usize(..rooms.len())].id.clone() };
        Arc::make_mut(&mut rooms[from]).hotspots.push(door);
    }
    draft
}

fn lay_out(what: &str, draft: &Draft) {
    let map =
        |arrangement: &Arrangement, earlier| RoomMap::of(draft.rooms.clone(), &draft.start_room, arrangement, earlier);
    let mut arrangement = Arrangement::default();
    let first = map(&arrangement, None);
    report_all(&format!("laying out {what}"), (0..ROUNDS).map(|_| time(|| map(&arrangement, None))).collect());
    arrangement.pins.insert(draft.start_room.clone(), Point::new(-240, -240));
    report_all(
        "and again after a drag",
        (0..ROUNDS).map(|_| time(|| map(&arrangement, Some(&first.layout)))).collect(),
    );
}

fn draw(game: &Game) {
    const ZOOM_STEPS: usize = 7;
    let mut window = Window::open(game);
    window.until(|game| game.run().is_some());
    window.press(Key::Num3, Modifiers::COMMAND);
    window.until(|game| game.graphs.map.latest().is_some() && !game.is_busy());

    // A click gives the map the keys.
    let pos = pos2(1100.0, 500.0);
    window.frame(vec![Event::PointerMoved(pos)]);
    for pressed in [true, false] {
        window.frame(vec![Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        }]);
    }
    window.hover("a frame with the whole map");
    for step in 1..=ZOOM_STEPS {
        window.press(Key::Plus, Modifiers::NONE);
        window.hover(&format!("a frame zoomed in, step {step}"));
    }
}
