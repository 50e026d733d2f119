//! A small game for the tests of this module.

use std::sync::Arc;

use serde_json::{Value, json};

use super::{Reading, SaveJudge, Verdict};
use crate::engine::decisions::{Decisions, Release};
use crate::engine::game::State;
use crate::engine::save::Save;
use crate::engine::scene::Scene;

/// The envelope gives the pass that the door needs. The drain takes it for good, and the nest gives a feather.
pub fn tower() -> Arc<Scene> {
    let hotspot = |index: u8, id: &str, rest: Value| {
        let rect = [f32::from(index) / 4.0, 0.0, 0.2, 0.2];
        let mut hotspot = json!({"id": id, "label": id, "rect": rect, "blocked_text": "No.", "text": "Yes."});
        hotspot.as_object_mut().unwrap().extend(rest.as_object().unwrap().clone());
        hotspot
    };
    let with = |kind: &str, item: &str| json!([{"type": kind, "item": item}]);
    let hotspots = [
        hotspot(0, "envelope", json!({"once": true, "effects": with("give_item", "pass")})),
        hotspot(1, "drain", json!({"effects": with("remove_item", "pass")})),
        hotspot(2, "nest", json!({"once": true, "effects": with("give_item", "feather")})),
        hotspot(3, "door", json!({"requires": with("has_item", "pass"), "outcome": {"type": "end", "ending": "out"}})),
    ];
    let item = |id: &str, name: &str| json!({"id": id, "name": name, "description": name});
    let scene = json!({
        "format_version": 1, "game_id": "tower", "title": "A tower", "start_room": "gate",
        "items": [item("pass", "Pass"), item("feather", "Feather")],
        "rooms": [{"id": "gate", "name": "The gate", "description": "Shut.", "color": [0, 0, 0], "hotspots": hotspots}],
        "endings": [{"id": "out", "text": "Out."}],
    });
    Scene::parse(&scene.to_string()).unwrap()
}

pub fn edited(scene: &Scene, from: &str, to: &str) -> Arc<Scene> {
    Scene::parse(&scene.draft().to_text().replace(from, to)).unwrap()
}

pub fn changed(scene: &Scene, change: impl FnOnce(&mut Value)) -> Arc<Scene> {
    let mut json: Value = serde_json::from_str(&scene.draft().to_text()).unwrap();
    change(&mut json);
    Scene::parse(&json.to_string()).unwrap()
}

/// The nest gives the pass instead.
pub fn without_the_envelope(scene: &Scene) -> Arc<Scene> {
    changed(scene, |json| {
        let hotspots = json["rooms"][0]["hotspots"].as_array_mut().unwrap();
        let envelope = hotspots.remove(0);
        hotspots[1]["effects"] = envelope["effects"].clone();
    })
}

pub fn without_the_feather(scene: &Scene) -> Arc<Scene> {
    changed(scene, |json| {
        json["items"].as_array_mut().unwrap().pop();
        json["rooms"][0]["hotspots"].as_array_mut().unwrap().remove(2);
    })
}

/// The releases are named 1, 2 and so on.
pub fn judge_of(scene: &Arc<Scene>, releases: &[Arc<Scene>]) -> SaveJudge {
    let release = |(number, scene): (u32, &Arc<Scene>)| {
        Release::new(number.to_string(), scene.fingerprint().to_string(), String::new())
    };
    let decisions = Decisions { releases: (1..).zip(releases).map(release).collect(), ..Decisions::default() };
    SaveJudge::new(scene.clone(), Arc::new(releases.to_vec()), decisions.into())
}

pub fn save_after(scene: &Scene, clicks: &[&str]) -> String {
    let mut state = State::new(scene);
    for id in clicks {
        let step = state.click_named(scene, id).unwrap();
        state.take(scene, step).unwrap();
    }
    Save::of(scene, &state).to_text()
}

pub fn verdict_on(judge: &SaveJudge, text: &str) -> Verdict {
    Verdict::of(judge, &Reading::of(judge, Ok(text.as_bytes())), &judge.limits)
}
