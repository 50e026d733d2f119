//! The published page, which `web/tests/bench.js` times in Chromium.

use std::fs;
use std::process::Command;

use sceneproof::engine::scene::RoomIx;

use crate::commands::execute;
use crate::games::Game;

const BACKDROP: &[u8] = include_bytes!("../../sample_games/lowwater/art/green.png");

pub fn run(seed: u64) {
    let game = Game::generated(100, seed);
    fs::create_dir(game.path("art")).unwrap();
    for room in game.scene.all::<RoomIx>() {
        fs::write(game.path(&format!("art/{}.png", game.scene.id(room))), BACKDROP).unwrap();
    }
    fs::write(game.path("route.txt"), game.scene.script(&game.winning).join("\n")).unwrap();
    execute(&game, "publish game.json 1.0 --out page.html --hints");

    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/web/tests/bench.js");
    let status = Command::new("node").arg(script).arg(game.path("page.html")).arg(game.path("route.txt")).status();
    if !status.is_ok_and(|status| status.success()) {
        println!("  Not measured. It needs Chromium, Node.js and `npm --prefix web ci`.");
    }
}
