//! The real program, as a script would call it.

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::fixture::{Fixture, SHED, shed};

pub struct Ran {
    pub exit: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{}{}", self.out, self.err))
    }
}

impl Fixture {
    /// Runs the program in the fixture's folder. `SCENE` stands for the scene.
    pub fn run(&self, arguments: &str) -> Ran {
        self.run_with_input(arguments, "")
    }

    pub fn run_with_input(&self, arguments: &str, input: &str) -> Ran {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sceneproof"));
        command.args(
            arguments.split(' ').map(|word| if word == "SCENE" { self.scene.as_os_str() } else { word.as_ref() }),
        );
        command.current_dir(self.root.path()).env("SCENEPROOF_HOME", self.path("home")).env_remove("DISPLAY");
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { exit: output.status.code().unwrap(), out, err }
    }
}

#[test]
fn validate_and_fingerprint_agree_on_a_good_scene() {
    let (fixture, fingerprint) = (Fixture::new(), shed().fingerprint().to_string());
    let ran = fixture.run("validate SCENE --json");
    assert_eq!((ran.exit, ran.json()), (0, json!({"valid": true, "fingerprint": fingerprint, "problems": []})));
    assert_eq!(fixture.run("fingerprint SCENE").out, fingerprint + "\n");
}

#[test]
fn validate_shows_the_file_line_column_path_and_source() {
    let fixture = Fixture::with(&SHED.replace("\"start_room\": \"yard\"", "\"start_room\": \"lawn\""));
    let ran = fixture.run("validate SCENE");
    assert_eq!(ran.exit, 1);
    assert!(ran.out.contains("game.json:5:17  $.start_room\n  5 | \"start_room\": \"lawn\","), "{}", ran.out);
    let problem = json!({"code": "unknown_id", "message": "This scene has no room “lawn”.", "path": "$.start_room", "line": 5, "column": 17});
    assert_eq!(fixture.run("validate SCENE --json").json()["problems"], json!([problem]));
}

#[test]
fn a_byte_order_mark_fails_validate_but_not_fingerprint() {
    let fixture = Fixture::with(&format!("\u{feff}{SHED}"));
    let (validate, fingerprint) = (fixture.run("validate SCENE --json"), fixture.run("fingerprint SCENE"));
    assert_eq!((validate.exit, &validate.json()["problems"][0]["code"]), (1, &json!("byte_order_mark")));
    assert_eq!((fingerprint.exit, fingerprint.out.trim()), (0, shed().fingerprint().as_str()));
    assert!(fingerprint.err.contains("byte-order mark"));
}

#[test]
fn wrong_usage_and_missing_files_exit_with_2() {
    let fixture = Fixture::new();
    for arguments in
        ["validate", "validate none.json", "validate none.json --json", "play SCENE --script none.txt", "valdate"]
    {
        assert_eq!(fixture.run(arguments).exit, 2, "{arguments}");
    }
}

#[test]
fn a_script_saves_to_the_default_slot_and_new_keeps_it() {
    let fixture = Fixture::new();
    fs::write(
        fixture.path("a.txt"),
        "# Get in.\r\n 1 \r\n\r\nclick door\r\nsave\r\nnew\r\nload\r\n1\r\nclick floor\r\nquit\r\nnonsense",
    )
    .unwrap();
    let ran = fixture.run("play SCENE --script a.txt");
    assert_eq!((ran.exit, ran.err.as_str()), (0, ""));
    assert!(ran.out.contains("A tin of sovereigns."));
    assert!(fs::read_to_string(fixture.path("shed.save.json")).unwrap().contains("\"room\": \"inside\""));
}

#[test]
fn a_script_stops_at_its_first_refused_line_and_names_it() {
    let fixture = Fixture::new();
    for (script, cause) in
        [("look\nclick door\nsave", "“Brass key” (in The yard)"), ("look\nload\nsave", "file_missing")]
    {
        fs::write(fixture.path("a.txt"), script).unwrap();
        let ran = fixture.run("play SCENE --script a.txt");
        assert_eq!(ran.exit, 1);
        assert!(ran.err.contains("a.txt:2:1") && ran.err.contains(cause), "{}", ran.err);
        assert!(!fixture.path("shed.save.json").exists());
    }
}

#[test]
fn on_standard_input_play_goes_on_after_a_refusal() {
    let fixture = Fixture::new();
    let ran = fixture.run_with_input("play SCENE mine.sav", "click door\ndance\n9\nclick pot\nsave\n");
    assert_eq!((ran.exit, ran.err.matches("error[").count()), (0, 3));
    assert!(ran.out.contains("It is locked.") && fixture.path("mine.sav").exists());
}

#[test]
fn on_a_pipe_a_failed_save_shows_in_the_exit_code() {
    let ran = Fixture::new().run_with_input("play SCENE nowhere/a.json", "save\nclick pot\nquit\n");
    assert_eq!(ran.exit, 2);
    assert!(ran.err.contains("folder_missing") && ran.out.contains("+ Brass key"), "{}{}", ran.out, ran.err);
}

#[cfg(target_os = "linux")]
#[test]
fn play_fails_when_its_output_cannot_be_written() {
    let fixture = Fixture::new();
    let mut play = Command::new(env!("CARGO_BIN_EXE_sceneproof"));
    play.arg("play").arg(&fixture.scene).stdin(Stdio::null()).stdout(fs::File::create("/dev/full").unwrap());
    assert_eq!(play.output().unwrap().status.code(), Some(2));
}

#[test]
fn a_script_with_conflict_markers_is_called_that() {
    let fixture = Fixture::new();
    fs::write(fixture.path("a.txt"), "click pot\n<<<<<<< HEAD\nclick door\n=======\n>>>>>>> b\n").unwrap();
    let ran = fixture.run("play SCENE --script a.txt");
    assert!(ran.err.contains("git conflict markers") && ran.err.contains("a.txt:2:1"), "{}", ran.err);
}

#[test]
fn a_scene_cannot_drive_the_terminal() {
    let ran = Fixture::with(&SHED.replace("A muddy", "\\u001b]0;owned\\u0007")).run("play SCENE");
    assert!(ran.out.contains("\\u{1b}]0;owned") && !ran.out.contains(['\u{1b}', '\u{7}']));
}
