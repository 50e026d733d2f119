use std::fs;

use egui::Key;
use sceneproof::engine::playtest::recording::Event;

use super::Window;
use crate::fixture::{Fixture, play};
use crate::playtests::{click, win};

#[test]
fn a_dropped_recording_is_a_branch_with_its_notes_and_follows_a_rename() {
    let files = Fixture::new();
    let blocked = Event::Blocked("yard/door".into());
    let note = Event::Note("Found it!".to_owned());
    let sent = files.record("a.json", &[blocked.clone(), blocked, click("yard/pot"), note, click("yard/door")]);
    assert_eq!(files.run("release SCENE 1.0").exit, 0);
    files.edit("\"pot\"", "\"planter\"");
    let mut window = Window::open(&files);
    for _ in 0..2 {
        window.drop_file(&sent);
        window.settle();
        window.see("The playtest is on the timeline, as a branch of its own.");
        assert!(window.shows("Step 1: Playtest a.json") && window.shows("Blocked 2 times after step 1: Shed door"));
        assert_eq!((window.run().length(), window.run().entry(2).note.as_deref()), (4, Some("Found it!")));
        assert_eq!(window.run().state(), &play(window.run().scene(), "click planter; click door"));
    }
}

#[test]
fn a_recording_from_the_menu_is_marked_where_it_no_longer_plays_and_another_file_is_refused() {
    let files = Fixture::new();
    let sent = files.record("a.json", &win());
    files.edit("\"has_item\", \"item\": \"key\"", "\"has_item\", \"item\": \"spade\"");
    let mut window = Window::open(&files);
    window.menu("Play: Open a playtest…");
    window.enter(&sent);
    window.see("Step 3 no longer works. Shed door needs Spade");
    assert!(window.shows("Step 5: Loose floor") && window.shows("renames can't be followed"));

    window.menu("Play: Open a playtest…");
    window.enter(&files.scene);
    window.see("This isn't a recording.");
}

#[test]
fn a_stall_and_a_note_of_the_sample_lead_to_play_and_to_edit() {
    let files = Fixture::hotel();
    let mut window = Window::open(&files);
    window.click("Proof workspace");
    window.click("Playtests");
    window.see("4 recordings: 1 won and 3 gave up. On the way, 2 got stuck.");
    assert!(window.shows("could no longer be won after Wishing fountain") && window.shows("A tester was stuck"));
    window.click("Show in Edit: Stuck. Gave up in “The lobby”, after 4 min with nothing new.");
    let scene = window.run().scene().clone();
    let editor = window.game().editor().unwrap();
    assert_eq!(scene.whole_id(editor.draft().thing_at(editor.selection(), &scene).unwrap()), "lobby/fountain");

    window.click("Proof workspace");
    window.click("Notes 3");
    window.click("Show in Play: Generated example: there is no way back down.");
    window.see("Picture of The roof");
    assert!(window.run().entry(window.run().position()).note.as_deref().unwrap().ends_with("no way back down."));
}

#[test]
fn a_dropped_folder_is_summed_up_and_its_other_files_are_named() {
    let files = Fixture::new();
    let whole = fs::read_to_string(files.record("sent/a.json", &win())).unwrap();
    fs::write(files.path("sent/b.json"), whole.replace("\"shed\"", "\"barn\"")).unwrap();
    let mut window = Window::open(&files);
    window.drop_file(&files.path("sent"));
    window.see("1 recording: 1 won.");
    window.click("Files 2");
    window.see("The recording is of the game barn, not of shed.");
    window.click("Close the opened recordings");
    window.see("No recordings yet");
}

#[test]
fn the_designers_blocked_clicks_stay_on_the_timeline_through_a_rename_and_a_restart() {
    let files = Fixture::new();
    let mut window = Window::open(&files);
    window.press(&[Key::Num2, Key::Num2, Key::Num1]);
    window.see("Blocked 2 times after step 0: Shed door");
    files.edit("\"door\"", "\"gate\"");
    window.see("The scene changed");
    drop(window);

    let mut window = Window::open(&files);
    window.click("Continue at step 1");
    window.click("Blocked 2 times after step 0: Shed door");
    window.see("Lacks Brass key");
    assert_eq!(window.run().position(), 0);
}

#[test]
fn bookmarks_go_into_a_playthrough_and_come_back_from_it() {
    let files = Fixture::new();
    let mut window = Window::open(&files);
    window.press(&[Key::Num1, Key::B]);
    window.enter("The key # is here");
    window.press(&[Key::Num1]);
    window.menu("Play: Save as playthrough…");
    window.enter("In");
    window.see("Saved playthroughs/in.txt");
    let script = "# In\nclick pot\n# Bookmark: The key # is here\nclick door\nexpect room inside\n";
    assert_eq!(files.read("my gäme/playthroughs/in.txt"), script);

    window.menu("Play: Clear timeline…");
    window.click("Clear it");
    window.drop_file(&files.path("my gäme/playthroughs/in.txt"));
    window.see("is on the timeline");
    assert_eq!(window.run().entry(1).note.as_deref(), Some("The key # is here"));
}
