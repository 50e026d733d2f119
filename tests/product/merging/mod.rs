//! Merging two versions of a scene by id.

mod with_git;

use fastrand::Rng;
use sceneproof::engine::edit::{
    Base, ClashKind, Editor, Field, FileMerge, Keep, Logic, Op, SceneText, Sides, Spot, merge, splice,
};
use sceneproof::engine::scene::draft::{Condition, Outcome};
use sceneproof::engine::scene::{Draft, Kind, Scene};

use crate::editing::{any_op, layouts};
use crate::fixture::SHED;
use crate::support::case_count;

fn source(text: &str) -> SceneText {
    SceneText { text: text.into(), draft: Draft::parse(text).unwrap() }
}

/// The shed after some edits.
pub fn edited(ops: impl IntoIterator<Item = Op>) -> String {
    let mut editor = Editor::new(source(SHED));
    for op in ops {
        editor.apply(op).unwrap();
    }
    splice(SHED, &editor.source().draft, editor.draft()).unwrap()
}

pub fn with_hotspot(label: &str) -> String {
    edited([Op::Add(Spot::Room(0), Kind::Hotspot, label.to_owned())])
}

fn of_shed(ours: &str, theirs: &str) -> FileMerge {
    FileMerge::new(Base::Known(source(SHED)), source(ours), source(theirs))
}

#[track_caller]
fn clean(ours: &str, theirs: &str) -> String {
    let merged = of_shed(ours, theirs).marked();
    assert_eq!(merged.clashes, []);
    assert_eq!(of_shed(theirs, ours).marked().draft, merged.draft);
    Scene::parse(&merged.text).unwrap();
    merged.text.to_string()
}

/// The sentence of the only clash, and the valid scene that each side of the markers gives.
#[track_caller]
fn clash(ours: &str, theirs: &str, kind: ClashKind) -> (String, [Draft; 2]) {
    let merged = of_shed(ours, theirs).marked();
    let [only] = merged.clashes.as_slice() else { panic!("{:?}", merged.clashes) };
    assert_eq!(only.kind, kind);
    let sides = Sides::read(&merged.text).unwrap().unwrap();
    let drafts = [sides.ours, sides.theirs].map(|text| Scene::parse(&text).unwrap().draft().clone());
    (format!("{} {} / {}", only.subject, only.ours, only.theirs), drafts)
}

fn needs(spot: Spot, item: &str) -> Op {
    Op::SetLogic(spot, Logic { requires: vec![Condition::HasItem { item: item.into() }], ..Logic::default() })
}

#[test]
fn each_side_keeps_its_own_bytes() {
    let added = "    {\"name\":\"Pin\" , \"id\": \"pin\", \"description\": \"Sharp.\"},\n    {\"id\": \"spade\"";
    let theirs = |text: &str| text.replace("    {\"id\": \"spade\"", added).replace("The yard", "Their yard");
    let ours = SHED.replace("A muddy yard.", "Ours.");
    assert_eq!(clean(&ours, &theirs(SHED)), theirs(&ours));
}

#[test]
fn markers_stand_around_only_the_line_that_clashes() {
    let text = |words: &str| SHED.replace("She looks up.", words);
    let merged = of_shed(&text("Ours."), &text("Theirs.").replace("Spade", "Shovel")).marked();
    let line = |words: &str| format!("          \"blocked_text\": \"Not now.\", \"text\": \"{words}\",\n");
    let marked = format!("<<<<<<< ours\n{}=======\n{}>>>>>>> theirs\n", line("Ours."), line("Theirs."));
    assert_eq!(*merged.text, SHED.replace(&line("She looks up."), &marked).replace("Spade", "Shovel"));
    assert_eq!(merged.clashes[0].subject, "Both changed the text of the hotspot “Gardener” in “The yard”.");
}

#[test]
fn edits_and_new_uses_follow_the_renames_of_the_other_side() {
    let renames = [
        Op::Rename(Spot::Item(0), "brass_key".into()),
        Op::Rename(Spot::Room(1), "shed".into()),
        Op::Rename(Spot::Hotspot(1, 0), "tools".into()),
        Op::Rename(Spot::Node(0, 1), "tip".into()),
        Op::Rename(Spot::Flag(1), "opened".into()),
    ];
    let edits = [
        Op::SetText(Spot::Item(0), Field::Description, "Cold.".into()),
        Op::SetText(Spot::Hotspot(1, 0), Field::Text, "Got it.".into()),
        needs(Spot::Hotspot(1, 2), "key"),
        Op::Door(Spot::Room(0), Spot::Room(1)),
        Op::SetNext(Spot::Choice(0, 0, 1), Some("hint".into())),
    ];
    let merged = clean(&edited(renames.clone()), &edited(edits.clone()));
    assert_eq!(Draft::parse(&merged), Draft::parse(&edited(edits.into_iter().chain(renames))));
}

#[test]
fn an_edit_follows_a_hotspot_to_another_room() {
    let mut moved: serde_json::Value = serde_json::from_str(SHED).unwrap();
    let rack = moved["rooms"][1]["hotspots"].as_array_mut().unwrap().remove(0);
    moved["rooms"][0]["hotspots"].as_array_mut().unwrap().push(rack);
    let reword = |text: &str| text.replace("You take the spade.", "Got it.");
    let merged = clean(&moved.to_string(), &reword(SHED));
    assert_eq!(Draft::parse(&merged), Draft::parse(&reword(&moved.to_string())));
}

#[test]
fn two_new_ids_for_one_thing_clash_and_so_do_a_rename_and_a_deletion() {
    let renamed = |id: &str| edited([Op::Rename(Spot::Item(1), id.into())]);
    let (sentence, [ours, theirs]) = clash(&renamed("shovel"), &renamed("digger"), ClashKind::Changed);
    assert_eq!(sentence, "Both changed the id of the item “Spade”. shovel / digger");
    assert_eq!([&ours.items[1].id, &theirs.items[1].id], ["shovel", "digger"]);

    let renamed = edited([Op::Rename(Spot::Hotspot(1, 2), "exit".into())]);
    let (_, sides) = clash(&renamed, &edited([Op::Delete(Spot::Hotspot(1, 2))]), ClashKind::DeletedAndChanged);
    assert_eq!(sides.map(|draft| draft.find_spot(Kind::Hotspot, "inside/exit").is_some()), [true, false]);
}

#[test]
fn a_deletion_clashes_with_a_change_and_with_a_new_use() {
    let deleted = edited([Op::Delete(Spot::Item(1))]);
    let (sentence, _) = clash(&deleted, &SHED.replace("Spade", "Shovel"), ClashKind::DeletedAndChanged);
    assert!(sentence.ends_with("changed it. Delete it / Keep it, with its new name (Shovel)"), "{sentence}");

    let (sentence, [ours, theirs]) =
        clash(&deleted, &edited([needs(Spot::Hotspot(0, 2), "spade")]), ClashKind::DeletedAndUsed);
    assert!(sentence.starts_with("One deleted the item “Spade”, and the other has a use for it."), "{sentence}");
    assert_eq!(ours, Draft::parse(&deleted).unwrap());
    assert_eq!(theirs.uses_of(Spot::Item(1)).len(), 1);
}

#[test]
fn reorderings_merge_unless_they_move_the_same_things() {
    let moved = |from: usize, to: usize| edited([Op::Move(Spot::Hotspot(0, from), to)]);
    let ids = |draft: &Draft| Vec::from_iter(draft.rooms[0].hotspots.iter().map(|it| it.id.to_string())).join(" ");
    assert_eq!(ids(&Draft::parse(&clean(&moved(0, 1), &with_hotspot("Cat"))).unwrap()), "door pot gardener cat");
    let (sentence, sides) = clash(&moved(0, 1), &moved(2, 0), ClashKind::Order);
    assert!(sentence.ends_with("/ “Gardener”, “Flowerpot”, “Shed door”"), "{sentence}");
    assert_eq!(sides.each_ref().map(ids), ["door pot gardener", "gardener pot door"]);
}

#[test]
fn the_same_new_id_is_one_thing_if_it_is_the_same_and_else_both_can_be_kept() {
    assert_eq!(clean(&with_hotspot("Cat"), &with_hotspot("Cat")), with_hotspot("Cat"));
    let theirs = with_hotspot("Cat").replace("\"Cat\"", "\"Black cat\"");
    clash(&with_hotspot("Cat"), &theirs, ClashKind::AddedTwice);
    let both = of_shed(&with_hotspot("Cat"), &theirs).settled(|_| Keep::Both).draft;
    let added = both.rooms[0].hotspots[3..].iter().map(|it| format!("{} {}", it.id, it.label));
    assert_eq!(Vec::from_iter(added), ["cat Cat", "cat_2 Black cat"]);
}

#[test]
fn taking_away_one_exit_each_is_a_clash() {
    let second_exit = [Op::Duplicate(Spot::Choice(0, 1, 0))];
    let without =
        |index| source(&edited(second_exit.clone().into_iter().chain([Op::Delete(Spot::Choice(0, 1, index))])));
    let base = source(&edited(second_exit.clone()));
    let (merged, clashes) = merge(&base.draft, &without(0).draft, &without(1).draft, |_| Keep::Theirs);
    assert_eq!(clashes[0].subject, "Together they leave no way out of the line “Try the pot.” of “Gardener”.");
    assert_eq!(merged, without(1).draft);
}

#[test]
fn without_a_base_only_what_differs_clashes() {
    let ours = source(&with_hotspot("Cat"));
    let theirs = source(&with_hotspot("Dog").replace("The Shed", "Theirs"));
    let places = |base| {
        let clashes = FileMerge::new(base, ours.clone(), theirs.clone()).marked().clashes;
        Vec::from_iter(clashes.into_iter().map(|clash| clash.place))
    };
    assert_eq!(places(Base::Empty), ["title"]);
    assert_eq!(places(Base::Unknown), ["title", "rooms › yard › hotspots › cat", "rooms › yard › hotspots › dog"]);
}

/// Some edits, each of which leaves the scene valid.
fn valid_edits(base: &SceneText, rng: &mut Rng) -> SceneText {
    let mut editor = Editor::new(base.clone());
    for _ in 0..rng.usize(1..10) {
        let op = match any_op(editor.draft(), rng) {
            Op::SetOutcome(spot, Outcome::Stay {}) => Op::Delete(spot),
            op => op,
        };
        let before = editor.version();
        editor.apply(op).ok();
        editor.end_gesture();
        if editor.version() != before && editor.draft().validate().is_err() {
            editor.undo();
        }
    }
    source(&splice(&base.text, &base.draft, editor.draft()).unwrap())
}

/// Takes a side at random for each pair of markers.
fn any_mix(text: &str, rng: &mut Rng) -> String {
    let settle = |part: &str| {
        let sides = Sides::read(part).unwrap();
        sides.map_or(part.to_owned(), |sides| if rng.bool() { sides.ours } else { sides.theirs })
    };
    text.split_inclusive(">>>>>>> theirs").map(settle).collect()
}

#[test]
fn two_valid_sides_give_a_valid_scene_whichever_is_picked_and_any_mix_of_markers_is_json() {
    let layouts = layouts();
    let mut with_clashes = 0;
    for seed in 0..case_count(500) {
        let mut rng = Rng::with_seed(seed.into());
        let base = source(&layouts[rng.usize(..layouts.len())]);
        let [ours, theirs] = [(); 2].map(|()| valid_edits(&base, &mut rng));
        let merge = FileMerge::new(Base::Known(base), ours, theirs);
        let marked = merge.marked();
        let sides = Sides::read(&marked.text).unwrap();
        assert_eq!(sides.is_some(), !marked.clashes.is_empty(), "seed {seed}");
        if let Some(sides) = sides {
            with_clashes += 1;
            assert_eq!(Draft::parse(&sides.ours), Ok(merge.settled(|_| Keep::Ours).draft), "seed {seed}");
            assert_eq!(Draft::parse(&sides.theirs), Ok(merge.settled(|_| Keep::Theirs).draft), "seed {seed}");
            let mixed = any_mix(&marked.text, &mut rng);
            assert!(serde_json::from_str::<serde_json::Value>(&mixed).is_ok(), "seed {seed}: {mixed}");
        }
        for salt in 0..3 {
            let choose = |place: &str| [Keep::Ours, Keep::Theirs, Keep::Both][(place.len() + salt) % 3];
            let problems = Scene::parse(&merge.settled(choose).text).err();
            assert_eq!(problems, None, "seed {seed}: {:?}", marked.clashes);
        }
    }
    assert!(with_clashes > 50, "{with_clashes}");
}
