//! File > Import.

use egui::Key;

use super::Window;
use crate::fixture::Fixture;

fn has(window: &Window, text: &str) -> bool {
    window.game().editor().unwrap().draft().to_text().contains(text)
}

#[test]
fn an_import_is_previewed_and_is_one_step_to_undo() {
    let files = Fixture::new();
    files.edit_table(&[("You dig.", "You delve."), ("The lock gives.", "Click.")]);
    let mut window = Window::open(&files);
    window.menu("File: Import…");
    window.enter(files.path("lines.csv"));
    window.see("2 lines reworded");
    window.see("migration loses nothing");
    assert!(!window.game().is_dirty());

    window.settle();
    window.press(&[Key::Enter]);
    window.settle();
    assert!(has(&window, "You delve.") && has(&window, "Click."));
    window.command(Key::Z);
    assert!(!window.game().is_dirty());
}

#[test]
fn a_line_that_changed_here_is_only_overwritten_with_a_tick() {
    let files = Fixture::new();
    files.edit_table(&[("You dig.", "You delve.")]);
    files.edit("You dig.", "You shovel.");
    let mut window = Window::open(&files);
    window.menu("File: Import…");
    window.enter(files.path("lines.csv"));
    window.see("has changed both here and in the file");
    window.click("Import");
    assert!(has(&window, "You shovel."));

    window.click("Take the file's words in place of mine");
    window.click("Import");
    assert!(has(&window, "You delve."));
}

#[test]
fn a_file_that_cannot_be_imported_says_why() {
    let files = Fixture::new();
    let mut window = Window::open(&files);
    window.menu("File: Import…");
    window.enter(&files.scene);
    window.see("isn't an export");
    window.click("Cancel");
    assert_eq!(window.game().importing.file(), None);
}
