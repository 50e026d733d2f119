//! What opens over the window. One dialog is open at a time.

mod edits;
mod help;
mod palette;
mod prompt;
mod saves;

use egui::{Context, Id, Key, Label, Modal, Response, RichText, ScrollArea, Ui};

pub use edits::clashes;
pub use help::Help;
pub use prompt::Prompt;
pub use saves::offer;

use super::design::{Icon, size, space, widgets};
use super::saves::SlotBrowser;
use super::shell::Shell;
use crate::engine::edit::Spot;
use crate::workbench::PlayCommand;

#[derive(Clone, Debug)]
pub enum Dialog {
    Help(Help),
    Palette(palette::Palette),
    Prompt(Prompt, String),
    Slots,
    /// With whether to drop what is gone.
    Migrate(bool),
    Delete(Spot),
    /// With whether saving has been asked for.
    Unsaved(Leaving, bool),
    WordCounts(Option<Vec<(String, usize)>>),
    ClearTimeline,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leaving {
    Game,
    Window,
}

impl Dialog {
    /// Returns whether it stays open.
    pub fn show(&mut self, ctx: &Context, shell: &mut Shell<'_>, slots: &mut SlotBrowser) -> bool {
        match (self, shell.bench.game()) {
            (Self::Help(help), _) => help.show(ctx),
            (Self::Palette(palette), _) => palette.show(ctx, shell),
            (Self::Prompt(prompt, text), _) => prompt.show(ctx, shell, text),
            (_, None) => false,
            (Self::Slots, Some(game)) => modal_with(ctx, "Slots", size::MEASURE, false, |ui| {
                let room = egui::vec2(ui.available_width(), (ctx.content_rect().height() * 0.65).min(size::DIALOG));
                if ui.allocate_ui(room, |ui| slots.show(ui, shell, game)).inner {
                    ui.close();
                }
            }),
            (Self::Migrate(drop_missing), Some(game)) => saves::migrate(ctx, shell, game, drop_missing),
            (Self::Delete(spot), Some(game)) => edits::delete(ctx, shell, game, *spot),
            (Self::Unsaved(leaving, is_saving), Some(game)) => edits::unsaved(ctx, shell, game, *leaving, is_saving),
            (Self::WordCounts(counts), Some(game)) => edits::word_counts(ctx, game, counts),
            (Self::ClearTimeline, _) => modal(ctx, "Clear the timeline?", size::DIALOG, |ui| {
                ui.label("Every branch and bookmark goes, and a new game starts. Slots and playthroughs stay.");
                if confirm(ui, Icon::Trash2, "Clear it") {
                    shell.ask(PlayCommand::ClearTimeline);
                }
            }),
        }
    }
}

/// A dialog with a title. Returns whether it stays open: `ui.close()`, Escape and a click beside it close it.
pub fn modal(ctx: &Context, title: &str, width: f32, content: impl FnOnce(&mut Ui)) -> bool {
    modal_with(ctx, title, width, true, content)
}

fn modal_with(ctx: &Context, title: &str, width: f32, scrolls: bool, content: impl FnOnce(&mut Ui)) -> bool {
    let screen = ctx.content_rect();
    let modal =
        Modal::new(Id::unique(("dialog", title))).frame(egui::Frame::window(&ctx.global_style())).show(ctx, |ui| {
            ui.set_width(width.min(screen.width() - 3.0 * space::XL));
            let close = |ui: &mut Ui| {
                if widgets::icon_button(ui, Icon::X, "Close").clicked() {
                    ui.close();
                }
            };
            widgets::sides(ui, close, |ui| ui.add(Label::new(RichText::new(title).heading()).truncate()));
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
            if scrolls {
                let tallest = screen.height() - 4.0 * space::XL;
                ScrollArea::vertical().max_height(tallest).min_scrolled_height(tallest).show(ui, content);
            } else {
                content(ui);
            }
        });
    !modal.should_close()
}

/// The last line of a dialog: Cancel, and the button that does it. Either closes the dialog.
pub fn confirm(ui: &mut Ui, icon: Icon, label: &str) -> bool {
    let mut confirmed = false;
    buttons(ui, |ui| confirmed = widgets::primary_button(ui, icon, label).clicked());
    if confirmed {
        ui.close();
    }
    confirmed
}

/// Buttons from the right, and then Cancel.
fn buttons(ui: &mut Ui, add: impl FnOnce(&mut Ui)) {
    ui.add_space(space::XS);
    let all = |ui: &mut Ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        add(ui);
        if ui.button("Cancel").clicked() {
            ui.close();
        }
    };
    widgets::sides(ui, all, |_| ());
}

/// Gives a dialog's field the focus, and says whether Enter was pressed in it.
pub fn is_entered(ui: &Ui, field: &Response, text: &str) -> bool {
    let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    if !is_entered && ui.memory(|memory| memory.focused().is_none()) {
        widgets::focus_and_select(ui, field, text);
    }
    is_entered
}
