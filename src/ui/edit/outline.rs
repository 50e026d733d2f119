//! Everything in the game as a tree, or the hits of a search.

use std::collections::HashSet;

use egui::{Id, Response, ScrollArea, Ui, UiBuilder};
use smol_str::SmolStr;

use super::editing::{Editing, top};
use super::menu::{self, Arranged};
use super::purposes::Purpose;
use super::regions;
use crate::engine::edit::{Hit, Mark, Op, Query, Spot};
use crate::engine::problem::words;
use crate::engine::scene::{Draft, Kind, naming};
use crate::ui::design::widgets::{self, Row};
use crate::ui::design::{Icon, Palette, size, space, text};
use crate::ui::looks::{kind_icon, whereabouts};
use crate::ui::request::{Prompt, Request};
use crate::ui::row_button;
use crate::ui::shell::Shell;
use crate::workbench::work::Memo;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Line<'a> {
    /// The heading of one of the game's lists, with its length.
    List(Kind, usize),
    Region(&'a SmolStr, usize),
    Thing {
        spot: Spot,
        depth: u8,
    },
    Add {
        owner: Spot,
        kind: Kind,
        depth: u8,
    },
}

#[derive(Default)]
pub struct Outline {
    pub wants_focus: bool,
    query: Query,
    replacement: String,
    hits: Memo<(Draft, Query), Vec<Hit>>,
    folded: Vec<Kind>,
    followed: Spot,
    offset: f32,
}

/// Only what the selection lies in is opened.
fn add_lines(lines: &mut Vec<Line<'_>>, draft: &Draft, spots: impl Iterator<Item = Spot>, open: &[Spot], depth: u8) {
    for spot in spots {
        lines.push(Line::Thing { spot, depth });
        if !open.contains(&spot) {
            continue;
        }
        for &inner in spot.holds() {
            add_lines(lines, draft, draft.spots(spot, inner), open, depth + 1);
            lines.push(Line::Add { owner: spot, kind: inner, depth: depth + 1 });
        }
    }
}

/// The rooms of each region come under its name, and then the others.
fn add_rooms<'a>(lines: &mut Vec<Line<'a>>, editing: Editing<'a>, open: &[Spot], folded: &HashSet<SmolStr>) {
    let (regions, others) = regions::rooms(editing);
    for (name, rooms) in regions {
        lines.push(Line::Region(name, rooms.len()));
        if !folded.contains(name) {
            add_lines(lines, editing.draft, rooms.into_iter().map(Spot::Room), open, 1);
        }
    }
    add_lines(lines, editing.draft, others.into_iter().map(Spot::Room), open, 0);
}

impl Outline {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        shell: &mut Shell<'_>,
        editing: Editing<'_>,
        folded_regions: &mut HashSet<SmolStr>,
    ) {
        let search = widgets::field(ui, &mut self.query.text, Icon::Search, "Search all text", f32::INFINITY);
        if std::mem::take(&mut self.wants_focus) {
            widgets::focus_and_select(ui, &search, &self.query.text);
        }
        if self.query.text.is_empty() {
            self.tree(ui, shell, editing, folded_regions)
        } else {
            self.hits(ui, shell, editing)
        }
    }

    fn tree(
        &mut self,
        ui: &mut Ui,
        shell: &mut Shell<'_>,
        editing: Editing<'_>,
        folded_regions: &mut HashSet<SmolStr>,
    ) {
        let Editing { draft, selection, .. } = editing;
        if self.followed != selection
            && let Spot::Room(room) = top(selection)
            && let Some(name) =
                draft.rooms.get(room).and_then(|room| editing.game.graphs.arranging.shown().regions.get(&room.id))
        {
            folded_regions.remove(name);
        }
        let open = [selection, selection.owner(), selection.owner().owner()];
        let mut lines = vec![Line::Thing { spot: Spot::Game, depth: 0 }];
        for &kind in Spot::Game.holds() {
            lines.push(Line::List(kind, draft.spots(Spot::Game, kind).count()));
            match kind {
                _ if self.folded.contains(&kind) => {}
                Kind::Room => add_rooms(&mut lines, editing, &open, folded_regions),
                _ => add_lines(&mut lines, draft, draft.spots(Spot::Game, kind), &open, 0),
            }
        }
        let mut area = ScrollArea::vertical().id_salt("outline");
        if self.followed != selection {
            self.followed = selection;
            let is_selected = |line: &Line<'_>| matches!(line, Line::Thing { spot, .. } if *spot == selection);
            if let Some(index) = lines.iter().position(is_selected) {
                // Just far enough to show it, and two rows after it.
                let top = index as f32 * size::ROW;
                let least = top + 3.0 * size::ROW - ui.available_height();
                area = area.vertical_scroll_offset(self.offset.max(least).min(top).max(0.0));
            }
        }
        self.offset = widgets::rows_at(ui, area, size::ROW, lines.len(), |ui, index| match lines[index] {
            Line::List(kind, count) => self.heading(ui, shell, kind, count),
            Line::Region(name, count) => regions::heading(ui, name, count, folded_regions),
            Line::Thing { spot, depth } => {
                // Selecting it moves its row, and the focus has to go along.
                let scope = UiBuilder::new().scope_id(Id::unique(("outline row", spot)));
                let row = ui.scope_builder(scope, |ui| thing_row(ui, editing, spot, depth)).inner;
                menu::respond(&row, shell, editing, spot, Arranged::InList);
            }
            Line::Add { owner, kind, depth } => shell.ask_if(&add_row(ui, kind, depth), Prompt::Add(owner, kind)),
        });
    }

    fn heading(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, kind: Kind, count: usize) {
        let palette = Palette::of(ui);
        let title = words::capitalised(&format!("{}s", kind.editor_noun()));
        let is_folded = self.folded.contains(&kind);
        let mut row = Row::new(ui, size::ROW, Some(palette.raised), || format!("{title} {count}"));
        let mut plus = row.column(size::ICON);
        let add_label = format!("Add {}", kind.editor_noun());
        let add = row_button::show(ui, &plus, &add_label);
        plus.icon(Icon::Plus, palette.accent);
        row.icon(if is_folded { Icon::ChevronRight } else { Icon::ChevronDown }, palette.muted);
        row.text(&title, text::strong_font(size::TEXT), palette.text).small(&words::number(count), palette.muted);
        if add.clicked() || row.response.clicked() {
            self.folded.retain(|&other| other != kind);
        }
        if row.response.clicked() && !add.clicked() && !is_folded {
            self.folded.push(kind);
        }
        shell.ask_if(&add.on_hover_text(add_label), Prompt::Add(Spot::Game, kind));
    }

    fn hits(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, Editing { draft, selection, .. }: Editing<'_>) {
        widgets::field(ui, &mut self.replacement, Icon::Replace, "Replace with", f32::INFINITY);
        ui.horizontal_wrapped(|ui| {
            widgets::option(ui, |ui| ui.checkbox(&mut self.query.is_whole_word, "Whole word"));
            widgets::option(ui, |ui| ui.checkbox(&mut self.query.matches_case, "Match case"));
        });
        let hits = self.hits.get((draft.clone(), self.query.clone()), || draft.search(&self.query));
        if hits.is_empty() {
            return widgets::empty_state(
                ui,
                Icon::SearchX,
                "No text has that",
                "To find a thing by its id, use View > Find a command or a thing.",
            );
        }
        let replace = Op::Replace { find: self.query.clone(), with: self.replacement.clone() };
        shell.ask_if(
            &widgets::button(ui, Icon::ReplaceAll, &format!("Replace in {}", words::count(hits.len(), "text"))),
            replace,
        );
        widgets::rows(ui, ScrollArea::vertical().id_salt("hits"), size::TALL_ROW, hits.len(), |ui, index| {
            let Hit { spot, field, excerpt } = &hits[index];
            let palette = Palette::of(ui);
            let mut row = Row::new(ui, size::TALL_ROW, (*spot == selection).then_some(palette.accent_wash), || {
                format!("Found: {excerpt}")
            });
            let [mut upper, mut lower] = row.icon(spot.kind().map_or(Icon::Gamepad2, kind_icon), palette.muted).lines();
            upper.body(excerpt, palette.text);
            lower.small(&whereabouts(draft, *spot), palette.muted);
            shell.ask_if(&row.response, Request::Edit(*spot, Some(<&str>::from(*field).into())));
        });
    }
}

fn thing_row(ui: &mut Ui, Editing { game, draft, editor, .. }: Editing<'_>, spot: Spot, depth: u8) -> Response {
    let palette = Palette::of(ui);
    let name = draft.name_at(spot);
    let kind = spot.kind().map_or("game", Kind::editor_noun);
    let wash = editor.is_selected(spot).then_some(palette.accent_wash);
    let mut row = Row::new(ui, size::ROW, wash, || format!("Edit {kind} {name}"));
    row.indent(f32::from(depth) * space::M);
    let hotspot = if let Spot::Hotspot(room, index) = spot { draft.hotspot(room, index) } else { None };
    let usual_icon = spot.kind().map_or(Icon::Gamepad2, kind_icon);
    row.icon(hotspot.map_or(usual_icon, |it| Purpose::of(it).icon()), palette.muted);
    if draft.is_start(spot) {
        row.small_right("start", palette.muted);
    }
    if let (Spot::Ending(_), Some(id)) = (spot, draft.id_at(spot))
        && draft.endings.len() > 1
    {
        let (mark, ink) = match game.mark_in_draft(id) {
            Some(Mark::Wins) => ("wins", palette.muted),
            Some(Mark::Loses) => ("loses", palette.muted),
            None => ("unmarked", palette.warning),
        };
        row.small_right(mark, ink);
    }
    row.body(&name, palette.text);
    // Several conversations may have one speaker.
    if let (Spot::Dialogue(_), Some(id)) = (spot, draft.id_at(spot))
        && naming::suggest(&name).as_deref() != Some(id)
    {
        row.small(&words::clip(id, 40), palette.muted);
    }
    row.response
}

fn add_row(ui: &mut Ui, kind: Kind, depth: u8) -> Response {
    let accent = Palette::of(ui).accent;
    let label = format!("Add {}", kind.editor_noun());
    let mut row = Row::new(ui, size::ROW, None, || label.clone());
    row.indent(f32::from(depth) * space::M).icon(Icon::Plus, accent).small(&label, accent);
    row.response
}
