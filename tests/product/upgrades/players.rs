//! The patch verdict by definition: every save that every release's players can hold, listed one by one.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use sceneproof::engine::game::State;
use sceneproof::engine::proof::Goals;
use sceneproof::engine::revision::Fate;
use sceneproof::engine::scene::{EndingIx, Kind, Scene, Step, Thing};
use sceneproof::engine::upgrade::History;

use crate::brute_force::lands;

/// A game with more states is passed over.
const MOST_STATES: usize = 4000;

type Key = (Thing, Option<Thing>, Vec<Thing>);

/// All that can be played from some states of one revision.
pub struct Players {
    scene: Arc<Scene>,
    /// The history that tells states apart.
    tracked: HashSet<Thing>,
    numbers: HashMap<Key, usize>,
    pub states: Vec<State>,
    edges: Vec<(usize, Step, usize)>,
    /// For each state, the winning endings that a pointer can get to.
    wins: Vec<BTreeSet<EndingIx>>,
}

impl Players {
    pub fn new(scene: &Arc<Scene>, goals: &Goals, tracked: HashSet<Thing>, starts: Vec<State>) -> Option<Self> {
        let mut all = Self {
            scene: scene.clone(),
            tracked,
            numbers: HashMap::new(),
            states: vec![],
            edges: vec![],
            wins: vec![],
        };
        for start in starts {
            all.enter(start);
        }
        let mut next = 0;
        while let Some(state) = all.states.get(next).cloned() {
            for step in state.steps_here(scene) {
                if let Some(after) = state.clone().then(scene, &[step]) {
                    let number = all.enter(after);
                    all.edges.push((next, step, number));
                }
            }
            next += 1;
            if all.states.len() > MOST_STATES {
                return None;
            }
        }
        let mut entering = vec![vec![]; all.states.len()];
        for &(from, _, to) in all.edges.iter().filter(|&&(from, step, _)| lands(scene, &all.states[from], step)) {
            entering[to].push(from);
        }
        all.wins = vec![BTreeSet::new(); all.states.len()];
        for ending in goals.endings() {
            let mut open: Vec<usize> =
                (0..all.states.len()).filter(|&it| all.states[it].ending() == Some(ending)).collect();
            while let Some(number) = open.pop() {
                if all.wins[number].insert(ending) {
                    open.extend(&entering[number]);
                }
            }
        }
        Some(all)
    }

    fn key(&self, state: &State) -> Key {
        let counts = |thing: &Thing| {
            let is_one_shot = thing.as_step().is_some_and(|step| self.scene.rule(step).once);
            is_one_shot || matches!(thing.kind(), Kind::Item | Kind::Flag) || self.tracked.contains(thing)
        };
        let within = state.node().map(Thing::from).or(state.ending().map(Thing::from));
        (state.room().into(), within, state.contents(&self.scene).filter(counts).collect())
    }

    fn enter(&mut self, state: State) -> usize {
        *self.numbers.entry(self.key(&state)).or_insert_with(|| {
            self.states.push(state);
            self.states.len() - 1
        })
    }

    pub fn wins_of(&self, state: &State) -> &BTreeSet<EndingIx> {
        &self.wins[self.numbers[&self.key(state)]]
    }

    pub fn healthy(&self) -> impl Iterator<Item = &State> {
        self.states.iter().filter(|state| !self.wins_of(state).is_empty())
    }

    pub fn traps(&self) -> BTreeSet<Step> {
        let loses = |&&(from, _, to): &&(usize, Step, usize)| {
            !self.wins[from].is_empty() && self.wins[to].is_empty() && self.states[to].ending().is_none()
        };
        self.edges.iter().filter(loses).map(|&(_, step, _)| step).collect()
    }

    /// What is ever entered, taken or held.
    pub fn met(&self) -> BTreeSet<Thing> {
        let taken = self.edges.iter().map(|&(_, step, _)| step.into());
        let held = self.numbers.keys().flat_map(|(room, within, things)| {
            let switches = things.iter().filter(|thing| matches!(thing.kind(), Kind::Item | Kind::Flag));
            switches.chain([room]).chain(within).copied()
        });
        taken.chain(held).collect()
    }
}

/// For each revision, the lines and choices whose record may matter to a later one.
fn tracked(history: &History, scenes: &[Arc<Scene>]) -> Vec<HashSet<Thing>> {
    let mut tracked = vec![HashSet::new(); scenes.len()];
    for era in (0..scenes.len() - 1).rev() {
        let old = &scenes[era];
        for later in era + 1..scenes.len() {
            let patch = history.patch(old, &scenes[later]);
            let matters = |&thing: &Thing| match patch.bridge().fate(thing) {
                Fate::Kept(now) => {
                    let is_one_shot = now.as_step().is_some_and(|step| scenes[later].rule(step).once);
                    let owner = scenes[later].owner_of(now);
                    is_one_shot || [Some(now), owner].iter().flatten().any(|it| tracked[later].contains(it))
                }
                fate => fate != Fate::Gone,
            };
            let named = patch.written.iter().flat_map(|rule| &rule.conditions).filter_map(|it| it.thing()?.find(old));
            let found: Vec<Thing> = old.everything().filter(matters).chain(named).collect();
            tracked[era].extend(found);
        }
    }
    tracked
}

/// The players of each revision: those who began in it, and those who migrated into it.
pub fn all_players(history: &History, scenes: &[Arc<Scene>]) -> Option<Vec<Players>> {
    let mut all: Vec<Players> = Vec::new();
    for (scene, tracked) in scenes.iter().zip(tracked(history, scenes)) {
        let mut starts = vec![State::new(scene)];
        for earlier in &all {
            let upgrade = history.upgrade_between(&earlier.scene, scene);
            let upgraded = earlier.states.iter().map(|state| upgrade.apply(state));
            starts.extend(upgraded.filter(|it| !it.has_conflict()).map(|it| it.state));
        }
        all.push(Players::new(scene, history.judge_of(scene).goals(), tracked, starts)?);
    }
    Some(all)
}

#[derive(Debug, PartialEq, Eq)]
pub struct Truth {
    pub is_safe: bool,
    pub closed_endings: BTreeSet<EndingIx>,
}

/// `players` are those of the old revision.
pub fn truth(history: &History, players: &Players) -> Option<Truth> {
    let new = history.scene();
    let goals = history.judge().goals();
    let upgrade = history.upgrade(&players.scene);
    let (refused, migrating): (Vec<_>, Vec<_>) =
        players.healthy().map(|state| (state, upgrade.apply(state))).partition(|(_, it)| it.has_conflict());
    let migrated =
        Players::new(new, goals, HashSet::new(), migrating.iter().map(|(_, it)| it.state.clone()).collect())?;
    let new_games = Players::new(new, goals, HashSet::new(), vec![State::new(new)])?;
    let mut known_traps = new_games.traps();
    known_traps.extend(players.traps().into_iter().filter_map(|step| upgrade.kept(step.into())?.as_step()));
    let mut closed_endings = BTreeSet::new();
    for (before, after) in &migrating {
        let could = players.wins_of(before).iter().filter_map(|&ending| upgrade.kept(ending.into()));
        let could: Vec<Thing> = could.collect();
        let lost = new_games.wins[0].difference(migrated.wins_of(&after.state));
        closed_endings.extend(lost.filter(|&&ending| could.contains(&ending.into())));
    }
    let is_safe = refused.is_empty()
        && migrating.iter().all(|(_, after)| !migrated.wins_of(&after.state).is_empty())
        && migrated.traps().is_subset(&known_traps);
    Some(Truth { is_safe, closed_endings })
}
