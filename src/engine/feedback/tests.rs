use std::sync::Arc;
use std::time::Duration;

use super::{Sent, StallEnd, Summary, Tester, Why};
use crate::engine::game::State;
use crate::engine::playtest::recording::{Event, Recording};
use crate::engine::proof::{Limits, Stop};
use crate::engine::scene::{Kind, Scene, Step, Thing};
use crate::engine::upgrade::{History, Project};

const SHED: &str = include_str!("../../../tests/fixtures/shed.json");

fn shed() -> Arc<Scene> {
    Scene::parse(SHED).unwrap()
}

/// The shed, where asking the gardener costs the key.
fn shed_with_a_trap() -> Arc<Scene> {
    let harmless = r#"{"type": "set_flag", "flag": "asked", "value": true}"#;
    Scene::parse(&SHED.replace(harmless, r#"{"type": "remove_item", "item": "key"}"#)).unwrap()
}

fn click(id: &str) -> Event {
    Event::Click(id.into())
}

fn into_the_trap() -> Vec<Event> {
    let choose = |id: &str| Event::Choose(id.into());
    vec![click("yard/pot"), click("yard/gardener"), choose("gardener/hello/ask"), choose("gardener/hint/thanks")]
}

fn recorded(scene: &Scene, pause: u32, events: Vec<Event>) -> Sent {
    let mut recording = Recording::new(scene, "beta");
    for event in events {
        recording.add(recording.seconds() + pause, event);
    }
    Sent { name: "a.json".to_owned(), recording }
}

fn history(today: &Arc<Scene>, older: Vec<Arc<Scene>>) -> History {
    History::new(Project::new(today.clone(), Arc::new(older), Arc::default()))
}

fn tester(scene: &Arc<Scene>, pause: u32, events: Vec<Event>) -> Tester {
    Tester::of(&recorded(scene, pause, events), &history(scene, Vec::new()), &Limits::default())
}

fn stalls(tester: &Tester) -> Vec<(StallEnd, Why)> {
    tester.stalls.iter().map(|stall| (stall.end, stall.why)).collect()
}

fn ask(scene: &Scene) -> Option<Thing> {
    scene.find_thing(Kind::Choice, "gardener/hello/ask")
}

#[test]
fn one_long_pause_is_no_stall_but_minutes_of_trying_or_a_hint_are() {
    let scene = shed();
    let win = ["yard/pot", "yard/door", "inside/rack", "inside/floor"].map(click).to_vec();
    let slow = tester(&scene, 9000, win.clone());
    assert!(slow.has_won && slow.stalls.is_empty());

    let found_the_pot = [(StallEnd::MovedOn(scene.find_thing(Kind::Hotspot, "yard/pot")), Why::Puzzled)];
    let rattling = [vec![Event::Blocked("yard/door".into()); 3], win.clone()].concat();
    assert_eq!(stalls(&tester(&scene, 45, rattling.clone())), found_the_pot);
    assert_eq!(stalls(&tester(&scene, 44, rattling)), []);
    assert_eq!(stalls(&tester(&scene, 1, [vec![Event::Hint(1)], win].concat())), found_the_pot);
}

#[test]
fn whoever_starts_again_at_once_is_listed_only_if_they_were_stuck() {
    let events = [into_the_trap(), vec![Event::New]].concat();
    let gave_up = (StallEnd::GaveUp, Why::Puzzled);
    assert_eq!(stalls(&tester(&shed(), 1, events.clone())), [gave_up]);
    let trap = shed_with_a_trap();
    assert_eq!(stalls(&tester(&trap, 1, events)), [(StallEnd::WentBack, Why::Stuck(ask(&trap))), gave_up]);
}

#[test]
fn a_tester_is_judged_in_the_build_that_they_played_or_not_at_all() {
    let trap = shed_with_a_trap();
    let mended = shed();
    let sent = recorded(&trap, 1, into_the_trap());
    let why = |history: &History, limits: &Limits| Tester::of(&sent, history, limits).stalls[0].why;
    assert_eq!(why(&history(&mended, vec![trap.clone()]), &Limits::default()), Why::Stuck(ask(&mended)));
    assert_eq!(why(&history(&mended, Vec::new()), &Limits::default()), Why::UnknownBuild);
    let no_time = Limits { time: Duration::ZERO, ..Limits::default() };
    assert_eq!(why(&history(&trap, Vec::new()), &no_time), Why::Undecided(Stop::Time));
}

#[test]
fn renames_are_followed_and_a_step_that_is_gone_is_marked() {
    let old = shed();
    let events = vec![Event::Blocked("yard/door".into()), click("yard/pot"), click("yard/door")];
    let sent = recorded(&old, 1, events);
    let renamed = Scene::parse(&SHED.replace("\"pot\"", "\"planter\"").replace("\"door\"", "\"gate\"")).unwrap();
    let followed = Tester::of(&sent, &history(&renamed, vec![old]), &Limits::default());
    assert_eq!((followed.first_break, followed.branch.moments[0].blocked[0].id.as_str()), (None, "yard/gate"));
    let unfollowed = Tester::of(&sent, &history(&renamed, Vec::new()), &Limits::default());
    assert_eq!(unfollowed.first_break.map(|(position, _)| position), Some(2));
}

#[test]
fn a_recording_that_was_tampered_with_proves_nothing() {
    let scene = shed();
    assert_eq!(stalls(&tester(&scene, 1, vec![click("inside/floor")])), [(StallEnd::GaveUp, Why::Unplayable)]);
    let Event::Loaded(mut snapshot) = Event::loaded(&scene, &State::new(&scene)) else { panic!() };
    snapshot.inventory.push("wand".into());
    assert_eq!(stalls(&tester(&scene, 1, vec![Event::Loaded(snapshot)])), [(StallEnd::GaveUp, Why::Unplayable)]);
}

#[test]
fn reopening_the_page_is_only_a_moment_if_the_state_differs() {
    let scene = shed();
    let with_the_key = State::after(&scene, &[Step::Click(scene.find("yard/pot").unwrap())]).unwrap();
    let moments =
        |state: &State| tester(&scene, 1, vec![click("yard/pot"), Event::reopened(&scene, state)]).branch.moments.len();
    assert_eq!([moments(&with_the_key), moments(&State::new(&scene))], [2, 3]);
}

#[test]
fn the_summary_counts_tries_keeps_notes_and_names_only_the_outermost_unfound_things() {
    let scene = shed();
    let blocked = Event::Blocked("yard/door".into());
    let once = tester(&scene, 1, vec![blocked.clone(), click("yard/pot"), Event::Note(" A key! ".to_owned())]);
    assert_eq!(Summary::of(&scene, vec![once.clone()]).tried, []);

    let summary = Summary::of(&scene, vec![once, tester(&scene, 1, vec![blocked; 3])]);
    assert_eq!(summary.tried[0].sentence(&scene), "“Shed door” was blocked 4 times, in 2 recordings.");
    assert_eq!(summary.tried[0].place.tester, 1);
    assert_eq!((summary.notes[0].text.as_str(), summary.notes[0].place.moment), ("A key!", 1));
    let unfound: Vec<String> = summary.unfound.iter().map(|&thing| scene.whole_id(thing)).collect();
    assert_eq!(unfound, ["inside", "yard/gardener", "gardener/hello", "gardener/hint", "treasure"]);
}
