//! The Saves workspace: the table with its inspector, the changes since a revision, and the slots.

mod changes;
mod inspector;
mod order;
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
    table: table::Table,
    inspector: inspector::Inspector,
    changes: changes::Changes,
}

impl SavesView {
    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame) {
        match self.tab {
            Tab::Saves if game.inspecting.source().is_some() => {
                shell
                    .panel(ui, Side::Right, "inspector", 470.0, 0.55, |shell, ui| self.inspector.show(ui, shell, game));
            }
            Tab::Changes => self.changes.side_panel(ui, shell, game),
            _ => {}
        }
        CentralPanel::no_frame().frame(widgets::panel_frame(Palette::of(ui).canvas, space::L, space::S)).show(
            ui,
            |ui| {
                let (tab, compact) = (self.tab, ui.available_width() < 760.0);
                let tools = |ui: &mut Ui| {
                    ui.spacing_mut().item_spacing.x = space::XS;
                    let actions: &[Action] = match tab {
                        Tab::Saves => &[Action::Migrate, Action::WatchFolder, Action::OpenSave],
                        Tab::Changes => &[Action::Migrate, Action::Release, Action::AddOlder],
                        Tab::Slots => &[Action::ShowSlotFolder],
                    };
                    actions.iter().for_each(|&action| shell.action_button(ui, action, compact));
                };
                widgets::sides(ui, tools, |ui| {
                    widgets::segmented(
                        ui,
                        &mut self.tab,
                        &[(Tab::Saves, "Saves"), (Tab::Changes, "Changes"), (Tab::Slots, "Slots")],
                    )
                });
                match tab {
                    Tab::Saves => self.table.show(ui, shell, game),
                    Tab::Changes => self.changes.show(ui, shell, game),
                    Tab::Slots => drop(self.slots.show(ui, shell, game)),
                }
            },
        );
    }
}
