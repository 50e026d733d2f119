//! `prove` and `cover` through the real program: covered hotspots, and the limits.

use std::fs;

use sceneproof::engine::proof::{LONGEST_ROUTE, MOST_LISTED};
use serde_json::{Value, json};

use crate::fixture::Fixture;

const RUG: &str = include_str!("../cases/under-the-rug/game.json");
const COVERED: &str = "“Trapdoor” (in The hall) lies wholly under “Rug”, so no click can reach it.";

/// One room with a binary counter, whose only win takes two to the power of `bits` steps.
fn counter(bits: u32) -> Fixture {
    let term = |kind: &str, bit: u32, value: bool| json!({"type": kind, "flag": format!("bit{bit}"), "value": value});
    let hotspot = |bit: u32| {
        let mut requires: Vec<Value> = (0..bit).map(|low| term("flag", low, true)).collect();
        let mut effects: Vec<Value> = (0..bit).map(|low| term("set_flag", low, false)).collect();
        let mut outcome = json!({"type": "end", "ending": "win"});
        if bit < bits {
            requires.push(term("flag", bit, false));
            effects.push(term("set_flag", bit, true));
            outcome = json!({"type": "stay"});
        }
        json!({"id": format!("carry{bit}"), "label": "Carry", "rect": [f64::from(bit) / 32.0, 0.0, 0.03, 0.5],
               "text": "Click.", "blocked_text": "No.", "requires": requires, "effects": effects, "outcome": outcome})
    };
    let files = Fixture::with(RUG);
    files.change(|scene| {
        scene["items"] = json!([]);
        scene["flags"] = (0..bits).map(|bit| format!("bit{bit}")).collect();
        scene["rooms"].as_array_mut().unwrap().truncate(1);
        scene["rooms"][0]["hotspots"] = (0..=bits).map(hotspot).collect();
    });
    files
}

#[test]
fn a_game_that_takes_a_covered_hotspot_cannot_be_won() {
    let ran = Fixture::with(RUG).run("prove SCENE --json");
    let report = ran.json();
    assert_eq!((ran.exit, &report["verdict"], &report["complete"]), (1, &json!("dead_end"), &json!(true)));
    assert_eq!((&report["dead_ends"][0]["id"], &report["dead_ends"][0]["route"]), (&json!(null), &json!([])));
    assert!(report["dead_ends"][0]["reason"].as_str().unwrap().contains(COVERED), "{report}");
    // Number keys still reach everything.
    assert_eq!((&report["unreachable"], &report["endings"][0]["reachable"]), (&json!([]), &json!(true)));
}

#[test]
fn the_remedy_for_a_covered_hotspot_works() {
    let files = Fixture::with(RUG);
    files.change(|scene| scene["rooms"][0]["hotspots"].as_array_mut().unwrap().reverse());
    assert_eq!(files.run("prove SCENE").exit, 0);
}

#[test]
fn a_save_is_stuck_above_the_rug_and_winnable_below_it() {
    let files = Fixture::with(RUG);
    files.save_after(&files.path("above.json"), "");
    files.save_after(&files.path("below.json"), "click trapdoor");
    let above = files.run("inspect SCENE above.json --json").json();
    assert_eq!((&above["progress"], &above["hint"]), (&json!("stuck"), &json!(null)));
    assert!(above.to_string().contains(COVERED), "{above}");
    let below = files.run("inspect SCENE below.json --json").json();
    assert_eq!((&below["progress"], &below["origin"]), (&json!("winnable"), &json!("playable")));
}

#[test]
fn a_route_that_is_too_long_is_left_out_and_said_so() {
    let ran = counter(LONGEST_ROUTE.ilog2() + 1).run("prove SCENE --json --time-limit 600");
    let report = ran.json();
    assert_eq!((ran.exit, &report["verdict"], &report["complete"]), (3, &json!("sound"), &json!(false)));
    assert_eq!((&report["endings"][0]["reachable"], &report["endings"][0]["route"]), (&json!(true), &json!(null)));
    assert_eq!(report["caveats"], json!(["Left out as too long to show: 1 route."]));
}

#[test]
fn a_proof_that_a_limit_stops_names_the_limit() {
    let files = counter(20);
    for (option, limit) in [("--time-limit 0", "time"), ("--memory-limit 0", "memory")] {
        let ran = files.run(&format!("prove SCENE --json {option}"));
        assert_eq!((ran.exit, &ran.json()["stopped_by"]), (3, &json!(limit)));
        let ran = files.run(&format!("cover SCENE {option}"));
        assert!(ran.exit == 3 && ran.out.contains(&format!("The {limit} limit")), "{}{}", ran.out, ran.err);
    }
}

#[test]
fn lists_are_bounded_and_the_rest_is_counted() {
    let files = counter(1);
    let mut scene: Value = serde_json::from_str(&fs::read_to_string(&files.scene).unwrap()).unwrap();
    scene["flags"].as_array_mut().unwrap().extend((0..MOST_LISTED + 7).map(|index| json!(format!("unused{index}"))));
    fs::write(&files.scene, scene.to_string()).unwrap();
    let ran = files.run("prove SCENE --json");
    let report = ran.json();
    assert_eq!((ran.exit, &report["verdict"], &report["complete"]), (1, &json!("sound"), &json!(false)));
    assert_eq!(["unreachable", "lints"].map(|list| report[list].as_array().unwrap().len()), [MOST_LISTED; 2]);
    assert_eq!(report["left_out"], json!({"routes": 0, "unreachable": 7, "lints": 7}));
}
