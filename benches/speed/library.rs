//! The library's answers, without a process or a window around them.

use std::fs;
use std::sync::Arc;
use std::time::Duration;

use crate::games::Game;
use crate::measure::{report, report_all, report_ratio, side_by_side, time};
use crate::support::{Adventure, Fault, any_step, wander};
use fastrand::Rng;
use sceneproof::engine::edit::{Editor, Field, Op, Query, SceneText, Spot, splice};
use sceneproof::engine::playtest::Run;
use sceneproof::engine::proof::Limits;
use sceneproof::engine::save::Save;
use sceneproof::engine::scene::Scene;
use sceneproof::engine::triage::SaveJudge;
use sceneproof::engine::triage::ticket::Origin;
use sceneproof::jobs::inspect;
use sceneproof::jobs::playthroughs::Playthrough;
use sceneproof::store::background::{cores, spread};
use sceneproof::store::project::Revisions;
use sceneproof::store::slots::{self, Extras, Store};
use sceneproof::store::sources;

fn fresh_judge(scene: &Arc<Scene>) -> SaveJudge {
    SaveJudge::new(scene.clone(), Arc::new(Revisions::default()), Arc::default())
}

/// Each question gets a judge of its own, so nothing is known beforehand.
pub fn support(seed: u64) {
    let (mut rng, mut times, mut undecided, mut stuck) = (Rng::with_seed(seed), [const { Vec::new() }; 4], 0, 0);
    let limits = Limits { time: Duration::from_secs(2), ..Limits::default() };
    for fault in [None, Some(Fault::OpenGate), Some(Fault::Waste)] {
        let game = Game::new("", &Adventure { fault, ..Adventure::new(100, rng.u64(..)) }.draft());
        for number in 0..40 {
            let state = if number % 2 == 0 {
                game.played(&mut rng)
            } else {
                wander(&game.scene, rng.usize(..60_000), &mut rng)
            };
            let text = Save::of(&game.scene, &state).to_text();
            let source = sources::Source::in_memory("a.json".as_ref(), text.as_bytes());
            let first = fresh_judge(&game.scene);
            times[0].push(time(|| inspect::open(&first, &source, &limits)));
            let mut ticket = inspect::open(&first, &source, &limits);
            times[1].push(time(|| {
                let origin = Origin::of(&fresh_judge(&game.scene), &ticket.sent.reading, &limits).unwrap();
                undecided += usize::from(!origin.is_decided());
            }));
            times[2].push(time(|| ticket.ask_prospect(&fresh_judge(&game.scene), &limits)));
            if !ticket.sent.verdict.is_healthy() {
                stuck += 1;
                times[3].push(time(|| ticket.ask_repairs(&fresh_judge(&game.scene), &limits)));
                assert!(!ticket.alternatives().is_empty());
            }
        }
    }
    ["status and progress", "origin", "hint", "repair"]
        .into_iter()
        .zip(times)
        .for_each(|(what, times)| report_all(&format!("100 rooms: {what}"), times));
    println!("  of 120 saves, {stuck} were stuck, and {undecided} origins undecided");
}

pub fn timeline(seed: u64) {
    for game in Game::three_sizes(seed) {
        let (mut run, mut rng, mut stepping) = (Run::new(game.scene.clone()), Rng::with_seed(seed), Duration::ZERO);
        run.play_from_start(&game.winning[..game.winning.len() / 2]);
        while run.length() < 100_000 {
            match any_step(&game.scene, run.state(), &mut rng) {
                Some(step) => stepping += time(|| run.take(step)),
                None => run.restart(),
            }
        }
        report(&format!("{}: 100,000 steps", game.name), stepping, "");
        report_all(
            &format!("{}: a jump among them", game.name),
            (0..300).map(|_| time(|| run.go_to(rng.usize(..100_000)))).collect(),
        );

        let files: Vec<_> = (0..100).map(|number| game.path(&format!("{number}.txt"))).collect();
        files.iter().for_each(|file| fs::write(file, game.scene.script(&game.winning).join("\n")).unwrap());
        let rerun = |_| {
            time(|| spread(&files, cores(), |file| assert!(Playthrough::play(&game.scene, file).failure.is_none())))
        };
        report_all(
            &format!("{}: 100 playthroughs of {} steps", game.name, game.winning.len()),
            (0..5).map(rerun).collect(),
        );
    }
}

pub fn slots(seed: u64) {
    let (game, mut rng) = (Game::generated(100, seed), Rng::with_seed(seed));
    let files: Vec<_> = (0..1000).map(|number| game.path(&format!("{number}.save.json"))).collect();
    let mut save = |file| {
        let (state, extras) =
            (game.played(&mut rng), Extras { route: Some(game.scene.script(&game.winning)), ..Extras::default() });
        time(|| Store::default().save(file, &game.scene, &state, Some(extras)).unwrap())
    };
    report_all("100 rooms: writing a slot", files.iter().map(|file| save(file)).collect());
    let parse = || files.iter().for_each(|file| drop(Save::parse(&fs::read_to_string(file).unwrap()).unwrap()));
    report_ratio(
        "listing 1,000 slots",
        side_by_side(11, || slots::list(game.folder()).unwrap(), parse),
        "parsing their saves",
    );
}

pub fn editing(seed: u64) {
    for game in Game::three_sizes(seed).into_iter().chain(Game::odd_shapes()) {
        let mut editor = Editor::new(SceneText { text: game.text.as_str().into(), draft: game.scene.draft().clone() });
        let mut key = |number: usize| {
            time(|| editor.apply(Op::SetText(Spot::Room(0), Field::Name, format!("Room {number}").into())))
        };
        report_all(&format!("{}: a keystroke", game.name), (0..200).map(&mut key).collect());
        report(
            &format!("{}: renaming an item", game.name),
            time(|| editor.apply(Op::Rename(Spot::Item(0), "renamed".into()))),
            "",
        );
        report(&format!("{}: searching all text", game.name), time(|| editor.draft().search(&Query::new("the"))), "");
        report(
            &format!("{}: splicing the file", game.name),
            time(|| splice(&game.text, game.scene.draft(), editor.draft())),
            "",
        );
    }
}
