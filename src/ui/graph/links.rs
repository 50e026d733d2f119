//! Draws the links.

use egui::emath::GuiRounding;
use egui::{Align2, Color32, FontId, Mesh, Pos2, Rect, Shape, Stroke, Vec2, vec2};

use super::content::{Emphasis, LinkLook, Part, Target};
use super::frame::{Frame, fade};
use crate::engine::graph::{Link, Route};
use crate::ui::design::{Icon, size, space, text};
use crate::ui::viewport::arrowhead;

const WIDTH: f32 = 1.3;
const LIT_WIDTH: f32 = 2.0;
const TURN_RADIUS: f32 = 7.0;
const ARROW: f32 = 9.0;
const SMALLEST_ARROW: f32 = 6.0;
const DASH: f32 = 4.0;
const DASH_PERIOD: f32 = 7.0;
/// How much of the muted colour a link has, from near and from afar.
const STRENGTH: f32 = 0.75;
const OVERVIEW_STRENGTH: f32 = 0.4;
const SMALLEST_STUB_TEXT: f32 = 8.0;

/// Lines are mostly bars in one mesh, since a shape for each would cost too much with a thousand rooms in view.
#[derive(Default)]
struct Layer {
    bars: Mesh,
    shapes: Vec<Shape>,
}

pub fn paint(frame: &Frame<'_>) {
    let mut usual = Layer::default();
    let mut lit = Layer::default();
    for (index, route) in frame.layout.routes.iter().enumerate() {
        if !frame.view.sees(frame.view.rect(route.bounds()).expand(ARROW)) {
            continue;
        }
        let link = frame.layout.graph.links[index];
        let look = frame.content.link_look(index);
        let is_lit = is_lit(frame, index, look.emphasis);
        let strength = if frame.is_distant() { OVERVIEW_STRENGTH } else { STRENGTH };
        let (layer, stroke) = if is_lit {
            (&mut lit, Stroke::new(LIT_WIDTH, frame.palette.accent))
        } else if look.is_bold && look.emphasis == Emphasis::Usual {
            (&mut lit, Stroke::new(LIT_WIDTH, frame.palette.text))
        } else {
            let color = frame.palette.canvas.lerp_to_gamma(frame.palette.muted, strength);
            (&mut usual, Stroke::new(WIDTH, fade(color, look.emphasis)))
        };
        match route {
            Route::Line(corners) => {
                let points = corners.iter().map(|&corner| frame.view.point(corner)).collect();
                layer.line(frame, &outside_folded(frame, link, points), look, stroke);
            }
            Route::Stub(_) if frame.hidden_in[link.from].is_some() || frame.is_distant() => {}
            Route::Stub(label) => layer.stub(frame, index, frame.view.rect(*label), stroke, is_lit),
        }
    }
    for layer in [usual, lit] {
        frame.view.painter.add(layer.bars);
        frame.view.painter.extend(layer.shapes);
    }
}

/// Whether it is pointed at, or belongs to what is pointed at or selected. Of a row, that is only the row's own link.
fn is_lit(frame: &Frame<'_>, index: usize, emphasis: Emphasis) -> bool {
    let link = frame.layout.graph.links[index];
    let belongs_to = |part: Part| match part.row {
        Some(row) => part.node == link.from && frame.content.port(part.node, row) == link.port,
        None => part.node == link.from || part.node == link.to,
    };
    let is_pointed = match frame.pointed {
        Some(Target::Link(pointed)) => pointed == index,
        Some(Target::Box(part)) => belongs_to(part),
        _ => false,
    };
    is_pointed
        || emphasis == Emphasis::Lit
        || (emphasis == Emphasis::Usual && frame.selection.cursor.is_some_and(belongs_to))
}

/// A link into a folded region ends at its frame.
fn outside_folded(frame: &Frame<'_>, link: Link, mut points: Vec<Pos2>) -> Vec<Pos2> {
    if frame.hidden_in[link.from].is_none() && frame.hidden_in[link.to].is_none() {
        return points;
    }
    if frame.hidden_in[link.from] == frame.hidden_in[link.to] {
        return Vec::new();
    }
    for end in [link.to, link.from] {
        if let Some(area) = frame.hidden_in[end] {
            let inside = frame.view.rect(frame.layout.areas[area].frame);
            points.truncate(points.iter().position(|&point| inside.contains(point)).unwrap_or(points.len()));
            points.extend(points.last().map(|&last| inside.clamp(last)));
        }
        points.reverse();
    }
    points
}

impl Layer {
    fn line(&mut self, frame: &Frame<'_>, points: &[Pos2], look: LinkLook, stroke: Stroke) {
        let [.., before, tip] = *points else { return };
        let zoom = frame.view.zoom;
        if frame.is_fine() && !look.is_dashed {
            self.shapes.push(Shape::line(rounded(points, TURN_RADIUS * zoom), stroke));
        } else {
            for pair in points.windows(2) {
                self.stretch(
                    frame,
                    Rect::from_two_pos(pair[0], pair[1]),
                    stroke,
                    look.is_dashed && !frame.is_distant(),
                );
            }
        }
        if frame.is_distant() {
            return;
        }
        if !look.is_two_way {
            self.shapes.push(arrowhead(tip, tip - before, (ARROW * zoom).max(SMALLEST_ARROW), stroke.color));
        }
        if let Some(icon) = look.icon
            && frame.is_fine()
            && let Some(longest) = points.windows(2).max_by_key(|pair| pair[0].distance(pair[1]) as i32)
        {
            let middle = longest[0].lerp(longest[1], 0.5);
            let side = frame.view.font_size(size::SMALL_TEXT, SMALLEST_STUB_TEXT);
            self.shapes.push(Shape::circle_filled(middle, side * 0.7, frame.palette.canvas));
            self.icon(frame, middle, icon, side, stroke.color);
        }
    }

    /// A level or upright line, on whole pixels so that it is sharp.
    fn stretch(&mut self, frame: &Frame<'_>, line: Rect, stroke: Stroke, is_dashed: bool) {
        let pixels = frame.view.painter.pixels_per_point();
        let mut bar = line.intersect(frame.view.response.rect).round_to_pixels(pixels);
        if bar.is_negative() {
            return;
        }
        bar.max += Vec2::splat(stroke.width.floor());
        if !is_dashed {
            return self.bars.add_colored_rect(bar, stroke.color);
        }
        let axis = usize::from(bar.height() > bar.width());
        for number in 0..(bar.size()[axis] / DASH_PERIOD).ceil() as usize {
            let mut dash = bar;
            dash.min[axis] += number as f32 * DASH_PERIOD;
            dash.max[axis] = bar.max[axis].min(dash.min[axis] + DASH);
            self.bars.add_colored_rect(dash, stroke.color);
        }
    }

    fn stub(&mut self, frame: &Frame<'_>, index: usize, mut label: Rect, stroke: Stroke, is_lit: bool) {
        let Frame { view, palette, layout, .. } = frame;
        let link = layout.graph.links[index];
        let ink = if is_lit { palette.accent } else { palette.muted };
        let side = view.font_size(size::SMALL_TEXT - 1.0, SMALLEST_STUB_TEXT);
        let padding = space::XS * view.zoom;
        let name = if link.from == link.to { "again".to_owned() } else { frame.content.short_name(link.to) };
        let room = label.width() - side - 3.0 * padding;
        let words = text::elided(&view.painter, &name, FontId::proportional(side), ink, room);
        // From further away there is only room for the icon.
        let has_words = label.height() >= side;
        label.set_width(side + 2.0 * padding + if has_words { words.size().x + padding } else { 0.0 });

        let port = view.rect(layout.boxes[link.from]).clamp(label.left_center());
        self.shapes.push(Shape::line_segment([port, label.left_center()], stroke));
        self.shapes.push(Shape::rect_filled(
            label,
            label.height() / 2.0,
            if is_lit { palette.accent_wash } else { palette.hover },
        ));
        let icon = if layout.is_return[index] { Icon::Undo2 } else { Icon::ArrowRight };
        self.icon(frame, label.left_center() + vec2(padding + side / 2.0, 0.0), icon, side, ink);
        if has_words {
            self.shapes.push(Shape::galley(
                label.left_center() + vec2(side + 1.5 * padding, -words.size().y / 2.0),
                words,
                ink,
            ));
        }
    }

    fn icon(&mut self, frame: &Frame<'_>, center: Pos2, icon: Icon, side: f32, color: Color32) {
        let glyph = frame.view.painter.layout_no_wrap(icon.unicode().to_string(), text::icon_font(side), color);
        self.shapes.push(Shape::galley(Align2::CENTER_CENTER.anchor_size(center, glyph.size()).min, glyph, color));
    }
}

/// The line with each turn cut into a curve. Where links join, that shows which way they go on.
fn rounded(points: &[Pos2], radius: f32) -> Vec<Pos2> {
    /// How far the middle of a quarter circle is from its corner, along each side.
    const BULGE: f32 = 0.29;
    let mut curve = Vec::from_iter(points.first().copied());
    for turn in points.windows(3) {
        let toward = |other: Pos2| (other - turn[1]).normalized() * radius.min(other.distance(turn[1]) * 0.45);
        let [back, on] = [turn[0], turn[2]].map(toward);
        curve.extend([turn[1] + back, turn[1] + (back + on) * BULGE, turn[1] + on]);
    }
    curve.extend(points.last());
    curve
}
