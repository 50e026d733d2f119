use std::fs;

use crate::fixture::{Fixture, SHED};
use egui::Key;
use sceneproof::workbench::Command;

use super::Window;

#[test]
fn the_first_run_shows_the_main_job_with_one_click() {
    let files = Fixture::new();
    let mut window = Window::start(&files, Command::Resume);
    window.click("Try an edit");
    window.see("The game will refuse 1 save");
    window.see("The harbour is silent.");
    window.click("Undo the edit");
    window.see("Try an edit");
    assert_eq!(window.app().title(), "The Night Ferry — Sceneproof");
}

#[test]
fn the_start_page_opens_samples_and_recent_games_with_their_slots() {
    let files = Fixture::new();
    let mut window = Window::open(&files);
    window.command(Key::W);
    window.click("Play Low Water");
    window.see("lowwater.save.json");
    assert!(window.app().workbench().game().unwrap().path().starts_with(files.path("home")));
    window.command(Key::W);
    window.click("Reopen The Shed");
    window.see(&format!("Slot: {}", files.slot.display()));
    window.command(Key::W);
    window.click("Remove Low Water from this list");
    window.until("it is forgotten", |window| !window.shows("Reopen Low Water"));
}

#[test]
fn a_typed_or_dropped_scene_gets_a_slot_beside_it() {
    let files = Fixture::new();
    let mut window = Window::start(&files, Command::Close);
    window.command(Key::L);
    window.type_text(&format!("\"{}\"", files.scene.display()));
    window.press(&[Key::Enter]);
    window.see(&format!("Slot: {}", files.scene.with_file_name("shed.save.json").display()));

    std::fs::write(files.path("OTHER.JSON"), SHED.replace("The Shed", "The Other")).unwrap();
    window.drop_file(&files.path("OTHER.JSON"));
    window.see(&format!("Slot: {}", files.path("shed.save.json").display()));
    assert_eq!(window.app().title(), "The Other — Sceneproof");
}

#[test]
fn the_theme_the_zoom_and_the_panels_are_remembered() {
    let files = Fixture::new();
    let mut window = Window::open(&files);
    for item in ["View: Light theme", "View: Timeline panel"] {
        window.click("View menu");
        window.click(item);
    }
    window.command(Key::Equals);
    drop(window);

    let window = Window::open(&files);
    assert_eq!((window.harness.ctx.theme(), window.harness.ctx.zoom_factor()), (egui::Theme::Light, 1.1));
    assert!(!window.shows("Step 0: New game"));
}

#[test]
fn the_help_lists_the_keys_and_holds_them_back_while_it_is_open() {
    let files = Fixture::new();
    let mut window = Window::open(&files);
    window.press(&[Key::F1, Key::Num1]);
    assert!(window.shows("Write the running game to the slot") && window.run().length() == 1);
    window.press(&[Key::Escape]);
    assert!(!window.shows("Write the running game to the slot"));
}

#[test]
fn a_deleted_slot_is_brought_back_after_a_restart() {
    let files = Fixture::new();
    let mut window = Window::open(&files);
    window.press(&[Key::Num1, Key::Escape]);
    window.fill("Name for a slot", "With the key");
    window.click("Save to a new slot");
    window.click("Slot With the key");
    window.click("Delete the slot");
    drop(window);

    let mut window = Window::open(&files);
    window.click("Slots…");
    assert!(!window.shows("Slot With the key"));
    window.click("Bring back With the key");
    assert!(window.shows("Slot With the key") && !window.shows("Bring back With the key"));
    window.click("Load it");
    window.see("Step 1: ");
}

#[test]
fn a_damaged_revision_is_named_and_mended() {
    let files = Fixture::new();
    files.run("release SCENE 1.0");
    let mut window = Window::open(&files);
    window.settle();
    let fingerprint = window.run().scene().fingerprint();
    let kept = files.scene.with_file_name(format!(".sceneproof/shed/revisions/{fingerprint}.json"));
    let good = fs::read_to_string(&kept).unwrap();

    fs::write(&kept, good.replace("muddy", "mucky")).unwrap();
    window.see("The kept scene of release 1.0 was changed");
    window.click("Mend it");
    assert_eq!(fs::read_to_string(&kept).unwrap(), good);
    assert!(!window.shows("The kept scene"));
}
