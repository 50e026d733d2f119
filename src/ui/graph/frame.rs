//! All that one frame of the canvas is drawn from.

use std::collections::HashSet;

use egui::{Color32, Pos2, Rect};
use smol_str::SmolStr;

use super::content::{Content, Emphasis, Look, Part, Target};
use super::selection::Selection;
use crate::engine::graph::{Layout, Route};
use crate::ui::design::{Palette, space};
use crate::ui::viewport::View;

/// A box that is narrower than this on the screen has no room for its name.
const NARROWEST_NAMED: f32 = 46.0;
/// One that is narrower than this is a speck: its name would hide its neighbours, and its links have no arrows.
const WIDEST_SPECK: f32 = 24.0;
/// Below this zoom, round corners can't be seen, and cost much.
const ROUND_FROM: f32 = 0.5;
/// How near the pointer must be to a link.
const REACH: f32 = 6.0;
/// What is left of the colour of something that is faded.
const FADED: f32 = 0.35;

pub struct Frame<'a> {
    pub view: &'a View,
    pub palette: &'static Palette,
    pub layout: &'a Layout,
    pub content: &'a dyn Content,
    pub selection: &'a Selection,
    /// What the open search has found, in order.
    pub found: &'a [usize],
    /// For each node, the folded area that hides it.
    pub hidden_in: Vec<Option<usize>>,
    /// As of the last frame.
    pub pointed: Option<Target>,
}

/// A box that is in view.
pub struct Seen {
    pub node: usize,
    pub rect: Rect,
    pub look: Look,
}

/// Something that is drawn at one size whatever the zoom, and can be pointed at.
pub struct Label {
    pub rect: Rect,
    pub target: Target,
}

pub fn hidden_in(layout: &Layout, folded: &HashSet<SmolStr>) -> Vec<Option<usize>> {
    let mut hidden_in = vec![None; layout.boxes.len()];
    for (index, area) in layout.areas.iter().enumerate() {
        if area.region.is_some_and(|region| folded.contains(&layout.graph.regions[region])) {
            for &node in &area.nodes {
                hidden_in[node] = Some(index);
            }
        }
    }
    hidden_in
}

/// Whether the boxes are too small for names.
pub fn is_overview(view: &View, layout: &Layout) -> bool {
    layout.boxes.first().is_some_and(|first| first.width() as f32 * view.zoom < NARROWEST_NAMED)
}

pub fn fade(color: Color32, emphasis: Emphasis) -> Color32 {
    if emphasis == Emphasis::Faded { color.gamma_multiply(FADED) } else { color }
}

impl Frame<'_> {
    pub fn is_overview(&self) -> bool {
        is_overview(self.view, self.layout)
    }

    /// Whether the content draws the inside of the boxes.
    pub fn is_painted(&self) -> bool {
        self.content.paints_from().is_some_and(|least| self.view.zoom >= least)
    }

    pub fn is_distant(&self) -> bool {
        self.layout.boxes.first().is_some_and(|first| first.width() as f32 * self.view.zoom < WIDEST_SPECK)
    }

    pub fn is_fine(&self) -> bool {
        self.view.zoom >= ROUND_FROM
    }

    pub fn is_selected(&self, node: usize) -> bool {
        self.selection.nodes.contains(&node)
    }

    /// The most important first.
    pub fn seen(&self) -> Vec<Seen> {
        let mut seen = Vec::new();
        for &node in &self.layout.by_importance {
            let rect = self.view.rect(self.layout.boxes[node]);
            if self.hidden_in[node].is_none() && self.view.sees(rect) {
                let mut look = self.content.look(node);
                if self.found.binary_search(&node).is_ok() {
                    look.emphasis = Emphasis::Lit;
                }
                seen.push(Seen { node, rect, look });
            }
        }
        seen
    }

    pub fn target_at(&self, point: Pos2, seen: &[Seen], labels: &[Label]) -> Option<Target> {
        if let Some(label) = labels.iter().rfind(|label| label.rect.contains(point)) {
            return Some(label.target);
        }
        // The margin takes in the ports, and makes a tiny box easier to hit.
        if let Some(Seen { node, rect, .. }) = seen.iter().find(|it| it.rect.expand(space::XS).contains(point)) {
            let depth = ((point.y - rect.top()) / self.view.zoom) as i32;
            let row = if self.is_painted() { self.content.row_at(*node, depth) } else { None };
            return Some(Target::Box(Part { node: *node, row }));
        }
        let is_shown = |link: &usize| {
            let link = self.layout.graph.links[*link];
            self.hidden_in[link.from].is_none() || self.hidden_in[link.from] != self.hidden_in[link.to]
        };
        let distances = (0..self.layout.routes.len()).filter(is_shown).map(|link| (self.distance(link, point), link));
        let nearest = distances.filter(|&(distance, _)| distance <= REACH).min_by(|a, b| a.0.total_cmp(&b.0));
        nearest.map(|(_, link)| Target::Link(link))
    }

    fn distance(&self, link: usize, point: Pos2) -> f32 {
        match &self.layout.routes[link] {
            Route::Stub(label) => self.view.rect(*label).distance_to_pos(point),
            Route::Line(corners) => {
                let stretches =
                    corners.windows(2).map(|it| Rect::from_two_pos(self.view.point(it[0]), self.view.point(it[1])));
                stretches.map(|stretch| stretch.distance_to_pos(point)).fold(f32::INFINITY, f32::min)
            }
        }
    }
}
