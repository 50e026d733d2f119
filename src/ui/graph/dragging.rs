//! Dragging boxes, links and a rubber band.

use egui::{Pos2, Rect, Shape, Stroke, StrokeKind, vec2};

use super::content::{Content, Gesture, Options, Part, Target};
use super::frame::Frame;
use super::selection::Selection;
use crate::engine::graph::{GRID, Layout, Point};
use crate::ui::design::size;
use crate::ui::viewport::{View, arrowhead};

const ARROW: f32 = 10.0;
/// How much of the accent's colour fills a box that is being moved, and the rubber band.
const TINT: f32 = 0.15;

#[derive(Clone, Copy)]
pub struct Drag {
    kind: Kind,
    from: Pos2,
    pub to: Pos2,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// The selected boxes. One that `may_link` makes a link if it is dropped on another.
    Boxes {
        may_link: Option<usize>,
    },
    Link(Part),
    Band,
}

pub struct Grab<'a> {
    pub layout: &'a Layout,
    pub content: &'a dyn Content,
    pub options: Options,
    pub target: Option<Target>,
    pub at: Pos2,
    /// Whether Shift or Ctrl is down.
    pub adds: bool,
}

impl Drag {
    /// `None` if the drag pans.
    pub fn start(grab: &Grab<'_>, selection: &mut Selection) -> Option<Self> {
        let Grab { layout, content, options, .. } = grab;
        let has_port = |part: Part| part.row.is_some_and(|row| content.port(part.node, row).is_some());
        let kind = match grab.target {
            Some(Target::Box(part)) if options.can_link && has_port(part) => Kind::Link(part),
            Some(Target::Box(Part { node, .. })) if options.can_move => {
                if !selection.nodes.contains(&node) {
                    selection.pick(Part::whole(node));
                }
                let may_link =
                    options.can_link && selection.nodes.len() == 1 && layout.graph.nodes[node].entry.is_none();
                Kind::Boxes { may_link: may_link.then_some(node) }
            }
            Some(Target::Area(area)) if options.can_move => {
                selection.nodes = layout.areas[area].nodes.iter().copied().collect();
                Kind::Boxes { may_link: None }
            }
            _ if grab.adds => Kind::Band,
            _ => return None,
        };
        Some(Self { kind, from: grab.at, to: grab.at })
    }

    fn shift(self, view: &View) -> Point {
        let steps = ((self.to - self.from) / view.zoom / GRID as f32).round();
        Point::new(steps.x as i32 * GRID, steps.y as i32 * GRID)
    }

    /// The part that a link would be made from, if the drag ended on `over`.
    fn link_source(self, over: Option<usize>) -> Option<Part> {
        match self.kind {
            Kind::Link(from) => Some(from),
            Kind::Boxes { may_link: Some(from) } if over.is_some_and(|over| over != from) => Some(Part::whole(from)),
            _ => None,
        }
    }

    pub fn paint(self, frame: &Frame<'_>, over: Option<Part>) {
        let Frame { view, palette, layout, .. } = frame;
        let stroke = Stroke::new(1.5, palette.accent);
        let outline = |rect: Rect| {
            view.painter.rect(
                rect,
                size::RADIUS * view.zoom,
                palette.accent.gamma_multiply(TINT),
                stroke,
                StrokeKind::Outside,
            )
        };
        if let Some(Part { node, row }) = self.link_source(over.map(|part| part.node)) {
            let rect = view.rect(layout.boxes[node]);
            let port = row.and_then(|row| frame.content.port(node, row));
            let from = port.map_or(rect.clamp(self.to), |depth| rect.right_top() + vec2(0.0, depth as f32 * view.zoom));
            if let Some(over) = over {
                outline(view.rect(layout.boxes[over.node]));
            }
            view.painter.extend([
                Shape::line_segment([from, self.to], stroke),
                arrowhead(self.to, self.to - from, ARROW, palette.accent),
            ]);
        } else if self.kind == Kind::Band {
            outline(Rect::from_two_pos(self.from, self.to));
        } else {
            let shift = self.shift(view);
            for &node in &frame.selection.nodes {
                outline(view.rect(layout.boxes[node]).translate(vec2(shift.x as f32, shift.y as f32) * view.zoom));
            }
        }
    }

    pub fn finish(
        self,
        view: &View,
        layout: &Layout,
        selection: &mut Selection,
        over: Option<Part>,
    ) -> Option<Gesture> {
        if !view.response.rect.contains(self.to) && self.kind != Kind::Band {
            return None;
        }
        let over_node = over.map(|part| part.node);
        if let Some(from) = self.link_source(over_node) {
            return (over != Some(from)).then_some(Gesture::Linked(from, over_node));
        }
        if self.kind == Kind::Band {
            let band = Rect::from_two_pos(self.from, self.to);
            selection.nodes =
                (0..layout.boxes.len()).filter(|&node| band.intersects(view.rect(layout.boxes[node]))).collect();
            return None;
        }
        let shift = self.shift(view);
        (shift != Point::default()).then(|| Gesture::Moved(selection.moved(layout, shift)))
    }
}
