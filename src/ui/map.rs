//! The map of the rooms, for Proof and for Edit.

use std::sync::Arc;

use egui::text::LayoutJob;
use egui::{Pos2, Rect, Shape, Stroke, StrokeKind, Ui, Vec2, pos2, vec2};
use smol_str::SmolStr;

use super::design::{Icon, Palette, size, text, widgets};
use super::viewport::{View, Viewport, arrowhead};
use crate::engine::graph::{Map, Passage};
use crate::engine::problem::words;
use crate::engine::scene::Draft;
use crate::engine::scene::draft::Room;
use crate::workbench::Tone;
use crate::workbench::work::Memo;

const CELL: Vec2 = vec2(140.0, 72.0);
const BOX: Vec2 = vec2(118.0, 58.0);
/// Below this zoom a name wouldn't fit its box.
const NAMES_FROM: f32 = 0.36;
/// Dashes cost a shape each, so a longer line stays solid.
const LONGEST_DASHED: f32 = 1200.0;

/// The rooms, and the id of the first.
type MapInputs = (Arc<Vec<Arc<Room>>>, SmolStr);

#[derive(Default)]
pub struct MapView {
    viewport: Viewport,
    map: Memo<MapInputs, Map>,
    /// The room that a door is being dragged from.
    linking: Option<usize>,
    look_at: Option<usize>,
}

pub struct Marks<'a> {
    pub tone: &'a dyn Fn(usize) -> Option<Tone>,
    pub selected: Option<usize>,
    /// Where the player is.
    pub here: Option<usize>,
    pub can_link: bool,
}

pub enum Gesture {
    Picked(usize),
    Opened(usize),
    Linked(usize, usize),
}

fn place(map: &Map, room: usize) -> Rect {
    Rect::from_center_size(pos2(map.cells[room][0] * CELL.x, map.cells[room][1] * CELL.y), BOX)
}

/// Where the line from a box's middle toward `other` leaves the box.
fn edge(rect: Rect, other: Pos2) -> Pos2 {
    let way = other - rect.center();
    rect.center() + way * (rect.size() / 2.0 / way.abs().max(Vec2::splat(0.001))).min_elem().min(1.0)
}

impl MapView {
    /// Brings a room into view, if it isn't there or can't be read.
    pub fn show_room(&mut self, room: usize) {
        self.look_at = Some(room);
    }

    pub fn show(&mut self, ui: &mut Ui, draft: &Draft, marks: &Marks<'_>) -> Option<Gesture> {
        let map = self.map.get((draft.rooms.clone(), draft.start_room.clone()), || Map::of(draft));
        let rooms = 0..map.cells.len();
        let bounds = rooms.clone().map(|room| place(map, room)).reduce(|a, b| a.union(b)).unwrap_or(Rect::ZERO);
        let view = self.viewport.show(ui, "Map of the rooms", bounds, self.linking.is_some());
        let room_at = |point: Pos2| rooms.clone().find(|&room| view.rect(place(map, room)).contains(point));
        if let Some(room) = self.look_at.take().filter(|room| rooms.contains(room))
            && (view.zoom < NAMES_FROM || !view.response.rect.contains_rect(view.rect(place(map, room))))
        {
            self.viewport.look_at(place(map, room).center());
            ui.ctx().request_repaint();
        }

        let palette = Palette::of(ui);
        let pointer = ui.input(|input| input.pointer.latest_pos());
        let pointed = if view.response.contains_pointer() { pointer.and_then(room_at) } else { None };
        for passage in &map.passages {
            let is_lit =
                [marks.selected, pointed].iter().any(|&room| room == Some(passage.from) || room == Some(passage.to));
            draw_passage(&view, palette, map, passage, is_lit);
        }
        for room in rooms.clone() {
            draw_room(&view, palette, (draft, map, room), marks, pointed == Some(room));
        }
        if view.response.drag_started() && marks.can_link {
            self.linking = ui.input(|input| input.pointer.press_origin()).and_then(room_at);
        }
        if let Some((from, to)) = self.linking.filter(|from| rooms.contains(from)).zip(pointer) {
            let from = edge(view.rect(place(map, from)), to);
            view.painter.extend([
                Shape::line_segment([from, to], Stroke::new(2.0, palette.accent)),
                arrowhead(to, to - from, 10.0, palette.accent),
            ]);
        }
        self.viewport.controls(ui, &view);
        if view.zoom < 1.0
            && let Some(room) = pointed
        {
            view.response.clone().on_hover_text_at_pointer(words::clip(&draft.rooms[room].name, 80));
        }

        let dropped_from = if view.response.dragged() { None } else { self.linking.take() };
        match (dropped_from, pointed?) {
            (Some(from), to) if from != to => Some(Gesture::Linked(from, to)),
            (_, room) if view.response.double_clicked() => Some(Gesture::Opened(room)),
            (_, room) => view.response.clicked().then_some(Gesture::Picked(room)),
        }
    }
}

fn draw_passage(view: &View, palette: &Palette, map: &Map, passage: &Passage, is_lit: bool) {
    let [from, to] = [passage.from, passage.to].map(|room| view.rect(place(map, room)));
    if !view.sees(from.union(to)) {
        return;
    }
    let line = [edge(from, to.center()), edge(to, from.center())];
    let usual = if passage.is_one_way { palette.warning } else { palette.muted.gamma_multiply(0.7) };
    let width = if is_lit || passage.is_one_way { 1.8 } else { 1.0 };
    let stroke = Stroke::new(width, if is_lit { palette.accent } else { usual });
    if passage.is_locked && view.zoom >= NAMES_FROM && line[0].distance(line[1]) < LONGEST_DASHED {
        view.painter.extend(Shape::dashed_line(&line, stroke, 5.0, 4.0));
    } else {
        view.painter.line_segment(line, stroke);
    }
    if passage.is_one_way {
        view.painter.add(arrowhead(line[1], line[1] - line[0], (12.0 * view.zoom).max(5.0), stroke.color));
    }
}

fn draw_room(
    view: &View,
    palette: &Palette,
    (draft, map, room): (&Draft, &Map, usize),
    marks: &Marks<'_>,
    is_pointed: bool,
) {
    let rect = view.rect(place(map, room));
    let tone = (marks.tone)(room);
    let painter = &view.painter;
    if !view.sees(rect) {
        return;
    }
    let (ink, wash) = tone.map_or((palette.strong_border, palette.raised), |tone| palette.tone(tone));
    let is_selected = marks.selected == Some(room);
    if view.zoom < NAMES_FROM {
        let is_marked = tone.is_some() || is_selected || marks.here == Some(room);
        let color = if tone.is_none() && is_marked { palette.accent } else { ink };
        painter.rect_filled(rect.expand(if is_marked { 2.0 } else { 0.0 }), 0.0, color);
        return;
    }
    let stroke = if is_selected { Stroke::new(2.0, palette.accent) } else { Stroke::new(1.0, ink) };
    painter.rect(
        rect,
        size::RADIUS * view.zoom,
        if is_pointed { palette.hover } else { wash },
        stroke,
        StrokeKind::Inside,
    );
    let font = egui::FontId::proportional(view.font_size(size::SMALL_TEXT, 9.0));
    let mut name = LayoutJob::simple(
        words::clip(&draft.rooms[room].name, 60).into_owned(),
        font,
        palette.text,
        rect.width() - 4.0,
    );
    name.wrap.max_rows = if rect.height() > 20.0 { 2 } else { 1 };
    name.halign = egui::Align::Center;
    let name = painter.layout_job(name);
    painter.galley(rect.center() - vec2(0.0, name.size().y / 2.0), name, palette.text);

    let badge = |at: Pos2, icon: Icon, color| {
        painter.circle_filled(at, size::ICON * 0.62, palette.canvas);
        text::paint_icon(painter, at, icon, color);
    };
    if let Some(tone) = tone {
        badge(rect.right_top(), widgets::tone_icon(tone), ink);
    }
    if marks.here == Some(room) {
        badge(rect.left_top(), Icon::MapPin, palette.accent);
    } else if draft.rooms[room].id == draft.start_room {
        badge(rect.left_top(), Icon::CirclePlay, palette.muted);
    }
}

/// What the lines and marks mean.
pub fn legend(ui: &mut Ui, entries: &[(Icon, egui::Color32, &str)]) {
    if widgets::is_cramped(ui) {
        return;
    }
    let palette = Palette::of(ui);
    let lines = [
        (Icon::MoveRight, palette.warning, "One way"),
        (Icon::Ellipsis, palette.muted, "Has conditions"),
        (Icon::MapPin, palette.accent, "Player"),
    ];
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(3.0, 0.0);
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        for &(icon, color, meaning) in entries.iter().chain(&lines) {
            widgets::icon(ui, icon, color);
            ui.label(text::small(meaning));
            ui.add_space(size::RADIUS);
        }
    });
}
