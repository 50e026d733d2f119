//! Every case that the game's own runtime produced.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use sceneproof::engine::game::{Refusal, State};
use sceneproof::engine::playtest::script::Line;
use sceneproof::engine::problem::{Code, Problem};
use sceneproof::engine::save::{self, Save};
use sceneproof::engine::scene::Scene;
use sceneproof::store::scenes;
use serde_json::Value;

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/conformance")
}

fn cases(file: &str, expected: usize) -> Vec<Value> {
    let text = std::fs::read_to_string(folder().join(file)).unwrap();
    let cases: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(cases.len(), expected);
    cases
}

fn text<'a>(case: &'a Value, key: &str) -> &'a str {
    case[key].as_str().unwrap()
}

fn texts<'a>(case: &'a Value, key: &str) -> Vec<&'a str> {
    case[key].as_array().unwrap().iter().map(|entry| entry.as_str().unwrap()).collect()
}

fn scene_of(case: &Value) -> Arc<Scene> {
    scenes::open(&folder().join(text(case, "scene"))).unwrap().scene
}

fn take(scene: &Scene, state: &mut State, line: &str) -> Result<(), Refusal> {
    let Ok(Some(Line::Move(named))) = Line::parse(line) else { panic!("{line} is no step") };
    state.take(scene, named.step(scene, state)?)
}

fn paths(problems: &[Problem]) -> Vec<String> {
    problems.iter().map(|problem| problem.path.as_ref().unwrap().to_string()).collect()
}

/// Syntax and shape cases fix only the verdict, but we also hold them to the stage that fails.
fn check_stage(name: &str, problems: &[Problem]) -> bool {
    use Code::*;
    let code = problems[0].code;
    match name.split('/').next().unwrap() {
        "syntax" => assert!(matches!(code, NotJson | CutShort | Empty | ByteOrderMark), "{name}: {code}"),
        "shape" => assert_eq!(code, WrongShape, "{name}"),
        _ => return true,
    }
    false
}

#[test]
fn fingerprints_match() {
    for case in cases("fingerprints.jsonl", 7) {
        assert_eq!(scene_of(&case).fingerprint().as_str(), text(&case, "fingerprint"), "{case}");
    }
}

#[test]
fn canonical_bytes_match() {
    for name in ["floats", "full", "minimal", "order", "rounding", "text"] {
        let scene = scenes::open(&folder().join(format!("scenes/{name}.json"))).unwrap().scene;
        let expected = std::fs::read_to_string(folder().join(format!("canonical/{name}.txt"))).unwrap();
        assert_eq!(serde_json::to_string(scene.draft()).unwrap(), expected);
    }
}

#[test]
fn odd_scenes_are_accepted() {
    for case in cases("odd_scenes.jsonl", 18) {
        let scene = Scene::parse(text(&case, "scene_text")).unwrap();
        assert_eq!(scene.fingerprint().as_str(), text(&case, "fingerprint"), "{}", case["name"]);
    }
}

#[test]
fn bad_scenes_are_refused_at_the_same_paths() {
    for case in cases("bad_scenes.jsonl", 176) {
        let name = text(&case, "name");
        let problems = match scenes::read(text(&case, "scene_text").as_bytes(), Path::new("case.json")) {
            Ok(file) => vec![file.notice.expect(name)],
            Err(problems) => problems.into_vec(),
        };
        if check_stage(name, &problems) {
            assert_eq!(paths(&problems), texts(&case, "paths"), "{name}");
            assert!(problems.iter().all(|problem| problem.position.is_some()), "{name}");
        }
    }
}

#[test]
fn plays_give_the_same_save() {
    for case in cases("plays.jsonl", 61) {
        let scene = scene_of(&case);
        let mut state = State::new(&scene);
        texts(&case, "script").iter().for_each(|line| take(&scene, &mut state, line).unwrap());
        assert_eq!(Save::of(&scene, &state).to_text(), text(&case, "save"));
    }
}

#[test]
fn steps_are_refused_for_the_same_reason() {
    for case in cases("refusals.jsonl", 66) {
        let scene = scene_of(&case);
        let mut state = State::new(&scene);
        let refused = texts(&case, "script")
            .iter()
            .enumerate()
            .find_map(|(index, line)| Some((index as u64, take(&scene, &mut state, line).err()?.code().as_str())));
        assert_eq!(refused, Some((case["refused_step"].as_u64().unwrap(), text(&case, "why"))), "{case}");
    }
}

/// The game's indices count the sorted set, and ours point into the file.
fn as_the_game_counts(path: &str, save: &str) -> String {
    let Some((list, index)) = path.strip_suffix(']').and_then(|path| path.rsplit_once('[')) else { return path.into() };
    let save: Value = serde_json::from_str(save).unwrap();
    let key = |entry: &Value| -> Vec<String> {
        let fields = ["room", "hotspot", "dialogue", "node", "choice"].map(|field| &entry[field]);
        [entry].into_iter().chain(fields).filter_map(|field| field.as_str().map(String::from)).collect()
    };
    let entries = save["state"][list.strip_prefix("$.state.").unwrap()].as_array().unwrap();
    let wanted = key(&entries[index.parse::<usize>().unwrap()]);
    format!("{list}[{}]", entries.iter().map(key).collect::<BTreeSet<_>>().range(..wanted).count())
}

/// The game forgets to check this one's version.
const REFUSED_ONLY_HERE: &str = "ok/root_as_array_version_2";

#[test]
fn saves_get_the_same_verdict() {
    for case in cases("saves.jsonl", 154) {
        let (name, save) = (text(&case, "name"), text(&case, "save"));
        let problems = match save::read(save.as_bytes(), &scene_of(&case)) {
            Ok(loaded) => loaded.notice.into_iter().collect(),
            Err(problems) => problems.into_vec(),
        };
        if name == REFUSED_ONLY_HERE {
            assert_eq!(problems[0].code, Code::UnknownVersion);
            continue;
        }
        assert_eq!(problems.is_empty(), case["accepted"], "{name}");
        if !problems.is_empty() && check_stage(name, &problems) {
            let mut found: Vec<String> = paths(&problems).iter().map(|path| as_the_game_counts(path, save)).collect();
            let mut expected = texts(&case, "paths");
            found.sort();
            expected.sort();
            assert_eq!(found, expected, "{name}");
        }
    }
}

#[test]
fn loaded_saves_are_written_the_same() {
    for case in cases("resaves.jsonl", 33).iter().filter(|case| case["name"] != REFUSED_ONLY_HERE) {
        let scene = scene_of(case);
        let state = save::read(text(case, "save").as_bytes(), &scene).unwrap().state;
        assert_eq!(Save::of(&scene, &state).to_text(), text(case, "resaved"), "{}", case["name"]);
    }
}

#[test]
fn points_hit_the_same_hotspot() {
    for case in cases("hits.jsonl", 33) {
        let scene = scene_of(&case);
        let [x, y] = ["x", "y"].map(|key| case[key].as_f64().unwrap() as f32);
        let hit = State::new(&scene).hotspot_at(&scene, x, y);
        assert_eq!(hit.map(|hotspot| scene.id(hotspot).as_str()), case["hotspot"].as_str(), "{case}");
    }
}
