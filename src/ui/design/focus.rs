//! The keyboard's focus.

use egui::text::{CCursor, CCursorRange};
use egui::{Key, Modifiers, Response, Stroke, StrokeKind, TextEdit, Ui};

use super::{Palette, size};

pub fn focus_ring(ui: &Ui, response: &Response) {
    if response.has_focus() {
        ui.painter().rect_stroke(
            response.rect,
            size::RADIUS,
            Stroke::new(2.0, Palette::of(ui).accent),
            StrokeKind::Inside,
        );
    }
}

/// Puts the focus in a field with all of its text selected, so that typing replaces it.
pub fn focus_and_select(ui: &Ui, field: &Response, content: &str) {
    field.request_focus();
    if !content.is_empty()
        && let Some(mut state) = TextEdit::load_state(ui.ctx(), field.id)
    {
        state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(content.chars().count()))));
        state.store(ui.ctx(), field.id);
    }
}

/// The selected row of a list under a field, after the presses of Up and Down, which the field then doesn't get.
pub fn moved_by_arrows(ui: &Ui, selected: usize) -> usize {
    let presses = |key| usize::from(ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
    (selected + presses(Key::ArrowDown)).saturating_sub(presses(Key::ArrowUp))
}
