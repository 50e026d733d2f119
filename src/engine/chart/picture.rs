//! A chart that is laid out, for the window and for SVG.

use std::collections::BTreeSet;
use std::sync::Arc;

use smol_str::{SmolStr, format_smolstr};

use super::boxes::{Boxes, Folds, MOST_AT_A_GLANCE, Piece};
use super::cards::Card;
use super::reading::Chart;
use crate::engine::graph::{CHART_TITLE_ROOM, GRID, Graph, Layout, Link, Node, Point, Rect, Route, Style};

const STEP_SIZE: [i32; 2] = [20 * GRID, 5 * GRID];
/// A short and narrow chart has room to spare at its sides, and so fewer names are cut.
const WIDE_STEP_SIZE: [i32; 2] = [30 * GRID, 5 * GRID];
const MOST_WIDE_STEPS_IN_STAGE: usize = 6;
const ACT_SIZE: [i32; 2] = [26 * GRID, 9 * GRID];
const EITHER_SIZE: [i32; 2] = [10 * GRID, 3 * GRID];
const OPENING_SIZE: [i32; 2] = [20 * GRID, 3 * GRID];
/// Between the frame of an act and its boxes. It is off the grid, so that no link runs along a frame.
const PADDING: i32 = GRID + GRID / 2;

/// It runs from top to bottom. A box has one index in `pieces`, in `cards` and in the layout.
#[derive(Debug)]
pub struct Picture {
    pub chart: Arc<Chart>,
    pub folds: Folds,
    pub pieces: Vec<Piece>,
    pub cards: Vec<Card>,
    /// For each step, its own box or its act's. `None` for a hidden one.
    pub box_of: Vec<Option<usize>>,
    /// For each link, whether the longest chain runs along it.
    pub is_on_chain: Vec<bool>,
    /// The acts are its regions.
    pub layout: Arc<Layout>,
    /// Layouts run from left to right, so this is what was laid out.
    sideways: Arc<Layout>,
}

impl Picture {
    /// The boxes of the `earlier` picture stay where they are, as long as every arrow then still points down.
    pub fn of(chart: Arc<Chart>, folds: Folds, earlier: Option<&Self>) -> Self {
        let boxes = Boxes::of(&chart, &folds);
        let graph = sideways_graph(&chart, &boxes);
        let is_worth_keeping = |earlier: &&Self| {
            earlier.sideways.graph == graph || (earlier.folds == folds && earlier.chart.found.complete)
        };
        let kept =
            earlier.filter(is_worth_keeping).map(|earlier| Layout::after(graph.clone(), Some(&earlier.sideways)));
        let sideways = kept.filter(|kept| runs_forward(kept)).unwrap_or_else(|| Arc::new(Layout::of(graph)));
        let is_on_chain = chain_arrows(&chart, &boxes);
        let Boxes { pieces, box_of, .. } = boxes;
        let cards = pieces.iter().map(|piece| Card::of(&chart, piece, folds.detail)).collect();
        Self { layout: Arc::new(upright(&sideways)), chart, folds, pieces, cards, box_of, is_on_chain, sideways }
    }

    /// The key of a step's own box in any layout.
    pub fn key_of(chart: &Chart, step: usize) -> SmolStr {
        chart.scene.whole_id(chart.step(step)).into()
    }

    /// The steps that a box stands for.
    pub fn steps_in(&self, node: usize) -> &[usize] {
        match &self.pieces[node] {
            Piece::Step(step) => std::slice::from_ref(step),
            Piece::Act(act) => &self.chart.acts[*act].steps,
            Piece::Start | Piece::Either(_) | Piece::Opening(_) => &[],
        }
    }

    /// Whether the arrow comes from one of several alternatives.
    pub fn is_alternative(&self, link: Link) -> bool {
        matches!(self.pieces[link.to], Piece::Either(_))
    }
}

/// For each arrow, whether the longest chain runs along it.
fn chain_arrows(chart: &Chart, boxes: &Boxes) -> Vec<bool> {
    let on_chain = chart.chain.iter().filter_map(|&step| boxes.box_of[step]);
    let stops: Vec<usize> = std::iter::once(0).chain(on_chain).collect();
    let mut arrows = BTreeSet::new();
    for (&from, &to) in stops.iter().zip(&stops[1..]).filter(|(from, to)| from != to) {
        if boxes.arrows.contains(&(from, to)) {
            arrows.insert((from, to));
            continue;
        }
        let mut next = boxes.arrows.range((from, 0)..(from + 1, 0)).map(|&(_, next)| next);
        if let Some(junction) =
            next.find(|&next| boxes.pieces[next].is_junction() && boxes.arrows.contains(&(next, to)))
        {
            arrows.extend([(from, junction), (junction, to)]);
        }
    }
    boxes.arrows.iter().map(|arrow| arrows.contains(arrow)).collect()
}

fn sideways_graph(chart: &Chart, boxes: &Boxes) -> Graph {
    let is_narrow = chart.stages.widths.iter().all(|&width| width <= MOST_WIDE_STEPS_IN_STAGE);
    let step_size = if is_narrow && chart.steps().len() <= MOST_AT_A_GLANCE { WIDE_STEP_SIZE } else { STEP_SIZE };
    let mut nodes: Vec<Node> = Vec::new();
    for piece in &boxes.pieces {
        let (key, [width, height], act) = match piece {
            Piece::Start => (SmolStr::new("the start"), step_size, 0),
            &Piece::Step(step) => (Picture::key_of(chart, step), step_size, chart.act_around(step)),
            &Piece::Act(act) => (format_smolstr!("act {act}"), ACT_SIZE, act),
            &Piece::Opening(act) => (format_smolstr!("opening {act}"), OPENING_SIZE, act),
            Piece::Either(sources) => {
                let keys: Vec<&str> = sources.iter().map(|&source| nodes[source].key.as_str()).collect();
                let last_act = sources.iter().filter_map(|&source| nodes[source].region).max();
                (keys.join(" or ").into(), EITHER_SIZE, last_act.unwrap_or(0))
            }
        };
        nodes.push(Node { region: chart.has_acts().then_some(act), ..Node::new(key, height, width) });
    }
    let acts = if chart.has_acts() { chart.acts.len() } else { 0 };
    let link = |&(from, to): &(usize, usize)| Link {
        kind: u8::from(matches!(boxes.pieces[to], Piece::Either(_))),
        ..Link::new(from, to)
    };
    Graph {
        style: Style::Chart,
        nodes,
        links: boxes.arrows.iter().map(link).collect(),
        start: 0,
        regions: (0..acts).map(|act| chart.act_name(act).into()).collect(),
    }
}

/// Whether the links inside each act all lead onward.
fn runs_forward(sideways: &Layout) -> bool {
    let Graph { nodes, links, .. } = &sideways.graph;
    let mut inner = links.iter().filter(|link| nodes[link.from].region == nodes[link.to].region);
    inner.all(|link| sideways.boxes[link.from].right < sideways.boxes[link.to].left)
}

/// The layout, mirrored along its diagonal.
fn upright(sideways: &Layout) -> Layout {
    let turn = |rect: Rect| Rect { left: rect.top, top: rect.left, right: rect.bottom, bottom: rect.right };
    let mut layout = sideways.clone();
    for rect in &mut layout.boxes {
        *rect = turn(*rect);
    }
    for route in &mut layout.routes {
        *route = match route {
            Route::Line(corners) => Route::Line(corners.iter().map(|corner| Point::new(corner.y, corner.x)).collect()),
            Route::Stub(label) => Route::Stub(turn(*label)),
        };
    }
    for area in &mut layout.areas {
        area.frame = Rect::around(area.nodes.iter().map(|&node| layout.boxes[node])).unwrap_or_default().grown(PADDING);
        area.frame.top -= CHART_TITLE_ROOM;
    }
    let frames = layout.areas.iter().map(|area| area.frame);
    let all = layout.boxes.iter().copied().chain(frames).chain(layout.routes.iter().map(Route::bounds));
    layout.bounds = Rect::around(all).unwrap_or_default();
    layout
}
