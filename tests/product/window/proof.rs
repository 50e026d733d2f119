use egui::Key;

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
    egui_kittest::kittest::Queryable::get_by_label_contains(&window.harness, "cover.txt. Failed").click();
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
