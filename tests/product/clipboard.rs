//! Cutting, pasting and moving, the one-step makers, and the remedies for broken rules.

use std::fs;

use crate::fixture::{Fixture, SHED, play};
use fastrand::Rng;
use sceneproof::engine::edit::{Clipping, Editor, Op, Recipe, SceneText, Selecting, Spot, rescript, starter_game};
use sceneproof::engine::revision::UpgradeRule;
use sceneproof::engine::scene::draft::{Outcome, Rect};
use sceneproof::engine::scene::{Draft, Kind};
use sceneproof::jobs::editing::Saving;

fn editor(text: &str) -> Editor {
    Editor::new(SceneText { text: text.into(), draft: Draft::parse(text).unwrap() })
}

fn through_the_clipboard(clipping: &Clipping) -> Clipping {
    Clipping::parse(&clipping.to_text()).unwrap()
}

fn cut(editor: &mut Editor, spots: &[Spot]) -> Clipping {
    let clipping = through_the_clipboard(&editor.draft().cut(spots));
    editor.apply(Op::delete_all(spots)).unwrap();
    clipping
}

fn save(files: &Fixture, editor: &Editor) {
    let saving = Saving::of(editor);
    saving.save(&files.scene).unwrap();
    saving.follow_renames(&files.scene, None).unwrap();
}

#[test]
fn a_cut_thing_pasted_back_leaves_the_game_as_it_was() {
    for (spot, at) in [
        (Spot::Room(1), Spot::Room(0)),
        (Spot::Hotspot(0, 2), Spot::Room(0)),
        (Spot::Dialogue(0), Spot::Game),
        (Spot::Node(0, 1), Spot::Node(0, 0)),
        (Spot::Choice(0, 0, 1), Spot::Choice(0, 0, 0)),
    ] {
        let mut editor = editor(SHED);
        let whole_id = editor.draft().whole_id_at(spot);
        let clipping = cut(&mut editor, &[spot]);
        assert_eq!(editor.unsaved_log().follow(spot.kind().unwrap(), &whole_id), None);
        editor.select(at);
        editor.paste(&clipping).unwrap();
        assert!(!editor.is_dirty(), "{spot:?}");
        assert_eq!(editor.unsaved_log().follow(spot.kind().unwrap(), &whole_id), Some(whole_id.clone()));

        editor.paste(&clipping).unwrap();
        assert!(editor.draft().validate().is_ok());
        assert_eq!(
            editor.unsaved_log().follow(spot.kind().unwrap(), &whole_id),
            Some(whole_id),
            "the second is a copy"
        );
    }
}

#[test]
fn a_moved_start_stays_the_start() {
    let mut editor = editor(SHED);
    editor.apply(Op::MoveTo(vec![Spot::Room(0)], Spot::Room(1))).unwrap();
    let before = &editor.source().draft;
    assert_eq!(*editor.draft().rooms, [before.rooms[1].clone(), before.rooms[0].clone()]);
    assert_eq!(editor.draft().start_room, "yard");
}

#[test]
fn saves_playthroughs_and_rules_follow_a_move() {
    let files = Fixture::new();
    fs::create_dir(files.path("my gäme/playthroughs")).unwrap();
    let script = "click pot\nclick door\nclick rack\nexpect hotspot inside/rack\n1\nexpect ending treasure\n";
    fs::write(files.path("my gäme/playthroughs/win.txt"), script).unwrap();
    files.save_after(&files.slot, "click pot; click door; click rack");
    assert_eq!(files.run("release SCENE 1.0").exit, 0);

    let mut editor = editor(SHED);
    editor.apply(Op::MoveTo(vec![Spot::Hotspot(1, 0)], Spot::Room(0))).unwrap();
    // With nothing left to know it by, only the record of the move can say what it was.
    let moved = editor.selection();
    editor.apply(Op::Rename(moved, "barrow".into())).unwrap();
    for (field, _) in editor.source().draft.clone().texts(Spot::Hotspot(1, 0)) {
        editor.apply(Op::SetText(moved, field, "Something else".into())).unwrap();
    }
    save(&files, &editor);

    assert_eq!(
        files.read("my gäme/playthroughs/win.txt"),
        "click pot\nclick door\nclick out\nclick barrow\nexpect hotspot yard/barrow\nclick door\n1\nexpect ending treasure\n"
    );
    assert_eq!(files.run("test SCENE").exit, 0);
    assert_eq!(files.run("migrate SCENE saves --out migrated").exit, 0);
    let state = serde_json::from_str::<serde_json::Value>(&files.read("migrated/shed.save.json")).unwrap();
    assert_eq!(state["state"]["used_hotspots"][0], serde_json::json!({"room": "yard", "hotspot": "barrow"}));

    let rule = |then: &str| UpgradeRule { conditions: Vec::new(), actions: vec![then.parse().unwrap()] };
    let rules = editor.unsaved_log().rules_after("", vec![rule("hotspot inside/rack")]);
    assert_eq!(rules, [rule("hotspot yard/barrow")]);
}

#[test]
fn a_number_in_a_playthrough_becomes_an_id_once_a_move_has_changed_it() {
    let mut editor = editor(SHED);
    editor.apply(Op::MoveTo(vec![Spot::Hotspot(0, 0)], Spot::Room(1))).unwrap();
    let [old, new] = [&editor.source().draft, editor.draft()].map(|draft| draft.validate().unwrap());
    assert_eq!(rescript("3\r\n1\r\n", &old, Some(&new), &editor.unsaved_log()), "click gardener\r\n1\r\n");
}

#[test]
fn a_line_moved_to_another_conversation_takes_the_record_of_its_choices_along() {
    let mut editor = editor(SHED);
    editor.apply(Op::Make(Spot::Room(0), Recipe::Conversation { speaker: "Crow".to_owned() })).unwrap();
    editor.apply(Op::MoveTo(vec![Spot::Node(0, 1)], Spot::Dialogue(1))).unwrap();
    assert!(editor.draft().validate().is_ok());
    assert_eq!(editor.unsaved_log().follow(Kind::Choice, "gardener/hint/thanks").unwrap(), "crow/hint/thanks");
    editor.undo();
    assert!(editor.unsaved_log().is_empty());
}

#[test]
fn another_game_gets_what_the_pasted_things_need_and_only_once() {
    let shed = editor(SHED);
    let yard =
        through_the_clipboard(&shed.draft().copy(&[Spot::Hotspot(0, 0), Spot::Hotspot(0, 1), Spot::Hotspot(0, 2)]));
    let floor = through_the_clipboard(&shed.draft().copy(&[Spot::Hotspot(1, 1)]));
    let mut other = editor(&starter_game("tower"));
    other.select(Spot::Room(0));
    let pasted = other.paste(&yard).unwrap();
    assert_eq!(
        pasted.sentence(other.draft()),
        "Pasted 3 hotspots, with the conversation “Gardener”, the item “Brass key”, the flag “asked” and the flag \
         “unlocked”. 1 door led to a room that isn't here, and will lead nowhere."
    );
    assert_eq!(other.all_selected(), pasted.spots);
    assert_eq!(other.paste(&floor).unwrap().brought, [Spot::Item(2), Spot::Ending(1)]);
    assert_eq!(other.paste(&yard).unwrap().brought, []);

    // The starter's own key is another item, so the pot must not open its door.
    let scene = other.draft().validate().unwrap();
    let state = play(&scene, "click pot; click door_2; click gardener; choose boast");
    let holds = |item| state.has(&scene, scene.find_thing(Kind::Item, item).unwrap());
    assert!(holds("key_2") && !holds("key"));
}

#[test]
fn copied_lines_lead_to_each_other_and_not_to_their_originals() {
    let mut editor = editor(SHED);
    editor.select(Spot::Dialogue(0));
    editor.select_more(Selecting::All);
    editor.paste(&editor.draft().copy(&editor.all_selected())).unwrap();
    let nodes = &editor.draft().dialogues[0].nodes;
    assert_eq!([0, 2].map(|node| nodes[node].choices[0].next.clone().unwrap()), ["hint", "hint_2"]);
}

#[test]
fn any_paste_or_move_keeps_every_id_known_and_is_one_step_to_undo() {
    let source = editor(SHED).draft().clone();
    for seed in 0..300 {
        let mut rng = Rng::with_seed(seed);
        let mut editor = editor(&if rng.bool() { SHED.to_owned() } else { starter_game("tower") });
        for _ in 0..6 {
            let before = editor.draft().clone();
            let [from, to] = [(); 2].map(|()| rng.choice(before.spots_in(Spot::Game)).unwrap());
            editor.select(to);
            let version = editor.version();
            let outcome = match rng.u8(..3) {
                0 => editor.apply(Op::MoveTo(vec![from], to)),
                1 => editor.paste(&before.copy(&[from])).map(drop),
                _ => editor.paste(&source.copy(&[rng.choice(source.spots_in(Spot::Game)).unwrap()])).map(drop),
            };
            assert!(outcome.is_ok() || *editor.draft() == before, "seed {seed}");
            // Taking out a line's only exit, or a conversation's only line, does leave something to fix.
            for problem in editor.draft().validate().err().iter().flat_map(|problems| problems.iter()) {
                let path = problem.path.as_ref().unwrap().to_string();
                assert!(path.ends_with(".choices") || path.ends_with(".start"), "seed {seed}: {problem}");
            }
            if editor.version() != version {
                editor.undo();
                assert_eq!(*editor.draft(), before, "seed {seed}");
                editor.redo();
            }
        }
    }
}

#[test]
fn each_recipe_makes_a_puzzle_that_can_be_played() {
    let mut editor = editor(&starter_game("tower"));
    let name = str::to_owned;
    for recipe in [
        Recipe::Door { to: name("Cellar") },
        Recipe::Pickup { item: name("A stick") },
        Recipe::Combination { first: name("a stick"), second: name("String"), result: name("Fishing rod") },
        Recipe::LockedDoor { to: name("cellar"), key: name("Fishing rod") },
        Recipe::LockedDoor { to: name("Attic"), key: name("Iron key") },
        Recipe::Conversation { speaker: name("Porter") },
    ] {
        editor.apply(Op::Make(Spot::Room(0), recipe)).unwrap();
    }
    let draft = editor.draft();
    let scene = draft.validate().unwrap();
    let script = "click a_stick; click string; click make_the_fishing_rod; click to_cellar; click to_the_hall; \
                  click iron_key; click to_attic; click to_the_hall; click porter; choose leave";
    let state = play(&scene, script);
    let held: Vec<String> =
        scene.things(Kind::Item).filter(|&it| state.has(&scene, it)).map(|it| scene.whole_id(it)).collect();
    assert_eq!(held, ["fishing_rod", "iron_key"]);

    let hall = &draft.rooms[0].hotspots;
    assert_eq!(hall[3].text, "You pick up the stick.");
    let doors: Vec<_> = hall.iter().filter(|it| matches!(it.outcome, Outcome::Room { .. })).collect();
    assert!(doors.len() == 2 && doors.iter().all(|door| door.requires.len() == 1), "no way leads around a lock");
    assert!(editor.apply(Op::Make(Spot::Room(0), Recipe::Door { to: name("The Hall") })).is_err());
}

#[test]
fn new_hotspots_touch_no_other_while_there_is_room() {
    let mut editor = editor(SHED);
    editor.apply(Op::Duplicate(Spot::Hotspot(0, 0))).unwrap();
    for _ in 0..12 {
        editor.apply(Op::Add(Spot::Room(0), Kind::Hotspot, "Weed".to_owned())).unwrap();
    }
    let overlap = |one: Rect, other: Rect| {
        let ([left, top, right, bottom], other) = (one.edges(), other.edges());
        left < other[2] && other[0] < right && top < other[3] && other[1] < bottom
    };
    let hotspots = &editor.draft().rooms[0].hotspots;
    for (index, hotspot) in hotspots.iter().enumerate() {
        assert!(hotspots[..index].iter().all(|other| !overlap(hotspot.rect, other.rect)), "{index}");
    }
}

#[test]
fn the_remedies_make_every_well_shaped_scene_valid() {
    let cases = include_str!("../conformance/bad_scenes.jsonl").lines();
    let texts = cases.filter_map(|line| {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        case.as_object()
            .unwrap()
            .values()
            .find_map(|it| it.as_str().filter(|text| Draft::parse(text).is_ok()))
            .map(str::to_owned)
    });
    let mut fixed = 0;
    for text in texts {
        let mut editor = editor(&text);
        if editor.draft().format_version != 1 {
            continue;
        }
        for round in 0.. {
            let Err(problems) = editor.draft().validate() else { break };
            assert!(round < 100, "{}", problems.first());
            let remedy = editor.draft().remedy(problems.first()).unwrap_or_else(|| panic!("{}", problems.first()));
            editor.apply(remedy.op).unwrap();
        }
        fixed += 1;
    }
    assert!(fixed > 40, "{fixed}");
}

#[test]
fn prove_notes_the_placeholders_that_a_player_can_see() {
    let files = Fixture::new();
    let mut editor = editor(SHED);
    editor.apply(Op::Add(Spot::Room(0), Kind::Hotspot, "Weed".to_owned())).unwrap();
    editor.apply(Op::Add(Spot::Game, Kind::Room, "Nowhere".to_owned())).unwrap();
    save(&files, &editor);
    let report = files.run("prove SCENE --json").json();
    let notes: Vec<_> =
        report["lints"].as_array().unwrap().iter().filter(|it| it["code"] == "placeholder_text").collect();
    assert_eq!(notes.len(), 1, "neither a blocked text without a condition, nor a room that nothing leads to");
    assert_eq!(notes[0]["message"], "The text of the hotspot “Weed” is still “Nothing happens.”.");
    assert_eq!(notes[0]["path"], "$.rooms[0].hotspots[3].text");
}
