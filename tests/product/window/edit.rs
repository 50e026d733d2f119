mod cards;
mod clipboard;
mod making;
mod typing;
mod writing;

use std::fs;

use crate::fixture::{Fixture, SHED};
use egui::Key;
use egui_kittest::kittest::Queryable;
use sceneproof::engine::scene::Draft;
use sceneproof::workbench::Command;

use super::Window;

impl Window {
    fn editing(files: &Fixture) -> Self {
        let mut window = Self::open(files);
        window.command(Key::Num2);
        window
    }

    fn draft(&self) -> &Draft {
        self.game().editor().unwrap().draft()
    }

    fn pick(&mut self, button: &str, text: &str, option: &str) {
        self.click(button);
        self.type_text(text);
        self.click(&format!("Pick {option}"));
    }

    fn at(&self, canvas: &str, x: f32, y: f32) -> egui::Pos2 {
        self.harness.get_by_label(canvas).rect().lerp_inside([x, y])
    }
}

#[test]
fn a_game_is_made_proved_and_saved_without_any_json() {
    let files = Fixture::new();
    let mut window = Window::start(&files, Command::Close);
    window.click("New game…");
    window.enter(files.path("tower"));
    window.click("Edit room The hall");
    window.drag(window.at("Room canvas", 0.4, 0.2), window.at("Room canvas", 0.6, 0.5));
    window.type_text("Ring the bell");
    window.pick("Add effect", "rung", "New flag “rung”");
    window.pick("Outcome", "Porter", "New conversation “Porter”");
    window.click("Edit hotspot Open the door");
    window.pick("Add condition", "ru", "rung");
    window.see("Proof: The player can't get stuck");

    window.click("Edit conversation Porter");
    window.click("Script");
    window.type_text("You rang?");
    window.press(&[Key::Enter]);
    window.type_text("* Let me out. {once}");
    window.command(Key::S);
    window.see("Saved game.json");
    window.settle();
    let saved = files.read("tower/game.json");
    assert!(
        saved.contains("\"id\": \"ring_the_bell\"")
            && saved.contains("[0.4, 0.2, 0.2, 0.3]")
            && saved.contains("\"let_me_out\""),
        "{saved}"
    );
    assert_eq!(files.run("fingerprint tower/game.json").out.trim(), window.run().scene().fingerprint().as_str());
    assert_eq!(files.run("prove tower/game.json").exit, 0);
}

#[test]
fn a_hotspot_is_dragged_resized_nudged_and_each_undone_in_one_step() {
    let files = Fixture::new();
    let mut window = Window::editing(&files);
    window.click("Edit room The yard");
    window.drag(window.at("Room canvas", 0.15, 0.75), window.at("Room canvas", 0.2, 0.65));
    window.drag(window.at("Room canvas", 0.3, 0.8), window.at("Room canvas", 0.35, 0.95));
    window.press(&[Key::ArrowRight]);
    let rect = |window: &Window| window.draft().rooms[0].hotspots[0].rect.0;
    assert_eq!(rect(&window), [0.11, 0.5, 0.25, 0.45]);
    [(); 2].into_iter().for_each(|()| window.command(Key::Z));
    assert_eq!(rect(&window), [0.1, 0.5, 0.2, 0.3]);
    window.command(Key::Z);
    assert!(!window.game().is_dirty());

    fs::write(files.path("new.png"), include_bytes!("../../../assets/icon.png")).unwrap();
    window.drop_file(&files.path("new.png"));
    window.see("The backdrop is now art/yard.png.");
    window.click("Undo the backdrop");
    window.see("The backdrop is as it was.");
    assert!(!files.path("my gäme/art/yard.png").exists());
}

#[test]
fn a_drag_on_the_map_makes_a_door_and_one_from_a_choice_makes_a_line() {
    let files = Fixture::new();
    files.edit(r#"{"type": "room", "room": "yard"}"#, r#"{"type": "stay"}"#);
    let mut window = Window::editing(&files);
    let [yard, shed] = ["Room The yard on the map", "Room Inside the shed on the map"].map(|name| window.box_at(name));
    window.drag(yard.center(), shed.center());
    assert_eq!(window.draft().rooms[1].hotspots[3].label, "To the yard", "the way back was all that was missing");
    assert_eq!(window.draft().rooms[0].hotspots.len(), 3);

    window.click("Edit conversation Gardener");
    let first_line = format!("Card {}", window.draft().dialogues[0].nodes[0].text);
    let last_choice = window.box_at(&first_line).center_bottom() - egui::vec2(0.0, 8.0);
    window.drag(last_choice, window.at("Conversation graph", 0.5, 0.9));
    assert!(window.draft().dialogues[0].nodes.len() == 3 && window.draft().validate().is_ok());
}

#[test]
fn rename_replace_and_delete_follow_every_use() {
    let files = Fixture::new();
    files.save_after(&files.slot, "click pot");
    let mut window = Window::editing(&files);
    window.click("Edit item Brass key");
    window.see("Needed by Shed door");
    window.fill("Id", "brass");
    window.press(&[Key::Enter]);
    window.see("Saves: The game will refuse 1 save. Migrating it loses nothing. (1 item renamed)");
    window.click("Delete…");
    window.see("It is in 1 save: shed.save.json.");
    window.click("Cancel");
    window.fill("Search all text", "Not now.");
    window.fill("Replace with", "Later.");
    window.click("Replace in 4 texts");
    window.click("Save the edits");
    window.see("Saved game.json");
    assert_eq!(files.read("my gäme/game.json"), SHED.replace("\"key\"", "\"brass\"").replace("Not now.", "Later."));
    window.menu("Edit: Word counts");
    window.see("Gardener: 5 words");
}

#[test]
fn a_half_finished_game_is_saved_reopened_and_fixed_from_its_problem() {
    let files = Fixture::new();
    let mut window = Window::editing(&files);
    window.fill("Title", " ");
    window.see("1 problem");
    window.command(Key::S);
    window.see("Saved game.json");
    drop(window);

    let mut window = Window::open(&files);
    window.click("Fix problem 1");
    window.type_text("Fixed");
    window.until("it can be played", |window| window.app().title() == "Fixed — Sceneproof");
}

#[test]
fn unsaved_edits_survive_a_kill_merge_with_the_file_and_closing_asks() {
    let files = Fixture::new();
    let mut window = Window::editing(&files);
    window.fill("Title", "Mine");
    drop(window);

    files.edit("muddy", "dusty");
    let mut window = Window::open(&files);
    window.see("Unsaved");
    assert_eq!((&*window.draft().title, &*window.draft().rooms[0].description), ("Mine", "A dusty yard."));
    files.edit("The Shed", "Theirs");
    window.see("The file's: Theirs");
    window.click("Merge");
    window.command(Key::W);
    window.click("Save and close");
    window.see("Recent games");
    assert_eq!(files.read("my gäme/game.json"), SHED.replace("muddy", "dusty").replace("The Shed", "Mine"));
}

#[test]
fn the_old_text_put_back_straight_after_a_save_is_noticed() {
    let files = Fixture::new();
    let mut window = Window::editing(&files);
    window.fill("Title", "Mine");
    window.command(Key::S);
    while !files.read("my gäme/game.json").contains("Mine") {
        window.harness.step();
    }
    sceneproof::store::disk::write(&files.scene, SHED.as_bytes()).unwrap();
    window.until("the file is taken in", |window| &*window.draft().title == "The Shed");
}

#[test]
fn a_second_windows_unsaved_edits_come_back_in_a_single_one() {
    let files = Fixture::new();
    let (first, mut second) = (Window::open(&files), Window::editing(&files));
    second.fill("Title", "Mine");
    drop((first, second));
    assert_eq!(&*Window::open(&files).draft().title, "Mine");
}

#[test]
fn a_revision_that_never_was_on_disk_is_never_released() {
    let files = Fixture::new();
    let mut window = Window::editing(&files);
    window.fill("Title", "Mine");
    window.settle();
    window.fill("Title", " ");
    window.command(Key::S);
    window.see("Saved game.json");
    window.menu("Saves: Keep as release…");
    window.enter("1.0");
    window.see("Fix and save the scene first");
}

#[test]
fn a_newer_broken_file_is_never_overwritten_and_save_as_is_offered() {
    let files = Fixture::new();
    let mut window = Window::editing(&files);
    window.fill("Title", "Mine");
    fs::write(&files.scene, "<<<<<<< HEAD").unwrap();
    window.command(Key::S);
    window.click("Save scene as…");
    window.enter(files.path("rescued.json"));
    window.until("the copy is open", |window| window.game().path() == files.path("rescued.json"));
    assert_eq!(
        (files.read("my gäme/game.json"), files.read("rescued.json")),
        ("<<<<<<< HEAD".to_owned(), SHED.replace("The Shed", "Mine"))
    );
}

#[test]
fn edit_this_and_play_from_here_lead_to_each_other() {
    let files = Fixture::new();
    let mut window = Window::open(&files);
    window.press(&[Key::Num3, Key::E]);
    window.see("Conversation graph");
    window.click("Edit room Inside the shed");
    window.press(&[Key::F6]);
    window.see("Picture of Inside the shed");
}

#[test]
fn no_shortcut_deletes_text() {
    let files = Fixture::new();
    let mut window = Window::editing(&files);
    window.fill("Title", "Two words");
    window.press(&[Key::ArrowLeft]);
    for key in [Key::K, Key::U, Key::W] {
        window.harness.key_press_modifiers(egui::Modifiers::CTRL | egui::Modifiers::COMMAND, key);
        window.harness.run_steps(2);
    }
    assert_eq!(&*window.draft().title, "Two words");
}
