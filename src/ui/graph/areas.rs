//! Draws the frames of the areas, and their titles, which say what was found in them.

use egui::{Align2, Rangef, Rect, Stroke, StrokeKind, vec2};

use super::content::Target;
use super::frame::{Frame, Label};
use crate::engine::graph::{Area, Layout, Style};
use crate::engine::problem::words;
use crate::ui::design::{Icon, size, space, text, widgets};
use crate::workbench::Tone;

const TITLE_HEIGHT: f32 = 20.0;
/// Where the boxes leave less room, a title shrinks as far as this, and then rises above its frame.
const LEAST_TITLE_HEIGHT: f32 = 14.0;
/// A title may be this wide even if its frame isn't.
const LEAST_TITLE_WIDTH: f32 = 70.0;
const NARROWEST_WITH_COUNTS: f32 = 150.0;
const OUTLINE_STRENGTH: f32 = 0.7;
const LONGEST_NAME: usize = 80;

/// An area that nobody has named goes by its landmark.
pub fn title(layout: &Layout, area: &Area, name_of: impl Fn(usize) -> String) -> String {
    match area.region {
        Some(region) => words::clip(&layout.graph.regions[region], LONGEST_NAME).into_owned(),
        None if layout.graph.style == Style::Map => format!("Around {}", name_of(area.landmark)),
        None => format!("From {}", name_of(area.landmark)),
    }
}

fn is_folded(frame: &Frame<'_>, area: &Area) -> bool {
    frame.hidden_in[area.landmark].is_some()
}

fn has_readable_boxes(frame: &Frame<'_>, area: &Area) -> bool {
    !frame.is_overview() && !is_folded(frame, area)
}

pub fn paint_frames(frame: &Frame<'_>, noun: &str) {
    let Frame { view, palette, .. } = frame;
    for area in &frame.layout.areas {
        let rect = view.rect(area.frame);
        if !view.sees(rect) {
            continue;
        }
        let outline =
            if area.region.is_some() { palette.muted } else { palette.strong_border }.gamma_multiply(OUTLINE_STRENGTH);
        let fill = if is_folded(frame, area) { palette.graph_box } else { palette.graph_area };
        view.painter.rect(rect, size::RADIUS, fill, Stroke::new(1.0, outline), StrokeKind::Inside);
        if is_folded(frame, area) && rect.height() > 2.0 * TITLE_HEIGHT {
            let middle = rect.with_min_y(rect.top() + TITLE_HEIGHT).center();
            view.painter.text(
                middle,
                Align2::CENTER_CENTER,
                words::count(area.nodes.len(), noun),
                text::body_font(),
                palette.muted,
            );
        }
    }
}

/// A title that would cover another is left out.
pub fn paint_titles(frame: &Frame<'_>, labels: &mut Vec<Label>) {
    for (index, area) in frame.layout.areas.iter().enumerate() {
        let rect = frame.view.rect(area.frame);
        // It slides along, so that it stays in view.
        let left = rect.left().max(frame.view.response.rect.left()) + space::XS;
        let width = (rect.right() - space::XS - left).max(LEAST_TITLE_WIDTH);
        if !frame.view.sees(rect) {
            continue;
        }
        let line = Rect::from_x_y_ranges(left..=left + width, title_heights(frame, area, rect));
        if frame.view.sees(line) && labels.iter().all(|label| !label.rect.intersects(line.shrink(space::XS))) {
            paint_title(frame, index, line, labels);
        }
    }
}

/// A title covers no box that can be read. `rect` is the area's frame on the screen.
fn title_heights(frame: &Frame<'_>, area: &Area, rect: Rect) -> Rangef {
    let top = rect.top() + 2.0;
    let mut bottom = top + TITLE_HEIGHT;
    if has_readable_boxes(frame, area) {
        let box_tops = area.nodes.iter().map(|&node| frame.view.rect(frame.layout.boxes[node]).top());
        bottom = box_tops.fold(bottom, f32::min);
    }
    Rangef::new(top.min(bottom - LEAST_TITLE_HEIGHT), bottom)
}

/// How many boxes have each grave tone, from the right end of `line`. Returns what is left of it.
fn paint_counts(frame: &Frame<'_>, index: usize, mut line: Rect, labels: &mut Vec<Label>) -> Rect {
    let Frame { view, palette, layout, .. } = frame;
    let tones: Vec<Tone> = layout.areas[index].nodes.iter().filter_map(|&node| frame.content.look(node).tone).collect();
    for tone in [Tone::Warning, Tone::Bad] {
        let count = tones.iter().filter(|&&it| it == tone).count();
        if count == 0 {
            continue;
        }
        let (ink, wash) = palette.tone(tone);
        let number = view.painter.layout_no_wrap(words::number(count), text::small_font(), ink);
        let chip = line.with_min_x(line.right() - number.size().x - size::ICON - space::S).shrink2(vec2(0.0, 1.0));
        view.painter.rect_filled(chip, size::RADIUS, wash);
        let icon = widgets::tone_icon(tone).unicode();
        view.painter.text(
            chip.left_center() + vec2(space::XS, 0.0),
            Align2::LEFT_CENTER,
            icon,
            text::icon_font(size::SMALL_TEXT),
            ink,
        );
        view.painter.galley(
            chip.right_center() - vec2(number.size().x + space::XS, number.size().y / 2.0),
            number,
            ink,
        );
        labels.push(Label { rect: chip, target: Target::Area(index) });
        line.max.x = chip.left() - 2.0;
    }
    line
}

fn paint_title(frame: &Frame<'_>, index: usize, line: Rect, labels: &mut Vec<Label>) {
    let Frame { view, palette, layout, .. } = frame;
    let area = &layout.areas[index];
    let paper = if is_folded(frame, area) { palette.graph_box } else { palette.graph_area };
    let mut free = line;
    if line.width() >= NARROWEST_WITH_COUNTS {
        free = paint_counts(frame, index, line, labels);
    } else if !has_readable_boxes(frame, area) {
        // In a narrow frame the counts go to the bottom, unless they would cover a name there.
        let corner = view.rect(area.frame).right_bottom() - vec2(2.0, 0.0);
        paint_counts(frame, index, Rect::from_min_max(corner - line.size(), corner), labels);
    }
    if let Some(region) = area.region {
        let chevron = free.with_max_x(free.left() + size::ICON + 2.0);
        let is_shut = is_folded(frame, area) || frame.content.is_summed_up(region);
        let icon = if is_shut { Icon::ChevronRight } else { Icon::ChevronDown };
        view.painter.rect_filled(chevron, 0.0, paper);
        text::paint_icon(&view.painter, chevron.center(), icon, palette.muted);
        labels.push(Label { rect: chevron, target: Target::Fold(index) });
        free.min.x = chevron.right();
    }
    let is_bright = area.region.is_some() || frame.pointed == Some(Target::Area(index));
    let ink = if is_bright { palette.text } else { palette.muted };
    let font = text::strong_font(if frame.is_overview() || line.height() < TITLE_HEIGHT - 1.0 {
        size::SMALL_TEXT
    } else {
        size::TEXT
    });
    let fitted = |name: &str| text::elided(&view.painter, name, font.clone(), ink, free.width() - space::XS);
    let mut name = fitted(&title(layout, area, |node| frame.content.name(node)));
    if name.elided && area.region.is_none() {
        name = fitted(&frame.content.name(area.landmark));
    }
    let place = free.with_max_x(free.left() + name.size().x + space::XS);
    view.painter.rect_filled(place, space::XS, paper);
    view.painter.galley(place.center() - name.size() / 2.0, name, ink);
    labels.push(Label { rect: place, target: Target::Area(index) });
}
