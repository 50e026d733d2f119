//! How a heading and a finding look in the list.

use egui::{Response, Ui};

use super::entries::Entry;
use super::outline::{Group, Heading};
use crate::engine::problem::words;
use crate::ui::design::widgets::{self, Row};
use crate::ui::design::{Icon, Palette, size, space, text};
use crate::ui::row_button;
use crate::ui::shell::Shell;
use crate::workbench::{ProjectCommand, Tone};

/// Of the button that accepts a group.
const BUTTON_WIDTH: f32 = 72.0;

pub fn heading(ui: &mut Ui, shell: &mut Shell<'_>, heading: &Heading) -> Response {
    let palette = Palette::of(ui);
    let Heading { group, title, count, is_folded, .. } = heading;
    let is_cause = matches!(group, Group::Cause(_));
    let mut row = Row::new(ui, size::ROW, is_cause.then_some(palette.raised), || format!("{title} {count}"));
    if heading.open.len() + heading.accepted.len() > 1 {
        accept_button(ui, shell, heading, row.column(BUTTON_WIDTH));
    }
    let number = words::number(*count);
    row.indent(if is_cause { 0.0 } else { space::S });
    row.icon(if *is_folded { Icon::ChevronRight } else { Icon::ChevronDown }, palette.muted);
    let font = if is_cause { text::strong_font(size::TEXT) } else { text::body_font() };
    row.small_right(&number, palette.muted).text(title, font, palette.text);
    row.response
}

fn accept_button(ui: &mut Ui, shell: &mut Shell<'_>, heading: &Heading, mut cell: Row) {
    let accepts = !heading.open.is_empty();
    let (label, findings, tip) = if accepts {
        ("Accept all", &heading.open, "as intended")
    } else {
        ("Count again", &heading.accepted, "that were accepted")
    };
    let button = row_button::show(ui, &cell, &format!("{label}: {}", heading.title));
    let palette = Palette::of(ui);
    cell.small_right(label, if button.hovered() { palette.text } else { palette.accent });
    let verb = if accepts { "Accepts" } else { "Counts" };
    if button.on_hover_text(format!("{verb} {} {tip}", words::count(findings.len(), "finding"))).clicked() {
        shell.ask(ProjectCommand::Accept(findings.clone(), accepts));
    }
}

/// Under the heading of its place, `is_divided` is true.
pub fn entry(ui: &mut Ui, entry: &Entry, is_selected: bool, is_divided: bool) -> Response {
    let palette = Palette::of(ui);
    let name = || {
        let parts = [&*entry.title, &entry.cue, entry.mark()];
        let parts: Vec<&str> = parts.into_iter().filter(|part| !part.is_empty()).collect();
        format!("{}: {}", entry.cause.noun(), parts.join(" "))
    };
    let mut row = Row::new(ui, size::TALL_ROW, is_selected.then_some(palette.accent_wash), name);
    row.indent(if is_divided { space::S } else { 0.0 });
    let (icon, tone) = match entry.cause.tone() {
        _ if entry.is_accepted => (Icon::Check, Tone::Plain),
        tone => (widgets::tone_icon(tone), tone),
    };
    row.icon(icon, palette.tone(tone).0);
    let [mut upper, mut lower] = row.lines();
    let mark_color = if entry.is_accepted { palette.muted } else { palette.accent };
    upper.right_text(entry.mark(), text::strong_font(size::SMALL_TEXT), mark_color);
    upper.body(&entry.title, palette.text);
    if !is_divided && entry.holder.is_some() {
        upper.small(&entry.place, palette.muted);
    }
    lower.small(&entry.gist, palette.muted);
    row.response
}
