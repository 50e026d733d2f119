//! An entry of the lists, with its buttons to Play and to Edit.

use egui::{Label, Ui};

use crate::engine::scene::{Scene, Thing};
use crate::ui::design::{Icon, Palette, size, space, text, widgets};
use crate::ui::request::Request;
use crate::ui::shell::Shell;
use crate::workbench::{Tone, Whose};

pub struct Entry {
    pub icon: Icon,
    pub tone: Tone,
    pub title: Title,
    pub remarks: Vec<String>,
    pub play: Option<Request>,
    pub edit: Option<Thing>,
    /// Whose progress the chart can show for it.
    pub chart: Option<Whose>,
}

pub enum Title {
    /// One of ours, with names in quotes.
    Sentence(String),
    /// Somebody else's text, which is shown as it is.
    Verbatim(String),
}

impl Entry {
    pub fn show(self, ui: &mut Ui, shell: &mut Shell<'_>, scene: &Scene) {
        let palette = Palette::of(ui);
        let (Title::Sentence(name) | Title::Verbatim(name)) = &self.title;
        let buttons = if self.chart.is_some() { 3.0 } else { 2.0 };
        ui.separator();
        ui.horizontal_top(|ui| {
            widgets::icon(ui, self.icon, palette.tone(self.tone).0);
            ui.vertical(|ui| {
                ui.set_width((ui.available_width() - buttons * size::ROW - space::M).max(size::ROW));
                ui.spacing_mut().item_spacing.y = space::XS;
                match &self.title {
                    Title::Sentence(sentence) => widgets::sentence(ui, sentence),
                    Title::Verbatim(text) => ui.add(Label::new(text).wrap()),
                };
                for remark in &self.remarks {
                    ui.add(Label::new(text::sentence(remark, size::SMALL_TEXT, palette.muted)).wrap());
                }
            });
            ui.spacing_mut().item_spacing.x = 0.0;
            if let Some(whose) = self.chart {
                let button = widgets::icon_button(ui, Icon::Puzzle, "Show on the chart");
                shell.ask_if(
                    &button.accessible_name(format!("Show on the chart: {name}")),
                    Request::ShowChart(Some(whose)),
                );
            }
            if let Some(play) = self.play {
                let button = widgets::icon_button(ui, Icon::Play, "Show in Play");
                shell.ask_if(&button.accessible_name(format!("Show in Play: {name}")), play);
            }
            if let Some(thing) = self.edit {
                let button = widgets::icon_button(ui, Icon::Pencil, "Show in Edit");
                shell.ask_if(&button.accessible_name(format!("Show in Edit: {name}")), Request::edit(scene, thing));
            }
        });
    }
}
