//! The answers by definition: every state of a small game, listed through `game` alone.

use std::collections::{BTreeSet, HashMap};

use sceneproof::engine::game::State;
use sceneproof::engine::proof::{Goals, Progress};
use sceneproof::engine::scene::{EndingIx, Kind, NodeIx, Scene, Step, Thing};

/// All that decides the future. History that no rule reads is left out, or there would be too many states.
type Key = Vec<bool>;

/// Whether the game's own hit test finds the step anywhere. If it does, it does so where two edges cross.
pub fn lands(scene: &Scene, state: &State, step: Step) -> bool {
    let Step::Click(hotspot) = step else { return true };
    let is_hit = |x: f32, y: f32| state.hotspot_at(scene, x, y) == Some(hotspot);
    let [left, top, ..] = scene.hotspot(hotspot).rect.edges();
    let edges = || scene.room(state.room()).hotspots.iter().map(|other| other.rect.edges());
    let across = || edges().flat_map(|[left, _, right, _]| [left, right]);
    let down = || edges().flat_map(|[_, top, _, bottom]| [top, bottom]);
    is_hit(left, top) || across().any(|x| down().any(|y| is_hit(x, y)))
}

/// Whether a pointer can play the route.
pub fn all_land(scene: &Scene, start: &State, route: &[Step]) -> bool {
    let mut state = start.clone();
    for &step in route {
        if !lands(scene, &state, step) {
            return false;
        }
        state.take(scene, step).unwrap();
    }
    true
}

pub struct Listing<'a> {
    scene: &'a Scene,
    one_shots: Vec<Step>,
    numbers: HashMap<(Key, Option<NodeIx>), usize>,
    pub states: Vec<State>,
    /// The fewest steps to each state.
    pub depths: Vec<usize>,
    pub edges: Vec<(usize, Step, usize)>,
    pub progress: Vec<Progress>,
}

impl<'a> Listing<'a> {
    pub fn new(scene: &'a Scene, start: State, goals: &Goals) -> Self {
        Self::tracking(scene, start, goals, Vec::new())
    }

    /// Also tells states apart by whether they have taken these steps.
    pub fn tracking(scene: &'a Scene, start: State, goals: &Goals, steps: Vec<Step>) -> Self {
        let one_shots = scene.steps().filter(|&step| scene.rule(step).once).chain(steps).collect();
        let mut all = Self {
            scene,
            one_shots,
            numbers: HashMap::new(),
            states: vec![],
            depths: vec![],
            edges: vec![],
            progress: vec![],
        };
        all.enter(start, 0);
        let mut next = 0;
        while let Some(state) = all.states.get(next).cloned() {
            for step in state.steps_here(scene) {
                let mut after = state.clone();
                if after.take(scene, step).is_ok() {
                    let number = all.enter(after, all.depths[next] + 1);
                    all.edges.push((next, step, number));
                }
            }
            next += 1;
        }
        let at_first = |state: &State| {
            state
                .ending()
                .map_or(Progress::Stuck, |end| if goals.wins(end) { Progress::Finished } else { Progress::Lost })
        };
        all.progress = all.states.iter().map(at_first).collect();
        let mut entering = vec![vec![]; all.states.len()];
        for &(from, step, to) in &all.edges {
            if lands(scene, &all.states[from], step) {
                entering[to].push(from);
            }
        }
        let mut open: Vec<usize> =
            (0..all.states.len()).filter(|&number| all.progress[number] == Progress::Finished).collect();
        while let Some(number) = open.pop() {
            for &from in &entering[number] {
                if all.progress[from] == Progress::Stuck {
                    all.progress[from] = Progress::Winnable;
                    open.push(from);
                }
            }
        }
        all
    }

    fn key(&self, state: &State) -> (Key, Option<NodeIx>) {
        let things =
            [Kind::Room, Kind::Item, Kind::Flag, Kind::Ending].into_iter().flat_map(|kind| self.scene.things(kind));
        (
            things
                .chain(self.one_shots.iter().map(|&step| step.into()))
                .map(|thing| state.has(self.scene, thing))
                .collect(),
            state.node(),
        )
    }

    fn enter(&mut self, state: State, depth: usize) -> usize {
        *self.numbers.entry(self.key(&state)).or_insert_with(|| {
            self.states.push(state);
            self.depths.push(depth);
            self.states.len() - 1
        })
    }

    pub fn number_of(&self, state: &State) -> usize {
        self.numbers[&self.key(state)]
    }

    pub fn points_of_no_return(&self) -> BTreeSet<Step> {
        let loses = |&&(from, _, to): &&(usize, Step, usize)| {
            (self.progress[from], self.progress[to]) == (Progress::Winnable, Progress::Stuck)
        };
        self.edges.iter().filter(loses).map(|&(_, step, _)| step).collect()
    }

    /// The endings that the first state can reach by clicks that land.
    pub fn endings_by_pointer(&self) -> BTreeSet<EndingIx> {
        let mut leaving = vec![vec![]; self.states.len()];
        for &(from, step, to) in &self.edges {
            leaving[from].push((step, to));
        }
        let mut seen = BTreeSet::from([0]);
        let mut open = vec![0];
        while let Some(from) = open.pop() {
            for &(step, to) in &leaving[from] {
                if lands(self.scene, &self.states[from], step) && seen.insert(to) {
                    open.push(to);
                }
            }
        }
        seen.into_iter().filter_map(|number| self.states[number].ending()).collect()
    }

    pub fn unreachable(&self) -> BTreeSet<Thing> {
        let scene = self.scene;
        let is_met = |thing: Thing| match thing {
            Thing::Node(node) => self.states.iter().any(|state| state.node() == Some(node)),
            Thing::Hotspot(_) | Thing::Choice(_) => self.edges.iter().any(|&(_, step, _)| thing == step.into()),
            _ => self.states.iter().any(|state| state.has(scene, thing)),
        };
        let kinds = [Kind::Room, Kind::Hotspot, Kind::Item, Kind::Flag, Kind::Node, Kind::Choice, Kind::Ending];
        kinds.into_iter().flat_map(|kind| scene.things(kind)).filter(|&thing| !is_met(thing)).collect()
    }
}
