//! Asks for one text.

use egui::Context;

use crate::engine::edit::Op;
use crate::engine::revision::Answer;
use crate::engine::scene::Kind;
use crate::ui::design::modal::{confirm_if, is_entered, modal};
use crate::ui::design::{Icon, size, text, widgets};
use crate::ui::request::{Prompt, Request};
use crate::ui::shell::Shell;
use crate::ui::spelling;
use crate::workbench::{OpenGame, PlayCommand, ProjectCommand, SavesCommand};

struct Wording {
    title: String,
    advice: &'static str,
    field: &'static str,
}

pub(super) fn show(ctx: &Context, shell: &mut Shell<'_>, prompt: Prompt, typed: &mut String) -> bool {
    let Wording { title, advice, field } = wording(prompt);
    let mut is_accepted = false;
    let is_open = modal(ctx, &title, size::DIALOG, |ui| {
        ui.label(text::muted(advice));
        // A save is long, so it is opened as it is pasted and never laid out.
        if matches!(prompt, Prompt::PastedSave)
            && let Some(pasted) = widgets::take_paste(ui.ctx())
        {
            *typed = pasted;
            is_accepted = true;
            return;
        }
        let field = match prompt {
            Prompt::Add(_, kind) if kind != Kind::Flag => {
                spelling::field(ui, shell, typed, Icon::PenLine, field, f32::INFINITY)
            }
            _ => widgets::field(ui, typed, Icon::PenLine, field, f32::INFINITY),
        };
        let is_entered = is_entered(ui, &field, typed);
        let is_ready = !typed.trim().is_empty() || matches!(prompt, Prompt::Bookmark(_));
        is_accepted = confirm_if(ui, is_ready, Icon::Check, "OK") || is_entered;
    });
    if is_accepted && let Some(request) = request(prompt, typed.trim(), shell.bench.game()) {
        shell.ask(request);
        return false;
    }
    is_open
}

fn wording(prompt: Prompt) -> Wording {
    let (title, advice, field) = match prompt {
        Prompt::Bookmark(_) => ("Bookmark this step", "An empty note removes the bookmark.", "Note"),
        Prompt::Playthrough => {
            ("Save as a playthrough", "The way to this step becomes a test that reruns after every edit.", "Name")
        }
        Prompt::OlderRelease => (
            "Keep as a release",
            "Its saves are then recognised, and each edit is checked against it.",
            "Name, such as 1.0",
        ),
        Prompt::GitRef => ("Add a version from git", "A tag, a branch or a commit.", "Git ref"),
        Prompt::PastedSave => ("Paste a save", "Paste the text that the player sent.", "The save's text"),
        Prompt::Became(_) => (
            "What did it become?",
            "Give its id now. If something had that id already, the two are merged.",
            "Id, such as brass_key or yard/door",
        ),
        Prompt::Add(_, kind) => {
            let field = match kind {
                Kind::Dialogue => "Who speaks",
                Kind::Node => "What is said",
                Kind::Choice => "What the player says",
                _ => "Name",
            };
            return Wording {
                title: format!("New {}", kind.editor_noun()),
                advice: "Its id is made from this.",
                field,
            };
        }
    };
    Wording { title: title.to_owned(), advice, field }
}

/// `None` if a text is needed and none was typed.
fn request(prompt: Prompt, typed: &str, game: Option<&OpenGame>) -> Option<Request> {
    let text = (!typed.is_empty()).then(|| typed.to_owned());
    Some(match prompt {
        Prompt::Bookmark(position) => PlayCommand::Bookmark(position, text).into(),
        Prompt::Playthrough => ProjectCommand::SavePlaythrough(text?).into(),
        Prompt::OlderRelease => ProjectCommand::Release { name: text?, is_reviewed: true }.into(),
        Prompt::GitRef => ProjectCommand::AddOlder(text?.into()).into(),
        Prompt::PastedSave => SavesCommand::Paste(text?).into(),
        Prompt::Became(thing) => {
            let old = &game?.comparing.under_review()?.old;
            // Another revision may have come under review while the dialog was open.
            let thing = old.things(thing.kind()).find(|&known| known == thing)?;
            let answer = Answer { kind: thing.kind(), old: old.whole_id(thing), new: Some(text?) };
            ProjectCommand::Answer(old.fingerprint().to_string(), answer).into()
        }
        Prompt::Add(owner, kind) => Op::Add(owner, kind, text?).into(),
    })
}
