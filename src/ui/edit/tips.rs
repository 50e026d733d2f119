//! The line of advice above a canvas.

use egui::{Label, Ui};

use crate::ui::design::{Palette, text, widgets};

/// As many of the sentences as fit on one line, since the canvas needs the room. The pointer brings up all of them.
pub fn show(ui: &mut Ui, sentences: &[&str]) {
    if widgets::is_cramped(ui) {
        return;
    }
    let fits = |line: &String| {
        let galley = ui.painter().layout_no_wrap(line.clone(), text::small_font(), Palette::of(ui).muted);
        galley.size().x <= ui.available_width()
    };
    let Some(line) = (1..=sentences.len()).rev().map(|count| sentences[..count].join(" ")).find(fits) else { return };
    let whole = sentences.join(" ");
    let label = ui.add(Label::new(text::small(&line)).extend());
    if line != whole {
        label.on_hover_text(whole);
    }
}
