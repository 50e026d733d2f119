//! The keys of a canvas that has the focus.

use egui::{Key, Ui, Vec2};

use super::content::{Content, Part};
use crate::engine::graph::{GRID, Layout, Point};
use crate::ui::viewport::{self, View};

/// How far Ctrl and an arrow pan, in points of the screen.
const PAN: f32 = 80.0;
const NUDGE: f32 = 2.0 * GRID as f32;
/// How much more it counts against a box to be off to the side than to be far ahead.
const SIDEWAYS: f32 = 2.5;

pub const ZOOM_STEP: f32 = 1.4;
pub const HELP: &str = "Arrows go from box to box, and Enter opens one. Shift+arrows select more, Alt+arrows move them, \
    and Ctrl+arrows pan. + and − zoom, 0 fits everything in, and / searches.";

/// What a key or a button asks of the canvas.
#[derive(Clone, Copy, PartialEq)]
pub enum Wish {
    Go(Part),
    Add(Part),
    Open(Part),
    Move(Point),
    Pan(Vec2),
    Zoom(f32),
    Fit,
    Search,
    Tidy,
}

pub fn read(ui: &Ui, view: &View, layout: &Layout, content: &dyn Content, cursor: Option<Part>) -> Option<Wish> {
    let direction = viewport::arrows(ui, &view.response).clamp(Vec2::splat(-1.0), Vec2::splat(1.0));
    let pressed = ui.input(|input| {
        input.events.iter().find_map(|event| match *event {
            egui::Event::Key { key, pressed: true, modifiers, .. } => Some((key, modifiers)),
            _ => None,
        })
    });
    let (key, modifiers) = pressed?;
    if direction != Vec2::ZERO {
        return match cursor {
            _ if modifiers.command => Some(Wish::Pan(direction * PAN)),
            _ if modifiers.alt => {
                Some(Wish::Move(Point::new((direction.x * NUDGE) as i32, (direction.y * NUDGE) as i32)))
            }
            None => (!layout.boxes.is_empty()).then_some(Wish::Go(Part::whole(layout.graph.start))),
            Some(cursor) if modifiers.shift => next_box(view, layout, cursor.node, direction).map(Wish::Add),
            Some(cursor) => along(layout, content, cursor, direction)
                .or_else(|| next_box(view, layout, cursor.node, direction))
                .map(Wish::Go),
        };
    }
    match key {
        _ if modifiers.command || modifiers.alt => None,
        Key::Enter => cursor.map(Wish::Open),
        Key::Plus | Key::Equals => Some(Wish::Zoom(ZOOM_STEP)),
        Key::Minus => Some(Wish::Zoom(1.0 / ZOOM_STEP)),
        Key::Num0 => Some(Wish::Fit),
        Key::Slash => Some(Wish::Search),
        _ => None,
    }
}

/// Up and Down go through the rows of a box, and Right follows a row's link.
fn along(layout: &Layout, content: &dyn Content, Part { node, row }: Part, direction: Vec2) -> Option<Part> {
    if direction.y > 0.0 {
        let next = row.map_or(0, |row| row + 1);
        return (next < content.rows(node)).then_some(Part { node, row: Some(next) });
    }
    if direction.y < 0.0 {
        return Some(Part { node, row: row?.checked_sub(1) });
    }
    if direction.x < 0.0 {
        return None;
    }
    let port = content.port(node, row?)?;
    let link = layout.graph.links.iter().find(|link| link.from == node && link.port == Some(port))?;
    Some(Part::whole(link.to))
}

/// The nearest box that way.
fn next_box(view: &View, layout: &Layout, from: usize, direction: Vec2) -> Option<Part> {
    let center = |node: usize| view.point(layout.boxes[node].center());
    let cost = |node: usize| {
        let way = center(node) - center(from);
        let ahead = way.dot(direction);
        (ahead > 0.0).then(|| (ahead + SIDEWAYS * way.dot(direction.rot90()).abs(), node))
    };
    (0..layout.boxes.len()).filter_map(cost).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, node)| Part::whole(node))
}
