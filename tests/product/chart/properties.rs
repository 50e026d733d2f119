//! The chart against brute force. `GAMES` sets how many games.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use fastrand::Rng;
use proptest::prop_oneof;
use serde_json::{Value, json};

use crate::brute_force::{Listing, all_land, lands};
use crate::proof_properties::follow;
use crate::support::{Adventure, Fault, adventures, any_step, for_games, mutate, overlap, small_games};
use sceneproof::engine::chart::{Chart, Detail, Folds, Picture, Piece};
use sceneproof::engine::game::State;
use sceneproof::engine::graph::Route;
use sceneproof::engine::proof::{Dependencies, Goals, Judge, LazyJudge, Limits, Precedence, Premises, Standing};
use sceneproof::engine::scene::{Draft, Scene, Step, Target};
use sceneproof::jobs;

/// What play can do, read from the list of all states.
struct Truth<'a> {
    scene: &'a Scene,
    goals: &'a Goals,
    all: Listing<'a>,
    /// For each state: each step, the state that it leads to, and whether a click lands on it.
    leaving: Vec<Vec<(Step, usize, bool)>>,
}

impl<'a> Truth<'a> {
    fn new(scene: &'a Scene, goals: &'a Goals) -> Self {
        let all = Listing::new(scene, State::new(scene), goals);
        let mut leaving = vec![Vec::new(); all.states.len()];
        for &(from, step, to) in &all.edges {
            leaving[from].push((step, to, lands(scene, &all.states[from], step)));
        }
        Self { scene, goals, all, leaving }
    }

    fn states(&self, mut open: Vec<usize>, without: &[Step], by_pointer: bool) -> BTreeSet<usize> {
        let mut seen = BTreeSet::new();
        while let Some(state) = open.pop() {
            if seen.insert(state) {
                let ways = self.leaving[state]
                    .iter()
                    .filter(|(step, _, lands)| !without.contains(step) && (*lands || !by_pointer));
                open.extend(ways.map(|&(_, to, _)| to));
            }
        }
        seen
    }

    /// The steps that become open to a player who starts at one of the states, and never takes those `without`.
    fn steps(&self, starts: Vec<usize>, without: &[Step]) -> BTreeSet<Step> {
        let states = self.states(starts, without, false);
        states.into_iter().flat_map(|state| &self.leaving[state]).map(|&(step, ..)| step).collect()
    }

    fn can_win(&self, without: &[Step]) -> bool {
        let wins = |state: usize| self.all.states[state].ending().is_some_and(|ending| self.goals.wins(ending));
        self.states(vec![0], without, true).into_iter().any(wins)
    }

    /// For each of the steps: whether it is required, and which of the others it comes after.
    fn order(&self, steps: &[Step]) -> Vec<(bool, BTreeSet<usize>)> {
        let open_without: Vec<BTreeSet<Step>> = steps.iter().map(|&step| self.steps(vec![0], &[step])).collect();
        let before = |step: Step| (0..steps.len()).filter(|&other| !open_without[other].contains(&step)).collect();
        steps.iter().map(|&step| (!self.can_win(&[step]), before(step))).collect()
    }

    /// Whatever is claimed is true. What is called complete lacks nothing.
    fn check(&self, found: &Dependencies) {
        let steps: Vec<Step> = found.steps.iter().map(|found| found.step).collect();
        let order = self.order(&steps);
        let possible = self.steps(vec![0], &[]);
        assert!(found.is_winnable.is_none_or(|is_winnable| is_winnable == self.can_win(&[])));
        for (entry, (is_required, before)) in found.steps.iter().zip(&order) {
            let id = self.scene.whole_id(entry.step);
            let is_nearest = |earlier: &usize| !before.iter().any(|&between| order[between].1.contains(earlier));
            assert!(possible.contains(&entry.step), "{id}");
            assert!(entry.required.is_none_or(|required| required == *is_required), "{id}");
            assert!(entry.after.iter().all(|earlier| before.contains(earlier)), "{id}");
            assert!(entry.after.iter().all(|it| is_nearest(it) || entry.maybe_not_nearest.contains(it)), "{id}");
            for set in &entry.either {
                let without: Vec<Step> = set.iter().map(|&position| steps[position]).collect();
                assert!(!self.steps(vec![0], &without).contains(&entry.step), "{id}");
            }
            if found.complete {
                assert_eq!(entry.after, Vec::from_iter(before.iter().copied().filter(is_nearest)), "{id}");
                assert!(entry.required.is_some() && entry.maybe_not_nearest.is_empty(), "{id}");
            }
        }
        if found.complete {
            let ends = |step: &&Step| matches!(self.scene.rule(**step).target, Target::End(_));
            assert!(possible.iter().filter(ends).all(|step| steps.contains(step)));
        }
    }
}

fn judged(draft: &Draft, rng: &mut Rng) -> Arc<Judge> {
    let scene = draft.validate().unwrap();
    let goals = if rng.bool() { Goals::every_ending(&scene) } else { Goals::only(rng.choice(scene.all())) };
    Arc::new(Judge::new(scene, goals).unwrap())
}

fn complete(judge: &Arc<Judge>) -> Dependencies {
    let found = judge.dependencies(&Premises::default(), None, &Limits { threads: 2, ..Limits::default() }, &|_| ());
    assert!(found.complete);
    found
}

/// The game in which the steps that aren't listed have no effects.
fn with_effects_only_of(scene: &Scene, listed: &[Step]) -> Arc<Scene> {
    let mut text: Value = serde_json::from_str(&scene.draft().to_text()).unwrap();
    for step in scene.steps().filter(|step| !listed.contains(step)) {
        let path = scene.path_of(step.into()).to_string();
        let pointer = path.replace("$.", "/").replace(['.', '['], "/").replace(']', "");
        text.pointer_mut(&pointer).unwrap()["effects"] = json!([]);
    }
    Scene::parse(&text.to_string()).unwrap()
}

fn check(draft: &Draft, rng: &mut Rng) {
    let judge = judged(draft, rng);
    let scene = judge.scene();
    let truth = Truth::new(scene, judge.goals());
    let found = complete(&judge);
    truth.check(&found);

    // With what the proof has found, the points of no return are listed too.
    let premises = Premises::of(&judge.prove(&Limits::default(), &|_| ()).report());
    let with_traps = judge.dependencies(&premises, Some(&found), &Limits::default(), &|_| ());
    assert!(with_traps.complete && premises.traps.iter().all(|&trap| with_traps.position_of(trap).is_some()));
    truth.check(&with_traps);

    // What is left out makes no difference to what is listed.
    let listed: Vec<Step> = found.steps.iter().map(|found| found.step).collect();
    let bare = with_effects_only_of(scene, &listed);
    assert_eq!(Truth::new(&bare, judge.goals()).order(&listed), truth.order(&listed));

    // Work that is cut short claims less, and can be taken up again.
    let limits = Limits { time: Duration::from_micros(rng.u64(..3000)), ..Limits::bare() };
    let on_the_way = Mutex::new(Vec::new());
    let cut_short =
        judge.dependencies(&Premises::default(), None, &limits, &|so_far| on_the_way.lock().unwrap().push(so_far));
    for so_far in on_the_way.into_inner().unwrap().iter().chain([&cut_short]) {
        truth.check(so_far);
    }
    assert_eq!(
        judge.dependencies(&Premises::default(), Some(&cut_short), &Limits::default(), &|_| ()).steps,
        found.steps
    );
}

#[test]
fn the_chart_matches_brute_force() {
    for_games(300, small_games(), |draft, rng| check(&draft, rng));
}

#[test]
fn the_chart_of_a_damaged_or_covered_game_matches_brute_force() {
    for_games(100, small_games(), |mut draft, rng| {
        overlap(&mut draft, rng);
        check(&draft, rng);
    });
    for_games(20, adventures(2, 1), |mut draft, rng| {
        mutate(&mut draft, rng);
        check(&draft, rng);
    });
}

#[test]
fn the_two_questions_match_brute_force() {
    for_games(200, small_games(), |mut draft, rng| {
        if rng.bool() {
            overlap(&mut draft, rng);
        }
        let judge = judged(&draft, rng);
        let scene = judge.scene();
        let truth = Truth::new(scene, judge.goals());
        let start = State::new(scene);
        let steps: Vec<Step> = scene.steps().collect();
        let [first, second] = rng.choose_multiple(steps, 2)[..] else { return };

        let win = judge.win_without(first, &Limits::default()).unwrap();
        assert_eq!(win.is_some(), truth.can_win(&[first]));
        if let Some(route) = win {
            assert!(!route.contains(&first) && all_land(scene, &start, &route));
            assert!(judge.goals().wins(follow(scene, &start, &route).ending().unwrap()));
        }

        let ways = truth.states(vec![0], &[second], false).into_iter().flat_map(|state| &truth.leaving[state]);
        let after_first: Vec<usize> = ways.filter(|(step, ..)| *step == first).map(|&(_, to, _)| to).collect();
        let can_go_on = truth.steps(after_first.clone(), &[second]).contains(&second);
        let (route, last) = match judge.precedence(first, second, &Limits::default()).unwrap() {
            Precedence::Impossible => return assert!(after_first.is_empty()),
            Precedence::OnlyInstead(route) => (route, first),
            Precedence::Possible(route) => (route, second),
        };
        follow(scene, &start, &route);
        assert_eq!((route.last(), last == second), (Some(&last), can_go_on));
        assert!(route.contains(&first) && !route[..route.len() - 1].contains(&second));
    });
}

#[test]
fn what_is_called_done_open_or_closed_is_so() {
    for_games(200, small_games(), |draft, rng| {
        let judge = judged(&draft, rng);
        let scene = judge.scene();
        let truth = Truth::new(scene, judge.goals());
        let found = complete(&judge);
        let mut state = State::new(scene);
        let mut played = Vec::new();
        for _ in 0..rng.usize(..20) {
            let Some(step) = any_step(scene, &state, rng) else { break };
            state.take(scene, step).unwrap();
            played.push(step);
        }
        let ahead = truth.steps(vec![truth.all.number_of(&state)], &[]);
        let known_steps = if rng.bool() { played.as_slice() } else { &[] };
        for (entry, standing) in found.steps.iter().zip(found.standings(&state, known_steps)) {
            match standing {
                Standing::Done => assert!(played.contains(&entry.step)),
                Standing::Open => assert!(ahead.contains(&entry.step)),
                Standing::NotYet => assert!(state.check(scene, entry.step).is_err()),
                Standing::Closed => assert!(!ahead.contains(&entry.step)),
            }
            assert!(standing == Standing::Done || !known_steps.contains(&entry.step));
        }
    });
}

#[test]
fn a_game_in_chapters_has_an_act_for_each_and_no_small_talk() {
    for fault in [None, Some(Fault::OpenGate), Some(Fault::Waste)] {
        let scene = Adventure { fault, ..Adventure::new(60, 3) }.draft().validate().unwrap();
        let judge = LazyJudge::new(scene.clone(), Goals::every_ending(&scene));
        let chart: Chart = jobs::chart::chart(&judge, &Premises::default(), None, &Limits::default(), &|_| ());
        assert!(chart.found.complete && chart.acts.len() >= 3, "{}", chart.acts.len());
        assert!(chart.steps().len() * 5 < scene.steps().count());
        assert_eq!(chart.stages.widths.iter().sum::<usize>(), chart.steps().len());
        assert!(chart.bottlenecks.iter().all(|neck| chart.chain.contains(neck)));
    }
}

/// Each arrow into a box stands for something proved about a step in it, and all of them point down within an act.
#[test]
fn every_arrow_of_a_picture_is_proved_however_it_is_folded() {
    for_games(100, prop_oneof![20 => small_games(), 4 => adventures(8, 1), 1 => adventures(40, 1)], |draft, rng| {
        let scene = draft.validate().unwrap();
        let judge = LazyJudge::new(scene.clone(), Goals::every_ending(&scene));
        let chart = Arc::new(jobs::chart::chart(&judge, &Premises::default(), None, &Limits::default(), &|_| ()));
        let folds = Folds {
            acts: (0..chart.acts.len()).filter(|_| rng.bool()).collect(),
            detail: rng.choice([Detail::Backbone, Detail::Main, Detail::Everything]).unwrap(),
        };
        let picture = Picture::of(chart.clone(), folds, None);
        let layout = &picture.layout;
        for (link, route) in layout.graph.links.iter().zip(&layout.routes) {
            let boxes = |steps: &[usize]| BTreeSet::from_iter(steps.iter().map(|&step| picture.box_of[step].unwrap()));
            let sources = match &picture.pieces[link.from] {
                Piece::Either(sources) => sources.iter().copied().collect(),
                Piece::Opening(act) => boxes(chart.acts[act - 1].closed_by.as_slice()),
                _ => BTreeSet::from([link.from]),
            };
            let is_proved = |&step: &usize| {
                let found = &chart.steps()[step];
                let mut sets = found.after.chunks(1).chain(found.either.iter().map(Vec::as_slice));
                let is_shown = |step: &usize| picture.box_of[*step].is_some();
                is_shown(&step) && sets.any(|set| set.iter().all(is_shown) && boxes(set) == sources)
            };
            match &picture.pieces[link.to] {
                Piece::Either(sources) => assert!(sources.contains(&link.from)),
                Piece::Opening(act) => assert_eq!(boxes(chart.acts[act - 1].closed_by.as_slice()), sources),
                _ => assert!(link.from == 0 || picture.steps_in(link.to).iter().any(is_proved)),
            }
            let [from, to] = [link.from, link.to].map(|node| layout.graph.nodes[node].region);
            assert!(from != to || layout.boxes[link.from].bottom < layout.boxes[link.to].top);
            assert!(matches!(route, Route::Line(_)));
        }
    });
}
