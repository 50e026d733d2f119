//! Every list of the proof against brute force. `GAMES=100000` runs more games than the quick default.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use crate::brute_force::{Listing, all_land};
use crate::support::{PUZZLES, adventures, case_count, for_games, mutate, overlap, tangles};
use fastrand::Rng;
use sceneproof::engine::game::{State, Tweak};
use sceneproof::engine::proof::{Goals, Judge, Limits, Outlook, Progress, TechniqueKind, Verdict};
use sceneproof::engine::save::Snapshot;
use sceneproof::engine::scene::{Draft, Kind, Scene, Step};

pub fn follow(scene: &Scene, start: &State, route: &[Step]) -> State {
    let mut state = start.clone();
    for &step in route {
        state.take(scene, step).unwrap();
    }
    state
}

fn check(draft: &Draft, rng: &mut Rng) {
    let scene = draft.validate().unwrap();
    let goals = if rng.bool() { Goals::every_ending(&scene) } else { Goals::only(rng.choice(scene.all())) };
    let new_game = State::new(&scene);
    let limits = Limits { threads: if rng.u8(..16) == 0 { 2 } else { 1 }, ..Limits::default() };
    let truth = Listing::new(&scene, new_game.clone(), &goals);
    let judge = Arc::new(Judge::new(scene.clone(), goals.clone()).unwrap());
    let report = judge.prove(&limits, &|_| ()).report();
    let progress_after = |route: &[Step]| truth.progress[truth.number_of(&follow(&scene, &new_game, route))];
    let has_no_loop = |route: &[Step]| {
        let visited: BTreeSet<usize> =
            (0..=route.len()).map(|end| truth.number_of(&follow(&scene, &new_game, &route[..end]))).collect();
        visited.len() == route.len() + 1
    };

    assert!(report.complete);
    let verdict = if truth.progress.contains(&Progress::Stuck) { Verdict::DeadEnd } else { Verdict::Sound };
    assert_eq!(report.verdict, verdict);
    let traps: Vec<Option<Step>> = match truth.progress[0] {
        Progress::Stuck => vec![None],
        _ => truth.points_of_no_return().into_iter().map(Some).collect(),
    };
    assert_eq!(Vec::from_iter(report.dead_ends.iter().map(|found| found.step).collect::<BTreeSet<_>>()), traps);
    for found in report.dead_ends.iter().filter(|found| found.step.is_some()) {
        let lead = &found.route[..found.route.len() - 1];
        assert_eq!((progress_after(lead), progress_after(&found.route)), (Progress::Winnable, Progress::Stuck));
        // The last step may lead back to a dead end that a number key led out of.
        assert!(has_no_loop(lead));
    }
    let unreachable = truth.unreachable();
    assert_eq!(report.unreachable.iter().map(|found| found.thing).collect::<BTreeSet<_>>(), unreachable);
    assert!(report.unreachable.iter().all(|found| report.findings().any(|root| root.thing() == found.root)));
    let by_pointer = truth.endings_by_pointer();
    for found in &report.endings {
        let is_for_pointer = found.route.as_ref().is_some_and(|route| all_land(&scene, &new_game, route));
        assert_eq!(is_for_pointer, by_pointer.contains(&found.ending));
        assert_eq!(found.reachable, Some(!unreachable.contains(&found.ending.into())));
        let reached = found
            .route
            .as_ref()
            .filter(|route| has_no_loop(route))
            .and_then(|route| follow(&scene, &new_game, route).ending());
        assert_eq!(reached, Some(found.ending).filter(|_| found.reachable == Some(true)));
    }

    for _ in 0..40 {
        let number = rng.usize(..truth.states.len());
        assert_eq!(judge.look_up(&truth.states[number]), Some(truth.progress[number]));
    }
    for _ in 0..3 {
        let edited = edit(&scene, &truth.states[rng.usize(..truth.states.len())], rng);
        let expected = Listing::new(&scene, edited.clone(), &goals).progress[0];
        assert_eq!(judge.progress(&edited, &limits), expected);
        if expected == Progress::Stuck {
            check_explanation(&judge, &edited);
        }
        match judge.outlook(&edited, &limits) {
            Outlook::Winnable(route) => {
                assert!(all_land(&scene, &edited, &route));
                assert!(goals.wins(follow(&scene, &edited, &route).ending().unwrap()))
            }
            other => assert_eq!((other, expected < Progress::Undecided), (Outlook::Stuck, true)),
        }
    }
}

/// A cover is named whenever number keys would win, and the first fix keeps the most endings open.
fn check_explanation(judge: &Judge, stuck: &State) {
    let scene = judge.scene();
    let listing = |state: State| Listing::new(scene, state, judge.goals());
    let reason = judge.why_stuck(stuck);
    if listing(stuck.clone()).progress.contains(&Progress::Finished) {
        assert!(reason.contains("lies wholly under"), "{reason}");
    }
    let endings_kept_open = |tweaks: &Vec<Tweak>| {
        let endings = listing(stuck.tweaked(tweaks)).endings_by_pointer();
        endings.into_iter().filter(|&ending| judge.goals().wins(ending)).count()
    };
    let kept_open: Vec<usize> = judge.mends(stuck, &Limits::default()).iter().map(endings_kept_open).collect();
    assert!(!kept_open.contains(&0) && kept_open.is_sorted_by(|a, b| a >= b), "{kept_open:?}");
    let can_be_won = listing(State::new(scene)).progress[0] == Progress::Winnable;
    assert!(!can_be_won || !kept_open.is_empty());
}

/// A state that play may not reach, as in a save that was edited by hand.
pub fn edit(scene: &Scene, state: &State, rng: &mut Rng) -> State {
    let mut snapshot = Snapshot::of(scene, state);
    let any = |kind: Kind, rng: &mut Rng| rng.choice(scene.things(kind)).map(|thing| scene.id(thing).clone());
    match rng.u8(..6) {
        0 => snapshot.inventory.extend(any(Kind::Item, rng)),
        1 => snapshot.flags.extend(any(Kind::Flag, rng)),
        2 => snapshot.inventory.retain(|_| rng.bool()),
        3 => snapshot.flags.retain(|_| rng.bool()),
        4 => snapshot.used_hotspots.retain(|_| rng.bool()),
        _ => snapshot.room = any(Kind::Room, rng).unwrap(),
    }
    snapshot.resolve(scene).state
}

#[test]
fn games_with_arbitrary_logic_match_brute_force() {
    for_games(600, tangles(), |draft, rng| check(&draft, rng));
}

#[test]
fn games_with_overlapping_hotspots_match_brute_force() {
    let check_with_overlaps = |mut draft: Draft, rng: &mut Rng| {
        overlap(&mut draft, rng);
        check(&draft, rng);
    };
    for_games(560, tangles(), check_with_overlaps);
    for_games(40, adventures(3, 1), check_with_overlaps);
}

/// These have counters and things with many places, whose flags the diagrams take for one variable.
#[test]
fn small_puzzles_with_stray_edits_match_brute_force() {
    for (_, make, [size, ..]) in PUZZLES {
        for seed in 0..case_count(4) {
            let mut rng = Rng::with_seed(seed.into());
            let mut draft = make(size);
            for _ in 0..seed % 3 {
                mutate(&mut draft, &mut rng);
            }
            check(&draft, &mut rng);
        }
    }
}

/// The prover simplifies these games most, and a stray edit or two tests where each of its rules must hold back.
#[test]
fn small_adventures_with_stray_edits_match_brute_force() {
    for_games(120, adventures(4, 1), |mut draft, rng| {
        for _ in 0..rng.usize(..4) {
            mutate(&mut draft, rng);
        }
        check(&draft, rng);
    });
}

/// How the proofs of some games went, with only some techniques.
#[derive(Debug, Default)]
struct Tally {
    games: usize,
    complete: usize,
    sound: usize,
    traps: usize,
    unreachable: usize,
    endings: usize,
}

/// The techniques may not finish, but what they claim must be true. The host's clock counts work, so they get equally far
/// on any machine.
fn check_alone(techniques: &'static [TechniqueKind]) -> Tally {
    let mut tally = Tally::default();
    for_games(100, tangles(), |mut draft, rng| {
        if rng.bool() {
            overlap(&mut draft, rng);
        }
        let scene = draft.validate().unwrap();
        let goals = Goals::every_ending(&scene);
        let truth = Listing::new(&scene, State::new(&scene), &goals);
        let limits = Limits { time: Duration::from_millis(100), techniques, ..Limits::bare() };
        let report = Arc::new(Judge::new(scene.clone(), goals).unwrap()).prove(&limits, &|_| ()).report();

        let traps: BTreeSet<Step> = report.dead_ends.iter().filter_map(|found| found.step).collect();
        assert!(traps.is_subset(&truth.points_of_no_return()));
        if report.has_all_dead_ends && truth.progress[0] == Progress::Winnable {
            assert_eq!(traps, truth.points_of_no_return());
        }
        if report.verdict != Verdict::Undecided {
            assert_eq!(report.verdict == Verdict::DeadEnd, truth.progress.contains(&Progress::Stuck));
        }
        let unreachable = truth.unreachable();
        let listed: BTreeSet<_> = report.unreachable.iter().map(|found| found.thing).collect();
        assert!(if report.open_steps == 0 { listed == unreachable } else { listed.is_subset(&unreachable) });
        for found in report.endings.iter().filter(|found| found.reachable.is_some()) {
            assert_eq!(found.reachable, Some(!unreachable.contains(&found.ending.into())));
        }
        tally.games += 1;
        tally.complete += usize::from(report.complete);
        tally.sound += usize::from(report.verdict == Verdict::Sound);
        tally.traps += traps.len();
        tally.unreachable += listed.len();
        tally.endings += report.endings.iter().filter(|found| found.route.is_some()).count();
    });
    tally
}

#[test]
fn listing_alone_settles_every_small_game() {
    let tally = check_alone(&[TechniqueKind::Listing, TechniqueKind::FollowUp]);
    assert_eq!(tally.complete, tally.games, "{tally:?}");
}

#[test]
fn diagrams_alone_settle_every_small_game() {
    let tally = check_alone(&[TechniqueKind::Diagrams, TechniqueKind::FollowUp]);
    assert_eq!(tally.complete, tally.games, "{tally:?}");
}

#[test]
fn search_alone_claims_nothing_false() {
    let tally = check_alone(&[TechniqueKind::Search, TechniqueKind::FollowUp]);
    assert!(tally.endings > 10 && tally.unreachable > 10, "{tally:?}");
}

#[test]
fn trap_hunting_claims_nothing_false() {
    let tally = check_alone(&[TechniqueKind::Search, TechniqueKind::TrapHunting]);
    assert!(tally.traps > 10, "{tally:?}");
}

#[test]
fn the_worst_case_claims_nothing_false() {
    let tally = check_alone(&[TechniqueKind::Search, TechniqueKind::WorstCase]);
    assert!(tally.sound > 10, "{tally:?}");
}

#[test]
fn tours_alone_claim_nothing_false() {
    let tally = check_alone(&[TechniqueKind::Tours]);
    assert!(tally.endings > 10, "{tally:?}");
}

#[test]
fn pairs_alone_claim_nothing_false_and_rule_out_more_than_the_relaxed_game() {
    let tally = check_alone(&[TechniqueKind::Pairs]);
    assert!(tally.unreachable > check_alone(&[]).unreachable, "{tally:?}");
}
