//! Upgrade rules live and die with the edits that they are for.

use egui::Key;
use sceneproof::engine::edit::{Op, Spot};
use sceneproof::engine::scene::Kind;
use sceneproof::workbench::{Command, EditCommand};
use serde_json::json;

use super::Window;
use crate::fixture::Fixture;

impl Window {
    fn spot_of(&self, kind: Kind, id: &str) -> Spot {
        self.game().editor().unwrap().draft().find_spot(kind, id).unwrap()
    }

    fn tell_editor(&mut self, command: EditCommand) {
        self.harness.state_mut().as_mut().unwrap().apply(Command::Edit(command));
        self.settle();
    }

    fn give_id(&mut self, kind: Kind, id: &str, new: &str) {
        self.tell_editor(EditCommand::Apply(Op::Rename(self.spot_of(kind, id), new.into())));
    }

    fn ask_to_delete(&mut self, kind: Kind, id: &str) {
        self.command(Key::Num2);
        self.tell_editor(EditCommand::Select(self.spot_of(kind, id)));
        self.press(&[Key::Delete]);
    }

    fn save_the_scene(&mut self) {
        self.menu("File: Save scene");
        assert!(!self.game().is_dirty());
    }
}

#[test]
fn a_deletion_asks_what_players_get_instead_and_undo_takes_the_rule_back() {
    let files = Fixture::released();
    let mut window = Window::open(&files);
    window.ask_to_delete(Kind::Item, "key");
    window.see("Players of release 1.0 may have it. What do they get instead?");
    window.pick_by_name("Instead", "spade");
    window.see("New upgrade rule: Whoever has Brass key gets Spade.");
    window.click("Delete it");
    assert!(window.shows("With 1 upgrade rule, migration leaves nobody stuck."));
    assert_eq!(files.rules_of("1.0"), json!([]));
    window.command(Key::Z);
    window.settle();
    assert!(window.game().decisions().rules.is_empty() && !window.game().is_dirty());

    window.menu("Edit: Redo");
    window.give_id(Kind::Item, "spade", "shovel");
    assert!(window.shows("With 1 upgrade rule, migration leaves nobody stuck."));
    window.save_the_scene();
    assert_eq!(files.rules_of("1.0"), json!([{"if": ["item key"], "then": ["item shovel"]}]));

    window.give_id(Kind::Item, "shovel", "trowel");
    window.save_the_scene();
    assert_eq!(files.rules_of("1.0"), json!([{"if": ["item key"], "then": ["item trowel"]}]));

    for _ in 0..3 {
        window.menu("Edit: Undo");
    }
    window.save_the_scene();
    assert_eq!(files.rules_of("1.0"), json!([]));
}

#[test]
fn each_kind_of_thing_that_a_save_can_hold_gets_its_rule() {
    let files = Fixture::released();
    let mut window = Window::open(&files);
    for (kind, id, sentence) in [
        (Kind::Flag, "asked", "asked is dropped."),
        (Kind::Room, "inside", "Whoever is in Inside the shed goes to The yard."),
        (Kind::Node, "gardener/hint", "Whoever is at the line Try the pot. leaves the conversation."),
        (Kind::Dialogue, "gardener", "Whoever is talking to Gardener leaves the conversation."),
        (Kind::Ending, "treasure", "Whoever is at the ending Treasure plays on from before the ending."),
    ] {
        window.ask_to_delete(kind, id);
        window.see(&format!("New upgrade rule: {sentence}"));
        window.click("Cancel");
    }
    window.ask_to_delete(Kind::Hotspot, "yard/pot");
    assert!(window.shows("Delete it") && !window.shows("Players of"));
    window.click("Cancel");

    window.ask_to_delete(Kind::Item, "key");
    window.pick_by_name("Instead", "later");
    window.click("Delete it");
    assert!(window.game().decisions().rules.is_empty() && window.shows("This patch breaks some saves of release 1.0."));
}

#[test]
fn rules_accepted_beside_unsaved_edits_are_stored_in_the_ids_that_are_saved() {
    let files = Fixture::released();
    files.add_gloves();
    let mut window = Window::reviewing(&files);
    window.give_id(Kind::Item, "gloves", "mitts");
    window.click("Make it safe");
    window.click("Accept all");
    assert!(window.shows("Release 1.0: Safe") && window.shows("stored when you save the scene"));
    window.save_the_scene();
    assert_eq!(files.rules_of("1.0")[0]["then"], json!(["item mitts"]));
    assert_eq!(files.run("check SCENE").exit, 0);
}

#[test]
fn discarding_edits_keeps_the_rules_that_the_file_needs_and_no_others() {
    let files = Fixture::released();
    files.add_gloves();
    let mut window = Window::open(&files);
    window.give_id(Kind::Item, "gloves", "mitts");
    window.ask_to_delete(Kind::Item, "key");
    window.click("Delete it");
    window.menu("Saves: Make it safe");
    window.click("Accept all");
    assert_eq!(window.game().decisions().rules.len(), 2);

    window.menu("File: Discard unsaved edits");
    assert_eq!(files.rules_of("1.0"), json!([{"if": ["hotspot inside/rack"], "then": ["item gloves"]}]));
    assert!(window.shows("Release 1.0: Safe"));
}

/// With a rule that only the draft has.
fn without_the_key(files: &Fixture) -> Window {
    let mut window = Window::open(files);
    window.ask_to_delete(Kind::Item, "key");
    window.pick_by_name("Instead", "spade");
    window.click("Delete it");
    window
}

#[test]
fn unsaved_rules_go_along_to_a_copy_beside_the_scene() {
    let files = Fixture::released();
    let mut window = without_the_key(&files);
    window.tell_editor(EditCommand::SaveAs(files.path("my gäme/copy.json")));
    window.see("The new upgrade rules came along");
    assert!(window.game().path() == files.path("my gäme/copy.json") && files.rules_of("1.0") == json!([]));
    window.save_the_scene();
    assert_eq!(files.rules_of("1.0"), json!([{"if": ["item key"], "then": ["item spade"]}]));
}

#[test]
fn unsaved_rules_stay_with_their_release_when_the_copy_is_in_another_folder() {
    let files = Fixture::released();
    let mut window = without_the_key(&files);
    window.tell_editor(EditCommand::SaveAs(files.path("copy.json")));
    window.see("The releases stay in the folder of game.json");
    drop(window);

    let mut window = Window::open(&files);
    window.save_the_scene();
    assert_eq!(files.rules_of("1.0"), json!([{"if": ["item key"], "then": ["item spade"]}]));
}
