//! Files with a flood of entries or of problems.

use sceneproof::engine::document::MOST_ENTRIES;
use sceneproof::engine::game::State;
use sceneproof::engine::problem::{self, Bounded, Code, Fault, StateField};
use sceneproof::engine::save::{self, Save};
use sceneproof::engine::scene::{MOST_THINGS, Scene};

use crate::fixture::{Fixture, SHED, shed};

const FLOOD: usize = 5 * Bounded::MOST_OF_A_CODE;

fn shed_with_flags(entries: &str) -> String {
    assert!(SHED.contains("\"flags\": ["));
    SHED.replace("\"flags\": [", &format!("\"flags\": [{entries}"))
}

#[test]
fn a_flood_of_scene_problems_is_counted() {
    let files = Fixture::with(&shed_with_flags(&String::from_iter((0..FLOOD).map(|n| format!("\"Bad{n}\",")))));
    let report = files.run("validate SCENE --json").json();
    let problems = report["problems"].as_array().unwrap();
    assert_eq!(problems.len(), Bounded::MOST_OF_A_CODE + 1);
    assert_eq!(problems[Bounded::MOST_OF_A_CODE]["message"], "There are 4,000 more problems of this kind.");
    assert!(files.run("validate SCENE").out.ends_with(": 5,000 problems.\n"));
}

#[test]
fn a_flood_of_unknown_flags_hides_no_other_problem_of_a_save() {
    let scene = shed();
    let mut save = Save::of(&scene, &State::new(&scene));
    save.state.flags = (0..FLOOD).chain(0..FLOOD).map(|n| format!("f{n}").into()).collect();
    save.state.ending = Some("nowhere".into());
    let problems = save::read(save.to_text().as_bytes(), &scene).unwrap_err();

    let [more, unknown_ending, _not_in_room] = &problems[Bounded::MOST_OF_A_CODE..] else { panic!() };
    assert_eq!(more.fault(), Some(&Fault::More { count: FLOOD - Bounded::MOST_OF_A_CODE }));
    assert_eq!(unknown_ending.state_fault().unwrap().field, StateField::Ending);
    assert_eq!(problem::total(&problems), FLOOD + 2);
}

#[test]
fn a_scene_with_too_many_entries_is_refused_before_it_is_parsed() {
    let mut text = shed_with_flags(&"\"a\",".repeat(MOST_ENTRIES));
    text.push_str("not JSON");
    assert_eq!(Scene::parse(&text).unwrap_err().first().code, Code::TooLarge);
}

#[test]
fn a_scene_with_too_many_things_is_refused_before_its_rules_are_checked() {
    let mut draft = shed().draft().clone();
    draft.items = vec![draft.items[0].clone(); MOST_THINGS].into();
    assert_eq!(draft.validate().unwrap_err().first().code, Code::TooLarge);
}
