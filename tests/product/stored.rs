//! One file of each stored format, which every later version must open. Never regenerate them: add new ones.

use std::fs;
use std::path::{Path, PathBuf};

use std::sync::Arc;

use crate::fixture::{SHED, play, shed};
use crate::screenplay::editor_of;
use sceneproof::engine::decisions::Decisions;
use sceneproof::engine::edit::Op;
use sceneproof::engine::import;
use sceneproof::engine::playtest::Run;
use sceneproof::engine::proof::Finding;
use sceneproof::engine::save::seal::Key;
use sceneproof::engine::scene::{Draft, Kind, Step};
use sceneproof::engine::triage::{SaveJudge, Status};
use sceneproof::jobs::editing::Recovery;
use sceneproof::jobs::inspect;
use sceneproof::jobs::playthroughs::Playthrough;
use sceneproof::jobs::translate;
use sceneproof::store::project::{Folder, Home, Revisions, TranslationFile};
use sceneproof::store::scenes;
use sceneproof::store::slots::{SlotInfo, Store};
use sceneproof::store::sources::Source;
use sceneproof::triage::{Upgrades, migrate_save};

fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/stored-1").join(name)
}

#[test]
fn the_project_folder_of_version_1_opens() {
    let scene = scenes::open(&stored("game.json")).unwrap().scene;
    let decisions = Decisions::load(&Folder::beside(&stored("game.json"), &scene));
    assert!(decisions.problems.is_empty() && decisions.goals(&scene).is_chosen && decisions.releases[0].name == "1.0");
    assert!(decisions.is_accepted(&scene, Finding::DeadEnd(Step::Click(scene.find("yard/pot").unwrap()))));

    // Its two items traded ids, so this takes the release and the stored answers.
    let home = tempfile::tempdir().unwrap();
    let judge = SaveJudge::new(
        scene.clone(),
        Arc::new(Revisions::of(&stored("game.json"), &scene, &Home::at(home.path()))),
        decisions.into(),
    );
    let verdict = inspect::open(&judge, &Source::file(&stored("old.save.json")), &judge.limits).sent.verdict;
    assert!(
        verdict.status == Status::Migratable
            && verdict.state.unwrap().has(&scene, scene.find_thing(Kind::Item, "spade").unwrap())
    );
    assert_eq!(Playthrough::play(&scene, &stored("playthroughs/treasure.txt")).failure, None);
}

#[test]
fn the_dialogue_file_and_the_half_typed_text_of_version_1_open() {
    let scene = shed();
    let import = import::read(&fs::read_to_string(stored("conversations.txt")).unwrap(), &scene, Vec::new).unwrap();
    let mut editor = editor_of(scene.draft());
    editor.apply(Op::Several(import.ops)).unwrap();
    assert_eq!(*editor.draft(), Draft::parse(&SHED.replace("Try the pot.", "Try the mat.")).unwrap());

    let Recovery { base, draft, log, manuscripts, .. } = Recovery::load(&stored("unsaved-text.json")).unwrap().unwrap();
    editor.recover(base, draft, log, manuscripts);
    assert!(editor.text_of(0).unwrap().0.text().ends_with("Half a li"));
}

#[test]
fn the_word_list_of_version_1_opens() {
    let mut problems = Vec::new();
    let words = Folder::of_game(&stored("game.json"), "shed").unwrap().listed_words(&mut problems);
    assert!(problems.is_empty() && words.iter().eq(["Tobble"]));
}

#[test]
fn the_table_and_the_translation_of_version_1_open() {
    let scene = scenes::open(&stored("game.json")).unwrap().scene;
    let table = fs::read_to_string(stored("lines.csv")).unwrap();
    let import = import::read(&table, &scene, Vec::new).unwrap();
    assert_eq!((import.ops.len(), import.clashes.len(), import.left_out.len(), import.unchecked), (1, 0, 0, 0));

    let german = translate::translated(&TranslationFile::beside(&stored("game.json"))[0], &scene).unwrap();
    assert_eq!((german.scene.title(), german.progress.stale, &*german.page["menu"]), ("Der Schuppen", 1, "Menü"));
}

#[test]
fn the_slots_and_the_app_folder_of_version_1_open() {
    let scene = scenes::open(&stored("game.json")).unwrap().scene;
    let (store, state) =
        (Store { key: Some(Key::open(&stored("test.key")).unwrap()), ..Store::default() }, play(&scene, "click pot"));
    assert!(["slot.json", "sealed.json"].iter().all(|name| store.load(&stored(name), &scene).unwrap().state == state));
    assert_eq!(store.open(&stored("slot.json")).unwrap().route.unwrap(), ["click pot"]);
    assert_eq!(SlotInfo::of(&stored("slot.json")).unwrap().name.unwrap(), "Mine");

    let log = fs::read_to_string(stored("timeline.jsonl")).unwrap();
    let (run, left_at) = Run::from_log(scene.clone(), log.lines().map(|line| serde_json::from_str(line).unwrap()));
    assert_eq!((run.state_at(left_at), run.entry(1).note.as_deref(), run.length()), (Some(state), Some("Found it"), 4));
    assert!(!Recovery::load(&stored("unsaved.json")).unwrap().unwrap().log.is_empty());
}

#[test]
fn the_upgrade_rules_and_the_table_of_version_1_open() {
    let scene = scenes::open(&stored("upgrades/game.json")).unwrap().scene;
    let decisions = Decisions::load(&Folder::beside(&stored("upgrades/game.json"), &scene));
    assert!(decisions.problems.is_empty() && decisions.releases[0].is_retired);
    let kept = format!("upgrades/.sceneproof/{}/revisions/{}.json", scene.game_id(), decisions.releases[0].fingerprint);
    let released = [scenes::open(&stored(&kept)).unwrap().scene];

    let [table, save, upgraded] = ["table.json", "old.save.json", "upgraded.save.json"]
        .map(|name| fs::read_to_string(stored("upgrades").join(name)).unwrap());
    assert_eq!(migrate_save(save.as_bytes(), &scene, &released, decisions).unwrap(), upgraded);
    assert_eq!(Upgrades::parse(&table).unwrap().upgrade(save.as_bytes()).unwrap(), upgraded);
}

#[test]
fn the_dragged_boxes_and_the_regions_of_version_1_open() {
    let mut problems = Vec::new();
    let arrangement = Folder::of_game(&stored("game.json"), "shed").unwrap().arrangement(&mut problems);
    assert_eq!(problems, []);
    assert_eq!(arrangement.pins["gardener/hint"], sceneproof::engine::graph::Point::new(-24, 360));
    assert_eq!(arrangement.regions["yard"], "Out of doors");
}
