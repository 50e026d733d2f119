//! The room, on which hotspots are drawn, moved and resized.

use egui::{Align2, CursorIcon, Pos2, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, vec2};

use super::editing::Editing;
use crate::engine::edit::{Op, Spot};
use crate::engine::problem::words;
use crate::engine::scene::draft::{self, Hotspot};
use crate::ui::backdrops::{Picture, Source};
use crate::ui::design::tokens::{DARK, stage};
use crate::ui::design::{space, text, widgets};
use crate::ui::shell::Shell;
use crate::ui::{thumbnail, viewport};
use crate::workbench::EditCommand;

const GRID: f32 = 0.01;
/// How near, in points, the pointer must be to grab an edge, and an edge to snap to another.
const REACH: f32 = 6.0;
const MOST_LABELS: usize = 64;

/// Which of left, top, right and bottom follow the pointer.
type Grip = [bool; 4];
const WHOLE: Grip = [true; 4];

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
}

fn to_rect([left, top, right, bottom]: [f32; 4]) -> draft::Rect {
    draft::Rect([left.min(right), top.min(bottom), (right - left).abs(), (bottom - top).abs()])
}

/// The selected hotspot's edges come first, and then whatever is on top.
fn grab(picture: Rect, hotspots: &[Hotspot], selected: Option<usize>, at: Pos2) -> Option<(usize, Grip)> {
    let place = |index: usize| thumbnail::place(picture, hotspots[index].rect.edges());
    let by_edge = selected.filter(|&index| place(index).expand(REACH).contains(at)).map(|index| {
        let near = |a: f32, b: f32| (a - b).abs() <= REACH;
        let (rect, right, bottom) = (place(index), near(at.x, place(index).right()), near(at.y, place(index).bottom()));
        (index, [near(at.x, rect.left()) && !right, near(at.y, rect.top()) && !bottom, right, bottom])
    });
    by_edge
        .filter(|(_, grip)| grip.contains(&true))
        .or_else(|| (0..hotspots.len()).rfind(|&index| place(index).contains(at)).map(|index| (index, WHOLE)))
}

impl Drag {
    /// The edges with the pointer at `to`: on the grid, or on another hotspot's edge, unless that is turned off.
    fn edges(self, picture: Rect, hotspots: &[Hotspot], to: Pos2, snaps: bool) -> [f32; 4] {
        let (shift, mut edges) = ((to - self.from) / picture.size(), self.edges);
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
            for side in [axis, axis + 2].into_iter().filter(|&side| self.grip[side] || self.hotspot.is_none()) {
                edges[side] = snap(edges[side] + if self.grip[side] { shift[axis] } else { 0.0 }).clamp(0.0, 1.0);
            }
        }
        edges
    }
}

impl Canvas {
    /// Returns whether a hotspot has just been drawn.
    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, editing: Editing<'_>, room: usize) -> bool {
        let Some(source) = editing.draft.rooms.get(room) else { return false };
        widgets::tip(
            ui,
            "Drag to draw a hotspot. Arrows nudge, Shift+arrows resize, Alt doesn't snap. Drop a PNG for the backdrop.",
        );
        let id = editing.editor.saved_id(Spot::Room(room));
        let backdrop =
            editing.game.art().backdrop(&id).map(|it| shell.backdrops.get(ui.ctx(), Source::File(it.clone())));
        backdrop.iter().for_each(|backdrop| backdrop.note_if_broken(ui, &id));
        let aspect = if let Some(Picture::Ready(texture)) = backdrop { texture.aspect_ratio() } else { 16.0 / 9.0 };
        let free = ui.available_rect_before_wrap();
        let width = free.width().min(free.height() * aspect).max(1.0);
        let picture = Align2::CENTER_TOP.align_size_within_rect(vec2(width, width / aspect), free);
        let response = ui.allocate_rect(picture, Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Room canvas"));
        thumbnail::paint_room(ui, shell, editing.game, (&id, source.color), picture);

        let selected = if let Spot::Hotspot(_, index) = editing.selection { Some(index) } else { None };
        paint(ui, picture, &source.hotspots, selected);
        widgets::focus_ring(ui, &response);
        nudge(ui, shell, &response, editing.selection, selected.and_then(|index| source.hotspots.get(index)));
        self.follow_pointer(ui, shell, &response, (room, &source.hotspots), selected)
    }

    fn follow_pointer(
        &mut self,
        ui: &Ui,
        shell: &mut Shell<'_>,
        response: &Response,
        (room, hotspots): (usize, &[Hotspot]),
        selected: Option<usize>,
    ) -> bool {
        let (picture, (pointer, origin, alt)) =
            (response.rect, ui.input(|it| (it.pointer.latest_pos(), it.pointer.press_origin(), it.modifiers.alt)));
        let Some(pointer) = pointer else { return false };
        let from = origin.filter(|_| response.drag_started()).unwrap_or(pointer);
        let grabbed = grab(picture, hotspots, selected, from);
        if response.hovered() {
            ui.ctx().set_cursor_icon(match grabbed.map(|(_, grip)| grip) {
                None => CursorIcon::Crosshair,
                Some(WHOLE) => CursorIcon::Move,
                Some([_, false, _, false]) => CursorIcon::ResizeHorizontal,
                Some([false, _, false, _]) => CursorIcon::ResizeVertical,
                Some([left, top, ..]) if left == top => CursorIcon::ResizeNwSe,
                Some(_) => CursorIcon::ResizeNeSw,
            });
        }
        if response.drag_started() || response.clicked_by(egui::PointerButton::Primary) {
            response.request_focus();
            shell.ask(EditCommand::Select(grabbed.map_or(Spot::Room(room), |(index, _)| Spot::Hotspot(room, index))));
        }
        if response.drag_started() {
            let at = (from - picture.min) / picture.size();
            let drawing =
                Drag { hotspot: None, grip: [false, false, true, true], edges: [at.x, at.y, at.x, at.y], from };
            self.drag = Some(grabbed.map_or(drawing, |(index, grip)| Drag {
                hotspot: Some(index),
                grip,
                edges: hotspots[index].rect.edges(),
                from,
            }));
        }

        let Some(drag) = self.drag else { return false };
        self.drag.take_if(|_| !response.dragged());
        let rect = to_rect(drag.edges(picture, hotspots, pointer, !alt));
        let place = thumbnail::place(picture, rect.edges());
        match drag.hotspot {
            Some(index) => shell.ask(Op::SetRect(Spot::Hotspot(room, index), rect)),
            None if response.dragged() => {
                ui.painter().rect(place, 0.0, stage::GLOW, Stroke::new(2.0, DARK.accent), StrokeKind::Inside);
            }
            None if place.size().min_elem() > REACH => {
                shell.ask(Op::Draw(Spot::Room(room), rect));
                return true;
            }
            None => {}
        }
        false
    }
}

fn nudge(ui: &Ui, shell: &mut Shell<'_>, canvas: &Response, spot: Spot, hotspot: Option<&Hotspot>) {
    let Some(hotspot) = hotspot.filter(|_| canvas.has_focus()) else { return };
    let (modifiers, draft::Rect([x, y, width, height])) = (ui.input(|input| input.modifiers), hotspot.rect);
    let by = viewport::arrows(ui, canvas) * if modifiers.alt { GRID / 10.0 } else { GRID };
    let moved = [(x + by.x).min(1.0 - width), (y + by.y).min(1.0 - height), width, height];
    if by != Vec2::ZERO {
        shell.ask(Op::SetRect(
            spot,
            draft::Rect(if modifiers.shift { [x, y, width + by.x, height + by.y] } else { moved }),
        ));
    }
}

fn paint(ui: &Ui, picture: Rect, hotspots: &[Hotspot], selected: Option<usize>) {
    let painter = ui.painter_at(picture.expand(REACH));
    for (index, hotspot) in hotspots.iter().enumerate() {
        let rect = thumbnail::place(picture, hotspot.rect.edges());
        painter.rect_filled(rect.shrink(0.5), 0.0, stage::GLOW);
        if hotspots.len() <= MOST_LABELS || selected == Some(index) {
            painter.rect_stroke(rect, 0.0, Stroke::new(1.0, stage::OUTLINE), StrokeKind::Inside);
            let label = text::elided(
                &painter,
                &words::clip(&hotspot.label, 60),
                text::small_font(),
                DARK.text,
                (rect.width() - space::S).max(48.0),
            );
            painter.rect_filled(
                Rect::from_min_size(rect.min, label.size() + vec2(space::S, space::XS)),
                0.0,
                stage::CHIP,
            );
            painter.galley(rect.min + vec2(space::XS, 2.0), label, DARK.text);
        }
    }
    if let Some(rect) =
        selected.and_then(|index| hotspots.get(index)).map(|it| thumbnail::place(picture, it.rect.edges()))
    {
        painter.rect_stroke(rect, 0.0, Stroke::new(2.0, DARK.accent), StrokeKind::Middle);
        for corner in [rect.left_top(), rect.right_top(), rect.left_bottom(), rect.right_bottom()] {
            painter.rect(
                Rect::from_center_size(corner, Vec2::splat(space::S)),
                2.0,
                DARK.text,
                Stroke::new(1.0, DARK.accent_fill),
                StrokeKind::Outside,
            );
        }
    }
}
