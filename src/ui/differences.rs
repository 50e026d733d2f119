//! A changed text, word by word.

use egui::text::LayoutJob;
use egui::{Stroke, TextFormat, Ui};

use super::design::{Palette, space, text};
use crate::engine::revision::{Detail, Piece};

/// Struck out and underlined as well as coloured.
pub fn word_differences(ui: &Ui, detail: &Detail) -> LayoutJob {
    let palette = Palette::of(ui);
    let mut job = LayoutJob::default();
    let plain = TextFormat::simple(text::body_font(), palette.text);
    let removed = TextFormat {
        color: palette.bad,
        background: palette.bad_wash,
        strikethrough: Stroke::new(1.0, palette.bad),
        ..plain.clone()
    };
    let added = TextFormat {
        color: palette.good,
        background: palette.good_wash,
        underline: Stroke::new(1.0, palette.good),
        ..plain.clone()
    };
    // Keeps the new words from running into those that they replace.
    let mut gap = 0.0;
    for piece in &detail.pieces() {
        match piece {
            Piece::Same(words) => job.append(words, 0.0, plain.clone()),
            Piece::Removed(words) => job.append(words, 0.0, removed.clone()),
            Piece::Added(words) => job.append(words, gap, added.clone()),
        }
        gap = if matches!(piece, Piece::Removed(_)) { space::XS } else { 0.0 };
    }
    job
}
