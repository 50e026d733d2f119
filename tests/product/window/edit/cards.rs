//! Editing on the dialogue graph and on the map.

use crate::fixture::Fixture;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, vec2};
use egui_kittest::kittest::Queryable;
use sceneproof::engine::edit::Spot;
use serde_json::json;

use super::super::Window;

const FIRST: &str = "Card Lost something?";
const SECOND: &str = "Card Try the pot.";

impl Window {
    fn in_the_graph(files: &Fixture) -> Self {
        let mut window = Self::editing(files);
        window.click("Edit conversation Gardener");
        window
    }

    fn head_of(&mut self, card: &str) -> Pos2 {
        self.box_at(card).center_top() + vec2(0.0, 12.0)
    }
}

#[test]
fn two_cards_are_selected_and_duplicated_from_their_menu() {
    let files = Fixture::new();
    let mut window = Window::in_the_graph(&files);
    let first = window.head_of(FIRST);
    window.click_at(first, PointerButton::Primary, Modifiers::NONE);
    let second = window.head_of(SECOND);
    window.click_at(second, PointerButton::Primary, Modifiers::SHIFT);
    window.see("2 lines selected");
    window.click_at(second, PointerButton::Secondary, Modifiers::NONE);
    window.click("Edit: Duplicate");
    assert_eq!(window.selected(), [Spot::Node(0, 2), Spot::Node(0, 3)]);
    assert_eq!(window.draft().dialogues[0].nodes[2].choices[0].next.as_deref(), Some("hint_2"));
}

#[test]
fn a_right_click_on_a_card_is_about_that_card() {
    let files = Fixture::new();
    let mut window = Window::in_the_graph(&files);
    let second = window.head_of(SECOND);
    window.click_at(second, PointerButton::Secondary, Modifiers::NONE);
    window.click("New choice…");
    window.enter("Which pot?");
    assert_eq!(window.draft().dialogues[0].nodes[1].choices.len(), 2);
}

#[test]
fn a_double_click_edits_a_cards_text() {
    let files = Fixture::new();
    let mut window = Window::in_the_graph(&files);
    let pos = window.head_of(SECOND);
    window.harness.hover_at(pos);
    window.harness.run_steps(2);
    // The harness lets a quarter of a second pass between its frames, which is too long for the second click.
    for pressed in [true, false, true, false] {
        let event = Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE };
        window.harness.input_mut().events.push(event);
    }
    window.settle();
    window.type_text("Try the mat.");
    assert_eq!(window.draft().dialogues[0].nodes[1].text, "Try the mat.");
}

#[test]
fn selecting_a_line_shows_that_line() {
    let files = Fixture::new();
    files.change(|scene| {
        let line = |number: usize| {
            let on = json!({"id": "on", "text": "And?", "next": format!("line_{}", (number + 1) % 40)});
            let choices = json!([on, {"id": "bye", "text": "Bye."}]);
            json!({"id": format!("line_{number}"), "speaker": "Gardener", "text": format!("Verse {number}."), "choices": choices})
        };
        scene["dialogues"][0]["nodes"] = (0..40).map(line).collect();
        scene["dialogues"][0]["start"] = json!("line_0");
    });
    let mut window = Window::in_the_graph(&files);
    window.settle();
    window.command(Key::K);
    window.enter("verse 31.");
    let card = window.box_at("Card Verse 31.");
    assert!(window.harness.get_by_label("Conversation graph").rect().contains_rect(card) && card.width() > 120.0);
}

#[test]
fn rooms_are_selected_on_the_map_and_copied_from_its_menu() {
    let files = Fixture::new();
    let mut window = Window::editing(&files);
    let yard = window.box_at("Room The yard on the map").center();
    window.click_at(yard, PointerButton::Primary, Modifiers::NONE);
    let shed = window.box_at("Room Inside the shed on the map").center();
    window.click_at(shed, PointerButton::Primary, Modifiers::COMMAND);
    window.click_at(shed, PointerButton::Secondary, Modifiers::NONE);
    window.click("Edit: Duplicate");
    let copy = &window.draft().rooms[2];
    assert_eq!(copy.name, "The yard copy");
    assert_eq!(copy.hotspots[1].outcome.target().unwrap().1, "inside_the_shed_copy");
}
