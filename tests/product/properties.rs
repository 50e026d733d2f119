//! Properties of play and of saves, on games with arbitrary logic.

use std::sync::Arc;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::TestError;
use sceneproof::engine::game::{Change, State};
use sceneproof::engine::playtest::{RestoreKind, Run};
use sceneproof::engine::revision::Bridge;
use sceneproof::engine::save::{self, Save, Snapshot};
use sceneproof::engine::scene::{Kind, Scene, Step, sha256_hex};

use crate::support::{Game, for_all, smallest_failure, tangles};

/// A game, and which of the possible steps is taken at each turn.
#[derive(Clone, Debug)]
struct Played {
    game: Game,
    picks: Vec<Index>,
}

impl Played {
    fn outcome(&self) -> (Arc<Scene>, State) {
        let scene = self.game.0.validate().unwrap();
        let mut state = State::new(&scene);
        for pick in &self.picks {
            let steps = possible_steps(&scene, &state);
            if !steps.is_empty() {
                state.take(&scene, *pick.get(&steps)).unwrap();
            }
        }
        (scene, state)
    }
}

fn played() -> impl Strategy<Value = Played> {
    (tangles(), vec(any::<Index>(), 0..30)).prop_map(|(game, picks)| Played { game, picks })
}

fn possible_steps(scene: &Scene, state: &State) -> Vec<Step> {
    scene.steps().filter(|&step| state.check(scene, step).is_ok()).collect()
}

#[derive(Clone, Debug)]
enum Damage {
    CutAt(Index),
    Overwrite(Index, u8),
    Remove(Index, usize),
}

impl Damage {
    fn apply(&self, bytes: &mut Vec<u8>) {
        match self {
            Self::CutAt(place) => bytes.truncate(place.index(bytes.len())),
            Self::Overwrite(place, byte) => *place.get_mut(bytes) = *byte,
            Self::Remove(place, length) => {
                let start = place.index(bytes.len());
                bytes.drain(start..bytes.len().min(start + length));
            }
        }
    }
}

fn damage() -> impl Strategy<Value = Damage> {
    prop_oneof![
        any::<Index>().prop_map(Damage::CutAt),
        any::<(Index, u8)>().prop_map(|(place, byte)| Damage::Overwrite(place, byte)),
        (any::<Index>(), 1..80_usize).prop_map(|(place, length)| Damage::Remove(place, length)),
    ]
}

#[test]
fn a_save_round_trips_from_any_state() {
    for_all(300, played(), |played| {
        let (scene, state) = played.outcome();
        let text = Save::of(&scene, &state).to_text();
        let loaded = save::read(text.as_bytes(), &scene).unwrap().state;
        assert_eq!(loaded, state);
        assert_eq!(Save::of(&scene, &loaded).to_text(), text);
    });
}

#[test]
fn a_refused_step_changes_nothing() {
    let mut refused = 0;
    for_all(200, played(), |played| {
        let (scene, state) = played.outcome();
        for step in scene.steps() {
            let mut after = state.clone();
            let mut changes = Vec::new();
            if after.take_noting(&scene, step, &mut changes).is_err() {
                assert_eq!((&after, &*changes), (&state, &[][..]));
                refused += 1;
            }
        }
    });
    assert!(refused > 1000);
}

#[test]
fn a_step_reports_exactly_what_it_changed() {
    let mut changes = 0;
    for_all(300, played(), |played| {
        let (scene, before) = played.outcome();
        for step in possible_steps(&scene, &before) {
            let mut after = before.clone();
            let mut reported = Vec::new();
            after.take_noting(&scene, step, &mut reported).unwrap();
            let changed = scene.everything().filter(|&thing| before.has(&scene, thing) != after.has(&scene, thing));
            assert_eq!(reported, Vec::from_iter(changed.map(|thing| Change { thing, on: after.has(&scene, thing) })));
            changes += reported.len();
        }
    });
    assert!(changes > 100);
}

#[test]
fn a_damaged_save_is_refused_with_sentences_or_loads_as_a_lawful_state() {
    let mut refused = 0;
    for_all(300, (played(), damage()), |(played, damage)| {
        let (scene, state) = played.outcome();
        let mut bytes = Save::of(&scene, &state).to_text().into_bytes();
        damage.apply(&mut bytes);
        match save::read(&bytes, &scene) {
            Ok(loaded) => assert_eq!(Snapshot::of(&scene, &loaded.state).resolve(&scene).problems, []),
            Err(problems) => {
                for problem in problems.iter() {
                    let plain = problem.plain_message();
                    assert!(problem.message.ends_with('.') && plain.ends_with('.'), "{problem}");
                    assert!(!plain.contains("JSON") && !plain.contains("fingerprint is"), "{plain}");
                }
                refused += 1;
            }
        }
    });
    assert!(refused > 200);
}

#[test]
fn a_run_carried_into_any_scene_can_be_saved_and_comes_back_whole() {
    // For each hotspot of the first room: gone, or else whether it is a one-shot.
    let fates = vec(any::<Option<bool>>(), 0..8);
    for_all(200, (played(), fates, tangles()), |(played, fates, Game(unrelated))| {
        let (scene, state) = played.outcome();
        let mut edited = scene.draft().clone();
        let hotspots = &mut Arc::make_mut(&mut Arc::make_mut(&mut edited.rooms)[0]).hotspots;
        for (index, fate) in fates.into_iter().enumerate().take(hotspots.len()).rev() {
            match fate {
                Some(once) => hotspots[index].once = once,
                None => drop(hotspots.remove(index)),
            }
        }

        let mut run = Run::new(scene.clone());
        run.swap_in(&state, RestoreKind::Load, String::new());
        for other in [edited, unrelated].map(|draft| draft.validate().unwrap()) {
            run.move_to(&Bridge::new(run.scene().clone(), other.clone(), &[]));
            save::read(Save::of(&other, run.state()).to_text().as_bytes(), &other).unwrap();
        }
        run.move_to(&Bridge::new(run.scene().clone(), scene.clone(), &[]));
        assert_eq!(run.state(), &state);
    });
}

#[test]
fn the_fingerprint_is_the_hash_of_what_serde_json_writes() {
    for_all(200, (tangles(), vec(any::<char>(), 0..40)), |(Game(mut draft), letters)| {
        draft.title = std::iter::once('T').chain(letters).collect();
        let expected = sha256_hex(&serde_json::to_vec(&draft).unwrap());
        assert_eq!(draft.validate().unwrap().fingerprint().as_str(), expected);
    });
}

#[test]
fn a_failing_game_shrinks_to_the_steps_that_matter() {
    let claim_that_nothing_is_ever_held = |played: Played| {
        let (scene, state) = played.outcome();
        assert!(scene.things(Kind::Item).all(|item| !state.has(&scene, item)));
    };
    let Err(TestError::Fail(_, smallest)) = smallest_failure(100, played(), claim_that_nothing_is_ever_held) else {
        panic!("no game gave an item");
    };
    let (scene, _) = smallest.outcome();
    let terms = |step: Step| scene.rule(step).requires.len() + scene.rule(step).effects.len();
    assert!(scene.steps().count() <= 5 && scene.steps().map(terms).sum::<usize>() <= 2, "{smallest:?}");
}
