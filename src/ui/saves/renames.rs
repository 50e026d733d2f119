//! What the user can say about renames, and what they have said.

use egui::{CollapsingHeader, ScrollArea, Ui};

use crate::engine::decisions::{Decisions, StoredAnswer};
use crate::engine::problem::words::{self, quote};
use crate::engine::revision::{Answer, Change, ChangeKind, RevisionName};
use crate::engine::scene::Scene;
use crate::ui::design::widgets;
use crate::ui::design::{Icon, Palette, space, text};
use crate::ui::request::Prompt;
use crate::ui::shell::Shell;
use crate::workbench::{Comparison, ProjectCommand};

const MOST_QUESTIONS: usize = 8;
const LONGEST_LABEL: usize = 60;
const ANSWERS_HEIGHT: f32 = 150.0;

pub fn questions(ui: &mut Ui, shell: &mut Shell<'_>, review: &Comparison) {
    for question in review.questions.iter().take(MOST_QUESTIONS) {
        widgets::note(ui, Icon::CircleQuestionMark, Palette::of(ui).warning, &question.text);
        ui.horizontal_wrapped(|ui| {
            for (label, answer) in &question.answers {
                shell.ask_if(&ui.button(words::clip(label, LONGEST_LABEL)), command(review, answer.clone()));
            }
        });
    }
    widgets::more(ui, review.questions.len(), MOST_QUESTIONS);
}

/// Lets the user confirm or correct a rename that was only inferred, or a removal.
pub fn corrections(ui: &mut Ui, shell: &mut Shell<'_>, review: &Comparison, scene: &Scene, change: &Change) {
    let Some(old) = change.old else { return };
    if change.is_inferred {
        let sentence = "This rename is inferred from the text and the uses. Nobody has confirmed it.";
        widgets::note(ui, Icon::CircleQuestionMark, Palette::of(ui).muted, sentence);
    } else if change.what != ChangeKind::Removed {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        if change.is_inferred {
            let answer = |new| command(review, Answer::of(&review.old, old, scene, new));
            shell.ask_if(&widgets::button(ui, Icon::Check, "Confirm it"), answer(change.new));
            shell.ask_if(&widgets::button(ui, Icon::Minus, "No, it was removed"), answer(None));
        }
        shell.ask_if(&widgets::button(ui, Icon::Tag, "Say what it became…"), Prompt::Became(old));
    });
}

pub fn stored_answers(ui: &mut Ui, shell: &mut Shell<'_>, decisions: &Decisions) {
    if decisions.renames.is_empty() {
        return;
    }
    let title = format!("{} about renames", words::count(decisions.renames.len(), "stored answer"));
    CollapsingHeader::new(title).id_salt("stored answers").show(ui, |ui| {
        ScrollArea::vertical().id_salt("answers").max_height(ANSWERS_HEIGHT).show(ui, |ui| {
            for stored in &decisions.renames {
                stored_answer(ui, shell, decisions, stored);
                ui.add_space(space::XS);
            }
        });
    });
}

fn stored_answer(ui: &mut Ui, shell: &mut Shell<'_>, decisions: &Decisions, stored: &StoredAnswer) {
    let Answer { kind, old, new } = stored.answer();
    let fate = new.map_or("was removed".to_owned(), |new| format!("became {}", quote(&new)));
    let sentence = format!("The {kind} {} {fate}.", quote(&old));
    let [from, to] = stored.revisions().map(|fingerprint| match decisions.release_of(fingerprint) {
        Some(name) => RevisionName::Release(name.to_owned()),
        None => RevisionName::Unnamed(fingerprint.to_owned()),
    });
    let take_back = |ui: &mut Ui| {
        let button = widgets::button(ui, Icon::Undo2, "Take back").accessible_name(format!("Take back: {sentence}"));
        shell.ask_if(&button, ProjectCommand::TakeBackAnswer(stored.clone()));
    };
    widgets::sides(ui, take_back, |ui| {
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            widgets::sentence(ui, &sentence);
            ui.label(text::small(format!("From {from} to {to}")));
        });
    });
}

fn command(review: &Comparison, answer: Answer) -> ProjectCommand {
    ProjectCommand::Answer(review.old.fingerprint().to_string(), answer)
}
