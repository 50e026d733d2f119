//! A setting that names an ending which the scene has lost, and a game whose id has changed.

use std::fs;
use std::process::Command;

use sceneproof::engine::edit::{Editor, Mark, Op, SceneText, Spot};
use sceneproof::engine::scene::{Draft, Kind};
use sceneproof::jobs::editing::Saving;
use sceneproof::store::project::Revisions;
use serde_json::{Value, json};

use super::case;
use crate::fixture::Fixture;

const SETTING: &str = ".sceneproof/cell/winning.json";

/// The case, with `old.json` from before the winning ending was renamed.
fn renamed_ending() -> Fixture {
    let files = case("renamed-ending");
    fs::write(files.path("old.json"), files.read("game.json").replace("\"freedom\"", "\"escape\"")).unwrap();
    files
}

/// The case, with the setting up to date.
fn marked() -> Fixture {
    let files = case("renamed-ending");
    fs::write(files.path(SETTING), files.read(SETTING).replace("escape", "freedom")).unwrap();
    files
}

fn progress(files: &Fixture, options: &str) -> Value {
    files.run(&format!("saves SCENE save.json --json{options}")).json()["saves"][0]["progress"].clone()
}

fn edit_and_save(files: &Fixture, ops: Vec<Op>) {
    let text = files.read("game.json");
    let mut editor = Editor::new(SceneText { draft: Draft::parse(&text).unwrap(), text: text.into() });
    editor.apply(Op::Several(ops)).unwrap();
    let saving = Saving::of(&editor);
    saving.save(&files.scene).unwrap();
    saving.follow_renames(&files.scene, None).unwrap();
}

#[test]
fn a_vanished_winning_ending_stops_every_question() {
    let files = renamed_ending();
    for command in
        ["prove SCENE", "saves SCENE save.json", "inspect SCENE save.json", "migrate SCENE save.json --out out"]
    {
        let ran = files.run(&format!("{command} --json"));
        let problem = &ran.json()["problems"][0];
        assert_eq!((ran.exit, &problem["code"]), (1, &json!("goals_unknown")), "{command}");
        assert!(problem["message"].as_str().unwrap().contains("“escape”"), "{command}");
    }
    assert_eq!(progress(&files, " --goal freedom"), "stuck");
}

#[test]
fn the_rename_is_followed_from_wherever_the_old_revision_is_known() {
    assert_eq!(progress(&renamed_ending(), " --from old.json"), "stuck");
    assert_eq!(progress(&renamed_ending(), " --rename ending:escape=freedom"), "stuck");

    let released = renamed_ending();
    assert_eq!(released.run("release SCENE 1.0 --from old.json").exit, 0);
    assert_eq!(progress(&released, ""), "stuck");

    let kept = renamed_ending();
    let old = sceneproof::store::scenes::open(&kept.path("old.json")).unwrap().scene;
    Revisions::of(&kept.scene, &old, &kept.home()).keep(&old).unwrap();
    assert_eq!(progress(&kept, ""), "stuck");

    let committed = renamed_ending();
    let new = committed.read("game.json");
    fs::rename(committed.path("old.json"), &committed.scene).unwrap();
    for line in
        ["init", "add game.json", "-c user.name=A -c user.email=a@example.com -c commit.gpgsign=false commit -m A"]
    {
        let git = Command::new("git").args(line.split(' ')).current_dir(committed.root.path()).output().unwrap();
        assert!(git.status.success(), "{line}");
    }
    fs::write(&committed.scene, new).unwrap();
    assert_eq!(progress(&committed, ""), "stuck");
}

#[test]
fn diff_follows_the_rename_from_the_revision_that_it_is_given() {
    let ran = renamed_ending().run("diff old.json SCENE --allow-migratable --json");
    assert_eq!((ran.exit, &ran.json()["old_saves"]), (0, &json!("safe")));
    assert!(ran.err.contains("ending_followed"), "{}", ran.err);
}

#[test]
fn prove_follows_the_rename_and_names_what_is_unmarked() {
    let files = renamed_ending();
    files.run("release SCENE 1.0 --from old.json");
    let ran = files.run("prove SCENE");
    assert!(ran.exit == 1 && ran.out.contains("cell/drain") && ran.err.contains("ending_followed"), "{}", ran.err);
    assert!(ran.out.contains("Unmarked: death."), "{}", ran.out);

    fs::remove_file(files.path(SETTING)).unwrap();
    let ran = files.run("prove SCENE");
    assert!(
        ran.out.starts_with("Some ending can always be reached.") && ran.out.contains("Unmarked: freedom and death.")
    );
    assert!(!files.run("prove SCENE --goal death").out.contains("Unmarked"));
}

#[test]
fn inspect_promises_no_win_while_the_endings_are_unmarked() {
    let files = marked();
    fs::remove_file(files.path(SETTING)).unwrap();
    assert!(files.run("inspect SCENE save.json").out.contains("They can reach some ending, in 1 more step."));
}

#[test]
fn a_changed_game_id_is_reported_unless_another_scene_has_the_old_one() {
    let files = marked();
    let original = files.read("game.json");
    files.change(|scene| scene["game_id"] = json!("jail"));
    let ran = files.run("prove SCENE");
    assert!(ran.exit == 1 && ran.err.contains("rename the folder .sceneproof/cell to .sceneproof/jail"), "{}", ran.err);
    fs::write(files.path("first_part.json"), original).unwrap();
    assert_eq!(files.run("prove SCENE").exit, 0);
}

#[test]
fn the_editor_takes_the_folder_and_the_marks_along() {
    let files = marked();
    let ops = vec![
        Op::Rename(Spot::Game, "jail".into()),
        Op::Rename(Spot::Ending(0), "liberty".into()),
        Op::Add(Spot::Game, Kind::Ending, "Drowned".to_owned()),
        Op::Mark(Spot::Ending(2), Mark::Loses),
    ];
    edit_and_save(&files, ops);
    let setting: Value = serde_json::from_str(&files.read(".sceneproof/jail/winning.json")).unwrap();
    assert_eq!((&setting["endings"], &setting["losing"]), (&json!(["liberty"]), &json!(["drowned"])));
    assert!(!files.path(".sceneproof/cell").exists());
    assert_eq!(files.run("prove SCENE --json").json()["dead_ends"][0]["id"], "cell/drain");
}

#[test]
fn deleting_the_only_winner_never_lets_the_death_win() {
    let files = marked();
    edit_and_save(&files, vec![Op::Delete(Spot::Ending(0))]);
    let ran = files.run("prove SCENE");
    assert!(ran.exit == 1 && ran.err.contains("No ending of the scene is marked as winning"), "{}", ran.err);
}
