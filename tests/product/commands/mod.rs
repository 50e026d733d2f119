//! `prove`, `test`, `cover`, `play --log`, `new`, `export`, `schema` and `completions`.

mod printed;

use std::fs;

use crate::fixture::Fixture;
use sceneproof::store::project::samples::SAMPLES;
use serde_json::{Value, json};

fn ids(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|found| found["id"].as_str().unwrap()).collect()
}

#[test]
fn two_samples_are_sound_and_the_third_has_its_planted_faults() {
    for sample in &SAMPLES[..2] {
        let files = Fixture::new();
        let files = Fixture { scene: sample.copy(&files.home(), false).unwrap(), ..files };
        assert_eq!([files.run("prove SCENE").exit, files.run("test SCENE").exit], [0, 0], "{}", sample.id);
    }
    let files = Fixture::hotel();
    let ran = files.run("prove SCENE --json");
    let report = ran.json();
    assert_eq!((ran.exit, &report["verdict"], &report["complete"]), (1, &json!("dead_end"), &json!(true)));
    assert_eq!(ids(&report["dead_ends"]), ["countess/offer/come_back_later", "lobby/fountain", "lobby/lift"]);
    assert!(ids(&report["unreachable"]).contains(&"observatory") && report["lints"][0]["code"] == "hotspot_covered");
    let unwinnable = files.run("prove SCENE --goal everything_returned --json").json();
    let [only] = unwinnable["dead_ends"].as_array().unwrap().as_slice() else { panic!("{unwinnable}") };
    assert_eq!(
        ["kind", "id", "route"].map(|key| only.get(key)),
        [Some(&Value::Null), Some(&Value::Null), Some(&json!([]))]
    );
    assert_eq!(files.run("prove SCENE --goal nothing").exit, 2);
}

#[test]
fn a_proof_that_is_cut_short_is_undecided() {
    let files = Fixture::with(&crate::support::Adventure::new(30, 1).draft().to_text());
    let ran = files.run("prove SCENE --time-limit 0 --json");
    assert_eq!((ran.exit, &ran.json()["verdict"], &ran.json()["complete"]), (3, &json!("undecided"), &json!(false)));
}

#[test]
fn a_failed_playthrough_names_its_line_and_cover_writes_the_rest() {
    let files = Fixture::new();
    assert_eq!(files.run("test SCENE").exit, 2);
    let script =
        "click pot\nsave\nclick door\nundo\nexpect room yard\nnew\nexpect not item key\nload\nexpect flag unlocked\n";
    fs::write(files.path("one.txt"), script).unwrap();
    let ran = files.run("test SCENE one.txt");
    assert!(
        ran.exit == 1 && ran.out.contains("one.txt:9:1") && ran.out.contains("expected to have turned on “unlocked”"),
        "{}",
        ran.out
    );
    assert!(!files.path("shed.save.json").exists());

    assert_eq!(files.run("cover SCENE").exit, 0);
    let ran = files.run("test SCENE --json");
    assert_eq!((ran.exit, &ran.json()["unseen"]), (0, &json!([])));
    assert!(!files.run("cover SCENE").out.contains("Wrote"));
}

#[test]
fn a_log_replays_and_is_never_added_to_after_a_refused_line() {
    let files = Fixture::new();
    files.run_with_input("play SCENE --log run.log", "1\nclick nothing\nsave\nclick door\nundo\nnew\nload\n");
    fs::remove_file(files.path("shed.save.json")).unwrap();
    let ran = files.run_with_input("play SCENE --log run.log", "click door\n");
    assert!(
        ran.out.contains("A key lay under it.")
            && ran.out.contains("creosote")
            && !files.path("shed.save.json").exists()
    );
    let log = files.read("run.log");
    assert!(
        log.starts_with("click pot\nclick door\nundo\nnew\nrestore {") && log.ends_with("}\nclick door\n"),
        "{log}"
    );

    files.edit("\"pot\"", "\"planter\"");
    let ran = files.run_with_input("play SCENE --log run.log", "click gardener\n");
    assert!(ran.exit == 1 && ran.err.contains("run.log:1:1") && files.read("run.log") == log);
}

#[test]
fn a_new_game_is_sound_and_never_overwrites() {
    let files = Fixture::new();
    assert_eq!(["new a/Café", "new a/Café", "prove a/Café/game.json"].map(|it| files.run(it).exit), [0, 2, 0]);
    assert!(files.read("a/Café/game.json").contains("\"game_id\": \"cafe\""));
}

#[test]
fn the_exports_have_every_line_and_the_schema_every_key() {
    let files = Fixture::new();
    let (script, table) = (files.run("export SCENE --format script").out, files.run("export SCENE --format csv").out);
    for line in
        ["The Shed", "Warm from the sun.", "It is locked.", "Try the pot.", "Thank you.", "A tin of sovereigns."]
    {
        assert!(script.contains(line) && table.contains(line), "{line}");
    }
    assert!(table.contains("node,gardener/hint,text,Gardener,Try the pot.,"));
    let schema = files.run("schema").json();
    assert_eq!(schema["required"], json!(["format_version", "game_id", "title", "start_room", "rooms", "endings"]));
    assert_eq!(schema["definitions"]["Hotspot"]["additionalProperties"], false);
    assert!(files.run("completions bash").out.contains("--allow-migratable"));
}

#[test]
fn a_script_may_have_any_line_ends() {
    let files = Fixture::new();
    for end in ["\n", "\r\n", "\r"] {
        fs::write(files.path("one.txt"), ["# A comment", "click pot", "expect room inside", ""].join(end)).unwrap();
        assert!(files.run("test SCENE one.txt").out.contains("expected to be in"), "{end:?}");
    }
}
