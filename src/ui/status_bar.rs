//! The bottom line: the outcome of the last thing that happened, and where the slot is.

use std::path::Path;

use egui::{Button, Label, Panel, Ui};

use super::actions::Action;
use super::design::{Icon, Palette, size, space, text, widgets};
use super::problems;
use super::shell::Shell;
use crate::engine::problem::{self, Problems, words};
use crate::store::disk;
use crate::workbench::{Command, OpenGame, SavesCommand, Status, Tone};

/// With less room than this, only the slot's file name is shown.
const ROOM_FOR_PATH: f32 = 900.0;

pub fn show(ui: &mut Ui, shell: &mut Shell<'_>) {
    match shell.bench.status() {
        Some(status) if matches!(status.tone, Tone::Warning | Tone::Bad) => {
            bar(ui, shell, None);
            grave(ui, shell, status);
        }
        status => bar(ui, shell, status),
    }
}

fn bar(ui: &mut Ui, shell: &mut Shell<'_>, status: Option<&Status>) {
    let palette = Palette::of(ui);
    let game = shell.bench.game();
    let buttons = |ui: &mut Ui| {
        if let Some(label) = game.and_then(|game| game.undoing.label()) {
            shell.ask_if(&widgets::tab(ui, false, Some(Icon::Undo2), label), SavesCommand::Undo);
        }
        if let Some(slot) = game.and_then(OpenGame::slot_path) {
            slot_button(ui, shell, &slot);
        }
    };
    Panel::bottom("status bar").frame(widgets::panel_frame(palette.panel, space::M, 2.0)).show(ui, |ui| {
        widgets::sides(ui, buttons, |ui| {
            if let Some(status) = status {
                widgets::icon(ui, widgets::tone_icon(status.tone), palette.tone(status.tone).0);
                ui.add(Label::new(text::sentence(&status.text, size::SMALL_TEXT, palette.text)).truncate());
            }
        });
    });
}

fn slot_button(ui: &mut Ui, shell: &mut Shell<'_>, slot: &Path) {
    let has_room = ui.available_width() >= ROOM_FOR_PATH;
    let shown = if has_room { text::short_path(slot) } else { disk::file_name(slot).into_owned() };
    let button = Button::new((text::icon(Icon::Save).weak(), text::small(format!("Slot: {shown}"))));
    let button = ui.add(button.frame_when_inactive(false)).accessible_name(format!("Slot: {}", slot.display()));
    let tip = format!("F5 writes, and F9 reads:\n{}\nClick to show its folder.", slot.display());
    shell.ask_if(&button.on_hover_text(tip), Action::ShowSlotFolder);
}

/// A failure or a warning gets the room that it needs, with its code, file and field.
fn grave(ui: &mut Ui, shell: &mut Shell<'_>, status: &Status) {
    let (ink, wash) = Palette::of(ui).tone(status.tone);
    Panel::bottom("outcome").frame(widgets::panel_frame(wash, space::M, space::S)).show(ui, |ui| {
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(ui.available_width() - size::ROW - space::S);
                ui.add_space(space::XS);
                ui.spacing_mut().item_spacing.y = space::XS;
                widgets::note(ui, widgets::tone_icon(status.tone), ink, &status.text);
                if let Some(found) = &status.problems {
                    where_it_is(ui, found);
                }
            });
            shell.ask_if(&widgets::icon_button(ui, Icon::X, "Dismiss"), Command::DismissStatus);
        });
    });
}

fn where_it_is(ui: &mut Ui, found: &Problems) {
    let mut line = problems::place(found.first());
    if let more @ 1.. = problem::total(found).saturating_sub(1) {
        line += &format!("   and {}", words::count(more, "more problem"));
    }
    ui.horizontal_top(|ui| {
        // In line with the sentence after the icon.
        ui.add_space(size::ICON + 2.0 + space::S);
        ui.add(Label::new(text::mono(line)).wrap().selectable(true));
    });
}
