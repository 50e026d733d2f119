//! What players really send: mails, zips, backups, screenshots, and saves of versions that support doesn't have.

use std::fs;
use std::io::Write;
use std::path::Path;

use serde_json::{Value, json};
use zip::write::SimpleFileOptions;

use super::{codes, move_spade_to_pot, released, remove_key};
use crate::fixture::Fixture;

const PNG: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR";
const SEVEN_ZIP: &[u8] = b"7z\xbc\xaf\x27\x1c\0\x04";

/// A fixture whose own folder has the files of a case.
fn case(name: &str) -> Fixture {
    let files = Fixture::new();
    for file in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").join(name)).unwrap() {
        let file = file.unwrap();
        fs::copy(file.path(), files.root.path().join(file.file_name())).unwrap();
    }
    files
}

fn write_zip(path: &Path, entries: &[(&str, &[u8])]) {
    let mut zip = zip::ZipWriter::new(fs::File::create(path).unwrap());
    for (name, bytes) in entries {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap();
}

/// The last part of each path.
fn names<'a>(paths: impl Iterator<Item = &'a Value>) -> Vec<&'a str> {
    paths.map(|path| path.as_str().unwrap().rsplit(['/', '\\']).next().unwrap()).collect()
}

#[test]
fn mailed_saves_are_migratable_and_migrate_to_the_save_itself() {
    let files = case("mailed-saves");
    let report = files.run("migrate game.json curly.txt fenced.txt quoted.txt ticket.zip --out new --json").json();
    let saves = report["saves"].as_array().unwrap();
    let statuses: Vec<&Value> = saves.iter().map(|save| &save["status"]).collect();
    assert_eq!(statuses, ["migratable", "migratable", "migratable", "current"]);
    for (save, words) in saves.iter().zip(["curly", "code fence", "quoted its lines"]) {
        assert!(save["problems"][0]["message"].as_str().unwrap().contains(words), "{save}");
        assert_eq!(files.read(save["written"].as_str().unwrap()), files.read("new/tower.save.json.txt"));
    }
    assert!(!files.run("inspect game.json quoted.txt --reply").out.contains("damaged"));
}

#[test]
fn a_save_that_may_be_newer_is_only_repaired_on_request() {
    let files = case("newer-save");
    files.run("release game.json 1.0");
    let refused = files.run("repair game.json save.json --out fixed.json --json");
    assert_eq!((refused.exit, files.path("fixed.json").exists()), (1, false));
    assert!(codes(&refused.json()).contains(&"may_be_newer"));
    assert_eq!(files.run("migrate game.json save.json --out new").exit, 1);
    assert!(files.run("inspect game.json save.json --reply").out.contains("may be newer"));

    let dropped = files.run("repair game.json save.json --out fixed.json --drop-missing");
    assert!(dropped.out.contains("Drop the item “feather”"), "{}", dropped.out);
    assert_eq!([dropped.exit, files.run("saves game.json fixed.json").exit], [0, 0]);
}

#[test]
fn a_folder_and_a_zip_know_saves_by_content_and_name_the_rest() {
    let files = released();
    let save = fs::read(&files.slot).unwrap();
    let entries: [(&str, &[u8]); 9] = [
        ("a.json", &save),
        ("a.json.0123abcd.bak", &save),
        ("a.json.bak", &save),
        ("cut", &save[..60]),
        ("lone.bak", &save),
        ("notes.txt", b"It broke."),
        ("scene.json", &fs::read(&files.scene).unwrap()),
        ("shot.png", PNG),
        ("slot 2.dat", &save),
    ];
    write_zip(&files.path("attachment"), &entries);
    fs::create_dir(files.path("loose")).unwrap();
    for (name, bytes) in entries {
        fs::write(files.path("loose").join(name), bytes).unwrap();
    }
    for path in ["attachment", "loose"] {
        let report = files.run(&format!("saves SCENE {path} --json")).json();
        let saves = report["saves"].as_array().unwrap().iter().map(|save| &save["file"]);
        assert_eq!(names(saves), ["a.json", "cut", "slot 2.dat", "lone.bak"]);
        let passed_over = names(report["passed_over_files"].as_array().unwrap().iter());
        assert_eq!(passed_over, ["a.json.0123abcd.bak", "a.json.bak", "notes.txt", "scene.json", "shot.png"]);
        assert_eq!(report["passed_over"], 5);
        assert!(files.run(&format!("saves SCENE {path}")).out.contains("shot.png: an image (PNG)."));
    }
}

#[test]
fn inspect_and_repair_take_a_zip_of_one_save() {
    let files = released();
    let save = fs::read(&files.slot).unwrap();
    write_zip(&files.path("one.zip"), &[("shot.png", PNG), ("options.json", b"{}"), ("in/here", &save)]);
    assert_eq!(files.run("inspect SCENE one.zip --json").json()["status"], "current");
    assert_eq!(files.run("repair SCENE one.zip --out fixed.json").exit, 0);

    write_zip(&files.path("two.zip"), &[("a.json", &save), ("b.json", &save)]);
    write_zip(&files.path("none.zip"), &[("a.png", PNG), ("b.png", PNG)]);
    for (zip, code) in [("two.zip", "several_saves"), ("none.zip", "not_a_save")] {
        let ran = files.run(&format!("inspect SCENE {zip} --json"));
        assert_eq!((ran.exit, codes(&ran.json())), (1, vec![code]));
    }
}

#[test]
fn a_changed_byte_in_a_zip_is_noticed() {
    let files = released();
    write_zip(&files.path("a.zip"), &[("a.json", &fs::read(&files.slot).unwrap())]);
    let mut zip = fs::read(files.path("a.zip")).unwrap();
    let index = zip.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    let checksum = index + 16;
    zip[checksum] ^= 1;
    fs::write(files.path("a.zip"), zip).unwrap();
    assert_eq!(codes(&files.run("inspect SCENE a.zip --json").json()), ["bad_zip"]);
}

#[test]
fn images_and_archives_are_called_that_under_any_name() {
    let files = released();
    for (name, bytes, words) in [("a.json", PNG, "an image (PNG)"), ("a.zip", SEVEN_ZIP, "an archive (7Z)")] {
        fs::write(files.path(name), bytes).unwrap();
        for form in ["", " --reply"] {
            let out = files.run(&format!("inspect SCENE {name}{form}")).out;
            assert!(out.contains(words) && !out.contains("damaged") && !out.contains("UTF"), "{out}");
        }
    }
}

#[test]
fn a_zipped_backup_is_used() {
    let files = released();
    let save = fs::read(&files.slot).unwrap();
    write_zip(&files.path("ticket.zip"), &[("shed.save.json", &[0; 99]), ("shed.save.json.bak", &save)]);
    let found = files.run("inspect SCENE ticket.zip --json").json();
    assert_eq!(
        [&found["status"], &found["backup"]["status"], &found["hint"]],
        [&json!("invalid"), &json!("current"), &Value::Null]
    );
    let reply = files.run("inspect SCENE ticket.zip --reply --hint what").out;
    assert!(reply.contains("rename shed.save.json.bak to shed.save.json") && reply.contains("Try “"), "{reply}");
    assert_eq!(files.run("repair SCENE ticket.zip --out fixed.json --use-backup").exit, 0);
    assert_eq!(fs::read(files.path("fixed.json")).unwrap(), save);
}

#[test]
fn the_answers_are_for_the_release_that_the_player_runs() {
    let files = released();
    files.change(remove_key);
    let status = |options: &str| {
        files.run(&format!("inspect SCENE saves/shed.save.json --json{options}")).json()["status"].clone()
    };
    assert_eq!([status(""), status(" --runs 1.0")], ["conflict", "current"]);
    assert_eq!(files.run("inspect SCENE saves/shed.save.json --runs 0.9").exit, 2);
}

#[test]
fn support_sees_no_format_terms_until_asking_and_the_report_has_the_repair() {
    let files = released();
    let fingerprint = files.run("fingerprint SCENE").out[..8].to_owned();
    files.change(remove_key);
    files.change(|scene| scene["rooms"][0]["hotspots"][0]["once"] = json!(false));
    for command in ["inspect SCENE saves/shed.save.json", "saves SCENE saves"] {
        let plain = files.run(command).out;
        let detailed = files.run(&format!("{command} --details")).out;
        for term in ["$.", "one-shot", "fingerprint", &fingerprint] {
            assert!(!plain.contains(term) && detailed.contains(term), "{term}\n{plain}\n{detailed}");
        }
    }

    let files = released();
    files.change(move_spade_to_pot);
    assert!(files.run("inspect SCENE saves/shed.save.json --report").out.contains("# Repair: Give “Spade”."));
}

#[test]
fn of_two_saves_with_one_name_the_second_stays_behind() {
    let files = released();
    files.save_after(&files.path("shed.save.json"), "");
    let report = files.run("migrate SCENE saves shed.save.json --out new --json").json();
    assert_eq!((codes(&report["saves"][1])[0], &report["saves"][1]["written"]), ("file_exists", &Value::Null));
    assert_eq!(files.read("new/shed.save.json"), files.read("saves/shed.save.json"));
}

#[test]
fn a_damaged_project_folder_stops_a_command_and_is_named_in_json() {
    let files = released();
    fs::write(files.scene.with_file_name(".sceneproof/shed/winning.json"), "<<<<<<< ours").unwrap();
    let ran = files.run("saves SCENE saves --json");
    assert_eq!((ran.exit, names([&ran.json()["problems"][0]["file"]].into_iter())), (2, vec!["winning.json"]));
}

#[test]
fn a_save_that_loses_an_ending_is_told_so_everywhere() {
    let files = case("ending-lost");
    let run = |command: &str| files.run(&format!("{command} --from old.json"));
    let found = run("inspect game.json save.json --json").json();
    assert_eq!([&found["status"], &found["progress"]], ["migratable", "winnable"]);
    assert_eq!(codes(&found)[0], "ending_lost");
    for command in [
        "inspect game.json save.json",
        "inspect game.json save.json --reply",
        "inspect game.json save.json --report",
        "repair game.json save.json --out fixed.json",
        "migrate game.json save.json --out new",
    ] {
        let out = run(command).out;
        assert!(
            out.contains("ending “Bell”") && !out.contains("loses nothing") && !out.contains("drops nothing"),
            "{out}"
        );
    }
    assert!(files.path("new/save.json").exists());
}

#[test]
fn a_rule_that_drops_something_is_shown_and_never_called_lossless() {
    let files = released();
    files.change(remove_key);
    fs::write(files.path("rules.json"), r#"[{"if": ["item key"], "then": []}]"#).unwrap();
    assert_eq!(files.run("rules 1.0 SCENE --set rules.json").exit, 0);
    for form in ["", " --reply", " --report"] {
        let out = files.run(&format!("inspect SCENE saves/shed.save.json{form}")).out;
        assert!(out.contains("“Brass key” is dropped") && !out.contains("nothing"), "{out}");
    }
}

#[test]
fn an_encoded_mail_is_called_that_and_never_misread() {
    use base64::Engine;

    let files = Fixture::new();
    files.save_after(&files.slot, "click pot");
    let save = fs::read_to_string(&files.slot).unwrap();
    let part = |encoding: &str, body: &str| format!("Content-Transfer-Encoding: {encoding}\r\n\r\n{body}\r\n");
    let attached = part("base64", &base64::prelude::BASE64_STANDARD.encode(&save));
    let fingerprint = crate::fixture::shed().fingerprint().short().to_owned();
    let broken = part("quoted-printable", &save.replace(&fingerprint, &format!("{fingerprint}=\r\n")));
    for mail in [&attached, &broken] {
        fs::write(files.path("ticket.eml"), mail).unwrap();
        let report = files.run("inspect SCENE ticket.eml --json").json();
        let message = report["problems"][0]["message"].as_str().unwrap();
        assert!(message.contains("an encoded mail") && message.contains("Open it in a mail program"), "{report}");
        assert_eq!(report["status"], "invalid");
    }
    fs::write(files.path("ticket.eml"), part("7bit", &save) + &part("base64", "bG9nbw==")).unwrap();
    assert_eq!(files.run("inspect SCENE ticket.eml --json").json()["status"], "migratable");
}
