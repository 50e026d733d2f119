use std::time::Duration;

use egui::Key;
use egui_kittest::kittest::Queryable;
use sceneproof::workbench::Command;

use super::Window;
use crate::fixture::Fixture;

#[test]
fn play_this_stops_before_the_trap_and_the_light_names_the_step() {
    let files = Fixture::hotel();
    let mut window = Window::open(&files);
    window.see("This run can reach an ending");
    window.command(Key::Num3);
    window.see("the game has 3 points of no return");
    window.click("Play this");
    window.see("Redo takes its next step");
    assert!(window.shows("This run can reach an ending"));
    window.click("Step forward");
    window.see(&format!("Step {} lost the game.", window.run().position()));
    assert!(window.shows("Stuck"));
    window.click("Go back before it");
    window.see("This run can reach an ending");
}

#[test]
fn an_edit_brings_a_new_finding_which_can_be_accepted_until_its_logic_changes() {
    let files = Fixture::new();
    let mut window = Window::open(&files);
    window.command(Key::Num3);
    window.see("The player can't get stuck");
    let waste = |extra: &str| {
        let effects = format!(r#"[{{"type": "remove_item", "item": "key"}}{extra}]"#);
        files.change(|scene| scene["rooms"][0]["hotspots"][2]["effects"] = serde_json::from_str(&effects).unwrap());
    };
    waste("");
    window.see("Point of no return: Gardener new");
    window.click("Accept as intended");
    window.see("Gardener accepted");
    assert_eq!(files.run("prove SCENE").exit, 0);
    waste(r#", {"type": "set_flag", "flag": "asked", "value": true}"#);
    window.see("Accept as intended");
    assert_eq!(files.run("prove SCENE").exit, 1);
}

#[test]
fn an_ending_can_be_marked_as_losing() {
    let files = Fixture::hotel();
    let mut window = Window::open(&files);
    window.command(Key::Num3);
    window.see("All of its 3 endings count");
    window.click("Mark the endings");
    for mark in ["Caught loses", "Clean getaway wins", "Everything returned wins"] {
        window.click(mark);
    }
    window.see("Only Clean getaway and Everything returned count as winning.");
    assert_eq!(files.run("prove SCENE --json").json()["endings"][0]["winning"], false);
}

#[test]
fn playthroughs_are_written_rerun_after_an_edit_and_open_where_they_fail() {
    let files = Fixture::new();
    let mut window = Window::open(&files);
    window.command(Key::Num3);
    window.click("Unseen");
    window.see("Unseen ending: Treasure");
    window.click("Playthroughs");
    window.click("Cover everything");
    window.see("cover.txt. Passed");
    files.edit("\"rack\"", "\"shelf\"");
    window.see("cover.txt. Failed at line");
    window.click("Play cover.txt to there");
    window.see("The script stops here");
    assert!(window.shows("Picture of Inside the shed"));
}

#[test]
fn a_project_file_with_a_merge_conflict_is_named() {
    let files = Fixture::new();
    std::fs::create_dir_all(files.path("my gäme/.sceneproof/shed")).unwrap();
    std::fs::write(files.path("my gäme/.sceneproof/shed/winning.json"), "<<<<<<< HEAD").unwrap();
    Window::open(&files).see("winning.json can't be read");
}

#[test]
fn a_proof_that_was_cut_short_goes_on_only_while_the_window_is_in_view() {
    let files = Fixture::hotel();
    let mut window = Window::start(&files, Command::Close);
    let minimise = |window: &mut Window, is_minimised: bool| {
        let viewport = window.harness.input_mut().viewports.entry(egui::ViewportId::ROOT).or_default();
        viewport.minimized = Some(is_minimised);
    };
    window.settle();
    minimise(&mut window, true);
    let app = window.harness.state_mut().as_mut().unwrap();
    app.set_first_proof_time(Duration::ZERO);
    app.apply(files.open());
    window.settle();
    window.command(Key::Num3);
    window.settle();
    assert!(
        window.shows("The time limit cut the proof short"),
        "{}",
        window.game().proving.proved().unwrap().report.headline()
    );
    assert!(!window.game().proving.proved().unwrap().is_running);

    minimise(&mut window, false);
    window.see("the game has 3 points of no return");
}

#[test]
fn marking_endings_moves_neither_the_tabs_nor_the_switches() {
    let files = Fixture::hotel();
    let mut window = Window::open(&files);
    window.command(Key::Num3);
    window.settle();
    let place = |window: &Window, label: &str| window.harness.get_by_label(label).rect();
    let tab = place(&window, "Playtests");
    window.click("Endings");
    let switch = place(&window, "Clean getaway wins");
    window.click("Caught loses");
    assert_eq!([place(&window, "Playtests"), place(&window, "Clean getaway wins")], [tab, switch]);
}

#[test]
fn an_unreachable_ending_leads_to_its_finding() {
    let files = Fixture::hotel();
    let mut window = Window::open(&files);
    window.command(Key::Num3);
    window.click("Endings");
    window.click("See why Everything returned can't be reached");
    window.see("That also shuts off");
    assert!(window.shows("Unreachable: Observatory"));
}
