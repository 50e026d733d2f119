//! Selecting several things, the clipboard, *Move to* and the context menu.

use std::fs;

use crate::fixture::Fixture;
use egui::{Event, Key, Modifiers, OutputCommand, PointerButton, Pos2};
use egui_kittest::kittest::Queryable;
use sceneproof::engine::edit::Spot;

use super::super::Window;

impl Window {
    /// Sends the event of Ctrl+X or Ctrl+C, and returns what that put on the clipboard.
    pub(super) fn clip(&mut self, event: Event) -> String {
        self.harness.input_mut().events.push(event);
        self.harness.step();
        let copied = self.harness.output().platform_output.commands.iter().find_map(|command| match command {
            OutputCommand::CopyText(text) => Some(text.clone()),
            _ => None,
        });
        self.settle();
        copied.unwrap()
    }

    pub fn paste(&mut self, text: &str) {
        self.harness.event(Event::Paste(text.to_owned()));
        self.settle();
    }

    pub fn click_at(&mut self, pos: Pos2, button: PointerButton, modifiers: Modifiers) {
        self.harness.hover_at(pos);
        for pressed in [true, false] {
            self.harness.event_modifiers(Event::PointerButton { pos, button, pressed, modifiers }, modifiers);
        }
        self.settle();
    }

    pub(super) fn selected(&self) -> Vec<Spot> {
        self.game().editor().unwrap().all_selected()
    }

    fn hotspot_ids(&self, room: usize) -> Vec<&str> {
        self.draft().rooms[room].hotspots.iter().map(|hotspot| &*hotspot.id).collect()
    }
}

#[test]
fn several_hotspots_are_selected_dragged_cut_and_pasted_as_a_move() {
    let files = Fixture::new();
    files.save_after(&files.slot, "click pot");
    let mut window = Window::editing(&files);
    window.click("Edit room The yard");
    window.click_at(window.at("Room canvas", 0.15, 0.75), PointerButton::Primary, Modifiers::NONE);
    window.click_at(window.at("Room canvas", 0.8, 0.5), PointerButton::Primary, Modifiers::COMMAND);
    window.see("2 hotspots selected");
    window.drag(window.at("Room canvas", 0.15, 0.75), window.at("Room canvas", 0.15, 0.65));
    assert_eq!([0, 1, 2].map(|index| window.draft().rooms[0].hotspots[index].rect.0[1]), [0.5, 0.1, 0.1]);

    let clipboard = window.clip(Event::Cut);
    assert_eq!(window.hotspot_ids(0), ["door"]);
    window.click("Edit room Inside the shed");
    window.paste(&clipboard);
    window.see("Pasted 2 hotspots.");
    assert_eq!(window.hotspot_ids(1), ["rack", "floor", "out", "pot", "gardener"]);
    window.see("Migrating it loses nothing.");
}

#[test]
fn a_room_is_pasted_into_another_game_with_its_backdrop_and_its_needs() {
    let files = Fixture::new();
    fs::create_dir(files.path("my gäme/art")).unwrap();
    fs::write(files.path("my gäme/art/inside.png"), include_bytes!("../../../../assets/icon.png")).unwrap();
    let mut window = Window::editing(&files);
    window.click("Edit room Inside the shed");
    let clipboard = window.clip(Event::Copy);
    window.command(Key::D);
    window.see("Edit room Inside the shed copy");
    window.settle();
    assert!(files.path("my gäme/art/inside_the_shed_copy.png").exists());
    window.command(Key::Z);

    window.menu("File: New game…");
    window.enter(files.path("tower"));
    window.see("Edit room The hall");
    window.paste("Some words");
    window.see("The clipboard holds nothing that was cut or copied in the editor.");
    window.paste(&clipboard);
    window.click("It wins");
    assert!(window.draft().validate().is_ok() && window.draft().items[1].name == "Spade");
    assert!(files.path("tower/art/inside.png").exists());
}

#[test]
fn the_context_menu_moves_a_hotspot() {
    let files = Fixture::new();
    let mut window = Window::editing(&files);
    window.click("Edit room The yard");
    window.click_at(window.at("Room canvas", 0.8, 0.5), PointerButton::Secondary, Modifiers::NONE);
    window.click("Edit: Move to…");
    window.click("Pick Inside the shed");
    assert_eq!(window.hotspot_ids(1), ["rack", "floor", "out", "gardener"]);

    window.harness.get_by_label("Edit room The yard").click_secondary();
    window.click("New hotspot…");
    window.enter("Weed");
    assert_eq!(window.hotspot_ids(0), ["pot", "door", "weed"]);
}

#[test]
fn the_keyboard_alone_selects_moves_and_deletes_several() {
    let files = Fixture::new();
    let mut window = Window::editing(&files);
    window.command(Key::K);
    window.enter("the yard");
    window.command(Key::A);
    assert_eq!(window.selected().len(), 3);
    window.harness.key_press_modifiers(Modifiers::SHIFT, Key::F10);
    window.see("Edit: Cut");
    window.press(&[Key::ArrowDown; 4]);
    window.press(&[Key::Enter]);
    window.see("Move 3 hotspots");
    window.press(&[Key::Escape]);
    window.command(Key::M);
    window.enter("inside");
    assert_eq!((window.hotspot_ids(0).len(), window.hotspot_ids(1).len()), (0, 6));

    window.command(Key::A);
    window.press(&[Key::Delete]);
    window.see("Delete 6 hotspots?");
    window.press(&[Key::Enter]);
    assert!(window.hotspot_ids(1).is_empty());
}

#[test]
fn shift_selects_a_stretch_of_the_outline() {
    let files = Fixture::new();
    let mut window = Window::editing(&files);
    window.click("Edit room The yard");
    window.click("Edit hotspot Flowerpot");
    window.harness.get_by_label("Edit hotspot Gardener").click_modifiers(Modifiers::SHIFT);
    window.see("3 hotspots selected");
    window.harness.get_by_label("Edit hotspot Shed door").click_modifiers(Modifiers::COMMAND);
    window.see("2 hotspots selected");
    assert_eq!(window.selected(), [Spot::Hotspot(0, 0), Spot::Hotspot(0, 2)]);
}

#[test]
fn a_copied_backdrop_goes_and_comes_back_with_its_room_unless_it_was_changed() {
    let files = Fixture::new();
    fs::create_dir(files.path("my gäme/art")).unwrap();
    let original = files.path("my gäme/art/inside.png");
    let copy = files.path("my gäme/art/inside_the_shed_copy.png");
    fs::write(&original, include_bytes!("../../../../assets/icon.png")).unwrap();
    let mut window = Window::editing(&files);
    window.click("Edit room Inside the shed");
    window.menu("Edit: Duplicate");
    window.menu("Edit: Undo");
    assert!(original.exists() && !copy.exists());
    window.menu("Edit: Redo");
    assert_eq!(fs::read(&copy).unwrap(), fs::read(&original).unwrap());
    fs::write(&copy, "painted over").unwrap();
    window.menu("Edit: Undo");
    assert!(copy.exists());
}

#[test]
fn undoing_the_move_of_an_unsaved_room_keeps_its_only_backdrop() {
    let files = Fixture::new();
    fs::write(files.path("picture.png"), include_bytes!("../../../../assets/icon.png")).unwrap();
    let mut window = Window::editing(&files);
    window.click("Add room");
    window.enter("Attic");
    window.click("Backdrop…");
    window.enter(files.path("picture.png"));
    window.click("Edit room Attic");
    let clipboard = window.clip(Event::Cut);
    window.paste(&clipboard);
    window.menu("Edit: Undo");
    assert!(window.draft().rooms.len() == 2 && files.path("my gäme/art/attic.png").exists());
}
