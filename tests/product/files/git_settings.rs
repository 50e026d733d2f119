//! Git as users have it: with settings of their own, from a hook, with LFS, cut short, or not at all.

use std::fs;
use std::process::Command;

use sceneproof::engine::scene::sha256_hex;

use crate::fixture::{Fixture, SHED};

/// The shed as the first commit, with a save of it, and then a change.
fn changed_since_a_save() -> Fixture {
    let files = Fixture::new();
    files.save_after(&files.path("a.json"), "click pot");
    files.git("init -q -b main");
    files.commit_scene(SHED);
    files.commit_scene(&SHED.replace("muddy", "dusty"));
    files
}

/// All that the program prints.
fn run_with(files: &Fixture, arguments: &[&str], environment: &[(&str, &str)]) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sceneproof"));
    command.args(arguments).current_dir(files.scene.parent().unwrap()).env("SCENEPROOF_HOME", files.path("home"));
    let output = command.envs(environment.iter().copied()).output().unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

fn verdict(files: &Fixture, environment: &[(&str, &str)]) -> String {
    run_with(files, &["saves", "game.json", files.path("a.json").to_str().unwrap(), "--json"], environment)
}

#[track_caller]
fn assert_finds_the_revision(files: &Fixture, environment: &[(&str, &str)]) {
    let verdict = verdict(files, environment);
    assert!(verdict.contains("migratable") && !verdict.contains("renames_unchecked"), "{verdict}");
}

#[test]
fn neither_settings_nor_a_hook_hide_a_revision() {
    let files = changed_since_a_save();
    for setting in ["log.showRoot false", "log.diffMerges off", "color.ui always", "i18n.logOutputEncoding UTF-16"] {
        files.git(&format!("config {setting}"));
    }
    assert_finds_the_revision(&files, &[]);
    assert_finds_the_revision(&files, &[("GIT_DIR", "elsewhere/.git"), ("GIT_GLOB_PATHSPECS", "1")]);

    fs::create_dir(files.beside_scene("moved")).unwrap();
    files.git("mv game.json moved");
    files.git("commit -q -m Move");
    files.git("config diff.relative true");
    let files = Fixture { scene: files.beside_scene("moved/game.json"), ..files };
    assert_finds_the_revision(&files, &[("GIT_DIR", ".git"), ("GIT_INDEX_FILE", ".git/index")]);
}

#[test]
fn a_revision_that_only_a_merge_has_is_found() {
    let files = Fixture::with_branches("base", "ours", "theirs");
    assert!(!files.merge_topic());
    files.commit_scene(SHED);
    files.save_after(&files.path("a.json"), "click pot");
    files.commit_scene(&SHED.replace("muddy", "dusty"));
    files.git("config log.diffMerges dense-combined");
    assert_finds_the_revision(&files, &[]);
}

#[test]
fn a_pointer_of_lfs_is_followed_or_said_to_be_missing() {
    let files = Fixture::new();
    files.save_after(&files.path("a.json"), "click pot");
    files.git("init -q -b main");
    let hash = sha256_hex(SHED.as_bytes());
    files.commit_scene(&format!("version https://git-lfs.github.com/spec/v1\noid sha256:{hash}\nsize 1\n"));
    fs::write(&files.scene, SHED.replace("muddy", "dusty")).unwrap();
    assert!(files.run("diff HEAD SCENE").err.contains("git lfs fetch"));
    assert!(verdict(&files, &[]).contains("git lfs fetch"));

    let folder = files.beside_scene(".git/lfs/objects").join(&hash[..2]).join(&hash[2..4]);
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join(&hash), SHED).unwrap();
    assert_eq!(files.run("diff HEAD SCENE --allow-migratable").exit, 0);
    assert_finds_the_revision(&files, &[]);
}

#[test]
fn a_failure_of_git_is_given_with_its_reason() {
    let files = changed_since_a_save();
    let diff = |reference: &str, environment| run_with(&files, &["diff", reference, "game.json"], environment);
    assert!(diff("nothing", &[]).contains("There is no file, release or git ref “nothing”."));
    assert!(diff("HEAD~1", &[("PATH", "")]).contains("the git program wasn't found"));

    let head = files.try_git(&["rev-parse", "HEAD"]).stdout;
    fs::write(files.beside_scene(".git/shallow"), head).unwrap();
    assert!(diff("HEAD~1", &[]).contains("git fetch --unshallow") && verdict(&files, &[]).contains("shallow"));

    fs::write(files.beside_scene(".git/config"), "[broken").unwrap();
    let ran = files.run("diff HEAD SCENE");
    assert!(ran.exit == 2 && ran.err.contains("git_failed") && ran.err.contains("bad config line"), "{}", ran.err);
    assert!(verdict(&files, &[]).contains("bad config line"));
}

#[cfg(unix)]
#[test]
fn no_git_is_started_outside_a_repository() {
    use std::os::unix::fs::PermissionsExt;
    let files = changed_since_a_save();
    let script = "#!/bin/sh\n: > \"$0.started\"\necho 'fatal: detected dubious ownership' >&2\nexit 128\n";
    fs::write(files.path("git"), script).unwrap();
    fs::set_permissions(files.path("git"), fs::Permissions::from_mode(0o755)).unwrap();
    let only_that_git = [("PATH", files.root.path().to_str().unwrap())];
    assert!(run_with(&files, &["diff", "HEAD", "game.json"], &only_that_git).contains("detected dubious ownership"));

    fs::remove_file(files.path("git.started")).unwrap();
    fs::remove_dir_all(files.beside_scene(".git")).unwrap();
    assert!(verdict(&files, &only_that_git).contains("renames_unchecked"));
    assert!(run_with(&files, &["diff", "HEAD", "game.json"], &only_that_git).contains("no file, release or git ref"));
    assert!(!files.path("git.started").exists());
}
