//! Exports, translations, lists of rules and art that are larger than any game's.

use std::fs;

use sceneproof::engine::document::CountLimit;
use sceneproof::engine::problem::Bounded;

use crate::fixture::{Fixture, SHED};

const HEADER: &str = "kind,id,field,text\n";

#[track_caller]
fn assert_refuses(files: &Fixture, command: &str, words: &[&str]) {
    let ran = files.run(command);
    assert!(ran.exit != 0 && ran.err.contains("too_large"), "{}", ran.err);
    assert!(words.iter().all(|words| ran.err.contains(words)), "{}", ran.err);
}

fn write_empty(path: &std::path::Path, mebibytes: u64) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::File::create(path).unwrap().set_len(mebibytes << 20).unwrap();
}

#[test]
fn an_import_with_too_many_bytes_rows_or_lines_changes_nothing() {
    let files = Fixture::new();
    write_empty(&files.path("export"), 200);
    assert_refuses(&files, "import SCENE export", &["export", "128 MiB"]);
    fs::write(files.path("export"), HEADER.to_owned() + &",a\n".repeat(CountLimit::ROWS.most + 1)).unwrap();
    assert_refuses(&files, "import SCENE export", &["export", "500,000 rows", "in parts"]);
    fs::write(files.path("export"), "@conversation a\n".to_owned() + &"\n".repeat(CountLimit::DIALOGUE_LINES.most))
        .unwrap();
    assert_refuses(&files, "import SCENE export", &["export", "150,000 lines"]);
    assert_eq!(files.scene_text(), SHED);
}

#[test]
fn a_flood_of_lines_that_are_left_out_is_counted() {
    let files = Fixture::new();
    for (start, line) in [(HEADER, "room,attic,name,The attic\n"), ("@conversation a\n", "No speaker.\n")] {
        fs::write(files.path("export"), start.to_owned() + &line.repeat(3 * Bounded::MOST_OF_A_CODE)).unwrap();
        let out = files.run("import SCENE export").out;
        assert_eq!(out.matches("left out[").count(), Bounded::MOST_OF_A_CODE + 1);
        assert!(out.contains("2,000 more problems") && out.contains("Left out: 3,000 lines."));
    }
}

#[test]
fn a_translation_with_too_many_bytes_or_entries_is_refused() {
    let files = Fixture::new();
    write_empty(&files.po("de"), 200);
    assert_refuses(&files, "translate SCENE de", &["de.po", "64 MiB"]);
    fs::write(files.po("de"), "msgid\"\"\nmsgstr\"\"\n".repeat(CountLimit::PO_ENTRIES.most + 2)).unwrap();
    assert_refuses(&files, "translate SCENE de", &["de.po", "250,000 entries"]);
}

#[test]
fn too_many_rules_are_refused_before_one_is_stored() {
    let files = Fixture::new();
    files.run("release SCENE 1.0");
    let rules = vec![serde_json::json!({"if": [], "then": []}); CountLimit::RULES.most + 1];
    fs::write(files.path("rules.json"), serde_json::to_string(&rules).unwrap()).unwrap();
    assert_refuses(&files, "rules 1.0 SCENE --set rules.json", &["rules.json", "10,000 rules"]);
    assert!(!files.beside_scene(".sceneproof/shed/rules").exists());
}

#[test]
fn a_backdrop_with_too_many_pixels_is_left_out_of_the_page() {
    let files = Fixture::new();
    let side = 30_000_u32.to_be_bytes();
    fs::create_dir(files.beside_scene("art")).unwrap();
    fs::write(files.beside_scene("art/yard.png"), [&b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"[..], &side, &side].concat())
        .unwrap();
    let ran = files.run("publish SCENE 1.0 --out page.html");
    assert!(
        ran.exit == 0 && ran.err.contains("30,000 by 30,000 pixels") && ran.err.contains("yard.png"),
        "{}",
        ran.err
    );
    assert!(!files.read("page.html").contains("backdrop-yard"));
}

#[test]
fn more_art_than_a_page_holds_keeps_no_release() {
    let draft = crate::support::Adventure::new(6, 1).draft();
    let files = Fixture::with(&draft.to_text());
    for room in draft.rooms.iter() {
        write_empty(&files.beside_scene(&format!("art/{}.png", room.id)), 60);
    }
    assert_refuses(&files, "publish SCENE 1.0 --out page.html", &["art", "256 MiB in all"]);
    assert!(!files.path("page.html").exists() && !files.beside_scene(".sceneproof").exists());
}
