//! A button inside a row of a list.

use egui::{FocusDirection, Key, Response, Role, Sense, Ui, WidgetInfo, vec2};

use super::design::space;
use super::design::widgets::Row;

/// Makes a button of a column of a row. Tab passes a long list by, so Right leads from the row to it, and Left back.
pub fn show(ui: &Ui, cell: &Row, name: &str) -> Response {
    let row = &cell.response;
    let button = ui.interact(cell.free_rect().expand2(vec2(space::S, 0.0)), row.id.with("button"), Sense::click());
    button.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
    for (from, key, to) in [(row, Key::ArrowRight, &button), (&button, Key::ArrowLeft, row)] {
        if from.has_focus() && ui.input(|input| input.key_pressed(key)) {
            to.request_focus();
            ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        }
    }
    button
}
