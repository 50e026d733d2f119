//! What every panel is handed: the workbench to read, and a way to ask for things.

use egui::{Button, Panel, Rangef, Response, Ui};

use super::actions::{Action, Needs};
use super::backdrops::Backdrops;
use super::design::{Palette, space, text, widgets};
use super::settings::Settings;
use crate::workbench::{Command, OpenGame, PlayCommand, Workbench};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Workspace {
    Play,
    Saves,
}

/// What a panel asks for. The app carries requests out in order, once the frame is laid out.
#[derive(Clone, Debug)]
pub enum Request {
    Action(Action),
    Command(Command),
}

impl From<Action> for Request {
    fn from(action: Action) -> Self {
        Self::Action(action)
    }
}

impl From<Command> for Request {
    fn from(command: Command) -> Self {
        Self::Command(command)
    }
}

impl From<PlayCommand> for Request {
    fn from(command: PlayCommand) -> Self {
        Self::Command(Command::Play(command))
    }
}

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
        match action.spec().needs {
            Needs::Nothing => true,
            Needs::File => self.bench.game().is_some(),
            Needs::Game => self.bench.game().and_then(OpenGame::run).is_some(),
        }
    }

    /// An action as a button with its key. Where room is short, it is only the icon.
    pub fn action_button(&mut self, ui: &mut Ui, action: Action, compact: bool) {
        let (spec, key) = (action.spec(), action.shortcut_text(ui.ctx()));
        let mut atoms = egui::Atoms::new(text::icon(spec.icon));
        if !compact {
            atoms.push_right(spec.label);
            if !key.is_empty() {
                atoms.push_right(text::small(&key));
            }
        }
        let tip = if compact { format!("{} ({key}): {}", spec.label, spec.help) } else { spec.help.to_owned() };
        let response = ui.add_enabled(self.can(action), Button::new(atoms)).accessible_name(spec.label);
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
                ui.take_available_space();
                add(self, ui);
            });
        // Only a drag is the user's choice: a small window squeezes panels too.
        if ui.input(|input| input.pointer.is_decidedly_dragging()) {
            self.settings.panels.insert(name.to_owned(), shown.response.rect.size()[axis].round());
        }
    }
}
