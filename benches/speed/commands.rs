//! Every command as a whole process, with its peak memory where the system tells it.

use std::fs;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::games::Game;
use crate::measure::{median, report, report_ratio, side_by_side};
use crate::support::{Adventure, Fault};

fn command(game: &Game, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sceneproof"));
    command.args(line.split(' ')).current_dir(game.folder()).env("SCENEPROOF_HOME", game.path("home"));
    command.stdin(Stdio::null()).stdout(Stdio::null());
    command
}

/// Returns how long it took.
pub fn execute(game: &Game, line: &str) -> Duration {
    let began = Instant::now();
    let status = command(game, line).status().unwrap();
    assert!(matches!(status.code(), Some(0 | 1)), "`{line}` on {}: {status}", game.name);
    began.elapsed()
}

fn peak_memory(game: &Game, line: &str) -> String {
    let (mut child, mut peak) = (command(game, line).spawn().unwrap(), None);
    while child.try_wait().unwrap().is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        peak = status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse::<u64>().ok())
            .or(peak);
        std::thread::sleep(Duration::from_micros(200));
    }
    peak.map(|kibibytes| format!("{} MiB", kibibytes >> 10)).unwrap_or_default()
}

fn measure(game: &Game, line: &str, clean_up: impl Fn()) {
    let once = |_| {
        clean_up();
        execute(game, line)
    };
    let taken = median((0..3).map(once).collect());
    clean_up();
    report(&format!("{}: {line}", game.name), taken, &peak_memory(game, line));
}

pub fn run(seed: u64) {
    for game in Game::three_sizes(seed).into_iter().chain(Game::odd_shapes()) {
        game.write_saves("saves", 1000, seed);
        game.write_recordings("playtests", 30, seed);
        fs::write(game.path("win.txt"), game.scene.script(&game.winning).join("\n")).unwrap();
        execute(&game, "release game.json 1.0");
        fs::write(game.path("game.json"), game.reworded()).unwrap();
        for line in [
            "validate game.json",
            "prove game.json --json",
            "play game.json --script win.txt",
            "test game.json win.txt",
            "cover game.json --out out",
            "diff 1.0 game.json",
            "saves game.json saves --json",
            "migrate game.json saves --out out",
            "inspect game.json saves/7.save.json",
            "repair game.json saves/7.save.json --out out",
            "export game.json --format csv",
            "check game.json",
            "chart game.json --out out",
            "playtests game.json playtests",
            "spell game.json",
            "translate game.json de",
            "publish game.json 1.1 --out out",
        ] {
            measure(&game, line, || {
                drop(fs::remove_dir_all(game.path("out")).or_else(|_| fs::remove_file(game.path("out"))))
            });
        }
    }
}

pub fn proofs(seed: u64) {
    for (rooms, chapter_rooms) in [(100, 20), (300, 20), (1000, 20), (300, 300)] {
        for fault in [None, Some(Fault::OpenGate), Some(Fault::Waste)].into_iter().take(if rooms == chapter_rooms {
            1
        } else {
            3
        }) {
            let name = format!("{rooms} rooms, {chapter_rooms} to a chapter, fault {fault:?}");
            measure(
                &Game::new(&name, &Adventure { chapter_rooms, fault, ..Adventure::new(rooms, seed) }.draft()),
                "prove game.json",
                || (),
            );
        }
    }
}

pub fn saves(seed: u64) {
    let game = Game::generated(100, seed);
    let files = game.write_saves("saves", 3000, seed);
    let parse = || {
        files
            .iter()
            .for_each(|file| drop(serde_json::from_slice::<serde_json::Value>(&fs::read(file).unwrap()).unwrap()))
    };
    let size = files.iter().map(|file| file.metadata().unwrap().len()).sum::<u64>() >> 20;
    execute(&game, "release game.json 1.0");
    for (what, text) in [("current", game.text.clone()), ("migratable", game.reworded())] {
        fs::write(game.path("game.json"), text).unwrap();
        let times = side_by_side(7, || execute(&game, "saves game.json saves --json"), parse);
        report_ratio(&format!("3,000 {what} saves, {size} MiB"), times, "parsing each as a Value");
    }
    game.write_saves("many", 10_000, seed);
    ["saves", "many"].into_iter().for_each(|folder| measure(&game, &format!("saves game.json {folder} --json"), || ()));
}
