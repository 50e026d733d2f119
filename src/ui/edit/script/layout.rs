//! Colours and lays out the text line by line, and only the lines that have changed.

use std::ops::Range;
use std::sync::Arc;

use egui::text::{CCursor, LayoutJob};
use egui::{Color32, FontId, Galley, Rect, TextFormat, Ui, vec2};

use crate::engine::screenplay::{Form, Line, Part};
use crate::ui::design::{Palette, size, text};

const LINE_HEIGHT: f32 = 22.0;
/// The font's spaces are too narrow to show the levels, so those of the indentation get this much more.
const INDENT_SPACING: f32 = 2.5;
/// While the view is being resized, this many lines are wrapped anew in a frame, from the top of the view on.
const MOST_REWRAPPED: usize = 100;

#[derive(Default)]
pub struct Layout {
    lines: Vec<LaidOut>,
    whole: Option<Arc<Galley>>,
    /// Where each line starts, from the top of the text.
    tops: Vec<f32>,
    /// A space in the text's colour. Egui hands out another once the theme, the zoom or its store of glyphs changes.
    probe: Option<Arc<Galley>>,
    width: f32,
    pub first_in_view: usize,
}

struct LaidOut {
    galley: Arc<Galley>,
    width: f32,
}

impl Layout {
    pub fn galley(&mut self, ui: &Ui, text: &str, width: f32) -> Arc<Galley> {
        let probe = ui.painter().layout_no_wrap(" ".to_owned(), prose_font(), Palette::of(ui).text);
        let space = ui.fonts_mut(|fonts| fonts.glyph_width(&prose_font(), ' '));
        if !self.probe.as_ref().is_some_and(|known| Arc::ptr_eq(known, &probe)) {
            *self = Self { probe: Some(probe), first_in_view: self.first_in_view, ..Self::default() };
        }
        let width = width.round();
        let lay_out = |line: &str| LaidOut { galley: line_galley(ui, line, width, space), width };
        match &self.whole {
            Some(whole) if whole.text() == text && self.width == width => return whole.clone(),
            Some(whole) if whole.text() == text => {}
            _ => self.follow(text, lay_out),
        }
        let count = self.lines.len();
        let mut rewrapped = 0;
        for index in (self.first_in_view.min(count)..count).chain(0..self.first_in_view.min(count)) {
            if self.lines[index].width != width && rewrapped < MOST_REWRAPPED {
                self.lines[index] = lay_out(self.lines[index].galley.text());
                rewrapped += 1;
            }
        }
        if rewrapped < MOST_REWRAPPED {
            self.width = width;
        } else {
            self.width = 0.0;
            ui.ctx().request_repaint();
        }
        self.join(text, ui.pixels_per_point())
    }

    /// Replaces the lines between those at the start and at the end that are as before.
    fn follow(&mut self, text: &str, lay_out: impl Fn(&str) -> LaidOut) {
        let lines: Vec<&str> = text.split('\n').collect();
        let is_same = |(known, line): &(&LaidOut, &&str)| known.galley.text() == **line;
        let start = self.lines.iter().zip(&lines).take_while(is_same).count();
        let end = self.lines[start..].iter().rev().zip(lines[start..].iter().rev()).take_while(is_same).count();
        let changed = lines[start..lines.len() - end].iter().map(|line| lay_out(line));
        self.lines.splice(start..self.lines.len() - end, changed);
    }

    fn join(&mut self, text: &str, pixels_per_point: f32) -> Arc<Galley> {
        let job = Arc::new(LayoutJob::single_section(text.to_owned(), TextFormat::default()));
        let lines: Vec<Arc<Galley>> = self.lines.iter().map(|line| line.galley.clone()).collect();
        let whole = Arc::new(Galley::concat(job, &lines, pixels_per_point));
        let first_rows = whole.rows.split_inclusive(|row| row.ends_with_newline).filter_map(<[_]>::first);
        self.tops = first_rows.map(|row| row.pos.y).collect();
        self.whole.insert(whole).clone()
    }

    /// The lines between two heights.
    pub fn lines_between(&self, top: f32, bottom: f32) -> Range<usize> {
        self.tops.partition_point(|&y| y <= top).saturating_sub(1)..self.tops.partition_point(|&y| y < bottom)
    }

    /// A caret at a byte of a line, or at its end if the line is shorter.
    pub fn caret(&self, line: usize, byte: usize) -> Option<Rect> {
        let galley = &self.lines.get(line)?.galley;
        let column = galley.text()[..galley.text().floor_char_boundary(byte)].chars().count();
        Some(galley.pos_from_cursor(CCursor::new(column)).translate(vec2(0.0, *self.tops.get(line)?)))
    }
}

pub fn prose_font() -> FontId {
    FontId::proportional(size::PROSE)
}

/// `space` is the width of one.
fn line_galley(ui: &Ui, text: &str, width: f32, space: f32) -> Arc<Galley> {
    /// A wrapped line goes on this many spaces further in than it starts.
    const HANG: usize = 2;
    let line = Line::read(text);
    let hang = ((line.indent + HANG) as f32 * (space + INDENT_SPACING)).min(width / 2.0).round();
    let mut job = coloured(&line, Palette::of(ui));
    job.wrap.max_width = width;
    job.keep_trailing_whitespace = true;
    let galley = ui.painter().layout_job(job.clone());
    if galley.rows.len() == 1 {
        return galley;
    }
    // Egui has no hanging indent. So the first row starts left of a narrower column, and then all of it is moved right.
    job.wrap.max_width = width - hang;
    if let Some(first) = job.sections.first_mut() {
        first.leading_space = -hang;
    }
    let mut galley = ui.painter().layout_job(job);
    for row in &mut Arc::make_mut(&mut galley).rows {
        row.pos.x += hang;
    }
    galley
}

fn coloured(line: &Line<'_>, palette: &Palette) -> LayoutJob {
    let format = |font_id: FontId, color: Color32| TextFormat {
        font_id,
        color,
        line_height: Some(LINE_HEIGHT),
        ..TextFormat::default()
    };
    let plain = format(prose_font(), palette.text);
    let mut done = line.text.len() - line.text.trim_start().len();
    let mut job = LayoutJob::default();
    if done > 0 || line.text.is_empty() {
        job.append(&line.text[..done], 0.0, TextFormat { extra_letter_spacing: INDENT_SPACING, ..plain.clone() });
    }
    for piece in &line.pieces {
        let strong = text::strong_font(size::PROSE);
        let look = match piece.part {
            Part::Speaker => format(strong, palette.text),
            Part::Bullet => format(strong, palette.accent),
            Part::Words if line.form == Form::Choice => format(prose_font(), palette.accent),
            Part::Words => plain.clone(),
            Part::Mark | Part::OpenMark => format(prose_font(), palette.warning),
            Part::Jump => format(prose_font(), palette.good),
            Part::Label => format(strong, palette.good),
            Part::Comment => format(prose_font(), palette.muted),
        };
        job.append(&line.text[done..piece.bytes.end], 0.0, look);
        done = piece.bytes.end;
    }
    if done < line.text.len() {
        job.append(&line.text[done..], 0.0, plain);
    }
    job
}
