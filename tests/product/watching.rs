//! The workbench and its watcher, on real files.

use std::fs;
use std::io::Write;
use std::sync::Arc;

use crate::fixture::{Fixture, SHED, eventually, play};
use sceneproof::engine::problem::Code;
use sceneproof::engine::scene::{ItemIx, Scene};
use sceneproof::workbench::{Command, OpenGame, PlayCommand, Tone, Workbench};

struct Watched {
    bench: Workbench,
    files: Fixture,
}

impl Watched {
    /// The fixture's game, open, with one save.
    fn new() -> Self {
        let files = Fixture::new();
        files.save_after(&files.slot, "click pot");
        Self::open(files)
    }

    fn open(files: Fixture) -> Self {
        let mut bench = Workbench::new(files.home(), Arc::new(|| ()));
        bench.apply(files.open());
        let mut watched = Self { bench, files };
        watched.until("the game is open", |_| true);
        watched
    }

    #[track_caller]
    fn until(&mut self, what: &str, is_so: impl Fn(&OpenGame) -> bool) {
        eventually(what, || {
            self.bench.poll();
            self.bench.game().is_some_and(&is_so)
        });
    }

    /// Waits until the open scene is `text`, and fails if any problem shows on the way.
    #[track_caller]
    fn until_scene_is(&mut self, text: &str) {
        let wanted = Scene::parse(text).unwrap();
        self.until("the edit arrives", |game| {
            assert_eq!(game.editing.problems(), []);
            game.scene().unwrap().fingerprint() == wanted.fingerprint()
        });
    }

    #[track_caller]
    fn play_until_status(&mut self, commands: &[PlayCommand], start: &str) {
        commands.iter().for_each(|command| self.bench.apply(Command::Play(command.clone())));
        eventually(start, || {
            self.bench.poll();
            self.bench.status().is_some_and(|status| status.text.starts_with(start))
        });
    }

    fn game(&self) -> &OpenGame {
        self.bench.game().unwrap()
    }

    fn holds(&self, item: &str) -> bool {
        let run = self.game().run().unwrap();
        run.scene().find::<ItemIx>(item).is_some_and(|item| run.state().has(run.scene(), item))
    }
}

fn reworded(word: &str) -> String {
    SHED.replace("muddy", word)
}

#[test]
fn an_edit_invalidates_this_games_saves_and_undoing_it_clears_that() {
    let mut watched = Watched::new();
    let save = fs::read_to_string(&watched.files.slot).unwrap();
    for (name, text) in [
        ("COPY.JSON", save.clone()),
        ("other.json", save.replace("\"shed\"", "\"hut\"")),
        ("broken.save.json", save[..40].to_owned()),
        (".hidden.json", save.clone()),
        ("shed.save.json.bak", save),
        ("package.json", "{}".to_owned()),
    ] {
        fs::write(watched.files.path("saves").join(name), text).unwrap();
    }
    watched.until("the saves are listed", |game| game.saves.table().rows.len() == 4);
    assert_eq!(watched.game().saves.invalidated(), 0);
    watched.files.edit("muddy", "dusty");
    watched.until("two are invalidated", |game| game.saves.invalidated() == 2);
    watched.files.edit("dusty", "muddy");
    watched.until("none is", |game| game.saves.invalidated() == 0);
}

#[test]
fn an_edit_made_while_closed_shows_on_opening() {
    let files = Fixture::new();
    files.save_after(&files.slot, "");
    files.edit("muddy", "dusty");
    Watched::open(files).until("it is invalidated", |game| game.saves.invalidated() == 1);
}

#[test]
fn changing_the_game_id_invalidates_the_saves_too() {
    let mut watched = Watched::new();
    watched.files.edit("\"game_id\": \"shed\"", "\"game_id\": \"hut\"");
    watched.until("it is invalidated", |game| game.saves.invalidated() == 1);
}

#[test]
fn reformatting_raises_nothing() {
    let mut watched = Watched::new();
    let before = watched.game().scene().unwrap().clone();
    // The mark is only there to show that the file was read again.
    let sorted_and_minified = serde_json::from_str::<serde_json::Value>(SHED).unwrap().to_string();
    fs::write(&watched.files.scene, format!("\u{feff}{sorted_and_minified}")).unwrap();
    watched.until("it is read again", |game| game.editing.encoding_notice().is_some());
    assert!(Arc::ptr_eq(watched.game().scene().unwrap(), &before) && watched.game().saves.invalidated() == 0);
}

#[test]
fn every_way_of_saving_ends_in_the_right_scene_with_no_false_error() {
    let mut watched = Watched::new();
    let (scene, folder) = (watched.files.scene.clone(), watched.files.scene.parent().unwrap().to_owned());

    fs::write(folder.join("game.json.tmp"), reworded("renamed")).unwrap();
    fs::rename(folder.join("game.json.tmp"), &scene).unwrap();
    watched.until_scene_is(&reworded("renamed"));

    let pause = |watched: &mut Watched| {
        std::thread::sleep(std::time::Duration::from_millis(60));
        watched.until("no problem shows", |game| {
            game.editing.problems().first().is_none_or(|problem| panic!("{problem}"))
        });
    };
    fs::remove_file(&scene).unwrap();
    pause(&mut watched);
    fs::write(&scene, reworded("recreated")).unwrap();
    watched.until_scene_is(&reworded("recreated"));

    let mut slow = fs::File::create(&scene).unwrap();
    for chunk in reworded("slow").as_bytes().chunks(700) {
        pause(&mut watched);
        slow.write_all(chunk).unwrap();
    }
    watched.until_scene_is(&reworded("slow"));

    (100..200).for_each(|n| fs::write(&scene, reworded(&n.to_string())).unwrap());
    watched.until_scene_is(&reworded("199"));

    // A checkout of another branch may replace the whole folder.
    drop(slow);
    fs::remove_dir_all(&folder).unwrap();
    pause(&mut watched);
    fs::create_dir(&folder).unwrap();
    for word in ["checked out", "edited after"] {
        fs::write(&scene, reworded(word)).unwrap();
        watched.until_scene_is(&reworded(word));
    }
}

#[cfg(unix)]
#[test]
fn a_linked_scene_follows_its_target_and_a_new_target() {
    let files = Fixture::new();
    let (first, second) = (files.path("first.scene"), files.path("saves/second.scene"));
    fs::rename(&files.scene, &first).unwrap();
    std::os::unix::fs::symlink(&first, &files.scene).unwrap();
    let mut watched = Watched::open(files);
    fs::write(&first, reworded("target")).unwrap();
    watched.until_scene_is(&reworded("target"));
    fs::write(&second, reworded("moved")).unwrap();
    fs::remove_file(&watched.files.scene).unwrap();
    std::os::unix::fs::symlink(&second, &watched.files.scene).unwrap();
    watched.until_scene_is(&reworded("moved"));
}

#[test]
fn the_slow_check_catches_a_change_that_gives_no_event() {
    let mut watched = Watched::new();
    // A write through a hard link in an unwatched folder is as silent as one on a network share.
    fs::create_dir(watched.files.path("far")).unwrap();
    fs::hard_link(&watched.files.scene, watched.files.path("far/link")).unwrap();
    fs::write(watched.files.path("far/link"), reworded("quiet")).unwrap();
    watched.until_scene_is(&reworded("quiet"));
}

#[test]
fn a_broken_scene_lists_its_problems_while_the_last_good_one_plays() {
    let mut watched = Watched::new();
    watched.files.edit("\"item\": \"key\"", "\"item\": \"kay\"");
    watched.until("both problems show", |game| game.editing.problems().len() == 2);
    watched.bench.apply(Command::Play(PlayCommand::Number(1)));
    assert!(watched.holds("key"));
    watched.files.edit("kay", "key");
    watched.until("they are gone", |game| game.editing.problems().is_empty());
    assert!(watched.holds("key"));
}

#[test]
fn the_running_game_names_what_an_edit_took_and_gets_it_back_on_undo() {
    let mut watched = Watched::new();
    watched.bench.apply(Command::Play(PlayCommand::Number(1)));
    let without_key = SHED.replace("\"key\"", "\"spade\"").replacen(
        r#"{"id": "spade", "name": "Brass key", "description": "Warm from the sun."},"#,
        "",
        1,
    );
    fs::write(&watched.files.scene, &without_key).unwrap();
    watched.until_scene_is(&without_key);
    let status = watched.bench.status().unwrap();
    assert!(status.tone == Tone::Warning && status.text.contains("without the item “Brass key”"), "{status:?}");
    fs::write(&watched.files.scene, SHED).unwrap();
    watched.until_scene_is(SHED);
    assert!(watched.holds("key"));
}

#[test]
fn a_refused_load_leaves_the_running_game_alone() {
    let mut watched = Watched::new();
    let damaged = fs::read_to_string(&watched.files.slot).unwrap().replace("\"flags\": []", "\"flags\": [\"nope\"]");
    fs::write(&watched.files.slot, damaged).unwrap();
    watched.play_until_status(&[PlayCommand::Number(3), PlayCommand::Load], "Couldn't load");
    assert_eq!(watched.bench.status().unwrap().problems.as_ref().unwrap().first().code, Code::UnknownId);
    let run = watched.game().run().unwrap();
    assert_eq!(run.state(), &play(run.scene(), "click gardener"));
}

#[test]
fn a_save_right_after_a_load_writes_the_loaded_game() {
    let mut watched = Watched::new();
    let before = fs::read(&watched.files.slot).unwrap();
    watched.play_until_status(&[PlayCommand::Load, PlayCommand::Save], "Saved");
    assert_eq!(fs::read(&watched.files.slot).unwrap(), before);
}

#[test]
fn opening_something_else_by_mistake_keeps_the_open_game() {
    let mut watched = Watched::new();
    for wrong in [watched.files.slot.clone(), watched.files.path("missing.json")] {
        watched.bench.apply(Command::DismissStatus);
        watched.bench.apply(Command::Open { scene: wrong, slot: None });
        watched.play_until_status(&[], "Couldn't open");
        assert_eq!(watched.game().path(), watched.files.scene);
    }
}
