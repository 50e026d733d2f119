//! `playtests`, on the sample's recordings and on files that aren't what they should be.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use sceneproof::engine::playtest::recording::{Event, Recording};
use sceneproof::store::scenes;
use serde_json::{Value, json};

use crate::fixture::Fixture;

impl Fixture {
    /// Writes a recording of the scene as it is on disk, with an event every ten seconds.
    pub fn record(&self, name: &str, events: &[Event]) -> PathBuf {
        let mut recording = Recording::new(&scenes::open(&self.scene).unwrap().scene, "beta");
        for event in events {
            recording.add(recording.seconds() + 10, event.clone());
        }
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, recording.to_text()).unwrap();
        path
    }
}

pub fn click(id: &str) -> Event {
    Event::Click(id.into())
}

pub fn win() -> [Event; 4] {
    ["yard/pot", "yard/door", "inside/rack", "inside/floor"].map(click)
}

fn column(list: &Value, pointer: &str) -> Value {
    list.as_array().unwrap().iter().map(|entry| entry.pointer(pointer).cloned().unwrap_or_default()).collect()
}

#[test]
fn the_samples_recordings_show_its_traps_from_a_folder_and_from_a_zip() {
    let files = Fixture::hotel();
    let mut zip = zip::ZipWriter::new(fs::File::create(files.path("all.zip")).unwrap());
    fs::rename(files.scene.with_file_name("playtests"), files.path("sent")).unwrap();
    for entry in fs::read_dir(files.path("sent")).unwrap().map(Result::unwrap) {
        zip.start_file(entry.file_name().to_str().unwrap(), zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(&fs::read(entry.path()).unwrap()).unwrap();
    }
    zip.finish().unwrap();

    for path in ["sent", "all.zip"] {
        let ran = files.run(&format!("playtests SCENE {path} --json"));
        let report = ran.json();
        assert_eq!(ran.exit, 1);
        assert_eq!(column(&report["recordings"], "/breaks_at"), json!([null, null, null, null]));
        assert_eq!(column(&report["stalls"], "/verdict"), json!(["stuck", "stuck", "puzzled", "puzzled"]));
        assert_eq!(column(&report["stalls"], "/lost_by/id"), json!(["lobby/fountain", "lobby/lift", null, null]));
        assert_eq!(column(&report["stalls"], "/then"), json!(["gave_up", "gave_up", "gave_up", "moved_on"]));
        assert_eq!((&report["tried"][0]["id"], &report["tried"][0]["blocked"]), (&json!("lobby/lift"), &json!(8)));
        assert_eq!(report["unfound"][0], json!({"kind": "room", "id": "observatory"}));
        assert_eq!(column(&report["notes"], "/place/room").as_array().unwrap().len(), 3);
    }
    assert!(
        files
            .run("playtests SCENE sent")
            .out
            .starts_with("4 recordings: 1 won and 3 gave up. On the way, 2 got stuck.")
    );
}

#[test]
fn files_that_do_not_count_are_named_and_a_second_sending_counts_once() {
    let files = Fixture::new();
    files.record("sent/a-early.json", &win()[..2]);
    let whole = fs::read_to_string(files.record("sent/b-whole.json", &win())).unwrap();
    fs::write(files.path("sent/c-again.json"), &whole).unwrap();
    fs::write(files.path("sent/d.txt"), "Thanks!").unwrap();
    let ran = files.run("playtests SCENE sent --json");
    assert_eq!((ran.exit, column(&ran.json()["recordings"], "/steps")), (0, json!([4])));
    assert_eq!(column(&ran.json()["passed_over"], "/problem"), json!([null, null, null]));

    fs::write(files.path("sent/e.json"), whole.replace("\"shed\"", "\"barn\"")).unwrap();
    fs::write(files.path("sent/f.json"), &whole[..whole.len() / 2]).unwrap();
    let ran = files.run("playtests SCENE sent --json");
    let codes = json!([null, null, null, "other_game", "cut_short"]);
    assert_eq!((ran.exit, column(&ran.json()["passed_over"], "/problem/code")), (1, codes));
    assert!(files.run("playtests SCENE sent").out.contains("f.json:1:"));
    assert_eq!(files.run("playtests SCENE nowhere.json").exit, 2);
    assert_eq!(files.run("playtests SCENE SCENE").exit, 1);
}

#[test]
fn a_lost_build_is_undecided_until_it_is_given_and_a_note_cannot_drive_the_terminal() {
    let files = Fixture::new();
    files.record("a.json", &[click("yard/pot"), Event::Note("\u{1b}[2Jhello".to_owned())]);
    fs::copy(&files.scene, files.path("old.json")).unwrap();
    files.edit("\"pot\"", "\"planter\"");
    let ran = files.run("playtests SCENE a.json");
    assert_eq!(ran.exit, 3);
    assert!(ran.out.contains("Step 2 no longer plays") && ran.out.contains("\\u{1b}[2Jhello"), "{}", ran.out);

    let ran = files.run("playtests SCENE a.json --from old.json --json");
    assert_eq!((ran.exit, &ran.json()["stalls"][0]["verdict"]), (0, &json!("puzzled")));
    assert_eq!(ran.json()["recordings"][0]["breaks_at"], Value::Null);
}
