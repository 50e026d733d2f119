//! Saves of the old revision that a rule is tried on before it is proved.

use std::collections::HashSet;

use fastrand::Rng;

use crate::engine::game::State;
use crate::engine::proof::{LazyJudge, Outlook, Progress, Stopwatch};
use crate::engine::scene::{Scene, Step, Thing};

/// A game with at most this many states has them all as samples.
const MOST_LISTED: usize = 600;
/// Of a larger game: how many points of a winning route are taken, and how far a player strays from each.
const STOPS: usize = 24;
const LONGEST_DETOUR: usize = 60;

/// States that can be won, the earliest first. `changed` are the steps that the patch touches.
pub fn collect(scene: &Scene, judge: &LazyJudge, changed: &HashSet<Step>, time: &Stopwatch) -> Vec<State> {
    let mut states = every_state(scene, changed).unwrap_or_else(|| along_a_win(scene, judge, changed, time));
    states.retain(|state| is_healthy(judge, state, time));
    states
}

pub fn is_healthy(judge: &LazyJudge, state: &State, time: &Stopwatch) -> bool {
    matches!(judge.progress(state, &time.share(0.02)), Progress::Winnable | Progress::Finished)
}

fn open_steps(scene: &Scene, state: &State) -> Vec<Step> {
    state.steps_here(scene).filter(|&step| state.check(scene, step).is_ok()).collect()
}

/// Whether having the thing can make a difference, or may be why the patch breaks a save.
pub fn matters(scene: &Scene, changed: &HashSet<Step>, thing: Thing) -> bool {
    match thing.as_step() {
        Some(step) => scene.rule(step).once || changed.contains(&step),
        None => !matches!(thing, Thing::Node(_)),
    }
}

/// `None` if there are too many. History that doesn't matter makes no new state.
fn every_state(scene: &Scene, changed: &HashSet<Step>) -> Option<Vec<State>> {
    let key = |state: &State| {
        let things: Vec<Thing> = state.contents(scene).filter(|&thing| matters(scene, changed, thing)).collect();
        (state.room(), state.node(), state.ending(), things)
    };
    let mut states = vec![State::new(scene)];
    let mut seen = HashSet::from([key(&states[0])]);
    let mut next = 0;
    while let Some(state) = states.get(next).cloned() {
        let after = open_steps(scene, &state).into_iter().filter_map(|step| state.clone().then(scene, &[step]));
        states.extend(after.filter(|after| seen.insert(key(after))));
        if states.len() > MOST_LISTED {
            return None;
        }
        next += 1;
    }
    Some(states)
}

/// Stops on a winning route, at even distances and on both sides of each changed step, each with a detour.
fn along_a_win(scene: &Scene, judge: &LazyJudge, changed: &HashSet<Step>, time: &Stopwatch) -> Vec<State> {
    let mut state = State::new(scene);
    let route = match judge.get().map(|judge| judge.outlook(&state, &time.share(0.1))) {
        Some(Outlook::Winnable(route)) => route,
        _ => Vec::new(),
    };
    let mut rng = Rng::with_seed(0);
    let mut states = Vec::new();
    let mut unmet = changed.clone();
    let mut follows_a_change = false;
    for (position, &step) in route.iter().enumerate() {
        let is_change = unmet.remove(&step);
        if is_change || follows_a_change || position % route.len().div_ceil(STOPS) == 0 {
            states.push(state.clone());
            states.push(detour(scene, state.clone(), &mut rng));
        }
        follows_a_change = is_change;
        state.take(scene, step).ok();
    }
    states.push(state);
    states
}

/// Takes random steps, passing by the scenery.
fn detour(scene: &Scene, mut state: State, rng: &mut Rng) -> State {
    for _ in 0..rng.usize(1..=LONGEST_DETOUR) {
        let mut steps = open_steps(scene, &state);
        steps.retain(|&step| scene.mentions(step).next().is_some() || matches!(step, Step::Choose(_)));
        let Some(step) = rng.choice(steps) else { break };
        state.take(scene, step).ok();
    }
    state
}
