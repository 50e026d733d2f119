//! Sentences that must be whole, distinct, and the same as the commands'.

use egui::Key;
use egui_kittest::kittest::Queryable;
use sceneproof::engine::proof::Limits;
use sceneproof::jobs::{check, project};
use serde_json::json;

use super::Window;
use crate::fixture::Fixture;

#[test]
fn the_gate_of_a_release_has_the_lines_of_check() {
    let files = Fixture::hotel();
    let mut window = Window::open(&files);
    window.menu("Saves: Keep as release…");
    let open = project::open(&files.scene, &project::Options::default(), &files.home()).unwrap();
    let steps = check::check(&open.judge.history, &files.scene, None, &Limits::default()).steps();
    assert_eq!(steps.len(), 4);
    for step in steps {
        assert!(window.shows(&step.part.to_string()), "{step:?}");
        assert!(window.shows(&step.sentence.replace(['“', '”'], "")), "{step:?}");
    }
    assert!(window.shows("Keep it anyway"));
}

#[test]
fn a_name_that_ends_a_sentence_gets_no_second_full_stop() {
    let files = Fixture::new();
    files.change(|scene| scene["title"] = json!("Who goes there?"));
    let mut window = Window::open(&files);
    window.settle();
    assert!(window.harness.query_by_label("Opened Who goes there?").is_some());
}

#[test]
fn each_change_of_layout_says_what_it_is() {
    let files = Fixture::new();
    let mut window = Window::open(&files);
    window.menu("Saves: Keep as release…");
    window.enter("1.0");
    window.settle();
    files.change(|scene| {
        scene["rooms"][0]["color"] = json!([1, 2, 3]);
        scene["rooms"][0]["hotspots"].as_array_mut().unwrap().swap(0, 1);
    });
    window.command(Key::R);
    window.see("Layout: room yard. Room · its colour changed");
    window.see("Layout: room yard. Room · its hotspots are in another order");
}

#[test]
fn a_slot_that_cannot_be_loaded_leads_to_the_inspector() {
    let files = Fixture::new();
    std::fs::write(&files.slot, "{").unwrap();
    let mut window = Window::open(&files);
    window.press(&[Key::F9]);
    window.click("Inspect it");
    window.see("Will it load?");
}
