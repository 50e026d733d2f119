//! Adding a language, its progress, and playing in it.

use std::fs;

use egui::Key;
use sceneproof::engine::edit::{Field, Op, Spot};
use sceneproof::workbench::{Command, EditCommand};

use super::Window;
use crate::fixture::Fixture;

#[test]
fn a_language_is_added_and_its_progress_follows_its_file_and_the_game() {
    let files = Fixture::new();
    let mut window = Window::open(&files);
    window.menu("Edit: Translations…");
    window.enter("German");
    window.see("0 of ");
    files.translate("de", &[("You dig.", "Du gräbst.")]);
    window.see("1 of ");

    files.edit("You dig.", "You delve.");
    window.see("1 stale");
    window.click("Update the files");
    assert!(files.po_text("de").contains("msgid \"You delve.\"\nmsgstr \"Du gräbst.\""));
    assert!(!window.shows("Update the files"));
}

#[test]
fn play_switches_language_and_follows_the_translators_saves() {
    let files = Fixture::new();
    files.translate("de", &[("Flowerpot", "Blumentopf"), ("A key lay under it.", "Darunter lag ein Schlüssel.")]);
    let mut window = Window::open(&files);
    window.click("Language: Original");
    window.click("German");
    window.see("1 Blumentopf");
    window.press(&[Key::Num1]);
    window.see("Darunter lag ein Schlüssel.");

    fs::write(files.po("de"), files.po_text("de").replace("ein Schlüssel", "er")).unwrap();
    window.see("Darunter lag er.");
    fs::remove_file(files.po("de")).unwrap();
    window.until("the own words are back", |window| !window.shows("Darunter"));
}

#[test]
fn a_translation_follows_a_line_that_is_moved_renamed_and_rewritten_in_the_editor() {
    let files = Fixture::new();
    files.translate("de", &[("Flowerpot", "Blumentopf"), ("Tool rack", "Regal")]);
    let mut window = Window::open(&files);
    let pot = Spot::Hotspot(0, 0);
    let edits = [
        Op::Rename(pot, "urn".into()),
        Op::SetText(pot, Field::Label, "Urn".into()),
        Op::SetText(pot, Field::Text, "Aha!".into()),
        Op::MoveTo(vec![Spot::Hotspot(1, 0)], Spot::Room(0)),
    ];
    for edit in edits.map(EditCommand::Apply).into_iter().chain([EditCommand::Save]) {
        window.harness.state_mut().as_mut().unwrap().apply(Command::Edit(edit));
        window.settle();
    }
    files.run("translate SCENE de");
    let text = files.po_text("de");
    assert!(text.contains("yard/urn label\"\nmsgid \"Urn\"\nmsgstr \"Blumentopf\""), "{text}");
    assert!(text.contains("yard/rack label\"\nmsgid \"Tool rack\"\nmsgstr \"Regal\""), "{text}");
    assert_eq!(text.matches("#, fuzzy").count(), 1);
}
