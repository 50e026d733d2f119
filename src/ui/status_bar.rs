//! The bottom line: the outcome of the last thing that happened, and where the slot is.

use std::path::Path;

use egui::{Align, Button, Label, Layout, Panel, Ui};

use super::actions::Action;
use super::design::{Icon, Palette, size, space, text, widgets};
use super::problems;
use super::shell::Shell;
use crate::engine::problem::{self, Problems, words};
use crate::store::disk;
use crate::workbench::{Command, OpenGame, SavesCommand, Status, Tone};

/// With less room than this, only the slot's file name is shown.
const ROOM_FOR_PATH: f32 = 900.0;
/// And so it is beside a longer sentence than this.
const LONGEST_BESIDE_PATH: usize = 80;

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
            slot_button(ui, shell, &slot, status);
        }
    };
    Panel::bottom("status bar").frame(widgets::panel_frame(palette.panel, space::M, 2.0)).show(ui, |ui| {
        widgets::sides(ui, buttons, |ui| {
            if let Some(status) = status {
                widgets::icon(ui, widgets::tone_icon(status.tone), palette.tone(status.tone).0);
                ui.add(Label::new(text::sentence(&status.text, size::SMALL_TEXT, palette.text)).wrap());
            }
        });
    });
}

fn slot_button(ui: &mut Ui, shell: &mut Shell<'_>, slot: &Path, status: Option<&Status>) {
    let is_long = status.is_some_and(|status| status.text.len() > LONGEST_BESIDE_PATH);
    let has_room = ui.available_width() >= ROOM_FOR_PATH && !is_long;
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
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            shell.ask_if(&widgets::icon_button(ui, Icon::X, "Dismiss"), Command::DismissStatus);
            inspect_button(ui, shell, status);
            ui.with_layout(Layout::top_down(Align::Min), |ui| {
                ui.add_space(space::XS);
                ui.spacing_mut().item_spacing.y = space::XS;
                widgets::note(ui, widgets::tone_icon(status.tone), ink, &status.text);
                if let Some(found) = &status.problems {
                    where_it_is(ui, found);
                }
            });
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

/// For a failure that is about one of the watched saves.
fn inspect_button(ui: &mut Ui, shell: &mut Shell<'_>, status: &Status) {
    let Some(file) = status.problems.as_ref().and_then(|found| found.first().file.as_deref()) else { return };
    if shell.bench.game().is_some_and(|game| game.saves.table().row(file).is_some()) {
        let button = widgets::button(ui, Icon::Stethoscope, "Inspect it");
        shell.ask_if(&button, SavesCommand::Inspect(file.to_owned()));
        shell.ask_if(&button, Command::DismissStatus);
    }
}
