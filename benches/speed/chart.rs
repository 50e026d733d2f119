//! The puzzle chart in the window: from an edit of the logic to the chart on screen, and to the complete one.

use std::fs;
use std::sync::Arc;
use std::time::Duration;

use egui::{Key, Modifiers};
use sceneproof::engine::chart::{Folds, Picture};
use sceneproof::engine::scene::draft::Hotspot;
use sceneproof::workbench::{ChartCommand, Command, OpenGame};

use crate::games::Game;
use crate::measure::{report, report_all, scene_text, time};
use crate::window::Window;

const EDITS: usize = 8;

pub fn run(seed: u64) {
    for game in [100, 1000].map(|rooms| Game::generated(rooms, seed)) {
        println!(" {}", game.name);
        let mut window = Window::open(&game);
        window.until(|game| game.run().is_some() && !game.is_busy());
        window.press(Key::Num5, Modifiers::COMMAND);
        window.until(is_complete);
        let (shown, complete) = (0..EDITS).map(|round| edit(&mut window, &game, round)).unzip();
        report_all("from an edit on disk to the chart on screen", shown);
        report_all("from an edit on disk to the complete chart", complete);
        window.hover("a frame of the folded chart");

        let chart = window.game().charting.picture().unwrap().chart.clone();
        let steps = format!("{} steps", chart.steps().len());
        report("laying it out unfolded", time(|| Picture::of(chart, Folds::default(), None)), &steps);
        window.app.apply(Command::Chart(ChartCommand::Fold(Folds::default())));
        window.until(|game| game.charting.picture().is_some_and(|picture| picture.folds == Folds::default()));
        window.hover("a frame of the unfolded chart");
        let (shown, _): (Vec<_>, Vec<_>) = (0..EDITS).map(|round| edit(&mut window, &game, round)).unzip();
        report_all("from an edit on disk to the unfolded chart on screen", shown);
    }
}

fn is_complete(game: &OpenGame) -> bool {
    game.charting.picture().is_some_and(|picture| picture.chart.found.complete)
}

/// Gives one item a second source, another item in each round, so that nothing of the last chart can be taken over.
fn edit(window: &mut Window, game: &Game, round: usize) -> (Duration, Duration) {
    let mut draft = game.scene.draft().clone();
    let is_pickup = |hotspot: &Hotspot| hotspot.once && hotspot.requires.is_empty() && !hotspot.effects.is_empty();
    let mut rooms = Arc::make_mut(&mut draft.rooms).iter_mut().filter(|room| room.hotspots.iter().any(is_pickup));
    let room = Arc::make_mut(rooms.nth(round).unwrap());
    let pickup = room.hotspots.iter().find(|hotspot| is_pickup(hotspot)).unwrap().clone();
    room.hotspots.push(Hotspot { id: "second_source".into(), ..pickup });
    let edited = draft.validate().unwrap();

    fs::write(game.path("game.json"), scene_text(&draft)).unwrap();
    let is_shown = |game: &OpenGame| {
        game.charting.picture().is_some_and(|picture| picture.chart.scene.fingerprint() == edited.fingerprint())
    };
    let shown = time(|| window.until(is_shown));
    let complete = shown + time(|| window.until(is_complete));
    window.until(|game| !game.is_busy());
    (shown, complete)
}
