//! Saving and loading real files, and files as people really save them.

mod damage;
mod git_history;
mod git_settings;
mod huge;
mod layout;
mod limits;
mod shared_folders;

use std::fs;

use crate::fixture::{Fixture, SHED, play, shed};
use sceneproof::engine::game::State;
use sceneproof::engine::problem::Code;
use sceneproof::engine::save::Save;
use sceneproof::engine::scene::Scene;
use sceneproof::store::{scenes, slots};
use strum::VariantArray;

#[test]
fn every_code_has_a_sentence_and_is_documented() {
    let reference = include_str!("../../../docs/problems.md");
    for code in Code::VARIANTS {
        let message = code.message();
        assert!(message.starts_with(char::is_uppercase) && message.ends_with('.'), "{code}");
        assert!(
            reference.contains(&format!("| `{code}` | {message} |")),
            "docs/problems.md lacks:\n| `{code}` | {message} |"
        );
    }
}

#[test]
fn each_kind_of_bad_save_has_its_own_code_file_and_field() {
    let (fixture, scene) = (Fixture::new(), shed());
    let good = Save::of(&scene, &play(&scene, "click pot")).to_text();
    let cases: [(Vec<u8>, Code, &str); 11] = [
        (vec![], Code::Empty, "$"),
        (vec![0; 300], Code::ZeroFilled, "$"),
        (good[..90].into(), Code::CutShort, "$"),
        ([&good.as_bytes()[..90], &[0; 50]].concat(), Code::CutShort, "$"),
        ("<html>".into(), Code::NotJson, "$"),
        (SHED.into(), Code::SceneNotSave, "$"),
        (good.replace("\"save_version\": 1", "\"save_version\": 2").into(), Code::UnknownVersion, "$.save_version"),
        (good.replace("\"flags\"", "\"flag\"").into(), Code::WrongShape, "$.state.flag"),
        (good.replace("\"shed\"", "\"hut\"").into(), Code::OtherGame, "$.game_id"),
        (good.replace(scene.fingerprint().short(), "00000000").into(), Code::OtherRevision, "$.scene_fingerprint"),
        (good.replace("\"key\"", "\"zither\", \"key\"").into(), Code::UnknownId, "$.state.inventory[0]"),
    ];
    for (bytes, code, field) in cases {
        fs::write(&fixture.slot, bytes).unwrap();
        let problems = slots::load(&fixture.slot, &scene).unwrap_err();
        let problem = problems.first();
        assert_eq!((problem.code, problem.path.as_ref().unwrap().to_string().as_str()), (code, field));
        assert_eq!(problem.file.as_ref(), Some(&fixture.slot));
    }
}

#[test]
fn what_is_no_readable_file_is_refused_without_reading() {
    let (fixture, scene) = (Fixture::new(), shed());
    let code = |path: &std::path::Path| slots::load(path, &scene).unwrap_err().first().code;
    assert_eq!(code(&fixture.slot), Code::FileMissing);
    assert_eq!(code(fixture.root.path()), Code::NotAFile);
    fs::File::create(&fixture.slot).unwrap().set_len((32 << 20) + 1).unwrap();
    assert_eq!(code(&fixture.slot), Code::TooLarge);
    fs::File::create(&fixture.scene).unwrap().set_len((128 << 20) + 1).unwrap();
    assert_eq!(scenes::open(&fixture.scene).unwrap_err().first().code, Code::TooLarge);
}

#[test]
fn saving_works_in_a_conversation_and_after_an_ending_and_leaves_only_the_slot() {
    let (fixture, scene) = (Fixture::new(), shed());
    for script in ["click gardener; choose ask", "click pot; click door; click rack; click floor"] {
        let state = play(&scene, script);
        slots::save(&fixture.slot, &scene, &state).unwrap();
        assert_eq!(slots::load(&fixture.slot, &scene).unwrap().state, state);
    }
    let entries = fs::read_dir(fixture.path("saves")).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name()).collect();
    names.sort();
    assert_eq!(names, ["shed.save.json", "shed.save.json.bak"]);
}

#[test]
fn saving_refuses_a_missing_folder_and_never_replaces_a_scene() {
    let (fixture, scene) = (Fixture::new(), shed());
    let code = |path: &std::path::Path| slots::save(path, &scene, &State::new(&scene)).unwrap_err().first().code;
    assert_eq!(code(&fixture.path("nowhere/a.json")), Code::FolderMissing);
    assert_eq!(code(fixture.root.path()), Code::NotAFile);
    assert_eq!(code(&fixture.scene), Code::SceneNotSave);
    assert_eq!(fs::read_to_string(&fixture.scene).unwrap(), SHED);
}

#[cfg(unix)]
#[test]
fn saving_writes_through_a_link_and_keeps_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let (fixture, scene) = (Fixture::new(), shed());
    let target = fixture.path("synced.json");
    symlink("../synced.json", &fixture.slot).unwrap();
    slots::save(&fixture.slot, &scene, &State::new(&scene)).unwrap();
    fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
    let state = play(&scene, "click pot");
    slots::save(&fixture.slot, &scene, &state).unwrap();
    assert!(fixture.slot.is_symlink());
    assert_eq!(slots::load(&target, &scene).unwrap().state, state);
    assert_eq!(fs::metadata(&target).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn other_encodings_give_the_clean_result_or_name_the_cause() {
    let (fixture, text) = (Fixture::new(), SHED.replace("muddy", "café"));
    let clean = Scene::parse(&text).unwrap();
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    let open = |bytes: &[u8]| {
        fs::write(&fixture.scene, bytes).unwrap();
        let file = scenes::open(&fixture.scene).map_err(|problems| problems.first().code)?;
        assert_eq!(file.scene.fingerprint(), clean.fingerprint());
        Ok(file.notice.map(|notice| notice.code))
    };
    assert_eq!(open(text.replace('\n', "\r\n").as_bytes()), Ok(None));
    assert_eq!(open(format!("\u{feff}{text}").as_bytes()), Ok(Some(Code::ByteOrderMark)));
    assert_eq!(open(&utf16(&format!("\u{feff}{text}"))), Ok(Some(Code::Utf16)));
    assert_eq!(open(&utf16(SHED)), Err(Code::NotUtf8));
    assert_eq!(open(&text.chars().map(|c| c as u8).collect::<Vec<u8>>()), Err(Code::NotUtf8));
}

#[test]
fn every_rule_problem_has_its_line_column_and_source() {
    let problems =
        Scene::parse(&SHED.replace("\"room\": \"inside\"", "\"room\": \"insde\"").replace("Try the pot.", " "))
            .unwrap_err();
    let places: Vec<_> = problems.iter().map(|problem| problem.position.as_ref().unwrap()).collect();
    assert_eq!(problems[0].message, "This scene has no room “insde”. Did you mean “inside”?");
    assert_eq!((places[0].line, places[0].column, places[0].after.as_str()), (25, 47, "\"insde\"}"));
    assert!(places[1].before.ends_with("\"text\": ") && problems.len() == 2);
}
