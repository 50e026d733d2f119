//! `merge` as git calls it, and scenes that git has left in a conflict.

use std::fs;

use sceneproof::engine::scene::Scene;

use super::with_hotspot;
use crate::fixture::{Fixture, SHED};

fn labels_in_the_yard(files: &Fixture) -> String {
    let scene = Scene::parse(&files.scene_text()).unwrap();
    Vec::from_iter(scene.draft().rooms[0].hotspots[3..].iter().map(|it| it.label.as_str())).join(" ")
}

#[test]
fn two_writers_each_add_a_hotspot_to_one_room() {
    let files = Fixture::with_branches(SHED, &with_hotspot("Cat"), &with_hotspot("Dog"));
    files.install_merge_driver();
    assert!(files.merge_topic());
    assert_eq!(labels_in_the_yard(&files), "Cat Dog");
}

#[test]
fn a_clash_stops_git_and_every_command_says_how_to_go_on() {
    let side = |label: &str| with_hotspot(label).replace("The Shed", label);
    let files = Fixture::with_branches(SHED, &side("Cat"), &side("Dog"));
    files.install_merge_driver();
    let merged = files.try_git(&["merge", "topic"]);
    let said = String::from_utf8_lossy(&merged.stdout);
    assert!(!merged.status.success() && said.contains("Both changed the title of the game."), "{said}");
    assert!(said.contains("Open game.json in Sceneproof"), "{said}");
    assert_eq!(files.scene_text().matches("<<<<<<<").count(), 1);

    for command in ["validate", "fingerprint", "prove", "test", "check", "play", "spell", "export --format csv"] {
        let ran = files.run(&format!("{command} SCENE"));
        assert!(ran.exit == 1 && (ran.out + &ran.err).contains("sceneproof resolve"), "{command}");
    }
    assert_eq!(files.run("resolve SCENE --keep theirs").exit, 0);
    assert!(files.scene_text().contains("\"title\": \"Dog\""));
    assert_eq!(labels_in_the_yard(&files), "Cat Dog");
    assert_eq!(files.run("resolve SCENE").exit, 2);
}

#[test]
fn the_markers_of_git_itself_are_merged_by_id_in_each_style() {
    for style in ["merge", "diff3", "zdiff3"] {
        let files = Fixture::with_branches(SHED, &with_hotspot("Cat"), &with_hotspot("Dog"));
        files.git(&format!("config merge.conflictStyle {style}"));
        if style == "zdiff3" {
            fs::write(files.beside_scene(".gitattributes"), "game.json conflict-marker-size=20\n").unwrap();
        }
        assert!(!files.merge_topic());
        let alone = Fixture::with(&files.scene_text());
        files.edit("The Shed", "Edited meanwhile");
        assert_eq!(files.run("resolve SCENE").exit, 0, "{style}");
        assert_eq!(labels_in_the_yard(&files), "Cat Dog");
        assert!(files.scene_text().contains("Edited meanwhile"));

        // Away from git, only diff3's markers say what was there before.
        let clashes = alone.run("resolve SCENE --json").json()["clashes"].as_array().unwrap().len();
        assert!(if style == "diff3" { clashes == 0 } else { clashes <= 2 }, "{style}: {clashes}");
    }
}

#[test]
fn damaged_markers_are_merged_from_the_copies_of_git_and_the_file_is_kept() {
    let files = Fixture::with_branches(SHED, &with_hotspot("Cat"), &with_hotspot("Dog"));
    assert!(!files.merge_topic());
    files.edit("=======\n", "");
    let damaged = files.scene_text();
    let alone = Fixture::with(&damaged);
    assert!(alone.run("resolve SCENE").err.contains("has lost the others") && alone.scene_text() == damaged);

    let report = files.run("resolve SCENE --json").json();
    assert_eq!(fs::read_to_string(report["backup"].as_str().unwrap()).unwrap(), damaged);
    assert_eq!(labels_in_the_yard(&files), "Cat Dog");
}

#[test]
fn a_file_that_both_branches_added_is_merged() {
    let files = Fixture::new();
    files.git("init -q -b main");
    files.git("commit -q --allow-empty -m Start");
    files.git("checkout -q -b topic");
    files.commit_scene(&with_hotspot("Dog"));
    files.git("checkout -q main");
    files.commit_scene(&with_hotspot("Cat"));
    files.install_merge_driver();
    assert!(files.merge_topic());
    assert_eq!(labels_in_the_yard(&files), "Cat Dog");
}

#[test]
fn an_unreadable_version_changes_nothing_and_an_invalid_result_is_no_success() {
    let files = Fixture::with(&with_hotspot("Cat"));
    fs::write(files.path("base"), SHED).unwrap();
    fs::write(files.path("theirs"), &SHED[..200]).unwrap();
    let ran = files.run("merge base SCENE theirs");
    assert!(ran.exit == 1 && ran.err.contains("Their version can't be read"), "{}", ran.err);
    assert_eq!((files.run("merge base SCENE nothing").exit, files.scene_text()), (2, with_hotspot("Cat")));

    fs::write(files.path("theirs"), SHED.replace("\"room\": \"yard\"", "\"room\": \"moon\"")).unwrap();
    let ran = files.run("merge base SCENE theirs");
    assert!(ran.exit == 1 && ran.out.contains("no room “moon”"), "{}", ran.out);
}

#[test]
fn two_word_lists_merge_without_any_set_up() {
    let files = Fixture::with_branches(SHED, SHED, SHED);
    for (branch, word) in [("topic", "Tobble"), ("main", "Wimble")] {
        files.git(&format!("checkout -q {branch}"));
        files.run(&format!("spell SCENE --add {word} --add Grue"));
        files.commit_scene(SHED);
    }
    assert!(files.merge_topic());
    assert_eq!(files.run("spell SCENE --json").json()["word_list"], serde_json::json!(["Grue", "Tobble", "Wimble"]));
}
