//! A small picture of the stage.

use egui::{Color32, Rect, Stroke, StrokeKind, Ui};

use super::backdrops::Picture;
use super::design::size;
use super::design::tokens::stage;
use super::shell::Shell;
use crate::store::slots::Thumbnail;
use crate::workbench::OpenGame;

/// Paints a room's colour, and its backdrop once that has loaded.
pub fn paint_room(
    ui: &Ui,
    shell: &mut Shell<'_>,
    game: &OpenGame,
    (id, [red, green, blue]): (&str, [u8; 3]),
    rect: Rect,
) {
    ui.painter().rect_filled(rect, size::RADIUS, Color32::from_rgb(red, green, blue));
    if ui.is_rect_visible(rect)
        && let Some(Picture::Ready(texture)) = shell.backdrops.of_room(ui.ctx(), game, id)
    {
        egui::Image::new(&texture).corner_radius(size::RADIUS).paint_at(ui, rect);
    }
}

pub fn paint(ui: &Ui, shell: &mut Shell<'_>, game: &OpenGame, thumbnail: &Thumbnail, rect: Rect) {
    paint_room(ui, shell, game, (&thumbnail.room, thumbnail.color), rect);
    for edges in thumbnail.hotspots() {
        ui.painter().rect_stroke(place(rect, edges), 2.0, Stroke::new(1.0, stage::OUTLINE), StrokeKind::Inside);
    }
}

/// Where a hotspot's edges are in a picture.
pub fn place(picture: Rect, [left, top, right, bottom]: [f32; 4]) -> Rect {
    Rect::from_min_max(picture.lerp_inside([left, top]), picture.lerp_inside([right, bottom]))
}
