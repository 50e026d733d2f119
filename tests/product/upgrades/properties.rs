//! The patch verdict, the table and the suggestions against brute force. `GAMES` sets how many games.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use fastrand::Rng;
use proptest::prelude::{Strategy, prop_oneof};
use sceneproof::engine::game::State;
use sceneproof::engine::proof::{Goals, Limits, Progress, TechniqueKind};
use sceneproof::engine::revision::{Subject, Term, UpgradeRule};
use sceneproof::engine::save::Save;
use sceneproof::engine::scene::{Draft, Kind, Scene, Thing};
use sceneproof::engine::upgrade::{History, OldSaves, PatchVerdict, RuleUse, Upgrades};
use sceneproof::jobs::releases;

use super::players::{Players, Truth, all_players, truth};
use super::{history, project};
use crate::support::{Game, adventures, case_count, for_games, mutate, overlap, restructure, tangles};

/// Without idle talk, whose history would multiply the states of several revisions.
fn games() -> impl Strategy<Value = Game> {
    prop_oneof![3 => tangles(), 1 => adventures(3, 0)]
}

/// Two to four revisions, each different from all before it. One may bring back what an earlier one cut.
fn revisions(first: Draft, rng: &mut Rng) -> Option<Vec<Arc<Scene>>> {
    let mut drafts = vec![first];
    for _ in 0..rng.usize(1..=3) {
        let base = if rng.u8(..4) == 0 { 0 } else { drafts.len() - 1 };
        let mut draft = drafts[base].clone();
        for _ in 0..rng.usize(1..=2) {
            let has_hotspots = draft.rooms.iter().all(|room| !room.hotspots.is_empty());
            match rng.u8(..10) {
                0 if has_hotspots => overlap(&mut draft, rng),
                1..5 if has_hotspots => mutate(&mut draft, rng),
                _ => restructure(&mut draft, rng),
            }
        }
        drafts.push(draft);
    }
    let scenes: Vec<Arc<Scene>> = drafts.iter().map(|draft| draft.validate().ok()).collect::<Option<_>>()?;
    let fingerprints: BTreeSet<_> = scenes.iter().map(|scene| scene.fingerprint()).collect();
    (fingerprints.len() == scenes.len()).then_some(scenes)
}

fn any_rule(old: &Scene, new: &Scene, rng: &mut Rng) -> UpgradeRule {
    let any = |scene: &Scene, kinds: &[Kind], rng: &mut Rng| {
        let kind = kinds[rng.usize(..kinds.len())];
        rng.choice(scene.things(kind))
    };
    let condition = |rng: &mut Rng| {
        let thing = any(old, <Kind as strum::VariantArray>::VARIANTS, rng)?;
        let subject =
            if thing.kind() == Kind::Node && rng.bool() { Subject::Line(thing) } else { Subject::Thing(thing) };
        Some(Term { subject, is_so: rng.u8(..4) > 0 })
    };
    let action = |rng: &mut Rng| match rng.u8(..12) {
        0 => Some(Term { subject: Subject::AnyDialogue, is_so: false }),
        1 => Some(Term { subject: Subject::AnyEnding, is_so: false }),
        2 => Some(Term::new(any(new, &[Kind::Room], rng)?, true)),
        3 => Some(Term::new(any(new, &[Kind::Ending], rng)?, rng.bool())),
        4 | 5 => {
            Some(Term::new(rng.choice(Vec::from_iter(new.steps().filter(|&it| new.rule(it).once)))?.into(), rng.bool()))
        }
        _ => Some(Term::new(any(new, &[Kind::Item, Kind::Flag], rng)?, rng.u8(..4) > 0)),
    };
    let conditions = (0..rng.usize(1..=2)).filter_map(|_| condition(rng)).collect();
    let actions = (0..rng.usize(0..=2)).filter_map(|_| action(rng)).collect();
    UpgradeRule { conditions, actions }.in_ids(old, new)
}

/// With random rules, and at times with only one winning ending.
fn any_history(scenes: &[Arc<Scene>], rng: &mut Rng) -> History {
    let mut project = project(scenes);
    if rng.u8(..3) == 0 {
        project.goals = Goals::only(rng.choice(project.scene.all()));
    }
    let mut history = History::new(project);
    for pair in scenes.windows(2) {
        let rules: Vec<UpgradeRule> = (0..rng.usize(..4)).map(|_| any_rule(&pair[0], &pair[1], rng)).collect();
        history = history.with_rules(pair[0].fingerprint().as_str(), &rules);
    }
    history
}

/// Calls `check` for each history whose players can be listed.
fn for_histories(usual: u32, mut check: impl FnMut(&History, &[Arc<Scene>], &[Players])) {
    let mut checked = 0;
    for_games(usual, games(), |draft, rng| {
        let Some(scenes) = revisions(draft, rng) else { return };
        let history = any_history(&scenes, rng);
        let Some(players) = all_players(&history, &scenes) else { return };
        check(&history, &scenes, &players);
        checked += 1;
    });
    assert!(checked > case_count(usual) / 3);
}

/// A verdict that leaves the closed endings open may list only some of them.
#[track_caller]
fn assert_agrees(verdict: &PatchVerdict, truth: &Truth) {
    let expected = if truth.is_safe { OldSaves::Safe } else { OldSaves::Unsafe };
    assert_eq!(verdict.old_saves(), expected, "{}: {}", verdict.name, verdict.sentence());
    let closed = BTreeSet::from_iter(verdict.closed_endings.iter().map(|closed| closed.ending));
    let agrees =
        closed == truth.closed_endings || (verdict.may_close_endings && closed.is_subset(&truth.closed_endings));
    assert!(agrees, "{}: {}", verdict.name, verdict.sentence());
}

/// Without a map, a patch is shown safe by the worst case, and unsafe by single saves.
#[test]
fn a_patch_verdict_without_a_map_claims_nothing_false() {
    let mut verdicts = Vec::new();
    for_games(150, games(), |first, rng| {
        let mut drafts = vec![first];
        for _ in 0..rng.usize(1..=2) {
            let mut draft = drafts[drafts.len() - 1].clone();
            if draft.rooms.iter().any(|room| room.hotspots.is_empty()) {
                return;
            }
            if rng.u8(..8) == 0 {
                overlap(&mut draft, rng)
            } else {
                mutate(&mut draft, rng)
            }
            drafts.push(draft);
        }
        let scenes = Vec::from_iter(drafts.iter().map(|draft| draft.validate().unwrap()));
        if BTreeSet::from_iter(scenes.iter().map(|scene| scene.fingerprint())).len() < scenes.len() {
            return;
        }
        let history = history(&scenes);
        let Some(players) = all_players(&history, &scenes) else { return };
        let old = scenes.len() - 2;
        let Some(truth) = truth(&history, &players[old]) else { return };
        let techniques = &[TechniqueKind::Search, TechniqueKind::WorstCase, TechniqueKind::TrapHunting];
        let limits = Limits { time: Duration::from_millis(100), techniques, ..Limits::bare() };
        let verdict = history.patch_verdict(&scenes[old], &limits);
        if verdict.old_saves() != OldSaves::Undecided {
            assert_agrees(&verdict, &truth);
        }
        verdicts.push(verdict.old_saves());
    });
    let count = |wanted: OldSaves| verdicts.iter().filter(|&&verdict| verdict == wanted).count();
    assert!(count(OldSaves::Safe) > 20 && count(OldSaves::Unsafe) > 2, "{verdicts:?}");
}

#[test]
fn the_patch_verdict_matches_brute_force() {
    let mut seen = BTreeSet::new();
    for_histories(150, |history, scenes, players| {
        for (old, players) in scenes.iter().zip(players).take(scenes.len() - 1) {
            let Some(truth) = truth(history, players) else { continue };
            let verdict = history.patch_verdict(old, &Limits::default());
            assert_agrees(&verdict, &truth);
            if let Some(breach) = verdict.breach() {
                assert!(!players.wins_of(&breach.save.state).is_empty());
            }
            seen.insert((truth.is_safe, truth.closed_endings.is_empty()));
        }
    });
    assert!(seen.is_superset(&BTreeSet::from([(true, true), (false, true), (false, false)])), "{seen:?}");
}

#[test]
fn verdicts_that_build_on_each_other_match_brute_force() {
    for_games(40, games(), |draft, rng| {
        let Some(scenes) = revisions(draft, rng) else { return };
        // With suggested rules most patches are safe, which is when one verdict is taken from another.
        let mut history = history(&scenes);
        for pair in scenes.windows(2) {
            let added = history.at(&pair[1]).suggest(&pair[0], &Limits::default()).added;
            history = history.with_rules(pair[0].fingerprint().as_str(), &added);
        }
        let Some(players) = all_players(&history, &scenes) else { return };
        for judged in releases::verdicts(&history, &releases::gated(&history), &Limits::default()) {
            let verdict = judged.verdict.unwrap();
            let era = scenes.iter().position(|scene| Arc::ptr_eq(scene, &verdict.old)).unwrap();
            let Some(truth) = truth(&history, &players[era]) else { continue };
            assert_agrees(&verdict, &truth);
        }
    });
}

#[test]
fn what_old_saves_reach_matches_brute_force() {
    for_histories(60, |history, scenes, players| {
        let new = &scenes[scenes.len() - 1];
        let things: BTreeSet<Thing> = new.everything().filter(|thing| thing.kind() != Kind::Dialogue).collect();
        let reached = history.reached_by_old_saves(&things, &Limits::default()).unwrap();
        let new_players = all_players(history, std::slice::from_ref(new)).unwrap();
        assert_eq!(&reached | &new_players[0].met(), players[players.len() - 1].met());
    });
}

#[test]
fn a_rule_is_said_never_to_match_exactly_when_it_never_does() {
    for_histories(60, |history, scenes, players| {
        let old = scenes.len() - 2;
        let verdict = history.patch_verdict(&scenes[old], &Limits::default());
        for review in history.review_rules(&verdict, &Limits::default()) {
            let matches = |state: &State| review.patch.matches(review.index, state);
            assert_eq!(review.rule_use == RuleUse::NeverMatches, !players[old].states.iter().any(matches));
        }
    });
}

#[test]
fn the_table_and_each_release_in_turn_give_the_same_bytes_as_the_tool() {
    for_histories(100, |history, scenes, players| {
        let table = Upgrades::parse(&history.table().unwrap().to_text()).unwrap();
        for (era, old) in scenes.iter().enumerate().take(scenes.len() - 1) {
            for state in players[era].states.iter().step_by(players[era].states.len().div_ceil(40)) {
                let upgraded = history.upgrade(old).apply(state);
                let expected = (!upgraded.has_conflict()).then(|| Save::of(history.scene(), &upgraded.state).to_text());
                assert_eq!(table.upgrade(Save::of(old, state).to_text().as_bytes()).ok(), expected);
                if let Some(text) = &expected {
                    assert!(sceneproof::save::read(text.as_bytes(), history.scene()).is_ok());
                }
                let step = |state: State, pair: &[Arc<Scene>]| {
                    Some(history.upgrade_between(&pair[0], &pair[1]).apply(&state))
                        .filter(|it| !it.has_conflict())
                        .map(|it| it.state)
                };
                let in_turn = scenes[era..].windows(2).try_fold(state.clone(), step);
                assert!(in_turn.is_none_or(|state| state == upgraded.state));
            }
        }
    });
}

/// With `--nocapture` it prints the share.
#[test]
fn suggestions_make_nearly_every_structural_patch_safe() {
    let [mut broken, mut mended, mut rules] = [0; 3];
    for_games(80, games(), |mut draft, rng| {
        let old = draft.validate().unwrap();
        (0..rng.usize(1..=3)).for_each(|_| restructure(&mut draft, rng));
        let scenes = [old.clone(), draft.validate().unwrap()];
        let history = history(&scenes);
        let can_be_won = history.judge().progress(&State::new(&scenes[1]), &Limits::default()) == Progress::Winnable;
        if !can_be_won || history.patch_verdict(&old, &Limits::default()).old_saves() != OldSaves::Unsafe {
            return;
        }
        let suggestion = history.suggest(&old, &Limits::default());
        let with_rules = history.with_rules(old.fingerprint().as_str(), &suggestion.added);
        let Some(players) = all_players(&with_rules, &scenes) else { return };
        assert_agrees(&suggestion.verdict, &truth(&with_rules, &players[0]).unwrap());
        let new_game = with_rules.upgrade(&old).apply(&State::new(&old));
        assert_eq!(new_game.state, State::new(&scenes[1]));
        let takes_an_item = |term: &Term| !term.is_so && term.thing().is_some_and(|id| id.kind == Kind::Item);
        assert!(!suggestion.added.iter().flat_map(|rule| &rule.actions).any(takes_an_item));
        broken += 1;
        mended += usize::from(suggestion.verdict.old_saves() == OldSaves::Safe);
        rules += suggestion.added.len();
    });
    println!("{mended} of {broken} unsafe patches were made safe, with {rules} rules in all");
    assert!(broken > 10 && mended * 100 >= broken * 95);
}
