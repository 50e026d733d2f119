//! Seeded properties of play and of saves, on games with arbitrary logic.

use crate::support::{any_step, tangle, wander};
use fastrand::Rng;
use sceneproof::engine::game::{Change, State};
use sceneproof::engine::playtest::{RestoreKind, Run};
use sceneproof::engine::revision::Bridge;
use sceneproof::engine::save::{self, Save, Snapshot};
use sceneproof::engine::scene::{Kind, Scene};
use strum::VariantArray;

/// Calls `check` with many games, each in a state that random play led to.
fn for_many(games: u64, mut check: impl FnMut(&std::sync::Arc<Scene>, State, &mut Rng)) {
    for seed in 0..games {
        let (scene, mut rng) = (tangle(seed).validate().unwrap(), Rng::with_seed(seed));
        let state = wander(&scene, rng.usize(..30), &mut rng);
        check(&scene, state, &mut rng);
    }
}

#[test]
fn a_save_round_trips_from_any_state() {
    for_many(500, |scene, state, _| {
        let text = Save::of(scene, &state).to_text();
        let loaded = save::read(text.as_bytes(), scene).unwrap().state;
        assert_eq!(loaded, state);
        assert_eq!(Save::of(scene, &loaded).to_text(), text);
    });
}

#[test]
fn a_refused_step_changes_nothing() {
    let mut refused = 0;
    for_many(300, |scene, state, _| {
        for step in scene.steps() {
            let mut after = state.clone();
            if after.take_noting(scene, step, &mut Vec::new()).is_err() {
                assert_eq!(after, state);
                refused += 1;
            }
        }
    });
    assert!(refused > 1000);
}

#[test]
fn a_step_reports_exactly_what_it_changed() {
    for_many(500, |scene, before, rng| {
        let (Some(step), mut after) = (any_step(scene, &before, rng), before.clone()) else { return };
        let mut reported = Vec::new();
        after.take_noting(scene, step, &mut reported).unwrap();
        let things = Kind::VARIANTS.iter().flat_map(|&kind| scene.things(kind));
        let changed = things.filter(|&thing| before.has(scene, thing) != after.has(scene, thing));
        assert_eq!(reported, changed.map(|thing| Change { thing, on: after.has(scene, thing) }).collect::<Vec<_>>());
    });
}

#[test]
fn a_damaged_save_is_refused_with_a_sentence_or_loads_as_a_lawful_state() {
    let mut refused = 0;
    for_many(500, |scene, state, rng| {
        let mut bytes = Save::of(scene, &state).to_text().into_bytes();
        let at = rng.usize(..bytes.len());
        match rng.u8(..3) {
            0 => bytes.truncate(at),
            1 => bytes[at] = rng.u8(..),
            _ => drop(bytes.drain(at..rng.usize(at..bytes.len()))),
        }
        match save::read(&bytes, scene) {
            Ok(loaded) => assert_eq!(Snapshot::of(scene, &loaded.state).resolve(scene).problems, []),
            Err(problems) => refused += usize::from(problems.iter().all(|problem| problem.message.ends_with('.'))),
        }
    });
    assert!(refused > 400);
}

#[test]
fn a_run_carried_into_any_scene_can_be_saved_and_comes_back_whole() {
    for_many(300, |scene, state, rng| {
        let mut run = Run::new(scene.clone());
        run.swap_in(&state, RestoreKind::Load, String::new());
        let mut edited = scene.draft().clone();
        let room = std::sync::Arc::make_mut(&mut std::sync::Arc::make_mut(&mut edited.rooms)[0]);
        room.hotspots.retain(|_| rng.bool());
        room.hotspots.iter_mut().for_each(|hotspot| hotspot.once = rng.bool());
        for other in [edited.validate().unwrap(), tangle(rng.u64(..)).validate().unwrap()] {
            run.move_to(&Bridge::new(run.scene().clone(), other.clone(), &[]));
            assert!(save::read(Save::of(&other, run.state()).to_text().as_bytes(), &other).is_ok());
        }
        run.move_to(&Bridge::new(run.scene().clone(), scene.clone(), &[]));
        assert_eq!(run.state(), &state);
    });
}

#[test]
fn the_fingerprint_is_the_hash_of_what_serde_json_writes() {
    use sha2::{Digest, Sha256};
    for seed in 0..300 {
        let (mut draft, mut rng) = (tangle(seed), Rng::with_seed(seed));
        draft.title =
            (0..40).map(|_| if rng.u8(..20) == 0 { rng.char(..='\u{ff}') } else { rng.alphabetic() }).collect();
        let hash: String =
            Sha256::digest(serde_json::to_vec(&draft).unwrap()).iter().map(|b| format!("{b:02x}")).collect();
        assert_eq!(draft.validate().unwrap().fingerprint().as_str(), hash);
    }
}
