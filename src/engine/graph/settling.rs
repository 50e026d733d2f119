//! Keeps boxes where they were, finds room for new ones, and puts pinned ones where they are wanted.

use std::collections::HashMap;

use super::geometry::{GRID, Point, Rect, Size, snap};
use super::input::{Graph, Node, indices};
use super::order;
use super::packing::{Homes, Pieces};

/// The least room between two boxes, which leaves one line of the grid free for a link.
const CLEARANCE: i32 = 2 * GRID;
/// The side of the squares by which boxes are looked up.
const BUCKET: i32 = 32 * GRID;
/// A pin that is further out than this counts as this far.
const FURTHEST_PIN: i32 = 20_000 * GRID;
/// So many new boxes are always fitted in. More are only if as many old ones stay.
const FEW: usize = 3;

/// What a graph keeps of its layout from before an edit.
pub struct Kept<'a> {
    /// For each node, the one that it was.
    was: Vec<Option<usize>>,
    homes: &'a Homes,
    neighbours: Vec<Vec<usize>>,
}

impl<'a> Kept<'a> {
    /// `None` if too little is left of the earlier graph, or if the regions are others.
    pub fn of(graph: &Graph, earlier: &Graph, homes: &'a Homes) -> Option<Self> {
        let was = counterparts(graph, earlier);
        let kept = was.iter().flatten().count();
        let is_mostly_new = kept == 0 || was.len() - kept > kept.max(FEW);
        let has_moved_region =
            |(node, was): (&Node, &Option<usize>)| was.is_some_and(|was| node.region != earlier.nodes[was].region);
        if is_mostly_new
            || graph.regions.len() != earlier.regions.len()
            || graph.nodes.iter().zip(&was).any(has_moved_region)
        {
            return None;
        }
        Some(Self { neighbours: order::neighbours(was.len(), &graph.links), was, homes })
    }

    /// A new node joins a neighbour's area, unless that is a region.
    pub fn areas(&self, graph: &Graph, order: &[usize]) -> Vec<Option<usize>> {
        let mut area_of: Vec<Option<usize>> = self.was.iter().map(|&was| self.homes.area_of[was?]).collect();
        for &node in order.iter().filter(|&&node| self.was[node].is_none()) {
            let mut nearby = self.neighbours[node].iter().filter_map(|&other| area_of[other]);
            let area = graph.nodes[node].region.or(nearby.find(|&area| area >= graph.regions.len()));
            area_of[node] = area;
        }
        area_of
    }

    pub fn homes(&self, pieces: &Pieces<'_>, area_of: Vec<Option<usize>>) -> Homes {
        let graph = pieces.graph;
        let mut ground = Ground::default();
        let mut corners = vec![None; graph.nodes.len()];
        let home = |node: usize| Some((node, self.homes.corners[self.was[node]?]));
        let mut kept: Vec<(usize, Point)> = (0..corners.len()).filter_map(home).collect();
        // From the top, so that a box that has grown pushes down those below it.
        kept.sort_by_key(|(_, home)| home.y);
        for (node, home) in kept {
            let size = pieces.footprints[node];
            corners[node] = Some(ground.take(ground.free_below(home, size), size));
        }
        for &node in pieces.order.iter().filter(|&&node| self.was[node].is_none()) {
            let size = pieces.footprints[node];
            let neighbour = self.neighbours[node].iter().find_map(|&other| Some((other, corners[other]?)));
            let corner = match (graph.nodes[node].first_place, neighbour) {
                (Some(wanted), _) => ground.free_near(on_grid(wanted), size),
                (None, Some((other, home))) => {
                    let beside = Rect::at(pin_of(graph, other).unwrap_or(home), pieces.footprints[other]);
                    ground.free_beside(graph, beside, pieces.sizes[other], size)
                }
                (None, None) => Point::new(ground.all.left, ground.all.bottom + 2 * CLEARANCE),
            };
            corners[node] = Some(ground.take(corner, size));
        }
        Homes { corners: corners.into_iter().flatten().collect(), area_of, header: self.homes.header }
    }
}

/// For each node, the one that it was. A new key in the place of one that has gone is a rename.
fn counterparts(graph: &Graph, earlier: &Graph) -> Vec<Option<usize>> {
    let before = indices(earlier.nodes.iter().map(|node| &*node.key));
    let now = indices(graph.nodes.iter().map(|node| &*node.key));
    let counterpart = |index: usize| {
        let key = &*graph.nodes[index].key;
        let in_its_place = earlier.nodes.get(index).map(|node| &*node.key);
        if in_its_place == Some(key) {
            return Some(index);
        }
        let is_renamed =
            graph.nodes.len() == earlier.nodes.len() && in_its_place.is_some_and(|old| !now.contains_key(old));
        before.get(key).copied().or(is_renamed.then_some(index))
    };
    (0..graph.nodes.len()).map(counterpart).collect()
}

fn on_grid(point: Point) -> Point {
    let [x, y] = [point.x, point.y].map(|value| snap(value.clamp(-FURTHEST_PIN, FURTHEST_PIN)));
    Point::new(x, y)
}

fn pin_of(graph: &Graph, node: usize) -> Option<Point> {
    graph.nodes[node].pin.map(on_grid)
}

/// The corners with the pins applied. Only a box that a pinned one would cover makes way.
pub fn pinned(pieces: &Pieces<'_>, homes: &[Point]) -> Vec<Point> {
    let mut corners = homes.to_vec();
    let mut ground = Ground::default();
    let mut unpinned = Vec::new();
    for (node, &size) in pieces.footprints.iter().enumerate() {
        match pin_of(pieces.graph, node) {
            Some(pin) => corners[node] = ground.take(ground.free_near(pin, size), size),
            None => unpinned.push((node, size)),
        }
    }
    let mut covered = Vec::new();
    for (node, size) in unpinned {
        if ground.obstacle(homes[node], size).is_some() {
            covered.push((node, size));
        } else {
            ground.take(homes[node], size);
        }
    }
    for (node, size) in covered {
        corners[node] = ground.take(ground.free_near(homes[node], size), size);
    }
    corners
}

/// The places that are taken.
#[derive(Default)]
struct Ground {
    buckets: HashMap<Point, Vec<Rect>>,
    all: Rect,
}

fn buckets(rect: Rect) -> impl Iterator<Item = Point> {
    let span = |from: i32, to: i32| from.div_euclid(BUCKET)..=to.div_euclid(BUCKET);
    span(rect.left, rect.right).flat_map(move |x| span(rect.top, rect.bottom).map(move |y| Point::new(x, y)))
}

impl Ground {
    fn take(&mut self, corner: Point, size: Size) -> Point {
        let rect = Rect::at(corner, size);
        for bucket in buckets(rect) {
            self.buckets.entry(bucket).or_default().push(rect);
        }
        self.all = Rect::around([self.all, rect]).unwrap_or(rect);
        corner
    }

    fn obstacle(&self, corner: Point, size: Size) -> Option<Rect> {
        let needed = Rect::at(corner, size).grown(CLEARANCE);
        buckets(needed).filter_map(|bucket| self.buckets.get(&bucket)).flatten().copied().find(|it| it.overlaps(needed))
    }

    fn free_below(&self, mut corner: Point, size: Size) -> Point {
        while let Some(obstacle) = self.obstacle(corner, size) {
            corner.y = obstacle.bottom + CLEARANCE;
        }
        corner
    }

    /// The nearest free place straight above or below.
    fn free_near(&self, wanted: Point, size: Size) -> Point {
        let mut above = wanted;
        while let Some(obstacle) = self.obstacle(above, size) {
            above.y = obstacle.top - CLEARANCE - size.height;
        }
        let below = self.free_below(wanted, size);
        if above.distance(wanted) < below.distance(wanted) { above } else { below }
    }

    /// A place in the column after a box, or on a map also in its own or in the one before.
    fn free_beside(&self, graph: &Graph, footprint: Rect, own: Size, size: Size) -> Point {
        let gap = graph.style.column_gap();
        let after = Point::new((footprint.left + own.width + gap).max(footprint.right + CLEARANCE), footprint.top);
        if graph.style.is_directed() {
            return self.free_near(after, size);
        }
        let before = footprint.corner().moved(-gap - size.width, 0);
        let detour = |wanted: Point| {
            let free = self.free_near(wanted, size);
            (free.distance(wanted), free)
        };
        [after, footprint.corner(), before].map(detour).into_iter().min_by_key(|it| it.0).map_or(after, |it| it.1)
    }
}
