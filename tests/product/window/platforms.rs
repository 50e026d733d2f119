//! What differs from system to system: quitting, keyboards, and files that are written over.

use std::fs;

use crate::fixture::Fixture;
use egui::os::OperatingSystem;
use egui::{Event, Key, Modifiers, ViewportCommand, ViewportEvent, ViewportId};
use serde_json::json;

use super::Window;

impl Window {
    /// Runs one frame, and returns what the system was told in it.
    fn commands_of_a_frame(&mut self) -> Vec<ViewportCommand> {
        self.harness.step();
        self.harness.output().viewport_output[&ViewportId::ROOT].commands.clone()
    }

    fn key_down(&mut self, key: Key, physical_key: Key, modifiers: Modifiers) {
        for pressed in [true, false] {
            let event = Event::Key { key, physical_key: Some(physical_key), pressed, repeat: false, modifiers };
            self.harness.input_mut().events.push(event);
        }
    }

    fn with_an_edit(files: &Fixture) -> Self {
        let mut window = Self::open(files);
        window.command(Key::Num2);
        window.fill("Title", "Mine");
        window
    }
}

#[test]
fn quitting_in_the_middle_of_typing_asks_where_it_can_be_seen() {
    let files = Fixture::new();
    let mut window = Window::with_an_edit(&files);
    window.key_down(Key::Q, Key::Q, Modifiers::COMMAND);
    assert!(window.commands_of_a_frame().contains(&ViewportCommand::Close));

    let viewport = window.harness.input_mut().viewports.entry(ViewportId::ROOT).or_default();
    viewport.events.push(ViewportEvent::Close);
    let commands = window.commands_of_a_frame();
    for command in [ViewportCommand::CancelClose, ViewportCommand::Minimized(false), ViewportCommand::Focus] {
        assert!(commands.contains(&command), "{commands:?}");
    }
    window.see("Save your edits?");
}

#[test]
fn backspace_deletes_on_a_mac_alone() {
    for (system, asks) in [(OperatingSystem::Mac, true), (OperatingSystem::Windows, false)] {
        let files = Fixture::new();
        let mut window = Window::open(&files);
        window.harness.ctx.set_os(system);
        window.click("Edit workspace");
        window.click("Edit item Spade");
        window.press(&[Key::Backspace]);
        window.settle();
        assert_eq!(window.shows("Delete the item"), asks);
    }
}

#[test]
fn the_number_row_of_azerty_picks_and_the_keypads_arrows_do_not() {
    let files = Fixture::new();
    files.change(|scene| {
        let hotspots = scene["rooms"][0]["hotspots"].as_array_mut().unwrap();
        let weed =
            |id| json!({"id": id, "label": "Weed", "rect": [0, 0, 0.1, 0.1], "blocked_text": "No.", "text": "Hm."});
        hotspots.extend(["four", "five", "six"].map(weed));
    });
    let mut window = Window::open(&files);
    for (key, physical_key) in [(Key::Quote, Key::Num4), (Key::Minus, Key::Num6), (Key::ArrowLeft, Key::Num4)] {
        window.key_down(key, physical_key, Modifiers::NONE);
        window.settle();
    }
    assert_eq!(window.run().position(), 2);
    assert!(window.run().transcript().matches("Weed").count() == 2);
    window.key_down(Key::Quote, Key::Num4, Modifiers::COMMAND);
    window.see("Changes");
}

#[test]
fn a_typed_name_gets_its_extension_and_replace_replaces() {
    let files = Fixture::new();
    fs::write(files.path("table.json"), "Something else").unwrap();
    let mut window = Window::open(&files);
    window.menu("File: Export upgrade table…");
    window.enter(files.path("table"));
    window.see("Replace the file?");
    window.press(&[Key::Escape]);
    window.see("Type or paste its path.");
    assert_eq!(files.read("table.json"), "Something else");
    window.enter(files.path("table"));
    window.click("Replace it");
    window.see("Exported to");
    assert!(files.read("table.json").contains("shed"));
}

#[test]
fn save_as_replaces_another_scene_with_a_copy_kept_and_never_the_open_one() {
    let files = Fixture::new();
    fs::write(files.path("other.json"), "Older").unwrap();
    let mut window = Window::with_an_edit(&files);
    window.menu("File: Save scene as…");
    window.enter(&files.scene);
    window.see("That is the open scene.");
    window.fill("Path", files.path("other.json").to_str().unwrap());
    window.press(&[Key::Enter]);
    window.click("Replace it");
    window.until("the copy is open", |window| window.game().path() == files.path("other.json"));
    assert!(files.read("other.json").contains("Mine"));
    assert!(sceneproof::store::disk::kept_copy(&files.path("other.json"), b"Older").exists());
}

#[test]
fn a_fixed_copy_replaces_an_earlier_one_and_never_the_players_own() {
    let files = Fixture::new();
    files.save_after(&files.path("ticket.json"), "click pot");
    files.edit("muddy", "dusty");
    fs::write(files.path("fixed.json"), "The last ticket").unwrap();
    let original = files.read("ticket.json");
    let mut window = Window::open(&files);
    window.drop_file(&files.path("ticket.json"));
    window.click("Save fixed copy…");
    window.enter(files.path("ticket.json"));
    window.see("That is the player's own save");
    window.fill("Path", files.path("fixed.json").to_str().unwrap());
    window.press(&[Key::Enter]);
    window.click("Replace it");
    window.see("Saved the fixed copy");
    assert!(files.read("fixed.json").contains("save_version") && files.read("ticket.json") == original);
}

#[test]
fn a_page_replaces_the_file_that_was_picked_for_it() {
    let files = Fixture::new();
    fs::write(files.path("index.html"), "Under construction").unwrap();
    let mut window = Window::open(&files);
    window.menu("File: Publish…");
    window.click("Browse…");
    window.enter(files.path("index"));
    window.click("Replace it");
    window.fill("Name, such as 1.0", "1.0");
    window.click("Publish");
    assert!(files.read("index.html").contains("The Shed"));
}
