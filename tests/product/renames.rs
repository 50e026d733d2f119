//! Which thing became which.

mod endings;
mod saves;

use std::fs;
use std::path::Path;
use std::sync::Arc;

use crate::fixture::{Fixture, SHED, shed};
use crate::support::Adventure;
use fastrand::Rng;
use sceneproof::engine::edit::{Editor, Op, SceneText, Spot};
use sceneproof::engine::revision::{Bridge, ChangeKind, Fate, Revision};
use sceneproof::engine::scene::{Kind, Scene};

/// A copy of a folder of `tests/cases`, whose scene is `game.json`.
pub fn case(name: &str) -> Fixture {
    let files = Fixture::new();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").join(name);
    for entry in walkdir::WalkDir::new(&folder).into_iter().map(Result::unwrap) {
        let copy = files.root.path().join(entry.path().strip_prefix(&folder).unwrap());
        if entry.file_type().is_dir() {
            fs::create_dir_all(copy).unwrap();
        } else {
            fs::copy(entry.path(), copy).unwrap();
        }
    }
    Fixture { scene: files.path("game.json"), ..files }
}

fn bridge(edits: &[(&str, &str)]) -> Bridge {
    let text = edits.iter().fold(SHED.to_owned(), |text, (from, to)| {
        assert!(text.contains(from), "{from}");
        text.replace(from, to)
    });
    Bridge::new(shed(), Scene::parse(&text).unwrap(), &[])
}

fn became(bridge: &Bridge, kind: Kind, id: &str) -> String {
    match bridge.fate(bridge.old().find_thing(kind, id).unwrap()) {
        Fate::Kept(now) => bridge.newer().whole_id(now),
        Fate::Gone => "gone".to_owned(),
        Fate::Unsure(_) => "unsure".to_owned(),
    }
}

#[test]
fn any_ids_can_be_renamed_at_once() {
    let samples = ["night_ferry", "lowwater", "hotel_meridian"]
        .map(|name| format!("{}/sample_games/{name}/game.json", env!("CARGO_MANIFEST_DIR")));
    let samples = samples.map(|path| sceneproof::store::scenes::open(path.as_ref()).unwrap().scene);
    for (seed, old) in
        (0..12).zip(samples.into_iter().chain([Adventure::new(6, 1).draft().validate().unwrap()]).cycle())
    {
        let (mut editor, mut rng) =
            (Editor::new(SceneText { text: "".into(), draft: old.draft().clone() }), Rng::with_seed(seed));
        for (number, spot) in
            rng.choose_multiple(&old.draft().spots_in(Spot::Game)[1..], 1 + 4 * seed as usize).into_iter().enumerate()
        {
            editor.apply(Op::Rename(*spot, format!("renamed_{number}").into())).unwrap();
        }
        let bridge = Bridge::new(old.clone(), editor.draft().validate().unwrap(), &[]);
        for thing in old.everything() {
            assert_eq!(bridge.fate(thing), Fate::Kept(thing), "seed {seed}: {} {}", thing.kind(), old.whole_id(thing));
        }
        assert!(bridge.diff().changes.iter().all(|change| change.what == ChangeKind::Renamed), "seed {seed}");
    }
}

#[test]
fn a_rename_survives_rewording() {
    let bridge = bridge(&[
        ("\"key\"", "\"brass\""),
        ("Brass key", "Old brass key"),
        ("\"pot\"", "\"planter\""),
        ("A key lay", "It lay"),
    ]);
    assert_eq!(
        [became(&bridge, Kind::Item, "key"), became(&bridge, Kind::Hotspot, "yard/pot")],
        ["brass", "yard/planter"]
    );
}

#[test]
fn ids_that_traded_places_are_a_question() {
    let bridge = bridge(&[("\"key\"", "\"x\""), ("\"spade\"", "\"key\""), ("\"x\"", "\"spade\"")]);
    assert_eq!([became(&bridge, Kind::Item, "key"), became(&bridge, Kind::Item, "spade")], ["unsure"; 2]);
    let question = bridge.question(&bridge.doubts()[0]).message;
    assert!(question.contains("“key”") && question.contains("“spade”"), "{question}");
}

#[test]
fn a_rename_with_two_candidates_is_a_question() {
    let twins =
        r#"{"type": "set_flag", "flag": "one", "value": true}, {"type": "set_flag", "flag": "two", "value": true}"#;
    let bridge = bridge(&[
        (r#"{"type": "set_flag", "flag": "asked", "value": true}"#, twins),
        ("\"asked\"", "\"one\", \"two\""),
    ]);
    assert_eq!(bridge.doubts()[0].candidates.len(), 2);
}

#[test]
fn another_item_in_the_same_role_is_never_handed_over_silently() {
    let bridge =
        bridge(&[("\"key\"", "\"crowbar\""), ("Brass key", "Crowbar"), ("Warm from the sun.", "Bent at one end.")]);
    assert_eq!(became(&bridge, Kind::Item, "key"), "unsure");
}

#[test]
fn an_id_that_another_thing_took_over_is_followed() {
    let bridge = bridge(&[("\"spade\"", "\"shovel\""), ("\"key\"", "\"spade\"")]);
    assert_eq!([became(&bridge, Kind::Item, "key"), became(&bridge, Kind::Item, "spade")], ["spade", "shovel"]);
}

#[test]
fn a_rename_and_a_rewrite_are_followed_through_the_revision_between() {
    let renamed = SHED.replace("\"hint\"", "\"clue\"");
    let rewritten = renamed
        .replace("Try the pot.", "Gardeners hide things low.")
        .replace("\"ask\"", "\"beg\"")
        .replace("Where is the key?", "Help me!");
    let [middle, last]: [Arc<Scene>; 2] = [&renamed, &rewritten].map(|text| Scene::parse(text).unwrap());
    let direct = Bridge::new(shed(), last, &[]);
    assert_eq!(became(&direct, Kind::Node, "gardener/hint"), "gone");
    let through =
        direct.through(&[Revision::unnamed(middle)], &[], |old, new| Bridge::new(old.clone(), new.clone(), &[]).into());
    assert_eq!(became(&through, Kind::Node, "gardener/hint"), "gardener/clue");
}

#[test]
fn reordering_is_layout_and_a_new_first_line_is_the_dialogues_logic() {
    let diff = bridge(&[
        ("[\"asked\", \"unlocked\"]", "[\"unlocked\", \"asked\"]"),
        ("\"start\": \"hello\"", "\"start\": \"hint\""),
    ])
    .diff();
    let changes: Vec<_> = diff.changes.iter().map(|change| (change.what, change.kind())).collect();
    assert_eq!(changes, [(ChangeKind::Logic, "dialogue"), (ChangeKind::Layout, "game")]);
}

#[test]
fn each_change_has_its_class_and_text_differs_by_words() {
    let diff = bridge(&[
        ("A muddy yard.", "A dusty yard."),
        ("[0.05, 0.6,", "[0.06, 0.6,"),
        (
            "\"once\": true,\n          \"blocked_text\": \"Not now.\", \"text\": \"You take",
            "\"blocked_text\": \"Not now.\", \"text\": \"You take",
        ),
    ])
    .diff();
    let changes: Vec<_> = diff.changes.iter().map(|change| (change.what, &*change.id)).collect();
    assert_eq!(
        changes,
        [(ChangeKind::Logic, "inside/rack"), (ChangeKind::Text, "yard"), (ChangeKind::Layout, "yard/pot")]
    );
    assert_eq!(
        format!("{:?}", diff.changes[1].details[0].pieces()),
        r#"[Same("A "), Removed("muddy"), Added("dusty"), Same(" yard.")]"#
    );
}

#[test]
fn a_new_hotspot_that_gives_the_same_item_is_no_rename() {
    let edits = [
        ("\"rack\"", "\"ghost\""),
        ("Tool rack", "Ghost"),
        ("You take the spade.", "It hands one over."),
        ("0.1, 0.3, 0.4", "0.2, 0.3, 0.4"),
    ];
    assert_eq!(became(&bridge(&edits), Kind::Hotspot, "inside/rack"), "gone");
}

#[test]
fn an_item_with_another_name_is_a_question_even_if_its_description_is_similar() {
    let edits = [("\"spade\"", "\"bone\""), ("Spade", "Old bone"), ("some digging", "some gnawing")];
    assert_eq!(became(&bridge(&edits), Kind::Item, "spade"), "unsure");
}

#[test]
fn a_flag_can_be_renamed_and_gain_uses() {
    let mut scene: serde_json::Value = serde_json::from_str(&SHED.replace("\"asked\"", "\"curious\"")).unwrap();
    for hotspot in scene["rooms"][1]["hotspots"].as_array_mut().unwrap() {
        hotspot["requires"] = serde_json::json!([{"type": "flag", "flag": "curious", "value": true}]);
    }
    let bridge = Bridge::new(shed(), Scene::parse(&scene.to_string()).unwrap(), &[]);
    assert_eq!(became(&bridge, Kind::Flag, "asked"), "curious");
}
