//! The bottom line: the outcome of the last thing that happened, and where the slot is.

use egui::{Button, Label, Panel, Ui};

use super::actions::Action;
use super::design::{Icon, Palette, size, space, text, widgets};
use super::problems;
use super::shell::Shell;
use crate::engine::problem::words;
use crate::workbench::{Command, OpenGame, SavesCommand, Status, Tone};

pub fn show(ui: &mut Ui, shell: &mut Shell<'_>) {
    let (palette, status) = (Palette::of(ui), shell.bench.status());
    let is_grave = |status: &&Status| matches!(status.tone, Tone::Warning | Tone::Bad);
    Panel::bottom("status bar").frame(widgets::panel_frame(palette.panel, space::M, 2.0)).show(ui, |ui| {
        let (slot, status) =
            (shell.bench.game().and_then(OpenGame::slot_path), status.filter(|status| !is_grave(status)));
        let right = |ui: &mut Ui| {
            if let Some(label) = shell.bench.game().and_then(|game| game.undoing.label()) {
                shell.ask_if(&widgets::tab(ui, false, Some(Icon::Undo2), label), SavesCommand::Undo);
            }
            let Some(slot) = slot else { return };
            let shown = if ui.available_width() < 900.0 {
                crate::store::disk::file_name(&slot).into_owned()
            } else {
                text::short_path(&slot)
            };
            let button = Button::new((text::icon(Icon::Save).weak(), text::small(format!("Slot: {shown}"))));
            let button = ui.add(button.frame_when_inactive(false)).accessible_name(format!("Slot: {}", slot.display()));
            let tip = format!("F5 writes, and F9 reads:\n{}\nClick to show its folder.", slot.display());
            shell.ask_if(&button.on_hover_text(tip), Action::ShowSlotFolder);
        };
        widgets::sides(ui, right, |ui| {
            if let Some(status) = status {
                widgets::icon(ui, widgets::tone_icon(status.tone), palette.tone(status.tone).0);
                ui.add(Label::new(text::sentence(&status.text, size::SMALL_TEXT, palette.text)).truncate());
            }
        });
    });
    if let Some(status) = status.filter(is_grave) {
        grave(ui, shell, status);
    }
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
                    let more = if found.len() > 1 {
                        format!("   and {}", words::count(found.len() - 1, "more problem"))
                    } else {
                        String::new()
                    };
                    ui.horizontal_top(|ui| {
                        ui.add_space(size::ICON + 2.0 + space::S);
                        ui.add(Label::new(text::mono(problems::place(found.first()) + &more)).wrap().selectable(true));
                    });
                }
            });
            shell.ask_if(&widgets::icon_button(ui, Icon::X, "Dismiss"), Command::DismissStatus);
        });
    });
}
