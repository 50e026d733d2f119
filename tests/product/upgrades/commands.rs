//! Patches and rules through the real program.

use std::fs;

use serde_json::{Value, json};

use crate::cli::Ran;
use crate::fixture::Fixture;
use crate::renames::case;

/// A copy of a case, whose `old.json` is release 1.0.
fn released(name: &str) -> Fixture {
    let files = case(name);
    assert_eq!(files.run("release game.json 1.0 --from old.json").exit, 0);
    files
}

fn set_rules(files: &Fixture, release: &str, rules: Value) -> Ran {
    fs::write(files.path("rules.txt"), rules.to_string()).unwrap();
    files.run(&format!("rules {release} game.json --set rules.txt --json"))
}

/// Plays a script in a scene, and saves.
fn save(files: &Fixture, scene: &str, script: &str, name: &str) {
    let ran = files.run_with_input(&format!("play {scene} {name}"), &format!("{}\nsave\n", script.replace(';', "\n")));
    assert_eq!((ran.exit, &*ran.err), (0, ""));
}

fn state(files: &Fixture, name: &str) -> Value {
    serde_json::from_str::<Value>(&files.read(name)).unwrap()["state"].take()
}

fn change(files: &Fixture, from: &str, to: &str, change: impl FnOnce(&mut Value)) {
    let mut scene = serde_json::from_str(&files.read(from)).unwrap();
    change(&mut scene);
    fs::write(files.path(to), scene.to_string()).unwrap();
}

#[test]
fn a_releases_players_include_those_who_migrated_into_it() {
    let files = case("migrated-then-patched");
    files.run("release game.json 1.1 --from 1.1.json");
    assert_eq!(files.run("diff 1.1 game.json --json").json()["old_saves"], "safe");
    files.run("release game.json 1.0 --from 1.0.json");
    let verdict = files.run("diff 1.1 game.json --json").json();
    assert_eq!((&verdict["old_saves"], &verdict["route"]), (&json!("unsafe"), &Value::Null));
    assert_eq!(verdict["story"][0], json!({"revision": "1.0", "route": ["click envelope"]}));
}

#[test]
fn a_trap_that_only_migrated_saves_meet_makes_a_patch_unsafe() {
    let files = case("trap-for-old-saves");
    assert_eq!(files.run("prove game.json").exit, 0);
    let ran = files.run("diff old.json game.json --allow-migratable --json");
    assert_eq!((ran.exit, &ran.json()["route"]), (1, &json!(["click envelope"])));
    assert_eq!(ran.json()["then"], json!(["click to_belfry", "click hoist"]));
}

#[test]
fn a_closed_ending_is_named_and_reopened_by_its_cause() {
    let files = released("ending-lost");
    let ran = files.run("diff 1.0 game.json --allow-migratable --json");
    assert_eq!((ran.exit, &ran.json()["closed_endings"]), (0, &json!(["bell"])));
    let sentence = ran.json()["sentence"].as_str().unwrap().to_owned();
    assert!(sentence.contains("“Bell”") && !sentence.contains("loses nothing"), "{sentence}");
    let suggested = files.run("rules 1.0 game.json --suggest --json").json();
    assert_eq!(suggested["rules"], json!([{"if": ["hotspot gate/envelope"], "then": ["flag knows_peal"]}]));
    assert_eq!(suggested["closed_endings"], json!([]));
}

#[test]
fn suggestions_are_stored_only_when_asked_and_then_every_path_applies_them() {
    let files = released("structural-patch");
    save(&files, "old.json", "click toolbox; click to_shed; click hook", "shed.json");
    assert_eq!(files.run("saves game.json shed.json --json").json()["saves"][0]["status"], "conflict");

    let suggested = files.run("rules 1.0 game.json --suggest --json");
    let expected = json!([
        {"if": ["room shed"], "then": ["room bank"]},
        {"if": ["item windlass"], "then": ["item crank", "item socket"]},
        {"if": ["item lantern"], "then": []},
        {"if": ["room island"], "then": ["item oar"]},
    ]);
    assert_eq!((suggested.exit, &suggested.json()["rules"]), (0, &expected));
    assert_eq!(files.run("rules 1.0 game.json").exit, 1);
    files.run("rules 1.0 game.json --suggest --write");
    assert_eq!(files.run("rules 1.0 game.json --json").json()["rules"], expected);
    assert_eq!(files.run("diff 1.0 game.json --allow-migratable").exit, 0);

    assert_eq!(files.run("migrate game.json shed.json --out out").exit, 0);
    let migrated = state(&files, "out/shed.json");
    assert_eq!((&migrated["room"], &migrated["inventory"]), (&json!("bank"), &json!(["crank", "socket"])));
    assert_eq!(files.run("repair game.json shed.json --out fixed.json").exit, 0);
    assert_eq!(files.read("fixed.json"), files.read("out/shed.json"));
    assert!(files.run("inspect game.json shed.json").out.contains("Whoever has “Windlass” gets “Crank” and “Socket”."));
    files.run("export game.json --format support --out support.zip");
    assert_eq!(files.run("saves support.zip shed.json --allow-migratable").exit, 0);
}

#[test]
fn a_list_with_an_invalid_rule_changes_nothing_and_is_pointed_at() {
    let files = released("structural-patch");
    let good = json!([{"if": ["item lantern"], "then": []}]);
    assert_eq!(set_rules(&files, "1.0", good.clone()).json()["rules"], good);
    let bad_rules = [
        (json!({"if": ["item crank"], "then": []}), "$[1].if[0]"),
        (json!({"if": [], "then": ["item oar", "item lantern"]}), "$[1].then[1]"),
        (json!({"if": [], "then": ["not room bank"]}), "$[1].then[0]"),
        (json!({"if": [], "then": ["hotspot bank/sluice"]}), "$[1].then[0]"),
        (json!({"if": ["lamp"], "then": []}), "$[1].if[0]"),
        (json!({"if": []}), "$[1]"),
    ];
    for (bad, path) in bad_rules {
        let ran = set_rules(&files, "1.0", json!([{"if": [], "then": []}, bad]));
        assert_eq!((ran.exit, &ran.json()["problems"][0]["path"]), (1, &json!(path)));
        assert_eq!(files.run("rules 1.0 game.json --json").json()["rules"], good);
    }
}

#[test]
fn rules_that_are_invalid_needless_or_never_match_are_reported() {
    let files = released("structural-patch");
    let mut rules = files.run("rules 1.0 game.json --suggest --json").json()["rules"].take();
    let more = json!([{"if": ["room island", "not item windlass"], "then": []}, {"if": ["item lantern"], "then": ["item oar"]}]);
    rules.as_array_mut().unwrap().extend(more.as_array().unwrap().clone());
    let ran = set_rules(&files, "1.0", rules);
    let codes =
        |ran: &Ran| Value::from_iter(ran.json()["problems"].as_array().unwrap().iter().map(|it| it["code"].clone()));
    assert_eq!((ran.exit, codes(&ran)), (0, json!(["rule_not_needed", "rule_never_matches", "rule_not_needed"])));

    fs::write(files.path("game.json"), files.read("game.json").replace("\"oar\"", "\"paddle\"")).unwrap();
    let ran = files.run("rules 1.0 game.json --json");
    assert_eq!((ran.exit, &codes(&ran)[0]), (1, &json!("bad_rule")));
    save(&files, "old.json", "click toolbox; click sluice", "island.json");
    assert_eq!(files.run("saves game.json island.json --json").json()["saves"][0]["status"], "conflict");
    assert_eq!(files.run("export game.json --format upgrades").exit, 1);
}

#[test]
fn a_save_goes_through_each_release_unless_only_the_direct_way_has_a_place_for_it() {
    let files = released("structural-patch");
    save(&files, "old.json", "click to_shed; click hook; click to_bank", "lantern.json");
    files.run("release game.json 1.1");
    change(&files, "old.json", "game.json", |scene| scene["title"] = json!("The lantern is back"));
    files.run("migrate game.json lantern.json --out direct");
    assert_eq!(state(&files, "direct/lantern.json")["inventory"], json!(["lantern"]));

    let ran = set_rules(&files, "1.0", json!([{"if": ["item lantern"], "then": []}]));
    assert!(ran.err.contains("Release 1.1 is out"), "{}", ran.err);
    files.run("migrate game.json lantern.json --out through");
    assert_eq!(state(&files, "through/lantern.json")["inventory"], json!([]));
}

#[test]
fn a_save_of_an_unreleased_revision_joins_the_chain_at_the_next_release() {
    let files = released("structural-patch");
    files.run("rules 1.0 game.json --suggest --write");
    change(&files, "old.json", "beta.json", |scene| scene["rooms"][0]["name"] = json!("The bank, in beta"));
    save(&files, "beta.json", "click toolbox", "tester.json");
    assert_eq!(files.run("migrate game.json tester.json --from beta.json --out out").exit, 0);
    assert_eq!(state(&files, "out/tester.json")["inventory"], json!(["crank", "socket"]));
}

#[test]
fn the_table_replaces_only_itself_and_upgrades_as_the_tool_does() {
    let files = released("structural-patch");
    files.run("rules 1.0 game.json --suggest --write");
    for _ in 0..2 {
        assert_eq!(files.run("export game.json --format upgrades --out upgrades.json").exit, 0);
    }
    assert_eq!(files.run("export game.json --format upgrades --out old.json").exit, 2);
    save(&files, "old.json", "click toolbox; click sluice", "island.json");
    files.run("migrate game.json island.json --out out");
    let table = sceneproof::triage::Upgrades::parse(&files.read("upgrades.json")).unwrap();
    assert_eq!(table.upgrade(files.read("island.json").as_bytes()).unwrap(), files.read("out/island.json"));
}

#[test]
fn the_manuals_test_vectors_hold() {
    let page = include_str!("../../../docs/upgrades.md");
    let blocks: Vec<&str> = page.split("```json\n").skip(1).map(|block| block.split("```").next().unwrap()).collect();
    let [.., table, vectors] = *blocks else { panic!("the page has no vectors") };
    let table = sceneproof::triage::Upgrades::parse(table).unwrap();
    let save = |fingerprint: &Value, listed: &Value| {
        let mut state = json!({"inventory": [], "flags": [], "used_hotspots": [], "dialogue": null,
            "visited_nodes": [], "chosen_choices": [], "ending": null});
        state.as_object_mut().unwrap().extend(listed.as_object().unwrap().clone());
        json!({"save_version": 1, "game_id": "weir", "scene_fingerprint": fingerprint, "state": state})
    };
    let vectors: Vec<Value> = serde_json::from_str(vectors).unwrap();
    assert!(vectors.len() > 5);
    for vector in vectors {
        let upgraded = table.upgrade(save(&vector["from"], &vector["state"]).to_string().as_bytes());
        let expected = (!vector["becomes"].is_null()).then(|| save(&json!("c"), &vector["becomes"]));
        assert_eq!(upgraded.ok().map(|text| serde_json::from_str::<Value>(&text).unwrap()), expected, "{vector}");
    }
}

#[test]
fn check_is_the_whole_gate_and_skips_a_retired_release() {
    let files = case("structural-patch");
    assert_eq!(files.run("check game.json").exit, 0);
    files.run("release game.json 1.0 --from old.json");
    let ran = files.run("check game.json --json");
    assert_eq!((ran.exit, &ran.json()["releases"][0]["old_saves"]), (1, &json!("unsafe")));
    assert!(files.run("release game.json 1.1").out.contains("saves of 1.0: Migration breaks some of them"));
    files.run("release game.json 1.0 --retire");
    assert_eq!(files.run("check game.json").exit, 0);

    fs::create_dir(files.path("playthroughs")).unwrap();
    fs::write(files.path("playthroughs/shed.txt"), "click to_shed").unwrap();
    assert_eq!(files.run("check game.json").exit, 1);
}

#[test]
fn content_that_only_old_saves_reach_is_called_that_and_passes() {
    let files = case("migrated-then-patched");
    change(&files, "1.1.json", "game.json", |scene| {
        let plaque = scene["rooms"][1]["hotspots"].as_array_mut().unwrap().iter_mut().find(|it| it["id"] == "plaque");
        plaque.unwrap()["requires"] = json!([{"type": "flag", "flag": "knows_peal", "value": false}]);
    });
    assert_eq!(files.run("prove game.json").exit, 1);
    files.run("release game.json 1.0 --from 1.0.json");
    let ran = files.run("prove game.json --json");
    let found = &ran.json()["unreachable"][0];
    assert_eq!((ran.exit, &found["id"], &found["old_saves_only"]), (0, &json!("belfry/plaque"), &json!(true)));
}

#[test]
fn a_game_migrates_a_sealed_save_with_the_projects_rules() {
    use sceneproof::project::{Decisions, Folder};
    use sceneproof::save::seal::Key;
    use sceneproof::triage::{migrate_save, migrate_sealed_save};

    let files = released("structural-patch");
    save(&files, "old.json", "click toolbox; click to_shed; click hook", "shed.json");
    files.run("rules 1.0 game.json --suggest --write");
    files.run("migrate game.json shed.json --out out");
    let [old, new] = ["old.json", "game.json"].map(|name| sceneproof::scene::open(&files.path(name)).unwrap().scene);
    let decisions = || Decisions::load(&Folder::beside(&files.path("game.json"), &new));
    let key = Key::new([7; 32]);
    let sealed = key.seal(files.read("shed.json").as_bytes()).unwrap();
    let released = [old];
    assert_eq!(migrate_sealed_save(&sealed, &key, &new, &released, decisions()).unwrap(), files.read("out/shed.json"));
    assert!(migrate_sealed_save(&sealed, &Key::new([8; 32]), &new, &released, decisions()).is_err());
    assert!(migrate_save(&sealed, &new, &released, decisions()).is_err());
    assert!(migrate_save(files.read("shed.json").as_bytes(), &new, &released, Decisions::default()).is_err());
}

#[test]
fn check_fails_for_a_file_that_the_game_would_refuse_for_its_byte_order_mark() {
    let files = case("structural-patch");
    fs::write(files.path("game.json"), format!("\u{feff}{}", files.read("game.json"))).unwrap();
    assert_eq!(files.run("check game.json").exit, 1);
}

#[test]
fn what_follows_from_content_for_old_saves_still_fails_if_they_cant_reach_it() {
    let files = case("migrated-then-patched");
    change(&files, "1.1.json", "game.json", |scene| {
        let flag = |name: &str, value: bool| json!({"type": "flag", "flag": name, "value": value});
        scene["flags"].as_array_mut().unwrap().push(json!("read"));
        let hotspots = scene["rooms"][1]["hotspots"].as_array_mut().unwrap();
        let plaque = hotspots.iter_mut().find(|it| it["id"] == "plaque").unwrap();
        plaque["requires"] = json!([flag("knows_peal", false)]);
        plaque["effects"].as_array_mut().unwrap().push(json!({"type": "set_flag", "flag": "read", "value": true}));
        let mut footnote = plaque.clone();
        footnote["id"] = json!("footnote");
        footnote["rect"] = json!([0.9, 0.9, 0.05, 0.05]);
        footnote["requires"] = json!([flag("read", true), flag("knows_peal", false)]);
        footnote["effects"] = json!([]);
        hotspots.push(footnote);
    });
    files.run("release game.json 1.0 --from 1.0.json");
    assert_eq!(files.run("prove game.json").exit, 1);
}

#[test]
fn a_rule_settles_only_what_it_names_without_not() {
    let files = released("structural-patch");
    let questions = || files.run("diff 1.0 game.json --json").json()["questions"].as_array().unwrap().len();
    set_rules(&files, "1.0", json!([{"if": ["not item windlass"], "then": []}]));
    assert_eq!(questions(), 1);
    set_rules(&files, "1.0", json!([{"if": ["item windlass"], "then": []}]));
    assert_eq!(questions(), 0);
}
