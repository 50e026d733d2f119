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

use super::design::widgets;
use super::details::Details;
use super::shell::{Shell, Side};
use crate::engine::playtest::Run;
use crate::workbench::OpenGame;

/// Below this width the timeline and the state share one panel, so that the stage stays playable.
const ROOM_FOR_BOTH: f32 = 900.0;
/// In a lower panel, a thing's details take the place of the state until they are closed.
const ROOM_FOR_DETAILS: f32 = 400.0;
const SHARED_TABS: [(bool, &str); 2] = [(false, "State"), (true, "Timeline")];

#[derive(Default)]
pub struct PlayView {
    tables: tables::Tables,
    timeline: timeline::Timeline,
    /// In the panel that it shares with the state.
    shows_timeline: bool,
    pub details: Details,
}

impl PlayView {
    pub fn focus_filter(&mut self) {
        self.shows_timeline = false;
        self.tables.focus_filter();
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, game: &OpenGame, run: &Run) {
        let selected = self.details.thing(run.scene());
        let is_shared =
            shell.settings.timeline_panel && shell.settings.state_panel && ui.available_width() < ROOM_FOR_BOTH;
        if shell.settings.timeline_panel && !is_shared {
            shell.panel(ui, Side::Left, "timeline", 236.0, 0.3, |shell, ui| {
                self.timeline.show(ui, shell, game, run, |ui| widgets::section(ui, "Timeline"));
            });
        }
        if shell.settings.state_panel || selected.is_some() {
            shell.panel(ui, Side::Right, "state", 320.0, 0.42, |shell, ui| {
                if let Some(thing) = selected {
                    if ui.available_height() < ROOM_FOR_DETAILS {
                        return self.details.show(ui, shell, run, thing);
                    }
                    shell.panel(ui, Side::Bottom, "details", 280.0, 0.6, |shell, ui| {
                        self.details.show(ui, shell, run, thing)
                    });
                }
                let shows_timeline = is_shared && self.shows_timeline;
                let title = |ui: &mut Ui| {
                    if is_shared {
                        widgets::segmented(ui, &mut self.shows_timeline, &SHARED_TABS);
                    } else {
                        widgets::section(ui, "State");
                    }
                };
                if shows_timeline {
                    self.timeline.show(ui, shell, game, run, title);
                } else if let Some(clicked) = self.tables.show(ui, shell, &Shown::of(run), selected, title) {
                    self.details.select(run.scene(), clicked);
                }
            });
        }
        stage::show(ui, shell, game, run, &mut self.details);
    }
}
