//! Which endings win, and renames that haven't been saved or confirmed.

use std::fs;

use egui::Key;
use sceneproof::engine::edit::{Op, Spot};
use sceneproof::engine::proof::Progress;
use sceneproof::workbench::{Command, EditCommand};

use super::Window;
use crate::fixture::Fixture;
use crate::renames::case;

const SETTING: &str = ".sceneproof/cell/winning.json";
const ONE_TRAP: &str = "the game has 1 point of no return";

/// A cell whose door wins and whose pit doesn't, with one trap.
fn cell() -> Fixture {
    let files = case("renamed-ending");
    fs::write(files.path(SETTING), files.read(SETTING).replace("escape", "freedom")).unwrap();
    files
}

fn proving(files: &Fixture) -> Window {
    let mut window = Window::open(files);
    window.command(Key::Num3);
    window
}

fn rename(window: &mut Window, renames: &[(Spot, &str)]) {
    let ops = renames.iter().map(|&(spot, id)| Op::Rename(spot, id.into())).collect();
    window.harness.state_mut().as_mut().unwrap().apply(Command::Edit(EditCommand::Apply(Op::Several(ops))));
    window.settle();
}

#[test]
fn unmarked_endings_only_promise_some_ending() {
    let files = cell();
    fs::remove_file(files.path(SETTING)).unwrap();
    let mut window = proving(&files);
    window.see("Some ending can always be reached");
    assert!(!window.shows("Winnable") && !window.shows("can't get stuck"));
    window.click("Can reach an ending");
    window.click("Death loses");
    window.see("No ending of the scene is marked as winning.");
    window.click("Freedom wins");
    window.see(ONE_TRAP);
    window.see("This run can be won");
}

#[test]
fn a_vanished_ending_claims_nothing_until_one_click_mends_it() {
    let files = case("renamed-ending");
    let mut window = proving(&files);
    window.see("escape is marked as winning, but the scene no longer has that ending.");
    window.settle();
    assert_eq!(
        (window.game().light.progress(), window.game().proving.proved().is_some()),
        (Some(Progress::Undecided), false)
    );
    window.click("It is now “freedom”");
    window.see(ONE_TRAP);
    assert_eq!(files.run("prove SCENE --json").json()["dead_ends"][0]["id"], "cell/drain");
}

#[test]
fn a_rename_in_the_file_is_followed_and_can_be_kept() {
    let files = cell();
    let mut window = proving(&files);
    window.see(ONE_TRAP);
    files.edit("\"freedom\"", "\"liberty\"");
    window.see("is taken to be liberty now");
    window.see(ONE_TRAP);
    window.click("That's right");
    window.settle();
    assert!(files.read(SETTING).contains("liberty") && !window.shows("is taken to be"));
}

#[test]
fn an_orphaned_folder_is_taken_over_with_one_click() {
    let files = cell();
    files.change(|scene| scene["game_id"] = "jail".into());
    let mut window = proving(&files);
    window.click("It is this game");
    window.see(ONE_TRAP);
    assert!(files.path(".sceneproof/jail/winning.json").exists());
}

#[test]
fn a_new_ending_is_asked_about_and_its_mark_is_saved_with_it() {
    let files = cell();
    let mut window = Window::open(&files);
    window.command(Key::Num2);
    window.click("New ending");
    window.enter("Pardon");
    window.click("It loses");
    window.settle();
    assert!(!files.read(SETTING).contains("pardon"));
    window.click("This ending wins");
    window.command(Key::S);
    window.see("Saved game.json");
    window.settle();
    let setting: serde_json::Value = serde_json::from_str(&files.read(SETTING)).unwrap();
    assert_eq!(setting["endings"], serde_json::json!(["freedom", "pardon"]));
}

#[test]
fn unsaved_renames_raise_no_alarm() {
    let files = cell();
    fs::create_dir(files.path("playthroughs")).unwrap();
    fs::write(files.path("playthroughs/win.txt"), "click loose_brick\nclick door\nexpect ending freedom\n").unwrap();
    files.save_after(&files.slot, "click loose_brick");
    files.run("release SCENE 1.0");
    // The release knows the key by another name and other uses than the file does.
    files.change(|scene| {
        scene["items"][0]["name"] = "Bent nail".into();
        scene["rooms"][0]["hotspots"][3]["requires"] = serde_json::json!([{"type": "has_item", "item": "key"}]);
        scene["rooms"][0]["hotspots"][3]["effects"] = serde_json::json!([{"type": "remove_item", "item": "key"}]);
    });
    let mut window = proving(&files);
    window.click("Accept as intended");
    window.see("That is accepted as intended.");

    let swap = [(Spot::Ending(0), "x"), (Spot::Ending(1), "freedom"), (Spot::Ending(0), "death")];
    rename(&mut window, &swap);
    rename(&mut window, &[(Spot::Item(0), "nail"), (Spot::Hotspot(0, 1), "grate"), (Spot::Hotspot(0, 2), "gate")]);
    for is_saved in [false, true] {
        if is_saved {
            window.command(Key::S);
        }
        window.settle();
        let game = window.game();
        let proved = game.proving.proved().unwrap();
        assert_eq!((game.is_dirty(), proved.open, proved.new.len()), (!is_saved, 0, 0));
        assert_eq!(proved.report.dead_ends.len(), 1);
        assert_eq!(game.playthroughs.results().unwrap()[0].failure, None);
        let review = game.comparing.since_release().unwrap();
        assert!(review.questions.is_empty() && review.diff.changes.iter().all(|change| !change.is_inferred));
        let verdict = game.saves.verdict(game.saves.table().row(&files.slot).unwrap()).unwrap();
        assert_eq!(verdict.progress, Some(Progress::Winnable));
    }
}

#[test]
fn an_inferred_rename_can_be_confirmed_and_the_answer_taken_back() {
    let files = Fixture::new();
    files.save_after(&files.slot, "click pot");
    files.run("release SCENE 1.0");
    files.edit("\"yard\"", "\"lawn\"");
    let mut window = Window::open(&files);
    window.command(Key::R);
    window.see("Renamed (inferred): room lawn");
    window.see("It touches 1 save of release 1.0");
    window.click("Confirm it");
    window.see("Renamed: room lawn");
    window.click("1 stored answer about renames");
    window.click("Take back: The room “yard” became “lawn”.");
    window.see("Renamed (inferred): room lawn");
}

#[test]
fn a_removal_can_be_called_a_merge() {
    let files = case("merged-flags");
    files.run("release SCENE 1.0 --from old.json");
    let mut window = Window::open(&files);
    window.command(Key::R);
    window.click("Say what it became…");
    window.enter("knows_way");
    window.see("It is a merge");
}
