//! The patch verdict, origins, repairs, routes and covers against brute force. `GAMES` sets how many games.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::brute_force::Listing;
use crate::proof_properties::{edit, follow, games};
use crate::support::{Adventure, tangle, wander};
use fastrand::Rng;
use sceneproof::engine::game::State;
use sceneproof::engine::proof::{Goals, Judge, Limits, Progress, Way};
use sceneproof::engine::scene::{Draft, Kind, Scene, Step, Thing};

fn small_game(seed: u64) -> Draft {
    match seed % 8 {
        0 => Adventure { chapter_rooms: 2, chatter: 1, ..Adventure::new(2, seed) }.draft(),
        _ => tangle(seed),
    }
}

fn judge(scene: &Arc<Scene>) -> Judge {
    Judge::new(scene.clone(), Goals::every_ending(scene)).unwrap()
}

fn progress(scene: &Scene, state: &State) -> Progress {
    Listing::new(scene, state.clone(), &Goals::every_ending(scene)).progress[0]
}

#[test]
fn the_origin_of_a_state_matches_brute_force() {
    for seed in games(300) {
        let (scene, mut rng) = (small_game(seed).validate().unwrap(), Rng::with_seed(seed));
        let played = wander(&scene, rng.usize(..25), &mut rng);
        let Ok(Way::Found(route)) = judge(&scene).origin(&played, &Limits::default()) else { panic!("seed {seed}") };
        assert_eq!(follow(&scene, &State::new(&scene), &route), played, "seed {seed}");

        // History only grows, so every state on the way has a part of the target's.
        let target = edit(&scene, &played, &mut rng);
        let is_within =
            |state: &State| state.contents(&scene).all(|it| scene.switch_of(it).is_some() || target.has(&scene, it));
        let (mut seen, mut open) = (std::collections::HashSet::from([State::new(&scene)]), vec![State::new(&scene)]);
        while let Some(state) = open.pop() {
            let next = state.steps_here(&scene).filter_map(|step| state.clone().then(&scene, &[step]));
            open.extend(next.filter(|next| is_within(next) && seen.insert(next.clone())));
        }
        let found = judge(&scene).origin(&target, &Limits::default()).unwrap();
        assert!(
            found != Way::Undecided && matches!(found, Way::Found(_)) == seen.contains(&target),
            "seed {seed}: {found:?}"
        );
    }
}

#[test]
fn a_repair_works_and_no_part_of_it_can_be_left_out() {
    let mut repaired = 0;
    for seed in games(400) {
        let (scene, mut rng) = (small_game(seed).validate().unwrap(), Rng::with_seed(seed));
        let state = edit(&scene, &wander(&scene, 30, &mut rng), &mut rng);
        if progress(&scene, &state) != Progress::Stuck || progress(&scene, &State::new(&scene)) == Progress::Stuck {
            continue;
        }
        let mends = judge(&scene).mends(&state, &Limits::default());
        assert!(!mends.is_empty(), "seed {seed}");
        for tweaks in mends {
            assert_eq!(progress(&scene, &state.tweaked(&tweaks)), Progress::Winnable, "seed {seed}");
            for left_out in 0..tweaks.len() {
                let rest = [&tweaks[..left_out], &tweaks[left_out + 1..]].concat();
                assert_eq!(progress(&scene, &state.tweaked(&rest)), Progress::Stuck, "seed {seed}");
            }
        }
        repaired += 1;
    }
    assert!(repaired > 10);
}

#[test]
fn covers_and_ways_reach_exactly_what_can_be_reached() {
    for seed in games(150) {
        let (scene, limits) = (small_game(seed).validate().unwrap(), Limits::default());
        let (judge, start) = (judge(&scene), State::new(&scene));
        let unreachable = Listing::new(&scene, start.clone(), judge.goals()).unreachable();
        let (routes, stop) = judge.cover(|_| false, &limits);
        routes.iter().for_each(|route| drop(follow(&scene, &start, route)));
        let taken: BTreeSet<Step> = routes.into_iter().flatten().collect();
        assert!(
            stop.is_none() && scene.steps().all(|step| taken.contains(&step) != unreachable.contains(&step.into())),
            "seed {seed}"
        );

        let things: Vec<Thing> = scene.everything().filter(|thing| thing.kind() != Kind::Dialogue).collect();
        for &thing in Rng::with_seed(seed).choose_multiple(&things, 4) {
            match judge.way_to(&start, thing, &limits).unwrap() {
                Way::Found(route) => {
                    let there = follow(&scene, &start, &route);
                    assert!(
                        thing.as_step().map_or(there.has(&scene, thing), |step| there.check(&scene, step).is_ok()),
                        "seed {seed}"
                    );
                }
                other => assert!(other != Way::Undecided && unreachable.contains(&thing), "seed {seed}"),
            }
        }
    }
}
