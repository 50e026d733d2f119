//! Where the verdict on a release must not be taken from the next one's.

use std::sync::Arc;

use sceneproof::engine::proof::Limits;
use sceneproof::engine::scene::Scene;
use sceneproof::engine::upgrade::{History, OldSaves};
use sceneproof::jobs::releases;
use serde_json::{Value, json};

use super::history;
use crate::renames::case;

fn scene(name: &str, file: &str, change: impl FnOnce(&mut Value)) -> Arc<Scene> {
    let mut scene = serde_json::from_str(&case(name).read(file)).unwrap();
    change(&mut scene);
    Scene::parse(&scene.to_string()).unwrap()
}

fn retitle(scene: &mut Value) {
    scene["title"] = json!("Another title");
}

/// The latest first.
fn verdicts(history: &History) -> Vec<OldSaves> {
    releases::verdicts(history, &releases::gated(history), &Limits::default()).map(|it| it.old_saves()).collect()
}

fn made_safe(history: &History, [old, next]: [&Arc<Scene>; 2]) -> History {
    history.with_rules(old.fingerprint().as_str(), &history.at(next).suggest(old, &Limits::default()).added)
}

#[test]
fn an_unsafe_patch_stays_unsafe_behind_a_safe_one_even_after_its_rules_were_removed() {
    let old = scene("structural-patch", "old.json", |_| {});
    let new = scene("structural-patch", "game.json", |_| {});
    let scenes = [old.clone(), new.clone(), scene("structural-patch", "game.json", retitle)];
    let with_rules = made_safe(&history(&scenes), [&old, &new]);
    assert_eq!(verdicts(&with_rules), [OldSaves::Safe, OldSaves::Safe]);

    let mut without = history(&scenes);
    without.follow(&with_rules);
    assert_eq!(verdicts(&without), [OldSaves::Safe, OldSaves::Unsafe]);
}

#[test]
fn a_trap_that_one_release_already_had_is_new_to_the_players_of_an_earlier_one() {
    let open_belfry = |scene: &mut Value| scene["rooms"][0]["hotspots"][1]["requires"] = json!([]);
    let scenes = [
        scene("trap-for-old-saves", "old.json", |_| {}),
        scene("trap-for-old-saves", "game.json", open_belfry),
        scene("trap-for-old-saves", "game.json", |_| {}),
    ];
    assert_eq!(verdicts(&history(&scenes[..2])), [OldSaves::Safe]);
    assert_eq!(verdicts(&history(&scenes)), [OldSaves::Safe, OldSaves::Unsafe]);
}

#[test]
fn the_direct_way_of_one_release_is_no_help_to_an_earlier_one_that_needs_rules() {
    let cut_the_oar = |scene: &mut Value| {
        scene["items"].as_array_mut().unwrap().retain(|item| item["id"] != "oar");
        for room in scene["rooms"].as_array_mut().unwrap() {
            for hotspot in room["hotspots"].as_array_mut().unwrap() {
                let lists = hotspot.as_object_mut().unwrap().values_mut().filter_map(Value::as_array_mut);
                lists.for_each(|list| list.retain(|entry| entry["item"] != "oar"));
            }
        }
    };
    let scenes = [
        scene("structural-patch", "old.json", |_| {}),
        scene("structural-patch", "game.json", |_| {}),
        scene("structural-patch", "game.json", cut_the_oar),
        scene("structural-patch", "game.json", retitle),
    ];
    let history = made_safe(&history(&scenes), [&scenes[0], &scenes[1]]);
    assert_eq!(verdicts(&history)[1..], [OldSaves::Safe, OldSaves::Unsafe]);
}
