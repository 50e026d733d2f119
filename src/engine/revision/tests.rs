//! The rules of pairing, each on a small edit of one scene.

use std::sync::Arc;

use serde_json::{Value, json};

use super::*;
use crate::engine::game::State;
use crate::engine::scene::{Kind, Scene, Step};

fn hotspot(id: &str, text: &str, more: Value) -> Value {
    let mut hotspot = json!({"id": id, "label": id, "rect": [0.0, 0.0, 0.5, 0.5], "blocked_text": "No.", "text": text});
    hotspot.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    hotspot
}

fn inn_json() -> Value {
    let sets = |flag: &str| json!({"effects": [{"type": "set_flag", "flag": flag, "value": true}]});
    let gives = |item: &str| json!({"once": true, "effects": [{"type": "give_item", "item": item}]});
    let opens = |dialogue: &str| json!({"outcome": {"type": "dialogue", "dialogue": dialogue}});
    let bye = json!({"id": "bye", "text": "Goodbye."});
    json!({
        "format_version": 1, "game_id": "inn", "title": "Inn", "start_room": "bar",
        "items": [
            {"id": "key", "name": "Key", "description": "Rusty."},
            {"id": "coin", "name": "Coin", "description": "Gold, and bitten."},
        ],
        "flags": ["told", "read"],
        "rooms": [
            {"id": "bar", "name": "The bar", "description": "Smoky.", "color": [0, 0, 0], "hotspots": [
                hotspot("chest", "A key lies in it.", gives("key")),
                hotspot("landlord", "He points.", sets("told")),
                hotspot("sign", "An arrow.", sets("read")),
                hotspot("pilot", "She nods.", opens("pilot")),
                hotspot("cook", "He grunts.", opens("cook")),
            ]},
            {"id": "loft", "name": "The loft", "description": "Dusty.", "color": [0, 0, 0], "hotspots": [
                hotspot("chest", "Money!", json!({"label": "Trunk", "once": true,
                    "effects": [{"type": "give_item", "item": "coin"}]})),
            ]},
        ],
        "dialogues": [
            {"id": "pilot", "start": "hello", "nodes": [
                {"id": "hello", "speaker": "Pilot", "text": "Ahoy.", "choices": [
                    {"id": "ask", "text": "Any news?", "next": "wreck"}, bye]},
                {"id": "wreck", "speaker": "Pilot", "text": "A ship sank.", "choices": [
                    {"id": "where", "text": "Where?", "once": true}, bye]},
            ]},
            {"id": "cook", "start": "hello", "nodes": [
                {"id": "hello", "speaker": "Cook", "text": "Soup?", "choices": [bye]},
            ]},
        ],
        "endings": [{"id": "away", "text": "Off you go."}],
    })
}

fn edited(edit: impl FnOnce(&mut Value)) -> Arc<Scene> {
    let mut scene = inn_json();
    edit(&mut scene);
    Scene::parse(&scene.to_string()).unwrap()
}

fn inn() -> Arc<Scene> {
    edited(|_| ())
}

fn replaced(pairs: &[(&str, &str)]) -> Arc<Scene> {
    let text = pairs.iter().fold(inn_json().to_string(), |text, (from, to)| text.replace(from, to));
    Scene::parse(&text).unwrap()
}

fn take(list: &mut Value, index: usize) -> Value {
    list.as_array_mut().unwrap().remove(index)
}

fn answer(kind: Kind, old: &str, new: &str) -> Answer {
    Answer { kind, old: old.into(), new: (!new.is_empty()).then(|| new.into()) }
}

fn became(bridge: &Bridge, kind: Kind, id: &str) -> String {
    match bridge.fate(bridge.old().find_thing(kind, id).unwrap()) {
        Fate::Kept(now) => bridge.newer().whole_id(now),
        Fate::Gone => "gone".to_owned(),
        Fate::Unsure(_) => "unsure".to_owned(),
    }
}

fn with_one_flag(id: &str) -> Arc<Scene> {
    let one = format!("\"{id}\"");
    replaced(&[("\"told\",\"read\"", &one), ("\"told\"", &one), ("\"read\"", &one)])
}

fn with_moved_line(edit: impl FnOnce(&mut Value)) -> Bridge {
    let new = edited(|scene| {
        let mut line = take(&mut scene["dialogues"][0]["nodes"], 1);
        take(&mut scene["dialogues"][0]["nodes"][0]["choices"], 0);
        edit(&mut line);
        scene["dialogues"][1]["nodes"].as_array_mut().unwrap().push(line);
    });
    Bridge::new(inn(), new, &[])
}

#[test]
fn a_rename_onto_an_id_that_stays_is_a_merge_and_changes_logic() {
    let bridge = Bridge::new(inn(), with_one_flag("told"), &[answer(Kind::Flag, "read", "told")]);
    assert_eq!([became(&bridge, Kind::Flag, "read"), became(&bridge, Kind::Flag, "told")], ["told"; 2]);
    let diff = bridge.diff();
    assert_eq!(Vec::from_iter(diff.changes.iter().map(|change| change.on_saves)), [SaveEffect::Merge]);
    assert!(diff.changes_logic());
}

#[test]
fn a_merge_is_never_inferred() {
    assert_eq!(became(&Bridge::new(inn(), with_one_flag("told"), &[]), Kind::Flag, "read"), "gone");
}

#[test]
fn several_answers_may_lead_to_one_new_id() {
    let answers = [answer(Kind::Flag, "read", "knows"), answer(Kind::Flag, "told", "knows")];
    let bridge = Bridge::new(inn(), with_one_flag("knows"), &answers);
    assert_eq!([became(&bridge, Kind::Flag, "read"), became(&bridge, Kind::Flag, "told")], ["knows"; 2]);
}

#[test]
fn an_id_whose_thing_is_itself_renamed_is_no_merge() {
    let new = replaced(&[("\"coin\"", "\"gold\""), ("\"key\"", "\"coin\"")]);
    let bridge = Bridge::new(inn(), new, &[answer(Kind::Item, "key", "coin")]);
    assert_eq!([became(&bridge, Kind::Item, "key"), became(&bridge, Kind::Item, "coin")], ["coin", "gold"]);
    let inferred = Vec::from_iter(bridge.diff().changes.iter().map(|change| change.is_inferred));
    assert_eq!(inferred, [false, true]);
}

#[test]
fn merged_rooms_do_not_use_up_the_survivors_one_shot() {
    let new = edited(|scene| drop(take(&mut scene["rooms"], 1)));
    let bridge = Bridge::new(inn(), new, &[answer(Kind::Room, "loft", "bar")]);
    assert_eq!([became(&bridge, Kind::Room, "loft"), became(&bridge, Kind::Room, "bar")], ["bar"; 2]);
    assert_eq!(became(&bridge, Kind::Hotspot, "bar/chest"), "bar/chest");
    assert_eq!(became(&bridge, Kind::Hotspot, "loft/chest"), "gone");
}

#[test]
fn two_answers_for_one_id_settle_nothing() {
    let answers = [answer(Kind::Flag, "read", "told"), answer(Kind::Flag, "read", "")];
    let new = with_one_flag("told");
    assert!(Answer::check_all(&answers, &new).unwrap_err().message.contains("“told” and removed"));
    let bridge = Bridge::new(inn(), new, &answers);
    assert_eq!(became(&bridge, Kind::Flag, "read"), "unsure");
    assert!(bridge.doubts()[0].has_two_answers);
}

#[test]
fn one_answer_in_two_spellings_is_one_answer() {
    let answers = [answer(Kind::Hotspot, "bar/post", "sign"), answer(Kind::Hotspot, "bar/post", "bar/sign")];
    assert_eq!(Answer::check_all(&answers, &inn()), Ok(()));
}

#[test]
fn a_moved_line_is_followed_with_its_choices() {
    let edits: [fn(&mut Value); 3] =
        [|_| (), |line| line["text"] = json!("A ship sank here."), |line| line["id"] = json!("news")];
    for (edit, id) in edits.into_iter().zip(["cook/wreck", "cook/wreck", "cook/news"]) {
        let bridge = with_moved_line(edit);
        assert_eq!(became(&bridge, Kind::Node, "pilot/wreck"), id);
        assert_eq!(became(&bridge, Kind::Choice, "pilot/wreck/where"), format!("{id}/where"));
    }
}

#[test]
fn another_line_with_the_same_id_elsewhere_is_no_move() {
    let bridge = with_moved_line(|line| line["text"] = json!("My kitchen is ruined."));
    assert_eq!(became(&bridge, Kind::Node, "pilot/wreck"), "gone");
}

#[test]
fn a_merge_in_a_revision_between_is_followed() {
    let middle = with_one_flag("told");
    let merge = [answer(Kind::Flag, "read", "told")];
    let leg = |old: &Arc<Scene>, new: &Arc<Scene>| Bridge::new(old.clone(), new.clone(), &merge).into();
    let bridge = Bridge::new(inn(), with_one_flag("knows"), &[]).through(&[Revision::unnamed(middle)], &[], leg);
    assert_eq!(became(&bridge, Kind::Flag, "read"), "knows");
}

#[test]
fn a_renamed_room_touches_the_saves_that_name_it() {
    let old = inn();
    let diff = Bridge::new(old.clone(), replaced(&[("\"bar\"", "\"pub\""), ("\"loft\"", "\"attic\"")]), &[]).diff();
    let touched = |state: &State| Vec::from_iter(diff.changes.iter().map(|change| change.touches(&old, state)));
    let mut state = State::new(&old);
    assert_eq!(touched(&state), [true, false]);
    state.take(&old, Step::Click(old.find("bar/chest").unwrap())).unwrap();
    state.set_place(old.find("loft").unwrap(), None, None);
    assert_eq!(touched(&state), [true, true]);
}
