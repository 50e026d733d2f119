//! What every panel is handed: the workbench to read, and a way to ask for things.

use egui::{Atom, Button, Panel, Rangef, Response, Ui};

use super::actions::{Action, Needs};
use super::backdrops::Backdrops;
use super::design::{Icon, Palette, space, text, widgets};
use super::request::{Request, Workspace};
use super::settings::{Settings, Theme};
use crate::engine::edit::Spot;
use crate::workbench::{OpenGame, Place, Workbench};

const MENU_WIDTH: f32 = 250.0;

pub struct Shell<'a> {
    pub bench: &'a Workbench,
    pub workspace: Workspace,
    pub settings: &'a mut Settings,
    pub backdrops: &'a mut Backdrops,
    pub requests: Vec<Request>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
    Bottom,
}

impl Shell<'_> {
    pub fn ask(&mut self, request: impl Into<Request>) {
        self.requests.push(request.into());
    }

    pub fn ask_if(&mut self, response: &Response, request: impl Into<Request>) {
        if response.clicked() {
            self.ask(request);
        }
    }

    pub fn can(&self, action: Action) -> bool {
        let game = self.bench.game();
        let is_editing = self.workspace == Workspace::Edit;
        let run = game.and_then(OpenGame::run);
        let editor = game.and_then(OpenGame::editor);
        match action.spec().needs {
            Needs::Nothing => true,
            Needs::File => game.is_some(),
            Needs::Game => run.is_some(),
            Needs::Playing => run.is_some() && self.workspace == Workspace::Play,
            Needs::Draft if action == Action::Undo && game.is_some_and(OpenGame::can_undo_layout) => true,
            Needs::Draft if action == Action::Redo && game.is_some_and(OpenGame::can_redo_layout) => true,
            Needs::Draft if is_editing && action == Action::Undo => editor.is_some_and(|editor| editor.can_undo()),
            Needs::Draft if is_editing && action == Action::Redo => editor.is_some_and(|editor| editor.can_redo()),
            Needs::Draft => editor.is_some(),
            Needs::Editor => editor.is_some() && is_editing,
            Needs::Movable => is_editing && editor.is_some_and(|editor| editor.selection().is_movable()),
            Needs::Editing => run.is_some() && is_editing,
            Needs::Selection => is_editing && editor.is_some_and(|editor| editor.selection() != Spot::Game),
            Needs::Written => game.is_some_and(|game| game.undoing.label().is_some()),
            Needs::Release => game.is_some_and(|game| game.comparing.release(game.decisions()).is_some()),
            Needs::Suggestions => game.is_some_and(|game| game.patching.suggesting.count(game.decisions()) > 0),
            Needs::RulesDone => game.is_some_and(|game| game.patching.can_undo()),
            Needs::RulesUndone => game.is_some_and(|game| game.patching.can_redo()),
            Needs::Edits => game.is_some_and(OpenGame::is_dirty),
        }
    }

    /// Where the save in the inspector is from, while it is on show and is a player's.
    pub fn players_save(&self) -> Option<Place> {
        let place = self.bench.game()?.inspecting.selected()?.place;
        (self.workspace == Workspace::Saves && place != Place::Own).then_some(place)
    }

    /// Whether an action stands for how things are now.
    pub fn is_on(&self, action: Action) -> bool {
        let settings = &self.settings;
        self.can(action)
            && match action {
                Action::ShowPlay => self.workspace == Workspace::Play,
                Action::ShowEdit => self.workspace == Workspace::Edit,
                Action::ShowProof => self.workspace == Workspace::Proof,
                Action::ShowSaves => self.workspace == Workspace::Saves,
                Action::Retire => self.bench.game().is_some_and(|game| {
                    game.comparing.release(game.decisions()).is_some_and(|release| release.is_retired)
                }),
                Action::DesignerView => settings.designer_view,
                Action::TimelinePanel => settings.timeline_panel,
                Action::StatePanel => settings.state_panel,
                Action::DarkTheme => settings.theme == Theme::Dark,
                Action::LightTheme => settings.theme == Theme::Light,
                Action::SystemTheme => settings.theme == Theme::System,
                _ => false,
            }
    }

    pub fn set_menu_style(ui: &mut Ui) {
        ui.set_min_width(MENU_WIDTH);
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().button_padding.x = space::S;
    }

    pub fn menu_item(&mut self, ui: &mut Ui, action: Action) {
        Self::set_menu_style(ui);
        let spec = action.spec();
        let mark = if self.is_on(action) {
            text::icon(Icon::Check).color(Palette::of(ui).accent)
        } else {
            text::icon(spec.icon).weak()
        };
        let item = Button::new((mark, spec.label, Atom::grow(), text::small(action.shortcut_text(ui.ctx()))));
        let name = format!("{}: {}", <&str>::from(spec.menu), spec.label);
        if ui.add_enabled(self.can(action), item).accessible_name(name).clicked() {
            self.ask(action);
            ui.close();
        }
    }

    pub fn copy_button(&mut self, ui: &mut Ui, label: &str, text: impl FnOnce() -> String) {
        if widgets::button(ui, Icon::Copy, label).clicked() {
            self.copy(ui, text());
        }
    }

    pub fn copy(&mut self, ui: &Ui, text: String) {
        ui.ctx().copy_text(text);
        self.ask(Request::Copied);
    }

    /// An action as a button with its key. Where room is short, it is only the icon.
    pub fn action_button(&mut self, ui: &mut Ui, action: Action, compact: bool) {
        let spec = action.spec();
        let key = action.shortcut_text(ui.ctx());
        let mut atoms = egui::Atoms::new(text::icon(spec.icon));
        if !compact {
            atoms.push_right(spec.label);
            if !key.is_empty() {
                atoms.push_right(text::small(&key));
            }
        }
        let tip = match (compact, key.is_empty()) {
            (false, _) => spec.help.to_owned(),
            (true, true) => format!("{}: {}", spec.label, spec.help),
            (true, false) => format!("{} ({key}): {}", spec.label, spec.help),
        };
        let response = ui
            .add_enabled(self.can(action), Button::new(atoms).wrap_mode(egui::TextWrapMode::Extend))
            .accessible_name(spec.label);
        self.ask_if(&response.on_hover_text(tip), action);
    }

    /// A resizable panel whose size is remembered under `name`. It never takes more than `share` of what is left.
    pub fn panel(
        &mut self,
        ui: &mut Ui,
        side: Side,
        name: &str,
        usual: f32,
        share: f32,
        add: impl FnOnce(&mut Self, &mut Ui),
    ) {
        const SMALLEST: f32 = 130.0;
        let (panel, axis) = match side {
            Side::Left => (Panel::left(name), 0),
            Side::Right => (Panel::right(name), 0),
            Side::Bottom => (Panel::bottom(name), 1),
        };
        let largest = (ui.available_size()[axis] * share).max(SMALLEST);
        let shown = panel
            .resizable(true)
            .default_size(self.settings.panels.get(name).copied().unwrap_or(usual))
            .size_range(Rangef::new(SMALLEST, largest))
            .frame(widgets::panel_frame(Palette::of(ui).panel, space::S, space::S))
            .show(ui, |ui| {
                // In a child, so that content which is too wide can't push the panel out of place.
                let mut inside = ui.new_child(egui::UiBuilder::new());
                inside.take_available_space();
                add(self, &mut inside);
                ui.take_available_space();
            });
        // Only a drag is the user's choice: a small window squeezes panels too.
        if ui.input(|input| input.pointer.is_decidedly_dragging()) {
            self.settings.panels.insert(name.to_owned(), shown.response.rect.size()[axis].round());
        }
    }
}
