mod tickets;

use std::fs;

use egui::Key;
use egui_kittest::kittest::Queryable;
use serde_json::json;

use super::Window;
use crate::fixture::{Fixture, play};

/// The shed, open, with a slot that holds the key.
fn with_a_save() -> (Fixture, Window) {
    let files = Fixture::new();
    let mut window = Window::open(&files);
    window.press(&[Key::Num1, Key::F5]);
    window.see("Saved to");
    (files, window)
}

#[test]
fn the_banner_leads_to_a_review_and_a_migration_that_can_be_undone() {
    let (files, mut window) = with_a_save();
    let original = fs::read(&files.slot).unwrap();
    files.edit("muddy", "dusty");
    window.see("The game will refuse 1 save. Migrating it loses nothing. (1 line reworded)");
    window.click("Review");
    window.see("Migration loses nothing, and leaves nobody stuck.");
    window.see("Touches shed.save.json");
    window.click("Migrate…");
    window.click("Migrate my slots");
    window.until("it is current", |window| window.game().saves.invalidated() == 0);
    assert_eq!(files.run("saves SCENE saves").exit, 0);
    window.click("Undo the migration");
    window.see("1 save invalidated");
    assert_eq!(fs::read(&files.slot).unwrap(), original);
}

#[test]
fn a_dismissed_banner_comes_back_when_a_save_needs_a_decision_and_f9_offers_the_choices() {
    let (files, mut window) = with_a_save();
    let original = fs::read(&files.slot).unwrap();
    files.edit("muddy", "dusty");
    window.see("loses nothing");
    window.click("Dismiss the banner");
    window.press(&[Key::N, Key::F9]);
    window.see("the game itself would refuse the file");
    assert!(window.shows("Examine Brass key") && !window.shows("will refuse 1 save"));

    files.change(|scene| {
        scene["items"].as_array_mut().unwrap().remove(0);
        (scene["rooms"][0]["hotspots"][0]["effects"], scene["rooms"][0]["hotspots"][1]["requires"]) =
            (json!([]), json!([]));
    });
    window.see("It needs a decision.");
    window.press(&[Key::F9]);
    window.see("The player holds the item Brass key");
    window.click("Load what is left");
    window.see("Loaded shed.save.json");
    assert_eq!(fs::read(&files.slot).unwrap(), original);
}

#[test]
fn a_release_is_kept_and_an_unclear_rename_is_asked_about() {
    let (files, mut window) = with_a_save();
    window.menu("Saves: Keep as release…");
    window.enter("1.0");
    window.see("as release 1.0");
    let swapped = [("\"key\"", "\"x\""), ("\"spade\"", "\"key\""), ("\"x\"", "\"spade\"")];
    fs::write(
        &files.scene,
        swapped.iter().fold(crate::fixture::SHED.to_owned(), |text, (from, to)| text.replace(from, to)),
    )
    .unwrap();
    window.see("This patch breaks some saves of release 1.0. Of the watched saves, 1 can't simply be migrated.");
    window.click("Review");
    window.see("It is unclear what became of the item key");
    window.harness.get_all_by_label("It became spade").next().unwrap().click();
    window.see("The game will refuse all 1.0 saves unless it migrates them. Migration loses nothing");
}

#[test]
fn a_ticket_is_answered_with_a_fixed_copy_and_a_reply_that_says_what_it_adds() {
    let files = Fixture::hotel();
    let mut window = Window::open(&files);
    fs::copy(files.scene.with_file_name("saves").join("stuck-by-the-patch.save.json"), files.path("attachment.dat"))
        .unwrap();
    let original = files.read("attachment.dat");
    window.drop_file(&files.path("attachment.dat"));
    window.click("The player runs release 1.0");
    window.click("The open scene, not released");
    window.see("once migrated the player would be stuck");
    // An answer that arrives late would move the button from under the pointer.
    window.settle();
    window.click("Save fixed copy…");
    window.enter(files.path("fixed.json"));
    window.see("Saved the fixed copy");
    assert_eq!(files.run("saves SCENE fixed.json").exit, 0);
    window.settle();
    let reply = window.copy("Copy reply");
    assert!(reply.contains("hotel_meridian.save.json") && reply.contains("It adds “Knotted sheets”"), "{reply}");
    assert!(window.copy("Copy report").contains("\n# click linen_hamper\n"));

    window.click("Play from here");
    window.see("Loaded attachment.dat");
    window.press(&[Key::F5]);
    window.see("Saved to");
    assert_eq!(files.read("attachment.dat"), original);
}

#[test]
fn a_pasted_save_gets_hints_and_is_compared_with_another() {
    let (files, mut window) = with_a_save();
    files.save_after(&files.path("other.json"), "click gardener");
    window.command(Key::Num4);
    window.harness.event(egui::Event::Paste(files.read("other.json")));
    window.see("Yes, in 5 more steps.");
    window.click("What");
    window.see("Try Flowerpot (in The yard).");
    window.click("Compare");
    window.click("Hold this save");
    window.harness.get_by_label_contains("shed.save.json: Current").click();
    window.see("Only in shed.save.json: Brass key");
}

#[test]
fn a_watched_folder_is_remembered_filtered_counted_and_migrated_to_a_folder() {
    let files = Fixture::new();
    fs::create_dir_all(files.path("players/deep")).unwrap();
    files.save_after(&files.path("players/deep/a.json"), "click pot");
    fs::write(files.path("players/b.json"), "").unwrap();
    let mut window = Window::open(&files);
    window.menu("Saves: Watch a folder…");
    window.enter(files.path("players"));
    window.until("both are listed", |window| window.game().saves.table().rows.len() == 2);
    window.settle();
    drop(window);

    files.edit("muddy", "dusty");
    let mut window = Window::open(&files);
    window.click("1 save invalidated");
    window.click("Counts");
    window.click("migratable 1");
    assert!(window.shows("a.json: Migratable") && !window.shows("b.json"));
    window.click("Migrate…");
    window.click("Other folder…");
    window.enter(files.path("out"));
    window.click("Migrate 1 save");
    window.see("Migrated 1 save.");
    assert_eq!(["saves SCENE out/deep/a.json", "saves SCENE players/deep/a.json"].map(|it| files.run(it).exit), [0, 1]);
}

#[test]
fn named_slots_are_saved_renamed_deleted_restored_and_bring_back_their_timeline() {
    let files = Fixture::new();
    let mut window = Window::open(&files);
    window.press(&[Key::Num1, Key::Num1, Key::Escape]);
    window.fill("Name for a slot", "Перед кладом");
    window.click("Save to a new slot");
    window.click("Slot Перед кладом");
    window.fill("Name for a slot", "Inside");
    window.click("Rename it");
    window.click("Slot Inside");
    window.click("Delete the slot");
    window.click("Undo the deletion");
    window.see("Slot Inside");
    window.click("Close");

    window.menu("Play: Clear timeline…");
    window.click("Clear it");
    window.press(&[Key::F5, Key::F5]);
    window.see("Saved to shed.inside-");
    window.click("Slots…");
    window.click("Restore version 2");
    window.click("Load it");
    window.see("Step 2: Shed door");
    assert_eq!(window.run().state(), &play(window.run().scene(), "click pot; click door"));
    window.click("Slots…");
    window.see("Load autosave 1");
}

#[test]
fn a_damaged_slot_offers_its_backup_and_a_sealed_one_asks_for_the_key() {
    let (files, mut window) = with_a_save();
    ["keygen key", "seal saves/shed.save.json --key key --out sealed.json"]
        .into_iter()
        .for_each(|it| drop(files.run(it)));
    files.save_after(&files.slot, "");
    fs::write(&files.slot, "{").unwrap();
    window.press(&[Key::N, Key::F9]);
    window.click("Load the backup");
    window.see("Examine Brass key");

    fs::copy(files.path("sealed.json"), &files.slot).unwrap();
    window.press(&[Key::N, Key::F9]);
    window.click("Pick the key file…");
    window.enter(files.path("key"));
    window.see("Examine Brass key");
    assert!(window.run().is_secret());
}

#[test]
fn a_support_zip_opens_like_a_scene_and_a_bare_scene_takes_an_older_version() {
    let files = Fixture::new();
    files.save_after(&files.path("ticket.json"), "click pot");
    fs::copy(&files.scene, files.path("old.json")).unwrap();
    files.edit("\"key\"", "\"brass\"");
    let mut window = Window::open(&files);
    window.drop_file(&files.path("ticket.json"));
    window.see("renames went unchecked");
    window.click("Add older version…");
    window.enter(files.path("old.json"));
    window.see("migrating it loses nothing");

    window.menu("File: Export for support…");
    window.enter(files.path("support.zip"));
    window.see("Exported");
    window.drop_file(&files.path("support.zip"));
    window.until("the zip is open", |window| window.game().path().starts_with(files.path("home")));
}

#[test]
fn a_players_file_beside_the_slot_is_never_migrated_in_place() {
    let files = Fixture::new();
    let ticket = files.path("saves/ticket.save.json");
    [&files.slot, &ticket].into_iter().for_each(|path| files.save_after(path, "click pot"));
    let original = files.read("saves/ticket.save.json");
    files.edit("muddy", "dusty");
    let mut window = Window::open(&files);
    window.menu("Saves: Open a save…");
    window.enter(&ticket);
    window.see("Opened files");
    window.settle();
    window.menu("Saves: Migrate…");
    window.click("Migrate my slots");
    window.see("Migrated 1 save");
    assert_eq!(files.read("saves/ticket.save.json"), original);
}
