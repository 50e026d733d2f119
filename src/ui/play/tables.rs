//! The live state, as one filtered list in which only the visible rows are laid out.

use egui::{ScrollArea, Ui};

use super::table_rows::{Query, Shown, TABLES, TableRow, TableRows};

use crate::engine::problem::words;
use crate::engine::scene::{Kind, Thing};
use crate::ui::design::widgets::{self, Row};
use crate::ui::design::{Icon, Palette, size, text};
use crate::ui::looks::kind_icon;
use crate::ui::shell::Shell;

/// For "Room", "Conversation" and "Ending".
const TITLE_WIDTH: f32 = 96.0;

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
        title: impl FnOnce(&mut Ui),
    ) -> Option<Thing> {
        let options = [(false, "Set"), (true, "Everything")];
        widgets::sides(ui, |ui| widgets::segmented(ui, &mut shell.settings.whole_state, &options), title);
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
        let mut clicked = None;
        let folded = &mut self.query.folded;
        widgets::rows(ui, ScrollArea::vertical().id_salt("tables"), size::ROW, rows.len(), |ui, index| {
            let (response, thing) = match rows[index] {
                TableRow::Header { table, set, total, changed } => {
                    let (_, title) = TABLES[table];
                    if header(ui, title, (set, total), changed, folded[table]) {
                        folded[table] = !folded[table];
                    }
                    return;
                }
                TableRow::Place(kind, thing) => (place(ui, shown, kind, thing), thing),
                TableRow::Entry(thing) => (entry(ui, shown, thing, selected == Some(thing)), Some(thing)),
            };
            if response.clicked() {
                clicked = thing;
            }
        });
        clicked
    }
}

/// Returns whether it was clicked.
fn header(ui: &mut Ui, title: &str, (set, total): (usize, usize), changed: bool, folded: bool) -> bool {
    let palette = Palette::of(ui);
    let count = format!("{} / {}", words::number(set), words::number(total));
    let mut row = Row::new(ui, size::ROW, Some(palette.raised), || format!("{title} {count}"));
    row.icon(if folded { Icon::ChevronRight } else { Icon::ChevronDown }, palette.muted);
    row.small_right(&count, palette.muted).text(title, text::strong_font(size::TEXT), palette.text);
    if changed && folded {
        row.small_right("changed", palette.accent);
    }
    row.response.clicked()
}

fn place(ui: &mut Ui, shown: &Shown<'_>, kind: Kind, thing: Option<Thing>) -> egui::Response {
    let palette = Palette::of(ui);
    let scene = shown.scene;
    let changed = shown.changes.iter().any(|change| change.thing.kind() == kind);
    let title = words::capitalised(kind.editor_noun());
    let name = thing.map_or("None".into(), |thing| scene.name(thing));
    let mut row =
        Row::new(ui, size::ROW, changed.then_some(palette.accent_wash), || format!("{title}: {name}{}", mark(changed)));
    row.icon(kind_icon(kind), palette.muted);
    let mut value = row.column((row.free_width() - TITLE_WIDTH).max(0.0));
    row.body(&title, palette.muted);
    value.body(&name, if thing.is_some() { palette.text } else { palette.muted });
    if changed {
        value.small_right("changed", palette.accent);
    }
    let active_node = if kind == Kind::Dialogue { shown.state.node().map(Thing::from) } else { None };
    if let Some(thing) = active_node.or(thing) {
        value.small(&words::clip(&scene.whole_id(thing), 80), palette.muted);
    }
    row.response
}

fn entry(ui: &mut Ui, shown: &Shown<'_>, thing: Thing, is_selected: bool) -> egui::Response {
    let palette = Palette::of(ui);
    let scene = shown.scene;
    let on = shown.state.has(scene, thing);
    let changed = shown.changes.iter().any(|change| change.thing == thing);
    let (when_set, when_not) = match thing.kind() {
        Kind::Item => ("held", "not held"),
        Kind::Hotspot => ("used", "unused"),
        Kind::Node => ("visited", "not visited"),
        Kind::Choice => ("chosen", "not chosen"),
        _ => ("on", "off"),
    };
    let value = if on { when_set } else { when_not };
    let name = scene.name(thing);
    let id = scene.whole_id(thing);
    let wash = if changed { Some(palette.accent_wash) } else { is_selected.then_some(palette.hover) };
    let mut row = Row::new(ui, size::ROW, wash, || format!("{name}: {value}{}", mark(changed)));
    row.icon(if on { Icon::CircleCheck } else { Icon::CircleDashed }, if on { palette.good } else { palette.muted });
    if changed {
        row.right_text(&format!("now {value}"), text::strong_font(size::SMALL_TEXT), palette.accent);
    } else if let Some(position) = shown.run.and_then(|run| run.last_change(thing)) {
        row.small_right(&format!("step {}", words::number(position)), palette.muted);
    } else if thing.kind() == Kind::Flag {
        row.small_right(value, palette.muted);
    }
    row.body(&name, if on { palette.text } else { palette.muted });
    if thing.kind() != Kind::Flag {
        row.small(&words::clip(&id, 80), palette.muted);
    }
    row.response.on_hover_ui(|ui| {
        ui.label(format!("{name}\n{}", words::clip(&id, 200)));
    })
}

fn mark(changed: bool) -> &'static str {
    if changed { ", changed by the last step" } else { "" }
}
