//! Conversations as text: there and back, and through a file.

use std::collections::BTreeSet;
use std::fs;
use std::sync::Arc;

use crate::fixture::{Fixture, SHED, shed};
use crate::support::for_all;
use fastrand::Rng;
use proptest::prelude::*;
use sceneproof::engine::edit::{Editor, Op, SceneText};
use sceneproof::engine::import;
use sceneproof::engine::scene::draft::{Choice, Condition, Dialogue, Draft, Effect, Item, Node};
use sceneproof::engine::scene::{Kind, Scene};
use sceneproof::engine::screenplay::{Splice, file};

/// Whatever means something in the language, and what editors and terminals trip over.
pub const SIGNS: [&str; 36] = [
    "*",
    "->",
    "-",
    ">",
    "==",
    "//",
    "{",
    "}",
    "{once}",
    "{#1}",
    ":",
    "：",
    "\\",
    "\\n",
    "\\u0041",
    "@record ",
    "@conversation ",
    " ",
    "\u{a0}",
    "\u{3000}",
    "\t",
    "\n",
    "\r",
    "\0",
    "\u{85}",
    "\u{2028}",
    "\u{feff}",
    "\u{202e}",
    "é",
    "鍵",
    "🗝",
    "a",
    "Key",
    "has ",
    "not ",
    "back",
];
const IDS: [&str; 14] =
    ["start", "back", "end", "a", "a_b", "a__b", "_a", "a_", "_", "not", "not_a", "has_a", "key", "1"];

fn any_text(rng: &mut Rng) -> String {
    let mut text: String = (0..rng.usize(1..5)).map(|_| SIGNS[rng.usize(..SIGNS.len())]).collect();
    if text.trim().is_empty() || rng.u8(..4) == 0 {
        text.extend([rng.char(..), 'x']);
    }
    text
}

fn some_ids(rng: &mut Rng, most: usize) -> Vec<&'static str> {
    let mut ids = IDS.to_vec();
    rng.shuffle(&mut ids);
    ids[..rng.usize(1..=most)].to_vec()
}

fn any_choice(id: &str, draft: &Draft, next: Option<&str>, rng: &mut Rng) -> Choice {
    let term = |rng: &mut Rng| match rng.bool() {
        true => (Kind::Item, draft.items[rng.usize(..draft.items.len())].id.clone(), rng.bool()),
        false => (Kind::Flag, draft.flags[rng.usize(..draft.flags.len())].clone(), rng.bool()),
    };
    let terms = |rng: &mut Rng| Vec::from_iter((0..rng.usize(..6).saturating_sub(3)).map(|_| term(rng)));
    Choice {
        id: id.into(),
        text: [any_text(rng).as_str(), "Go on.", "Goodbye."][rng.usize(..3)].into(),
        once: rng.u8(..5) == 0,
        requires: terms(rng).into_iter().map(|(kind, id, on)| Condition::of(kind, id, on)).collect(),
        effects: terms(rng).into_iter().map(|(kind, id, on)| Effect::of(kind, id, on)).collect(),
        next: next.map(Into::into),
    }
}

/// The shed, with awkward flags and items and a conversation of any shape.
fn any_game(seed: u64, most_nodes: usize) -> Draft {
    let rng = &mut Rng::with_seed(seed);
    let mut draft = shed().draft().clone();
    Arc::make_mut(&mut draft.flags).extend(IDS.map(Into::into));
    for id in IDS.into_iter().filter(|id| *id != "key") {
        let name = if rng.bool() { any_text(rng) } else { IDS[rng.usize(..IDS.len())].to_uppercase() };
        Arc::make_mut(&mut draft.items).push(Item { id: id.into(), name: name.into(), description: "A thing.".into() });
    }
    let ids = some_ids(rng, most_nodes);
    let mut nodes = Vec::new();
    for (index, &id) in ids.iter().enumerate() {
        let mut choices = Vec::new();
        for id in some_ids(rng, 4) {
            let next = [None, ids.get(index + 1), ids.get(rng.usize(..ids.len()))][rng.usize(..3)];
            choices.push(any_choice(id, &draft, next.copied(), rng));
        }
        let exit = if rng.bool() { choices.len() - 1 } else { rng.usize(..choices.len()) };
        choices[exit] = Choice { once: false, requires: Vec::new(), next: None, ..choices[exit].clone() };
        nodes.push(Node { id: id.into(), speaker: any_text(rng).into(), text: any_text(rng).into(), choices });
    }
    let start = ids[if rng.bool() { 0 } else { rng.usize(..ids.len()) }].into();
    Arc::make_mut(&mut draft.dialogues).push(Arc::new(Dialogue { id: "any".into(), start, nodes }));
    draft
}

pub fn editor_of(draft: &Draft) -> Editor {
    Editor::new(SceneText { text: "".into(), draft: draft.clone() })
}

fn assert_goes_there_and_back(scene: &Scene) {
    let mut editor = editor_of(scene.draft());
    for index in 0..scene.draft().dialogues.len() {
        let text = editor.text_of(index).unwrap().0.text().to_owned();
        editor.write(index, &[], 0);
        assert!(editor.half_typed().is_empty(), "{text}");
        assert_eq!(editor.draft().dialogues[index], scene.draft().dialogues[index], "{text}");
        editor.write(index, &[Splice::Cut(0..text.len())], 0);
        editor.write(index, &[Splice::Insert(0, text.clone())], 0);
        assert_eq!(editor.draft().dialogues[index], scene.draft().dialogues[index], "{text}");
    }
    let text = file::export(scene.draft());
    let import = import::read(&text, scene, Vec::new).unwrap();
    assert!(import.left_out.is_empty() && import.clashes.is_empty(), "{:?}\n{text}", import.left_out);
    editor.apply(Op::Several(import.ops)).unwrap();
    assert_eq!(editor.draft().validate().unwrap().fingerprint(), scene.fingerprint(), "{text}");
    assert!(editor.whole_log().is_empty());
}

#[test]
fn every_valid_conversation_goes_to_text_and_back_unchanged() {
    for_all(300, (any::<u64>().no_shrink(), 1..=IDS.len()), |(seed, most_nodes)| {
        assert_goes_there_and_back(&any_game(seed, most_nodes).validate().unwrap());
    });
    for name in ["night_ferry", "lowwater", "hotel_meridian"] {
        let text = fs::read_to_string(format!("{}/sample_games/{name}/game.json", env!("CARGO_MANIFEST_DIR"))).unwrap();
        assert_goes_there_and_back(&Scene::parse(&text).unwrap());
    }
}

#[test]
fn rewording_and_reordering_lines_in_any_way_keeps_every_id() {
    let ids = |draft: &Draft| -> BTreeSet<String> {
        let scene = draft.validate().unwrap();
        scene.everything().map(|thing| scene.whole_id(thing)).collect()
    };
    for_all(100, any::<u64>().no_shrink(), |seed| {
        let rng = &mut Rng::with_seed(seed);
        let topics: Vec<String> = (0..5).map(|n| format!("* Ask {n}. {{once}}\n    A: Same.\n    -> back\n")).collect();
        let mut editor = editor_of(shed().draft());
        let text = |editor: &Editor| editor.text_of(0).unwrap().0.text().to_owned();
        editor.write(
            0,
            &[Splice::Delete(0..text(&editor).len()), Splice::Insert(0, format!("A: Hi.\n{}", topics.concat()))],
            0,
        );
        let saved = editor.draft().clone();
        let mut editor = editor_of(&saved);
        for _ in 0..10 {
            let now = text(&editor);
            let starts = Vec::from_iter(now.match_indices("    * ").map(|(at, _)| at).chain([now.len()]));
            let topic = rng.usize(..5);
            let bytes = starts[topic]..starts[topic + 1];
            let words = bytes.start + "    * ".len()..bytes.start + now[bytes.clone()].find(" {").unwrap();
            if rng.bool() {
                editor.write(
                    0,
                    &[Splice::Delete(words.clone()), Splice::Insert(words.start, format!("Ask {}.", rng.u8(..5)))],
                    0,
                );
                continue;
            }
            editor.write(0, &[Splice::Cut(bytes.clone())], 0);
            let rest = text(&editor);
            let places = Vec::from_iter(rest.match_indices("    * ").map(|(at, _)| at).chain([rest.len()]));
            editor.write(0, &[Splice::Insert(places[rng.usize(..5)], now[bytes].to_owned())], 0);
        }
        assert_eq!(ids(editor.draft()), ids(&saved));
        let replies = |draft: &Draft| {
            BTreeSet::from_iter(draft.dialogues[0].nodes[0].choices.iter().map(|it| (it.id.clone(), it.next.clone())))
        };
        assert_eq!(replies(editor.draft()), replies(&saved));
    });
}

/// A game whose conversations have been exported, and then edited by `edit`.
fn exported(edit: impl FnOnce(String) -> String) -> Fixture {
    let files = Fixture::with(SHED);
    fs::copy(&files.scene, files.path("game.json")).unwrap();
    let text = files.run("export game.json --format dialogue").out;
    fs::write(files.path("talk.txt"), edit(text)).unwrap();
    files
}

fn scene_in(files: &Fixture) -> Arc<Scene> {
    Scene::parse(&files.read("game.json")).unwrap()
}

fn change_scene(files: &Fixture, from: &str, to: &str) {
    fs::write(files.path("game.json"), files.read("game.json").replace(from, to)).unwrap();
}

#[test]
fn a_reworded_line_is_a_one_line_change_beside_what_changed_here() {
    let files = exported(|text| text.replace("Where is the key?", "Seen my key?").replace('\n', "\r\n"));
    change_scene(&files, "Try the pot.", "Try the mat.");
    change_scene(&files, "\"asked\"", "\"enquired\"");
    let expected = files.read("game.json").replace("Where is the key?", "Seen my key?");
    for _ in 0..2 {
        assert_eq!((files.run("import game.json talk.txt").exit, files.read("game.json")), (0, expected.clone()));
    }
}

#[test]
fn a_line_that_both_sides_changed_is_left_out_and_the_rest_comes_in() {
    let files = exported(|text| text.replace("Try the pot.", "Look in the pot.").replace("I got in.", "I'm in."));
    change_scene(&files, "Try the pot.", "Try the mat.");
    let ran = files.run("import game.json talk.txt");
    let line = files.read("talk.txt").lines().position(|line| line.contains("Look in")).unwrap() + 1;
    assert!(ran.exit == 1 && ran.out.contains(&format!("talk.txt:{line}:")), "{}", ran.out);
    assert_eq!(files.read("game.json"), SHED.replace("Try the pot.", "Try the mat.").replace("I got in.", "I'm in."));
    assert_eq!(files.run("import game.json talk.txt --overwrite").exit, 0);
    assert!(files.read("game.json").contains("Look in the pot."));
}

#[test]
fn a_line_that_changed_here_is_not_deleted_by_the_file() {
    let files = exported(|text| text.lines().filter(|line| !line.contains("I got in.")).collect::<Vec<_>>().join("\n"));
    change_scene(&files, "I got in.", "I'm in.");
    assert!(files.run("import game.json talk.txt").exit == 1 && files.read("game.json").contains("I'm in."));
}

#[test]
fn lines_flags_and_conversations_are_added_and_a_moved_choice_takes_its_saves_along() {
    let files = exported(|text| {
        let ask = text.lines().find(|line| line.contains("Where is the key?")).unwrap().to_owned();
        let nested = format!("    * Chat.\n      Gardener: Well?\n    {ask}");
        text.replace(&ask, &nested).replace("        Gardener: Try", "            Gardener: Try")
            + "@flag met the boy\n@conversation Boy\nBoy: Hi.\n* Hello. {set met the boy}\n"
    });
    files.save_after(&files.path("old.save.json"), "click gardener; choose ask; choose thanks");
    let ran = files.run("import game.json talk.txt");
    assert_eq!(ran.exit, 0, "{}", ran.out);
    let scene = scene_in(&files);
    assert!(
        scene.find_thing(Kind::Choice, "boy/hi/hello").is_some()
            && scene.find_thing(Kind::Flag, "met_the_boy").is_some()
    );
    assert_eq!((files.run("import game.json talk.txt").exit, scene_in(&files).fingerprint()), (0, scene.fingerprint()));
    assert_eq!(files.run("migrate game.json old.save.json --out new").exit, 0);
    let save: serde_json::Value = serde_json::from_str(&files.read("new/old.save.json")).unwrap();
    let moved = serde_json::json!({"dialogue": "gardener", "node": "well", "choice": "ask"});
    assert!(save["state"]["chosen_choices"].as_array().unwrap().contains(&moved), "{save}");
}

#[test]
fn lines_that_both_sides_add_under_one_id_are_both_kept() {
    let files = exported(|text| text.replace("    * I got in.", "    * Wave {once}\n    * I got in."));
    change_scene(&files, r#"{"id": "bye""#, r#"{"id": "wave", "text": "Wave the spade.", "once": true}, {"id": "bye""#);
    assert_eq!(files.run("import game.json talk.txt").exit, 0);
    let scene = scene_in(&files);
    let text = |id: &str| scene.choice(scene.find(id).unwrap()).text.clone();
    assert_eq!([text("gardener/hello/wave"), text("gardener/hello/wave_2")], ["Wave the spade.", "Wave"]);
}

#[test]
fn a_new_line_does_not_get_an_id_that_a_release_had() {
    let files = exported(|text| text);
    assert_eq!(files.run("release game.json 1.0").exit, 0);
    change_scene(&files, r#""id": "ask""#, r#""id": "enquire""#);
    let text = files.run("export game.json --format dialogue").out;
    fs::write(files.path("talk.txt"), text.replace("    * I got in.", "    * Ask! {once}\n    * I got in.")).unwrap();
    assert_eq!(files.run("import game.json talk.txt").exit, 0);
    assert!(scene_in(&files).find_thing(Kind::Choice, "gardener/hello/ask_2").is_some());
}

#[test]
fn a_copied_line_leaves_its_id_with_the_original() {
    let files = exported(|text| {
        let boast = text.lines().find(|line| line.contains("I got in.")).unwrap().to_owned();
        text.replace(&boast, &format!("{}\n{boast}", boast.replace("I got in.", "Easy.")))
    });
    assert_eq!(files.run("import game.json talk.txt").exit, 0);
    let scene = scene_in(&files);
    let choices = Vec::from_iter(scene.draft().dialogues[0].nodes[0].choices.iter().map(|choice| choice.id.as_str()));
    assert_eq!(choices, ["ask", "easy", "boast", "bye"]);
}

#[test]
fn a_conversation_with_a_mistake_stays_as_it_is_and_the_mistake_has_its_line() {
    let files = exported(|text| text.replace("{set asked}", "{set askd}").replace("Lost", "Need"));
    let ran = files.run("import game.json talk.txt");
    let line = files.read("talk.txt").lines().position(|line| line.contains("askd")).unwrap() + 1;
    assert!(
        ran.exit == 1 && ran.out.contains(&format!("talk.txt:{line}:")) && ran.out.contains("@flag askd"),
        "{}",
        ran.out
    );
    assert_eq!(files.read("game.json"), SHED);
}

#[test]
fn without_its_record_the_file_is_matched_by_its_words_and_says_so() {
    let files = exported(|text| text[..text.find("@record").unwrap()].replace("Where is the key?", "Seen my key?"));
    let ran = files.run("import game.json talk.txt");
    assert!(ran.exit == 0 && ran.out.contains("no check for 1 changed line"), "{}", ran.out);
    assert_eq!(files.read("game.json"), SHED.replace("Where is the key?", "Seen my key?"));
}

#[test]
fn a_damaged_record_and_another_games_file_are_refused() {
    let files = exported(|text| text.replace("@record 78", "@record 7800").replace("Lost", "Need"));
    assert!(files.run("import game.json talk.txt").err.contains("record at the end of the file is damaged"));
    fs::write(
        files.path("talk.txt"),
        file::export(&Draft { game_id: "other".into(), dialogues: Arc::default(), ..shed().draft().clone() }),
    )
    .unwrap();
    assert!(files.run("import game.json talk.txt").err.contains("another game"));
    assert_eq!(files.read("game.json"), SHED);
}
