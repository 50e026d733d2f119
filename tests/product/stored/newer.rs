//! A file of a newer format is called that, and is never written over.

use std::fs;
use std::io::Write;

use flate2::write::ZlibEncoder;
use sceneproof::engine::edit::Clipping;
use sceneproof::engine::playtest::recording::Recording;
use sceneproof::engine::problem::{Code, Problem};
use sceneproof::jobs::editing::Recovery;
use sceneproof::store::disk;
use sceneproof::store::project::Folder;
use sceneproof::triage::Upgrades;

use super::stored_text;
use crate::fixture::Fixture;

/// Version 2, with a key that version 1 doesn't have.
fn newer(json: &str, version_key: &str) -> String {
    let mut document: serde_json::Value = serde_json::from_str(json).unwrap();
    assert_eq!(document[version_key], 1);
    document[version_key] = 2.into();
    document["added"] = true.into();
    document.to_string()
}

#[track_caller]
fn assert_is_called_newer(problem: &Problem) {
    assert!(problem.code == Code::UnknownVersion && problem.message.contains("newer"), "{problem:?}");
}

#[test]
fn each_file_of_the_project_folder() {
    for (game, id) in [("", "shed"), ("upgrades", "weir")] {
        let files = Fixture::stored(game);
        let folder = Folder::of_game(&files.scene, id).unwrap();
        let all = disk::walk(folder.path()).map(Result::unwrap);
        for file in all.filter(|file| !disk::folder_of(file).ends_with("revisions")) {
            let good = fs::read_to_string(&file).unwrap();
            fs::write(&file, newer(&good, "version")).unwrap();
            let mut problems = folder.damage();
            folder.arrangement(&mut problems);
            folder.listed_words(&mut problems);
            let [problem] = problems.as_slice() else { panic!("{file:?}: {problems:?}") };
            assert_is_called_newer(problem);
            assert_eq!(problem.file.as_ref(), Some(&file));
            fs::write(&file, good).unwrap();
        }
    }
}

#[test]
fn the_clipboard_the_upgrade_table_a_recording_and_unsaved_edits() {
    let clipboard = newer(&stored_text("edited/clipboard.json"), "sceneproof_clipping");
    assert_is_called_newer(&Clipping::parse(&clipboard).unwrap_err());
    assert_is_called_newer(&Upgrades::parse(&newer(&stored_text("upgrades/table.json"), "version")).unwrap_err());
    let recording = newer(&stored_text("tester.playtest.json"), "playtest_version");
    assert_is_called_newer(&Recording::parse(&recording).unwrap_err());
    let files = Fixture::with(&newer(&stored_text("unsaved.json"), "version"));
    assert_is_called_newer(&Recovery::load(&files.scene).unwrap_err());
}

#[test]
fn a_table_and_a_dialogue_file() {
    let mut record = ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    record.write_all(br#"{"version": 2}"#).unwrap();
    let conversations = stored_text("conversations.txt");
    let (text, _) = conversations.split_once("@record").unwrap();
    let conversations = format!("{text}@record {}\n", hex::encode(record.finish().unwrap()));
    let files = Fixture::stored("");
    for text in [stored_text("lines.csv").replace(",v1-", ",v2-"), conversations] {
        fs::write(files.path("export"), text).unwrap();
        let ran = files.run("import SCENE export");
        assert!(ran.exit != 0 && ran.err.contains("format version 2") && ran.err.contains("export:"), "{}", ran.err);
        assert_eq!(files.scene_text(), stored_text("game.json"));
    }
}

#[test]
fn a_translation() {
    let files = Fixture::stored("");
    let text = files.po_text("de").replace("X-Sceneproof-Format: 1", "X-Sceneproof-Format: 2");
    fs::write(files.po("de"), &text).unwrap();
    let ran = files.run("translate SCENE de");
    assert!(ran.exit != 0 && ran.err.contains("format version 2") && ran.err.contains("de.po"), "{}", ran.err);
    assert_eq!(files.po_text("de"), text);
}
