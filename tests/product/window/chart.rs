//! The puzzle chart.

use egui::Key;
use egui_kittest::kittest::Queryable;
use serde_json::json;

use super::Window;
use crate::fixture::Fixture;
use crate::support::Adventure;

fn open_chart(files: &Fixture) -> Window {
    let mut window = Window::open(files);
    window.settle();
    window.command(Key::Num5);
    window.settle();
    window
}

#[test]
fn a_step_answers_both_questions_with_a_route_or_a_proof() {
    let files = Fixture::hotel();
    let mut window = open_chart(&files);
    window.see("15 steps, 9 of them required.");
    window.click("Skylight, required, bottleneck");
    assert!(window.shows("Needs: Linen hamper") && window.shows("Opens: Gramophone"));
    window.click("Can the game be won without this?");
    window.see("No. It is proved that no win avoids Skylight.");

    window.click("Needs: Linen hamper");
    window.click("Can this be done before…");
    window.enter("uniform");
    window.see("takes Linen hamper first, and then Uniform rail.");
    window.click("Play this route");
    let run = window.run();
    assert_eq!(run.scene().name(run.step_at(run.position() + 1).unwrap()), "Uniform rail");
}

#[test]
fn less_detail_hides_optional_steps_and_a_trap_leads_to_its_finding() {
    let files = Fixture::hotel();
    let mut window = open_chart(&files);
    window.click("Showing: All steps");
    window.click("Backbone");
    assert!(window.shows("Skylight, required") && !window.shows("Wishing fountain"));
    window.click("Points of no return: 3 steps");
    window.click("Step: Wishing fountain");
    assert!(window.shows("Showing: No side steps") && !window.shows("Cocoa from the urn"));
    window.click("See how to fix it");
    window.see("Accept as intended");
    assert!(!window.game().charting.is_shown());
}

#[test]
fn an_edit_redraws_it_and_the_selection_stays() {
    let files = Fixture::new();
    let mut window = open_chart(&files);
    window.see("4 steps, 4 of them required.");
    assert!(!window.shows("Gardener"));
    window.click("Shed door, required, bottleneck");
    assert!(window.shows("Needs: Flowerpot"));
    let gift = json!([{"type": "give_item", "item": "key"}]);
    files.change(|scene| scene["dialogues"][0]["nodes"][0]["choices"][0]["effects"] = gift);
    window.see("Needs either of these");
    assert!(window.shows("Either: Where is the key?") && window.shows("Flowerpot, optional"));
}

#[test]
fn the_keyboard_goes_from_box_to_box_and_from_stage_to_stage() {
    let files = Fixture::new();
    let mut window = open_chart(&files);
    window.harness.get_by_label("Steps at each stage").focus();
    window.harness.run_steps(2);
    window.press(&[Key::Enter, Key::ArrowRight]);
    assert!(window.shows("Stage 2: 1 step") && window.shows("Step: Shed door"));
    window.harness.get_by_label("Boxes of the puzzle chart").focus();
    window.harness.run_steps(2);
    window.press(&[Key::ArrowDown, Key::ArrowDown, Key::ArrowDown]);
    assert!(window.shows("Needs: Flowerpot") && window.shows("Opens: Tool rack"));
}

#[test]
fn a_long_game_starts_folded_and_a_listed_step_unfolds_its_act() {
    let files = Fixture::with(&Adventure::new(60, 3).draft().to_text());
    let mut window = open_chart(&files);
    let folded = |window: &Window| window.game().charting.picture().unwrap().folds.acts.len();
    let acts = folded(&window);
    assert!(acts >= 3 && window.shows("Act 2, "));
    window.click("Unfold Act 2");
    assert!(folded(&window) == acts - 1 && !window.shows("Act 2, "));
    window.click("Fold all");

    window.harness.get_by_label_contains("Longest chain: ").click();
    window.settle();
    window.harness.get_all_by_label_contains("Step: ").next().unwrap().click();
    window.settle();
    assert!(folded(&window) == acts - 1 && window.shows("Can the game be won without this?"));
}

#[test]
fn it_shows_how_far_the_game_a_save_and_a_tester_have_come() {
    let files = Fixture::hotel();
    let mut window = Window::open(&files);
    window.command(Key::Num4);
    window.drop_file(&files.scene.with_file_name("saves/made-a-wish.save.json"));
    window.click("Show on the chart");
    window.see("Wishing fountain, optional, point of no return, done");
    assert!(window.shows("Progress of: made-a-wish.save.json") && window.shows("out of reach for good"));

    window.click("Map");
    window.click("Playtests");
    window.harness.get_all_by_label_contains("Show on the chart: ").next().unwrap().click();
    window.see("Progress of: A stall of ");
    window.see(" of 15 done");
    window.harness.get_by_label_contains("Progress of: ").click();
    window.click("Testers who stalled");
    window.see("Linen hamper, required, open in ");

    let files = Fixture::new();
    let mut window = Window::open(&files);
    window.press(&[Key::Num1]);
    window.command(Key::Num5);
    window.see("1 of 4 done. Open now:");
    assert!(window.shows("Open: Shed door") && window.shows("Flowerpot, required, bottleneck, done"));
}

#[test]
fn it_is_exported_without_having_been_on_show_as_the_command_draws_it() {
    let files = Fixture::hotel();
    let mut window = Window::open(&files);
    window.menu("File: Export chart…");
    window.enter(files.path("window.svg"));
    window.see("Exported");
    assert_eq!(files.run("chart SCENE --out command.svg").exit, 0);
    assert_eq!(files.read("window.svg"), files.read("command.svg"));
}
