//! The keyboard's focus.

use egui::text::{CCursor, CCursorRange};
use egui::{FocusDirection, Key, Modifiers, Painter, Rect, Response, Stroke, StrokeKind, TextEdit, Ui, vec2};

use super::{Palette, size};

/// For a canvas, or anything else that can be dragged. Every other control gets its ring by itself.
pub fn focus_ring(ui: &Ui, response: &Response) {
    if response.has_focus() {
        paint_ring(ui.painter(), response.rect, Palette::of(ui));
    }
}

/// In two colours, so that it shows on a blue button and on a game's art too.
pub(super) fn paint_ring(painter: &Painter, rect: Rect, palette: &Palette) {
    painter.rect_stroke(rect, size::RADIUS, Stroke::new(3.0, palette.panel), StrokeKind::Inside);
    painter.rect_stroke(rect, size::RADIUS, Stroke::new(2.0, palette.accent), StrokeKind::Inside);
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

/// Lets Page Up and Page Down scroll a page whose text has no controls to Tab to. For the end of its content.
pub fn scroll_by_keys(ui: &Ui) {
    if ui.memory(|memory| memory.allows_interaction(ui.layer_id())) {
        scroll_by(ui, [Key::PageUp, Key::PageDown], ui.clip_rect().height() - size::ROW);
    }
}

pub(super) fn scroll_by(ui: &Ui, [up, down]: [Key; 2], distance: f32) {
    for (key, delta) in [(up, distance), (down, -distance)] {
        if ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)) {
            ui.scroll_with_delta(vec2(0.0, delta));
        }
    }
}

/// Whether a row is clicked, or the arrows have come to it. Tab passes a row by, on its way to the row's details.
pub fn is_picked(row: &Response) -> bool {
    let is_by_arrow = matches!(row.focused_via(), Some(FocusDirection::Up | FocusDirection::Down));
    row.clicked() || (row.has_focus() && is_by_arrow)
}
