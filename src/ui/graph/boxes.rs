//! Draws the boxes.

use egui::text::LayoutJob;
use egui::{Color32, FontId, Mesh, Pos2, Role, Sense, Shape, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, vec2};

use super::content::{Emphasis, Target};
use super::frame::{Frame, Seen, fade};
use crate::engine::graph::Route;
use crate::ui::design::{Icon, size, space, text, widgets};

const SMALLEST_NAME: f32 = 9.0;
const SMALLEST_BADGE: f32 = 10.0;
/// The height of a line of text, in sizes of its font.
const LINE_HEIGHT: f32 = 1.25;
const MOST_LINES: usize = 4;
const SMALLEST_BOX: f32 = 2.0;
const DASH: f32 = 4.0;
/// A screen reader is told of this many of the boxes in view. The search and the arrow keys reach the others.
const MOST_SPOKEN: usize = 100;

pub fn paint(frame: &Frame<'_>, seen: &[Seen]) {
    if frame.is_overview() {
        return paint_from_afar(frame, seen);
    }
    for it in seen {
        paint_box(frame, it);
    }
    for it in seen {
        paint_badges(frame, it);
    }
}

/// The colour of its outline, if it isn't the usual one.
pub fn ink(frame: &Frame<'_>, Seen { node, look, .. }: &Seen) -> Option<Color32> {
    if frame.is_selected(*node) || look.emphasis == Emphasis::Lit || is_led_to(frame, *node) {
        return Some(frame.palette.accent);
    }
    look.tone.map(|tone| frame.palette.tone(tone).0)
}

pub fn fill(frame: &Frame<'_>, Seen { node, look, .. }: &Seen) -> Color32 {
    match look.tone {
        Some(tone) => frame.palette.tone(tone).1,
        None if look.emphasis == Emphasis::Lit => frame.palette.accent_wash,
        None if matches!(frame.pointed, Some(Target::Box(part)) if part.node == *node && part.row.is_none()) => {
            frame.palette.hover
        }
        None => frame.palette.graph_box,
    }
}

/// Whether the stub under the pointer leads to it.
fn is_led_to(frame: &Frame<'_>, node: usize) -> bool {
    let Some(Target::Link(link)) = frame.pointed else { return false };
    matches!(frame.layout.routes[link], Route::Stub(_)) && frame.layout.graph.links[link].to == node
}

fn paint_from_afar(frame: &Frame<'_>, seen: &[Seen]) {
    let mut mesh = Mesh::default();
    for it in seen {
        let color = ink(frame, it).unwrap_or(frame.palette.strong_border);
        let rect = egui::Rect::from_center_size(it.rect.center(), it.rect.size().max(Vec2::splat(SMALLEST_BOX)));
        mesh.add_colored_rect(rect, fade(color, it.look.emphasis));
    }
    frame.view.painter.add(mesh);
}

fn paint_box(frame: &Frame<'_>, it: &Seen) {
    let Frame { view, palette, .. } = frame;
    let width = if frame.is_selected(it.node) { 2.0 } else { 1.0 };
    let outline = Stroke::new(width, ink(frame, it).unwrap_or(palette.strong_border));
    let radius = if frame.is_fine() { size::RADIUS * view.zoom } else { 0.0 };
    if it.look.is_dashed {
        view.painter.rect_filled(it.rect, 0.0, fill(frame, it));
        let corners = [
            it.rect.left_top(),
            it.rect.right_top(),
            it.rect.right_bottom(),
            it.rect.left_bottom(),
            it.rect.left_top(),
        ];
        let stroke = Stroke::new(width, ink(frame, it).unwrap_or(palette.muted));
        view.painter.extend(Shape::dashed_line(&corners, stroke, DASH, DASH));
    } else {
        view.painter.rect(it.rect, radius, fill(frame, it), outline, StrokeKind::Outside);
    }

    let row = frame.selection.cursor.filter(|part| part.node == it.node).and_then(|part| part.row);
    if frame.is_painted() {
        frame.content.paint(view, it.node, row);
    } else {
        let side = view.font_size(size::TEXT + 0.5, SMALLEST_NAME);
        let room = it.rect.width() - space::S * view.zoom;
        let mut name = LayoutJob::simple(frame.content.name(it.node), FontId::proportional(side), palette.text, room);
        name.wrap.max_rows = ((it.rect.height() / side / LINE_HEIGHT) as usize).clamp(1, MOST_LINES);
        // On a single line, the start of a word says more than nothing of it.
        name.wrap.break_anywhere = name.wrap.max_rows == 1;
        name.halign = egui::Align::Center;
        let name = view.painter.layout_job(name);
        view.painter.galley(it.rect.center() - vec2(0.0, name.size().y / 2.0), name, palette.text);
    }
    if it.look.emphasis == Emphasis::Faded {
        const VEIL: f32 = 0.45;
        view.painter.rect_filled(it.rect.expand(width), radius, palette.canvas.gamma_multiply(VEIL));
    }
}

fn paint_badges(frame: &Frame<'_>, Seen { rect, look, .. }: &Seen) {
    let side = frame.view.font_size(size::ICON - 1.0, SMALLEST_BADGE).min(size::ICON);
    let ink = if look.emphasis == Emphasis::Lit { frame.palette.accent } else { frame.palette.text };
    let pitch = side + space::XS + 1.0;
    // On a low box they would cover its name.
    let is_low = rect.height() < 2.0 * side;
    for (place, &icon) in look.icons.iter().enumerate() {
        let center = if is_low {
            rect.left_center() - vec2((place as f32 + 0.5) * pitch - 2.0, 0.0)
        } else {
            rect.left_top() + vec2(place as f32 * pitch, -2.0)
        };
        badge(frame, center, icon, side, fade(ink, look.emphasis));
    }
    if let Some(tone) = look.tone {
        badge(frame, rect.right_top(), widgets::tone_icon(tone), side, fade(frame.palette.tone(tone).0, look.emphasis));
    }
}

pub fn badge(frame: &Frame<'_>, center: Pos2, icon: Icon, side: f32, color: Color32) {
    frame.view.painter.circle_filled(center, side / 2.0 + 2.5, frame.palette.canvas);
    frame.view.painter.text(center, egui::Align2::CENTER_CENTER, icon.unicode(), text::icon_font(side), color);
}

/// Gives the boxes in view their accessible names, the selected one first.
pub fn announce(ui: &Ui, frame: &Frame<'_>, seen: &[Seen]) {
    let is_cursor = |it: &&Seen| frame.selection.cursor.is_some_and(|part| part.node == it.node);
    let canvas = &frame.view.response;
    for it in seen.iter().filter(is_cursor).chain(seen.iter().filter(|it| !is_cursor(it))).take(MOST_SPOKEN) {
        let response = ui.interact(it.rect.intersect(canvas.rect), canvas.id.with(("box", it.node)), Sense::hover());
        response.widget_info(|| {
            WidgetInfo::selected(Role::ListItem, true, frame.is_selected(it.node), frame.content.spoken(it.node))
        });
    }
}
