//! The list of findings, and the fixes under it.

use egui::Key;
use egui_kittest::kittest::Queryable;
use serde_json::json;

use super::Window;
use crate::fixture::Fixture;

fn proving(files: &Fixture) -> Window {
    let mut window = Window::open(files);
    window.command(Key::Num3);
    window.settle();
    window
}

#[test]
fn a_fix_is_one_edit_that_leaves_the_caret_in_its_text_and_can_be_undone() {
    let files = Fixture::hotel();
    let mut window = proving(&files);
    let before = window.game().editor().unwrap().draft().clone();
    window.click("Point of no return: Private lift");
    window.see("This revision's saves need migrating");
    window.click("Apply: Make “Private lift” wait until the player has “Knotted sheets”.");
    window.type_text("Not without a way down.");
    window.settle();
    let scene = window.game().scene().unwrap();
    assert_eq!(scene.hotspot(scene.find("lobby/lift").unwrap()).blocked_text, "Not without a way down.");
    assert_eq!(window.game().proving.proved().unwrap().report.dead_ends.len(), 2);

    window.press(&[Key::Escape]);
    window.command(Key::Z);
    window.command(Key::Z);
    assert_eq!(*window.game().editor().unwrap().draft(), before);
}

#[test]
fn a_finding_in_a_conversation_shows_it_and_names_its_line() {
    let files = Fixture::hotel();
    let mut window = proving(&files);
    window.see("Map of the rooms");
    window.harness.get_by_label_contains("I'll come back for it. in reply to “My lucky one!").click();
    window.see("Conversation graph");
    window.see("(when The Countess says ‘My lucky one!");
    assert!(!window.shows("Map of the rooms"));
    window.click("Map");
    window.see("Map of the rooms");
}

#[test]
fn picking_a_room_on_the_map_brings_its_finding_into_the_list() {
    let files = with_dead_levers(40);
    files.change(|scene| {
        let lever = scene["rooms"][0]["hotspots"].as_array_mut().unwrap().pop().unwrap();
        scene["rooms"][1]["hotspots"].as_array_mut().unwrap().push(lever);
    });
    let mut window = proving(&files);
    window.fill("Filter findings", "lever 7");
    window.see("Unreachable: Lever 7");
    window.box_at("Room Inside the shed on the map");
    window.harness.get_by_label("Room Inside the shed on the map").click();
    window.until("the finding is listed", |window| window.harness.query_by_label("Unreachable: Lever 1").is_some());
}

/// The shed, with hotspots in the yard that nobody can use, and a flag that nothing reads.
fn with_dead_levers(count: usize) -> Fixture {
    let files = Fixture::new();
    files.change(|scene| {
        scene["flags"].as_array_mut().unwrap().push(json!("spare"));
        let hotspots = scene["rooms"][0]["hotspots"].as_array_mut().unwrap();
        hotspots[1]["effects"]
            .as_array_mut()
            .unwrap()
            .push(json!({"type": "set_flag", "flag": "spare", "value": true}));
        for number in (1..=count).rev() {
            let never = [true, false].map(|value| json!({"type": "flag", "flag": "asked", "value": value}));
            hotspots.push(json!({
                "id": format!("lever_{number}"), "label": format!("Lever {number}"), "requires": never,
                "rect": [number as f32 / 100.0, 0.0, 0.005, 0.005], "blocked_text": "No.", "text": "Clunk.",
            }));
        }
    });
    files
}

#[test]
fn findings_are_sorted_filtered_and_accepted_as_a_group() {
    let files = with_dead_levers(12);
    let mut window = proving(&files);
    let top = |window: &Window, number: usize| {
        window.harness.get_by_label(&format!("Unreachable: Lever {number}")).rect().top()
    };
    assert!(top(&window, 1) < top(&window, 2) && top(&window, 2) < top(&window, 3));

    window.fill("Filter findings", "lever 11");
    assert!(window.shows("Unreachable: Lever 11") && !window.shows("Unreachable: Lever 2"));
    window.fill("Filter findings", "lever");
    window.click("Accept all: Unreachable: conditions never met");
    window.see("Lever 2 accepted");
    assert_eq!(files.run("prove SCENE").exit, 0);
    window.click("Count again: Unreachable: conditions never met");
    assert_eq!(files.run("prove SCENE").exit, 1);
}

#[test]
fn notes_start_folded() {
    let files = with_dead_levers(0);
    let mut window = proving(&files);
    window.see("Nothing to fix");
    assert!(!window.shows("Note: spare"));
    window.harness.get_by_label_contains("Notes ").click();
    window.see("Note: spare");
}

#[test]
fn a_route_that_is_too_long_to_show_leaves_no_blank_list() {
    const BITS: usize = 20;
    let is = |bit: usize, value: bool| json!({"type": "flag", "flag": format!("bit{bit}"), "value": value});
    let set = |bit: usize, value: bool| json!({"type": "set_flag", "flag": format!("bit{bit}"), "value": value});
    let hotspots = (0..=BITS).map(|bit| {
        let mut hotspot = json!({
            "id": format!("carry{bit}"), "label": "Carry", "rect": [bit as f32 / 32.0, 0.0, 0.02, 0.5],
            "blocked_text": "No.", "text": "Click.",
        });
        let lower = (0..bit).map(|low| is(low, true));
        if bit == BITS {
            hotspot["requires"] = lower.collect();
            hotspot["outcome"] = json!({"type": "end", "ending": "win"});
        } else {
            hotspot["requires"] = lower.chain([is(bit, false)]).collect();
            hotspot["effects"] = (0..=bit).map(|low| set(low, low == bit)).collect();
        }
        hotspot
    });
    let hall = json!({
        "id": "hall", "name": "Hall", "description": "A counter.", "color": [0, 0, 0],
        "hotspots": Vec::from_iter(hotspots),
    });
    let counter = json!({
        "format_version": 1, "game_id": "counter", "title": "Counter", "start_room": "hall", "rooms": [hall],
        "flags": Vec::from_iter((0..BITS).map(|bit| format!("bit{bit}"))), "endings": [{"id": "win", "text": "Done."}],
    });
    let files = Fixture::with(&counter.to_string());
    let mut window = proving(&files);
    window.see("Left out as too long to show");
    window.see("Nothing to fix");
}
