//! Patch verdicts, suggestions and the upgrade table, at 100 generated rooms.

use std::fs;
use std::sync::Arc;
use std::time::Duration;

use fastrand::Rng;
use sceneproof::engine::decisions::{Decisions, Release};
use sceneproof::engine::game::State;
use sceneproof::engine::proof::{Limits, Progress};
use sceneproof::engine::save::Save;
use sceneproof::engine::scene::{Draft, Scene};
use sceneproof::engine::upgrade::{History, OldSaves, Project, Upgrades};
use sceneproof::jobs::releases;

use crate::commands::execute;
use crate::games::Game;
use crate::measure::{report, report_all, report_ratio, side_by_side, time};
use crate::support::{mutate, restructure};

const ROOMS: usize = 100;
const RELEASES: usize = 20;

fn limits() -> Limits {
    Limits { time: Duration::from_secs(20), ..Limits::default() }
}

/// `decisions` with a release for each of `released`, and `open` as the scene.
fn history(released: &[Arc<Scene>], open: &Arc<Scene>, decisions: &Decisions) -> History {
    let mut decisions = decisions.clone();
    decisions.releases.clear();
    for (number, scene) in released.iter().enumerate() {
        decisions.releases.push(Release::new(number.to_string(), scene.fingerprint().to_string(), String::new()));
    }
    History::new(Project::new(open.clone(), Arc::new(released.to_vec()), decisions.into()))
}

fn first_patch(old: &Arc<Scene>, new: &Arc<Scene>) -> History {
    history(std::slice::from_ref(old), new, &Decisions::default())
}

/// After this many structural edits, of which none leaves the game unwinnable.
fn restructured(old: &Scene, edits: usize, rng: &mut Rng) -> Arc<Scene> {
    loop {
        let mut draft = old.draft().clone();
        (0..edits).for_each(|_| restructure(&mut draft, rng));
        let new = draft.validate().unwrap();
        if first_patch(&new, &new).judge().progress(&State::new(&new), &limits()) == Progress::Winnable {
            return new;
        }
    }
}

fn tally(verdicts: &[OldSaves]) {
    let count = |wanted: OldSaves| verdicts.iter().filter(|&&verdict| verdict == wanted).count();
    let [safe, broken, open] = [OldSaves::Safe, OldSaves::Unsafe, OldSaves::Undecided].map(count);
    println!("  {safe} safe, {broken} unsafe, {open} undecided");
}

pub fn patches(seed: u64) {
    let game = Game::generated(ROOMS, seed);
    let mut rng = Rng::with_seed(seed);
    let verdict = |new: &Arc<Scene>| first_patch(&game.scene, new).patch_verdict(&game.scene, &limits()).old_saves();
    let reworded = Scene::parse(&game.reworded()).unwrap();
    report("100 rooms: a text edit", time(|| verdict(&reworded)), "");
    let mut verdicts = Vec::new();
    let mut times = Vec::new();
    for _ in 0..60 {
        let mut draft: Draft = game.scene.draft().clone();
        (0..rng.usize(1..4)).for_each(|_| mutate(&mut draft, &mut rng));
        let new = draft.validate().unwrap();
        times.push(time(|| verdicts.push(verdict(&new))));
    }
    report_all("100 rooms: 60 random edits of the logic", times);
    tally(&verdicts);
}

pub fn suggestions(seed: u64) {
    let mut rng = Rng::with_seed(seed);
    let [mut suggesting, mut judging] = [const { Vec::new() }; 2];
    let mut verdicts = Vec::new();
    let mut rules = 0;
    for _ in 0..20 {
        let old = Game::generated(ROOMS, rng.u64(..)).scene;
        let history = first_patch(&old, &restructured(&old, 5, &mut rng));
        let mut found = None;
        suggesting.push(time(|| found = Some(history.suggest(&old, &limits()))));
        let found = found.unwrap();
        verdicts.push(found.verdict.old_saves());
        rules += found.added.len();
        judging
            .push(time(|| history.with_rules(old.fingerprint().as_str(), &found.added).patch_verdict(&old, &limits())));
    }
    report_all("100 rooms: suggestions for five structural edits", suggesting);
    report_all("100 rooms: the verdict after a changed rule", judging);
    tally(&verdicts);
    println!("  {rules} rules in all");
}

/// Each release makes one structural edit, and has the rules that make that safe.
pub fn many_releases(seed: u64) {
    let mut rng = Rng::with_seed(seed);
    let mut released = vec![Game::generated(ROOMS, seed).scene];
    let mut decisions = Decisions::default();
    while released.len() < RELEASES {
        let old = released[released.len() - 1].clone();
        let next = restructured(&old, 1, &mut rng);
        let added = history(&released, &next, &decisions).suggest(&old, &limits()).added;
        decisions = decisions.with_rules(old.fingerprint().as_str(), &added);
        released.push(next);
    }
    let latest = &released[RELEASES - 1];
    let mut verdicts = Vec::new();
    let mut judge_all = |history: &History| {
        let all = releases::gated(history);
        time(|| verdicts.extend(releases::verdicts(history, &all, &limits()).map(|it| it.old_saves())))
    };
    let mut earlier = history(&released, &restructured(latest, 1, &mut rng), &decisions);
    report("20 releases: all verdicts, from nothing", judge_all(&earlier), "");
    report("20 releases: the patches between them, once", time(|| earlier.prove_released_patches(&limits())), "");
    let [mut broken, mut mended] = [const { Vec::new() }; 2];
    for _ in 0..10 {
        let open = restructured(latest, 1, &mut rng);
        let mut edited = history(&released, &open, &decisions);
        edited.follow(&earlier);
        broken.push(judge_all(&edited));
        let rules = first_patch(latest, &open).suggest(latest, &limits()).added;
        earlier = edited.with_rules(latest.fingerprint().as_str(), &rules);
        mended.push(judge_all(&earlier));
    }
    report_all("20 releases: all verdicts after a structural edit", broken);
    report_all("20 releases: all verdicts after its rules", mended);
    tally(&verdicts);
}

pub fn table(seed: u64) {
    let game = Game::generated(ROOMS, seed);
    let files = game.write_saves("saves", 3000, seed);
    let new = restructured(&game.scene, 5, &mut Rng::with_seed(seed));
    execute(&game, "release game.json 1.0");
    fs::write(game.path("game.json"), new.draft().to_text()).unwrap();
    execute(&game, "rules 1.0 game.json --suggest --write");
    execute(&game, "export game.json --format upgrades --out upgrades.json");
    let table = Upgrades::parse(&fs::read_to_string(game.path("upgrades.json")).unwrap()).unwrap();

    let texts: Vec<String> = files.iter().take(300).map(|file| fs::read_to_string(file).unwrap()).collect();
    let saves: Vec<Save> = texts.iter().map(|text| Save::parse(text).unwrap()).collect();
    let as_value = |text: &str| drop(serde_json::from_str::<serde_json::Value>(text).unwrap());
    let parse = || texts.iter().for_each(|text| as_value(text));
    let apply = || saves.iter().for_each(|save| drop(table.apply(save)));
    report_ratio("applying the table to 300 saves", side_by_side(11, apply, parse), "parsing each as a Value");
    let whole = || texts.iter().for_each(|text| drop(table.upgrade(text.as_bytes())));
    report_ratio("the same from text to text", side_by_side(11, whole, parse), "parsing each as a Value");

    let parse = || files.iter().for_each(|file| as_value(&fs::read_to_string(file).unwrap()));
    let times = side_by_side(7, || execute(&game, "saves game.json saves --json"), parse);
    report_ratio("saves on 3,000, with rules in force", times, "parsing each as a Value");
}
