//! Everything in the game as a tree, or the hits of a search.

use egui::{ScrollArea, Sense, Ui, WidgetInfo};

use super::editing::Editing;
use crate::engine::edit::{Hit, Op, Spot};
use crate::engine::problem::words;
use crate::engine::scene::{Draft, Kind};
use crate::ui::design::widgets::{self, Row};
use crate::ui::design::{Icon, Palette, size, space, text};
use crate::ui::looks::kind_icon;
use crate::ui::request::{Prompt, Request};
use crate::ui::shell::Shell;
use crate::workbench::EditCommand;
use crate::workbench::work::Memo;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Line {
    /// The heading of one of the game's lists, with its length.
    List(Kind, usize),
    Thing(Spot, u8),
    Add(Spot, Kind, u8),
}

#[derive(Default)]
pub struct Outline {
    pub wants_focus: bool,
    query: String,
    replacement: String,
    hits: Memo<(Draft, String), Vec<Hit>>,
    folded: Vec<Kind>,
    followed: Spot,
    offset: f32,
}

/// Only what the selection lies in is opened.
fn add_lines(lines: &mut Vec<Line>, draft: &Draft, (owner, kind): (Spot, Kind), open: &[Spot], depth: u8) {
    for spot in draft.spots(owner, kind) {
        lines.push(Line::Thing(spot, depth));
        for &inner in spot.holds().iter().filter(|_| open.contains(&spot)) {
            add_lines(lines, draft, (spot, inner), open, depth + 1);
            lines.push(Line::Add(spot, inner, depth + 1));
        }
    }
}

impl Outline {
    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, editing: Editing<'_>) {
        let search = widgets::field(ui, &mut self.query, Icon::Search, "Search all text", f32::INFINITY);
        if std::mem::take(&mut self.wants_focus) {
            widgets::focus_and_select(ui, &search, &self.query);
        }
        if self.query.is_empty() { self.tree(ui, shell, editing) } else { self.hits(ui, shell, editing) }
    }

    fn tree(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, Editing { draft, selection, .. }: Editing<'_>) {
        let (open, mut lines) =
            ([selection, selection.owner(), selection.owner().owner()], vec![Line::Thing(Spot::Game, 0)]);
        for &kind in Spot::Game.holds() {
            lines.push(Line::List(kind, draft.spots(Spot::Game, kind).count()));
            if !self.folded.contains(&kind) {
                add_lines(&mut lines, draft, (Spot::Game, kind), &open, 0);
            }
        }
        let mut area = ScrollArea::vertical().id_salt("outline");
        if std::mem::replace(&mut self.followed, selection) != selection
            && let Some(index) =
                lines.iter().position(|line| matches!(line, Line::Thing(spot, _) if *spot == selection))
        {
            let top = index as f32 * size::ROW;
            area = area.vertical_scroll_offset(
                self.offset.max(top + 3.0 * size::ROW - ui.available_height()).min(top).max(0.0),
            );
        }
        let palette = Palette::of(ui);
        self.offset = widgets::rows_at(ui, area, size::ROW, lines.len(), |ui, index| match lines[index] {
            Line::List(kind, count) => self.heading(ui, shell, kind, count),
            Line::Thing(spot, depth) => {
                let (name, kind) = (draft.name_at(spot), spot.kind().map_or("game", Into::into));
                let mut row = Row::new(ui, size::ROW, (spot == selection).then_some(palette.accent_wash), || {
                    format!("Edit {kind} {name}")
                });
                row.indent(f32::from(depth) * space::M)
                    .icon(spot.kind().map_or(Icon::Gamepad2, kind_icon), palette.muted);
                row.right_text(if draft.is_start(spot) { "start" } else { "" }, text::small_font(), palette.muted);
                row.text(&name, text::body_font(), palette.text);
                // Several conversations may have one speaker.
                let id = draft.id_at(spot).filter(|_| matches!(spot, Spot::Dialogue(_)));
                row.text(&words::clip(id.map_or("", |id| id), 40), text::small_font(), palette.muted);
                shell.ask_if(&row.response, EditCommand::Select(spot));
            }
            Line::Add(owner, kind, depth) => {
                let (label, mut row) = (format!("Add {kind}"), Row::new(ui, size::ROW, None, || format!("Add {kind}")));
                row.indent(f32::from(depth) * space::M).icon(Icon::Plus, palette.accent).text(
                    &label,
                    text::small_font(),
                    palette.accent,
                );
                shell.ask_if(&row.response, Prompt::Add(owner, kind));
            }
        });
    }

    fn heading(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, kind: Kind, count: usize) {
        let (palette, title, is_folded) =
            (Palette::of(ui), words::capitalised(&format!("{kind}s")), self.folded.contains(&kind));
        let mut row = Row::new(ui, size::ROW, Some(palette.raised), || format!("{title} {count}"));
        let mut plus = row.column(size::ICON);
        let add = ui.interact(
            plus.free_rect().expand2(egui::vec2(space::S, 0.0)),
            row.response.id.with("add"),
            Sense::click(),
        );
        add.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, format!("Add {kind}")));
        widgets::focus_ring(ui, &add);
        plus.icon(Icon::Plus, palette.accent);
        row.icon(if is_folded { Icon::ChevronRight } else { Icon::ChevronDown }, palette.muted);
        row.text(&title, text::strong_font(size::TEXT), palette.text).text(
            &words::number(count),
            text::small_font(),
            palette.muted,
        );
        if add.clicked() || row.response.clicked() {
            self.folded.retain(|&other| other != kind);
            self.folded.extend((!is_folded && !add.clicked()).then_some(kind));
        }
        shell.ask_if(&add.on_hover_text(format!("Add {kind}")), Prompt::Add(Spot::Game, kind));
    }

    fn hits(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, Editing { draft, selection, .. }: Editing<'_>) {
        widgets::field(ui, &mut self.replacement, Icon::Replace, "Replace with", f32::INFINITY);
        let hits = self.hits.get((draft.clone(), self.query.clone()), || draft.search(&self.query));
        if hits.is_empty() {
            return widgets::empty_state(ui, Icon::SearchX, "No text has that", "Upper and lower case count.");
        }
        let replace = Op::Replace { find: self.query.clone(), with: self.replacement.clone() };
        shell.ask_if(
            &widgets::button(ui, Icon::ReplaceAll, &format!("Replace in {}", words::count(hits.len(), "text"))),
            replace,
        );
        widgets::rows(ui, ScrollArea::vertical().id_salt("hits"), size::TALL_ROW, hits.len(), |ui, index| {
            let (Hit { spot, field, excerpt }, palette) = (&hits[index], Palette::of(ui));
            let mut row = Row::new(ui, size::TALL_ROW, (*spot == selection).then_some(palette.accent_wash), || {
                format!("Found: {excerpt}")
            });
            let [mut upper, mut lower] = row.icon(spot.kind().map_or(Icon::Gamepad2, kind_icon), palette.muted).lines();
            upper.text(excerpt, text::body_font(), palette.text);
            lower.text(&words::clip(&draft.whole_id_at(*spot), 80), text::small_font(), palette.muted);
            shell.ask_if(&row.response, Request::Edit(*spot, Some(<&str>::from(*field).into())));
        });
    }
}
