//! The names of the hotspots on the room canvas, each in the picture and clear of the others.

use egui::{Painter, Rect, Vec2, vec2};

use super::purposes::Purpose;
use crate::engine::problem::words;
use crate::engine::scene::draft::Hotspot;
use crate::ui::design::tokens::{DARK, stage};
use crate::ui::design::{size, space, text};
use crate::ui::thumbnail;

const WIDEST_NAME: f32 = 170.0;
const ICON_WIDTH: f32 = size::ICON + space::XS;
const HEIGHT: f32 = size::ICON + space::XS + 2.0;

/// The earlier hotspots get the better places. One whose name has no room gets only its icon.
pub fn paint<'a>(painter: &Painter, picture: Rect, hotspots: impl Iterator<Item = &'a Hotspot>) {
    let mut taken = Vec::new();
    for hotspot in hotspots {
        let rect = thumbnail::place(picture, hotspot.rect.edges());
        let name = words::clip(&hotspot.label, words::LONGEST_NAME);
        let name = text::elided(painter, &name, text::small_font(), DARK.text, WIDEST_NAME);
        let named = free_place(rect, vec2(ICON_WIDTH + name.size().x + space::S, HEIGHT), picture, &taken);
        let Some(chip) = named.or_else(|| free_place(rect, Vec2::splat(HEIGHT), picture, &taken)) else { continue };
        taken.push(chip);
        painter.rect_filled(chip, space::XS, stage::CHIP);
        let purpose = Purpose::of(hotspot);
        text::paint_icon(painter, chip.left_center() + vec2(HEIGHT / 2.0, 0.0), purpose.icon(), purpose.color());
        if named.is_some() {
            painter.galley(chip.left_center() + vec2(ICON_WIDTH + space::XS, -name.size().y / 2.0), name, DARK.text);
        }
    }
}

/// At the hotspot's top, or else above it, a line further down, at its bottom or below it.
fn free_place(hotspot: Rect, chip: Vec2, picture: Rect, taken: &[Rect]) -> Option<Rect> {
    let line = chip.y + 1.0;
    let tops = [hotspot.top(), hotspot.top() - line, hotspot.top() + line, hotspot.bottom() - line, hotspot.bottom()];
    let in_picture = |top: f32| {
        let corner = egui::pos2(hotspot.left(), top).min(picture.max - chip).max(picture.min);
        Rect::from_min_size(corner, chip)
    };
    tops.into_iter().map(in_picture).find(|place| taken.iter().all(|other| !other.intersects(*place)))
}
