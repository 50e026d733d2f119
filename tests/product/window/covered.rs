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
