//! The Play workspace: the timeline, the stage and the live state.

mod hotspots;
mod language;
mod overlay;
mod stage;
mod table_rows;
mod tables;
mod timeline;
mod timeline_rows;

use egui::Ui;

pub use table_rows::Shown;
pub use tables::Tables;

use super::details::Details;
use super::shell::{Shell, Side};
use crate::engine::playtest::Run;
use crate::workbench::OpenGame;

/// Below this width the timeline gives way to the state, so that the stage stays playable.
const ROOM_FOR_TIMELINE: f32 = 900.0;

#[derive(Default)]
pub struct PlayView {
    tables: tables::Tables,
    timeline: timeline::Timeline,
    pub details: Details,
}

impl PlayView {
    pub fn focus_filter(&mut self) {
        self.tables.focus_filter();
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame, run: &Run) {
        let selected = self.details.thing(run.scene());
        let has_room = ui.available_width() >= ROOM_FOR_TIMELINE || !shell.settings.state_panel;
        if shell.settings.timeline_panel && has_room {
            shell.panel(ui, Side::Left, "timeline", 236.0, 0.3, |shell, ui| self.timeline.show(ui, shell, game, run));
        }
        if shell.settings.state_panel || selected.is_some() {
            shell.panel(ui, Side::Right, "state", 320.0, 0.42, |shell, ui| {
                if let Some(thing) = selected {
                    shell.panel(ui, Side::Bottom, "details", 280.0, 0.6, |shell, ui| {
                        self.details.show(ui, shell, run, thing)
                    });
                }
                if let Some(clicked) = self.tables.show(ui, shell, &Shown::of(run), selected) {
                    self.details.select(run.scene(), clicked);
                }
            });
        }
        stage::show(ui, shell, game, run, &mut self.details);
    }
}
