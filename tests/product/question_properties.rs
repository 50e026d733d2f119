//! Origins, repairs, routes and covers against brute force. `GAMES` sets how many games.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::brute_force::Listing;
use crate::proof_properties::{edit, follow};
use crate::support::{for_games, small_games, wander};
use sceneproof::engine::game::State;
use sceneproof::engine::proof::{Goals, Judge, Limits, Progress, Way};
use sceneproof::engine::scene::{Kind, Scene, Step, Thing};

fn judge(scene: &Arc<Scene>) -> Judge {
    Judge::new(scene.clone(), Goals::every_ending(scene)).unwrap()
}

fn progress(scene: &Scene, state: &State) -> Progress {
    Listing::new(scene, state.clone(), &Goals::every_ending(scene)).progress[0]
}

#[test]
fn the_origin_of_a_state_matches_brute_force() {
    for_games(300, small_games(), |draft, rng| {
        let scene = draft.validate().unwrap();
        let played = wander(&scene, rng.usize(..25), rng);
        let Ok(Way::Found(route)) = judge(&scene).origin(&played, &Limits::default()) else {
            panic!("no route was found")
        };
        assert_eq!(follow(&scene, &State::new(&scene), &route), played);

        // History only grows, so every state on the way has a part of the target's.
        let target = edit(&scene, &played, rng);
        let is_within =
            |state: &State| state.contents(&scene).all(|it| scene.switch_of(it).is_some() || target.has(&scene, it));
        let mut seen = std::collections::HashSet::from([State::new(&scene)]);
        let mut open = vec![State::new(&scene)];
        while let Some(state) = open.pop() {
            let next = state.steps_here(&scene).filter_map(|step| state.clone().then(&scene, &[step]));
            open.extend(next.filter(|next| is_within(next) && seen.insert(next.clone())));
        }
        let found = judge(&scene).origin(&target, &Limits::default()).unwrap();
        assert!(matches!(found, Way::Found(_)) == seen.contains(&target), "{found:?}");
    });
}

#[test]
fn a_repair_works_and_no_part_of_it_can_be_left_out() {
    let mut repaired = 0;
    for_games(400, small_games(), |draft, rng| {
        let scene = draft.validate().unwrap();
        let state = edit(&scene, &wander(&scene, 30, rng), rng);
        if progress(&scene, &state) != Progress::Stuck || progress(&scene, &State::new(&scene)) == Progress::Stuck {
            return;
        }
        let mends = judge(&scene).mends(&state, &Limits::default());
        assert!(!mends.is_empty());
        for tweaks in mends {
            assert_eq!(progress(&scene, &state.tweaked(&tweaks)), Progress::Winnable);
            for left_out in 0..tweaks.len() {
                let rest = [&tweaks[..left_out], &tweaks[left_out + 1..]].concat();
                assert_eq!(progress(&scene, &state.tweaked(&rest)), Progress::Stuck);
            }
        }
        repaired += 1;
    });
    assert!(repaired > 10);
}

#[test]
fn covers_and_ways_reach_exactly_what_can_be_reached() {
    for_games(150, small_games(), |draft, rng| {
        let scene = draft.validate().unwrap();
        let limits = Limits::default();
        let judge = judge(&scene);
        let start = State::new(&scene);
        let unreachable = Listing::new(&scene, start.clone(), judge.goals()).unreachable();
        let (routes, stop) = judge.cover(|_| false, &limits);
        routes.iter().for_each(|route| drop(follow(&scene, &start, route)));
        let taken: BTreeSet<Step> = routes.into_iter().flatten().collect();
        assert!(
            stop.is_none() && scene.steps().all(|step| taken.contains(&step) != unreachable.contains(&step.into()))
        );

        let things: Vec<Thing> = scene.everything().filter(|thing| thing.kind() != Kind::Dialogue).collect();
        for &thing in rng.choose_multiple(&things, 4) {
            match judge.way_to(&start, thing, &limits).unwrap() {
                Way::Found(route) => {
                    let there = follow(&scene, &start, &route);
                    assert!(thing.as_step().map_or(there.has(&scene, thing), |step| there.check(&scene, step).is_ok()));
                }
                Way::None(_) => assert!(unreachable.contains(&thing)),
            }
        }
    });
}
