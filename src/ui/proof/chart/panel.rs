//! What the parts of the panel beside the chart share.

use egui::{Response, Ui};

use super::focus::{Focus, Looks, step_mark};
use crate::engine::chart::{Chart, Picture};
use crate::engine::scene::Thing;
use crate::ui::design::widgets::{self, Row};
use crate::ui::design::{Icon, Palette, size};
use crate::ui::looks::kind_icon;
use crate::workbench::{ChartMarks, OpenGame, Tone};

pub struct Panel<'a> {
    pub game: &'a OpenGame,
    pub picture: &'a Picture,
    pub chart: &'a Chart,
    pub focus: &'a Focus,
    pub looks: &'a Looks,
    pub marks: Option<&'a ChartMarks>,
    /// What the user has done in this frame.
    pub wish: Option<Wish>,
}

pub enum Wish {
    Focus(Focus),
    /// Selects a step, and brings it into sight.
    GoTo(usize),
    FoldOrUnfold(usize),
    /// Leads to the finding for a point of no return.
    Fix(usize),
}

impl Panel<'_> {
    /// A row for each step, which leads to it.
    pub fn step_rows(&mut self, ui: &mut Ui, name: &str, steps: &[usize], remark: impl Fn(usize) -> String) {
        let chart = self.chart;
        let palette = Palette::of(ui);
        ui.push_id(name, |ui| {
            widgets::rows_in_page(ui, size::ROW, steps.len(), |ui, index| {
                let step = steps[index];
                let title = chart.scene.name(chart.step(step));
                let mut row = Row::new(ui, size::ROW, None, || format!("{name}: {title}"));
                if chart.traits[step].is_trap {
                    row.icon(widgets::tone_icon(Tone::Bad), palette.bad);
                } else {
                    row.icon(step_icon(chart, step), palette.muted);
                }
                row.body(&title, palette.text).small_right(&remark(step), palette.muted);
                if row.response.clicked() {
                    self.wish = Some(Wish::GoTo(step));
                }
            });
        });
    }

    pub fn wish_if(&mut self, response: &Response, wish: Wish) {
        if response.clicked() {
            self.wish = Some(wish);
        }
    }
}

pub fn step_icon(chart: &Chart, step: usize) -> Icon {
    step_mark(chart, step).unwrap_or_else(|| kind_icon(Thing::from(chart.step(step)).kind()))
}
