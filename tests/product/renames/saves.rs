//! Saves through merges and moved lines, on the command line.

use std::fs;

use serde_json::{Value, json};

use super::case;
use crate::fixture::Fixture;

fn state(files: &Fixture, name: &str) -> Value {
    serde_json::from_str::<Value>(&files.read(name)).unwrap()["state"].clone()
}

#[test]
fn either_of_two_merged_flags_becomes_the_survivor() {
    for flags in [r#""knows_way""#, r#""read_sign""#, r#""knows_way", "read_sign""#] {
        for from in [" --from old.json", ""] {
            let files = case("merged-flags");
            fs::write(files.path("save.json"), files.read("save.json").replace(r#""knows_way""#, flags)).unwrap();
            let ran = files.run(&format!("migrate SCENE save.json --rename flag:read_sign=knows_way --out out{from}"));
            assert_eq!(
                (ran.exit, &state(&files, "out/save.json")["flags"]),
                (0, &json!(["knows_way"])),
                "{flags}{from}"
            );
        }
    }
}

#[test]
fn two_answers_for_one_id_write_nothing() {
    let files = case("merged-flags");
    let ran = files.run(
        "migrate SCENE save.json --from old.json --out out --rename flag:read_sign=knows_way --rename flag:read_sign=",
    );
    assert!(ran.exit == 2 && ran.err.contains("two answers for the flag “read_sign”"), "{}", ran.err);
    assert!(!files.path("out").exists() && !files.path(".sceneproof").exists());
}

#[test]
fn a_removed_flag_isnt_kept_by_its_id_in_a_save_of_an_unknown_revision() {
    let ran = case("merged-flags")
        .run("saves SCENE save.json --rename flag:read_sign=knows_way --rename flag:knows_way= --json");
    assert_eq!(ran.json()["saves"][0]["status"], "conflict");
}

#[test]
fn diff_says_which_renames_are_inferred_and_which_are_merges() {
    let renamed = |files: &Fixture, options: &str| {
        let changes = files.run(&format!("diff old.json SCENE --json{options}")).json()["changes"].clone();
        let change = changes.as_array().unwrap().iter().find(|change| change["change"] == "renamed").unwrap();
        [change["inferred"].clone(), change["merged"].clone()]
    };
    assert_eq!(renamed(&case("merged-flags"), " --rename flag:read_sign=knows_way"), [false, true]);
    let files = case("moved-line");
    assert_eq!(renamed(&files, ""), [true, false]);
    assert!(files.run("diff old.json SCENE").out.contains("pilot/wreck → cook/wreck (inferred)"));
}

#[test]
fn a_save_follows_its_line_to_another_conversation() {
    let files = case("moved-line");
    assert_eq!(files.run("migrate SCENE save.json --from old.json --out out").exit, 0);
    assert_eq!(state(&files, "out/save.json")["dialogue"], json!({"dialogue": "cook", "node": "wreck"}));
}

#[test]
fn a_save_of_an_unknown_revision_follows_an_answer_about_a_moved_line() {
    let files = case("moved-line");
    let mut save: Value = serde_json::from_str(&files.read("save.json")).unwrap();
    save["state"]["chosen_choices"] = json!([{"dialogue": "pilot", "node": "wreck", "choice": "take_coin"}]);
    fs::write(files.path("save.json"), save.to_string()).unwrap();
    assert_eq!(files.run("migrate SCENE save.json --rename node:pilot/wreck=cook/wreck --out out").exit, 0);
    let chosen = json!([{"dialogue": "cook", "node": "wreck", "choice": "take_coin"}]);
    assert_eq!(state(&files, "out/save.json")["chosen_choices"], chosen);
}
