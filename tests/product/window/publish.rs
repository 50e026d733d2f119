use egui::Key;

use super::Window;
use crate::fixture::Fixture;

const NAME: &str = "Name, such as 1.0";

fn release_names(window: &Window) -> Vec<&str> {
    window.game().decisions().releases.iter().map(|release| release.name.as_str()).collect()
}

#[test]
fn publishing_by_keyboard_keeps_the_release_writes_the_page_and_opens_it() {
    let files = Fixture::new();
    let mut window = Window::open(&files);
    window.command(Key::K);
    window.enter("publish");
    window.settle();
    window.see("There is no earlier release to check.");
    window.enter("1.0");
    window.see("Release 1.0 is published.");
    window.settle();
    assert!(window.shows("The system has no program to open it with."), "it was handed to the system");
    assert!(files.read("my gäme/shed.html").contains("The Shed"));
    assert_eq!(release_names(&window), ["1.0"]);
}

#[test]
fn a_playtest_build_is_no_release_and_no_other_file_is_written_over() {
    let files = Fixture::new();
    let mut window = Window::open(&files);
    window.menu("File: Publish…");
    window.fill(NAME, "beta");
    window.click("For a playtest: record what testers do");
    window.fill("The page's file", "game.json");
    window.click("Publish");
    window.see("isn't a page of this game");

    window.click("Browse…");
    window.enter(files.path("beta.html"));
    window.click("Publish");
    window.see("The playtest build beta is published.");
    window.click("Done");
    assert!(files.path("beta.html").is_file() && release_names(&window).is_empty());
}

#[test]
fn a_patch_that_breaks_saves_is_offered_a_remedy_and_only_published_on_purpose() {
    let files = Fixture::hotel();
    let page = files.scene.with_file_name("hotel_meridian.html");
    let mut window = Window::open(&files);
    window.menu("File: Publish…");
    window.see("Players of an earlier release may lose their game");
    window.enter("1.1");
    window.settle();
    assert!(!page.exists(), "Enter doesn't force the gate");

    window.click("Make it safe");
    assert!(!window.game().publishing.is_open());
    window.menu("File: Publish…");
    window.click("Publish anyway");
    window.see("Release 1.1 is published.");
    assert!(page.is_file());
}
