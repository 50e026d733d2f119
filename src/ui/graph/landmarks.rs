//! From afar, names the boxes that matter most, as many as have room.

use egui::{Align2, FontId, Rect, Stroke, StrokeKind, Vec2, vec2};

use super::boxes;
use super::content::{Emphasis, Part, Target};
use super::frame::{Frame, Label, Seen};
use crate::ui::design::{Icon, size, space, text, widgets};
use crate::workbench::Tone;

const TEXT: f32 = size::SMALL_TEXT - 1.0;
const HEIGHT: f32 = 17.0;
const WIDEST_NAME: f32 = 110.0;
/// Of each rank, so many boxes are tried, and so many of those are named.
const MOST_TRIED: usize = 80;
const MOST_NAMED: usize = 48;
const MOST_FINDINGS_NAMED: usize = 6;

/// Why a box is worth naming, the best reason first.
#[derive(Clone, Copy, PartialEq, Eq, strum::VariantArray)]
enum Rank {
    Cursor,
    Lit,
    Marked,
    Fault,
    Finding,
    Plain,
}

fn rank(frame: &Frame<'_>, Seen { node, look, .. }: &Seen) -> Option<Rank> {
    Some(match (look.emphasis, look.tone) {
        _ if frame.selection.cursor.is_some_and(|part| part.node == *node) => Rank::Cursor,
        (Emphasis::Faded, _) => return None,
        (Emphasis::Lit, _) => Rank::Lit,
        _ if !look.icons.is_empty() => Rank::Marked,
        (_, Some(Tone::Bad)) => Rank::Fault,
        (_, Some(_)) => Rank::Finding,
        // Its area's title names it.
        _ if frame.is_distant()
            && frame.layout.areas.iter().any(|area| area.landmark == *node && area.region.is_none()) =>
        {
            return None;
        }
        (_, None) => Rank::Plain,
    })
}

pub fn paint(frame: &Frame<'_>, seen: &[Seen], labels: &mut Vec<Label>) {
    let ranked: Vec<(Rank, &Seen)> = seen.iter().filter_map(|it| Some((rank(frame, it)?, it))).collect();
    for &wanted in <Rank as strum::VariantArray>::VARIANTS {
        let mut names_left =
            if matches!(wanted, Rank::Fault | Rank::Finding) { MOST_FINDINGS_NAMED } else { MOST_NAMED };
        for &(_, it) in ranked.iter().filter(|(rank, _)| *rank == wanted).take(MOST_TRIED) {
            let mut place = None;
            if names_left > 0 {
                place = paint_name(frame, it, wanted, labels);
                names_left -= usize::from(place.is_some());
            }
            if let Some(rect) = place.or_else(|| paint_icon(frame, it, labels)) {
                labels.push(Label { rect, target: Target::Box(Part::whole(it.node)) });
            }
        }
    }
}

fn icons(Seen { look, .. }: &Seen) -> impl Iterator<Item = Icon> {
    look.tone.map(widgets::tone_icon).into_iter().chain(look.icons.iter().copied())
}

fn is_free(rect: Rect, labels: &[Label]) -> bool {
    labels.iter().all(|label| !label.rect.intersects(rect))
}

fn paint_name(frame: &Frame<'_>, it: &Seen, rank: Rank, labels: &[Label]) -> Option<Rect> {
    let Frame { view, palette, .. } = frame;
    // Plain names keep their distance, so that the shape of the graph shows between them.
    let margin = if rank == Rank::Plain && frame.is_distant() { space::XL } else { 0.0 };
    if rank == Rank::Plain && !is_free(it.rect.expand(margin), labels) {
        return None;
    }
    let name = text::elided(
        &view.painter,
        &frame.content.name(it.node),
        FontId::proportional(TEXT),
        palette.text,
        WIDEST_NAME,
    );
    let icon_width = TEXT + 2.0;
    let extent = vec2(icons(it).count() as f32 * icon_width + name.size().x + space::S + 2.0, HEIGHT);
    let canvas = view.response.rect;
    let middles = Rect::from_center_size(canvas.center(), (canvas.size() - extent).max(Vec2::ZERO));
    let shifted = |by: f32| Rect::from_center_size(middles.clamp(it.rect.center() + vec2(0.0, by)), extent);
    let shifts = [0.0, HEIGHT / 2.0, -HEIGHT / 2.0];
    let rect = shifts.map(shifted).into_iter().find(|rect| is_free(rect.expand2(vec2(margin, 0.0)), labels));
    let rect = rect.or((rank == Rank::Cursor).then(|| shifted(0.0)))?;

    let outline = Stroke::new(1.0, boxes::ink(frame, it).unwrap_or(palette.strong_border));
    view.painter.rect(rect, space::XS, boxes::fill(frame, it), outline, StrokeKind::Inside);
    let mut pen = rect.left_center() + vec2(space::XS + 1.0, 0.0);
    for (place, icon) in icons(it).enumerate() {
        let color = match it.look.tone {
            Some(tone) if place == 0 => palette.tone(tone).0,
            _ => palette.text,
        };
        view.painter.text(pen, Align2::LEFT_CENTER, icon.unicode(), text::icon_font(TEXT), color);
        pen.x += icon_width;
    }
    view.painter.galley(pen - vec2(0.0, name.size().y / 2.0), name, palette.text);
    Some(rect)
}

fn paint_icon(frame: &Frame<'_>, it: &Seen, labels: &[Label]) -> Option<Rect> {
    let icon = icons(it).next()?;
    let rect = Rect::from_center_size(it.rect.center(), Vec2::splat(TEXT + 2.0));
    if !is_free(rect, labels) {
        return None;
    }
    boxes::badge(frame, rect.center(), icon, TEXT, boxes::ink(frame, it).unwrap_or(frame.palette.text));
    Some(rect)
}
