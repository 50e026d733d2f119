//! Single controls, which none of the longer flows passes through.

use std::fs;

use egui::Key;
use egui_kittest::kittest::{NodeT, Queryable};
use sceneproof::engine::edit::Spot;
use sceneproof::workbench::{Command, EditCommand};
use serde_json::json;

use super::Window;
use crate::fixture::Fixture;

/// The files of the table of saves, from top to bottom.
fn listed_saves(window: &Window) -> Vec<String> {
    let file =
        |row: egui_kittest::Node<'_>| row.accesskit_node().label().unwrap().split(':').next().unwrap().to_owned();
    window.harness.query_all_by_label_contains(", fingerprint ").map(file).collect()
}

#[test]
fn the_table_of_saves_sorts_by_each_column_and_turns_round() {
    let files = Fixture::new();
    files.save_after(&files.path("saves/a.json"), "");
    files.save_after(&files.path("saves/c.json"), "click pot; click door");
    fs::write(files.path("saves/b.save.json"), "{").unwrap();
    let mut window = Window::open(&files);
    window.command(Key::Num4);
    window.settle();
    assert_eq!(listed_saves(&window), ["b.save.json", "a.json", "c.json"], "the gravest comes first");
    window.click("Sort by File");
    assert_eq!(listed_saves(&window), ["a.json", "b.save.json", "c.json"]);
    window.click("Sort by File");
    assert_eq!(listed_saves(&window), ["c.json", "b.save.json", "a.json"]);
    window.click("Sort by Room");
    assert_eq!(listed_saves(&window), ["b.save.json", "c.json", "a.json"], "none, the shed, the yard");
}

#[test]
fn stop_watching_takes_a_folder_off_the_table_for_good_and_leaves_its_files() {
    let files = Fixture::new();
    fs::create_dir(files.path("players")).unwrap();
    files.save_after(&files.path("players/theirs.json"), "");
    files.save_after(&files.slot, "");
    let mut window = Window::open(&files);
    window.command(Key::Num4);
    window.menu("Saves: Watch a folder…");
    window.enter(files.path("players"));
    window.settle();
    assert_eq!(listed_saves(&window), ["shed.save.json", "theirs.json"]);
    window.click("Stop watching players");
    assert_eq!(listed_saves(&window), ["shed.save.json"]);

    drop(window);
    let mut window = Window::open(&files);
    window.command(Key::Num4);
    window.settle();
    assert_eq!(listed_saves(&window), ["shed.save.json"]);
    assert!(files.path("players/theirs.json").exists());
}

#[test]
fn nearby_shows_only_the_lines_next_to_the_selected_one() {
    let files = Fixture::new();
    files.change(|scene| {
        let leave = json!({"id": "leave", "text": "Bye."});
        let line = |number: usize| {
            let next = json!({"id": "next", "text": "Go on.", "next": format!("line{}", (number + 1).min(7))});
            json!({"id": format!("line{number}"), "speaker": "Gardener", "text": "Well.", "choices": [next, leave]})
        };
        scene["dialogues"][0]["start"] = json!("line0");
        scene["dialogues"][0]["nodes"] = (0..8).map(line).collect();
    });
    let mut window = Window::open(&files);
    window.command(Key::Num2);
    window.click("Edit conversation Gardener");
    window.select(Spot::Node(0, 4));
    window.click("Nearby");
    let drawn: Vec<usize> = (0..8).filter(|number| window.paints(&format!("·  line{number}"))).collect();
    assert_eq!(drawn, [3, 4, 5]);
    window.select(Spot::Node(0, 0));
    assert!(window.paints("·  line1") && !window.paints("·  line2"));
}

#[test]
fn a_second_set_of_unsaved_edits_is_announced_and_brought_back() {
    let files = Fixture::new();
    let mut windows = [Window::open(&files), Window::open(&files)];
    for (window, title) in windows.iter_mut().zip(["First", "Second"]) {
        window.command(Key::Num2);
        window.fill("Title", title);
    }
    drop(windows);
    let mut window = Window::open(&files);
    window.see("A crash has left 1 more set of unsaved edits. Save or discard");
    window.menu("File: Discard unsaved edits");
    window.click("Bring them back");
    assert_eq!(window.app().title(), "Second — Sceneproof");
    assert!(!window.shows("A crash has left"));
}

impl Window {
    fn select(&mut self, spot: Spot) {
        self.harness.state_mut().as_mut().unwrap().apply(Command::Edit(EditCommand::Select(spot)));
        self.settle();
    }

    /// For text on a canvas, which is no widget.
    fn paints(&self, text: &str) -> bool {
        let has_it = |shape: &egui::Shape| matches!(shape, egui::Shape::Text(it) if it.galley.text().contains(text));
        self.harness.output().shapes.iter().any(|clipped| has_it(&clipped.shape))
    }
}
