//! Finds each link a way along the grid: never through a box, and with few bends, crossings and shared stretches.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::HashMap;

use super::geometry::{GRID, Point, Rect, snap};
use super::input::{CHART_TITLE_ROOM, Graph, Style};

// What a way costs.
const STEP: i32 = 2;
const BESIDE_A_BOX: i32 = 3;
const BEND: i32 = 7;
const CROSSING: i32 = 16;
/// For each step along a link from the same box, which misleads nobody.
const ALONG_A_SIBLING: i32 = 3;
const ALONG_A_STRANGER: i32 = 40;
/// For crossing the frame of a chart's region that neither end is in.
const THROUGH_A_FRAME: i32 = 400;
/// For each step from the middle of a side to where the link meets it.
const OFF_CENTER: i32 = 3;

/// The most steps of a link that is searched for with the greatest care.
const SHORT: i32 = 60;
/// So many of the earlier links to a box are looked at for a place to join them.
const MOST_JUNCTIONS: usize = 16;
/// Once this many places have been looked at in all, the other links only keep clear of the boxes.
const PATIENCE: usize = 1_000_000;

/// How hard a search tries.
#[derive(Clone, Copy)]
struct Effort {
    /// In halves: at 2 it finds the cheapest way, and above that it heads for the goal sooner.
    haste: i32,
    most_places: usize,
    minds_links: bool,
}

const EFFORTS: [Effort; 4] = [
    Effort { haste: 2, most_places: 2_500, minds_links: true },
    Effort { haste: 3, most_places: 10_000, minds_links: true },
    Effort { haste: 6, most_places: 30_000, minds_links: true },
    Effort { haste: 6, most_places: usize::MAX, minds_links: false },
];

const LEVEL: usize = 0;
const UPRIGHT: usize = 1;
const MOVES: [(i32, i32, usize); 4] = [(GRID, 0, LEVEL), (-GRID, 0, LEVEL), (0, GRID, UPRIGHT), (0, -GRID, UPRIGHT)];

/// The corners of each of the `wanted` links, from its box to the other. The other links get none.
pub fn route(graph: &Graph, boxes: &[Rect], stubs: &[Rect], mut wanted: Vec<usize>) -> Vec<Vec<Point>> {
    let mut router = Router {
        graph,
        boxes,
        cells: HashMap::default(),
        ways: vec![Vec::new(); graph.links.len()],
        arrived: vec![Vec::new(); boxes.len()],
        looked_at: 0,
    };
    for &rect in boxes.iter().chain(stubs) {
        router.fence(rect);
    }
    if graph.style == Style::Chart {
        router.mark_frames();
    }
    // Short links go first. Each turns as late as it can, so of two that lead down the upper one must choose first.
    wanted.sort_by_cached_key(|&link| {
        let [from, to] = router.ends(link);
        let columns_apart = (from.left - to.left).abs() / (SHORT * GRID / 4);
        (
            columns_apart,
            if to.center().y > from.center().y { from.top } else { -from.top },
            from.center().distance(to.center()),
        )
    });
    for link in wanted {
        router.add(link);
    }
    router.ways.iter().map(|way| corners(way)).collect()
}

/// What is at a point of the grid.
#[derive(Clone, Copy, Default)]
struct Cell {
    is_blocked: bool,
    is_beside_a_box: bool,
    /// The first link that runs level here, and the first that runs upright.
    links: [Option<u32>; 2],
    /// The region whose frame runs here.
    frame: Option<u32>,
}

struct Router<'a> {
    graph: &'a Graph,
    boxes: &'a [Rect],
    cells: HashMap<Point, Cell>,
    /// Every point of each link so far.
    ways: Vec<Vec<Point>>,
    /// For each node, the links so far that lead to it.
    arrived: Vec<Vec<usize>>,
    looked_at: usize,
}

/// A point, and the axis along which a way came to it.
type Place = (Point, usize);

#[derive(Clone, Copy)]
struct Reached {
    cost: i32,
    from: Option<Place>,
    is_done: bool,
}

/// The fields are in the order in which they decide what is looked at next.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Lead {
    estimate: i32,
    left_to_go: i32,
    axis: usize,
    point: Point,
    is_arrival: bool,
}

impl Router<'_> {
    /// Nothing can get inside a box, so its edge is all that is blocked.
    fn fence(&mut self, rect: Rect) {
        let inward = |value: i32| -(-value).div_euclid(GRID) * GRID;
        let edge = Rect {
            left: inward(rect.left),
            top: inward(rect.top),
            right: -inward(-rect.right),
            bottom: -inward(-rect.bottom),
        };
        for point in outline(edge) {
            self.cells.entry(point).or_default().is_blocked = true;
        }
        for point in outline(edge.grown(GRID)) {
            self.cells.entry(point).or_default().is_beside_a_box = true;
        }
    }

    fn mark_frames(&mut self) {
        let mut members = vec![Vec::new(); self.graph.regions.len()];
        for (node, &rect) in self.graph.nodes.iter().zip(self.boxes) {
            if let Some(region) = node.region {
                members[region].push(rect);
            }
        }
        for (region, boxes) in (0..).zip(members) {
            let Some(mut frame) = Rect::around(boxes).map(|boxes| boxes.grown(GRID)) else { continue };
            frame.left -= CHART_TITLE_ROOM;
            for point in outline(frame) {
                self.cells.entry(point).or_default().frame = Some(region);
            }
        }
    }

    fn cell(&self, point: Point) -> Cell {
        self.cells.get(&point).copied().unwrap_or_default()
    }

    /// The stretches of the two boxes' edges at which a link may start and end.
    fn ends(&self, link: usize) -> [Rect; 2] {
        let link = self.graph.links[link];
        let [from, to] = [link.from, link.to].map(|node| self.boxes[node]);
        if !self.graph.style.is_directed() {
            return [from, to];
        }
        let side = |rect: Rect, x: i32, depth: Option<i32>| {
            let all = Rect { left: x, right: x, top: rect.top + GRID, bottom: rect.bottom - GRID };
            let only = depth.map(|depth| all.nearest(Point::new(x, rect.top + snap(depth))));
            only.map_or(all, |point| Rect::between(point, point))
        };
        [side(from, from.right, link.port), side(to, to.left, self.graph.nodes[link.to].entry)]
    }

    fn add(&mut self, link: usize) {
        let [from, to] = self.ends(link);
        let first = match from.center().distance(to.center()) {
            _ if self.looked_at > PATIENCE => EFFORTS.len() - 1,
            distance if distance > SHORT * GRID => 1,
            _ => 0,
        };
        for effort in &EFFORTS[first..] {
            if let Some(way) = self.search(link, *effort) {
                for pair in way.windows(2) {
                    for &point in pair {
                        self.cells.entry(point).or_default().links[axis_between(pair[0], pair[1])]
                            .get_or_insert(link as u32);
                    }
                }
                self.ways[link] = way;
                self.arrived[self.graph.links[link].to].push(link);
                return;
            }
        }
    }

    /// The free points just outside the link's box that it may start from. If stubs bar its side, any side will do.
    fn starts(&self, link: usize) -> Vec<(Place, i32)> {
        let own = self.boxes[self.graph.links[link].from];
        let through = |stretch: Rect| -> Vec<(Place, i32)> {
            let free = outline(own.grown(GRID)).filter(|&point| !self.cell(point).is_blocked);
            free.filter_map(|point| doorway(own, stretch, point).map(|(axis, cost)| ((point, axis), cost))).collect()
        };
        let starts = through(self.ends(link)[0]);
        if starts.is_empty() { through(own) } else { starts }
    }

    /// An earlier link at this cell that leads to the same box, and that this one may follow from here.
    fn joinable(&self, link: usize, cell: Cell) -> Option<usize> {
        cell.links.into_iter().flatten().map(|other| other as usize).find(|&other| self.may_join(link, other))
    }

    fn may_join(&self, link: usize, other: usize) -> bool {
        let [own, other] = [link, other].map(|index| self.graph.links[index]);
        self.graph.style.is_directed() && other.to == own.to && other.kind == own.kind
    }

    /// A point of an earlier link to the same box that is nearer than the box, and so is the place to head for.
    fn junction(&self, link: usize) -> Option<Point> {
        let [from, to] = self.ends(link);
        let start = from.center();
        let own = self.graph.links[link];
        let latest =
            self.arrived[own.to].iter().rev().take(MOST_JUNCTIONS).filter(|&&other| self.may_join(link, other));
        let with_steps_left = latest.flat_map(|&other| self.ways[other].iter().rev().zip(0..));
        let ahead = with_steps_left.filter(|(point, _)| point.x >= start.x + 2 * GRID);
        // Where that link runs along a stranger, it can't be joined, and a search for it would never end.
        let open = ahead.filter(|&(&point, _)| self.joinable(link, self.cell(point)).is_some());
        // A stretch of its own adds a line to the picture, and so counts twice.
        let (&best, _) = open.min_by_key(|&(point, steps_left)| 2 * point.distance(start) + steps_left * GRID)?;
        (best.distance(start) < to.center().distance(start)).then_some(best)
    }

    /// What it costs to come to a cell along an axis, besides the step.
    fn toll(&self, link: usize, cell: Cell, axis: usize, effort: Effort) -> i32 {
        let is_sibling = |other: u32| self.graph.links[other as usize].from == self.graph.links[link].from;
        let for_links = match (cell.links[axis], cell.links[1 - axis]) {
            (None, None) => 0,
            _ if !effort.minds_links || self.joinable(link, cell).is_some() => 0,
            (Some(other), _) if self.graph.style.is_directed() && is_sibling(other) => ALONG_A_SIBLING,
            (Some(_), _) => ALONG_A_STRANGER,
            (None, Some(_)) => CROSSING,
        };
        let is_trespassing = effort.minds_links && cell.frame.is_some_and(|region| !self.has_end_in(link, region));
        let for_frames = if is_trespassing { THROUGH_A_FRAME } else { 0 };
        for_links + for_frames + if cell.is_beside_a_box { BESIDE_A_BOX } else { 0 }
    }

    fn has_end_in(&self, link: usize, region: u32) -> bool {
        let link = self.graph.links[link];
        [link.from, link.to].into_iter().any(|node| self.graph.nodes[node].region == Some(region as usize))
    }

    /// A*. There is always a way, since boxes keep their distance, but it may take more than this effort to find.
    fn search(&mut self, link: usize, effort: Effort) -> Option<Vec<Point>> {
        let target = self.boxes[self.graph.links[link].to];
        let goal = self.ends(link)[1];
        let junction = self.junction(link);
        let aim = junction.map_or(goal, |point| Rect::between(point, point));
        let must_end_level = self.graph.style.is_directed() && junction.is_none();
        let lead = |(point, axis): Place, cost: i32| {
            let nearest = aim.nearest(point);
            let bends = match (nearest.x != point.x, nearest.y != point.y) {
                (_, true) if must_end_level && axis == LEVEL => 2,
                (true, true) => 1,
                (true, false) => i32::from(axis == UPRIGHT),
                (false, _) => i32::from(axis == LEVEL),
            };
            let left_to_go = (point.distance(nearest) / GRID - 1).max(0) * STEP;
            Lead {
                estimate: cost + left_to_go * effort.haste / 2 + bends * BEND,
                left_to_go,
                axis,
                point,
                is_arrival: false,
            }
        };
        let mut reached = HashMap::<Place, Reached>::default();
        let mut leads = BinaryHeap::new();
        for (place, cost) in self.starts(link) {
            let cost = cost + self.toll(link, self.cell(place.0), place.1, effort);
            reached.insert(place, Reached { cost, from: None, is_done: false });
            leads.push(Reverse(lead(place, cost)));
        }
        while let Some(Reverse(next)) = leads.pop() {
            let place = (next.point, next.axis);
            if next.is_arrival {
                return Some(self.retrace(link, &reached, place));
            }
            let here = reached.get_mut(&place)?;
            if std::mem::replace(&mut here.is_done, true) {
                continue;
            }
            let cost = here.cost;
            self.looked_at += 1;
            if reached.len() > effort.most_places {
                return None;
            }
            let cell = self.cell(next.point);
            if self.joinable(link, cell).is_some() {
                return Some(self.retrace(link, &reached, place));
            }
            if let Some((axis, off_center)) = doorway(target, goal, next.point) {
                let turn = if axis == next.axis { 0 } else { BEND + self.toll(link, cell, axis, effort) };
                leads.push(Reverse(Lead { estimate: cost + off_center + turn, is_arrival: true, ..next }));
            }
            for (x, y, axis) in MOVES {
                let point = next.point.moved(x, y);
                let cell = self.cell(point);
                if cell.is_blocked {
                    continue;
                }
                let cost = cost + STEP + self.toll(link, cell, axis, effort) + if axis == next.axis { 0 } else { BEND };
                let known =
                    reached.entry((point, axis)).or_insert(Reached { cost: i32::MAX, from: None, is_done: false });
                if cost < known.cost && !known.is_done {
                    *known = Reached { cost, from: Some(place), is_done: false };
                    leads.push(Reverse(lead((point, axis), cost)));
                }
            }
        }
        None
    }

    /// Every point from the edge of the link's box to that of the other.
    fn retrace(&self, link: usize, reached: &HashMap<Place, Reached>, last: Place) -> Vec<Point> {
        let places = std::iter::successors(Some(last), |place| reached.get(place)?.from);
        let mut way: Vec<Point> = places.map(|(point, _)| point).collect();
        let ends = self.graph.links[link];
        way.extend(way.last().map(|&first| self.boxes[ends.from].nearest(first)));
        way.reverse();
        match self.joinable(link, self.cell(last.0)) {
            Some(other) => way.extend(self.ways[other].iter().skip_while(|&&point| point != last.0).skip(1)),
            None => way.push(self.boxes[ends.to].nearest(last.0)),
        }
        way
    }
}

/// If `point` is one step outside a stretch of a box's edge: the axis of that step, and what meeting the box there costs.
fn doorway(rect: Rect, stretch: Rect, point: Point) -> Option<(usize, i32)> {
    let edge = rect.nearest(point);
    let is_corner = [rect.left, rect.right].contains(&edge.x) && [rect.top, rect.bottom].contains(&edge.y);
    if edge.distance(point) != GRID || is_corner || stretch.nearest(edge) != edge {
        return None;
    }
    let axis = axis_between(point, edge);
    let off_center = if axis == LEVEL { edge.y - stretch.center().y } else { edge.x - stretch.center().x };
    Some((axis, off_center.abs() * OFF_CENTER / GRID))
}

fn axis_between(a: Point, b: Point) -> usize {
    if a.y == b.y { LEVEL } else { UPRIGHT }
}

/// The points of the grid on the edge of a rect that stands on it.
fn outline(rect: Rect) -> impl Iterator<Item = Point> {
    let level = (rect.left..=rect.right)
        .step_by(GRID as usize)
        .flat_map(move |x| [Point::new(x, rect.top), Point::new(x, rect.bottom)]);
    let upright = (rect.top + GRID..rect.bottom).step_by(GRID as usize);
    level.chain(upright.flat_map(move |y| [Point::new(rect.left, y), Point::new(rect.right, y)]))
}

/// The ends of a way, and where it turns.
fn corners(way: &[Point]) -> Vec<Point> {
    let turns = way.windows(3).filter(|three| axis_between(three[0], three[1]) != axis_between(three[1], three[2]));
    way.first().into_iter().chain(turns.map(|three| &three[1])).chain(way.last()).copied().collect()
}
