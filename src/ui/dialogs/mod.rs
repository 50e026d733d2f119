//! What opens over the window. One dialog is open at a time.

mod clashes;
mod edits;
mod help;
mod import;
mod instead;
mod maker;
mod migrate;
mod moving;
mod offer;
mod palette;
mod prompt;
mod publish;
mod read_only;
mod release;
mod rule;
mod translations;

use egui::{Context, vec2};

pub use clashes::{clashes, git_conflict};
pub use migrate::migrate;
pub use offer::offer;
pub use publish::publish;
pub use read_only::read_only;

use super::design::modal::{confirm, frame, height_left, modal};
use super::design::{Icon, size};
use super::endings;
use super::request::{Dialog, Help, Leaving, Prompt};
use super::saves::SlotBrowser;
use super::shell::Shell;
use super::spelling::SpellingList;
use crate::engine::edit::Spot;
use crate::workbench::{OpenGame, PlayCommand};

const TALLEST_SLOTS: f32 = 470.0;

/// A [`Dialog`], with what it remembers while it is open.
pub enum OpenDialog {
    Help(Help),
    Palette(palette::CommandPalette),
    Prompt { prompt: Prompt, typed: String },
    Slots,
    Delete(Spot, edits::Deletion),
    MoveTo,
    Make(maker::MakerForm),
    Rule(rule::RuleForm),
    Release { name: String },
    NewEnding(Spot),
    Unsaved { leaving: Leaving, is_saving: bool },
    Spelling(SpellingList),
    WordCounts(edits::WordCounts),
    ClearTimeline,
    Import,
    Translations { new_language: String },
}

impl From<Dialog> for OpenDialog {
    fn from(dialog: Dialog) -> Self {
        match dialog {
            Dialog::Help(help) => Self::Help(help),
            Dialog::Palette => Self::Palette(palette::CommandPalette::default()),
            Dialog::Prompt(prompt, typed) => Self::Prompt { prompt, typed },
            Dialog::Slots => Self::Slots,
            Dialog::Delete(spot) => Self::Delete(spot, edits::Deletion::default()),
            Dialog::MoveTo => Self::MoveTo,
            Dialog::Make(maker, room) => Self::Make(maker::MakerForm::new(maker, room)),
            Dialog::Rule(rule) => Self::Rule(rule::RuleForm::new(rule)),
            Dialog::Release => Self::Release { name: String::new() },
            Dialog::NewEnding(spot) => Self::NewEnding(spot),
            Dialog::Unsaved(leaving) => Self::Unsaved { leaving, is_saving: false },
            Dialog::Spelling => Self::Spelling(SpellingList::default()),
            Dialog::WordCounts => Self::WordCounts(edits::WordCounts::default()),
            Dialog::ClearTimeline => Self::ClearTimeline,
            Dialog::Import => Self::Import,
            Dialog::Translations => Self::Translations { new_language: String::new() },
        }
    }
}

impl OpenDialog {
    /// Returns whether it stays open.
    pub fn show(&mut self, ctx: &Context, shell: &mut Shell<'_>, browser: &mut SlotBrowser) -> bool {
        match (self, shell.bench.game()) {
            (Self::Help(help), _) => help::show(ctx, *help),
            (Self::Palette(palette), _) => palette.show(ctx, shell),
            (Self::Prompt { prompt, typed }, _) => prompt::show(ctx, shell, *prompt, typed),
            (_, None) => false,
            (Self::Slots, Some(game)) => slots(ctx, shell, game, browser),
            (Self::Delete(spot, state), Some(game)) => edits::delete(ctx, shell, game, *spot, state),
            (Self::MoveTo, Some(game)) => moving::show(ctx, shell, game),
            (Self::Make(form), Some(game)) => form.show(ctx, shell, game),
            (Self::Rule(form), Some(game)) => form.show(ctx, shell, game),
            (Self::Release { name }, Some(game)) => release::show(ctx, shell, game, name),
            (Self::NewEnding(spot), Some(game)) => endings::ask_about_new(ctx, shell, game, *spot),
            (Self::Unsaved { leaving, is_saving }, Some(game)) => edits::unsaved(ctx, shell, game, *leaving, is_saving),
            (Self::Spelling(list), Some(game)) => list.show(ctx, shell, game),
            (Self::WordCounts(counts), Some(game)) => edits::word_counts(ctx, game, counts),
            (Self::ClearTimeline, _) => clear_timeline(ctx, shell),
            (Self::Import, Some(game)) => import::show(ctx, shell, game),
            (Self::Translations { new_language }, Some(game)) => translations::show(ctx, shell, game, new_language),
        }
    }
}

fn slots(ctx: &Context, shell: &mut Shell<'_>, game: &OpenGame, browser: &mut SlotBrowser) -> bool {
    frame(ctx, "Slots", size::MEASURE, |ui| {
        let height = height_left(ui).min(TALLEST_SLOTS);
        let has_loaded = ui.allocate_ui(vec2(ui.available_width(), height), |ui| browser.show(ui, shell, game)).inner;
        if has_loaded {
            ui.close();
        }
    })
}

fn clear_timeline(ctx: &Context, shell: &mut Shell<'_>) -> bool {
    modal(ctx, "Clear the timeline?", size::DIALOG, |ui| {
        ui.label("Every branch and bookmark goes, and a new game starts. Slots and playthroughs stay.");
        if confirm(ui, Icon::Trash2, "Clear it") {
            shell.ask(PlayCommand::ClearTimeline);
        }
    })
}
