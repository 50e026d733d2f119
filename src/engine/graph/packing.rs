//! Lays each area out by itself, and packs the areas into the shape of a screen.

use std::collections::HashMap;

use indexmap::IndexMap;

use super::geometry::{GRID, Point, Rect, Size, snap_up};
use super::input::{Graph, Link, Style};
use super::layers::Part;
use super::stacking::{self, ASPECT};

/// Between a frame and its boxes.
pub const PADDING: i32 = 2 * GRID;
const FRAME_GAP: i32 = 5 * GRID;
const LEAST_HEADER: i32 = 4 * GRID;
/// With the whole graph in view, about this many titles fit above each other.
const TITLES_IN_HEIGHT: f32 = 24.0;
/// The widths that are tried, as shares of what areas without gaps would need.
const WIDTHS: [f32; 10] = [1.0, 1.04, 1.08, 1.12, 1.16, 1.2, 1.25, 1.3, 1.4, 1.5];
/// With more areas than this, looking for the best place for each would take too long.
const MOST_FITTED: usize = 40;
/// How much more it counts to fill the rows from the top than to keep a link short.
const GRAVITY: i64 = 3;

/// All that places are worked out from.
pub struct Pieces<'a> {
    pub graph: &'a Graph,
    pub order: &'a [usize],
    pub lines: &'a [Link],
    pub sizes: &'a [Size],
    /// The sizes with the stubs.
    pub footprints: &'a [Size],
}

/// Where the boxes stand unless they are pinned.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Homes {
    pub corners: Vec<Point>,
    pub area_of: Vec<Option<usize>>,
    /// The room above the boxes of an area, for its title.
    pub header: i32,
}

/// The start is at 0, so that pins mean much the same after the graph has grown.
pub fn pack(pieces: &Pieces<'_>, area_of: Vec<Option<usize>>) -> Homes {
    let mut members = IndexMap::<Option<usize>, Vec<usize>>::new();
    let mut part_of = vec![0; area_of.len()];
    let mut number_in_part = vec![0; area_of.len()];
    for &node in pieces.order {
        let entry = members.entry(area_of[node]);
        part_of[node] = entry.index();
        let nodes = entry.or_default();
        number_in_part[node] = nodes.len();
        nodes.push(node);
    }
    let mut inner = vec![Vec::new(); members.len()];
    let mut links_between = HashMap::new();
    for link in pieces.lines {
        let [from, to] = [link.from, link.to].map(|node| part_of[node]);
        if from == to {
            inner[from].push(Link { from: number_in_part[link.from], to: number_in_part[link.to], ..*link });
        } else {
            *links_between.entry((from.min(to), from.max(to))).or_insert(0) += 1;
        }
    }

    let mut corners = vec![Point::default(); area_of.len()];
    let mut contents = Vec::new();
    for (nodes, links) in members.values().zip(inner) {
        let of_nodes = |sizes: &[Size]| nodes.iter().map(|&node| sizes[node]).collect();
        let part = Part {
            style: pieces.graph.style,
            sizes: of_nodes(pieces.sizes),
            footprints: of_nodes(pieces.footprints),
            links,
        };
        for (&node, corner) in nodes.iter().zip(stacking::place(&part)) {
            corners[node] = corner;
        }
        contents.extend(Rect::around(nodes.iter().map(|&node| Rect::at(corners[node], pieces.footprints[node]))));
    }

    let surface: f32 = contents.iter().map(|rect| rect.width() as f32 * rect.height() as f32).sum();
    let header = snap_up((surface.sqrt() / TITLES_IN_HEIGHT) as i32).max(LEAST_HEADER);
    let around = 2 * PADDING + FRAME_GAP;
    let slot = |content: &Rect| Size { width: content.right + around, height: content.bottom + around + header };
    let slots = arrange(pieces.graph.style, &contents.iter().map(slot).collect::<Vec<_>>(), &links_between);
    for (corner, part) in corners.iter_mut().zip(part_of) {
        *corner = corner.moved(slots[part].left, slots[part].top);
    }
    let origin = corners.get(pieces.graph.start).copied().unwrap_or_default();
    Homes { corners: corners.iter().map(|corner| corner.moved(-origin.x, -origin.y)).collect(), area_of, header }
}

/// How many links join two areas, the lower number first.
type LinkCounts = HashMap<(usize, usize), i64>;

fn arrange(style: Style, sizes: &[Size], links: &LinkCounts) -> Vec<Rect> {
    // A chart is turned on its side when it is shown.
    let aspect = if style == Style::Chart { ASPECT.recip() } else { ASPECT };
    let surface: f32 = sizes.iter().map(|size| size.width as f32 * size.height as f32).sum();
    let widest = sizes.iter().map(|size| size.width).max().unwrap_or(0);
    let attempt = |share: f32| {
        let width = snap_up(((surface * aspect).sqrt() * share) as i32).max(widest);
        if style == Style::Map && sizes.len() <= MOST_FITTED {
            fitted(sizes, links, width)
        } else {
            in_rows(sizes, width)
        }
    };
    let room_needed = |slots: &Vec<Rect>| {
        let all = Rect::around(slots.iter().copied()).unwrap_or_default();
        all.width().max((all.height() as f32 * aspect) as i32)
    };
    WIDTHS.into_iter().map(attempt).min_by_key(room_needed).unwrap_or_default()
}

/// Like words on a page.
fn in_rows(sizes: &[Size], width: i32) -> Vec<Rect> {
    let mut slots = Vec::new();
    let mut corner = Point::default();
    let mut bottom = 0;
    for &size in sizes {
        if corner.x > width - size.width {
            corner = Point::new(0, bottom);
        }
        slots.push(Rect::at(corner, size));
        bottom = bottom.max(corner.y + size.height);
        corner.x += size.width;
    }
    slots
}

/// Each goes as high up as it can, and near those that it has links to.
fn fitted(sizes: &[Size], links: &LinkCounts, width: i32) -> Vec<Rect> {
    let mut slots: Vec<Rect> = Vec::new();
    for (area, &size) in sizes.iter().enumerate() {
        let beside = slots.iter().flat_map(|slot| [slot.left, slot.right, slot.left - size.width]);
        let lefts =
            [0, width - size.width].into_iter().chain(beside).filter(|left| (0..=width - size.width).contains(left));
        let raised = |left: i32| {
            let mut place = Rect::at(Point::new(left, 0), size);
            while let Some(obstacle) = slots.iter().find(|slot| slot.overlaps(place)) {
                place = Rect::at(Point::new(left, obstacle.bottom), size);
            }
            place
        };
        let cost = |place: &Rect| {
            let mut count = 0;
            let mut length = 0;
            for (other, slot) in slots.iter().enumerate() {
                let between = links.get(&(other, area)).copied().unwrap_or(0);
                count += between;
                length += between * i64::from(slot.center().distance(place.center()));
            }
            GRAVITY * i64::from(place.top) + length / count.max(1)
        };
        let best = lefts.map(raised).min_by_key(cost);
        slots.push(best.unwrap_or(Rect::at(Point::default(), size)));
    }
    slots
}
