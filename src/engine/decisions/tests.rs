//! How decisions follow a scene through its edits.

use std::sync::Arc;

use serde_json::json;

use super::*;
use crate::engine::edit::{Editor, Op, SceneText, Spot};
use crate::engine::revision::{Answer, Fate};
use crate::engine::scene::Kind;

/// One room, with a door to each ending.
pub(super) fn cell(endings: &[&str]) -> Arc<Scene> {
    let door = |id: &&str| {
        json!({"id": format!("to_{id}"), "label": id, "rect": [0.0, 0.0, 0.1, 0.1], "blocked_text": "No.", "text": id,
            "outcome": {"type": "end", "ending": id}})
    };
    let scene = json!({
        "format_version": 1, "game_id": "cell", "title": "Cell", "start_room": "cell",
        "rooms": [{"id": "cell", "name": "Cell", "description": "Damp.", "color": [0, 0, 0],
            "hotspots": Vec::from_iter(endings.iter().map(door))}],
        "endings": Vec::from_iter(endings.iter().map(|id| json!({"id": id, "text": id}))),
    });
    Scene::parse(&scene.to_string()).unwrap()
}

fn edited(file: &Arc<Scene>, ops: Vec<Op>) -> Arc<UnsavedEdits> {
    let mut editor = Editor::new(SceneText { text: "".into(), draft: file.draft().clone() });
    editor.apply(Op::Several(ops)).unwrap();
    Arc::new(UnsavedEdits::new(file.clone(), editor.draft().validate().unwrap(), editor.unsaved_log()))
}

fn rename(ending: usize, id: &str) -> Op {
    Op::Rename(Spot::Ending(ending), id.into())
}

fn escape_wins() -> Decisions {
    let mut decisions = Decisions::default();
    decisions.endings.set("escape", Mark::Wins);
    decisions
}

fn stored(old: &Scene, new: &Scene, from: &str, to: &str) -> StoredAnswer {
    StoredAnswer::new(old, new, &Answer { kind: Kind::Ending, old: from.into(), new: Some(to.into()) }).unwrap()
}

fn fate(decisions: &Decisions, old: &Arc<Scene>, new: &Arc<Scene>, ending: &str) -> Fate {
    decisions.bridge(old, new, &[], &Vec::new()).fate(old.find_thing(Kind::Ending, ending).unwrap())
}

fn kept(scene: &Scene, ending: &str) -> Fate {
    Fate::Kept(scene.find_thing(Kind::Ending, ending).unwrap())
}

#[test]
fn a_vanished_ending_is_followed_only_where_an_old_revision_is_known() {
    let old = cell(&["escape", "death"]);
    let new = edited(&old, vec![rename(0, "freedom")]).draft.clone();
    let mut decisions = escape_wins();
    decisions.follow_endings(&new, &[], &Vec::new());
    assert_eq!(decisions.goal_trouble(&new), Some(GoalTrouble::Vanished(vec!["escape".into()])));
    assert!(!decisions.goals(&new).are_known());
    decisions.follow_endings(&new, &[], &vec![old]);
    assert_eq!((decisions.goal_trouble(&new), decisions.endings.of("freedom")), (None, Some(Mark::Wins)));
}

#[test]
fn stored_answers_are_followed_one_after_the_other() {
    let [first, second, third] = ["escape", "flight", "freedom"].map(|id| cell(&[id, "death"]));
    let renames = vec![stored(&second, &third, "flight", "freedom"), stored(&first, &second, "escape", "flight")];
    let mut decisions = Decisions { renames, ..escape_wins() };
    assert_eq!(fate(&decisions, &first, &third, "escape"), kept(&third, "freedom"));
    decisions.follow_endings(&third, &[], &Vec::new());
    assert_eq!(decisions.endings.of("freedom"), Some(Mark::Wins));
}

#[test]
fn an_answer_outranks_an_inferred_rename_after_further_edits_too() {
    let old = cell(&["escape", "death"]);
    let renamed = edited(&old, vec![rename(0, "freedom")]).draft.clone();
    let later = edited(&renamed, vec![rename(1, "doom")]).draft.clone();
    let removal = Answer { kind: Kind::Ending, old: "escape".into(), new: None };
    let renames = Vec::from_iter(StoredAnswer::new(&old, &renamed, &removal));
    let decisions = Decisions { renames, ..Decisions::default() };
    assert_eq!(fate(&Decisions::default(), &old, &later, "escape"), kept(&later, "freedom"));
    assert_eq!(fate(&decisions, &old, &later, "escape"), Fate::Gone);
    assert_eq!(fate(&decisions, &old, &old, "escape"), kept(&old, "escape"));
}

#[test]
fn two_stored_answers_for_one_id_are_both_refused() {
    let old = cell(&["escape"]);
    let new = cell(&["flight", "freedom"]);
    let renames = vec![stored(&old, &new, "escape", "flight"), stored(&old, &new, "escape", "freedom")];
    let mut decisions = Decisions { renames, ..escape_wins() };
    assert_eq!(fate(&decisions, &old, &new, "escape"), Fate::Unsure(0));
    decisions.follow_endings(&new, &[], &vec![old]);
    assert!(decisions.goal_trouble(&new).is_some());
}

#[test]
fn unsaved_renames_reach_the_goals_and_an_older_revision() {
    let older = cell(&["escape", "death", "cut"]);
    let edits = edited(&cell(&["escape", "death"]), vec![rename(0, "x"), rename(1, "escape"), rename(0, "death")]);
    let decisions = escape_wins().with_unsaved(&edits);
    assert_eq!([decisions.endings.of("death"), decisions.endings.of("escape")], [Some(Mark::Wins), None]);
    assert_eq!(fate(&decisions, &older, &edits.draft, "escape"), kept(&edits.draft, "death"));
}

#[test]
fn deleting_a_thing_and_giving_its_id_away_is_no_merge() {
    let edits = edited(&cell(&["escape", "death"]), vec![Op::Delete(Spot::Ending(1)), rename(0, "death")]);
    assert_eq!(fate(&Decisions::default().with_unsaved(&edits), &edits.file, &edits.draft, "death"), Fate::Gone);
}

#[test]
fn the_only_ending_goes_on_winning_when_a_death_is_added() {
    let add = Op::Add(Spot::Game, Kind::Ending, "Death".to_owned());
    let edits = edited(&cell(&["escape"]), vec![add, Op::Mark(Spot::Ending(1), Mark::Loses)]);
    let marks = Decisions::default().with_unsaved(&edits).endings;
    assert_eq!([marks.of("escape"), marks.of("death")], [Some(Mark::Wins), Some(Mark::Loses)]);
}

#[test]
fn an_ending_that_was_added_and_deleted_leaves_no_mark() {
    let add = Op::Add(Spot::Game, Kind::Ending, "Pardon".to_owned());
    let ops = vec![add, Op::Mark(Spot::Ending(2), Mark::Wins), Op::Delete(Spot::Ending(2)), rename(0, "flight")];
    assert!(Decisions::default().with_unsaved(&edited(&cell(&["escape", "death"]), ops)).endings.is_empty());
}
