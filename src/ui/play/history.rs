//! The steps so far, and what each changed.

use egui::{ScrollArea, Ui};

use crate::playtest::{EntryKind, Run};
use crate::problem::words;
use crate::ui::design::widgets::{self, Row};
use crate::ui::design::{Icon, Palette, size, space, text};

pub fn show(ui: &mut Ui, run: &Run) {
    let (palette, history) = (Palette::of(ui), run.history());
    let count = |ui: &mut Ui| drop(ui.label(text::small(words::count(history.len() - 1, "step"))));
    widgets::sides(ui, count, |ui| {
        ui.add_space(space::S);
        ui.label(text::strong("History"));
    });
    let area = ScrollArea::vertical().id_salt("history").stick_to_bottom(true);
    widgets::rows(ui, area, size::TALL_ROW, history.len(), |ui, index| {
        let (entry, is_last) = (&history[index], index + 1 == history.len());
        let mut row = Row::inert(ui, size::TALL_ROW, is_last.then_some(palette.accent_wash), || {
            format!("Step {index}: {}", entry.title)
        });
        let icon = match entry.kind {
            EntryKind::NewGame => Icon::Sparkle,
            EntryKind::Load => Icon::ArchiveRestore,
            EntryKind::Click => Icon::MousePointerClick,
            EntryKind::Choose => Icon::MessageSquare,
        };
        row.icon(icon, if is_last { palette.accent } else { palette.muted });
        let [mut upper, mut lower] = row.lines();
        upper.text(&entry.title, text::body_font(), palette.text);
        for (name, on) in entry.switched.iter().take(4) {
            let (sign, color) = if *on { ('+', palette.good) } else { ('−', palette.bad) };
            lower.text(&format!("{sign} {name}"), text::small_font(), color);
        }
        if entry.switched.is_empty() {
            lower.text(&entry.place, text::small_font(), palette.muted);
        }
    });
}
