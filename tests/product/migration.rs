//! `release`, `diff`, `saves`, `migrate`, `inspect` and `repair`, as a script would call them.

mod tickets;

use std::fs;

use serde_json::{Value, json};

use crate::fixture::{Fixture, SHED};

/// The shed, released as 1.0, with a save that holds the key.
fn released() -> Fixture {
    let files = Fixture::new();
    files.save_after(&files.slot, "click pot");
    assert_eq!(files.run("release SCENE 1.0").exit, 0);
    files
}

fn first(files: &Fixture, command: &str) -> (i32, Value) {
    let ran = files.run(&format!("{command} --json"));
    (ran.exit, ran.json()["saves"][0].clone())
}

fn codes(entry: &Value) -> Vec<&str> {
    entry["problems"].as_array().unwrap().iter().map(|problem| problem["code"].as_str().unwrap()).collect()
}

fn remove_key(scene: &mut Value) {
    scene["items"].as_array_mut().unwrap().remove(0);
    scene["rooms"][0]["hotspots"][0]["effects"] = json!([]);
    scene["rooms"][0]["hotspots"][1]["requires"] = json!([]);
}

/// The pot, which the save has used, now also gives what the floor needs.
fn move_spade_to_pot(scene: &mut Value) {
    scene["rooms"][0]["hotspots"][0]["effects"]
        .as_array_mut()
        .unwrap()
        .push(json!({"type": "give_item", "item": "spade"}));
    scene["rooms"][1]["hotspots"][0]["effects"] = json!([]);
}

#[test]
fn a_reworded_and_renamed_game_migrates_without_loss() {
    let files = released();
    files.edit("muddy", "dusty");
    files.edit("\"key\"", "\"brass\"");
    let diff = files.run("diff 1.0 SCENE --json");
    assert_eq!(
        (diff.exit, &diff.json()["old_saves"], &diff.json()["changes"][0]["old_id"]),
        (1, &json!("safe"), &json!("key"))
    );
    assert_eq!(
        [files.run("diff 1.0 SCENE --allow-migratable").exit, files.run("saves SCENE saves --allow-migratable").exit],
        [0, 0]
    );
    let (exit, entry) = first(&files, "saves SCENE saves");
    assert_eq!((exit, &entry["status"], &entry["progress"]), (1, &json!("migratable"), &json!("winnable")));

    let original = fs::read(&files.slot).unwrap();
    assert_eq!([0; 2], [(); 2].map(|()| files.run("migrate SCENE saves --out new/deep").exit));
    files.save_after(&files.path("expected.json"), "click pot");
    assert_eq!(
        (files.read("new/deep/shed.save.json"), fs::read(&files.slot).unwrap()),
        (files.read("expected.json"), original)
    );

    fs::write(files.path("new/deep/shed.save.json"), "someone else's").unwrap();
    let (exit, entry) = first(&files, "migrate SCENE saves --out new/deep");
    assert_eq!((exit, codes(&entry)[0], &*files.read("new/deep/shed.save.json")), (1, "file_exists", "someone else's"));
}

#[test]
fn in_place_keeps_every_original_and_can_be_rerun() {
    let files = released();
    fs::write(files.path("saves/a broken one.json"), "{").unwrap();
    let mut originals = Vec::new();
    for (from, to) in [("muddy", "dusty"), ("dusty", "sandy")] {
        originals.push(fs::read(&files.slot).unwrap());
        files.edit(from, to);
        let ran = files.run("migrate SCENE saves --in-place --json");
        assert_eq!((ran.exit, ran.json()["saves"][1]["written"].is_string()), (1, true));
    }
    assert_eq!(first(&files, "migrate SCENE saves/shed.save.json --in-place").1["written"], Value::Null);
    assert!(
        originals
            .iter()
            .all(|bytes| fs::read(sceneproof::store::disk::kept_copy(&files.slot, bytes)).unwrap() == *bytes)
    );
}

#[test]
fn what_is_gone_is_a_conflict_until_the_user_drops_it() {
    let files = released();
    files.change(remove_key);
    let (exit, entry) = first(&files, "migrate SCENE saves --out new");
    assert_eq!(
        (exit, &entry["status"], &entry["written"], codes(&entry)[0]),
        (1, &json!("conflict"), &Value::Null, "gone")
    );
    assert!(
        entry["problems"][0]["message"]
            .as_str()
            .unwrap()
            .contains("“Brass key” (key), which was removed since release 1.0")
    );
    assert_eq!(files.run("diff 1.0 SCENE --json").json()["route"], json!(["click pot"]));
    assert_eq!(
        [files.run("migrate SCENE saves --out new --drop-missing").exit, files.run("saves SCENE new").exit],
        [0, 0]
    );
}

#[test]
fn a_save_that_the_patch_leaves_stuck_stays_behind_and_can_be_repaired() {
    let files = released();
    files.change(move_spade_to_pot);
    let (exit, entry) = first(&files, "migrate SCENE saves --out new");
    assert_eq!(
        (exit, &entry["progress"], &entry["written"], codes(&entry)[0]),
        (1, &json!("stuck"), &Value::Null, "stuck")
    );
    assert_eq!(files.run("diff 1.0 SCENE --allow-migratable --json").json()["route"], json!(["click pot"]));

    let repair = files.run("repair SCENE saves/shed.save.json --out fixed.json --json").json();
    assert_eq!(repair["changes"], json!(["Migrate it from release 1.0.", "Give “Spade”."]));
    assert_eq!(repair["alternatives"][1][1], "Reopen “Flowerpot” (in The yard).");
    assert_eq!(
        [
            files.run("saves SCENE fixed.json").exit,
            files.run("repair SCENE saves/shed.save.json --out fixed.json").exit
        ],
        [0, 2]
    );
    let inspected = files.run("inspect SCENE fixed.json --json").json();
    assert_eq!((&inspected["origin"], &inspected["hint"]), (&json!("playable"), &json!(["click door", "click floor"])));
}

#[test]
fn an_answer_is_stored_and_holds_only_across_its_own_revisions() {
    let files = released();
    let swap = || {
        [("\"key\"", "\"x\""), ("\"spade\"", "\"key\""), ("\"x\"", "\"spade\"")].map(|(from, to)| files.edit(from, to))
    };
    swap();
    assert_eq!(codes(&first(&files, "migrate SCENE saves --out new --drop-missing").1)[0], "rename_unclear");
    assert_eq!(files.run("migrate SCENE saves --out new --rename item:key=spade --rename item:spade=key").exit, 0);
    assert!(files.read("new/shed.save.json").contains("\"spade\""));
    files.run("release SCENE 1.1");

    files.edit("muddy", "dusty");
    assert_eq!(first(&files, "saves SCENE saves").1["status"], "migratable");
    swap();
    assert_eq!(first(&files, "saves SCENE new").1["status"], "conflict");
    assert_eq!(files.run("saves SCENE new --rename item:key=nothing").exit, 2);
}

#[test]
fn a_revision_is_found_in_git_after_a_move_or_given_or_else_goes_by_ids() {
    let files = Fixture::new();
    files.save_after(&files.slot, "click pot");
    files.edit("muddy", "dusty");
    assert!(codes(&first(&files, "saves SCENE saves").1).contains(&"renames_unchecked"));
    files.edit("\"key\"", "\"brass\"");
    assert_eq!(first(&files, "saves SCENE saves").1["status"], "conflict");
    fs::write(files.path("old.json"), SHED).unwrap();
    assert_eq!(first(&files, "saves SCENE saves --from old.json").1["status"], "migratable");

    let git = |line: &str| {
        let mut git = std::process::Command::new("git");
        git.args(["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"])
            .args(line.split(' '));
        assert!(git.current_dir(files.root.path()).output().unwrap().status.success(), "{line}");
    };
    let edited = fs::read(&files.scene).unwrap();
    fs::remove_file(&files.scene).unwrap();
    ["init", "add old.json", "commit -m First", "tag v1"].into_iter().for_each(git);
    fs::rename(files.path("old.json"), &files.scene).unwrap();
    git("add -A");
    assert_eq!(files.run("diff v1 SCENE").exit, 0);
    git("commit -m Move");
    fs::write(&files.scene, edited).unwrap();
    git("commit -am Rename");
    assert_eq!(first(&files, "saves SCENE saves").1["status"], "migratable");
    assert_eq!(files.run("diff v1 SCENE --json").json()["old_saves"], "safe");
    assert_eq!(
        [
            files.run("release SCENE 1.0 --from v1").exit,
            files.run("release SCENE 1.0").exit,
            files.run("diff v9 SCENE").exit
        ],
        [0, 1, 2]
    );
}

#[test]
fn each_kind_of_bad_file_has_its_own_code() {
    let files = released();
    let save = fs::read_to_string(&files.slot).unwrap();
    fs::write(files.path("ticket.bak"), &save).unwrap();
    for (content, status, code) in [
        (String::new(), "invalid", "empty"),
        ("\0".repeat(99), "invalid", "zero_filled"),
        (save[..90].to_owned(), "invalid", "cut_short"),
        ("hello".to_owned(), "invalid", "not_json"),
        (save.replace("\"save_version\": 1", "\"save_version\": 2"), "invalid", "unknown_version"),
        (save.replace("\"shed\"", "\"hut\""), "other_game", "other_game"),
        (save.replace("\"pot\"", "\"door\""), "invalid", "not_one_shot"),
        (SHED.to_owned(), "invalid", "scene_not_save"),
        (format!("\u{feff}{save}"), "migratable", "byte_order_mark"),
    ] {
        fs::write(files.path("ticket"), content).unwrap();
        let ran = files.run("inspect SCENE ticket --json");
        assert_eq!((ran.exit, &ran.json()["status"], codes(&ran.json())[0]), (1, &json!(status), code));
        assert_eq!(ran.out.contains("The backup beside it"), status == "invalid");
    }
    fs::write(files.path("ticket"), &save[..save.find("pot").unwrap()]).unwrap();
    assert!(files.run("inspect SCENE ticket").out.contains("In “The yard”, with “Brass key”."));
    assert_eq!((files.run("repair SCENE ticket --out fixed.json").exit, files.path("fixed.json").exists()), (1, false));
}

#[test]
fn an_edited_save_is_impossible_and_the_report_replays_a_real_one() {
    let files = released();
    fs::write(files.path("report.txt"), files.run("inspect SCENE saves/shed.save.json --report").out + "save\n")
        .unwrap();
    assert_eq!(files.run("play SCENE again.json --script report.txt").exit, 0);
    assert_eq!(files.read("again.json"), files.read("saves/shed.save.json"));
    fs::write(&files.slot, files.read("again.json").replace("\"key\"", "\"key\", \"spade\"")).unwrap();
    let found = files.run("inspect SCENE saves/shed.save.json --json").json();
    assert!(
        found["origin"] == "impossible"
            && found["origin_reason"].as_str().unwrap().contains("only comes from “Tool rack”"),
        "{found}"
    );
}

#[test]
fn support_works_from_one_zip_on_a_zip_of_saves_and_cells_stay_text() {
    let files = released();
    files.edit("muddy", "dusty");
    files.edit("The yard", "=1+1");
    assert_eq!(files.run("export SCENE --format support --out support.zip").exit, 0);
    let mut zip = zip::ZipWriter::new(fs::File::create(files.path("saves.ZIP")).unwrap());
    for name in ["a/b.JSON", "../out.json", ".hidden/c.json", "notes.txt"] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        std::io::Write::write_all(&mut zip, &fs::read(&files.slot).unwrap()).unwrap();
    }
    zip.finish().unwrap();
    let report = files.run("migrate support.zip saves.ZIP --out new --json").json();
    assert_eq!((report["saves"].as_array().unwrap().len(), &report["passed_over"]), (3, &json!(0)));
    assert!(["new/a/b.JSON", "new/out.json", "new/notes.txt"].iter().all(|name| files.path(name).exists()));
    assert!(files.run("saves support.zip saves.ZIP --csv").out.contains(",migratable,winnable,'1.0,"));
    assert!(files.run("saves SCENE new --csv").out.contains(",'=1+1,"));
}

#[test]
fn a_sealed_save_stays_sealed_and_needs_its_key() {
    let files = released();
    assert_eq!(
        ["keygen key", "keygen key", "keygen other", "seal saves/shed.save.json --key key --out sealed.json"]
            .map(|it| files.run(it).exit),
        [0, 2, 0, 0]
    );
    #[cfg(unix)]
    assert_eq!(
        std::os::unix::fs::PermissionsExt::mode(&files.path("key").metadata().unwrap().permissions()) & 0o777,
        0o600
    );
    for (key, code) in [("", "sealed"), (" --key other", "seal_broken")] {
        let (_, entry) = first(&files, &format!("saves SCENE sealed.json{key}"));
        assert_eq!((&entry["status"], codes(&entry)), (&json!("unreadable"), vec![code]));
    }
    files.edit("muddy", "dusty");
    for command in [
        "migrate SCENE sealed.json --out new",
        "migrate SCENE sealed.json --out new",
        "repair SCENE sealed.json --out new/fixed.json",
    ] {
        assert_eq!(files.run(&format!("{command} --key key")).exit, 0);
    }
    for name in ["sealed", "fixed"] {
        assert_eq!(files.run(&format!("unseal new/{name}.json --key key --out plain-{name}.json")).exit, 0);
        assert_eq!(files.run(&format!("saves SCENE plain-{name}.json")).exit, 0);
    }
    assert_eq!(files.run("unseal sealed.json --key other --out no.json").exit, 1);
}

#[test]
fn the_faulty_sample_has_a_save_of_each_status() {
    let files = Fixture::hotel();
    let report = files.run("saves SCENE home/samples/hotel_meridian/saves --json").json();
    let seen = |key: &str, value: &str| report["saves"].as_array().unwrap().iter().any(|save| save[key] == value);
    assert!(
        ["current", "migratable", "conflict", "invalid", "other_game", "unreadable"]
            .iter()
            .all(|it| seen("status", it))
    );
    assert!(["winnable", "stuck", "finished"].iter().all(|it| seen("progress", it)));
}

/// Gives the id `key` to another item, from another place.
fn reuse_key(scene: &mut Value) {
    scene["items"].as_array_mut().unwrap().push(json!({"id": "key", "name": "Brass key", "description": "Cursed."}));
    scene["rooms"][1]["hotspots"][2]["effects"] = json!([{"type": "give_item", "item": "key"}]);
}

#[test]
fn an_id_that_was_used_again_is_followed_through_the_releases() {
    let files = released();
    files.edit("\"key\"", "\"brass\"");
    files.run("release SCENE 2.0");
    files.change(|scene| scene["items"][0] = json!({"id": "brass", "name": "Opener", "description": "Bent."}));
    files.run("release SCENE 3.0");
    files.change(reuse_key);
    assert_eq!(files.run("migrate SCENE saves --out new").exit, 0);
    assert!(files.read("new/shed.save.json").contains("\"brass\""));

    let files = released();
    files.change(remove_key);
    files.run("release SCENE 2.0");
    files.change(reuse_key);
    assert_eq!(codes(&first(&files, "saves SCENE saves").1)[0], "gone");
}

#[test]
fn a_given_answer_spares_later_saves_and_corrects_a_stored_one() {
    let files = released();
    files.edit("\"key\"", "\"brass\"");
    files.change(reuse_key);
    files.save_after(&files.path("saves/later.json"), "click pot; click door; click out");
    files.run("release SCENE 2.0");
    files.edit("muddy", "dusty");
    let held = |name: &str| serde_json::from_str::<Value>(&files.read(name)).unwrap()["state"]["inventory"].clone();
    assert_eq!(files.run("migrate SCENE saves --out wrong --rename item:key=key").exit, 1);
    files.run("migrate SCENE saves --out right --rename item:key=brass");
    files.run("migrate SCENE saves --out again");
    assert_eq!(
        [held("right/later.json"), held("again/later.json")],
        [json!(["brass", "key"]), json!(["brass", "key"])]
    );
    assert_eq!(held("again/shed.save.json"), json!(["brass"]));
}

#[test]
fn stray_keys_are_dropped_by_repair_and_never_by_migration() {
    let files = released();
    let good = files.read("saves/shed.save.json");
    fs::write(&files.slot, good.replace("\"inventory\"", "\"note\": 1, \"by\": [], \"inventory\"")).unwrap();
    assert_eq!(first(&files, "migrate SCENE saves --out new").1["status"], "invalid");
    assert_eq!(files.run("repair SCENE saves/shed.save.json --out fixed.json").exit, 0);
    assert_eq!(files.read("fixed.json"), good);
}

#[test]
fn a_repair_steps_back_and_never_past_a_locked_door() {
    let files = Fixture::new();
    files.change(|scene| {
        let way = |id: &str, to: &str, x: f32| json!({"id": id, "label": id, "rect": [x, 0.0, 0.05, 0.05], "blocked_text": "No.", "text": "Down.", "outcome": {"type": "room", "room": to}});
        let room = |id: &str, hotspots: Value| json!({"id": id, "name": id, "description": "Dark.", "color": [0, 0, 0], "hotspots": hotspots});
        let rooms = scene["rooms"].as_array_mut().unwrap();
        rooms[0]["hotspots"].as_array_mut().unwrap().push(way("stairs", "cellar", 0.0));
        rooms[1]["hotspots"].as_array_mut().unwrap().push(way("hatch", "pit", 0.0));
        rooms.push(room("cellar", json!([way("up", "yard", 0.0), way("slide", "pit", 0.5)])));
        rooms.push(room("pit", json!([way("pace", "pit", 0.0)])));
    });
    files.save_after(&files.slot, "click stairs; click slide");
    let ran = files.run("repair SCENE saves/shed.save.json --out fixed.json");
    assert!(files.read("fixed.json").contains("\"cellar\""), "{}", ran.out);
}

#[test]
fn a_broken_scene_is_json_too() {
    let files = Fixture::with("{");
    let ran = files.run("saves SCENE saves --json");
    assert_eq!((ran.exit, codes(&ran.json())), (1, vec!["cut_short"]));
}

#[test]
fn the_report_on_a_save_that_a_patch_left_stuck_names_the_step_and_reproduces_it() {
    let files = released();
    files.change(move_spade_to_pot);
    let report = files.run("inspect SCENE saves/shed.save.json --report").out;
    assert!(report.contains("They used “Flowerpot” in release 1.0"), "{report}");
    fs::write(files.path("report.txt"), report + "expect item key\nexpect not item spade\n").unwrap();
    assert_eq!(files.run("test SCENE report.txt").exit, 0);
}

#[test]
fn an_unknown_room_is_never_shown_as_the_start_room() {
    let files = released();
    fs::write(&files.slot, files.read("saves/shed.save.json").replacen("\"yard\"", "\"nowhere\"", 1)).unwrap();
    let inspected = files.run("inspect SCENE saves/shed.save.json").out;
    assert!(inspected.contains("nowhere") && inspected.contains("Where is the player? In a room that"), "{inspected}");
    let table = files.run("saves SCENE saves --csv").out;
    assert!(table.contains("nowhere") && !table.contains("The yard"), "{table}");
}

#[test]
fn undoing_a_migration_spares_a_copy_that_has_changed_since() {
    use sceneproof::jobs::migrate::{self, Destination};
    use sceneproof::jobs::project::{self, Options};
    use sceneproof::store::{slots::Store, sources};

    let files = released();
    files.edit("muddy", "dusty");
    let judge = project::open(&files.scene, &Options::default(), &files.home()).unwrap().judge;
    let saves = sources::gather(std::slice::from_ref(&files.slot));
    let mut plan = migrate::plan(&judge, &saves, Destination::Folder(files.path("out")), false, &judge.limits, &|| ());
    let written = migrate::carry_out(&judge, &mut plan, &|| ());
    fs::write(files.path("out/shed.save.json"), "played on").unwrap();
    assert!(migrate::undo(&written, &Store::default(), &judge.scene).is_err());
    assert_eq!(files.read("out/shed.save.json"), "played on");
}
