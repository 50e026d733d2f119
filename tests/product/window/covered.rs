//! A hotspot that lies under another.

use egui::Key;
use egui_kittest::kittest::Queryable;

use super::Window;
use crate::fixture::Fixture;

const RUG: &str = include_str!("../../cases/under-the-rug/game.json");

fn room(window: &Window) -> &str {
    window.run().scene().id(window.run().state().room())
}

#[test]
fn a_players_click_on_the_label_of_a_covered_hotspot_hits_the_cover() {
    let files = Fixture::with(RUG);
    let mut window = Window::open(&files);
    window.click("1 Trapdoor");
    assert_eq!(room(&window), "hall");
    window.see("Nothing moves.");
}

#[test]
fn a_number_key_the_keyboard_and_a_designers_click_reach_a_covered_hotspot() {
    let ways: [fn(&mut Window); 3] = [
        |window| window.press(&[Key::Num1]),
        |window| {
            window.harness.get_by_label("1 Trapdoor").focus();
            window.settle();
            window.press(&[Key::Enter]);
        },
        |window| {
            window.click("Designer");
            window.click("1 Trapdoor");
        },
    ];
    for take_trapdoor in ways {
        let files = Fixture::with(RUG);
        let mut window = Window::open(&files);
        window.settle();
        take_trapdoor(&mut window);
        assert_eq!(room(&window), "cellar");
    }
}

#[test]
fn the_proof_names_the_cover_and_the_remedy_and_turns_green_once_that_is_followed() {
    let files = Fixture::with(RUG);
    let mut window = Window::open(&files);
    window.see("Stuck");
    window.command(Key::Num3);
    window.see("The game can't be won at all");
    window.see("Trapdoor (in The hall) lies wholly under Rug");
    window.see("Move or shrink Rug, or put Trapdoor after it in the room's list.");
    window.click("Edit the covered hotspot");
    assert!(window.harness.query_all_by_value("You try the trapdoor.").next().is_some());

    files.change(|scene| scene["rooms"][0]["hotspots"].as_array_mut().unwrap().reverse());
    window.command(Key::Num3);
    window.see("The player can't get stuck");
}
