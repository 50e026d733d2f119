//! What keys do in the editor, and what they must not.

use crate::fixture::Fixture;
use egui::Key;
use sceneproof::engine::edit::Spot;
use sceneproof::engine::scene::draft::Effect;

use super::super::Window;

#[test]
fn typing_replaces_a_placeholder_and_adds_to_a_text_of_ones_own() {
    let files = Fixture::new();
    let mut window = Window::editing(&files);
    window.click("Edit room The yard");
    window.click("Add hotspot");
    window.enter("Stick");
    window.click("Text");
    window.type_text("You take the stick.");
    window.press(&[Key::Tab]);
    window.type_text("No.");
    window.click("Text");
    window.type_text("!");
    let stick = &window.draft().rooms[0].hotspots[3];
    assert_eq!((&*stick.text, &*stick.blocked_text), ("You take the stick.!", "No."));
}

#[test]
fn an_effect_on_a_needed_item_starts_as_losing_it() {
    let files = Fixture::new();
    let mut window = Window::editing(&files);
    window.click("Edit room The yard");
    window.click("Edit hotspot Shed door");
    window.pick("Add effect", "", "Brass key");
    window.pick("Add effect", "", "Spade");
    let expected = [Effect::RemoveItem { item: "key".into() }, Effect::GiveItem { item: "spade".into() }];
    assert_eq!(window.draft().rooms[0].hotspots[1].effects[1..], expected);
    assert!(window.shows("Gets") && window.shows("Loses"));
}

#[test]
fn a_letter_that_misses_its_field_starts_no_new_game() {
    let files = Fixture::new();
    let mut window = Window::open(&files);
    window.press(&[Key::Num1]);
    window.command(Key::Num2);
    window.press(&[Key::N, Key::D, Key::Num1]);
    assert_eq!(window.run().position(), 1);
}

#[test]
fn f2_edits_the_text_of_what_is_selected() {
    let files = Fixture::new();
    let mut window = Window::editing(&files);
    window.click("Edit room The yard");
    window.press(&[Key::F2]);
    window.type_text("Garden");
    assert_eq!(window.draft().rooms[0].name, "Garden");
}

#[test]
fn enter_confirms_a_dialog_unless_another_button_has_the_focus() {
    let files = Fixture::new();
    let mut window = Window::editing(&files);
    window.click("Edit flag asked");
    window.press(&[Key::Delete]);
    window.press(&[Key::Tab, Key::Enter]);
    assert!(!window.shows("Delete it") && !window.game().is_dirty());
    window.press(&[Key::Delete]);
    window.press(&[Key::Enter]);
    assert_eq!(*window.draft().flags, ["unlocked"]);
    window.command(Key::W);
    window.press(&[Key::Enter]);
    window.see("Recent games");
    assert!(!files.read("my gäme/game.json").contains("asked"));
}

#[test]
fn fix_it_fixes() {
    let files = Fixture::new();
    files.edit(r#""next": "hint""#, r#""next": "hnit""#);
    files.edit(r#""text": "Thank you.""#, r#""text": "Thank you.", "once": true"#);
    let mut window = Window::open(&files);
    window.click("Fix problem 1");
    window.see("Changed");
    assert_eq!(window.draft().dialogues[0].nodes[0].choices[0].next.as_deref(), Some("hint"));
    window.click("Fix problem 1");
    window.see("Proof: The player can't get stuck");
}

#[test]
fn the_palette_ranks_an_exact_name_first() {
    let files = Fixture::new();
    files.edit("\"Spade\"", "\"Folder\"");
    let mut window = Window::editing(&files);
    window.command(Key::K);
    window.enter("folder");
    assert_eq!(window.selected(), [Spot::Item(1)]);
}

#[test]
fn the_palette_opens_in_the_middle_of_typing_and_gets_what_follows() {
    let files = Fixture::new();
    let mut window = Window::editing(&files);
    window.fill("Title", "Mine");
    window.command(Key::K);
    window.enter("spade");
    assert_eq!((&*window.draft().title, window.selected()), ("Mine", vec![Spot::Item(1)]));
}

#[test]
fn replace_has_switches_for_whole_words_and_for_case() {
    let files = Fixture::new();
    let mut window = Window::editing(&files);
    window.fill("Search all text", "pot");
    window.see("Replace in 2 texts");
    window.click("Whole word");
    window.see("Replace in 1 text");
    window.fill("Search all text", "shed");
    window.see("Replace in 3 texts");
    window.click("Match case");
    window.fill("Replace with", "barn");
    window.click("Replace in 1 text");
    assert_eq!((&*window.draft().title, &*window.draft().rooms[1].name), ("The Shed", "Inside the barn"));
}
