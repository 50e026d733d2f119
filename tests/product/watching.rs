//! The workbench and its watcher, on real files.

use std::fs;
use std::io::Write;
use std::sync::Arc;

use crate::fixture::{Fixture, SHED, eventually, play};
use sceneproof::engine::problem::Code;
use sceneproof::engine::scene::{ItemIx, Scene};
use sceneproof::workbench::{Command, OpenGame, PlayCommand, Tone, Workbench};

struct SaveJudge {
    bench: Workbench,
    files: Fixture,
}

impl SaveJudge {
    /// The fixture's game, open, with one save.
    fn new() -> Self {
        let files = Fixture::new();
        files.save_after(&files.slot, "click pot");
        Self::open(files)
    }

    fn open(files: Fixture) -> Self {
        let mut bench = Workbench::new(files.home(), Arc::new(|| ()));
        bench.apply(files.open());
        let mut desk = Self { bench, files };
        desk.until("the game is open", |_| true);
        desk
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
            assert_eq!(game.problems(), []);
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
    let mut desk = SaveJudge::new();
    let save = fs::read_to_string(&desk.files.slot).unwrap();
    for (name, text) in [
        ("COPY.JSON", save.clone()),
        ("other.json", save.replace("\"shed\"", "\"hut\"")),
        ("broken.save.json", save[..40].to_owned()),
        (".hidden.json", save.clone()),
        ("shed.save.json.bak", save),
        ("package.json", "{}".to_owned()),
    ] {
        fs::write(desk.files.path("saves").join(name), text).unwrap();
    }
    desk.until("the saves are listed", |game| game.saves().rows.len() == 4);
    assert_eq!(desk.game().invalidated(), 0);
    desk.files.edit("muddy", "dusty");
    desk.until("two are invalidated", |game| game.invalidated() == 2);
    desk.files.edit("dusty", "muddy");
    desk.until("none is", |game| game.invalidated() == 0);
}

#[test]
fn an_edit_made_while_closed_shows_on_opening() {
    let files = Fixture::new();
    files.save_after(&files.slot, "");
    files.edit("muddy", "dusty");
    SaveJudge::open(files).until("it is invalidated", |game| game.invalidated() == 1);
}

#[test]
fn changing_the_game_id_invalidates_the_saves_too() {
    let mut desk = SaveJudge::new();
    desk.files.edit("\"game_id\": \"shed\"", "\"game_id\": \"hut\"");
    desk.until("it is invalidated", |game| game.invalidated() == 1);
}

#[test]
fn reformatting_raises_nothing() {
    let mut desk = SaveJudge::new();
    let before = desk.game().scene().unwrap().clone();
    // The mark is only there to show that the file was read again.
    let sorted_and_minified = serde_json::from_str::<serde_json::Value>(SHED).unwrap().to_string();
    fs::write(&desk.files.scene, format!("\u{feff}{sorted_and_minified}")).unwrap();
    desk.until("it is read again", |game| game.notice().is_some());
    assert!(Arc::ptr_eq(desk.game().scene().unwrap(), &before) && desk.game().invalidated() == 0);
}

#[test]
fn every_way_of_saving_ends_in_the_right_scene_with_no_false_error() {
    let mut desk = SaveJudge::new();
    let (scene, folder) = (desk.files.scene.clone(), desk.files.scene.parent().unwrap().to_owned());

    fs::write(folder.join("game.json.tmp"), reworded("renamed")).unwrap();
    fs::rename(folder.join("game.json.tmp"), &scene).unwrap();
    desk.until_scene_is(&reworded("renamed"));

    let pause = |desk: &mut SaveJudge| {
        std::thread::sleep(std::time::Duration::from_millis(60));
        desk.until("no problem shows", |game| game.problems().first().is_none_or(|problem| panic!("{problem}")));
    };
    fs::remove_file(&scene).unwrap();
    pause(&mut desk);
    fs::write(&scene, reworded("recreated")).unwrap();
    desk.until_scene_is(&reworded("recreated"));

    let mut slow = fs::File::create(&scene).unwrap();
    for chunk in reworded("slow").as_bytes().chunks(700) {
        pause(&mut desk);
        slow.write_all(chunk).unwrap();
    }
    desk.until_scene_is(&reworded("slow"));

    (100..200).for_each(|n| fs::write(&scene, reworded(&n.to_string())).unwrap());
    desk.until_scene_is(&reworded("199"));

    // A checkout of another branch may replace the whole folder.
    drop(slow);
    fs::remove_dir_all(&folder).unwrap();
    pause(&mut desk);
    fs::create_dir(&folder).unwrap();
    for word in ["checked out", "edited after"] {
        fs::write(&scene, reworded(word)).unwrap();
        desk.until_scene_is(&reworded(word));
    }
}

#[cfg(unix)]
#[test]
fn a_linked_scene_follows_its_target_and_a_new_target() {
    let files = Fixture::new();
    let (first, second) = (files.path("first.scene"), files.path("saves/second.scene"));
    fs::rename(&files.scene, &first).unwrap();
    std::os::unix::fs::symlink(&first, &files.scene).unwrap();
    let mut desk = SaveJudge::open(files);
    fs::write(&first, reworded("target")).unwrap();
    desk.until_scene_is(&reworded("target"));
    fs::write(&second, reworded("moved")).unwrap();
    fs::remove_file(&desk.files.scene).unwrap();
    std::os::unix::fs::symlink(&second, &desk.files.scene).unwrap();
    desk.until_scene_is(&reworded("moved"));
}

#[test]
fn the_slow_check_catches_a_change_that_gives_no_event() {
    let mut desk = SaveJudge::new();
    // A write through a hard link in an unwatched folder is as silent as one on a network share.
    fs::create_dir(desk.files.path("far")).unwrap();
    fs::hard_link(&desk.files.scene, desk.files.path("far/link")).unwrap();
    fs::write(desk.files.path("far/link"), reworded("quiet")).unwrap();
    desk.until_scene_is(&reworded("quiet"));
}

#[test]
fn a_broken_scene_lists_its_problems_while_the_last_good_one_plays() {
    let mut desk = SaveJudge::new();
    desk.files.edit("\"item\": \"key\"", "\"item\": \"kay\"");
    desk.until("both problems show", |game| game.problems().len() == 2);
    desk.bench.apply(Command::Play(PlayCommand::Number(1)));
    assert!(desk.holds("key"));
    desk.files.edit("kay", "key");
    desk.until("they are gone", |game| game.problems().is_empty());
    assert!(desk.holds("key"));
}

#[test]
fn the_running_game_names_what_an_edit_took_and_gets_it_back_on_undo() {
    let mut desk = SaveJudge::new();
    desk.bench.apply(Command::Play(PlayCommand::Number(1)));
    let without_key = SHED.replace("\"key\"", "\"spade\"").replacen(
        r#"{"id": "spade", "name": "Brass key", "description": "Warm from the sun."},"#,
        "",
        1,
    );
    fs::write(&desk.files.scene, &without_key).unwrap();
    desk.until_scene_is(&without_key);
    let status = desk.bench.status().unwrap();
    assert!(status.tone == Tone::Warning && status.text.contains("without the item “Brass key”"), "{status:?}");
    fs::write(&desk.files.scene, SHED).unwrap();
    desk.until_scene_is(SHED);
    assert!(desk.holds("key"));
}

#[test]
fn a_refused_load_leaves_the_running_game_alone() {
    let mut desk = SaveJudge::new();
    let damaged = fs::read_to_string(&desk.files.slot).unwrap().replace("\"flags\": []", "\"flags\": [\"nope\"]");
    fs::write(&desk.files.slot, damaged).unwrap();
    desk.play_until_status(&[PlayCommand::Number(3), PlayCommand::Load], "Couldn't load");
    assert_eq!(desk.bench.status().unwrap().problems.as_ref().unwrap().first().code, Code::UnknownId);
    let run = desk.game().run().unwrap();
    assert_eq!(run.state(), &play(run.scene(), "click gardener"));
}

#[test]
fn a_save_right_after_a_load_writes_the_loaded_game() {
    let mut desk = SaveJudge::new();
    let before = fs::read(&desk.files.slot).unwrap();
    desk.play_until_status(&[PlayCommand::Load, PlayCommand::Save], "Saved");
    assert_eq!(fs::read(&desk.files.slot).unwrap(), before);
}

#[test]
fn opening_something_else_by_mistake_keeps_the_open_game() {
    let mut desk = SaveJudge::new();
    for wrong in [desk.files.slot.clone(), desk.files.path("missing.json")] {
        desk.bench.apply(Command::DismissStatus);
        desk.bench.apply(Command::Open { scene: wrong, slot: None });
        desk.play_until_status(&[], "Couldn't open");
        assert_eq!(desk.game().path(), desk.files.scene);
    }
}
