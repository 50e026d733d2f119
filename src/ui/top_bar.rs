//! The bar that is always there: menus, workspaces, and the state of the scene and its saves.

use egui::{Align, Button, Layout, MenuBar, Panel, Response, Ui};
use strum::VariantArray;

use super::actions::{Action, Menu};
use super::design::{Icon, Palette, space, text, widgets};
use super::looks::progress_look;
use super::proof;
use super::shell::Shell;
use crate::engine::problem::words;
use crate::engine::proof::{Progress, Verdict};
use crate::workbench::{OpenGame, Tone};

const WORKSPACES: [Action; 4] = [Action::ShowPlay, Action::ShowEdit, Action::ShowProof, Action::ShowSaves];

pub fn show(ui: &mut Ui, shell: &mut Shell<'_>) {
    let frame = widgets::panel_frame(Palette::of(ui).panel, space::S, 6.0);
    Panel::top("top bar").frame(frame).show(ui, |ui| {
        let is_narrow = ui.available_width() < 1150.0;
        let usual = ui.style().clone();
        MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().button_padding.x = space::S;
            ui.spacing_mut().item_spacing.x = 0.0;
            for &menu in Menu::VARIANTS {
                let name = <&str>::from(menu);
                let items = |ui: &mut Ui| {
                    egui::ScrollArea::vertical()
                        .min_scrolled_height(ui.ctx().content_rect().height() - 80.0)
                        .show(ui, |ui| menu_items(ui, shell, menu))
                };
                ui.menu_button(name, items).response.accessible_name(format!("{name} menu"));
            }
            let Some(game) = shell.bench.game() else { return };
            ui.set_style(usual);
            if is_narrow {
                // Or the menus and the workspaces, which share their names, would read as one row.
                ui.add(egui::Separator::default().spacing(space::M).shrink(space::XS));
            } else {
                ui.add_space(space::XL);
            }
            ui.spacing_mut().item_spacing.x = space::XS;
            for action in WORKSPACES {
                let (spec, key) = (action.spec(), action.shortcut_text(ui.ctx()));
                let tab = widgets::tab(ui, shell.is_on(action), (!is_narrow).then_some(spec.icon), spec.label);
                let tab = tab.accessible_name(format!("{} workspace", spec.label));
                shell.ask_if(&tab.on_hover_text(format!("{} ({key})", spec.help)), action);
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| lights(ui, shell, game, is_narrow));
        });
    });
}

fn menu_items(ui: &mut Ui, shell: &mut Shell<'_>, menu: Menu) {
    let mut group = 0;
    for &action in Action::VARIANTS.iter().filter(|action| action.spec().menu == menu) {
        if std::mem::replace(&mut group, action.spec().group) != group {
            ui.separator();
        }
        shell.menu_item(ui, action);
    }
}

/// From the right: the fingerprint, then whatever needs attention.
fn lights(ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame, is_narrow: bool) {
    // Above a player's save, a light about the designer's own game would be read as one about that save.
    if shell.players_save().is_some() {
        return;
    }
    ui.spacing_mut().item_spacing.x = space::S;
    if let Some(fingerprint) = game.scene().map(|scene| scene.fingerprint()).filter(|_| !is_narrow) {
        let atoms = (text::icon(Icon::FingerprintPattern).weak(), text::mono(fingerprint.short()));
        let button = ui.add(Button::new(atoms).frame_when_inactive(false)).accessible_name("Copy the fingerprint");
        let tip =
            format!("The scene's fingerprint. The game only loads saves that carry it. Click to copy.\n{fingerprint}");
        if button.on_hover_text(tip).clicked() {
            ui.ctx().copy_text(fingerprint.to_string());
        }
    }
    // Where room is short, a badge is only its icon, and its name is in the tooltip.
    let is_tiny = ui.available_width() < 330.0;
    if game.run().is_some() {
        let (look, tip) = light(game);
        shell.ask_if(&badge(ui, look, is_tiny).on_hover_text(tip), proof::request(game));
    }
    let mut badge = |look @ (.., label): (Tone, Icon, &str), action: Action| {
        shell.ask_if(&badge(ui, look, is_tiny).on_hover_text(format!("{label}. {}.", action.spec().help)), action);
    };
    if game.saves.invalidated() > 0 {
        let label = format!("{} invalidated", words::count(game.saves.invalidated(), "save"));
        badge((Tone::Warning, Icon::TriangleAlert, &label), Action::ShowSaves);
    }
    if !game.editing.problems().is_empty() {
        let action = if game.editing.can_fix_problems() { Action::ShowEdit } else { Action::EditInEditor };
        badge((Tone::Bad, Icon::OctagonX, &words::count(game.editing.problems().len(), "problem")), action);
    } else if game.is_dirty() {
        badge((Tone::Plain, Icon::PenLine, "Unsaved"), Action::SaveScene);
    }
}

fn badge(ui: &mut Ui, (tone, icon, label): (Tone, Icon, &str), is_tiny: bool) -> Response {
    widgets::badge(ui, tone, icon, if is_tiny { "" } else { label }).accessible_name(label)
}

/// Whether the game being played can still be won, and the tooltip.
fn light(game: &OpenGame) -> ((Tone, Icon, &'static str), String) {
    let mark_them = "Click to mark which endings win";
    // Above a verdict that the player can get stuck, a bare "Winnable" would read as its opposite.
    let has_traps = game.proving.proved().is_some_and(|proved| proved.report.verdict == Verdict::DeadEnd);
    let about_the_run = "This is about the game as you have played it so far. Click for the proof of the whole game";
    let (look @ (.., label), help) = match game.light.progress() {
        _ if game.goal_trouble().is_some() => {
            ((Tone::Warning, Icon::CircleQuestionMark, "Endings need marks"), mark_them)
        }
        Some(Progress::Winnable) if game.counts_any_ending() => {
            let label = if has_traps { "This run can reach an ending" } else { "Can reach an ending" };
            ((Tone::Plain, Icon::Route, label), mark_them)
        }
        Some(Progress::Winnable) if has_traps => ((Tone::Good, Icon::Route, "This run can be won"), about_the_run),
        Some(Progress::Finished) if game.counts_any_ending() => ((Tone::Plain, Icon::Flag, "Ended"), mark_them),
        Some(progress) => (progress_look(progress), about_the_run),
        None => ((Tone::Plain, Icon::Hourglass, "Checking"), Action::ShowProof.spec().help),
    };
    (look, format!("{label}. {help}."))
}
