//! The bar that is always there: menus, workspaces, and the state of the scene and its saves.

use egui::{Align, Atom, Button, Layout, MenuBar, Panel, Ui};
use strum::VariantArray;

use super::actions::{Action, Menu};
use super::design::{Icon, Palette, space, text, widgets};
use super::settings::Theme;
use super::shell::{Shell, Workspace};
use crate::problem::words;
use crate::workbench::{OpenGame, Tone};

const WORKSPACES: [Action; 2] = [Action::ShowPlay, Action::ShowSaves];

pub fn show(ui: &mut Ui, shell: &mut Shell<'_>) {
    let frame = widgets::panel_frame(Palette::of(ui).panel, space::S, 6.0);
    Panel::top("top bar").frame(frame).show(ui, |ui| {
        let is_narrow = ui.available_width() < 900.0;
        let usual = ui.style().clone();
        MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().button_padding.x = space::S;
            ui.spacing_mut().item_spacing.x = 0.0;
            for &menu in Menu::VARIANTS {
                ui.menu_button(<&str>::from(menu), |ui| menu_items(ui, shell, menu));
            }
            let Some(game) = shell.bench.game() else { return };
            ui.set_style(usual);
            ui.add_space(if is_narrow { space::XS } else { space::XL });
            ui.spacing_mut().item_spacing.x = space::XS;
            for action in WORKSPACES {
                let (spec, key) = (action.spec(), action.shortcut_text(ui.ctx()));
                let tab = widgets::tab(ui, is_on(shell, action), (!is_narrow).then_some(spec.icon), spec.label);
                let tab = tab.accessible_name(format!("{} workspace", spec.label));
                shell.ask_if(&tab.on_hover_text(format!("{} ({key})", spec.help)), action);
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| lights(ui, shell, game, is_narrow));
        });
    });
}

fn menu_items(ui: &mut Ui, shell: &mut Shell<'_>, menu: Menu) {
    ui.set_min_width(240.0);
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.spacing_mut().button_padding.x = space::S;
    let mut group = 0;
    for &action in Action::VARIANTS.iter().filter(|action| action.spec().menu == menu) {
        let spec = action.spec();
        if std::mem::replace(&mut group, spec.group) != spec.group {
            ui.separator();
        }
        let mark = if is_on(shell, action) {
            text::icon(Icon::Check).color(Palette::of(ui).accent)
        } else {
            text::icon(spec.icon).weak()
        };
        let item = Button::new((mark, spec.label, Atom::grow(), text::small(action.shortcut_text(ui.ctx()))));
        let item =
            ui.add_enabled(shell.can(action), item).accessible_name(format!("{}: {}", <&str>::from(menu), spec.label));
        if item.clicked() {
            shell.ask(action);
            ui.close();
        }
    }
}

/// Whether an action stands for how things are now.
fn is_on(shell: &Shell<'_>, action: Action) -> bool {
    let settings = &shell.settings;
    shell.can(action)
        && match action {
            Action::ShowPlay => shell.workspace == Workspace::Play,
            Action::ShowSaves => shell.workspace == Workspace::Saves,
            Action::DesignerView => settings.designer_view,
            Action::HistoryPanel => settings.history_panel,
            Action::StatePanel => settings.state_panel,
            Action::DarkTheme => settings.theme == Theme::Dark,
            Action::LightTheme => settings.theme == Theme::Light,
            Action::SystemTheme => settings.theme == Theme::System,
            _ => false,
        }
}

/// From the right: the fingerprint, then whatever needs attention.
fn lights(ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame, is_narrow: bool) {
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
    if game.invalidated() > 0 {
        let label = format!("{} invalidated", words::count(game.invalidated(), "save"));
        shell.ask_if(&widgets::badge(ui, Tone::Warning, Icon::TriangleAlert, &label), Action::ShowSaves);
    }
    if !game.problems().is_empty() && !is_narrow {
        let badge = widgets::badge(ui, Tone::Bad, Icon::OctagonX, &words::count(game.problems().len(), "problem"));
        shell.ask_if(&badge.on_hover_text(Action::EditInEditor.spec().label), Action::EditInEditor);
    }
}
