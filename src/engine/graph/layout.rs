//! Where each box, link and area of a graph is.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::geometry::{GRID, Point, Rect, Size, snap, snap_up};
use super::input::{Graph, Link, Style};
use super::order::{self, Order};
use super::packing::{self, Homes, PADDING, Pieces};
use super::settling::Kept;
use super::{areas, routing, settling};

/// A side needs a point between its corners for a link to meet.
const SMALLEST_SIDE: i32 = 2 * GRID;
/// From its box to the label of a stub, and to the label's far end.
const STUB_START: i32 = 10;
const STUB_END: i32 = 8 * GRID;
const STUB_HALF_HEIGHT: i32 = 9;

/// No two boxes overlap, and no line runs through a box or a stub.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Layout {
    pub graph: Graph,
    /// For each node.
    pub boxes: Vec<Rect>,
    /// For each link.
    pub routes: Vec<Route>,
    /// For each link, whether it is a stub because it closes a circle.
    pub is_return: Vec<bool>,
    pub areas: Vec<Area>,
    /// The nodes, those with the most links first.
    pub by_importance: Vec<usize>,
    /// Holds everything.
    pub bounds: Rect,
    homes: Homes,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Route {
    /// The corners of a line of level and upright stretches, from the edge of one box to that of the other.
    Line(Vec<Point>),
    /// The place, just right of its box, of a label that names the box that it leads to.
    Stub(Rect),
}

/// Boxes that stand together in a frame.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Area {
    /// `None` for an area that nobody has named.
    pub region: Option<usize>,
    pub nodes: Vec<usize>,
    /// The node that it is known by.
    pub landmark: usize,
    /// It has room for a title at its top.
    pub frame: Rect,
}

impl Layout {
    /// The same graph always gets the same layout. Every index in it must be in range.
    pub fn of(graph: Graph) -> Self {
        Self::new(graph, None)
    }

    /// The layout of a graph after an edit, in which the boxes of the `earlier` one stay where they are.
    pub fn after(graph: Graph, earlier: Option<&Arc<Self>>) -> Arc<Self> {
        match earlier {
            Some(earlier) if earlier.graph == graph => earlier.clone(),
            _ => Arc::new(Self::new(graph, earlier.map(Arc::as_ref))),
        }
    }

    fn new(graph: Graph, earlier: Option<&Self>) -> Self {
        let Order { nodes: order, mut is_stub } = Order::of(&graph);
        let is_return = graph.links.iter().zip(&is_stub).map(|(link, &is_stub)| is_stub && !link.is_stub).collect();
        let kept = earlier.and_then(|earlier| Kept::of(&graph, &earlier.graph, &earlier.homes));
        let area_of = match &kept {
            Some(kept) => kept.areas(&graph, &order),
            None => areas::divide(&graph, &order::lines(&graph, &is_stub).collect::<Vec<_>>(), &order),
        };
        if graph.style == Style::Flow {
            areas::stub_far_links(&graph, &area_of, &mut is_stub);
        }
        let lines: Vec<Link> = order::lines(&graph, &is_stub).collect();
        let side = |length: i32| snap_up(length).max(SMALLEST_SIDE);
        let sizes: Vec<Size> =
            graph.nodes.iter().map(|it| Size { width: side(it.width), height: side(it.height) }).collect();
        let (stub_depths, footprints) = make_room_for_stubs(&graph, &is_stub, &sizes);

        let pieces = Pieces { graph: &graph, order: &order, lines: &lines, sizes: &sizes, footprints: &footprints };
        let homes = match kept {
            Some(kept) => kept.homes(&pieces, area_of),
            None => packing::pack(&pieces, area_of),
        };
        let corners = settling::pinned(&pieces, &homes.corners);
        let at_corners = |sizes: &[Size]| -> Vec<Rect> {
            corners.iter().zip(sizes).map(|(&corner, &size)| Rect::at(corner, size)).collect()
        };
        let boxes = at_corners(&sizes);
        let footprints = at_corners(&footprints);

        let routes = routes(&graph, &boxes, &stub_depths);
        let mut link_counts = vec![0_usize; boxes.len()];
        for link in &graph.links {
            link_counts[link.from] += 1;
            link_counts[link.to] += 1;
        }
        let mut by_importance = order.clone();
        by_importance.sort_by_key(|&node| Reverse(link_counts[node]));
        let landmarks_first = if graph.style.is_directed() { &order } else { &by_importance };
        let areas = frame_areas(&graph, &homes, landmarks_first, &footprints);

        let frames = areas.iter().map(|area| area.frame);
        let bounds = Rect::around(footprints.into_iter().chain(frames).chain(routes.iter().map(Route::bounds)));
        Self { graph, boxes, routes, is_return, areas, by_importance, bounds: bounds.unwrap_or_default(), homes }
    }
}

impl Route {
    pub fn bounds(&self) -> Rect {
        match self {
            Self::Line(corners) => Rect::around(corners.iter().map(|&at| Rect::between(at, at))).unwrap_or_default(),
            Self::Stub(label) => *label,
        }
    }
}

/// For each link that is a stub, how far below the top of its box it is. And each box's size with its stubs.
fn make_room_for_stubs(graph: &Graph, is_stub: &[bool], sizes: &[Size]) -> (Vec<Option<i32>>, Vec<Size>) {
    let mut depths = vec![None; graph.links.len()];
    let mut footprints = sizes.to_vec();
    let mut next_free = vec![GRID; sizes.len()];
    for (index, link) in graph.links.iter().enumerate().filter(|&(index, _)| is_stub[index]) {
        let size = sizes[link.from];
        let depth = link.port.map_or(next_free[link.from], |port| snap(port).clamp(GRID, size.height - GRID));
        next_free[link.from] = next_free[link.from].max(depth + 2 * GRID);
        depths[index] = Some(depth);
        footprints[link.from] =
            Size { width: size.width + STUB_END, height: footprints[link.from].height.max(depth + GRID) };
    }
    (depths, footprints)
}

fn routes(graph: &Graph, boxes: &[Rect], stub_depths: &[Option<i32>]) -> Vec<Route> {
    let label = |(link, depth): (&Link, &Option<i32>)| {
        let port = Point::new(boxes[link.from].right, boxes[link.from].top + (*depth)?);
        Some(Rect::between(port.moved(STUB_START, -STUB_HALF_HEIGHT), port.moved(STUB_END, STUB_HALF_HEIGHT)))
    };
    let labels: Vec<Option<Rect>> = graph.links.iter().zip(stub_depths).map(label).collect();
    let stubs: Vec<Rect> = labels.iter().flatten().copied().collect();
    let wanted = (0..labels.len()).filter(|&link| labels[link].is_none()).collect();
    let lines = routing::route(graph, boxes, &stubs, wanted);
    labels.into_iter().zip(lines).map(|(label, line)| label.map_or(Route::Line(line), Route::Stub)).collect()
}

/// A box that is dragged away leaves an area that nobody has named, and stretches the frame of a region.
fn frame_areas(graph: &Graph, homes: &Homes, landmarks_first: &[usize], footprints: &[Rect]) -> Vec<Area> {
    let mut members = BTreeMap::<usize, Vec<usize>>::new();
    for &node in landmarks_first {
        if let Some(area) = homes.area_of[node] {
            members.entry(area).or_default().push(node);
        }
    }
    let area = |(number, mut nodes): (usize, Vec<usize>)| {
        let region = (number < graph.regions.len()).then_some(number);
        if region.is_none() {
            let unpinned = nodes.iter().filter(|&&node| graph.nodes[node].pin.is_none());
            let core = Rect::around(unpinned.map(|&node| footprints[node]))?.grown(PADDING);
            nodes.retain(|&node| core.overlaps(footprints[node]));
        }
        let mut frame = Rect::around(nodes.iter().map(|&node| footprints[node]))?.grown(PADDING);
        frame.top -= homes.header;
        Some(Area { region, landmark: *nodes.first()?, nodes, frame })
    };
    members.into_iter().filter_map(area).collect()
}
