//! Making a patch ready in *Changes*, and the gate before a release.

mod editing;

use egui::{Key, Modifiers};
use sceneproof::engine::upgrade::Upgrades;
use sceneproof::workbench::Command;
use serde_json::{Value, json};

use super::Window;
use crate::fixture::Fixture;

impl Fixture {
    fn released() -> Self {
        let files = Self::new();
        files.keep_release("1.0");
        files
    }

    fn keep_release(&self, name: &str) {
        assert_eq!(self.run(&format!("release SCENE {name}")).exit, 0);
    }

    /// The door needs no key any more, and there is none.
    fn cut_the_key(&self) {
        self.change(|scene| {
            scene["items"].as_array_mut().unwrap().remove(0);
            scene["rooms"][0]["hotspots"][0]["effects"] = json!([]);
            scene["rooms"][0]["hotspots"][1]["requires"] = json!([]);
        });
    }

    /// The rack gives gloves too, and digging needs them.
    fn add_gloves(&self) {
        self.change(|scene| {
            push(&mut scene["items"], json!({"id": "gloves", "name": "Gloves", "description": "Stiff with mud."}));
            push(&mut scene["rooms"][1]["hotspots"][0]["effects"], json!({"type": "give_item", "item": "gloves"}));
            push(&mut scene["rooms"][1]["hotspots"][1]["requires"], json!({"type": "has_item", "item": "gloves"}));
        });
    }

    /// As they are on disk.
    fn rules_of(&self, release: &str) -> Value {
        let printed = self.run(&format!("rules {release} SCENE --json"));
        serde_json::from_str::<Value>(&printed.out).unwrap()["rules"].clone()
    }
}

impl Window {
    fn reviewing(files: &Fixture) -> Self {
        let mut window = Self::open(files);
        window.settle();
        window.command(Key::R);
        window.settle();
        window
    }

    fn pick_by_name(&mut self, button: &str, name: &str) {
        self.click(button);
        self.type_text(name);
        self.press(&[Key::Enter]);
    }
}

fn push(list: &mut Value, entry: Value) {
    list.as_array_mut().unwrap().push(entry);
}

fn hotspot(id: &str, left: f32, rest: Value) -> Value {
    let mut hotspot =
        json!({"id": id, "label": id, "rect": [left, 0.0, 0.05, 0.05], "text": "So.", "blocked_text": "Not now."});
    hotspot.as_object_mut().unwrap().extend(rest.as_object().unwrap().clone());
    hotspot
}

#[test]
fn the_faulty_sample_shows_its_rules_in_two_clicks() {
    let files = Fixture::new();
    let mut window = Window::start(&files, Command::Close);
    window.click("Play The Hotel Meridian");
    window.see("This patch breaks some saves of release 1.0.");
    window.click("Make it safe");
    assert!(window.shows("Green carnation is dropped.") && window.shows("gets Knotted sheets."));
    assert!(window.shows("Once accepted: With ") && window.shows("upgrade rules, migration leaves nobody stuck."));
    assert!(window.shows("Release 1.0: Unsafe") && window.shows("It touches 1 watched save."));
    window.click("Accept all");
    assert!(window.shows("Release 1.0: Safe"));
}

#[test]
fn suggestions_are_accepted_one_by_one_by_keyboard_and_undone() {
    let files = Fixture::released();
    files.save_after(&files.slot, "click pot; click door; click rack");
    files.cut_the_key();
    files.add_gloves();
    let mut window = Window::open(&files);
    window.settle();
    window.harness.key_press_modifiers(Modifiers::COMMAND | Modifiers::SHIFT, Key::M);
    window.settle();
    assert!(window.shows("2 suggested rules"));
    assert_eq!(files.rules_of("1.0"), json!([]));

    window.tab_and_enter("Accept suggestion 2");
    assert!(window.shows("Release 1.0: Unsafe") && window.shows("1 suggested rule"));
    window.tab_and_enter("Accept suggestion 1");
    assert!(window.shows("Release 1.0: Safe") && !window.shows("suggested rule"));
    assert_eq!(files.rules_of("1.0")[0], json!({"if": ["item key"], "then": []}));

    window.click("Show the rule: Whoever used Tool rack gets Gloves.");
    for text in ["A save that needs it", "Before: Brass key gone", "After: Gloves new", "Touches shed.save.json"] {
        assert!(window.shows(text), "{text}");
    }
    window.command(Key::Z);
    window.see("Release 1.0: Unsafe");
    window.click("Redo the change to rules");
    assert_eq!(files.run("check SCENE").exit, 0);

    window.press(&[Key::F9]);
    window.see("Upgrade rules changed it: Brass key is dropped. Whoever used Tool rack gets Gloves.");
    assert!(window.shows("Examine Gloves"));
}

#[test]
fn a_rule_is_added_from_pickers_edited_moved_and_removed_and_the_verdict_follows() {
    let files = Fixture::released();
    files.add_gloves();
    let mut window = Window::reviewing(&files);
    window.click("Add a rule…");
    window.pick_by_name("Thing of condition 1", "spade");
    window.pick_by_name("Thing of effect 1", "brass");
    window.click("Keep the rule");
    assert!(window.shows("Whoever has Spade gets Brass key.") && window.shows("Release 1.0: Unsafe"));

    window.click("Edit rule 1");
    window.pick_by_name("Thing of effect 1", "gloves");
    window.click("Keep the rule");
    assert!(window.shows("Release 1.0: Safe") && window.shows("Needed."));

    window.menu("Saves: Add a rule…");
    window.pick_by_name("Thing of condition 1", "spade");
    window.click("Add a condition");
    window.pick_by_name("Kind of condition 2", "doesn't have");
    window.pick_by_name("Thing of condition 2", "brass");
    window.click("Remove effect 1");
    window.click("Keep the rule");
    assert!(window.shows("It never matches"));
    window.click("Move rule 2 up");
    let never = json!({"if": ["item spade", "not item key"], "then": []});
    assert_eq!(files.rules_of("1.0"), json!([never, {"if": ["item spade"], "then": ["item gloves"]}]));

    window.click("Remove rule 2");
    assert!(window.shows("Release 1.0: Unsafe"));
    window.click("Undo the change to rules");
    files.edit("\"gloves\"", "\"mitts\"");
    window.see("It is invalid.");
    assert!(window.shows("Release 1.0: Unsafe"));
}

#[test]
fn every_release_has_its_verdict_and_an_older_one_is_mended_with_a_warning_or_retired() {
    let files = Fixture::released();
    files.cut_the_key();
    files.keep_release("1.1");
    files.edit("muddy", "dusty");
    let mut window = Window::reviewing(&files);
    assert!(window.shows("Release 1.1: Safe") && window.shows("Release 1.0: Unsafe"));
    window.click("Retire");
    assert!(window.shows("Release 1.0 (retired): Unsafe"));
    assert_eq!(files.run("check SCENE").exit, 0);
    window.click("Count it again");
    assert_eq!(files.run("check SCENE").exit, 1);

    files.add_gloves();
    window.see("Release 1.1: Unsafe");
    window.click("Make it safe");
    assert!(window.shows("2 suggested rules, 1 for other releases"));
    window.click("Accept all");
    window.click("Release 1.0: Safe");
    assert!(window.shows("Release 1.1 is out, so some players have been through these rules already."));
    assert_eq!(files.rules_of("1.0"), json!([{"if": ["item key"], "then": []}]));
    assert_eq!(files.run("check SCENE").exit, 0);
}

#[test]
fn a_save_that_no_rule_can_mend_is_shown_beside_the_rules_that_help() {
    let files = Fixture::released();
    files.cut_the_key();
    files.change(|scene| scene["rooms"][1]["hotspots"][1]["outcome"] = json!({"type": "room", "room": "yard"}));
    let mut window = Window::reviewing(&files);
    assert!(window.shows("Not even a new game can be won."));
    window.menu("Saves: Make it safe");
    assert!(window.shows("Brass key is dropped.") && window.shows("They aren't enough"));
    window.click("Inspect the save that is still broken");
    assert!(window.game().inspecting.inspection().is_some());
}

#[test]
fn a_trap_that_only_migrated_saves_meet_is_played() {
    let files = Fixture::released();
    files.change(|scene| {
        push(&mut scene["flags"], json!("warned"));
        let warned = |kind| json!({"type": kind, "flag": "warned", "value": true});
        push(&mut scene["rooms"][0]["hotspots"][0]["effects"], warned("set_flag"));
        let down =
            json!({"requires": [{"type": "has_item", "item": "key"}], "outcome": {"type": "room", "room": "pit"}});
        push(&mut scene["rooms"][0]["hotspots"], hotspot("down", 0.0, down));
        let up = hotspot("up", 0.0, json!({"requires": [warned("flag")], "outcome": {"type": "room", "room": "yard"}}));
        let pit = json!({"id": "pit", "name": "The pit", "description": "Deep.", "color": [0, 0, 0], "hotspots": [up]});
        push(&mut scene["rooms"], pit);
    });
    let mut window = Window::reviewing(&files);
    window.click("Play into the trap");
    let run = window.run();
    assert_eq!(run.scene().name(run.state().room()), "The pit");
    assert!(window.shows("Stuck"));
}

#[test]
fn a_closed_ending_is_named_and_reopened() {
    let files = Fixture::new();
    files.change(|scene| {
        push(&mut scene["endings"], json!({"id": "secret", "text": "A door behind the door."}));
        let crack = json!({"outcome": {"type": "end", "ending": "secret"}});
        push(&mut scene["rooms"][0]["hotspots"], hotspot("crack", 0.0, crack));
    });
    files.keep_release("1.0");
    files.change(|scene| {
        push(&mut scene["flags"], json!("curious"));
        let curious = |kind| json!({"type": kind, "flag": "curious", "value": true});
        push(&mut scene["rooms"][0]["hotspots"][0]["effects"], curious("set_flag"));
        scene["rooms"][0]["hotspots"][3]["requires"] = json!([curious("flag")]);
    });
    let mut window = Window::reviewing(&files);
    assert!(window.shows("After Flowerpot (in The yard): the ending Secret is closed."));
    window.click("Reopen the endings");
    window.click("Accept all");
    assert!(window.shows("Release 1.0: Safe") && !window.shows("is closed"));
}

#[test]
fn the_gate_shows_each_part_before_a_release_and_leads_to_the_remedy() {
    let files = Fixture::released();
    files.add_gloves();
    let mut window = Window::open(&files);
    window.menu("Saves: Keep as release…");
    for text in ["Scene", "Proof", "Playthroughs", "Saves of 1.0", "Migration breaks some of them.", "Keep it anyway"] {
        assert!(window.shows(text), "{text}");
    }
    window.click("Make it safe");
    window.click("Accept all");
    window.click("Keep as release…");
    window.type_text("1.1");
    window.click("Keep it");
    assert!(window.shows("Release 1.1: Current") && window.shows("Release 1.0: Safe"));
}

#[test]
fn the_exported_table_upgrades_a_save() {
    let files = Fixture::released();
    files.save_after(&files.slot, "click pot; click door; click rack");
    files.add_gloves();
    let mut window = Window::reviewing(&files);
    window.menu("File: Export upgrade table…");
    window.enter(files.path("upgrades.json"));
    window.see("But the saves of 1.0 aren't proved safe.");

    window.click("Make it safe");
    window.click("Accept all");
    window.menu("File: Export upgrade table…");
    window.enter(files.path("upgrades.json"));
    window.click("Replace it");
    window.settle();
    let table = Upgrades::parse(&files.read("upgrades.json")).unwrap();
    assert!(table.upgrade(files.read("saves/shed.save.json").as_bytes()).unwrap().contains("gloves"));
}

#[test]
fn a_renamed_room_touches_the_saves_that_are_in_it() {
    let files = Fixture::released();
    files.save_after(&files.slot, "");
    files.edit("\"yard\"", "\"garden\"");
    assert!(Window::reviewing(&files).shows("It touches 1 save of release 1.0"));
}

#[test]
fn a_dismissed_banner_comes_back_when_a_release_breaks() {
    let files = Fixture::released();
    files.save_after(&files.slot, "");
    files.edit("muddy", "dusty");
    let mut window = Window::open(&files);
    window.click("Dismiss the banner");
    files.add_gloves();
    window.see("This patch breaks some saves of release 1.0. It needs upgrade rules.");
    window.click("Dismiss the banner");
    assert!(!window.shows("This patch breaks"));
}

#[test]
fn a_save_that_began_in_an_earlier_release_has_its_story_told() {
    let files = Fixture::new();
    let coin = json!({"once": true, "effects": [{"type": "give_item", "item": "coin"}]});
    files.change(|scene| {
        push(&mut scene["items"], json!({"id": "coin", "name": "Coin", "description": "Bent."}));
        push(&mut scene["rooms"][0]["hotspots"], hotspot("gutter", 0.0, coin));
    });
    files.keep_release("1.0");
    files.change(|scene| drop(scene["rooms"][0]["hotspots"].as_array_mut().unwrap().pop()));
    files.keep_release("1.1");
    files.change(|scene| drop(scene["items"].as_array_mut().unwrap().pop()));
    let window = Window::reviewing(&files);
    assert!(window.shows("Release 1.1: Unsafe") && window.shows("A new game in release 1.0: gutter."));
    assert!(window.shows("Migrated to release 1.1"));
}

#[test]
fn a_rule_for_an_item_that_was_split_settles_the_question_of_what_it_became() {
    let files = Fixture::released();
    files.change(|scene| {
        let parts = |kind| json!([{"type": kind, "item": "shaft"}, {"type": kind, "item": "blade"}]);
        scene["items"][1] = json!({"id": "shaft", "name": "Shaft", "description": "Ash."});
        push(&mut scene["items"], json!({"id": "blade", "name": "Blade", "description": "Rusty."}));
        scene["rooms"][1]["hotspots"][0]["effects"] = parts("give_item");
        scene["rooms"][1]["hotspots"][1]["requires"] = parts("has_item");
    });
    let mut window = Window::reviewing(&files);
    assert!(window.shows("It became shaft"));
    window.click("Make it safe");
    window.click("Accept all");
    assert!(window.shows("Release 1.0: Safe") && !window.shows("It became shaft"));
}

#[test]
fn the_changes_since_an_older_release_name_things_that_the_next_one_lacks() {
    let files = Fixture::released();
    files.edit("muddy", "dusty");
    files.keep_release("1.1");
    files.change(|scene| push(&mut scene["rooms"][1]["hotspots"], hotspot("cobweb", 0.0, json!({}))));
    let mut window = Window::reviewing(&files);
    window.click("Release 1.0: Safe");
    window.see("Added: hotspot inside/cobweb. Hotspot in Inside the shed");
}
