//! The list of completions under the caret.

use std::ops::Range;

use egui::{Area, Atom, Button, Frame, Id, Order, Rect, Ui, vec2};

use crate::engine::problem::words::{self, quote};
use crate::engine::screenplay::Completion;
use crate::ui::design::{space, text};

const WIDTH: f32 = 260.0;

pub struct Options {
    /// The bytes of the text that one of them replaces.
    pub bytes: Range<usize>,
    /// Where the caret was when they were found.
    pub caret: usize,
    pub list: Vec<Completion>,
    pub selected: usize,
    /// On screen, in the last frame.
    pub rect: Rect,
}

impl Options {
    /// Returns whether the selected one was clicked just now.
    pub fn show(&mut self, ui: &Ui, word: Rect) -> bool {
        let mut is_clicked = false;
        let height = self.rect.height().max(0.0);
        let fits_below = word.bottom() + height < ui.ctx().content_rect().bottom();
        let corner = if fits_below { word.left_bottom() } else { word.left_top() - vec2(0.0, height) };
        let area =
            Area::new(Id::unique("completions")).order(Order::Foreground).fixed_pos(corner - vec2(space::M, 0.0));
        let shown = area.fade_in(false).show(ui.ctx(), |ui| {
            Frame::menu(ui.style()).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.spacing_mut().button_padding.x = space::S;
                for (index, option) in self.list.iter().enumerate() {
                    let name = match option.creates {
                        Some(kind) => format!("New {kind} {}", quote(&option.name)),
                        None => words::clip(&option.name, words::LONGEST_NAME).into_owned(),
                    };
                    let atoms = (name.as_str(), Atom::grow(), text::small(option.hint));
                    let button =
                        Button::selectable(index == self.selected, atoms).wrap_mode(egui::TextWrapMode::Extend);
                    if ui.add(button.min_size(vec2(WIDTH, 0.0))).accessible_name(format!("Complete: {name}")).clicked()
                    {
                        self.selected = index;
                        is_clicked = true;
                    }
                }
            });
        });
        self.rect = shown.response.rect;
        is_clicked
    }
}
