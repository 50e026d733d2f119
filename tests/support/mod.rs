//! Seeded games and play, shared by the tests and the benchmark.

mod adventure;
mod mutate;
mod parts;
mod property;
mod puzzles;
mod restructure;
mod tangles;

pub use adventure::{Adventure, Fault};
use fastrand::Rng;
pub use mutate::{mutate, overlap};
pub use property::{adventures, case_count, for_all, for_games, small_games, smallest_failure};
pub use puzzles::PUZZLES;
pub use restructure::restructure;
use sceneproof::engine::game::State;
use sceneproof::engine::scene::{Scene, Step};
pub use tangles::{Game, tangles};

/// A step that can be taken now, at random.
pub fn any_step(scene: &Scene, state: &State, rng: &mut Rng) -> Option<Step> {
    rng.choice(state.steps_here(scene).filter(|&step| state.check(scene, step).is_ok()).collect::<Vec<_>>())
}

/// The state after up to `steps` random steps from a new game.
pub fn wander(scene: &Scene, steps: usize, rng: &mut Rng) -> State {
    let mut state = State::new(scene);
    for _ in 0..steps {
        let Some(step) = any_step(scene, &state, rng) else { break };
        assert_eq!(state.take(scene, step), Ok(()));
    }
    state
}
