//! Support's day: a ticket is dropped or pasted, and answered.

use std::fs;

use egui::Key;
use egui_kittest::kittest::{NodeT, Queryable};
use serde_json::json;

use crate::fixture::Fixture;
use crate::window::Window;

/// Release 1.0, a reworded release 1.1, and an open scene without the key. `a.json` and `b.json` hold the key in each.
fn two_releases() -> Fixture {
    let files = Fixture::new();
    files.save_after(&files.path("a.json"), "click pot");
    files.run("release SCENE 1.0");
    files.edit("muddy", "dusty");
    files.save_after(&files.path("b.json"), "click pot");
    files.run("release SCENE 1.1");
    files.change(|scene| {
        scene["items"].as_array_mut().unwrap().remove(0);
        scene["rooms"][0]["hotspots"][0]["effects"] = json!([]);
        scene["rooms"][0]["hotspots"][1]["requires"] = json!([]);
    });
    files
}

fn drop_ticket(window: &mut Window, files: &Fixture, name: &str) {
    window.drop_file(&files.path(name));
    window.see(&format!("{name}: "));
    window.settle();
}

#[test]
fn the_player_runs_starts_afresh_from_each_saves_own_release_and_the_table_agrees() {
    let files = two_releases();
    let mut window = Window::open(&files);
    drop_ticket(&mut window, &files, "a.json");
    assert!(window.shows("The game loads it as it is") && window.shows("a.json: Current"));
    assert!(window.shows("And in the open scene? No, and something in it has no place"));

    window.click("The player runs release 1.0");
    window.click("Release 1.1");
    assert!(window.shows("migrating it loses nothing") && window.shows("a.json: Migratable"));
    assert!(window.copy("Copy reply").contains("version 1.1"));
    window.click("Save fixed copy…");
    window.enter(files.path("fixed.json"));
    window.see("Saved the fixed copy");
    assert_eq!(files.read("fixed.json"), files.read("b.json"));

    window.click("The player runs release 1.1");
    window.click("The open scene, not released");
    assert!(window.shows("has no place") && window.shows("a.json: Conflict"));
    drop_ticket(&mut window, &files, "b.json");
    assert!(window.shows("The player runs release 1.1") && window.shows("b.json: Current"));
    window.click("a.json: Current");
    assert!(window.shows("The player runs release 1.0"));

    window.click("In the open scene");
    assert!(window.shows("a.json: Conflict") && window.shows("b.json: Conflict") && window.shows("has no place"));
}

#[test]
fn a_release_whose_scene_is_missing_is_said_and_nothing_is_sent_for_it() {
    let files = two_releases();
    fs::remove_dir_all(files.scene.with_file_name(".sceneproof/shed/revisions")).unwrap();
    let mut window = Window::open(&files);
    drop_ticket(&mut window, &files, "a.json");
    assert!(window.shows("These answers are for the open scene") && !window.shows("Save fixed copy"));
    assert!(window.harness.get_by_label("Copy reply").accesskit_node().is_disabled());
}

#[test]
fn a_save_that_may_be_newer_is_only_cut_down_on_request() {
    let files = Fixture::new();
    files.run("release SCENE 1.0");
    files.save_after(&files.path("a.json"), "click pot");
    let fingerprint = files.run("fingerprint SCENE").out;
    let newer = files.read("a.json").replace(fingerprint.trim(), &"0".repeat(64)).replace("\"key\"", "\"feather\"");
    fs::write(files.path("a.json"), newer).unwrap();
    let mut window = Window::open(&files);
    drop_ticket(&mut window, &files, "a.json");
    assert!(window.shows("may be from a newer one"));
    assert!(window.harness.get_by_label("Save fixed copy…").accesskit_node().is_disabled());
    assert!(!window.copy("Copy reply").contains("attached"));

    window.click("Drop them anyway");
    assert!(window.copy("Copy reply").contains("It drops the item “feather”"));
    window.click("Save fixed copy…");
    window.enter(files.path("fixed.json"));
    window.see("Saved the fixed copy");
}

#[test]
fn a_mail_is_read_whether_it_is_dropped_or_pasted_and_the_reply_has_the_chosen_hint() {
    let files = Fixture::new();
    files.save_after(&files.path("a.json"), "");
    let mail = format!("Hello,\r\n\r\n> {}\r\n\r\nBo", files.read("a.json").replace('\n', "\r\n> "));
    fs::write(files.path("mail.txt"), &mail).unwrap();
    let mut window = Window::open(&files);
    drop_ticket(&mut window, &files, "mail.txt");
    assert!(window.shows("quoted its lines") && window.shows("mail.txt: Migratable"));
    window.click("What");
    assert!(window.copy("Copy reply").contains("Here is a hint: Try “Flowerpot”"));

    window.harness.event(egui::Event::Paste(mail.replace('"', "”")));
    window.see("made its quotes curly");
    window.settle();
    assert!(!window.copy("Copy reply").contains("Flowerpot"));
}

#[test]
fn a_backup_is_used_and_the_buttons_stay_in_place() {
    let files = Fixture::new();
    fs::create_dir(files.path("ticket")).unwrap();
    files.save_after(&files.path("ticket/shed.save.json.bak"), "click pot");
    fs::write(files.path("ticket/shed.save.json"), [0; 99]).unwrap();
    fs::write(files.path("shot.png"), b"\x89PNG\r\n\x1a\n\0\0").unwrap();
    let mut window = Window::open(&files);
    let places = |window: &Window| ["Copy reply", "Copy report"].map(|label| window.harness.get_by_label(label).rect());

    drop_ticket(&mut window, &files, "shot.png");
    assert!(window.shows("This is an image (PNG)"));
    let without_a_state = places(&window);
    window.drop_file(&files.path("ticket"));
    window.see("Can they still win from the backup?");
    window.settle();
    assert_eq!(places(&window), without_a_state);
    assert!(window.copy("Copy reply").contains("rename shed.save.json.bak to shed.save.json"));
    window.click("Passed over: 1 file");
    assert!(window.shows("Passed over shed.save.json.bak: a backup beside its save"));
}

#[test]
fn support_sees_no_format_terms_and_no_light_of_the_designers_game() {
    let files = Fixture::new();
    files.save_after(&files.path("a.json"), "click pot");
    fs::write(files.path("b.json"), files.read("a.json").replacen(',', ";", 1)).unwrap();
    fs::write(files.path("a.json"), files.read("a.json").replace("\"pot\"", "\"door\"")).unwrap();
    let mut window = Window::open(&files);
    window.see("Winnable");
    for (name, term) in [("a.json", "one-shot"), ("b.json", "expected")] {
        drop_ticket(&mut window, &files, name);
        for hidden in [term, "$", "ingerprint", "Winnable"] {
            assert!(!window.shows(hidden), "{name} shows {hidden}");
        }
        window.harness.get_by_label("Details").focus();
        window.press(&[Key::Enter]);
        assert!([term, "$", "fingerprint"].iter().all(|shown| window.shows(shown)), "{name}");
    }
}

#[test]
fn a_watched_folder_knows_saves_by_content() {
    let files = Fixture::new();
    fs::create_dir(files.path("inbox")).unwrap();
    for name in ["slot.dat", "slot.dat.bak"] {
        files.save_after(&files.path("inbox").join(name), "");
    }
    fs::write(files.path("inbox/notes.txt"), "It broke.").unwrap();
    let mut window = Window::open(&files);
    window.menu("Saves: Watch a folder…");
    window.enter(files.path("inbox"));
    window.command(Key::Num4);
    window.click("Passed over: 2 files");
    assert!(window.shows("slot.dat: Current") && window.shows("Passed over notes.txt: holds no save"));
    assert_eq!(window.game().saves.table().rows.len(), 1);
}

#[test]
fn the_preview_leaves_behind_what_the_migration_does() {
    let files = Fixture::new();
    files.save_after(&files.slot, "click pot");
    files.save_after(&files.path("saves/fresh.save.json"), "");
    files.run("release SCENE 1.0");
    // The key is gone, and the pot that the slot has used gives the spade now.
    files.change(|scene| {
        scene["items"].as_array_mut().unwrap().remove(0);
        scene["rooms"][0]["hotspots"][0]["effects"] = json!([{"type": "give_item", "item": "spade"}]);
        scene["rooms"][0]["hotspots"][1]["requires"] = json!([]);
        scene["rooms"][1]["hotspots"][0]["effects"] = json!([]);
    });
    let original = files.read("saves/shed.save.json");
    let mut window = Window::open(&files);
    window.click("Migrate…");
    window.click("Drop what has no place in this revision, where the rest can still be won");
    assert!(window.shows("1 save left behind") && window.shows("shed.save.json: The player would be stuck"));
    window.click("Migrate my slots");
    window.see("Migrated 1 save, and left 1 behind.");
    assert_eq!(files.read("saves/shed.save.json"), original);
}

#[test]
fn a_slot_that_is_migrated_in_place_keeps_its_timeline() {
    let (files, mut window) = super::with_a_save();
    files.edit("muddy", "dusty");
    window.click("Migrate…");
    window.click("Migrate my slots");
    window.see("Migrated 1 save.");
    let opened = sceneproof::store::slots::Store::default().open(&files.slot).unwrap();
    assert_eq!(opened.route, Some(vec!["click pot".to_owned()]));
}

#[test]
fn the_banner_never_says_that_a_stuck_save_loses_nothing() {
    let files = Fixture::new();
    files.save_after(&files.slot, "click pot");
    fs::write(&files.slot, files.read("saves/shed.save.json").replace("\"key\"", "")).unwrap();
    files.run("release SCENE 1.0");
    files.edit("muddy", "dusty");
    Window::open(&files).see("It can be migrated, but 1 save is stuck already.");
}
