//! Finding a save's revision in a long git history.

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Duration;

use sceneproof::engine::problem::Code;
use sceneproof::engine::proof::Limits;
use sceneproof::engine::revision::{Archive, RevisionName};
use sceneproof::engine::scene::Scene;
use sceneproof::store::project::Revisions;

use crate::fixture::{Fixture, SHED, shed};

fn text(number: usize) -> String {
    SHED.replace("muddy", &format!("muddy {number}"))
}

fn fingerprint(number: usize) -> String {
    Scene::parse(&text(number)).unwrap().fingerprint().to_string()
}

fn git(files: &Fixture, arguments: &[&str], input: &str) {
    let mut git = Command::new("git");
    git.args(arguments).current_dir(files.scene.parent().unwrap());
    let mut child = git.stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    assert!(child.wait().unwrap().success(), "{arguments:?}");
}

/// Commits each text as the scene, on a new branch.
fn commit(files: &Fixture, branch: &str, texts: impl Iterator<Item = String>) {
    let mut stream = String::new();
    for (index, text) in texts.enumerate() {
        let subject = format!("Edit {index}");
        stream += &format!("commit refs/heads/{branch}\ncommitter T <t@example.com> {index} +0000\n");
        stream += &format!("data {}\n{subject}\nM 644 inline game.json\ndata {}\n{text}\n", subject.len(), text.len());
    }
    git(files, &["fast-import", "--quiet"], &stream);
}

fn game_with_history() -> (Fixture, Revisions) {
    let files = Fixture::new();
    git(&files, &["init", "--initial-branch=main"], "");
    let broken = "{ not a scene".to_owned();
    commit(&files, "main", (0..40).map(text).chain([broken]).chain((40..50).map(text)));
    let revisions = Revisions::of(&files.scene, &shed(), &files.home());
    (files, revisions)
}

#[test]
fn each_commit_is_found_and_a_new_one_after_a_refresh() {
    let (files, revisions) = game_with_history();
    for number in [20, 30, 0] {
        let RevisionName::Commit(_, subject) = revisions.find(&fingerprint(number)).unwrap().name else { panic!() };
        assert_eq!(subject, format!("Edit {number}"));
    }
    assert!(revisions.find(&fingerprint(99)).is_none());
    assert_eq!(revisions.why_missing(&fingerprint(99)), None);

    commit(&files, "side", [text(99)].into_iter());
    revisions.forget_misses();
    assert!(revisions.find(&fingerprint(99)).is_some());
}

#[test]
fn a_search_that_is_cut_short_says_so_and_is_not_taken_for_an_answer() {
    let (_files, revisions) = game_with_history();
    let cancelled = Limits::default();
    cancelled.cancel.cancel();
    for limits in [Limits { time: Duration::ZERO, ..Limits::default() }, cancelled] {
        let limited = revisions.within(&limits);
        assert!(limited.find(&fingerprint(3)).is_none());
        assert_eq!(limited.why_missing(&fingerprint(3)).unwrap().code, Code::SearchCutShort);
    }
    assert!(revisions.find(&fingerprint(3)).is_some());
}

#[test]
fn the_verdict_on_a_save_says_that_the_search_was_cut_short() {
    let (files, _) = game_with_history();
    fs::write(&files.scene, text(3)).unwrap();
    files.save_after(&files.path("a.json"), "click pot");
    fs::write(&files.scene, SHED).unwrap();

    assert!(files.run("saves SCENE a.json --json --time-limit 0").out.contains("search_cut_short"));
    let ran = files.run("saves SCENE a.json --json --allow-migratable");
    assert_eq!(ran.exit, 0);
    assert!(!ran.out.contains("search_cut_short") && !ran.out.contains("renames_unchecked"), "{}", ran.out);
}
