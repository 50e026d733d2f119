//! Fixes against brute force, and the `fix` command. `GAMES` sets how many games.

use std::collections::BTreeSet;
use std::sync::Arc;

use sceneproof::engine::edit::{Editor, Logic, Op, SceneText, Spot};
use sceneproof::engine::fix::{self, Fixes};
use sceneproof::engine::game::State;
use sceneproof::engine::proof::{Goals, Judge, Limits, Progress, Report, Verdict};
use sceneproof::engine::scene::draft::Condition;
use sceneproof::engine::scene::{Draft, Scene, Step, Thing};
use serde_json::{Value, json};

use crate::brute_force::Listing;
use crate::fixture::Fixture;
use crate::support::{Adventure, Fault, for_games, overlap, small_games};

fn prove(scene: &Arc<Scene>, goals: Goals) -> (Arc<Judge>, Report) {
    let judge = Arc::new(Judge::new(scene.clone(), goals).unwrap());
    let report = judge.prove(&Limits::default(), &|_| ()).report();
    (judge, report)
}

fn fixes_of(judge: &Judge, report: &Report, trap: Step) -> Fixes {
    fix::find(judge, report, trap, &Limits::default(), &|_| ())
}

fn edited(draft: &Draft, op: Op) -> Draft {
    let mut editor = Editor::new(SceneText { text: "".into(), draft: draft.clone() });
    editor.apply(op).unwrap();
    editor.draft().clone()
}

/// What listing every state shows, by id.
struct Truth {
    is_winnable: bool,
    traps: BTreeSet<String>,
    unreachable: BTreeSet<String>,
}

impl Truth {
    fn of(scene: &Scene, goals: &Goals) -> Self {
        let listing = Listing::new(scene, State::new(scene), goals);
        let id = |thing: Thing| format!("{} {}", thing.kind(), scene.whole_id(thing));
        Self {
            is_winnable: listing.progress[0] == Progress::Winnable,
            traps: listing.points_of_no_return().into_iter().map(|step| scene.whole_id(step)).collect(),
            unreachable: listing.unreachable().into_iter().map(id).collect(),
        }
    }

    fn is_mended_by(&self, after: &Self, trap: &str) -> bool {
        after.is_winnable
            && !after.traps.contains(trap)
            && after.traps.is_subset(&self.traps)
            && after.unreachable.is_subset(&self.unreachable)
    }
}

/// Each way to give the trap one more condition, or to drop one effect that takes something away.
fn single_edits(scene: &Scene, trap: Step) -> Vec<Op> {
    let draft = scene.draft();
    let spot_of = |step: Step| Spot::of_path(&scene.path_of(step.into())).0;
    let change = |step: Step, change: &dyn Fn(&mut Logic)| {
        let mut logic = draft.logic(spot_of(step)).unwrap();
        change(&mut logic);
        Op::SetLogic(spot_of(step), logic)
    };
    let items = draft.items.iter().map(|item| Condition::HasItem { item: item.id.clone() });
    let flags =
        draft.flags.iter().flat_map(|id| [true, false].map(|value| Condition::Flag { flag: id.clone(), value }));
    let mut edits: Vec<Op> =
        items.chain(flags).map(|it| change(trap, &|logic| logic.requires.push(it.clone()))).collect();
    for step in scene.steps() {
        let rule = scene.rule(step);
        for written in rule.writes() {
            let is_needed = |other: Step| {
                scene
                    .rule(other)
                    .requires
                    .iter()
                    .any(|needed| needed.switch == written.switch && needed.on != written.on)
            };
            if let [index] = (0..rule.effects.len()).filter(|&it| rule.effects[it] == written).collect::<Vec<_>>()[..]
                && scene.steps().any(is_needed)
            {
                edits.push(change(step, &|logic| drop(logic.effects.remove(index))));
            }
        }
    }
    edits
}

#[test]
fn every_fix_is_one_by_brute_force_and_none_is_missed_that_takes_a_single_edit() {
    let mut fixed = 0;
    for_games(600, small_games(), |mut draft, rng| {
        if rng.u8(..4) == 0 {
            overlap(&mut draft, rng);
        }
        let scene = draft.validate().unwrap();
        let goals = Goals::only(rng.choice(scene.all()));
        let (judge, report) = prove(&scene, goals.clone());
        let Some(found) = rng.choice(&report.dead_ends) else { return };
        let Some((&trap, lead)) = found.route.split_last() else { return };
        let id = scene.whole_id(trap);
        let before = Truth::of(&scene, &goals);

        let fixes = fixes_of(&judge, &report, trap);
        assert_eq!(fixes.stop, None);
        for fix in &fixes.found {
            assert_eq!(edited(&draft, fix.edit.op.clone()), fix.edit.draft);
            let after = Truth::of(&fix.edit.draft.validate().unwrap(), &goals);
            assert!(before.is_mended_by(&after, &id), "{}", fixes.sentence(fix));
            let mut gone: BTreeSet<String> = fix.also_removes.iter().map(|&step| scene.whole_id(step)).collect();
            gone.insert(id.clone());
            assert_eq!(&before.traps - &after.traps, gone);
        }
        if !fixes.found.is_empty() {
            fixed += 1;
            return;
        }
        for op in single_edits(&scene, trap) {
            let other = edited(&draft, op.clone()).validate().unwrap();
            // An edit that leaves this player stuck all the same, only sooner, is rightly not offered.
            let is_helped = |brink| Listing::new(&other, brink, &goals).progress[0] == Progress::Winnable;
            let is_missed = State::after(&other, lead).is_some_and(is_helped)
                && before.is_mended_by(&Truth::of(&other, &goals), &id);
            assert!(!is_missed, "{id} is fixed by {op:?}");
        }
    });
    assert!(fixed > 20, "{fixed}");
}

#[test]
fn every_planted_fault_gets_a_fix_that_leaves_the_game_sound() {
    for (seed, fault) in (0..4).flat_map(|seed| [(seed, Fault::OpenGate), (seed, Fault::Waste)]) {
        let scene = Adventure { chapter_rooms: 5, fault: Some(fault), ..Adventure::new(12, seed) }.draft();
        let scene = scene.validate().unwrap();
        let (judge, report) = prove(&scene, Goals::every_ending(&scene));
        let fixes = fixes_of(&judge, &report, report.dead_ends[0].step.unwrap());
        let fixed = fixes.found[0].edit.draft.validate().unwrap();
        let (_, after) = prove(&fixed, Goals::every_ending(&fixed));
        assert!(after.verdict == Verdict::Sound && after.unreachable.is_empty(), "{seed} {fault:?}");
    }
}

fn ids(report: &Value, list: &str) -> BTreeSet<String> {
    report[list].as_array().unwrap().iter().map(|found| found["id"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn each_fix_of_each_trap_in_the_faulty_sample_is_written_and_passes_prove() {
    let files = Fixture::hotel();
    let before = files.run("prove SCENE --json").json();
    let lines = std::fs::read_to_string(&files.scene).unwrap().lines().count();
    for (number, trap) in ids(&before, "dead_ends").iter().enumerate() {
        let first = files.run(&format!("fix SCENE {trap} --out {number}-1.json --json")).json();
        let count = first["fixes"].as_array().unwrap().len();
        assert!(count >= 2, "{first}");
        for pick in 1..=count {
            let file = format!("{number}-{pick}.json");
            assert_eq!(files.run(&format!("fix SCENE {trap} --out {file} --pick {pick}")).exit, 0);
            let after = files.run(&format!("prove {file} --json")).json();
            let traps = ids(&after, "dead_ends");
            assert!(!traps.contains(trap) && traps.is_subset(&ids(&before, "dead_ends")));
            assert_eq!(ids(&after, "unreachable"), ids(&before, "unreachable"));
            assert!(files.read(&file).lines().count().abs_diff(lines) < 20, "the layout should be kept");
        }
    }
}

#[test]
fn nothing_is_written_without_a_fix_or_over_another_file() {
    let files = Fixture::hotel();
    let no_trap = files.run("fix SCENE lobby/palm_court --out new.json --json");
    assert_eq!((no_trap.exit, &no_trap.json()["written"]), (1, &Value::Null));
    assert_eq!(no_trap.json()["problems"][0]["code"], json!("no_fix"));
    let out_of_time = files.run("fix SCENE lobby/lift --out new.json --time-limit 0");
    assert!(out_of_time.exit == 1 && out_of_time.err.contains("time limit"), "{}", out_of_time.err);
    assert_eq!(files.run("fix SCENE lobby/nothing --out new.json").exit, 2);
    assert_eq!(files.run("fix SCENE lobby/lift --out new.json --pick 9").exit, 2);
    assert!(!files.path("new.json").exists());

    let scene = std::fs::read(&files.scene).unwrap();
    assert_eq!(files.run("fix SCENE lobby/lift --out SCENE").exit, 2);
    assert_eq!(std::fs::read(&files.scene).unwrap(), scene);
}
