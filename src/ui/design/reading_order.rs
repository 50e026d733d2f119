//! Shows Hebrew and Arabic in reading order.
//!
//! egui joins and turns the letters of each such word, and breaks lines in the right places, but then sets the words
//! from left to right. So just before a frame is painted, the glyphs of each row are shifted to where they belong.
//! That holds for every text in the window, whichever panel drew it.

use std::sync::Arc;

use egui::epaint::text::{Glyph, PlacedRow, Row};
use egui::epaint::{ClippedShape, TextShape};
use egui::{Align, Context, FullOutput, Rect, Shape};
use unicode_bidi::{BidiInfo, Direction, Level, ParagraphBidiInfo};

/// These face the other way in text that runs from right to left.
const MIRRORED: &str = "()[]{}<>«»‹›";
const VERTICES_PER_GLYPH: usize = 4;

pub struct ReadingOrder;

impl egui::Plugin for ReadingOrder {
    fn debug_name(&self) -> &'static str {
        "reading order"
    }

    fn output_hook(&mut self, _: &Context, output: &mut FullOutput) {
        for ClippedShape { shape, clip_rect, .. } in &mut output.shapes {
            reorder_shape(shape, *clip_rect);
        }
    }
}

fn reorder_shape(shape: &mut Shape, clip: Rect) {
    match shape {
        Shape::Vec(shapes) => {
            for shape in shapes {
                reorder_shape(shape, clip);
            }
        }
        Shape::Text(text) if !text.galley.text().is_ascii() && text.galley.text().contains(is_right_to_left) => {
            reorder_text(text, clip);
        }
        _ => {}
    }
}

fn reorder_text(text: &mut TextShape, clip: Rect) {
    let galley = Arc::make_mut(&mut text.galley);
    let pixel = 1.0 / galley.pixels_per_point;
    let is_in_view = |row: &PlacedRow| clip.y_range().intersects(row.rect().translate(text.pos.to_vec2()).y_range());
    for paragraph in galley.rows.split_inclusive_mut(|row| row.ends_with_newline) {
        if !paragraph.iter().any(is_in_view) {
            continue;
        }
        let letters: String = paragraph.iter().flat_map(|row| &row.glyphs).map(|glyph| glyph.chr).collect();
        let runs_leftward = unicode_bidi::get_base_direction(letters.as_str()) == Direction::Rtl;
        for placed in paragraph {
            reorder_row(Arc::make_mut(&mut placed.row), if runs_leftward { Level::rtl() } else { Level::ltr() }, pixel);
            if runs_leftward && galley.job.halign == Align::LEFT {
                placed.pos.x = ((galley.rect.right() - placed.size.x) / pixel).floor().max(0.0) * pixel;
            }
        }
    }
}

fn reorder_row(row: &mut Row, base: Level, pixel: f32) {
    let mut old_lefts = Vec::with_capacity(row.glyphs.len());
    let mut left = 0.0;
    for glyph in &row.glyphs {
        old_lefts.push(left);
        left += glyph.advance_width;
    }

    let typed = typed_order(&row.glyphs);
    let letters: String = typed.iter().map(|&index| row.glyphs[index].chr).collect();
    let levels = ParagraphBidiInfo::new(&letters, Some(base)).reordered_levels_per_char(0..letters.len());
    let mut left = 0.0;
    for place in BidiInfo::reorder_visual(&levels) {
        let index = typed[place];
        let shift = ((left - old_lefts[index]) / pixel).round() * pixel;
        move_glyph(row, index, shift, levels[place].is_rtl());
        left += row.glyphs[index].advance_width;
    }
}

/// The indices of the glyphs in the order in which they were typed.
fn typed_order(glyphs: &[Glyph]) -> Vec<usize> {
    // egui pads a turned word with empty glyphs.
    let is_padding = |glyph: &Glyph| glyph.advance_width == 0.0 && glyph.uv_rect.is_nothing();
    // Persian has the two invisible joiners inside its words.
    let is_turned =
        |index: usize| is_right_to_left(glyphs[index].chr) || matches!(glyphs[index].chr, '\u{200C}' | '\u{200D}');
    let mut order: Vec<usize> = (0..glyphs.len()).filter(|&at| !(is_turned(at) && is_padding(&glyphs[at]))).collect();
    for word in order.chunk_by_mut(|&one, &next| is_turned(one) && is_turned(next)) {
        word.reverse();
    }
    order
}

fn move_glyph(row: &mut Row, index: usize, shift: f32, runs_leftward: bool) {
    let glyph = &mut row.glyphs[index];
    glyph.pos.x += shift;
    let first = glyph.first_vertex as usize;
    let Some(corners) = row.visuals.mesh.vertices.get_mut(first..first + VERTICES_PER_GLYPH) else { return };
    if glyph.uv_rect.is_nothing() {
        return;
    }
    for corner in corners.iter_mut() {
        corner.pos.x += shift;
    }
    if let [top_left, top_right, bottom_left, bottom_right] = corners
        && runs_leftward
        && MIRRORED.contains(glyph.chr)
    {
        std::mem::swap(&mut top_left.uv, &mut top_right.uv);
        std::mem::swap(&mut bottom_left.uv, &mut bottom_right.uv);
    }
}

/// Whether it is of Hebrew, Arabic or a script near them, with their own digits and punctuation.
fn is_right_to_left(letter: char) -> bool {
    matches!(letter, '\u{0590}'..='\u{08FF}' | '\u{FB1D}'..='\u{FDFF}' | '\u{FE70}'..='\u{FEFC}')
}

#[cfg(test)]
mod tests {
    use egui::text::LayoutJob;
    use egui::{Color32, FontId, Pos2, RawInput, TextFormat};

    use super::*;

    /// What is painted from left to right, row by row. `|` marks where the font changes, and so egui starts a word.
    fn painted(text: &str, width: f32) -> Vec<String> {
        let ctx = Context::default();
        ctx.add_plugin(ReadingOrder);
        let mut job = LayoutJob::default();
        job.wrap.max_width = width;
        for (index, part) in text.split('|').enumerate() {
            job.append(part, 0.0, TextFormat::simple(FontId::monospace(10.0), Color32::from_gray(index as u8)));
        }
        let mut output = ctx.run_ui(RawInput::default(), |ui| {
            ui.painter().galley(Pos2::ZERO, ui.painter().layout_job(job.clone()), Color32::WHITE);
        });
        output.textures_delta.clear();
        let Some(Shape::Text(shape)) = output.shapes.last().map(|it| &it.shape) else { panic!("no text") };
        let read = |row: &PlacedRow| {
            let mut glyphs: Vec<&Glyph> = row.glyphs.iter().filter(|glyph| glyph.advance_width > 0.0).collect();
            glyphs.sort_by(|one, other| one.pos.x.total_cmp(&other.pos.x));
            glyphs.iter().map(|glyph| glyph.chr).collect::<String>().trim().to_owned()
        };
        shape.galley.rows.iter().map(read).collect()
    }

    fn reversed(text: &str) -> String {
        text.chars().rev().collect()
    }

    #[test]
    fn a_hebrew_sentence_runs_leftward_and_its_numbers_and_latin_names_do_not() {
        assert_eq!(painted("שלום| |עולם|!", f32::INFINITY), [reversed("שלום עולם!")]);
        let expected = format!("{} Tom Lee {} 12 {}", reversed("גר"), reversed("שם"), reversed("חדר"));
        assert_eq!(painted("חדר| 12 |שם| Tom Lee |גר", f32::INFINITY), [expected]);
    }

    #[test]
    fn an_arabic_name_inside_our_sentence_is_turned_alone() {
        assert_eq!(painted("Go to |باب| |البيت| now", f32::INFINITY), [format!("Go to {} now", reversed("باب البيت"))]);
    }

    #[test]
    fn the_first_words_stay_in_the_first_row() {
        assert_eq!(painted("אבג| |דהו| |זחט| |יכל", 56.0), [reversed("אבג דהו"), reversed("זחט יכל")]);
    }
}
