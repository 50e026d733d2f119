//! Runs a property on generated cases, and shrinks a case that fails.

use std::cell::RefCell;

use fastrand::Rng;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestError, TestRunner};
use sceneproof::engine::scene::Draft;

use super::{Adventure, Game, tangles};

/// Enough to try to lower every byte of a game's plan.
const MOST_SHRINK_STEPS: u32 = 20_000;

/// How many cases a property gets: `GAMES` if that is set, for a longer run.
pub fn case_count(usual: u32) -> u32 {
    std::env::var("GAMES").map_or(usual, |count| count.parse().unwrap())
}

/// `property` fails by panicking. The cases are the same in each run, unless `SEED` is set to another number.
#[track_caller]
pub fn for_all<S: Strategy>(usual: u32, cases: S, property: impl FnMut(S::Value)) {
    if let Err(failure) = smallest_failure(case_count(usual), cases, property) {
        panic!("{failure}");
    }
}

/// Like [`for_all`], with a source for the random choices that the property makes in its game.
#[track_caller]
pub fn for_games(usual: u32, games: impl Strategy<Value = Game>, mut property: impl FnMut(Draft, &mut Rng)) {
    let cases = (games, any::<u64>().no_shrink());
    for_all(usual, cases, |(Game(draft), seed)| property(draft, &mut Rng::with_seed(seed)));
}

pub fn smallest_failure<S: Strategy>(
    count: u32,
    cases: S,
    property: impl FnMut(S::Value),
) -> Result<(), TestError<S::Value>> {
    let config = Config {
        cases: count,
        rng_seed: RngSeed::Fixed(std::env::var("SEED").map_or(0, |seed| seed.parse().unwrap())),
        max_shrink_iters: MOST_SHRINK_STEPS,
        failure_persistence: None,
        ..Config::default()
    };
    let property = RefCell::new(property);
    TestRunner::new(config).run(&cases, |case| {
        property.borrow_mut()(case);
        Ok(())
    })
}

/// Well-made games of a few rooms. They shrink in size only.
pub fn adventures(most_rooms: usize, chatter: usize) -> impl Strategy<Value = Game> {
    let shape = (2..=most_rooms, 1..=3_usize, any::<u64>().no_shrink());
    shape.prop_map(move |(rooms, chapter_rooms, seed)| {
        Game(Adventure { chapter_rooms, chatter, ..Adventure::new(rooms, seed) }.draft())
    })
}

/// Games whose states can all be listed: mostly tangles, and some adventures.
pub fn small_games() -> impl Strategy<Value = Game> {
    prop_oneof![7 => tangles(), 1 => adventures(2, 1)]
}
