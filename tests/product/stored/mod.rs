//! One file of each stored format, which every later version must open. Never regenerate them: add new ones.

mod edited;
mod newer;

use std::fs;
use std::path::{Path, PathBuf};

use std::sync::Arc;

use crate::fixture::{Fixture, SHED, play, shed};
use crate::screenplay::editor_of;
use sceneproof::engine::decisions::Decisions;
use sceneproof::engine::edit::{Keep, Op};
use sceneproof::engine::import;
use sceneproof::engine::playtest::Run;
use sceneproof::engine::proof::Finding;
use sceneproof::engine::save::seal::Key;
use sceneproof::engine::scene::{Draft, Kind, Step};
use sceneproof::engine::triage::{SaveJudge, Status};
use sceneproof::jobs::editing::Recovery;
use sceneproof::jobs::inspect;
use sceneproof::jobs::merging::Conflict;
use sceneproof::jobs::playthroughs::Playthrough;
use sceneproof::jobs::translate;
use sceneproof::store::project::{Art, Folder, Home, Revisions, TranslationFile, support};
use sceneproof::store::scenes;
use sceneproof::store::slots::{SlotInfo, Store};
use sceneproof::store::sources::Source;
use sceneproof::triage::{Upgrades, migrate_save};

pub fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/stored-1").join(name)
}

pub fn stored_text(name: &str) -> String {
    fs::read_to_string(stored(name)).unwrap()
}

impl Fixture {
    /// A copy of a stored game's folder.
    pub fn stored(folder: &str) -> Self {
        let files = Self::new();
        for entry in walkdir::WalkDir::new(stored(folder)) {
            let entry = entry.unwrap();
            let copy = files.scene.parent().unwrap().join(entry.path().strip_prefix(stored(folder)).unwrap());
            if entry.file_type().is_dir() {
                fs::create_dir_all(copy).unwrap();
            } else {
                fs::copy(entry.path(), copy).unwrap();
            }
        }
        files
    }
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

#[test]
fn the_support_zip_of_version_1_opens_with_its_release_and_its_art() {
    let files = Fixture::new();
    let scene_path = support::unpack(&stored("support.zip"), &files.path("unpacked")).unwrap();
    let scene = scenes::open(&scene_path).unwrap().scene;
    let folder = Folder::beside(&scene_path, &scene);
    assert_eq!(*scene.draft(), Draft::parse(&SHED.replace("muddy", "dusty")).unwrap());
    assert_eq!(folder.released_scene(&Decisions::load(&folder).releases[0]).unwrap().draft(), shed().draft());
    assert!(Art::beside(&scene_path).backdrop("yard").is_some());
}

#[test]
fn the_conflict_markers_of_version_1_are_settled() {
    let files = Fixture::with(&stored_text("conflict.json"));
    Conflict::open(&files.scene).unwrap().unwrap().settle(|_| Keep::Theirs).unwrap();
    assert_eq!(files.scene_text(), SHED.replace("The Shed", "The Hut").replace("muddy", "dusty"));
}

#[test]
fn a_page_of_version_1_is_known_as_the_games_own() {
    let files = Fixture::new();
    fs::copy(stored("start-of-page.html"), files.path("page.html")).unwrap();
    assert_eq!(files.run("publish SCENE 1.0 --out page.html").exit, 0);
}

#[cfg(feature = "gui")]
#[test]
fn the_window_opens_with_the_settings_and_the_recent_games_of_version_1() {
    let files = Fixture::new();
    fs::create_dir(files.path("home")).unwrap();
    fs::copy(stored("home/window.json"), files.home().window_settings()).unwrap();
    fs::copy(stored("home/recent.json"), files.home().recent_games()).unwrap();
    let mut window = crate::window::Window::start(&files, sceneproof::workbench::Command::Close);
    window.settle();
    let [game] = window.app().workbench().recent_games() else { panic!() };
    assert_eq!((&*game.title, &*game.scene), ("The Shed", Path::new("/games/shed/game.json")));
    assert_eq!(window.harness.ctx.options(|options| options.theme_preference), egui::ThemePreference::Light);
}
