//! What a window left behind. After release 1.0 it played, marked and renamed, saved, migrated the slot, and edited on.

use sceneproof::engine::decisions::{Decisions, Mark};
use sceneproof::engine::edit::{Clipping, Spot};
use sceneproof::engine::playtest::Run;
use sceneproof::engine::scene::{Draft, Kind};
use sceneproof::jobs::editing::Recovery;
use sceneproof::store::project::Folder;
use sceneproof::store::scenes;
use sceneproof::store::slots::Store;

use super::{stored, stored_text};
use crate::fixture::{Fixture, play, shed};
use crate::screenplay::editor_of;

#[test]
fn losing_and_former_endings_of_version_1_open() {
    let marks = Decisions::load(&Folder::of_game(&stored("edited/game.json"), "shed").unwrap()).endings;
    assert_eq!(
        [marks.of("hoard"), marks.of("flood"), marks.of("treasure")],
        [Some(Mark::Wins), Some(Mark::Loses), None]
    );
    assert_eq!(serde_json::to_value(marks).unwrap()["former"], serde_json::json!(["treasure"]));
}

#[test]
fn a_timeline_of_version_1_with_a_blocked_click_and_a_rename_opens() {
    let scene = scenes::open(&stored("edited/game.json")).unwrap().scene;
    let log = stored_text("edited/timeline.jsonl");
    let (run, left_at) = Run::from_log(scene.clone(), log.lines().map(|line| serde_json::from_str(line).unwrap()));
    assert_eq!(run.state_at(left_at), Some(play(&scene, "click urn")));
    assert_eq!(run.blocked_at(0)[0].id, "yard/door");
}

#[test]
fn the_sidecar_of_a_migrated_slot_of_version_1_has_both_routes() {
    let files = Fixture::stored("edited");
    let slot = files.beside_scene("slot.json");
    assert_eq!(Store::default().open(&slot).unwrap().route.unwrap(), ["click urn"]);
    std::fs::copy(files.beside_scene("slot-before.json"), &slot).unwrap();
    assert_eq!(Store::default().open(&slot).unwrap().route.unwrap(), ["click pot"]);
}

#[test]
fn unsaved_moves_marks_and_rules_of_version_1_open() {
    let Recovery { draft, log, .. } = Recovery::load(&stored("edited/unsaved.json")).unwrap().unwrap();
    assert!(draft.find_spot(Kind::Hotspot, "yard/rack").is_some());
    assert_eq!(log.follow(Kind::Hotspot, "inside/rack").unwrap(), "yard/rack");
    assert_eq!(log.marks(), [("flood".to_owned(), Mark::Wins)]);
    let rules = log.rules_after(shed().fingerprint().as_str(), Vec::new());
    assert_eq!(serde_json::to_string(&rules).unwrap(), r#"[{"if":["item key"],"then":["flag asked"]}]"#);
}

#[test]
fn the_clipboard_of_version_1_is_pasted_into_another_game_with_all_that_it_needs() {
    let starter = Draft::parse(include_str!("../../../assets/starter.json")).unwrap();
    let mut editor = editor_of(&Draft { items: Vec::new().into(), flags: Vec::new().into(), ..starter });
    let pasted = editor.paste(&Clipping::parse(&stored_text("edited/clipboard.json")).unwrap()).unwrap();
    let [Spot::Room(yard), Spot::Room(inside)] = pasted.spots[..] else { panic!("{pasted:?}") };
    let scene = shed();
    let draft = editor.draft();
    assert_eq!([&draft.rooms[yard], &draft.rooms[inside]], [&scene.draft().rooms[0], &scene.draft().rooms[1]]);
    assert_eq!((&draft.items, &draft.flags), (&scene.draft().items, &scene.draft().flags));
    assert!(draft.dialogues.ends_with(&scene.draft().dialogues) && draft.endings.ends_with(&scene.draft().endings));
}
