use crate::fixture::{Fixture, play};
use crate::support::Adventure;
use egui::Key;
use egui_kittest::kittest::Queryable;
use sceneproof::workbench::Command;

use super::Window;

#[test]
fn play_save_close_reopen_and_load_gives_the_same_state() {
    let files = Fixture::new();
    let mut window = Window::open(&files);
    window.click("1 Flowerpot");
    window.click("2 Gardener");
    window.press(&[Key::Num1, Key::F5]);
    window.see("Saved to shed.save.json");
    let saved = window.run().state().clone();
    assert_eq!(saved, play(window.run().scene(), "click pot; click gardener; choose ask"));
    drop(window);

    let mut window = Window::start(&files, Command::Resume);
    window.see("A muddy yard.");
    window.press(&[Key::F9]);
    window.see("Try the pot.");
    assert_eq!(window.run().state(), &saved);
}

#[test]
fn an_edit_raises_the_banner_the_title_and_the_list_until_it_is_undone() {
    let files = Fixture::new();
    let mut window = Window::open(&files);
    window.click("Save");
    window.see("Saved to");
    let old = window.run().scene().fingerprint().short().to_owned();
    files.edit("muddy", "dusty");
    window.see("The game will refuse 1 save");
    assert_eq!(window.app().title(), "The Shed — 1 save invalidated — Sceneproof");
    window.click("1 save invalidated");
    window.see(&format!("fingerprint {old}, scene {}", window.run().scene().fingerprint().short()));
    files.edit("dusty", "muddy");
    window.see("shed.save.json: Current");
    assert!(!window.shows("will refuse") && window.app().title() == "The Shed — Sceneproof");
}

#[test]
fn save_load_and_new_work_from_the_menu_and_new_keeps_the_slot() {
    let files = Fixture::new();
    let mut window = Window::open(&files);
    window.see(&format!("Slot: {}", files.slot.display()));
    window.press(&[Key::F9]);
    window.see("Nothing has been saved in this slot yet.");
    window.see("file_missing");
    window.press(&[Key::Num1]);
    for (item, outcome, holds_key) in
        [("Save", "Saved to", true), ("New", "New game.", false), ("Load", "Loaded", true)]
    {
        window.click("Play menu");
        window.click(&format!("Play: {item}"));
        window.see(outcome);
        assert_eq!(window.shows("Examine Brass key"), holds_key);
    }
}

#[test]
fn a_click_on_the_picture_plays_the_hotspot_under_it() {
    let files = Fixture::new();
    let mut window = Window::open(&files);
    let door = window.harness.get_by_label("Picture of The yard").rect().lerp_inside([0.5, 0.3]);
    window.harness.hover_at(door);
    window.harness.drag_at(door);
    window.harness.drop_at(door);
    window.see("It is locked.");
}

#[test]
fn the_game_plays_to_its_ending_by_number_keys() {
    let files = Fixture::new();
    let mut window = Window::open(&files);
    window.press(&[Key::Num1, Key::Num1, Key::Num1, Key::Num1]);
    window.see("A tin of sovereigns.");
    window.click("Play again");
    window.see("1 Flowerpot");
}

#[test]
fn a_number_past_nine_takes_two_digits() {
    let mut draft = crate::fixture::shed().draft().clone();
    let yard = std::sync::Arc::make_mut(&mut std::sync::Arc::make_mut(&mut draft.rooms)[0]);
    let spot = |n| sceneproof::engine::scene::draft::Hotspot {
        id: format!("s{n}").into(),
        text: format!("Spot {n}!").into(),
        ..yard.hotspots[0].clone()
    };
    yard.hotspots = (1..=12).map(spot).collect();
    let files = Fixture::with(&serde_json::to_string(&draft).unwrap());
    let mut window = Window::open(&files);
    window.harness.input_mut().events.extend([Key::Num1, Key::Num2].map(|key| egui::Event::Key {
        key,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: egui::Modifiers::NONE,
    }));
    window.see("Spot 12!");
    assert_eq!(window.run().length(), 2);
}

#[test]
fn the_designer_sees_what_is_blocked_spent_and_hidden() {
    let files = Fixture::new();
    let mut window = Window::open(&files);
    assert!(!window.shows("(blocked)"));
    window.click("Designer");
    window.click("2 Shed door (blocked)");
    window.see("Needs Brass key (in The yard).");
    window.press(&[Key::Num1]);
    window.see("Flowerpot (spent)");
    window.click("2 Gardener");
    window.see("Hidden: needs unlocked on");
    window.press(&[Key::D]);
    assert!(!window.shows("I got in."));
}

#[test]
fn the_tables_mark_changes_filter_and_link_to_uses() {
    let files = Fixture::new();
    let mut window = Window::open(&files);
    window.press(&[Key::Num1]);
    window.see("Brass key: held, changed by the last step");
    assert!(window.shows("Inventory 1 / 2") && window.shows("Used hotspots 1 / 2") && !window.shows("Spade"));
    window.click("Everything");
    window.command(Key::F);
    window.type_text("SPA");
    assert!(window.shows("Inventory 0 / 1") && !window.shows("Flags"));
    window.click("Spade: not held");
    window.see("It has seen some digging.");
    window.click("Needed by Loose floor");
    window.see("Ends with Treasure");
}

#[test]
fn no_shortcut_fires_while_a_text_field_has_the_focus() {
    let files = Fixture::new();
    let mut window = Window::open(&files);
    window.press(&[Key::Num1]);
    window.command(Key::F);
    window.press(&[Key::N, Key::Num1, Key::F5, Key::F9]);
    assert_eq!((window.run().length(), window.app().workbench().status()), (2, None));
    window.press(&[Key::Escape, Key::N]);
    assert_eq!(window.run().state(), &play(window.run().scene(), ""));
}

#[test]
fn a_broken_scene_shows_each_problem_with_its_source_and_stays_playable() {
    let files = Fixture::new();
    let mut window = Window::open(&files);
    files.edit("\"room\": \"inside\"", "\"room\": \"cellar\"");
    window.see("This scene has no room cellar.");
    assert!(window.shows("line 25, column 47") && window.shows("\"room\": \"cellar\"}"));
    window.press(&[Key::Num1]);
    window.see("A key lay under it.");
}

#[test]
fn a_scene_that_opens_broken_starts_once_it_is_fixed() {
    let files = Fixture::new();
    files.edit("\"title\"", "title");
    let mut window = Window::open(&files);
    window.see("This scene can't be played yet");
    files.edit("title", "\"title\"");
    window.see("A muddy yard.");
}

#[test]
fn a_broken_backdrop_is_named_and_the_room_still_plays() {
    let files = Fixture::new();
    let mut window = Window::open(&files);
    std::fs::create_dir(files.scene.with_file_name("art")).unwrap();
    std::fs::write(files.scene.with_file_name("art").join("yard.PNG"), "no picture").unwrap();
    window.see("The backdrop art/yard.png can't be shown.");
    window.click("1 Flowerpot");
}

#[test]
fn a_large_game_lays_out_only_the_visible_rows_and_then_rests() {
    let files = Fixture::with(&serde_json::to_string(&Adventure::new(100, 1).draft()).unwrap());
    let mut window = Window::open(&files);
    window.click("Everything");
    assert!((10..40).contains(&window.harness.query_all_by_label_contains(": not held").count()));
    window.harness.remove_cursor();
    crate::fixture::eventually("no frame is asked for", || window.harness.try_run().is_ok_and(|frames| frames == 1));
}
