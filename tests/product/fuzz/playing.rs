//! Scripts, saves and what lies beside them, the timeline's log, and testers' recordings.

use std::fs;
use std::sync::Arc;

use sceneproof::engine::edit::{Editor, SceneText};
use sceneproof::engine::playtest::recording::Recording;
use sceneproof::engine::playtest::{MemorySlot, Player, Run, script};
use sceneproof::engine::proof::Limits;
use sceneproof::engine::save::seal::{self, Key};
use sceneproof::engine::save::{self, Save};
use sceneproof::engine::scene::sha256_hex;
use sceneproof::engine::triage::{Reading, SaveJudge};
use sceneproof::jobs::inspect::{self, repair};
use sceneproof::jobs::playtests;
use sceneproof::store::project::Revisions;
use sceneproof::store::scenes;
use sceneproof::store::slots::{self, Extras, Store};

use super::{damage, damage_text, fuzz};
use crate::editing::any_op;
use crate::fixture::{Fixture, SHED, play, shed};
use crate::stored::{stored, stored_text};
use crate::support::wander;
use crate::upgrades::history;

#[test]
fn scripts() {
    let scene = shed();
    let restore = script::restore_line(&scene, &play(&scene, "click gardener"));
    let good = format!(
        "click pot\nsave\n2\nchoose ask\nundo\nundo\nexpect not item spade\nnew\nload\n{restore}\n1\nlook\n# end\n"
    );
    let follow = |text: &str| {
        let mut run = Run::new(scene.clone());
        let outcome = Player { run: &mut run, slot: &mut MemorySlot::default() }.follow(text, "a.txt".as_ref());
        assert!(Save::of(&scene, run.state()).check(&scene).is_ok());
        outcome
    };
    assert_eq!(follow(&good), Ok(()));
    let mut refused = 0;
    fuzz(|rng| {
        let text = damage_text(&good, rng);
        let Err(problem) = follow(&text) else { return };
        // The line that is named is the first to fail.
        let lines_before = problem.position.unwrap().line - 1;
        assert_eq!(follow(&String::from_iter(text.split_inclusive('\n').take(lines_before))), Ok(()), "{text}");
        refused += 1;
    });
    assert!(refused > 100);
}

#[test]
fn sidecars() {
    let files = Fixture::new();
    let scene = shed();
    let store = Store::default();
    let state = play(&scene, "click pot");
    let extras = Extras { name: Some("Mine".to_owned()), seconds_played: 9, route: Some(vec!["click pot".to_owned()]) };
    store.save(&files.slot, &scene, &state, Some(extras)).unwrap();
    let original = files.read("saves/shed.save.json.meta");
    let hash = sha256_hex(&fs::read(&files.slot).unwrap());
    let mut without_hash = 0;
    fuzz(|rng| {
        let damaged = damage(original.as_bytes(), rng);
        fs::write(files.path("saves/shed.save.json.meta"), &damaged).unwrap();
        assert_eq!(slots::list(&files.path("saves")).unwrap().len(), 1);
        assert_eq!(store.load(&files.slot, &scene).unwrap().state, state);
        if !String::from_utf8_lossy(&damaged).contains(&hash) {
            let opened = store.open(&files.slot).unwrap();
            assert_eq!((opened.route, opened.seconds_played), (None, 0));
            without_hash += 1;
        }
    });
    assert!(without_hash > 10);
}

#[test]
fn sealed_files() {
    let (files, scene) = (Fixture::new(), shed());
    let key = Key::create(&files.path("key")).unwrap();
    let sealed = key.seal(Save::of(&scene, &play(&scene, "")).to_text().as_bytes()).unwrap();
    fuzz(|rng| {
        let damaged = damage(&sealed, rng);
        let loads = seal::plain(&damaged, Some(&key)).is_ok_and(|plain| save::read(&plain, &scene).is_ok());
        assert_eq!(loads, damaged == sealed);

        let key_file = String::from_utf8_lossy(&damage(key.to_text().as_bytes(), rng)).into_owned();
        if Key::parse(&key_file).as_ref() == Some(&key) {
            assert!(key_file.trim().eq_ignore_ascii_case(key.to_text().trim()), "{key_file}");
        }
    });
}

#[test]
fn loading_and_migration() {
    let old = shed();
    fuzz(|rng| {
        let mut editor = Editor::new(SceneText { text: "".into(), draft: old.draft().clone() });
        (0..rng.usize(..3)).for_each(|_| drop(editor.apply(any_op(editor.draft(), rng))));
        let damaged = scenes::read(&damage(SHED.as_bytes(), rng), "game.json".as_ref()).map(|file| file.scene);
        let new = damaged.or_else(|_| editor.draft().validate()).unwrap_or_else(|_| old.clone());
        let revisions = Revisions::default();
        revisions.set_at_hand(Vec::from_iter(rng.bool().then(|| old.clone())));
        let judge = SaveJudge::new(new.clone(), Arc::new(revisions), Arc::default());

        let save = Save::of(&old, &wander(&old, rng.usize(..9), rng)).to_text().into_bytes();
        let source = sceneproof::store::sources::Source::in_memory(
            "a.json".as_ref(),
            &if rng.bool() { damage(&save, rng) } else { save },
        );
        let ticket = inspect::inspect(&judge, &source, &judge.limits, |_| {});
        let verdict = &ticket.sent.verdict;
        assert!(ticket.seen.is_some() || verdict.state.is_none());
        assert!(verdict.is_safe || !verdict.problems.is_empty());
        for state in verdict.state.iter().chain(ticket.alternatives().iter().map(|repair| &repair.state)) {
            assert_eq!(save::read(&repair::save_file(&judge, state, false).unwrap(), &new).unwrap().state, *state);
        }
        assert!(!judge.history.patch_verdict(&old, &judge.limits).sentence().is_empty());
    });
}

#[test]
fn mails_around_a_save() {
    let scene = shed();
    let judge = SaveJudge::new(scene.clone(), Arc::new(Revisions::default()), Arc::default());
    let state = play(&scene, "click pot; click gardener");
    let quoted = Save::of(&scene, &state).to_text().replace('\n', "\r\n> ").replace('"', "”");
    let mut found = 0;
    fuzz(|rng| {
        let [above, below] =
            ["Hello {name}, it says \"damaged\":\n```\n> ", "\n```\n-- \nBo"].map(|it| damage_text(it, rng));
        let reading = Reading::of(&judge, Ok(format!("{above}{quoted}{below}").as_bytes()));
        if let Some((_, read)) = reading.own() {
            assert!(*read == state && reading.is_in_message());
            found += 1;
        }
    });
    assert!(found > 100);
}

#[test]
fn timelines() {
    let scene = scenes::open(&stored("edited/game.json")).unwrap().scene;
    let logs = ["timeline.jsonl", "edited/timeline.jsonl"].map(stored_text);
    fuzz(|rng| {
        let log = damage_text(&logs[rng.usize(..logs.len())], rng);
        let records = log.lines().filter_map(|line| serde_json::from_str(line).ok());
        let (mut run, left_at) = Run::from_log(scene.clone(), records);
        assert!(left_at < run.length());
        for position in 0..run.length() {
            if run.go_to(position) {
                assert!(Save::of(&scene, run.state()).check(&scene).is_ok(), "{log}");
            }
        }
    });
}

#[test]
fn recordings() {
    let files = Fixture::new();
    let path = files.path("a.json");
    let history = history(&[scenes::open(&stored("game.json")).unwrap().scene, shed()]);
    let good = stored_text("tester.playtest.json");
    let mut counted = 0;
    fuzz(|rng| {
        let damaged = damage(good.as_bytes(), rng);
        fs::write(&path, &damaged).unwrap();
        let summed = playtests::sum_up(&history, std::slice::from_ref(&path), &Limits::default());
        let [tester] = summed.summary.testers.as_slice() else {
            return assert_eq!(summed.left_out[0].why.problem().unwrap().file.as_ref(), Some(&path));
        };
        counted += 1;
        let recording = Recording::read(&damaged).unwrap();
        assert_eq!(Recording::parse(&recording.to_text()), Ok(recording));

        let scene = history.scene();
        let mut run = Run::new(scene.clone());
        run.show_branch(&tester.branch, rng.usize(..=tester.branch.last_moment()));
        assert!(Save::of(scene, run.state()).check(scene).is_ok());
    });
    assert!(counted > 10);
}
