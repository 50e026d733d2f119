//! The editor's library: operations, undo, merging, and keeping the file's layout.

use std::fs;

use crate::fixture::{Fixture, SHED};
use fastrand::Rng;
use sceneproof::engine::decisions::Decisions;
use sceneproof::engine::edit::{Editor, Field, Keep, Logic, Op, Recipe, SceneText, Spot, splice};
use sceneproof::engine::problem::Code;
use sceneproof::engine::proof::Finding;
use sceneproof::engine::scene::draft::{Condition, Effect, Outcome, Rect};
use sceneproof::engine::scene::{Draft, Kind};
use sceneproof::jobs::editing::{Layout, Saving};
use sceneproof::store::project::Folder;

fn source(text: &str) -> SceneText {
    SceneText { text: text.into(), draft: Draft::parse(text).unwrap() }
}

/// Any operation, on anything.
pub fn any_op(draft: &Draft, rng: &mut Rng) -> Op {
    let spots = draft.spots_in(Spot::Game);
    let (spot, other) = (spots[rng.usize(..spots.len())], spots[rng.usize(..spots.len())]);
    let (kind, id) = (other.kind().unwrap_or(Kind::Flag), draft.id_at(other).unwrap().clone());
    let text = ["", "Plain", "\"é\\\n\u{1}😀", "a, b: [c]"][rng.usize(..4)];
    match rng.u8(..15) {
        0 => Op::SetText(spot, rng.choice(draft.texts(spot)).map_or(Field::Text, |(field, _)| field), text.into()),
        1 => Op::SetRect(spot, Rect(std::array::from_fn(|_| rng.f32()))),
        2 => Op::SetColor(spot, [rng.u8(..); 3]),
        3 => Op::SetLogic(
            spot,
            Logic {
                once: rng.bool(),
                requires: vec![Condition::of(kind, id.clone(), true); rng.usize(..3)],
                effects: vec![Effect::of(kind, id, rng.bool()); rng.usize(..2)],
            },
        ),
        4 => Op::SetOutcome(spot, if rng.bool() { Outcome::of(kind, id) } else { Outcome::default() }),
        5 => Op::SetNext(spot, rng.bool().then_some(id)),
        6 => Op::Add(other.owner(), kind, text.to_owned()),
        7 => Op::Duplicate(spot),
        8 => Op::Delete(spot),
        9 => Op::Move(spot, rng.usize(..3)),
        10 => Op::Rename(spot, format!("id_{}", rng.u8(..)).into()),
        11 => Op::Link(spot, None),
        12 => Op::MoveTo(vec![spot], other),
        13 => Op::Make(spot, Recipe::LockedDoor { to: id.to_string(), key: text.to_owned() }),
        _ => Op::Door(spot, other),
    }
}

/// The shed as different tools would write it, each with a mark that only its own text has.
pub fn layouts() -> [String; 5] {
    let sorted: serde_json::Value = serde_json::from_str(SHED).unwrap();
    let tabbed = serde_json::to_string_pretty(&sorted).unwrap().replace("  ", "\t").replace('\n', "\r\n");
    let as_array = SHED.replace(
        r#"{"id": "key", "name": "Brass key", "description": "Warm from the sun."}"#,
        r#"["key", "Brass key", "Warm."]"#,
    );
    let commas_first = sorted.to_string().replace(",\"", "\n,\"").replace(",{", "\n,{");
    [SHED.to_owned(), sorted.to_string(), tabbed, as_array, commas_first].map(|text| format!("\n\n{text}"))
}

#[test]
fn any_edits_are_spliced_in_and_can_be_undone() {
    for (seed, text) in (0..240).zip(layouts().iter().cycle()) {
        let (mut editor, mut rng) = (Editor::new(source(text)), Rng::with_seed(seed));
        (0..rng.usize(..12)).for_each(|_| drop(editor.apply(any_op(editor.draft(), &mut rng))));
        let spliced = splice(text, &editor.source().draft, editor.draft()).unwrap();
        assert!(spliced.starts_with("\n\n") && Draft::parse(&spliced).unwrap() == *editor.draft(), "seed {seed}");
        assert!(!text.contains('\r') || !spliced[2..].replace("\r\n", "").contains('\n'), "seed {seed}");
        while editor.can_undo() {
            editor.undo();
        }
        assert!(
            !editor.is_dirty() && splice(text, &editor.source().draft, editor.draft()).unwrap() == *text,
            "seed {seed}"
        );
    }
}

#[test]
fn a_one_word_edit_changes_only_that_word_and_defaults_stay_out() {
    for text in layouts() {
        let mut editor = Editor::new(source(&text));
        editor.apply(Op::SetText(Spot::Room(0), Field::Description, "A dusty yard.".into())).unwrap();
        assert_eq!(splice(&text, &editor.source().draft, editor.draft()).unwrap(), text.replace("muddy", "dusty"));
        editor.apply(Op::Add(Spot::Room(1), Kind::Hotspot, "Cobweb".to_owned())).unwrap();
        assert_eq!(splice(&text, &editor.source().draft, editor.draft()).unwrap().matches("\"once\"").count(), 3);
    }
}

#[test]
fn structural_edits_keep_a_scene_valid() {
    let draft = source(SHED).draft;
    for spot in draft.spots_in(Spot::Game) {
        let adds = spot.holds().iter().map(|&kind| Op::Add(spot, kind, "Ünï!".to_owned()));
        let is_needed = matches!(spot, Spot::Ending(_) | Spot::Choice(0, 0, 2) | Spot::Choice(0, 1, 0));
        let ops = [Op::Rename(spot, "new_id".into()), Op::Duplicate(spot), Op::Link(spot, None)];
        for op in adds.chain(ops).chain((!is_needed).then_some(Op::Delete(spot))) {
            let mut editor = Editor::new(source(SHED));
            editor.apply(op.clone()).unwrap();
            assert!(editor.draft().validate().is_ok(), "{op:?}");
        }
    }
}

#[test]
fn a_typed_phrase_is_one_step_and_a_new_things_id_follows_its_name() {
    let mut editor = Editor::new(source(SHED));
    editor.apply(Op::Draw(Spot::Room(0), Rect([0.1; 4]))).unwrap();
    let spot = editor.selection();
    ["O", "Old", "Old well"]
        .into_iter()
        .for_each(|label| editor.apply(Op::SetText(spot, Field::Label, label.into())).unwrap());
    assert_eq!(editor.draft().whole_id_at(spot), "yard/old_well");
    editor.undo();
    assert_eq!(editor.draft().name_at(spot), "New hotspot");
    assert!(std::sync::Arc::ptr_eq(&editor.draft().rooms[1], &editor.source().draft.rooms[1]));
    editor.apply(Op::SetText(Spot::Hotspot(0, 2), Field::Label, "Groundskeeper".into())).unwrap();
    assert_eq!(editor.draft().whole_id_at(Spot::Hotspot(0, 2)), "yard/gardener");
}

#[test]
fn edits_that_dont_touch_merge_and_those_that_do_are_asked_about() {
    let mut editor = Editor::new(source(SHED));
    editor.apply(Op::SetText(Spot::Room(0), Field::Description, "Mine.".into())).unwrap();
    editor.apply(Op::Add(Spot::Game, Kind::Flag, "mine".to_owned())).unwrap();
    let theirs = SHED.replace("The yard", "Their yard").replace("[\"asked\",", "[\"theirs\", \"asked\",");
    editor.take_in(source(&theirs));
    let room = |editor: &Editor| format!("{} {}", editor.draft().rooms[0].name, editor.draft().rooms[0].description);
    assert_eq!(
        (&*room(&editor), editor.draft().flags.join(" ")),
        ("Their yard Mine.", "theirs asked unlocked mine".to_owned())
    );

    editor.take_in(source(&theirs.replace("A muddy yard.", "Theirs.")));
    assert_eq!((&*editor.clashes()[0].place, &*room(&editor)), ("rooms › yard › description", "Their yard Mine."));
    editor.settle(&[Keep::Theirs]);
    assert!(room(&editor) == "Their yard Theirs." && editor.clashes().is_empty() && editor.is_dirty());
}

#[test]
fn clashes_wait_for_the_end_of_typing_and_one_that_nobody_was_asked_about_costs_no_edit() {
    let typed_into_a_second_clash = || {
        let mut editor = Editor::new(source(SHED));
        editor.apply(describe("Mine.")).unwrap();
        editor.take_in(source(&SHED.replace("A muddy yard.", "Theirs.").replace("The yard", "The yard!")));
        for name in ["The yard!", "The yard!?"] {
            editor.apply(Op::SetText(Spot::Room(0), Field::Name, name.into())).unwrap();
        }
        editor
    };
    let mut editor = typed_into_a_second_clash();
    assert_eq!(editor.clashes().len(), 1);
    editor.end_gesture();
    assert_eq!(editor.clashes().len(), 2);

    let mut editor = typed_into_a_second_clash();
    editor.settle(&[Keep::Theirs]);
    let room = &editor.draft().rooms[0];
    assert_eq!([&room.name, &room.description], ["The yard!?", "Theirs."]);
}

fn describe(text: &str) -> Op {
    Op::SetText(Spot::Room(0), Field::Description, text.into())
}

#[test]
fn undo_takes_back_my_edits_and_keeps_theirs() {
    let mut editor = Editor::new(source(SHED));
    editor.apply(describe("Mine.")).unwrap();
    let first = SHED.replace("The yard", "Their yard");
    editor.take_in(source(&first));
    editor.apply(Op::Add(Spot::Game, Kind::Flag, "mine".to_owned())).unwrap();
    let second = first.replace("Flowerpot", "Urn");
    editor.take_in(source(&second));
    let both = editor.draft().clone();

    editor.undo();
    assert!(*editor.draft() == source(&second.replace("A muddy yard.", "Mine.")).draft);
    editor.undo();
    assert!(*editor.draft() == source(&second).draft && !editor.is_dirty() && !editor.can_undo());
    editor.redo();
    editor.redo();
    assert!(*editor.draft() == both);
}

#[test]
fn undoing_the_edit_that_won_a_clash_gives_their_version() {
    let mut editor = Editor::new(source(SHED));
    editor.apply(describe("Mine.")).unwrap();
    editor.apply(Op::Add(Spot::Game, Kind::Flag, "mine".to_owned())).unwrap();
    editor.take_in(source(&SHED.replace("A muddy yard.", "Theirs.")));
    editor.settle(&[Keep::Ours]);
    editor.undo();
    assert_eq!(editor.draft().rooms[0].description, "Mine.");
    editor.undo();
    assert!(editor.draft().rooms[0].description == "Theirs." && !editor.is_dirty());
}

#[test]
fn a_merge_shares_what_only_one_side_changed() {
    let mut editor = Editor::new(source(SHED));
    let before = editor.draft().clone();
    editor.apply(describe("Mine.")).unwrap();
    editor.take_in(source(&SHED.replace("The yard", "Their yard")));
    assert!(std::sync::Arc::ptr_eq(&editor.draft().rooms[1], &before.rooms[1]));
    assert!(std::sync::Arc::ptr_eq(&editor.draft().dialogues, &before.dialogues));
}

#[test]
fn a_pause_in_typing_starts_another_step() {
    let mut editor = Editor::new(source(SHED));
    for (seconds, text) in [(0, "O"), (1, "On"), (9, "One")] {
        editor.set_time(std::time::Duration::from_secs(seconds));
        editor.apply(describe(text)).unwrap();
    }
    editor.undo();
    assert_eq!(editor.draft().rooms[0].description, "On");
    editor.undo();
    assert!(!editor.is_dirty());
}

#[test]
fn a_save_says_whether_the_layout_was_kept() {
    let files = Fixture::new();
    let mut editor = Editor::new(source(SHED));
    editor.apply(describe("Mine.")).unwrap();
    let mut saving = Saving::of(&editor);
    assert_eq!(saving.save_as(&files.path("kept.json")), Ok(Layout::Kept));
    saving.source.text = SHED.replace("The yard", "Not the text of the draft").into();
    assert_eq!(saving.save_as(&files.path("rewritten.json")), Ok(Layout::Rewritten));
    assert!(source(&files.read("rewritten.json")).draft == *editor.draft());
}

#[test]
fn saving_takes_renames_along_and_never_overwrites_a_newer_file() {
    let files = Fixture::new();
    ["playthroughs", "art"].into_iter().for_each(|folder| fs::create_dir(files.scene.with_file_name(folder)).unwrap());
    fs::write(files.path("my gäme/playthroughs/a.txt"), "# pot\r\nclick pot\r\n1\r\nexpect room inside\r\nclick out")
        .unwrap();
    fs::write(files.path("my gäme/art/inside.png"), "picture").unwrap();
    files.save_after(&files.slot, "click pot");
    files.run("release SCENE 1.0");

    let mut editor = Editor::new(source(SHED));
    // The two items trade ids, which nothing but the record could tell from the outside.
    for (spot, id) in [
        (Spot::Hotspot(0, 0), "planter"),
        (Spot::Room(1), "shed"),
        (Spot::Item(0), "x"),
        (Spot::Item(1), "key"),
        (Spot::Item(0), "spade"),
    ] {
        editor.apply(Op::Rename(spot, id.into())).unwrap();
    }
    let saving = Saving::of(&editor);
    fs::write(&files.scene, "{ newer, and broken").unwrap();
    assert_eq!(saving.save(&files.scene).unwrap_err().code, Code::FileChanged);

    fs::write(&files.scene, SHED).unwrap();
    saving.save(&files.scene).and_then(|_| saving.follow_renames(&files.scene, None)).unwrap();
    assert_eq!(
        files.read("my gäme/playthroughs/a.txt"),
        "# pot\r\nclick planter\r\n1\r\nexpect room shed\r\nclick out"
    );
    assert!(files.read("my gäme/art/shed.png") == "picture" && !files.path("my gäme/art/inside.png").exists());
    assert_eq!(["test SCENE", "saves SCENE saves --allow-migratable"].map(|it| files.run(it).exit), [0, 0]);
}

#[test]
fn renames_are_followed_while_the_game_is_half_finished() {
    let files = Fixture::new();
    files.save_after(&files.slot, "click pot");
    files.run("release SCENE 1.0");
    ["art", "playthroughs"].iter().for_each(|it| fs::create_dir(files.path("my gäme").join(it)).unwrap());
    fs::write(files.path("my gäme/art/inside.png"), "picture").unwrap();
    fs::write(files.path("my gäme/playthroughs/a.txt"), "click pot\nclick door\nexpect room inside\n").unwrap();
    let (mut editor, mut last_valid) = (Editor::new(source(SHED)), None);
    let title = |text: &str| Op::SetText(Spot::Game, Field::Title, text.into());
    let rename = |spot, id: &str| Op::Rename(spot, id.into());
    for ops in [
        vec![title(" "), rename(Spot::Item(0), "x"), rename(Spot::Item(1), "key"), rename(Spot::Item(0), "spade")],
        vec![rename(Spot::Room(1), "shed")],
        vec![title("Whole again")],
    ] {
        editor.apply(Op::Several(ops)).unwrap();
        let saving = Saving::of(&editor);
        editor.saved(saving.save(&files.scene).unwrap().source, editor.whole_log());
        last_valid = saving.follow_renames(&files.scene, last_valid).unwrap();
    }
    assert_eq!(files.read("my gäme/art/shed.png"), "picture");
    assert_eq!(["test SCENE", "saves SCENE saves --allow-migratable"].map(|it| files.run(it).exit), [0, 0]);
}

#[test]
fn an_accepted_finding_follows_a_rename() {
    let (files, old) = (Fixture::new(), crate::fixture::shed());
    let (folder, finding) = (Folder::beside(&files.scene, &old), Finding::DeadEnd(old.steps().next().unwrap()));
    folder.set_accepted(&old, finding, true).unwrap();
    let mut editor = Editor::new(source(SHED));
    editor
        .apply(Op::Several(vec![Op::Rename(Spot::Room(0), "lawn".into()), Op::Rename(Spot::Item(0), "x".into())]))
        .unwrap();
    let saving = Saving::of(&editor);
    let new = saving.follow_renames(&files.scene, None).unwrap().unwrap();
    let decisions = Decisions::load(&folder);
    assert!(decisions.is_accepted(&new, finding) && !decisions.is_accepted(&old, finding));
}
