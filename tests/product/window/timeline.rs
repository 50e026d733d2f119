use egui::Key;

use super::Window;
use crate::fixture::{Fixture, play};

#[test]
fn the_timeline_branches_keeps_bookmarks_and_comes_back_after_closing() {
    let files = Fixture::new();
    let mut window = Window::open(&files);
    window.press(&[Key::Num1, Key::Num1, Key::B]);
    window.enter("Got in");
    window.click("Step 1: Flowerpot");
    window.press(&[Key::Num2]);
    window.click("Branch 2 of 2");
    window.see("Picture of Inside the shed");
    window.command(Key::Z);
    window.command(Key::Y);
    drop(window);

    let mut window = Window::open(&files);
    window.click("Continue at step 2");
    assert_eq!(window.run().state(), &play(window.run().scene(), "click pot; click door"));
    window.fill("Search the steps", "GOT IN");
    assert!(window.shows("Step 2: Shed door") && !window.shows("Step 1: Flowerpot"));
    window.menu("Play: Export transcript…");
    window.enter(files.path("run.txt"));
    window.see("Exported");
    assert!(files.read("run.txt").contains("1. Flowerpot\n   A key lay under it.\n   + Brass key\n"));
}

#[test]
fn the_palette_finds_a_thing_and_the_prover_plays_there() {
    let files = Fixture::new();
    let mut window = Window::open(&files);
    window.command(Key::K);
    window.enter("loose floor");
    window.see("Lacks Spade (in Inside the shed).");
    window.click("Take me there");
    window.see("Played 3 steps to Loose floor.");
    assert!(window.shows("Has Spade."));
    window.command(Key::K);
    window.enter("spade");
    window.see("Last changed by step 3");
}

#[test]
fn a_run_with_a_state_edit_is_saved_with_a_real_route() {
    let files = Fixture::new();
    let mut window = Window::open(&files);
    window.command(Key::K);
    window.enter("brass");
    window.click("Give it");
    window.see("edited");
    window.click("2 Shed door");
    window.menu("Play: Save as playthrough…");
    window.enter("Into the shed");
    window.see("A real route stands in");
    assert_eq!(
        files.read("my gäme/playthroughs/into-the-shed.txt"),
        "# Into the shed\nclick pot\nclick door\nexpect room inside\n"
    );

    window.press(&[Key::N]);
    window.drop_file(&files.path("my gäme/playthroughs/into-the-shed.txt"));
    window.see("is on the timeline");
    assert!(window.shows("Picture of Inside the shed"));
}

#[test]
fn an_edit_marks_the_step_that_it_breaks_and_leaves_the_designer_in_place() {
    let files = Fixture::new();
    let mut window = Window::open(&files);
    window.press(&[Key::Num1, Key::Num1]);
    files.edit("\"has_item\", \"item\": \"key\"", "\"has_item\", \"item\": \"spade\"");
    window.see("Step 2 no longer works. Shed door needs Spade");
    window.click("1 Tool rack");
    window.see("Step 3: Carried over an edit");
}

#[test]
fn a_rename_made_while_the_game_was_closed_costs_neither_the_timeline_nor_a_slots_route() {
    let files = Fixture::new();
    let mut window = Window::open(&files);
    window.press(&[Key::Num1, Key::Num1, Key::F5]);
    window.see("Saved to");
    drop(window);
    files.edit("\"pot\"", "\"planter\"");
    let mut window = Window::open(&files);
    assert_eq!((window.run().length(), window.run().breaks()), (3, &[][..]));
    window.press(&[Key::F9]);
    window.see("It was migrated");
    assert_eq!(window.run().position(), 3);
}
