//! Edit and Proof, by the keyboard alone and in small windows.

use egui::{Key, Modifiers};
use serde_json::json;

use super::{SMALLEST, USUAL};
use crate::fixture::Fixture;
use crate::window::Window;

impl Window {
    /// Moves the focus through a list until a row has it.
    #[track_caller]
    fn arrow_to(&mut self, key: Key, label: &str) {
        const MOST_ROWS: usize = 80;
        for _ in 0..MOST_ROWS {
            if self.focused_name().starts_with(label) {
                return;
            }
            self.press(&[key]);
            self.harness.run_steps(3);
        }
        panic!("{key:?} never reaches {label}, but {}", self.focused_name());
    }

    fn room_names(&self) -> Vec<&str> {
        self.game().editor().unwrap().draft().rooms.iter().map(|room| room.name.as_str()).collect()
    }
}

#[test]
fn tab_reaches_every_control_of_edit_in_full_view() {
    let files = Fixture::new();
    let mut window = Window::sized(&files, SMALLEST);
    window.command(Key::Num2);
    for thing in ["room The yard", "hotspot Shed door", "conversation Gardener", "line Lost", "choice Where"] {
        window.tab_and_enter(&format!("Edit {thing}"));
        window.assert_usable(thing);
    }
}

#[test]
fn tab_reaches_every_control_of_proof_in_full_view() {
    let files = Fixture::hotel();
    let mut window = Window::sized(&files, SMALLEST);
    window.command(Key::Num3);
    for view in ["Findings", "Endings", "Playthroughs", "Playtests", "Puzzle chart"] {
        window.tab_and_enter(view);
        window.assert_usable(view);
    }
}

#[test]
fn escape_and_tab_lead_out_of_the_script_and_leave_its_text_alone() {
    let files = Fixture::new();
    let mut window = Window::sized(&files, USUAL);
    window.command(Key::Num2);
    window.command(Key::T);
    assert_eq!(window.focused_name(), "Conversation text");
    window.press(&[Key::Escape]);
    window.tab();
    assert!(window.focused().is_some() && window.focused_name() != "Conversation text");
    assert!(!window.game().editor().unwrap().can_undo());
}

#[test]
fn a_room_a_door_a_pickup_and_a_conversation_are_made_renamed_and_deleted() {
    let files = Fixture::new();
    let mut window = Window::sized(&files, USUAL);
    window.command(Key::Num2);
    window.tab_and_enter("Add room");
    window.enter("Attic");
    for (command, name) in [("New two-way door", "Roof"), ("New pickup", "Rope"), ("New conversation", "Owl")] {
        window.press(&[Key::Escape]);
        window.run_command(command);
        window.enter(name);
        window.settle();
    }
    window.press(&[Key::Escape]);
    let draft = window.game().editor().unwrap().draft();
    assert_eq!([draft.rooms.len(), draft.items.len(), draft.dialogues.len()], [4, 3, 2]);

    window.tab_and_enter("Edit room Roof");
    window.press(&[Key::F2]);
    window.enter("Tiles");
    assert_eq!(window.room_names()[2..], ["Attic", "Tiles"]);
    window.press(&[Key::Delete]);
    window.tab_and_enter("Delete it");
    assert_eq!(window.room_names()[2..], ["Attic"]);
    window.command(Key::Z);
    assert_eq!(window.room_names()[2..], ["Attic", "Tiles"]);
}

#[test]
fn the_focus_stays_on_a_thing_whose_row_moves_when_it_is_selected() {
    let files = Fixture::new();
    let mut window = Window::sized(&files, USUAL);
    window.command(Key::Num2);
    window.tab_and_enter("Edit room The yard");
    window.arrow_to(Key::ArrowDown, "Edit room Inside the shed");
    window.press(&[Key::Enter]);
    window.settle();
    assert_eq!(window.focused_name(), "Edit room Inside the shed");
}

#[test]
fn the_arrows_go_down_and_up_a_long_outline_and_into_its_headings() {
    let files = Fixture::new();
    files.change(|scene| {
        let flags = scene["flags"].as_array_mut().unwrap();
        flags.extend((0..50).map(|number| json!(format!("flag_{number}"))));
    });
    let mut window = Window::sized(&files, USUAL);
    window.command(Key::Num2);
    window.tab_to("Edit game");
    window.arrow_to(Key::ArrowDown, "Edit ending Treasure");
    window.arrow_to(Key::ArrowUp, "Rooms");
    window.press(&[Key::ArrowRight]);
    assert_eq!(window.focused_name(), "Add room");
}

#[test]
fn the_arrows_select_a_finding_and_tab_leads_on_to_its_fixes() {
    for size in [USUAL, SMALLEST] {
        let files = Fixture::hotel();
        let mut window = Window::sized(&files, size);
        window.command(Key::Num3);
        window.tab_to("Point of no return: Private lift");
        window.arrow_to(Key::ArrowDown, "Point of no return: Wishing fountain");
        window.tab_to("Apply: ");
        assert!(window.focused_name().contains("Wishing fountain"), "{}", window.focused_name());
        window.press(&[Key::Enter]);
        window.settle();
        assert_eq!(window.game().proving.proved().unwrap().report.dead_ends.len(), 2);
    }
}

#[test]
fn walking_the_map_of_a_low_window_leaves_the_map_on_show() {
    let files = Fixture::hotel();
    let mut window = Window::sized(&files, SMALLEST);
    window.command(Key::Num3);
    window.tab_and_enter("Map");
    window.tab_to("Map of the rooms");
    window.press(&[Key::ArrowRight, Key::ArrowLeft]);
    assert_eq!(window.focused_name(), "Map of the rooms");
    window.harness.key_press_modifiers(Modifiers::SHIFT, Key::Tab);
    window.harness.run_steps(3);
    assert_eq!(window.focused_name(), "Details");
}
