//! The keyboard alone, and the smallest window: 1280 x 720 at 200%.

mod edit_and_proof;

use std::collections::HashSet;

use egui::accesskit::{Action, Role};
use egui::{Key, Modifiers, Rect, Vec2, vec2};
use egui_kittest::Node;
use egui_kittest::kittest::{NodeT, Queryable};
use serde_json::json;

use super::Window;
use crate::fixture::Fixture;

const SMALLEST: Vec2 = vec2(640.0, 360.0);
const USUAL: Vec2 = vec2(1280.0, 720.0);
const MOST_STOPS: usize = 120;

fn name(node: &Node<'_>) -> String {
    node.accesskit_node().label().unwrap_or_default()
}

impl Window {
    fn sized(files: &Fixture, size: Vec2) -> Self {
        let mut window = Self::open(files);
        window.harness.set_size(size);
        window.settle();
        window
    }

    fn screen(&self) -> Rect {
        self.harness.ctx.content_rect().expand(1.0)
    }

    fn focused(&self) -> Option<Node<'_>> {
        self.harness.query_all_by(|node| node.is_focused() && node.role() != Role::Window).next()
    }

    fn focused_name(&self) -> String {
        self.focused().as_ref().map(name).unwrap_or_default()
    }

    fn tab(&mut self) {
        self.press(&[Key::Tab]);
        // A list may have to scroll.
        self.harness.run_steps(3);
    }

    #[track_caller]
    fn tab_to(&mut self, label: &str) {
        self.settle();
        for _ in 0..MOST_STOPS {
            if self.focused_name().starts_with(label) {
                return;
            }
            self.tab();
        }
        panic!("Tab never reaches {label}");
    }

    /// Presses Tab until the control has the focus, and then Enter.
    #[track_caller]
    pub(super) fn tab_and_enter(&mut self, label: &str) {
        self.tab_to(label);
        self.press(&[Key::Enter]);
        self.settle();
    }

    fn run_command(&mut self, label: &str) {
        self.command(Key::K);
        self.enter(label);
        self.settle();
    }

    /// The buttons, options and fields that can be used now.
    fn controls(&self) -> Vec<Node<'_>> {
        let ctx = &self.harness.ctx;
        let layer = ctx.memory(|memory| memory.top_modal_layer()).unwrap_or(egui::LayerId::background());
        let usable: HashSet<_> = ctx.viewport(|viewport| {
            let widgets = viewport.prev_pass.widgets.get_layer(layer);
            widgets.filter(|widget| widget.enabled).map(|widget| widget.id.accesskit_id()).collect()
        });
        let roles = [Role::Button, Role::CheckBox, Role::RadioButton, Role::TextInput];
        let all = self
            .harness
            .query_all_by(move |node| roles.contains(&node.role()) && node.data().supports_action(Action::Focus));
        all.filter(|node| usable.contains(&node.accesskit_node().locate().0)).collect()
    }

    /// Goes once round with Tab. Each control must be reached, have a name, and be in full view when it is.
    #[track_caller]
    fn assert_usable(&mut self, screen: &str) {
        self.settle();
        let mut unreached: HashSet<String> = self.controls().iter().map(name).collect();
        assert!(!unreached.is_empty(), "{screen} has no control");
        let mut seen = HashSet::new();
        for _ in 0..MOST_STOPS {
            self.tab();
            let ctx = &self.harness.ctx;
            let id = ctx.memory(|memory| memory.focused()).unwrap_or_else(|| panic!("{screen}: the focus is lost"));
            let label = self.focused_name();
            let control = ctx.viewport(|viewport| *viewport.prev_pass.widgets.get(id).unwrap());
            assert!(!label.is_empty(), "{screen}: the control at {:?} has no name", control.rect);
            let in_view = control.interact_rect.expand(2.0).intersect(self.screen());
            assert!(in_view.contains_rect(control.rect), "{screen}: {label} is at {:?}, not {in_view:?}", control.rect);
            unreached.remove(&label);
            if !seen.insert(id) {
                break;
            }
        }
        assert!(unreached.is_empty(), "{screen}: Tab never reaches {unreached:?}");
    }

    #[track_caller]
    fn assert_dialog_usable(&mut self, command: &str) {
        self.run_command(command);
        assert!(self.shows("Close"), "{command} opens no dialog");
        for cancel in self.harness.query_all_by_label("Cancel") {
            assert!(self.screen().contains_rect(cancel.rect()), "{command}: its buttons are out of view");
        }
        self.assert_usable(command);
        self.press(&[Key::Escape]);
        self.settle();
        assert_eq!(self.harness.ctx.memory(|memory| memory.top_modal_layer()), None, "Escape leaves {command} open");
    }
}

fn hotel_with_saves() -> Fixture {
    let files = Fixture::hotel();
    Fixture { slot: files.scene.with_file_name("saves").join("halfway.save.json"), ..files }
}

#[test]
fn tab_reaches_every_control_of_play_saves_and_the_start_page_in_full_view() {
    for size in [SMALLEST, USUAL] {
        let files = hotel_with_saves();
        let mut window = Window::sized(&files, size);
        window.assert_usable("a room");
        window.tab_and_enter("2 Concierge");
        window.assert_usable("a conversation");
        window.run_command("Saves");
        window.assert_usable("the table of saves");
        window.tab_and_enter("holds-a-removed-item");
        window.assert_usable("the inspector");
        window.tab_and_enter("Slots");
        window.assert_usable("the slots");
        window.run_command("Review");
        window.assert_usable("the changes");
        window.run_command("Make it safe");
        window.assert_usable("the suggested rules");
        window.tab_and_enter("Accept all");
        window.assert_usable("the stored rules");
        window.run_command("Start page");
        window.assert_usable("the start page");
    }
}

#[test]
fn every_dialog_fits_the_smallest_window_and_escape_closes_it() {
    let files = hotel_with_saves();
    let mut window = Window::sized(&files, SMALLEST);
    for command in [
        "Slots",
        "Migrate",
        "Keep as release",
        "Publish",
        "Translations",
        "Bookmark this step",
        "Clear timeline",
        "Open by path",
        "New combination",
        "Word counts",
        "Keyboard shortcuts",
        "How do I",
        "About",
    ] {
        window.assert_dialog_usable(command);
    }
    window.run_command("Review");
    window.assert_dialog_usable("Add a rule");
}

#[test]
fn a_long_import_keeps_its_buttons_in_the_smallest_window() {
    let files = Fixture::new();
    files.edit_table(&[("You dig.", &"You delve. ".repeat(50)), ("The lock gives.", &"Click. ".repeat(80))]);
    let mut window = Window::sized(&files, SMALLEST);
    window.run_command("Import");
    window.enter(files.path("lines.csv"));
    window.see("2 lines reworded");
    window.assert_usable("the import");
    window.tab_and_enter("Import");
    assert!(window.game().is_dirty());
}

#[test]
fn tab_goes_from_left_to_right_and_shift_tab_goes_back() {
    let files = Fixture::new();
    let mut window = Window::sized(&files, USUAL);
    window.tab_to("Player");
    for next in ["Designer", "Save", "Load", "New", "Slots…"] {
        window.tab();
        assert_eq!(window.focused_name(), next);
    }
    window.harness.key_press_modifiers(Modifiers::SHIFT, Key::Tab);
    window.settle();
    assert_eq!(window.focused_name(), "New");
}

#[test]
fn the_focus_comes_back_after_a_dialog_and_after_a_menu() {
    let files = Fixture::new();
    let mut window = Window::sized(&files, USUAL);
    window.tab_and_enter("Slots…");
    window.tab_to("Name for a slot");
    window.press(&[Key::Escape]);
    window.settle();
    assert_eq!(window.focused_name(), "Slots…");

    window.tab_and_enter("Help menu");
    window.tab_and_enter("Help: About");
    window.press(&[Key::Escape]);
    window.settle();
    assert_eq!(window.focused_name(), "Help menu");
}

#[test]
fn a_long_list_is_one_stop_and_the_arrows_move_in_it() {
    let files = Fixture::new();
    for number in 100..200 {
        files.save_after(&files.path(&format!("saves/{number}.json")), "");
    }
    let mut window = Window::sized(&files, USUAL);
    window.command(Key::Num4);
    window.tab_to("100.json");
    for _ in 0..40 {
        window.press(&[Key::ArrowDown]);
        window.harness.run_steps(3);
    }
    assert!(window.focused_name().starts_with("140.json"), "{}", window.focused_name());
    window.tab();
    assert!(window.focused_name().starts_with("Slot: "), "{}", window.focused_name());
}

#[test]
fn the_arrows_pick_a_change_and_tab_goes_on_to_its_details() {
    let files = hotel_with_saves();
    let mut window = Window::sized(&files, USUAL);
    window.run_command("Review");
    window.tab_to("Removed: hotspot");
    window.press(&[Key::ArrowDown]);
    window.tab_to("Say what it became…");
    assert!(window.shows("Removed · Item"));
}

#[test]
fn page_down_scrolls_a_dialog_that_has_only_text() {
    let files = Fixture::new();
    let mut window = Window::sized(&files, SMALLEST);
    window.press(&[Key::F1]);
    window.settle();
    let is_last_in_view = |window: &Window| window.screen().contains_rect(window.harness.get_by_label("F1").rect());
    assert!(!is_last_in_view(&window));
    for _ in 0..10 {
        window.press(&[Key::PageDown]);
    }
    window.settle();
    assert!(is_last_in_view(&window));
}

#[test]
fn a_long_choice_wraps_on_the_stage() {
    let files = Fixture::new();
    let long = "Tell me, at whatever length you like, about the garden. ".repeat(4);
    files.change(|scene| scene["dialogues"][0]["nodes"][0]["choices"][0]["text"] = json!(long));
    let mut window = Window::sized(&files, USUAL);
    let gardener = name(&window.harness.query_all_by_label_contains(" Gardener").next().unwrap());
    window.tab_and_enter(&gardener);
    let choice = window.harness.get_by_label_contains("1 Tell me").rect();
    assert!(choice.right() < window.harness.get_by_label("Filter by name or id").rect().left());
}

#[test]
fn a_narrow_window_has_the_timeline_beside_the_state() {
    let files = Fixture::new();
    let mut window = Window::sized(&files, SMALLEST);
    assert!(!window.shows("Step 0: "));
    window.tab_and_enter("Timeline");
    window.see("Step 0: ");
    window.assert_usable("the timeline");
    window.run_command("The yard");
    window.assert_usable("a room's details");
    assert!(window.shows("Close the details") && !window.shows("Search the steps"));
}

#[test]
fn a_save_that_a_migration_leaves_behind_is_repaired_by_keyboard() {
    let files = hotel_with_saves();
    let mut window = Window::sized(&files, USUAL);
    window.run_command("Migrate");
    window.tab_and_enter("Inspect stuck-by-the-patch.save.json");
    window.tab_and_enter("Save fixed copy…");
    window.enter(files.path("fixed.json"));
    window.settle();
    assert!(files.path("fixed.json").is_file());
}
