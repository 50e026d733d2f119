//! The Play workspace: the history, the stage and the live state.

mod history;
mod hotspots;
mod overlay;
mod stage;
mod table_rows;
mod tables;

use egui::Ui;

use super::details::Details;
use super::shell::{Shell, Side};
use crate::playtest::Run;
use crate::workbench::OpenGame;

/// Below this width the history gives way, so that the stage stays playable.
const ROOM_FOR_HISTORY: f32 = 900.0;

#[derive(Default)]
pub struct PlayView {
    tables: tables::Tables,
    details: Details,
}

impl PlayView {
    pub fn focus_filter(&mut self) {
        self.tables.focus_filter();
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame, run: &Run) {
        let selected = self.details.thing(run.scene());
        if shell.settings.history_panel && ui.available_width() >= ROOM_FOR_HISTORY {
            shell.panel(ui, Side::Left, "history", 220.0, 0.3, |_, ui| history::show(ui, run));
        }
        if shell.settings.state_panel || selected.is_some() {
            shell.panel(ui, Side::Right, "state", 320.0, 0.42, |shell, ui| {
                if let Some(thing) = selected {
                    shell.panel(ui, Side::Bottom, "details", 240.0, 0.6, |_, ui| {
                        self.details.show(ui, run.scene(), thing)
                    });
                }
                self.tables.show(ui, shell, run, &mut self.details);
            });
        }
        stage::show(ui, shell, game, run, &mut self.details);
    }
}
