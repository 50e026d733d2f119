//! Spelling, a conflict that git has left, and a read-only scene.

use std::fs;
use std::time::{Duration, SystemTime};

use egui::Key;
use egui_kittest::kittest::Queryable;

use super::Window;
use crate::fixture::{Fixture, SHED};
use crate::merging::with_hotspot;

fn in_the_editor(files: &Fixture) -> Window {
    let mut window = Window::open(files);
    window.command(Key::Num2);
    window.settle();
    window
}

/// A field whose words can't be taken for names.
fn describe_the_yard(window: &mut Window, text: &str) {
    window.click("Edit room The yard");
    window.fill("Description", text);
    window.settle();
}

fn description(window: &Window) -> &str {
    &window.game().editor().unwrap().draft().rooms[0].description
}

#[test]
fn a_typo_is_corrected_from_the_keyboard_and_typing_goes_on() {
    let files = Fixture::new();
    let mut window = in_the_editor(&files);
    describe_the_yard(&mut window, "A café in a beautifull yard");
    window.command(Key::Period);
    window.see("Change to beautiful");
    window.press(&[Key::Enter]);
    window.settle();
    window.type_text(",");
    assert_eq!(description(&window), "A café in a beautiful, yard");
}

#[test]
fn the_name_of_a_new_thing_is_corrected_in_its_dialog() {
    let files = Fixture::new();
    let mut window = in_the_editor(&files);
    window.click("New room");
    window.type_text("The beautifull hall");
    window.command(Key::Period);
    window.see("Change to beautiful");
    window.press(&[Key::Enter]);
    window.settle();
    window.press(&[Key::Enter]);
    assert_eq!(window.game().editor().unwrap().draft().rooms[2].name, "The beautiful hall");
}

#[test]
fn a_word_is_added_to_the_list_with_the_mouse() {
    let files = Fixture::new();
    let mut window = in_the_editor(&files);
    describe_the_yard(&mut window, "Sludgewet");
    let pos = window.harness.get_all_by_label("Description").last().unwrap().rect().left_top() + egui::vec2(30.0, 12.0);
    window.harness.hover_at(pos);
    for pressed in [true, false] {
        let button = egui::PointerButton::Secondary;
        window.harness.event(egui::Event::PointerButton { pos, button, pressed, modifiers: egui::Modifiers::NONE });
    }
    window.click("Add to the word list");
    let report = window.game().spelling.report().unwrap();
    assert!(report.listed == ["Sludgewet"] && report.survey.misspellings.is_empty());
}

#[test]
fn the_list_corrects_a_word_everywhere_and_keeps_the_word_list_and_the_dictionaries() {
    let files = Fixture::with(&SHED.replace("Not now.", "Not nowe.").replace("creosote", "Kreosotgeruch"));
    let mut window = in_the_editor(&files);
    window.press(&[Key::F7]);
    window.see("2 words may be misspelt.");
    window.click("Change all to now");
    window.click("Add to the word list");
    window.see("Nothing to correct");
    window.click("Word list");
    window.click("Remove Kreosotgeruch");
    window.see("1 word may be misspelt.");

    fs::write(files.path("de.aff"), "").unwrap();
    fs::write(files.path("de.dic"), "1\nKreosotgeruch\n").unwrap();
    window.click("Add a dictionary…");
    window.enter(files.path("de.dic"));
    window.settle();
    window.command(Key::S);
    window.menu("Edit: Spelling…");
    window.see("Dictionaries: de, en_US");
    window.see("Nothing to correct");
    assert_eq!(files.scene_text(), SHED.replace("creosote", "Kreosotgeruch"));
}

#[test]
fn a_conflict_is_settled_by_picking_sides() {
    let side = |label: &str| with_hotspot(label).replace("The Shed", label).replace("A muddy yard.", label);
    let files = Fixture::with_branches(SHED, &side("Cat"), &side("Dog"));
    assert!(!files.merge_topic());
    let mut window = Window::open(&files);
    window.see("Both changed the description of the room The yard.");
    window.press(&[Key::Escape]);
    window.click("Finish the merge…");
    window.click("Incoming (topic): Dog");
    window.click("Merge and save");
    window.until("the game starts", |window| window.game().run().is_some());
    let draft = window.run().scene().draft();
    assert_eq!((&*draft.title, description(&window), draft.rooms[0].hotspots.len()), ("Cat", "Dog", 5));
    assert!(!window.shows("Finish the merge"));
}

#[test]
fn a_read_only_scene_is_only_replaced_once_the_user_says_so() {
    let files = Fixture::new();
    files.make_scene_read_only();
    let mut window = in_the_editor(&files);
    window.fill("Title", "Mine");
    window.command(Key::S);
    window.see("game.json is read-only");
    window.click("Cancel");
    assert!(files.scene_text() == SHED && window.game().is_dirty() && !window.shows("game.json is read-only"));
    window.command(Key::S);
    window.click("Overwrite it");
    assert_eq!(files.scene_text(), SHED.replace("The Shed", "Mine"));
}

#[test]
fn opening_a_game_clears_what_a_kill_left_in_its_project_folder() {
    let files = Fixture::new();
    let leftover = files.beside_scene(".sceneproof/shed/revisions/.sceneproof-abc123.tmp");
    fs::create_dir_all(leftover.parent().unwrap()).unwrap();
    fs::File::create(&leftover).unwrap().set_modified(SystemTime::now() - Duration::from_hours(1)).unwrap();
    Window::open(&files);
    assert!(!leftover.exists());
}
