//! One file of each stored format, which every later version must open. Never regenerate them: add new ones.

use std::fs;
use std::path::{Path, PathBuf};

use sceneproof::edit::Recovery;
use sceneproof::playtest::{Playthrough, Run};
use sceneproof::project::{Decisions, Folder, Home, Revisions};
use sceneproof::proof::Finding;
use sceneproof::save::seal::Key;
use sceneproof::scene::{self, Kind, Step};
use sceneproof::slots::{SlotInfo, Store};
use sceneproof::triage::{Desk, Source, Status};

use crate::fixture::play;

fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/stored-1").join(name)
}

#[test]
fn the_project_folder_of_version_1_opens() {
    let scene = scene::open(&stored("game.json")).unwrap().scene;
    let decisions = Decisions::load(&Folder::beside(&stored("game.json"), &scene));
    assert!(decisions.problems.is_empty() && decisions.goals(&scene).is_chosen && decisions.releases[0].name == "1.0");
    assert!(decisions.is_accepted(&scene, Finding::DeadEnd(Step::Click(scene.find("yard/pot").unwrap()))));

    // Its two items traded ids, so this takes the release and the stored answers.
    let home = tempfile::tempdir().unwrap();
    let desk = Desk::new(
        scene.clone(),
        Revisions::of(&stored("game.json"), &scene, &Home::at(home.path())).into(),
        decisions.into(),
    );
    let (_, verdict) = desk.examine(&Source::file(&stored("old.save.json")));
    assert!(
        verdict.status == Status::Migratable
            && verdict.state.unwrap().has(&scene, scene.find_thing(Kind::Item, "spade").unwrap())
    );
    assert_eq!(Playthrough::play(&scene, &stored("playthroughs/treasure.txt")).failure, None);
}

#[test]
fn the_slots_and_the_app_folder_of_version_1_open() {
    let scene = scene::open(&stored("game.json")).unwrap().scene;
    let (store, state) =
        (Store { key: Some(Key::open(&stored("test.key")).unwrap()), ..Store::default() }, play(&scene, "click pot"));
    assert!(["slot.json", "sealed.json"].iter().all(|name| store.load(&stored(name), &scene).unwrap().state == state));
    assert_eq!(store.open(&stored("slot.json")).unwrap().route.unwrap(), ["click pot"]);
    assert_eq!(SlotInfo::of(&stored("slot.json")).unwrap().name.unwrap(), "Mine");

    let log = fs::read_to_string(stored("timeline.jsonl")).unwrap();
    let (run, left_at) = Run::from_log(scene.clone(), log.lines().map(|line| serde_json::from_str(line).unwrap()));
    assert_eq!((run.state_at(left_at), run.entry(1).note.as_deref(), run.length()), (Some(state), Some("Found it"), 4));
    assert!(!Recovery::load(&stored("unsaved.json")).unwrap().unwrap().renames.is_empty());
}
