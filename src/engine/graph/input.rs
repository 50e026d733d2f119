//! What is to be laid out.

use std::collections::HashMap;

use smol_str::SmolStr;

use super::geometry::{GRID, Point};

/// Left of the boxes of a chart's region. That is above them once the chart is turned upright.
pub const CHART_TITLE_ROOM: i32 = 4 * GRID;

/// Boxes and the links between them, by index.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Graph {
    pub style: Style,
    pub nodes: Vec<Node>,
    pub links: Vec<Link>,
    /// The node that comes first.
    pub start: usize,
    /// The names of the regions. The nodes of each are kept together, in a frame.
    pub regions: Vec<SmolStr>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    /// Links leave a box on its right and enter the next on its left, in one run however long it gets. Those that lead
    /// to one box join on the way, and one that closes a circle is a stub.
    #[default]
    Chart,
    /// Like a chart, but a long one wraps like text, and a large one is divided into areas, with one line
    /// and otherwise stubs from each to another.
    Flow,
    /// Links have no direction to keep, and meet a box on any side. It winds to and fro, and is divided into areas.
    Map,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Node {
    /// Tells which box of an earlier layout this is.
    pub key: SmolStr,
    /// These two are rounded up to the grid.
    pub width: i32,
    pub height: i32,
    /// How far below its top links enter. With `None` they aim for the middle.
    pub entry: Option<i32>,
    /// Where somebody has put its top left corner.
    pub pin: Option<Point>,
    /// Where that corner should be if the box is new since the earlier layout.
    pub first_place: Option<Point>,
    pub region: Option<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Link {
    pub from: usize,
    pub to: usize,
    /// How far below the top of its box it leaves. With `None` it aims for the middle.
    pub port: Option<i32>,
    /// Asks for a stub, whichever way it leads.
    pub is_stub: bool,
    /// Only links of one kind join, so give those that are drawn differently different numbers.
    pub kind: u8,
}

impl Node {
    pub fn new(key: impl Into<SmolStr>, width: i32, height: i32) -> Self {
        Self { key: key.into(), width, height, ..Self::default() }
    }
}

impl Link {
    pub fn new(from: usize, to: usize) -> Self {
        Self { from, to, ..Self::default() }
    }
}

impl Style {
    pub(super) fn is_directed(self) -> bool {
        self != Self::Map
    }

    /// The least room between two columns. A flow has room for a stub, so that adding one moves nothing.
    pub(super) fn column_gap(self) -> i32 {
        match self {
            Self::Chart => 3 * GRID,
            Self::Flow => 10 * GRID,
            Self::Map => 4 * GRID,
        }
    }

    pub(super) fn row_gap(self) -> i32 {
        if self.is_directed() { 2 * GRID } else { 3 * GRID }
    }
}

/// The place of each id. Of two things with one id, the first counts.
pub(super) fn indices<'a>(
    ids: impl DoubleEndedIterator<Item = &'a str> + ExactSizeIterator,
) -> HashMap<&'a str, usize> {
    ids.enumerate().rev().map(|(index, id)| (id, index)).collect()
}
