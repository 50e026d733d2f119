//! Commands that meet each other, or an edit, in the workbench.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use crate::fixture::{Fixture, eventually, play};
use sceneproof::engine::edit::{Field, Op, Spot};
use sceneproof::engine::scene::{Kind, Thing};
use sceneproof::workbench::{
    Command, EditCommand, Export, MigrationCommand, OpenGame, PlayCommand, ProjectCommand, SavesCommand, SlotCommand,
    Workbench,
};

struct Bench(Workbench);

impl Bench {
    fn open(files: &Fixture) -> Self {
        let mut bench = Self(Workbench::new(files.home(), Arc::new(|| ())));
        bench.0.apply(files.open());
        bench.until("the game is open", |bench| bench.game().is_some());
        bench.settle();
        bench
    }

    #[track_caller]
    fn until(&mut self, what: &str, is_so: impl Fn(&Workbench) -> bool) {
        eventually(what, || {
            self.0.poll();
            is_so(&self.0)
        });
    }

    #[track_caller]
    fn settle(&mut self) {
        self.until("all is quiet", |bench| !bench.is_busy());
    }

    /// Gives the commands in one go, and waits for all that comes of them.
    #[track_caller]
    fn run(&mut self, commands: impl IntoIterator<Item = Command>) {
        for command in commands {
            self.0.apply(command);
        }
        self.settle();
    }

    fn game(&self) -> &OpenGame {
        self.0.game().unwrap()
    }

    fn status(&self) -> &str {
        self.0.status().map_or("", |status| &status.text)
    }

    fn thing(&self, kind: Kind, id: &str) -> Thing {
        self.game().scene().unwrap().find_thing(kind, id).unwrap()
    }
}

fn retitle(title: &str) -> Command {
    Command::Edit(EditCommand::Apply(Op::SetText(Spot::Game, Field::Title, title.into())))
}

/// The files of the app folder that hold a whole scene.
fn kept_revisions(files: &Fixture) -> Vec<PathBuf> {
    let is_scene = |path: &PathBuf| sceneproof::store::scenes::open(path).is_ok();
    sceneproof::store::disk::walk(&files.path("home")).map(Result::unwrap).filter(is_scene).collect()
}

#[test]
fn take_me_there_cancels_neither_a_cover_nor_the_saving_of_a_playthrough() {
    let files = Fixture::new();
    let mut bench = Bench::open(&files);
    let spade = bench.thing(Kind::Item, "spade");
    bench.run([
        Command::Project(ProjectCommand::Cover),
        Command::Project(ProjectCommand::SavePlaythrough("Mine".to_owned())),
        Command::Play(PlayCommand::TakeMeTo(spade)),
    ]);
    assert!(files.read("my gäme/playthroughs/cover.txt").contains("click"));
    assert!(files.read("my gäme/playthroughs/mine.txt").starts_with("# Mine"));
    assert_eq!(bench.game().run().unwrap().position(), 3);
}

#[test]
fn a_slot_that_fails_to_load_or_to_be_written_is_not_the_target_of_the_next_save() {
    let files = Fixture::new();
    let damaged = files.path("saves/damaged.save.json");
    fs::write(&damaged, "{").unwrap();
    let mut bench = Bench::open(&files);
    bench.run([Command::Slot(SlotCommand::Load(damaged))]);
    assert!(bench.status().starts_with("Couldn't load"), "{}", bench.status());
    bench.run([Command::Slot(SlotCommand::SaveTo(files.scene.clone()))]);
    assert!(bench.status().starts_with("Couldn't save"), "{}", bench.status());

    bench.run([Command::Play(PlayCommand::Save)]);
    assert!(files.slot.exists());
    assert_eq!(files.read("saves/damaged.save.json"), "{");
}

#[test]
fn the_table_of_saves_exported_just_after_an_edit_has_the_new_verdicts() {
    let files = Fixture::new();
    files.save_after(&files.slot, "click pot");
    let mut bench = Bench::open(&files);
    let export = |name: &str| Command::Project(ProjectCommand::Export(Export::Saves, files.path(name)));

    files.edit("muddy", "dusty");
    bench.run([export("after the file.csv")]);
    assert!(files.read("after the file.csv").contains("migratable"));

    files.edit("dusty", "muddy");
    bench.run([Command::CheckFiles]);
    bench.run([retitle("Mine"), export("after the editor.csv")]);
    assert!(files.read("after the editor.csv").contains("migratable"));
}

#[test]
fn nothing_is_migrated_or_released_while_the_file_is_broken_json() {
    let files = Fixture::new();
    files.save_after(&files.slot, "click pot");
    let save = files.read("saves/shed.save.json");
    files.edit("muddy", "dusty");
    let mut bench = Bench::open(&files);
    let migration = |command| Command::Saves(SavesCommand::Migration(command));
    bench.run([migration(MigrationCommand::Preview)]);
    assert_eq!(bench.game().migrating.preview().unwrap().own.batch.saves.len(), 1);
    files.edit("\"title\"", "title");

    // First before the window has heard of the damage, and then after.
    for _ in 0..2 {
        let release = ProjectCommand::Release { name: "1.0".to_owned(), is_reviewed: false };
        bench.run([Command::Project(release), migration(MigrationCommand::Start { only_own: true })]);
        assert_eq!(files.read("saves/shed.save.json"), save);
        assert!(!files.path("my gäme/.sceneproof").exists());
        bench.until("the damage shows", |bench| !bench.game().unwrap().editing.problems().is_empty());
    }
    assert!(bench.status().contains("Fix and save the scene first"), "{}", bench.status());
}

#[test]
fn only_the_revisions_that_a_save_or_the_timeline_needs_are_kept() {
    let files = Fixture::new();
    let mut bench = Bench::open(&files);
    let saved_in = bench.game().scene().unwrap().fingerprint().to_string();
    bench.run([Command::Play(PlayCommand::Save)]);
    for edit in 0..14 {
        bench.run([retitle(&format!("Edit {edit}"))]);
        // Going through the door makes an autosave.
        let play = [PlayCommand::ClearTimeline, PlayCommand::Number(1), PlayCommand::Number(1)];
        bench.run(play.map(Command::Play));
    }
    let kept = kept_revisions(&files);
    let (slots, autosaves, timelines) = (1, 8, 1);
    assert_eq!(kept.len(), slots + autosaves + timelines, "{kept:?}");
    assert!(kept.iter().any(|path| path.ends_with(format!("{saved_in}.json"))));
}

#[test]
fn after_two_crashes_the_second_set_of_unsaved_edits_is_announced() {
    let files = Fixture::new();
    let mut windows = [Bench::open(&files), Bench::open(&files)];
    windows[0].run([retitle("First")]);
    windows[1].run([retitle("Second")]);
    drop(windows);
    let mut bench = Bench::open(&files);
    let title = |bench: &Bench| bench.game().editor().unwrap().draft().title.clone();
    let recover = || Command::Edit(EditCommand::RecoverOtherEdits);
    assert_eq!((title(&bench), bench.game().logging.other_unsaved_edits()), ("First".into(), 1));
    bench.run([recover()]);
    assert_eq!(title(&bench), "First", "the two sets must not mix");
    bench.run([Command::Edit(EditCommand::Revert), recover()]);
    assert_eq!((title(&bench), bench.game().logging.other_unsaved_edits()), ("Second".into(), 0));

    drop(bench);
    let bench = Bench::open(&files);
    assert_eq!((title(&bench), bench.game().logging.other_unsaved_edits()), ("Second".into(), 0));
}

#[test]
fn a_script_is_played_in_the_background_and_dropped_when_the_game_moves_on() {
    let files = Fixture::new();
    fs::write(files.path("long.txt"), "click pot\nclick door\n".to_owned() + &"look\n".repeat(200_000)).unwrap();
    let mut bench = Bench::open(&files);
    bench.run([Command::Play(PlayCommand::OpenScript(files.path("long.txt"))), Command::Play(PlayCommand::Number(3))]);
    let run = bench.game().run().unwrap();
    assert_eq!(run.state(), &play(run.scene(), "click gardener"));
    assert_eq!(bench.status(), "The game has moved on, so the search was dropped.");
}

#[test]
fn a_migration_goes_on_to_its_end_after_the_game_is_closed_and_the_program_quits() {
    let files = Fixture::new();
    for number in 0..20 {
        files.save_after(&files.path(&format!("saves/{number}.save.json")), "click pot");
    }
    // A change of logic, so that each save needs the prover, which closing the game must not cancel.
    files.change(|scene| scene["rooms"][0]["hotspots"][1]["requires"] = serde_json::json!([]));
    let mut bench = Bench::open(&files);
    assert_eq!(bench.game().saves.invalidated(), 20);
    bench.run([Command::Saves(SavesCommand::Migration(MigrationCommand::Preview))]);
    bench.0.apply(Command::Saves(SavesCommand::Migration(MigrationCommand::Start { only_own: true })));
    bench.0.apply(Command::Close);
    drop(bench);
    let bench = Bench::open(&files);
    assert_eq!((bench.game().saves.table().rows.len(), bench.game().saves.invalidated()), (20, 0));
}

#[test]
fn an_autosave_still_follows_a_rename_made_after_its_revision() {
    let files = Fixture::new();
    let mut bench = Bench::open(&files);
    bench.run([PlayCommand::Number(1), PlayCommand::Number(1)].map(Command::Play));
    drop(bench);
    files.edit("\"key\"", "\"brass\"");
    let mut bench = Bench::open(&files);
    let autosave = bench.game().slots.list().autosaves[0].path.clone();
    bench.run([Command::Slot(SlotCommand::LoadCopy(autosave))]);
    let run = bench.game().run().unwrap();
    assert_eq!(run.state(), &play(run.scene(), "click pot; click door"), "{}", bench.status());
}

#[test]
fn an_unknown_revision_is_looked_for_again_on_focus_and_not_on_an_edit() {
    let files = Fixture::new();
    files.save_after(&files.slot, "click pot");
    let old = files.read("my gäme/game.json");
    files.edit("muddy", "dusty");
    let new = files.read("my gäme/game.json");
    let git = |line: &str| {
        let mut git = std::process::Command::new("git");
        git.args(["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]);
        assert!(git.args(line.split(' ')).current_dir(files.root.path()).output().unwrap().status.success(), "{line}");
    };
    git("init");
    git("add -A");
    git("commit -m New");
    let mut bench = Bench::open(&files);
    let is_known = |bench: &Bench| bench.game().saves.table().rows[0].reading.own().is_some();
    assert!(!is_known(&bench));

    // A focus that finds no new commit leaves the verdicts alone.
    let verdicts = bench.game().saves.verdicts().cloned();
    bench.run([Command::CheckFiles]);
    assert!(bench.game().saves.verdicts() == verdicts.as_ref());

    // The old revision is committed by way of another work tree, so that the window never sees it on disk.
    fs::create_dir_all(files.path("other/my gäme")).unwrap();
    fs::write(files.path("other/my gäme/game.json"), old).unwrap();
    git("--work-tree=other add -u");
    git("commit -m Old");
    assert_eq!(files.read("my gäme/game.json"), new);
    bench.run([retitle("Mine")]);
    assert!(!is_known(&bench), "an edit made the window search git");
    bench.run([Command::CheckFiles]);
    assert!(is_known(&bench));
}
