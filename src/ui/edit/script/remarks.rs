//! Mistakes and notes: on their lines, and in full under the text.

use egui::text::LayoutJob;
use egui::{Align2, Button, Color32, Label, Painter, Pos2, Rect, Stroke, TextFormat, Ui, pos2, vec2};

use super::keys::Intent;
use super::layout::Layout;
use crate::engine::problem::words::{self, quote};
use crate::engine::scene::Kind;
use crate::engine::screenplay::{Outline, Remark, Trouble};
use crate::ui::design::{Icon, Palette, size, space, text, widgets};
use crate::workbench::Tone;

/// For the line numbers.
pub const GUTTER: f32 = 46.0;
const CRIB: [(&str, &str); 6] = [
    ("Name:", "a line"),
    ("*", "a choice"),
    ("-> back", "a jump"),
    ("{", "conditions and effects"),
    ("==", "a label"),
    ("Esc", "leaves the text"),
];

/// `origin` is where the text starts on screen. The line that is being typed is left in peace.
pub fn paint(ui: &Ui, layout: &Layout, origin: Pos2, outline: &Outline, unfinished_line: Option<usize>) {
    let palette = Palette::of(ui);
    let painter = ui.painter();
    let view = ui.clip_rect();
    for line in layout.lines_between(view.top() - origin.y, view.bottom() - origin.y) {
        let Some(start) = layout.caret(line, 0) else { continue };
        let in_gutter = pos2(origin.x - space::M, origin.y + start.top() + size::PROSE / 2.0 + 2.0);
        let remark = if unfinished_line == Some(line) { None } else { remark_at(outline, line) };
        match remark {
            Some(remark) => {
                let (ink, _) = palette.tone(tone(remark));
                text::paint_icon(
                    painter,
                    in_gutter - vec2(size::ICON / 2.0, 0.0),
                    widgets::tone_icon(tone(remark)),
                    ink,
                );
                paint_remark(painter, layout, origin, remark, ink, view.right());
            }
            None => _ = painter.text(in_gutter, Align2::RIGHT_CENTER, line + 1, text::small_font(), palette.muted),
        }
    }
}

fn paint_remark(painter: &Painter, layout: &Layout, origin: Pos2, remark: &Remark, ink: Color32, right: f32) {
    let caret = |byte: usize| layout.caret(remark.line, byte).map(|rect| rect.translate(origin.to_vec2()));
    let (Some(from), Some(to), Some(end)) = (caret(remark.bytes.start), caret(remark.bytes.end), caret(usize::MAX))
    else {
        return;
    };
    if remark.trouble.is_mistake() {
        let row_start = if from.top() == to.top() { from.left() } else { origin.x };
        painter.hline(row_start..=to.left(), to.bottom() - space::XS / 2.0, Stroke::new(1.5, ink));
    }
    // A message that doesn't fit beside its line is under the text once the caret is on that.
    let message = painter.layout_no_wrap(remark.trouble.message(), text::small_font(), ink);
    let place = Rect::from_min_size(end.right_top() + vec2(space::L, size::PROSE - size::SMALL_TEXT), message.size());
    if place.right() < right - space::M {
        painter.galley(place.min, message, ink);
    }
}

fn tone(remark: &Remark) -> Tone {
    if remark.trouble.is_mistake() { Tone::Bad } else { Tone::Warning }
}

fn remark_at(outline: &Outline, line: usize) -> Option<&Remark> {
    let first = outline.remarks.partition_point(|remark| remark.line < line);
    outline.remarks.get(first).filter(|remark| remark.line == line)
}

/// The nearest mistake on or above the caret's line, or else the first one, or else the line's note.
fn foremost(outline: &Outline, line: usize) -> Option<&Remark> {
    let above = outline.mistakes().take_while(|mistake| mistake.line <= line).last();
    remark_at(outline, above.or(outline.mistakes().next()).map_or(line, |mistake| mistake.line))
}

/// The line of the mistake on show, or of the next one if the caret is there already.
pub fn next_mistake(outline: &Outline, line: usize) -> Option<usize> {
    let shown = foremost(outline, line).filter(|remark| remark.line != line);
    let later = outline.mistakes().find(|mistake| mistake.line > line);
    shown.or(later).or(outline.mistakes().next()).map(|mistake| mistake.line)
}

/// The flag or item that would mend the mistake on show.
pub fn missing(outline: &Outline, line: usize) -> Option<(Kind, &str)> {
    match &foremost(outline, line)?.trouble {
        Trouble::Unknown(kind, name) => Some((*kind, name)),
        _ => None,
    }
}

/// Returns what a button asks for.
pub fn footer(ui: &mut Ui, outline: &Outline, line: usize, is_unfinished: bool) -> Option<Intent> {
    let Some(remark) = foremost(outline, line) else {
        let supplied = words::list(outline.supplied_at(line).map(quote), usize::MAX);
        if !supplied.is_empty() {
            ui.label(text::small(format!("After this line, the player is offered {supplied}")));
        }
        ui.horizontal(crib);
        return None;
    };
    let tone = if is_unfinished && remark.line == line { Tone::Plain } else { tone(remark) };
    widgets::toned(ui, tone, &format!("Line {}: {}", remark.line + 1, remark.trouble.message()));
    let mut intent = None;
    ui.horizontal_wrapped(|ui| {
        if let Some((kind, _)) = missing(outline, line)
            && button(ui, Icon::Plus, &format!("Create the {kind}"), "Ctrl+Enter")
        {
            intent = Some(Intent::Create);
        }
        if remark.line != line && button(ui, Icon::ArrowRight, "Go there", "F8") {
            intent = Some(Intent::NextMistake);
        }
        if outline.has_mistakes() {
            ui.label(text::small("Your text is kept. The game takes it once it has no mistake."));
        }
    });
    intent
}

/// As much of it as fits on one line.
fn crib(ui: &mut Ui) {
    let palette = Palette::of(ui);
    ui.spacing_mut().item_spacing.x = space::L;
    for (sign, meaning) in CRIB {
        let mut job = LayoutJob::default();
        job.append(sign, 0.0, TextFormat::simple(text::mono_font(), palette.text));
        job.append(meaning, space::XS, TextFormat::simple(text::small_font(), palette.muted));
        let galley = ui.painter().layout_job(job);
        if galley.size().x > ui.available_width() {
            break;
        }
        ui.add(Label::new(galley));
    }
}

fn button(ui: &mut Ui, icon: Icon, label: &str, key: &str) -> bool {
    let key = if ui.ctx().os().is_mac() { key.replace("Ctrl", "Cmd") } else { key.to_owned() };
    ui.add(Button::new((text::icon(icon), label, text::small(key)))).accessible_name(label).clicked()
}
