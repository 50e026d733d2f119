//! The timeline against the plainest model: a list of states.

use crate::fixture::{SHED, play, shed};
use crate::support::{Adventure, any_step};
use fastrand::Rng;
use sceneproof::engine::game::{State, Tweak};
use sceneproof::engine::playtest::{RestoreKind, Run};
use sceneproof::engine::revision::Bridge;
use sceneproof::engine::save::Save;
use sceneproof::engine::scene::Scene;

#[test]
fn any_position_has_the_state_that_was_played_there_and_the_log_brings_it_all_back() {
    for seed in 0..6 {
        let (scene, mut rng) = (Adventure::new(4, seed).draft().validate().unwrap(), Rng::with_seed(seed));
        let mut run = Run::from_log(scene.clone(), std::iter::empty()).0;
        let mut states = vec![State::new(&scene)];
        for _ in 0..1500 {
            match (rng.u16(..300), any_step(&scene, run.state(), &mut rng)) {
                (0, _) => assert!(run.go_to(rng.usize(..states.len()))),
                (1..5, _) => drop(run.undo()),
                (5..8, _) => run.tweak(Tweak::GoTo(rng.choice(scene.all()).unwrap())),
                (8, _) | (_, None) => run.restart(),
                (_, Some(step)) => {
                    let expected = run.state().clone().then(&scene, &[step]).unwrap();
                    run.take(step).unwrap();
                    assert_eq!(*run.state(), expected);
                }
            }
            states.truncate(run.position());
            states.push(run.state().clone());
            let earlier = rng.usize(..states.len());
            assert_eq!(run.state_at(earlier).as_ref(), Some(&states[earlier]), "seed {seed}");
            assert!(Save::of(&scene, run.state()).check(&scene).is_ok());
        }
        let (again, left_at) = Run::from_log(scene.clone(), run.take_records().into_iter());
        assert_eq!(
            (left_at, again.state_at(left_at).as_ref(), again.transcript()),
            (run.position(), Some(run.state()), run.transcript())
        );
    }
}

fn take(run: &mut Run, ids: &str) {
    ids.split(' ').for_each(|id| run.take(run.state().click_named(run.scene(), id).unwrap()).unwrap());
}

#[test]
fn playing_on_from_the_past_makes_a_branch_and_loses_nothing() {
    let mut run = Run::new(shed());
    take(&mut run, "pot door rack");
    run.go_to(1);
    take(&mut run, "gardener");
    assert_eq!((run.length(), run.branches(2)), (3, (2, 2)));
    run.next_branch(2);
    assert!(run.redo() && *run.state() == play(run.scene(), "click pot; click door; click rack"));
}

#[test]
fn an_edit_marks_the_broken_step_never_rewinds_and_can_be_undone() {
    let mut run = Run::new(shed());
    take(&mut run, "pot door rack");
    let edited =
        Scene::parse(&SHED.replacen("\"has_item\", \"item\": \"key\"", "\"has_item\", \"item\": \"spade\"", 1))
            .unwrap();
    run.move_to(&Bridge::new(shed(), edited, &[]));
    assert!(matches!(run.breaks(), [(2, why)] if why.contains("needs “Spade”")));
    assert_eq!((run.position(), run.length(), run.scene().id(run.state().room()).as_str()), (3, 4, "inside"));

    run.move_to(&Bridge::new(run.scene().clone(), shed(), &[]));
    assert!(run.breaks().is_empty() && !run.is_edited() && run.route().is_some());
}

#[test]
fn nothing_of_a_sealed_save_is_logged() {
    let mut run = Run::from_log(shed(), std::iter::empty()).0;
    run.swap_in(&play(run.scene(), "click pot"), RestoreKind::Sealed, "Loaded".to_owned());
    take(&mut run, "door");
    let log = serde_json::to_string(&run.take_records()).unwrap();
    assert!(run.is_secret() && !log.contains("key") && !log.contains("door"), "{log}");
}

#[test]
fn a_rename_reaches_loaded_states_and_the_log_unless_it_was_never_saved() {
    let mut run = Run::from_log(shed(), std::iter::empty()).0;
    run.swap_in(&play(&shed(), "click pot"), RestoreKind::Load, "Loaded".to_owned());
    take(&mut run, "door");
    let renamed = SHED.replace("\"key\"", "\"brass\"").replace("\"door\"", "\"gate\"").replace("\"yard\"", "\"lawn\"");
    let renamed = Scene::parse(&renamed).unwrap();
    assert!(run.move_to(&Bridge::new(shed(), renamed.clone(), &[])).is_empty());
    assert_eq!((run.state(), run.breaks()), (&play(&renamed, "click pot; click gate"), &[][..]));

    let records = run.take_records();
    for (scene, route) in [(renamed, "click pot; click gate"), (shed(), "click pot; click door")] {
        let (again, left_at) = Run::from_log(scene.clone(), records.iter().cloned());
        assert_eq!(again.state_at(left_at), Some(play(&scene, route)));
    }
}

#[test]
fn a_new_game_starts_in_the_new_start_room() {
    let moved = Scene::parse(&SHED.replacen("\"yard\"", "\"inside\"", 1)).unwrap();
    let mut run = Run::new(shed());
    run.move_to(&Bridge::new(shed(), moved.clone(), &[]));
    run.restart();
    assert_eq!(*run.state(), State::new(&moved));
}
