//! What each command prints for people, so that a change of wording is seen and reviewed.
//!
//! After such a change, `INSTA_UPDATE=always cargo test printed` rewrites the snapshots, and git shows what differs.

use std::fs;

use insta::assert_snapshot;

use crate::fixture::{Fixture, SHED};

/// The shed as `game.json`, in the folder where the commands run.
fn shed() -> Fixture {
    let files = Fixture::new();
    fs::write(files.path("game.json"), SHED).unwrap();
    Fixture { scene: files.path("game.json"), ..files }
}

/// The shed with release 1.0 and a save of it, and since then a reworded line and a renamed item.
fn patched_shed() -> Fixture {
    let files = shed();
    files.run("release game.json 1.0");
    files.save_after(&files.path("saves/old.save.json"), "click pot");
    files.edit("muddy", "dusty");
    files.edit("\"key\"", "\"brass_key\"");
    files
}

/// The sample with faults, an older release and saves, in the folder where the commands run.
fn hotel() -> Fixture {
    let files = Fixture::hotel();
    fs::remove_dir(files.path("saves")).unwrap();
    for entry in fs::read_dir(files.scene.parent().unwrap()).unwrap() {
        let entry = entry.unwrap();
        fs::rename(entry.path(), files.root.path().join(entry.file_name())).unwrap();
    }
    Fixture { scene: files.path("game.json"), ..files }
}

/// Each command with its output and exit code, as a terminal would show them.
fn session(files: &Fixture, commands: &[&str]) -> String {
    let run = |command: &&str| {
        let ran = files.run(command);
        format!("$ sceneproof {command}\n{}{}[exit {}]\n", ran.out, ran.err, ran.exit)
    };
    commands.iter().map(run).collect::<Vec<_>>().join("\n").replace(std::path::MAIN_SEPARATOR, "/")
}

#[test]
fn new_and_fingerprint() {
    assert_snapshot!(session(&shed(), &["new mine", "new mine", "fingerprint game.json", "fingerprint none.json"]));
}

#[test]
fn validate() {
    let files = shed();
    let title = "\"title\": \"The Shed\",";
    let broken = [
        ("rules.json", SHED.replace("\"room\": \"inside\"", "\"room\": \"insde\"").replace("Try the pot.", " ")),
        ("comment.json", SHED.replace(title, &format!("{title} // for now"))),
        ("repeated.json", SHED.replace(title, &format!("{title}\n  {title}"))),
        ("merge.json", SHED.replace(title, &format!("\n<<<<<<< HEAD\n{title}\n=======\n{title}\n>>>>>>> main"))),
        ("unknown.json", SHED.replace("\"title\"", "\"titel\"")),
    ];
    let mut printed = session(&files, &["validate game.json"]);
    for (name, text) in broken {
        fs::write(files.path(name), text).unwrap();
        printed += &format!("\n{}", session(&files, &[&format!("validate {name}")]));
    }
    assert_snapshot!(printed);
}

#[test]
fn fix() {
    let commands = [
        "fix game.json lobby/lift --out lift.json",
        "fix game.json lobby/fountain --out fountain.json --pick 2",
        "fix game.json countess/offer/come_back_later --out later.json",
        "fix game.json lobby/palm_court --out none.json",
    ];
    assert_snapshot!(session(&hotel(), &commands));
}

#[test]
fn play() {
    let files = shed();
    let win = "click gardener\nchoose ask\n1\nclick pot\nsave\nclick door\nclick rack\nclick floor\n";
    fs::write(files.path("win.txt"), win).unwrap();
    fs::write(files.path("locked.txt"), "click door\n").unwrap();
    assert_snapshot!(session(&files, &["play game.json --script win.txt", "play game.json --script locked.txt"]));
}

#[test]
fn test_and_cover() {
    let files = shed();
    fs::write(files.path("wrong.txt"), "click pot\nexpect room inside\n").unwrap();
    assert_snapshot!(session(&files, &["test game.json wrong.txt", "cover game.json", "test game.json"]));
}

/// The routes of a larger game may differ from run to run.
#[test]
fn prove() {
    let files = shed();
    let sound = session(&files, &["prove game.json"]);
    files.change(|scene| {
        let well = serde_json::json!({
            "id": "well", "label": "Well", "rect": [0.9, 0.9, 0.05, 0.05], "blocked_text": "No.", "text": "Splash.",
            "requires": [{"type": "has_item", "item": "key"}], "effects": [{"type": "remove_item", "item": "key"}],
        });
        scene["rooms"][0]["hotspots"].as_array_mut().unwrap().push(well);
        scene["flags"].as_array_mut().unwrap().push("forgotten".into());
    });
    assert_snapshot!(sound + "\n" + &session(&files, &["prove game.json", "prove game.json --goal nothing"]));
}

#[test]
fn diff_release_and_rules() {
    let files = patched_shed();
    let commands = ["diff 1.0 game.json", "rules 1.0 game.json", "release game.json 1.0", "release game.json 1.1"];
    assert_snapshot!(session(&files, &commands));
}

#[test]
fn check() {
    assert_snapshot!(session(&patched_shed(), &["check game.json"]));
}

#[test]
fn saves() {
    assert_snapshot!(session(&hotel(), &["saves game.json saves", "saves game.json saves/halfway.save.json --csv"]));
}

#[test]
fn inspect() {
    let files = patched_shed();
    fs::write(files.path("saves/cut.save.json"), &files.read("saves/old.save.json")[..60]).unwrap();
    let commands = [
        "inspect game.json saves/old.save.json",
        "inspect game.json saves/old.save.json --report",
        "inspect game.json saves/cut.save.json",
    ];
    assert_snapshot!(session(&files, &commands));
}

#[test]
fn migrate_and_repair() {
    let files = patched_shed();
    fs::write(files.path("odd.json"), files.read("saves/old.save.json").replace("\"key\"", "\"key\", \"zither\""))
        .unwrap();
    let commands = [
        "migrate game.json saves odd.json --out new",
        "migrate game.json saves --in-place",
        "repair game.json odd.json --out fixed.json",
    ];
    assert_snapshot!(session(&files, &commands));
}

#[test]
fn keygen_seal_and_unseal() {
    let commands = [
        "keygen a.key",
        "keygen b.key",
        "seal saves/old.save.json --key a.key --out sealed.json",
        "unseal sealed.json --key b.key --out plain.json",
        "unseal sealed.json --key a.key --out plain.json",
    ];
    assert_snapshot!(session(&patched_shed(), &commands));
}

#[test]
fn export() {
    assert_snapshot!(session(&shed(), &["export game.json --format script", "export game.json --format csv"]));
}
