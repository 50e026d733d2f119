//! Finds the misspelt words in view, and draws a wavy line under each.

use std::ops::Range;
use std::time::Duration;

use egui::epaint::text::PlacedRow;
use egui::text_edit::TextEditOutput;
use egui::{Pos2, Rect, Shape, Stroke, Ui, Vec2, pos2, vec2};

use crate::engine::spelling::Checker;
use crate::ui::design::Palette;

/// For this many seconds after a key, the word before the caret counts as unfinished.
const UNFINISHED: f64 = 0.9;
const WAVE_STEP: f32 = 2.0;
const WAVE_HEIGHT: f32 = 1.8;

/// A misspelt word of a field.
pub struct Mark {
    pub bytes: Range<usize>,
    /// On screen: one for each row that the word is on.
    pub rects: Vec<Rect>,
}

pub fn find(ui: &Ui, checker: &Checker, field: &TextEditOutput, prose: impl Fn(&str) -> Range<usize>) -> Vec<Mark> {
    let origin = field.galley_pos.to_vec2() - vec2(field.galley.rect.left(), 0.0);
    let view = ui.clip_rect().y_range();
    let rows_of_lines = field.galley.rows.split_inclusive(|row| row.ends_with_newline);
    let mut marks = Vec::new();
    let mut line_start = 0;
    for (line, rows) in field.galley.text().split('\n').zip(rows_of_lines) {
        if rows.iter().any(|row| row.rect().translate(origin).y_range().intersects(view)) {
            let checked = prose(line);
            let mut counted = 0;
            let mut column = 0;
            for word in checker.misspelt(line.get(checked.clone()).unwrap_or_default()) {
                let start = checked.start + word.start;
                let end = checked.start + word.end;
                column += line[counted..start].chars().count();
                counted = start;
                let columns = column..column + line[start..end].chars().count();
                marks.push(Mark { bytes: line_start + start..line_start + end, rects: rects(rows, columns, origin) });
            }
        }
        line_start += line.len() + 1;
    }
    marks
}

/// Where some characters of a line are, which is wrapped into `rows`.
fn rects(rows: &[PlacedRow], columns: Range<usize>, origin: Vec2) -> Vec<Rect> {
    let mut rects = Vec::new();
    let mut row_start = 0;
    for row in rows {
        let within_row = |column: usize| column.saturating_sub(row_start).min(row.glyphs.len());
        let glyphs = &row.glyphs[within_row(columns.start)..within_row(columns.end)];
        let covered = glyphs.iter().map(|glyph| glyph.font_rect()).reduce(Rect::union);
        rects.extend(covered.map(|rect| rect.translate(row.pos.to_vec2() + origin)));
        row_start += row.glyphs.len();
    }
    rects
}

pub fn paint(ui: &Ui, field: &TextEditOutput, marks: &[Mark]) {
    let painter = ui.painter_at(field.text_clip_rect.expand2(vec2(0.0, WAVE_HEIGHT)));
    let stroke = Stroke::new(1.0, Palette::of(ui).bad);
    let unfinished_end = if is_being_typed_in(ui, field) { caret_byte(field) } else { None };
    for mark in marks.iter().filter(|mark| Some(mark.bytes.end) != unfinished_end) {
        for rect in mark.rects.iter().filter(|rect| ui.is_rect_visible(**rect)) {
            painter.add(Shape::line(wave(*rect), stroke));
        }
    }
}

fn wave(word: Rect) -> Vec<Pos2> {
    let steps = (word.width() / WAVE_STEP).round() as usize;
    let height = |step: usize| if step.is_multiple_of(2) { 0.0 } else { WAVE_HEIGHT };
    (0..=steps).map(|step| pos2(word.left() + step as f32 * WAVE_STEP, word.bottom() - height(step))).collect()
}

fn is_being_typed_in(ui: &Ui, field: &TextEditOutput) -> bool {
    let id = field.response.id.with("last key");
    let now = ui.input(|input| input.time);
    if field.response.changed() {
        ui.data_mut(|data| data.insert_temp(id, now));
    }
    let time_left = ui.data(|data| data.get_temp::<f64>(id)).map_or(0.0, |last_key| last_key + UNFINISHED - now);
    if time_left > 0.0 {
        ui.ctx().request_repaint_after(Duration::from_secs_f64(time_left));
    }
    time_left > 0.0
}

/// `None` unless the field has the focus.
pub fn caret_byte(field: &TextEditOutput) -> Option<usize> {
    let caret = field.cursor_range?.primary.index.0;
    let text = field.galley.text();
    Some(text.char_indices().nth(caret).map_or(text.len(), |(byte, _)| byte))
}
