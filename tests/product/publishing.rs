//! `publish` through the real program. The tests in `web/tests` play its pages.

use std::fs;

use serde_json::{Value, json};

use crate::fixture::Fixture;
use crate::renames::case;

/// The JSON that a page holds under an id.
fn embedded(files: &Fixture, page: &str, id: &str) -> Value {
    let page = files.read(page);
    let (_, rest) = page.split_once(&format!("<script type=\"text/plain\" id=\"{id}\">")).unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

fn releases_in(files: &Fixture, page: &str) -> Vec<Value> {
    let table = embedded(files, page, "upgrades");
    table["releases"].as_array().unwrap().iter().map(|release| release["name"].clone()).collect()
}

fn has_release(files: &Fixture, name: &str) -> bool {
    files.run(&format!("diff {name} SCENE")).exit != 2
}

/// A game whose patch since release 1.0 strands some players.
fn unsafe_patch() -> Fixture {
    let files = case("trap-for-old-saves");
    assert_eq!(files.run("publish old.json 1.0 --out page.html").exit, 0);
    files
}

#[test]
fn publishing_keeps_the_release_and_may_be_run_again() {
    let files = Fixture::new();
    assert_eq!(files.run("publish SCENE 1.0 --out page.html").exit, 0);
    assert_eq!(files.run("diff 1.0 SCENE").exit, 0);
    let page = files.read("page.html");
    assert_eq!(files.run("publish SCENE 1.0 --out page.html").exit, 0);
    assert!(files.read("page.html") == page);

    files.edit("muddy", "dusty");
    assert_eq!(files.run("publish SCENE 1.0 --out page.html --force").exit, 1);
    assert!(files.read("page.html") == page);
    assert_eq!(files.run("publish SCENE 1.1 --out page.html").exit, 0);
    assert_eq!(releases_in(&files, "page.html"), ["1.0"]);
}

#[test]
fn an_unsafe_patch_is_neither_kept_nor_written_unless_it_is_forced() {
    let files = unsafe_patch();
    let page = files.read("page.html");
    let ran = files.run("publish SCENE 1.1 --out page.html");
    assert_eq!(ran.exit, 1);
    assert!(ran.out.contains("saves of 1.0") && ran.out.contains("--suggest"), "{}", ran.out);
    assert!(files.read("page.html") == page && !has_release(&files, "1.1"));

    assert_eq!(files.run("publish SCENE 1.1 --out page.html --force").exit, 0);
    assert!(files.read("page.html") != page && has_release(&files, "1.1"));
}

#[test]
fn an_undecided_patch_is_held_back_too() {
    let files = unsafe_patch();
    assert_eq!(files.run("publish SCENE 1.1 --out new.html --time-limit 0").exit, 3);
    assert!(!files.path("new.html").exists() && !has_release(&files, "1.1"));
}

#[test]
fn a_retired_release_is_outside_the_gate_and_inside_the_table() {
    let files = unsafe_patch();
    files.run("release SCENE 1.0 --retire");
    assert_eq!(files.run("publish SCENE 1.1 --out page.html").exit, 0);
    assert_eq!(releases_in(&files, "page.html"), ["1.0"]);
}

#[test]
fn going_back_to_an_old_revision_still_upgrades_the_release_between() {
    let files = Fixture::new();
    files.run("publish SCENE 1.0 --out page.html");
    files.edit("muddy", "dusty");
    files.run("publish SCENE 1.1 --out page.html");
    files.edit("dusty", "muddy");
    assert_eq!(files.run("publish SCENE 1.2 --out page.html").exit, 0);
    // A revision goes by its latest name, so the first is 1.0.
    assert_eq!(releases_in(&files, "page.html"), ["1.2", "1.1"]);
}

#[test]
fn a_playtest_build_is_remembered_but_later_gates_pass_over_it() {
    let files = case("trap-for-old-saves");
    assert_eq!(files.run("publish old.json beta --out page.html --playtest").exit, 0);
    assert_eq!(embedded(&files, "page.html", "settings")["isPlaytest"], true);
    files.run_with_input("play old.json tester.json", "save\n");
    fs::remove_file(files.path("old.json")).unwrap();
    fs::remove_dir_all(files.path("home")).ok();

    assert_eq!(files.run("publish SCENE 1.0 --out page.html").exit, 0);
    assert_eq!(releases_in(&files, "page.html"), [""; 0]);
    let report = files.run("saves SCENE tester.json --json");
    assert_eq!(report.json()["saves"][0]["status"], "migratable");
    assert!(!report.out.contains("renames_unchecked"), "{}", report.out);
}

#[test]
fn no_file_but_a_page_of_the_same_game_is_replaced_and_a_refusal_keeps_nothing() {
    let files = Fixture::new();
    fs::write(files.path("other.json"), crate::fixture::SHED.replace("\"shed\"", "\"shed_2\"")).unwrap();
    assert_eq!(files.run("publish other.json 1.0 --out other.html").exit, 0);
    fs::write(files.path("mine.html"), "<!doctype html>").unwrap();
    for out in ["mine.html", "other.html", "other.json"] {
        let before = files.read(out);
        assert_eq!(files.run(&format!("publish SCENE 1.0 --out {out} --force")).exit, 2, "{out}");
        assert!(files.read(out) == before);
    }
    for out in ["saves", "nowhere/page.html"] {
        assert_eq!(files.run(&format!("publish SCENE 1.0 --out {out}")).exit, 2, "{out}");
    }
    assert!(!has_release(&files, "1.0"));
}

#[test]
fn a_backdrop_that_is_no_image_is_named_and_left_out() {
    let files = Fixture::new();
    let art = files.scene.with_file_name("art");
    fs::create_dir(&art).unwrap();
    fs::write(art.join("yard.png"), include_bytes!("../../sample_games/night_ferry/art/quay.png")).unwrap();
    fs::write(art.join("inside.png"), "no image").unwrap();
    let ran = files.run("publish SCENE 1.0 --out page.html");
    assert!(ran.exit == 0 && ran.err.contains("inside.png"), "{}", ran.err);
    assert_eq!(embedded(&files, "page.html", "settings")["aspects"], json!({"yard": 16.0 / 9.0}));
}

#[test]
fn a_page_with_hints_is_at_most_600_kb_beyond_its_scene() {
    let files = Fixture::new();
    files.run("publish SCENE 1.0 --out page.html --hints --playtest");
    assert_eq!(embedded(&files, "page.html", "settings")["hintGoals"], json!(["treasure"]));
    let beyond = files.read("page.html").len() - embedded(&files, "page.html", "scene").to_string().len();
    assert!(beyond <= 600_000, "{beyond}");
}
