//! The Saves workspace: the table with its inspector, the changes since a revision, and the slots.

mod answers;
mod changes;
mod inspector;
mod order;
mod places;
mod renames;
mod side_by_side;
mod slots;
mod table;

use egui::{CentralPanel, Ui};

pub use slots::SlotBrowser;

use super::actions::Action;
use super::design::{Palette, space, widgets};
use super::shell::{Shell, Side};
use crate::workbench::OpenGame;

const INSPECTOR_WIDTH: f32 = 470.0;
/// How much of the window the inspector may take.
const INSPECTOR_SHARE: f32 = 0.55;
/// With less room than this, the buttons are only icons.
const ROOM_FOR_LABELS: f32 = 760.0;
/// With less room than this, most are left to the menu.
const ROOM_FOR_ALL: f32 = 300.0;
const TABS: [(Tab, &str); 3] = [(Tab::Saves, "Saves"), (Tab::Changes, "Changes"), (Tab::Slots, "Slots")];

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Saves,
    Changes,
    Slots,
}

#[derive(Default)]
pub struct SavesView {
    pub tab: Tab,
    pub slots: SlotBrowser,
    places: places::Places,
    table: table::Table,
    inspector: inspector::Inspector,
    changes: changes::Changes,
}

impl SavesView {
    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame) {
        match (self.tab, game.inspecting.selected()) {
            (Tab::Saves, Some(selected)) => {
                shell.panel(ui, Side::Right, "inspector", INSPECTOR_WIDTH, INSPECTOR_SHARE, |shell, ui| {
                    self.inspector.show(ui, shell, game, selected);
                });
            }
            (Tab::Changes, _) => self.changes.side_panel(ui, shell, game),
            _ => {}
        }
        let frame = widgets::panel_frame(Palette::of(ui).canvas, space::L, space::S);
        CentralPanel::no_frame().frame(frame).show(ui, |ui| {
            self.tabs(ui, shell);
            match self.tab {
                Tab::Saves => {
                    let is_support = game.saves.has_opened_files() || shell.players_save().is_some();
                    self.places.show(ui, shell, game);
                    self.table.show(ui, shell, game, !is_support || self.inspector.shows_details());
                }
                Tab::Changes => self.changes.show(ui, shell, game),
                Tab::Slots => drop(self.slots.show(ui, shell, game)),
            }
        });
    }

    fn tabs(&mut self, ui: &mut Ui, shell: &mut Shell<'_>) {
        let compact = ui.available_width() < ROOM_FOR_LABELS;
        let actions: &[Action] = match self.tab {
            Tab::Saves if ui.available_width() < ROOM_FOR_ALL => &[Action::OpenSave],
            Tab::Saves => &[Action::Migrate, Action::WatchFolder, Action::OpenSave],
            Tab::Changes => &[Action::Migrate, Action::Release, Action::AddOlder],
            Tab::Slots => &[Action::ShowSlotFolder],
        };
        let tools = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.x = space::XS;
            for &action in actions {
                shell.action_button(ui, action, compact);
            }
        };
        widgets::sides(ui, tools, |ui| widgets::segmented(ui, &mut self.tab, &TABS));
    }
}
