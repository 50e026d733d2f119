use std::sync::Arc;

use super::*;
use crate::engine::edit::{Editor, SceneText};
use crate::engine::export::lines_csv;

const SHED: &str = include_str!("../../../tests/fixtures/shed.json");

fn shed_with(from: &str, to: &str) -> Arc<Scene> {
    assert!(SHED.contains(from));
    Scene::parse(&SHED.replace(from, to)).unwrap()
}

fn shed() -> Arc<Scene> {
    Scene::parse(SHED).unwrap()
}

fn imported(table: &str, scene: &Arc<Scene>) -> (Arc<Scene>, Vec<Code>) {
    let import = read(table, scene, Vec::new).unwrap();
    let mut editor = Editor::new(SceneText { text: "".into(), draft: scene.draft().clone() });
    editor.apply(Op::Several(import.ops)).unwrap();
    let problems = import.clashes.into_iter().map(|clash| clash.problem).chain(import.left_out);
    (editor.draft().validate().unwrap(), problems.map(|problem| problem.code).collect())
}

#[track_caller]
fn check(table: &str, scene: &Arc<Scene>, expected: &Scene, codes: &[Code]) {
    let (result, found) = imported(table, scene);
    assert_eq!((result.draft(), &*found), (expected.draft(), codes));
}

fn edited(from: &str, to: &str) -> String {
    lines_csv(&shed()).replace(from, to)
}

#[test]
fn any_text_comes_back_as_it_left_and_can_be_written_in() {
    let texts = ["=1+1", "'=1+1", "'Tis so", "- Yes", "007", "10:30", "TRUE", "a, \\\"b\\\"; c", "two\\nlines", " é "];
    for text in texts {
        let scene = shed_with("You dig.", text);
        check(&lines_csv(&scene), &scene, &scene, &[]);
        let without_checks = lines_csv(&scene).replace(",v1-", ",");
        check(&without_checks, &shed(), &scene, &[]);
    }
}

#[test]
fn an_untouched_row_never_undoes_an_edit_here() {
    let here = shed_with("You dig.", "You delve.");
    let both = Scene::parse(&SHED.replace("You dig.", "You delve.").replace("The lock gives.", "Click.")).unwrap();
    check(&edited("The lock gives.", "Click."), &here, &both, &[]);
}

#[test]
fn a_line_that_both_sides_changed_is_a_clash_unless_they_agree() {
    let here = shed_with("You dig.", "You delve.");
    check(&edited("You dig.", "You shovel."), &here, &here, &[Code::ChangedHere]);
    check(&edited("You dig.", "You delve."), &here, &here, &[]);
}

#[test]
fn a_speaker_and_a_text_change_apart() {
    let here = shed_with("Try the pot.", "Try the urn.");
    let both = SHED.replace(r#""Gardener", "text": "Try the pot.""#, r#""Mrs Pike", "text": "Try the urn.""#);
    let table = edited("gardener/hint,text,Gardener", "gardener/hint,text,Mrs Pike");
    check(&table, &here, &Scene::parse(&both).unwrap(), &[]);
}

#[test]
fn an_edit_follows_its_line_to_a_new_id() {
    let renamed = SHED.replace(r#""id": "floor""#, r#""id": "boards""#);
    let expected = Scene::parse(&renamed.replace("You dig.", "You delve.")).unwrap();
    check(&edited("You dig.", "You delve."), &Scene::parse(&renamed).unwrap(), &expected, &[]);
}

#[test]
fn what_nobody_meant_to_write_is_left_out() {
    let scene = shed();
    check(&edited("You dig.", " "), &scene, &scene, &[Code::BlankText]);
    check(&edited("You dig.", "#NAME?"), &scene, &scene, &[Code::BadRow]);
    check(&edited("You dig.", "You dig, and dig."), &scene, &scene, &[Code::BadRow]);
    check(&edited("You dig.", "\"You delve."), &scene, &scene, &[Code::BadRow]);
    check(&(lines_csv(&scene) + ",,,,A new line,,\r\n"), &scene, &scene, &[Code::UnknownId]);
    for (text, damaged) in [("007", "7"), ("掘る", "??"), ("Café", "CafÃ©")] {
        let scene = shed_with("You dig.", text);
        check(&lines_csv(&scene).replace(&format!("{text},"), &format!("{damaged},")), &scene, &scene, &[Code::BadRow]);
    }
}

#[test]
fn another_encoding_of_accents_or_of_all_spaces_is_no_edit() {
    let scene = shed_with("You dig.", "Café ?");
    check(&lines_csv(&scene).replace('é', "e\u{301}"), &scene, &scene, &[]);
    check(&lines_csv(&scene).replace(' ', "\u{a0}"), &scene, &scene, &[]);
    check(&lines_csv(&scene).replace(" ?", "\u{a0}?"), &scene, &shed_with("You dig.", "Café\u{a0}?"), &[]);
}

#[test]
fn two_rows_for_one_line_must_agree() {
    let row = |text: &str| format!("hotspot,inside/floor,text,,{text}\n");
    let table = |first, second| format!("kind,id,field,speaker,text\n{}{}", row(first), row(second));
    check(&table("One.", "One."), &shed(), &shed_with("You dig.", "One."), &[]);
    check(&table("One.", "Two."), &shed(), &shed(), &[Code::BadRow, Code::BadRow]);
}

#[test]
fn the_header_is_found_below_a_title_with_any_separator_order_and_case() {
    for separator in [";", "\t", ",", "|"] {
        let rows =
            ["Lines of The Shed", "", "Notes| TEXT |Field|ID|Kind", "||||", "ok|You delve.|text|inside/floor|Hotspot"];
        check(&rows.join("\r\n").replace('|', separator), &shed(), &shed_with("You dig.", "You delve."), &[]);
    }
}

#[test]
fn a_table_without_checks_is_placed_among_the_earlier_revisions() {
    let table = "kind,id,field,speaker,text\nhotspot,inside/floor,text,,You dig.\nhotspot,yard/door,text,,Click.\n";
    let import = read(table, &shed_with("You dig.", "You delve."), || vec![shed()]).unwrap();
    assert_eq!((import.ops.len(), import.unchecked), (1, 1));
    assert_eq!(import.clashes[0].detail.before, "You delve.");
    assert_eq!(import.clashes[0].problem.position.as_ref().unwrap().line, 2);
}

#[test]
fn other_files_are_refused_with_the_cause() {
    let refusal = |text: &str| read(text, &shed(), Vec::new).unwrap_err().code;
    assert_eq!(refusal("name,age\nOdile,3\n"), Code::NotAnExport);
    assert_eq!(refusal(&edited("game,shed,", "game,barn,")), Code::OtherGame);
    assert_eq!(refusal(&edited("context", "Text")), Code::BadRow);
}
