//! The map and the dialogue graph, by mouse and by keyboard.

use std::fs;

use egui::{Key, Modifiers, Rect, vec2};
use egui_kittest::kittest::Queryable;
use sceneproof::engine::edit::{Op, Spot};
use sceneproof::engine::graph::{Arrangement, Change, Point, Route};
use sceneproof::engine::revision::Answer;
use sceneproof::engine::scene::Kind;
use sceneproof::store::project::Folder;
use sceneproof::workbench::{Command, EditCommand};
use serde_json::json;

use super::Window;
use crate::fixture::Fixture;

const YARD: &str = "Room The yard on the map";
const SHED: &str = "Room Inside the shed on the map";

impl Window {
    /// Where a box of a graph is, once that is laid out.
    pub fn box_at(&mut self, name: &str) -> Rect {
        self.see(name);
        self.settle();
        self.harness.get_by_label(name).rect()
    }

    fn on_the_map(files: &Fixture) -> Self {
        let mut window = Self::open(files);
        window.command(Key::Num2);
        window.see(YARD);
        window
    }

    fn corner_of(&self, room: usize) -> Point {
        self.game().graphs.map.latest().unwrap().layout.boxes[room].corner()
    }

    fn selected_spot(&self) -> Spot {
        self.game().editor().unwrap().selection()
    }

    fn edit_and_wait(&mut self, command: EditCommand) {
        self.harness.state_mut().as_mut().unwrap().apply(Command::Edit(command));
        self.settle();
    }

    fn focus_on(&mut self, name: &str) {
        self.harness.get_by_label(name).focus();
        self.settle();
    }

    fn press_with(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }
}

fn stored(files: &Fixture) -> Arrangement {
    let mut problems = Vec::new();
    let arrangement = Folder::of_game(&files.scene, "shed").unwrap().arrangement(&mut problems);
    assert_eq!(problems, []);
    arrangement
}

#[test]
fn a_dragged_room_is_kept_and_undone_in_turn_with_the_edits() {
    let files = Fixture::new();
    let mut window = Window::on_the_map(&files);
    let shed = window.box_at(SHED).center();
    assert!(!files.path("my gäme/.sceneproof").exists(), "looking writes nothing");
    let homes = [0, 1].map(|room| window.corner_of(room));
    window.drag(shed, shed + vec2(0.0, 120.0));
    window.settle();
    let moved = window.corner_of(1);
    assert!(moved.y > homes[1].y && window.corner_of(0) == homes[0] && !window.game().is_dirty());
    assert_eq!(stored(&files).pins.into_iter().collect::<Vec<_>>(), [("inside".into(), moved)]);

    window.edit_and_wait(EditCommand::Apply(Op::Door(Spot::Room(0), Spot::Room(1))));
    window.edit_and_wait(EditCommand::Select(Spot::Game));
    window.press_with(Modifiers::COMMAND, Key::Z);
    assert!(!window.game().is_dirty() && window.corner_of(1) == moved);
    window.edit_and_wait(EditCommand::Select(Spot::Game));
    window.press_with(Modifiers::COMMAND, Key::Z);
    assert!(window.corner_of(1) == homes[1] && stored(&files).pins.is_empty());
    window.press_with(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);

    drop(window);
    let mut window = Window::on_the_map(&files);
    window.settle();
    assert_eq!(window.corner_of(1), moved);
    window.click("Tidy up");
    assert!(window.corner_of(1) == homes[1] && stored(&files).pins.is_empty());
}

#[test]
fn the_keyboard_selects_moves_and_groups_rooms_and_all_that_follows_a_rename() {
    let files = Fixture::new();
    let mut window = Window::on_the_map(&files);
    window.focus_on("Map of the rooms");
    window.press(&[Key::ArrowRight, Key::ArrowRight]);
    assert_eq!(window.selected_spot(), Spot::Room(1));
    window.press_with(Modifiers::ALT, Key::ArrowDown);
    window.press_with(Modifiers::SHIFT, Key::ArrowLeft);
    window.focus_on("Region of 2 rooms…");
    window.press(&[Key::Enter]);
    window.enter("Garden");
    window.settle();
    let pin = stored(&files).pins["inside"];
    assert_eq!(Vec::from_iter(stored(&files).regions.into_values()), ["Garden", "Garden"]);

    window.click("Fold region Garden");
    assert!(!window.shows("Edit room The yard") && !window.shows(YARD), "it folds in the outline and on the map");
    window.click("Unfold region Garden");
    assert!(window.shows("Edit room The yard") && window.shows(YARD));

    window.edit_and_wait(EditCommand::Apply(Op::Rename(Spot::Room(1), "hut".into())));
    assert_eq!(window.game().graphs.arranging.shown().pins["hut"], pin);
    assert!(stored(&files).pins.contains_key("inside"), "the files wait for the scene to be saved");
    window.edit_and_wait(EditCommand::Save);
    assert_eq!(stored(&files).pins.into_iter().collect::<Vec<_>>(), [("hut".into(), pin)]);
    assert_eq!(Vec::from_iter(stored(&files).regions.into_keys()), ["hut", "yard"]);
    assert_eq!(**window.game().graphs.arranging.shown(), stored(&files));
}

#[test]
fn a_damaged_layout_file_is_named_and_the_map_is_shown_without_it() {
    let files = Fixture::new();
    let mut window = Window::on_the_map(&files);
    fs::create_dir_all(files.path("my gäme/.sceneproof/shed/layout")).unwrap();
    fs::write(files.path("my gäme/.sceneproof/shed/layout/yard.json"), "<<<<<<< HEAD\n").unwrap();
    window.see("A part of the layout is left out");
    assert!(window.shows(YARD));
}

#[test]
fn the_search_finds_a_room_and_enter_opens_it() {
    let files = Fixture::new();
    let mut window = Window::on_the_map(&files);
    window.focus_on("Map of the rooms");
    window.press(&[Key::Slash]);
    window.enter("SHED");
    window.settle();
    assert_eq!(window.selected_spot(), Spot::Room(1));
    window.press(&[Key::Enter]);
    window.see("Room canvas");
}

#[test]
fn hovering_names_what_locks_a_door_and_where_an_item_is_got_and_the_game_ends() {
    let files = Fixture::new();
    let mut window = Window::on_the_map(&files);
    let [yard, shed] = [YARD, SHED].map(|name| window.box_at(name).center());
    window.harness.hover_at(yard.lerp(shed, 0.5));
    window.see("To Inside the shed by Shed door: needs Brass key.");
    window.harness.hover_at(shed);
    window.see("The game can end here: Treasure.");

    window.click("Edit item Brass key");
    window.see("Where Brass key is got");
    let yard = window.box_at(YARD).center();
    window.harness.hover_at(yard);
    window.see("Player gets it at Flowerpot.");
    assert!(window.shows("Needed by Shed door."));
}

#[test]
fn the_keyboard_goes_through_the_choices_and_follows_them_and_a_return_is_a_stub() {
    let files = Fixture::new();
    files.change(|scene| scene["dialogues"][0]["nodes"][1]["choices"][0]["next"] = json!("hello"));
    let mut window = Window::on_the_map(&files);
    window.click("Edit conversation Gardener");
    let routes = &window.game().graphs.dialogue.latest().unwrap().layout.routes;
    assert!(matches!(routes[..], [Route::Line(_), Route::Stub(_)]));
    window.focus_on("Conversation graph");
    let steps = [
        (Key::ArrowDown, Spot::Node(0, 0)),
        (Key::ArrowDown, Spot::Choice(0, 0, 0)),
        (Key::ArrowRight, Spot::Node(0, 1)),
        (Key::ArrowDown, Spot::Choice(0, 1, 0)),
        (Key::ArrowRight, Spot::Node(0, 0)),
    ];
    for (key, spot) in steps {
        window.press(&[key]);
        assert_eq!(window.selected_spot(), spot);
    }
}

#[test]
fn a_room_of_the_playtest_map_is_picked_from_the_keyboard() {
    let files = Fixture::hotel();
    let mut window = Window::open(&files);
    window.click("Proof workspace");
    window.click("Playtests");
    window.focus_on("Map of the rooms");
    window.press(&[Key::Slash]);
    window.enter("roof");
    window.see("Only in The roof");
    window.press(&[Key::ArrowLeft]);
    assert!(window.shows("Only in ") && !window.shows("Only in The roof"));
}

#[test]
fn a_room_keeps_its_place_through_a_rename_in_a_text_editor_once_that_is_confirmed() {
    let files = Fixture::new();
    let folder = Folder::of_game(&files.scene, "shed").unwrap();
    let pin = Point::new(-240, 360);
    folder.arrange(&[Change::Pin("inside".into(), Some(pin))]).unwrap();
    files.edit("\"inside\"", "\"hut\"");
    let renamed = sceneproof::store::scenes::open(&files.scene).unwrap().scene;
    let answer = Answer { kind: Kind::Room, old: "inside".to_owned(), new: Some("hut".to_owned()) };
    folder.store_answer(&crate::fixture::shed(), &renamed, &answer).unwrap();

    let mut window = Window::on_the_map(&files);
    window.settle();
    assert_eq!(window.corner_of(1), pin);
    window.click("Tidy up");
    assert!(window.corner_of(1) != pin && stored(&files).pins.is_empty());
}

#[test]
fn a_new_line_appears_where_its_link_was_dropped_and_moves_no_other() {
    let files = Fixture::new();
    let mut window = Window::on_the_map(&files);
    window.click("Edit conversation Gardener");
    let boxes = |window: &Window| window.game().graphs.dialogue.latest().unwrap().layout.boxes.clone();
    let before = boxes(&window);
    let card = window.box_at("Card Lost something?");
    window.drag(card.center_bottom() - vec2(0.0, 8.0), card.center_bottom() + vec2(0.0, 60.0));
    window.settle();
    let after = boxes(&window);
    assert!(before.iter().zip(&after).all(|(was, is)| was.corner() == is.corner()));
    assert!(after[2].top > before[0].bottom && (before[0].left..before[0].right).contains(&after[2].left));
}
