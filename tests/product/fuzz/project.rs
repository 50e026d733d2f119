//! The files of the project folder, lists of upgrade rules, and the upgrade table.

use std::fs;

use sceneproof::engine::document;
use sceneproof::engine::graph::RoomMap;
use sceneproof::engine::save::{self, Save};
use sceneproof::engine::upgrade::Table;
use sceneproof::jobs::project::{self, OpenError, OpenProject, Options};
use sceneproof::jobs::{releases, rules};
use sceneproof::store::disk;
use sceneproof::store::project::Folder;
use sceneproof::triage::Upgrades;

use super::{assert_is_placed, assert_is_placed_in, damage, damage_text, fuzz};
use crate::fixture::{Fixture, shed};
use crate::stored::stored_text;

fn open(files: &Fixture) -> Result<OpenProject, OpenError> {
    project::open(&files.scene, &Options::default(), &files.home())
}

/// Damages one decision at a time. It is either named, or the project gives answers with it.
fn fuzz_decisions(files: &Fixture) {
    let folder = open(files).unwrap().folder;
    let mut decisions = Vec::from_iter(disk::walk(folder.path()).map(Result::unwrap));
    let holds_no_decision = |name: &str| ["revisions", "layout", "regions", "words"].contains(&name);
    decisions.retain(|file| !holds_no_decision(&disk::file_name(disk::folder_of(file))));
    let old_save = fs::read(files.beside_scene("old.save.json")).unwrap();
    let mut opened = 0;
    fuzz(|rng| {
        let file = &decisions[rng.usize(..decisions.len())];
        let good = fs::read(file).unwrap();
        let damaged = damage(&good, rng);
        fs::write(file, &damaged).unwrap();
        match open(files) {
            Ok(open) => {
                opened += 1;
                check_answers(&open, &old_save);
            }
            Err(OpenError::DamagedFolder(problems) | OpenError::Input(problems)) => {
                assert_eq!(problems.first().file.as_ref(), Some(file));
            }
            Err(other) => panic!("{other:?}"),
        }
        assert_eq!(fs::read(file).unwrap(), damaged, "reading changes no file");
        fs::write(file, good).unwrap();
    });
    assert!(opened > 10);
}

/// Whatever the table lets through, the game loads.
fn check_answers(OpenProject { judge, .. }: &OpenProject, old_save: &[u8]) {
    for judged in releases::verdicts_on_earlier(&judge.history, &judge.limits) {
        assert!(judged.verdict.is_err() || !judged.verdict.unwrap().sentence().is_empty());
    }
    if let Ok(table) = judge.history.table()
        && let Ok(upgraded) = Upgrades::new(&table).upgrade(old_save)
    {
        save::read(upgraded.as_bytes(), &judge.scene).unwrap();
    }
}

#[test]
fn releases_renames_accepted_findings_and_winning_endings() {
    fuzz_decisions(&Fixture::stored(""));
}

#[test]
fn stored_upgrade_rules() {
    fuzz_decisions(&Fixture::stored("upgrades"));
}

#[test]
fn lists_of_upgrade_rules() {
    let files = Fixture::stored("upgrades");
    let OpenProject { judge, folder, .. } = open(&files).unwrap();
    let history = &judge.history;
    let leaves = &history.project.decisions.releases[0].fingerprint;
    let old = history.revision(leaves).unwrap();
    let good = serde_json::to_string(&rules::stored(history, &old)).unwrap();
    let list = files.path("rules.json");
    let mut taken = 0;
    fuzz(|rng| {
        fs::write(&list, damage(good.as_bytes(), rng)).unwrap();
        let read = match rules::read(history, &old, &list) {
            Ok(read) => read,
            Err(problems) => return problems.iter().for_each(|problem| assert_is_placed_in(problem, &list)),
        };
        taken += 1;
        rules::store(history, &folder, &old, &read).unwrap();
        assert_eq!(sceneproof::project::Decisions::load(&folder).rules_leaving(leaves), read);
    });
    assert!(taken > 5);
}

#[test]
fn upgrade_tables() {
    let [good, save] = ["upgrades/table.json", "upgrades/old.save.json"].map(stored_text);
    let mut upgraded_saves = 0;
    fuzz(|rng| {
        let text = damage_text(&good, rng);
        let Ok(upgrades) = Upgrades::parse(&text).inspect_err(assert_is_placed) else { return };
        let table: Table = document::parse(&text).unwrap();
        assert_eq!(document::parse(&table.to_text()).as_ref(), Ok(&table));
        let Ok(upgraded) = upgrades.upgrade(save.as_bytes()) else { return };
        upgraded_saves += 1;
        assert_eq!(Save::parse(&upgraded).unwrap().scene_fingerprint, table.fingerprint);
        assert_eq!(upgrades.upgrade(upgraded.as_bytes()).unwrap(), upgraded, "a current save stays as it is");
    });
    assert!(upgraded_saves > 10);
}

#[test]
fn dragged_boxes_and_regions() {
    let files = Fixture::new();
    let folder = Folder::of_game(&files.scene, "shed").unwrap();
    let rooms = shed().draft().rooms.clone();
    let originals = [
        ("layout", r#"{"version": 1, "id": "inside", "x": 2147483640, "y": -36}"#),
        ("regions", r#"{"version": 1, "room": "yard", "region": "Garden"}"#),
    ];
    let mut refused = 0;
    fuzz(|rng| {
        for (name, text) in originals {
            fs::create_dir_all(folder.path().join(name)).unwrap();
            let bytes = if rng.bool() { damage(text.as_bytes(), rng) } else { text.into() };
            fs::write(folder.path().join(name).join("a.json"), bytes).unwrap();
        }
        let mut problems = Vec::new();
        let mut arrangement = folder.arrangement(&mut problems);
        assert_eq!(arrangement.pins.len() + arrangement.regions.len() + problems.len(), 2);
        problems.iter().for_each(assert_is_placed);
        refused += problems.len();
        // Beside the other room, wherever that is, so that the way between them is short.
        arrangement.pins.insert("yard".into(), arrangement.pins.get("inside").copied().unwrap_or_default());
        let boxes = RoomMap::of(rooms.clone(), "yard", &arrangement, None).layout.boxes.clone();
        assert!(!boxes[0].overlaps(boxes[1]));
    });
    assert!(refused > 50);
}
