//! Drives the text as the window does, through the editor.

use std::ops::Range;

use crate::engine::edit::{Editor, Field, Op, SceneText, Spot};
use crate::engine::scene::draft::{Dialogue, Draft};
use crate::engine::scene::{Kind, Scene};
use crate::engine::screenplay::{Splice, Trouble, complete};

const SHED: &str = include_str!("../../../tests/fixtures/shed.json");
const ASK: &str = "    * Where is the key? {once} {set asked}\n";
const HINT: &str = "        Gardener: Try the pot.\n            * Thank you.\n";
const BOAST: &str = "    * I got in. {if unlocked}\n";
const AS_SAVED: &str = "hello(ask>hint boast bye) hint(thanks)";

struct Writer {
    editor: Editor,
    index: usize,
}

impl Writer {
    fn new() -> Self {
        let draft = Draft::parse(SHED).unwrap();
        Self { editor: Editor::new(SceneText { text: SHED.into(), draft }), index: 0 }
    }

    /// A new conversation that is this text.
    fn of(text: &str) -> Self {
        let mut writer = Self::new();
        writer.editor.apply(Op::Add(Spot::Game, Kind::Dialogue, "Keeper".into())).unwrap();
        writer.index = 1;
        writer.edit([Splice::Delete(0..writer.text().len()), Splice::Insert(0, text.into())]);
        writer
    }

    fn text(&self) -> String {
        self.editor.text_of(self.index).unwrap().0.text().to_owned()
    }

    fn dialogue(&self) -> &Dialogue {
        &self.editor.draft().dialogues[self.index]
    }

    fn find(&self, part: &str) -> Range<usize> {
        let start = self.text().find(part).unwrap_or_else(|| panic!("{part:?} isn't in {}", self.text()));
        start..start + part.len()
    }

    fn edit(&mut self, splices: impl IntoIterator<Item = Splice>) {
        self.editor.end_gesture();
        self.editor.write(self.index, &Vec::from_iter(splices), 0);
        self.editor.draft().validate().unwrap();
    }

    fn type_at(&mut self, at: usize, text: &str) {
        for (offset, letter) in text.char_indices() {
            self.edit([Splice::Insert(at + offset, letter.into())]);
        }
    }

    fn retype(&mut self, old: &str, new: &str) {
        let bytes = self.find(old);
        self.edit([Splice::Delete(bytes.clone())]);
        self.type_at(bytes.start, new);
    }

    fn cut(&mut self, part: &str) {
        self.edit([Splice::Cut(self.find(part))]);
    }

    fn paste_after(&mut self, part: &str, text: &str) {
        self.edit([Splice::Insert(self.find(part).end, text.into())]);
    }

    fn save(&mut self) {
        let file = SceneText { text: "".into(), draft: self.editor.draft().clone() };
        self.editor.saved(file, self.editor.whole_log());
    }

    /// Each node's id, with those of its choices and of where they lead.
    fn ids(&self) -> String {
        let nodes = self.dialogue().nodes.iter().map(|node| {
            let choices = node.choices.iter().map(|choice| match &choice.next {
                Some(next) => format!("{}>{next}", choice.id),
                None => choice.id.to_string(),
            });
            format!("{}({})", node.id, Vec::from_iter(choices).join(" "))
        });
        Vec::from_iter(nodes).join(" ")
    }

    fn remarks(&self) -> Vec<(usize, Trouble)> {
        let (sheet, _) = self.editor.text_of(self.index).unwrap();
        sheet.outline().remarks.iter().map(|remark| (remark.line + 1, remark.trouble.clone())).collect()
    }

    /// What saves of the file are told that a choice has become.
    fn recorded(&self, old: &str) -> Option<String> {
        let answers = self.editor.unsaved_log().answers(&Scene::parse(SHED).unwrap());
        answers.into_iter().find(|answer| answer.old == old)?.new
    }
}

#[test]
fn a_conversation_reads_like_a_play() {
    assert_eq!(Writer::new().text(), format!("Gardener: Lost something?\n{ASK}{HINT}{BOAST}"));
}

#[test]
fn a_hub_needs_no_id_and_no_exit() {
    let writer =
        Writer::of("A: Yes?\n* One\n  A: First.\n  A: More.\n  -> back\n* Two -> far\n\n== far\nB: Off. -> start");
    let expected =
        "start(one>first two>far leave) first(go_on>more leave) more(go_on>start leave) far(go_on>start leave)";
    assert_eq!((writer.ids().as_str(), writer.remarks()), (expected, vec![]));
}

#[test]
fn a_line_runs_on_into_the_next_unless_a_label_stands_apart() {
    let writer = Writer::of("A: One.\n\nA: Two.\n== three\nA: Three.\n\n== four\nA: Four.");
    assert_eq!(writer.ids(), "start(go_on>two leave) two(go_on>three leave) three(leave) four(leave)");
}

#[test]
fn each_mistake_is_on_its_line_and_leaves_the_scene_alone() {
    let cases = [
        ("", 1, Trouble::NoLines),
        ("A: Hi\nhello", 2, Trouble::NoSpeaker),
        ("A: Hi\n*", 2, Trouble::NoWords),
        ("* Hi", 1, Trouble::ChoiceWithoutLine),
        ("A: Hi\n* One\n    * Two", 3, Trouble::ChoiceUnderChoice),
        ("A: Hi\n* One {set", 2, Trouble::OpenMark),
        ("A: Hi\n* One {twice}", 2, Trouble::UnknownMark),
        ("A: Hi {once}", 1, Trouble::MarkOffChoice),
        ("A: Hi\n* One {set rich}", 2, Trouble::Unknown(Kind::Flag, "rich".into())),
        ("A: Hi\n* One {if not has key}", 2, Trouble::LacksItem),
        ("A: Hi\n* One -> far", 2, Trouble::UnknownLabel("far".into())),
        ("== a\nA: Hi\n== A\nA: Ho", 3, Trouble::LabelTwice("A".into())),
        ("A: Hi\n== a\n* One", 2, Trouble::LabelWithoutLine),
        ("A: Hi\n* One\n-> start", 3, Trouble::StrayJump),
        ("A: Hi -> start\n* One", 2, Trouble::AfterJump),
        ("A: Hi\n-> back", 2, Trouble::NoWayBack),
    ];
    for (text, line, trouble) in cases {
        let writer = Writer::of(text);
        assert_eq!(writer.remarks(), [(line, trouble)], "{text}");
        assert_eq!(
            (writer.ids().as_str(), writer.editor.half_typed(), writer.text().as_str()),
            ("start(leave)", vec![1], text)
        );
    }
    assert_eq!(Writer::of("A: Hi\n* One\nA: Lost").remarks(), [(3, Trouble::Unreached)]);
}

#[test]
fn rewording_keeps_every_id() {
    let mut writer = Writer::new();
    writer.retype("Where is the key?", "Seen anything shiny?");
    writer.retype("Gardener: Try the pot.", "Boy: Under there.");
    writer.retype("Gardener: Lost something?", "Boy: Well?");
    writer.retype("* Thank you.", "* Cheers.");
    assert_eq!((writer.ids().as_str(), &*writer.dialogue().nodes[1].text), (AS_SAVED, "Under there."));
    assert!(writer.editor.unsaved_log().is_empty());
}

#[test]
fn of_two_lines_that_start_alike_the_right_one_goes() {
    let mut writer = Writer::of("A: Hi\n* Ask about the key {once}\n* Ask about the cat {once}\n");
    writer.save();
    writer.edit([Splice::Delete(writer.find("* Ask about the key {once}\n"))]);
    assert_eq!(writer.ids(), "start(ask_about_the_cat leave)");
}

#[test]
fn a_line_that_is_pasted_many_edits_after_its_cut_keeps_its_id() {
    let mut writer = Writer::new();
    writer.cut(&format!("{ASK}{HINT}"));
    writer.retype("I got in.", "It is open.");
    writer.save();
    writer.editor.apply(Op::SetText(Spot::Node(0, 0), Field::Text, "Well?".into())).unwrap();
    writer.type_at(writer.text().len(), "    * Nice day.\n");
    writer.paste_after("Nice day.\n", &format!("{ASK}{HINT}"));
    assert_eq!(writer.ids(), "hello(boast bye ask>hint) hint(thanks)");
}

#[test]
fn a_second_paste_is_a_copy() {
    let mut writer = Writer::new();
    writer.cut(BOAST);
    writer.paste_after("something?\n", BOAST);
    writer.paste_after("Thank you.\n", BOAST);
    assert_eq!(writer.ids(), "hello(boast ask>hint i_got_in bye) hint(thanks)");
}

#[test]
fn a_copy_takes_over_when_its_original_is_deleted() {
    let mut writer = Writer::new();
    writer.paste_after(BOAST, &format!("{ASK}{HINT}"));
    writer.edit([Splice::Delete(writer.find(&format!("{ASK}{HINT}")))]);
    assert_eq!(writer.ids(), "hello(boast ask>hint bye) hint(thanks)");
}

#[test]
fn a_move_to_another_line_or_conversation_is_recorded_for_saves() {
    let mut writer = Writer::new();
    writer.cut(BOAST);
    writer.paste_after("Thank you.\n", &format!("        {BOAST}"));
    assert_eq!(writer.recorded("gardener/hello/boast").unwrap(), "gardener/hint/boast");

    writer.cut(ASK);
    writer.paste_after("something?\n", ASK);
    writer.cut(&format!("{ASK}{HINT}"));
    writer.editor.apply(Op::Add(Spot::Game, Kind::Dialogue, "Boy".into())).unwrap();
    writer.index = 1;
    writer.paste_after("Hello.\n", &format!("{ASK}{HINT}"));
    assert_eq!(writer.ids(), "start(ask>hint leave) hint(thanks)");
    assert_eq!(writer.recorded("gardener/hello/ask").unwrap(), "boy/start/ask");
    assert_eq!(writer.recorded("gardener/hint").unwrap(), "boy/hint");
}

#[test]
fn choices_that_a_new_line_takes_over_for_a_moment_come_back_as_they_were() {
    let mut writer = Writer::new();
    writer.type_at(writer.find("something?").end, "\nGardener: Speak up.");
    assert_eq!(writer.recorded("gardener/hello/ask").unwrap(), "gardener/speak_up/ask");
    writer.edit([Splice::Delete(writer.find("\nGardener: Speak up."))]);
    assert_eq!((writer.ids().as_str(), writer.recorded("gardener/hello/ask")), (AS_SAVED, None));
}

#[test]
fn a_new_one_shot_never_gets_the_id_of_a_deleted_one() {
    let mut writer = Writer::of("A: Hi\n* Tell me about the ferry. {once} -> start\n");
    writer.save();
    writer.retype("* Tell me about the ferry. {once} -> start", "* Tell me about the light. {once} -> start");
    assert_eq!(writer.ids(), "start(tell_me_about_the_2>start leave)");
}

#[test]
fn a_new_topic_does_not_keep_the_id_of_the_exit_that_it_first_looked_like() {
    let mut writer = Writer::new();
    writer.type_at(writer.text().len(), "    * Roses?\n        Gardener: Yes.\n");
    assert_eq!(writer.ids(), "hello(ask>hint boast roses>yes bye) hint(thanks) yes(leave)");
}

#[test]
fn a_line_that_was_saved_under_a_deleted_ones_id_keeps_it() {
    let mut writer = Writer::new();
    writer.type_at(writer.text().len(), "    * So long.\n");
    writer.save();
    writer.paste_after("So long.", " {set asked}");
    assert_eq!(writer.ids(), AS_SAVED);
}

#[test]
fn an_id_that_was_left_unsaved_belongs_to_the_line_that_was_saved_with_it() {
    let mut writer = Writer::of("A: Hi\n* Yes {once}\n");
    writer.retype("* Yes {once}", "* Yes {once} {set asked}");
    writer.save();
    writer.paste_after("Hi\n", "* Yes {once}\n");
    assert_eq!((writer.ids().as_str(), writer.editor.unsaved_log().is_empty()), ("start(yes_2 yes leave)", true));
}

#[test]
fn a_new_id_follows_its_words_only_until_it_is_saved() {
    let mut writer = Writer::of("A: Hi\n* One {once}\n");
    writer.retype("One", "Two");
    writer.save();
    writer.retype("Two", "Three");
    assert_eq!(writer.ids(), "start(two leave)");
}

#[test]
fn half_typed_text_is_merged_with_what_changed_elsewhere_meanwhile() {
    let mut writer = Writer::new();
    writer.retype("{if unlocked}", "{if unlocked} {set proud}");
    writer.editor.apply(Op::SetText(Spot::Node(0, 1), Field::Text, "Try the mat.".into())).unwrap();
    writer.editor.apply(Op::Rename(Spot::Dialogue(0), "old_man".into())).unwrap();
    assert!(writer.text().contains("{set proud}") && writer.editor.half_typed() == [0]);
    writer.editor.apply(Op::Declare(Kind::Flag, "proud".into())).unwrap();
    writer.edit([]);
    assert!(writer.text().contains("Try the mat.") && writer.text().contains("{set proud}"));
    assert_eq!((writer.ids().as_str(), writer.editor.half_typed()), (AS_SAVED, vec![]));
}

#[test]
fn undo_brings_back_the_text_with_its_ids() {
    let mut writer = Writer::new();
    let before = writer.text();
    writer.edit([Splice::Delete(0..before.len())]);
    writer.editor.undo();
    writer.retype("Lost", "Need");
    assert_eq!((writer.text(), writer.ids().as_str()), (before.replace("Lost", "Need"), AS_SAVED));
}

#[test]
fn the_text_follows_a_renamed_item() {
    let mut writer = Writer::new();
    writer.retype("{if unlocked}", "{if has key}");
    writer.editor.apply(Op::Rename(Spot::Item(0), "opener".into())).unwrap();
    writer.editor.apply(Op::SetText(Spot::Item(0), Field::Name, "Big opener".into())).unwrap();
    assert!(writer.text().contains("{if has Big opener}"), "{}", writer.text());
}

#[test]
fn speakers_marks_names_and_targets_are_completed() {
    let writer = Writer::of("Keeper: Hi\n\n== far shore\nKeeper: Ho");
    let (sheet, names) = writer.editor.text_of(1).unwrap();
    let completed = |line: &str| -> Vec<String> {
        let Some(found) = complete(line, line.len(), sheet.outline(), &names, writer.editor.draft()) else {
            return vec![];
        };
        found.options.iter().map(|option| format!("{}{}", &line[..found.bytes.start], option.text)).collect()
    };
    assert_eq!(completed("  gar"), ["  Gardener: "]);
    assert_eq!(completed("* A {o"), ["* A {once}"]);
    assert_eq!(completed("* A {if not unl"), ["* A {if not unlocked}", "* A {if not unl}"]);
    assert_eq!(completed("* A {set asked"), ["* A {set asked}"]);
    assert_eq!(completed("-> sh"), ["-> far shore"]);
    assert!(["-> back", "Keeper: Gar", "* Gar"].iter().all(|line| completed(line).is_empty()));
}
