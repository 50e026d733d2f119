//! The live state, as one filtered list in which only the visible rows are laid out.

use egui::{ScrollArea, Ui};

use super::table_rows::{Query, Shown, TABLES, TableRow, TableRows};

use crate::engine::problem::words;
use crate::engine::scene::{Kind, Thing};
use crate::ui::design::widgets::{self, Row};
use crate::ui::design::{Icon, Palette, size, space, text};
use crate::ui::looks::kind_icon;
use crate::ui::shell::Shell;

#[derive(Default)]
pub struct Tables {
    query: Query,
    rows: TableRows,
    wants_focus: bool,
}

impl Tables {
    pub fn focus_filter(&mut self) {
        self.wants_focus = true;
    }

    /// Returns the thing that was clicked.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        shell: &mut Shell<'_>,
        shown: &Shown<'_>,
        selected: Option<Thing>,
    ) -> Option<Thing> {
        let options = [(false, "Set"), (true, "Everything")];
        widgets::sides(
            ui,
            |ui| widgets::segmented(ui, &mut shell.settings.whole_state, &options),
            |ui| {
                ui.add_space(space::S);
                ui.label(text::strong("State"));
            },
        );
        let filter = widgets::field(ui, &mut self.query.filter, Icon::Search, "Filter by name or id", f32::INFINITY);
        if std::mem::take(&mut self.wants_focus) {
            filter.request_focus();
        }
        self.query.everything = shell.settings.whole_state;

        let rows = self.rows.get(shown, &self.query);
        if rows.is_empty() {
            widgets::empty_state(ui, Icon::SearchX, "Nothing matches", "Try part of a name or of an id.");
            return None;
        }
        let (mut clicked, folded) = (None, &mut self.query.folded);
        widgets::rows(ui, ScrollArea::vertical().id_salt("tables"), size::ROW, rows.len(), |ui, index| {
            let (response, thing) = match rows[index] {
                TableRow::Header { table, set, total, changed } => {
                    folded[table] ^= header(ui, TABLES[table].1, (set, total), changed, folded[table]);
                    return;
                }
                TableRow::Place(kind, thing) => (place(ui, shown, kind, thing), thing),
                TableRow::Entry(thing) => (entry(ui, shown, thing, selected == Some(thing)), Some(thing)),
            };
            clicked = clicked.or(thing.filter(|_| response.clicked()));
        });
        clicked
    }
}

/// Returns whether it was clicked.
fn header(ui: &mut Ui, title: &str, (set, total): (usize, usize), changed: bool, folded: bool) -> bool {
    let (palette, count) = (Palette::of(ui), format!("{} / {}", words::number(set), words::number(total)));
    let mut row = Row::new(ui, size::ROW, Some(palette.raised), || format!("{title} {count}"));
    row.icon(if folded { Icon::ChevronRight } else { Icon::ChevronDown }, palette.muted);
    row.right_text(&count, text::small_font(), palette.muted).text(title, text::strong_font(size::TEXT), palette.text);
    if changed && folded {
        row.right_text("changed", text::small_font(), palette.accent);
    }
    row.response.clicked()
}

fn place(ui: &mut Ui, shown: &Shown<'_>, kind: Kind, thing: Option<Thing>) -> egui::Response {
    let (palette, scene) = (Palette::of(ui), shown.scene);
    let changed = shown.changes.iter().any(|change| change.thing.kind() == kind);
    let (title, name) = (words::capitalised(kind.into()), thing.map_or("None".into(), |thing| scene.name(thing)));
    let mut row =
        Row::new(ui, size::ROW, changed.then_some(palette.accent_wash), || format!("{title}: {name}{}", mark(changed)));
    row.icon(kind_icon(kind), palette.muted);
    let mut value = row.column((row.free_width() - 68.0).max(0.0));
    row.text(&title, text::body_font(), palette.muted);
    if changed {
        value.right_text("changed", text::small_font(), palette.accent);
    }
    value.text(&name, text::body_font(), if thing.is_some() { palette.text } else { palette.muted });
    let active_node = shown.state.node().filter(|_| kind == Kind::Dialogue).map(Thing::from);
    if let Some(thing) = active_node.or(thing) {
        value.text(&words::clip(&scene.whole_id(thing), 80), text::small_font(), palette.muted);
    }
    row.response
}

fn entry(ui: &mut Ui, shown: &Shown<'_>, thing: Thing, is_selected: bool) -> egui::Response {
    let (palette, scene) = (Palette::of(ui), shown.scene);
    let (on, changed) = (shown.state.has(scene, thing), shown.changes.iter().any(|change| change.thing == thing));
    let value = match thing.kind() {
        Kind::Item => ["not held", "held"],
        Kind::Hotspot => ["unused", "used"],
        Kind::Node => ["not visited", "visited"],
        Kind::Choice => ["not chosen", "chosen"],
        _ => ["off", "on"],
    }[usize::from(on)];
    let (name, id) = (scene.name(thing), scene.whole_id(thing));
    let wash = if changed { Some(palette.accent_wash) } else { is_selected.then_some(palette.hover) };
    let mut row = Row::new(ui, size::ROW, wash, || format!("{name}: {value}{}", mark(changed)));
    row.icon(if on { Icon::CircleCheck } else { Icon::CircleDashed }, if on { palette.good } else { palette.muted });
    if changed {
        row.right_text(&format!("now {value}"), text::strong_font(size::SMALL_TEXT), palette.accent);
    } else if let Some(position) = shown.run.and_then(|run| run.last_change(thing)) {
        row.right_text(&format!("step {}", words::number(position)), text::small_font(), palette.muted);
    } else if thing.kind() == Kind::Flag {
        row.right_text(value, text::small_font(), palette.muted);
    }
    row.text(&name, text::body_font(), if on { palette.text } else { palette.muted });
    if thing.kind() != Kind::Flag {
        row.text(&words::clip(&id, 80), text::small_font(), palette.muted);
    }
    row.response.on_hover_ui(|ui| drop(ui.label(format!("{name}\n{}", words::clip(&id, 200)))))
}

fn mark(changed: bool) -> &'static str {
    if changed { ", changed by the last step" } else { "" }
}
