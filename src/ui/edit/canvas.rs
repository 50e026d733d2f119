//! The room, on which hotspots are drawn, moved and resized.

use egui::{
    Align2, CursorIcon, Painter, Popup, Pos2, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo,
    vec2,
};

use super::editing::Editing;
use super::menu::{self, Arranged};
use super::purposes::{self, Purpose};
use super::{labels, tips};
use crate::engine::edit::{Editor, Op, Spot};
use crate::engine::scene::draft::{self, Hotspot};
use crate::ui::backdrops::Picture;
use crate::ui::design::tokens::{DARK, stage};
use crate::ui::design::{Icon, space, widgets};
use crate::ui::shell::Shell;
use crate::ui::{thumbnail, viewport};
use crate::workbench::EditCommand;

const GRID: f32 = 0.01;
const FINE_GRID: f32 = 0.001;
/// How near, in points, the pointer must be to grab an edge, and an edge to snap to another.
const REACH: f32 = 6.0;
const MOST_LABELS: usize = 64;
/// How much of its purpose's colour fills a hotspot.
const TINT: f32 = 0.14;

/// Which of left, top, right and bottom follow the pointer.
type Grip = [bool; 4];
const WHOLE: Grip = [true; 4];
const BOTTOM_RIGHT: Grip = [false, false, true, true];

#[derive(Clone, Copy)]
struct Drag {
    /// `None` while a new one is being drawn.
    hotspot: Option<usize>,
    grip: Grip,
    edges: [f32; 4],
    from: Pos2,
}

#[derive(Default)]
pub struct Canvas {
    drag: Option<Drag>,
    /// Whether the next drag draws, also where it starts on a hotspot.
    is_drawing: bool,
}

fn to_rect([left, top, right, bottom]: [f32; 4]) -> draft::Rect {
    draft::Rect([left.min(right), top.min(bottom), (right - left).abs(), (bottom - top).abs()])
}

/// The selected hotspot's edges come first, and then whatever is on top.
fn grab(picture: Rect, hotspots: &[Hotspot], selected: Option<usize>, at: Pos2) -> Option<(usize, Grip)> {
    let place = |index: usize| thumbnail::place(picture, hotspots[index].rect.edges());
    if let Some(index) = selected
        && let Some(grip) = grip_at(place(index), at)
    {
        return Some((index, grip));
    }
    let on_top = (0..hotspots.len()).rfind(|&index| place(index).contains(at))?;
    Some((on_top, WHOLE))
}

/// The edges of `rect` that are within reach. In a thin one, the right and the bottom edge win.
fn grip_at(rect: Rect, at: Pos2) -> Option<Grip> {
    if !rect.expand(REACH).contains(at) {
        return None;
    }
    let is_near = |a: f32, b: f32| (a - b).abs() <= REACH;
    let right = is_near(at.x, rect.right());
    let bottom = is_near(at.y, rect.bottom());
    let grip = [is_near(at.x, rect.left()) && !right, is_near(at.y, rect.top()) && !bottom, right, bottom];
    grip.contains(&true).then_some(grip)
}

fn cursor_for(grip: Option<Grip>) -> CursorIcon {
    match grip {
        None => CursorIcon::Crosshair,
        Some(WHOLE) => CursorIcon::Move,
        Some([_, false, _, false]) => CursorIcon::ResizeHorizontal,
        Some([false, _, false, _]) => CursorIcon::ResizeVertical,
        Some([left, top, ..]) if left == top => CursorIcon::ResizeNwSe,
        Some(_) => CursorIcon::ResizeNeSw,
    }
}

impl Drag {
    /// The edges with the pointer at `to`: on the grid, or on another hotspot's edge, unless that is turned off.
    fn edges(self, picture: Rect, hotspots: &[Hotspot], to: Pos2, snaps: bool) -> [f32; 4] {
        let shift = (to - self.from) / picture.size();
        let mut edges = self.edges;
        for axis in 0..2 {
            let others = hotspots.iter().enumerate().filter(|&(index, _)| Some(index) != self.hotspot);
            let lines = others.flat_map(|(_, other)| [other.rect.edges()[axis], other.rect.edges()[axis + 2]]);
            let snap = |value: f32| {
                let near = lines.clone().find(|line| (line - value).abs() * picture.size()[axis] <= REACH / 2.0);
                if snaps { near.unwrap_or((value / GRID).round() * GRID) } else { value }
            };
            if self.grip == WHOLE {
                let length = edges[axis + 2] - edges[axis];
                edges[axis] = snap(edges[axis] + shift[axis]).min(1.0 - length).max(0.0);
                edges[axis + 2] = edges[axis] + length;
                continue;
            }
            for side in [axis, axis + 2] {
                if self.grip[side] {
                    edges[side] = snap(edges[side] + shift[axis]).clamp(0.0, 1.0);
                } else if self.hotspot.is_none() {
                    // The corner that a new hotspot was started at snaps too.
                    edges[side] = snap(edges[side]).clamp(0.0, 1.0);
                }
            }
        }
        edges
    }
}

impl Canvas {
    /// Returns whether a hotspot has just been drawn.
    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, editing: Editing<'_>, room: usize) -> bool {
        let Some(source) = editing.draft.rooms.get(room) else { return false };
        self.tools(ui, shell, room);
        purposes::legend(ui);
        let id = editing.editor.saved_id(Spot::Room(room));
        let backdrop = shell.backdrops.of_room(ui.ctx(), editing.game, &id);
        if let Some(backdrop) = &backdrop {
            backdrop.note_if_broken(ui, &id);
        }
        let aspect = Picture::aspect(backdrop.as_ref());
        let free = ui.available_rect_before_wrap();
        let width = free.width().min(free.height() * aspect).max(1.0);
        let picture = Align2::CENTER_TOP.align_size_within_rect(vec2(width, width / aspect), free);
        let response = ui.allocate_rect(picture, Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Room canvas"));
        thumbnail::paint_room(ui, shell, editing.game, (&id, source.color), picture);

        let selected = if let Spot::Hotspot(_, index) = editing.selection { Some(index) } else { None };
        paint(ui, picture, &source.hotspots, |index| editing.editor.is_selected(Spot::Hotspot(room, index)));
        widgets::focus_ring(ui, &response);
        if response.has_focus()
            && let Some(hotspot) = selected.and_then(|index| source.hotspots.get(index))
        {
            nudge(ui, shell, &response, editing.editor, hotspot);
        }
        self.follow_pointer(ui, shell, &response, editing, room)
    }

    fn tools(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, room: usize) {
        ui.horizontal(|ui| {
            let add = widgets::button(ui, Icon::Plus, "Add").accessible_name("Add to the room");
            Popup::menu(&add).show(|ui| menu::additions(ui, shell, Spot::Room(room)));
            let draw = widgets::tab(ui, self.is_drawing, Some(Icon::SquareDashed), "Draw");
            if draw.on_hover_text("The next drag draws a hotspot, also inside another. So does Ctrl+drag").clicked() {
                self.is_drawing = !self.is_drawing;
            }
            tips::show(
                ui,
                &["Drag to draw a hotspot.", "Arrows nudge, Shift+arrows resize.", "Drop a picture for the backdrop."],
            );
        });
    }

    fn follow_pointer(
        &mut self,
        ui: &Ui,
        shell: &mut Shell<'_>,
        response: &Response,
        editing: Editing<'_>,
        room: usize,
    ) -> bool {
        let hotspots = &editing.draft.rooms[room].hotspots;
        let selected = if let Spot::Hotspot(_, index) = editing.selection { Some(index) } else { None };
        let Some(pointer) = ui.input(|input| input.pointer.latest_pos()) else { return false };
        let picture = response.rect;
        let from = match ui.input(|input| input.pointer.press_origin()) {
            Some(origin) if response.drag_started() => origin,
            _ => pointer,
        };
        let grabbed = grab(picture, hotspots, selected, from);
        let spot_of =
            |grabbed: Option<(usize, Grip)>| grabbed.map_or(Spot::Room(room), |(at, _)| Spot::Hotspot(room, at));
        if response.clicked_by(egui::PointerButton::Primary) || response.secondary_clicked() {
            response.request_focus();
            menu::respond(response, shell, editing, spot_of(grabbed), Arranged::Freely);
        }
        let grabbed = if self.is_drawing || ui.input(|input| input.modifiers.command) { None } else { grabbed };
        if response.hovered() {
            ui.ctx().set_cursor_icon(cursor_for(grabbed.map(|(_, grip)| grip)));
        }
        if response.drag_started_by(egui::PointerButton::Primary) {
            response.request_focus();
            if !editing.editor.is_selected(spot_of(grabbed)) {
                shell.ask(EditCommand::Select(spot_of(grabbed)));
            }
            let at = (from - picture.min) / picture.size();
            self.drag = Some(match grabbed {
                Some((index, grip)) => Drag { hotspot: Some(index), grip, edges: hotspots[index].rect.edges(), from },
                None => Drag { hotspot: None, grip: BOTTOM_RIGHT, edges: [at.x, at.y, at.x, at.y], from },
            });
        }

        let Some(drag) = self.drag else { return false };
        if !response.dragged() {
            self.drag = None;
        }
        let snaps = !ui.input(|input| input.modifiers.alt);
        let rect = to_rect(drag.edges(picture, hotspots, pointer, snaps));
        let place = thumbnail::place(picture, rect.edges());
        match drag.hotspot {
            Some(index) if drag.grip == WHOLE && editing.editor.is_selected(Spot::Hotspot(room, index)) => {
                let Some(draft::Rect([x, y, ..])) = hotspots.get(index).map(|it| it.rect) else { return false };
                shell.ask(shift_all(editing.editor, vec2(rect.0[0] - x, rect.0[1] - y)));
            }
            Some(index) => shell.ask(Op::SetRect(Spot::Hotspot(room, index), rect)),
            None if response.dragged() => {
                ui.painter().rect(place, 0.0, stage::GLOW, Stroke::new(2.0, DARK.accent), StrokeKind::Inside);
            }
            None if place.size().min_elem() > REACH => {
                self.is_drawing = false;
                shell.ask(Op::Draw(Spot::Room(room), rect));
                return true;
            }
            None => {}
        }
        false
    }
}

fn nudge(ui: &Ui, shell: &mut Shell<'_>, canvas: &Response, editor: &Editor, hotspot: &Hotspot) {
    let modifiers = ui.input(|input| input.modifiers);
    let by = viewport::arrows(ui, canvas) * if modifiers.alt { FINE_GRID } else { GRID };
    if by == Vec2::ZERO {
        return;
    }
    let draft::Rect([x, y, width, height]) = hotspot.rect;
    if modifiers.shift {
        shell.ask(Op::SetRect(editor.selection(), draft::Rect([x, y, width + by.x, height + by.y])));
    } else {
        shell.ask(shift_all(editor, by));
    }
}

/// Moves all the selected hotspots by as much as keeps each in the room.
fn shift_all(editor: &Editor, mut by: Vec2) -> Op {
    let rect_at = |spot| match spot {
        Spot::Hotspot(room, index) => Some((spot, editor.draft().hotspot(room, index)?.rect)),
        _ => None,
    };
    let rects: Vec<(Spot, draft::Rect)> = editor.all_selected().into_iter().filter_map(rect_at).collect();
    for (_, rect) in &rects {
        let [left, top, right, bottom] = rect.edges();
        by = by.min(vec2(1.0 - right, 1.0 - bottom)).max(vec2(-left, -top));
    }
    let shifted = |(spot, draft::Rect([x, y, width, height]))| {
        Op::SetRect(spot, draft::Rect([x + by.x, y + by.y, width, height]))
    };
    Op::Several(rects.into_iter().map(shifted).collect())
}

fn paint(ui: &Ui, picture: Rect, hotspots: &[Hotspot], is_selected: impl Fn(usize) -> bool) {
    let painter = ui.painter_at(picture.expand(REACH));
    for (index, hotspot) in hotspots.iter().enumerate() {
        let rect = thumbnail::place(picture, hotspot.rect.edges());
        let purpose = Purpose::of(hotspot);
        painter.rect_filled(rect.shrink(0.5), 0.0, purpose.color().gamma_multiply(TINT));
        if hotspots.len() <= MOST_LABELS || is_selected(index) {
            let outline = if purpose == Purpose::Other {
                Stroke::new(1.0, stage::OUTLINE)
            } else {
                Stroke::new(1.5, purpose.color())
            };
            painter.rect_stroke(rect, 0.0, outline, StrokeKind::Inside);
        }
    }
    let selected = (0..hotspots.len()).filter(|&index| is_selected(index));
    let others = (0..hotspots.len()).rev().filter(|&index| hotspots.len() <= MOST_LABELS && !is_selected(index));
    labels::paint(&painter, picture, selected.chain(others).take(MOST_LABELS).map(|index| &hotspots[index]));
    for (_, hotspot) in hotspots.iter().enumerate().filter(|&(index, _)| is_selected(index)) {
        paint_handles(&painter, thumbnail::place(picture, hotspot.rect.edges()));
    }
}

fn paint_handles(painter: &Painter, hotspot: Rect) {
    painter.rect_stroke(hotspot, 0.0, Stroke::new(2.0, DARK.accent), StrokeKind::Middle);
    for corner in [hotspot.left_top(), hotspot.right_top(), hotspot.left_bottom(), hotspot.right_bottom()] {
        let handle = Rect::from_center_size(corner, Vec2::splat(space::S));
        painter.rect(handle, 2.0, DARK.text, Stroke::new(1.0, DARK.accent_fill), StrokeKind::Outside);
    }
}
