//! Asks for one text.

use egui::Context;

use super::{confirm, is_entered, modal};
use crate::engine::edit::{Op, Spot};
use crate::engine::scene::Kind;
use crate::ui::design::{Icon, size, text, widgets};
use crate::ui::shell::{Request, Shell};
use crate::workbench::{PlayCommand, ProjectCommand, SavesCommand};

#[derive(Clone, Copy, Debug)]
pub enum Prompt {
    Bookmark(usize),
    Playthrough,
    Release { is_reviewed: bool },
    GitRef,
    PastedSave,
    Add(Spot, Kind),
}

impl Prompt {
    /// The title, the advice, and the name of the field.
    fn words(self) -> (String, &'static str, &'static str) {
        let (title, advice, field) = match self {
            Self::Bookmark(_) => ("Bookmark this step", "An empty note removes the bookmark.", "Note"),
            Self::Playthrough => {
                ("Save as a playthrough", "The way to this step becomes a test that reruns after every edit.", "Name")
            }
            Self::Release { .. } => (
                "Keep as a release",
                "Its saves are then recognised, and each edit is checked against it.",
                "Name, such as 1.0",
            ),
            Self::GitRef => ("Add a version from git", "A tag, a branch or a commit.", "Git ref"),
            Self::PastedSave => ("Paste a save", "Paste the text that the player sent.", "The save's text"),
            Self::Add(_, kind) => {
                let field = match kind {
                    Kind::Dialogue => "Who speaks",
                    Kind::Node => "What is said",
                    Kind::Choice => "What the player says",
                    _ => "Name",
                };
                return (format!("New {kind}"), "Its id is made from this.", field);
            }
        };
        (title.to_owned(), advice, field)
    }

    fn request(self, text: String) -> Option<Request> {
        let text = Some(text.trim().to_owned()).filter(|text| !text.is_empty());
        Some(match self {
            Self::Bookmark(position) => PlayCommand::Bookmark(position, text).into(),
            Self::Playthrough => ProjectCommand::SavePlaythrough(text?).into(),
            Self::Release { is_reviewed } => ProjectCommand::Release { name: text?, is_reviewed }.into(),
            Self::GitRef => ProjectCommand::AddOlder(text?.into()).into(),
            Self::PastedSave => SavesCommand::Paste(text?).into(),
            Self::Add(owner, kind) => Op::Add(owner, kind, text?).into(),
        })
    }

    pub(super) fn show(self, ctx: &Context, shell: &mut Shell<'_>, typed: &mut String) -> bool {
        let ((title, advice, name), mut accepted) = (self.words(), false);
        let is_open = modal(ctx, &title, size::DIALOG, |ui| {
            ui.label(text::muted(advice));
            // A save is long, so it is opened as it is pasted and never laid out.
            if let Some(pasted) = matches!(self, Self::PastedSave).then(|| widgets::take_paste(ui.ctx())).flatten() {
                (*typed, accepted) = (pasted, true);
                return;
            }
            let field = widgets::field(ui, typed, Icon::PenLine, name, f32::INFINITY);
            accepted |= is_entered(ui, &field, typed) | confirm(ui, Icon::Check, "OK");
        });
        let request = accepted.then(|| self.request(typed.clone())).flatten();
        request.map(|request| shell.ask(request)).is_none() && is_open
    }
}
