//! Slots never lose a save.

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};
use std::sync::Arc;

use crate::fixture::{Fixture, eventually, play, shed};
use sceneproof::engine::problem::{Code, Problem};
use sceneproof::engine::proof::Progress;
use sceneproof::engine::save::seal::{self, Key};
use sceneproof::engine::scene::sha256_hex;
use sceneproof::store::slots::{self, Event, Extras, Job, Queue, Slot, Store};
use sceneproof::store::{disk, saves};

fn extras(name: &str) -> Option<Extras> {
    Some(Extras { name: Some(name.to_owned()), seconds_played: 5, route: Some(vec!["click pot".to_owned()]) })
}

#[test]
fn the_last_ten_versions_and_a_good_backup_are_kept() {
    let (files, scene) = (Fixture::new(), shed());
    let store = Store { home: Some(files.home()), ..Store::default() };
    let save = |script: &str| store.save(&files.slot, &scene, &play(&scene, script), None).unwrap();
    ["click pot", "", "", ""].into_iter().for_each(save);
    let held = |path| saves::open(path, &scene).unwrap().state;
    assert_eq!(
        store.versions(&files.slot).iter().map(|it| held(&it.path)).collect::<Vec<_>>(),
        [play(&scene, ""), play(&scene, "click pot")]
    );
    ["click gardener", "click pot"].repeat(8).into_iter().for_each(save);
    assert_eq!(store.versions(&files.slot).len(), 10);

    let (bak, backup) = (slots::backup_of(&files.slot), play(&scene, "click gardener"));
    fs::write(&files.slot, "{ torn").unwrap();
    assert!(
        store
            .load(&files.slot, &scene)
            .unwrap_err()
            .first()
            .message
            .contains("The backup beside it, shed.save.json.bak, is good.")
    );
    save("");
    assert_eq!(
        (saves::open(&bak, &scene).unwrap().state, disk::kept_copy(&files.slot, b"{ torn").exists()),
        (backup, true)
    );
}

#[test]
fn an_invalidated_save_is_kept_for_good() {
    let files = Fixture::new();
    files.save_after(&files.slot, "click pot");
    let old = fs::read(&files.slot).unwrap();
    files.edit("muddy", "dusty");
    (0..3).for_each(|_| files.save_after(&files.slot, ""));
    assert_eq!(fs::read(disk::kept_copy(&files.slot, &old)).unwrap(), old);
}

#[test]
fn any_name_stays_in_its_folder_and_apart_from_the_others() {
    let (files, scene) = (Fixture::new(), shed());
    let (slot, long) = (Slot::File(files.slot.clone()), "長".repeat(500));
    let names = ["Boss", "boss", "../../up", "CON", "a/b\\c:*?", ".", "Перед финалом", "é", "e\u{301}", &long];
    for name in names {
        Store::default().save(&slot.named(&scene, name), &scene, &play(&scene, ""), extras(name)).unwrap();
    }
    let listed = slots::list(slot.folder()).unwrap();
    let lowercase: std::collections::HashSet<String> =
        listed.iter().map(|it| it.path.to_string_lossy().to_lowercase()).collect();
    assert!(
        lowercase.len() == names.len()
            && names.iter().all(|name| listed.iter().any(|it| it.name.as_deref() == Some(name)))
    );
}

#[test]
fn a_stale_or_damaged_sidecar_costs_only_the_extras() {
    let (files, scene, store) = (Fixture::new(), shed(), Store::default());
    store.save(&files.slot, &scene, &play(&scene, "click pot"), extras("Mine")).unwrap();
    let listed = || slots::list(&files.path("saves")).unwrap();
    assert_eq!(listed()[0].meta.as_ref().unwrap().thumbnail.as_ref().unwrap().room_name, "The yard");
    assert!(store.open(&files.slot).unwrap().route.is_some());

    files.save_after(&files.slot, "");
    assert!(listed()[0].meta.is_none() && store.open(&files.slot).unwrap().route.is_none());
    fs::write(files.path("saves/shed.save.json.meta"), "\0\0").unwrap();
    fs::copy(&files.slot, files.path("saves/shed.save (conflicted copy).json")).unwrap();
    assert!(listed().len() == 2 && store.load(&files.slot, &scene).is_ok());
}

#[test]
fn a_sealed_slot_stays_sealed_and_leaves_no_trace_of_its_state() {
    let (files, scene) = (Fixture::new(), shed());
    let store =
        Store { home: Some(files.home()), key: Some(Key::create(&files.path("key")).unwrap()), ..Store::default() };
    Store { seals: true, ..store.clone() }.save(&files.slot, &scene, &play(&scene, ""), extras("Mine")).unwrap();
    store.save(&files.slot, &scene, &play(&scene, "click pot"), extras("Mine")).unwrap();
    assert!(seal::is_sealed(&fs::read(&files.slot).unwrap()) && store.load(&files.slot, &scene).is_ok());
    assert_eq!(slots::save(&files.slot, &scene, &play(&scene, "")).unwrap_err().first().code, Code::Sealed);
    for file in disk::walk(&files.path("saves")).chain(disk::walk(&files.path("home"))).map(Result::unwrap) {
        let trace = format!("{} {}", disk::file_name(&file), String::from_utf8_lossy(&fs::read(&file).unwrap()));
        assert!(!trace.contains("yard") && !trace.contains("click"), "{trace}");
    }
}

#[test]
fn a_deleted_slot_is_found_and_brought_back_after_a_restart() {
    let files = Fixture::new();
    let scene = shed();
    let start = || Store { home: Some(files.home()), ..Store::default() };
    let renamed = files.path("saves/other.save.json");
    start().save(&files.slot, &scene, &play(&scene, "click pot"), extras("Mine")).unwrap();
    start().rename(&files.slot, &renamed, "Other").unwrap();
    assert_eq!(start().deleted(&files.path("saves")), []);
    let bytes = fs::read(&renamed).unwrap();
    start().delete(&renamed).unwrap();

    let [deleted] = &*start().deleted(&files.path("saves/")) else { panic!() };
    assert_eq!((&deleted.path, deleted.copy.name.as_deref()), (&renamed, Some("Other")));
    fs::write(&renamed, "newer").unwrap();
    assert_eq!(start().bring_back(deleted).unwrap_err().code, Code::FileExists);
    fs::remove_file(&renamed).unwrap();

    start().bring_back(deleted).unwrap();
    let opened = start().open(&renamed).unwrap();
    assert_eq!((opened.bytes, opened.route.unwrap()), (bytes, vec!["click pot".to_owned()]));
    fs::remove_file(&renamed).unwrap();
    assert_eq!(start().deleted(&files.path("saves")), []);
}

#[test]
fn a_slot_that_is_migrated_in_place_keeps_its_timeline_and_so_does_its_original() {
    let files = Fixture::new();
    let scene = shed();
    let store = Store::default();
    files.run("release SCENE 1.0");
    store.save(&files.slot, &scene, &play(&scene, "click pot"), extras("Mine")).unwrap();
    let original = fs::read(&files.slot).unwrap();
    files.edit("\"pot\"", "\"urn\"");
    assert_eq!(files.run("migrate SCENE saves --in-place").exit, 0);

    let migrated = store.open(&files.slot).unwrap();
    assert_eq!((migrated.route, migrated.seconds_played), (Some(vec!["click urn".to_owned()]), 5));
    let listed = slots::list(&files.path("saves")).unwrap().remove(0);
    assert!(listed.meta.unwrap().thumbnail.is_some() && listed.name.unwrap() == "Mine");

    store.put(&files.slot, &scene, &original, &sha256_hex(&migrated.bytes)).unwrap();
    assert_eq!(store.open(&files.slot).unwrap().route.unwrap(), ["click pot"]);
}

#[test]
fn a_migrated_slot_drops_a_timeline_that_no_longer_leads_to_it() {
    let files = Fixture::new();
    let scene = shed();
    files.run("release SCENE 1.0");
    Store::default().save(&files.slot, &scene, &play(&scene, "click pot"), extras("Mine")).unwrap();
    files.change(|scene| {
        let effects = scene["rooms"][0]["hotspots"][0]["effects"].as_array_mut().unwrap();
        effects.push(serde_json::json!({"type": "set_flag", "flag": "asked", "value": true}));
    });
    assert_eq!(files.run("migrate SCENE saves --in-place").exit, 0);
    assert_eq!(Store::default().open(&files.slot).unwrap().route, None);
}

#[test]
fn autosaves_rotate_and_spare_the_last_that_could_be_won() {
    let (files, scene) = (Fixture::new(), shed());
    let (folder, winnable) = (files.path("auto"), play(&scene, "click pot; click door"));
    slots::autosave(&folder, &scene, &winnable, Progress::Winnable).unwrap();
    for script in ["", "click pot"].repeat(10) {
        slots::autosave(&folder, &scene, &play(&scene, script), Progress::Stuck).unwrap();
    }
    let all = slots::autosaves(&folder);
    assert_eq!((all.len(), saves::open(&all[8].path, &scene).unwrap().state), (9, winnable));
}

#[test]
fn the_queue_reports_each_start_and_outcome_and_takes_a_games_own_checks() {
    let (files, scene) = (Fixture::new(), shed());
    let queue = Queue::<()>::new(Store::default(), Arc::new(|| ()));
    queue.save(files.slot.clone(), scene.clone(), play(&scene, ""), None);
    queue.load(files.slot.clone(), |_| Ok(()));
    queue.load(files.slot.clone(), |_| Err(Problem::new(Code::OtherGame, "Not on this account.").into()));
    queue.delete(files.slot.clone());
    queue.save(files.path("missing/slot.json"), scene.clone(), play(&scene, ""), None);
    let mut events = Vec::new();
    eventually("all events", || {
        events.extend(queue.next_event());
        events.len() == 10
    });
    assert!(events.iter().step_by(2).all(|event| matches!(event, Event::Started(..))));
    let [
        _,
        Event::Saved(_),
        _,
        Event::Loaded(..),
        _,
        Event::Failed(Job::Load, ..),
        _,
        Event::Deleted(removed),
        _,
        Event::Failed(Job::Save, _, why),
    ] = &*events
    else {
        panic!("{events:?}");
    };
    assert_eq!((why.first().code, files.slot.exists()), (Code::FolderMissing, false));
    assert!(queue.store.undelete(removed).is_ok() && slots::load(&files.slot, &scene).is_ok());
}

/// `KILLS=1000` runs the long version.
#[test]
fn killing_two_competing_writers_never_damages_the_slot() {
    let (files, scene, mut rng) = (Fixture::new(), shed(), fastrand::Rng::with_seed(1));
    ["", "click pot"].into_iter().for_each(|script| files.save_after(&files.slot, script));
    for _ in 0..std::env::var("KILLS").map_or(12, |count| count.parse().unwrap()) {
        let writers = ["click pot", "click gardener"].map(|step| {
            let mut command = Command::new(env!("CARGO_BIN_EXE_sceneproof"));
            let mut writer = command
                .arg("play")
                .args([&files.scene, &files.slot])
                .stdin(Stdio::piped())
                .stdout(Stdio::null())
                .spawn()
                .unwrap();
            writer
                .stdin
                .as_mut()
                .unwrap()
                .write_all(format!("new\nsave\n{step}\nsave\n").repeat(100).as_bytes())
                .unwrap();
            writer
        });
        for mut writer in writers {
            std::thread::sleep(std::time::Duration::from_micros(rng.u64(..25_000)));
            writer.kill().unwrap();
            writer.wait().unwrap();
        }
        assert!(
            slots::load(&files.slot, &scene).is_ok() && slots::load(&slots::backup_of(&files.slot), &scene).is_ok()
        );
        assert_eq!(slots::list(&files.path("saves")).unwrap().len(), 1);
    }
    assert_eq!(files.run("saves SCENE saves --json").json()["saves"].as_array().unwrap().len(), 1);
}
