//! Spelling in the window: underlines in text fields with their menu, and the list across the game.

mod list;
mod menu;
mod underlines;

use std::ops::Range;

use egui::text_edit::TextEditOutput;
use egui::{Response, Ui};

pub use list::SpellingList;

use super::design::{Icon, widgets};
use super::shell::Shell;

/// Underlines the misspelt words of a field that was just shown, and offers their menu on a right-click or on
/// Ctrl+Period. Returns whether a suggestion has changed `typed`, the field's text.
///
/// `prose` is given each line in view, and says which of its bytes are to be checked. Other lines cost nothing.
pub fn check_field(
    ui: &Ui,
    shell: &mut Shell<'_>,
    field: &TextEditOutput,
    typed: &mut String,
    prose: impl Fn(&str) -> Range<usize>,
) -> bool {
    let Some(game) = shell.bench.game() else { return false };
    let Some(checker) = game.spelling.checker() else { return false };
    let marks = underlines::find(ui, checker, field, prose);
    underlines::paint(ui, field, &marks);
    menu::show(ui, shell, &game.spelling, field, &marks, typed)
}

/// A dialog's field, for a text that goes into the game.
pub fn field(
    ui: &mut Ui,
    shell: &mut Shell<'_>,
    value: &mut String,
    icon: Icon,
    hint: &'static str,
    width: f32,
) -> Response {
    let output = widgets::field_edit(value, icon, hint, width).show(ui);
    check_field(ui, shell, &output, value, whole_line);
    output.response.response.accessible_name(hint)
}

/// For a field that holds nothing but prose.
pub fn whole_line(line: &str) -> Range<usize> {
    0..line.len()
}
