//! What the canvas asks of the graph that it shows, and what it tells it.

use smallvec::SmallVec;

use crate::engine::graph::Point;
use crate::ui::design::Icon;
use crate::ui::viewport::View;
use crate::workbench::Tone;

/// Nodes and links go by their indices in the layout's graph. Only `look` and `link_look` are asked of many in a frame.
pub trait Content {
    /// One short line.
    fn name(&self, node: usize) -> String;

    fn look(&self, node: usize) -> Look;

    fn link_look(&self, _link: usize) -> LinkLook {
        LinkLook::default()
    }

    /// Whether the content has folded the region itself, into one box.
    fn is_summed_up(&self, _region: usize) -> bool {
        false
    }

    /// For a stub that leads to the node.
    fn short_name(&self, node: usize) -> String {
        self.name(node)
    }

    /// What a screen reader says.
    fn spoken(&self, node: usize) -> String {
        self.name(node)
    }

    /// The sentences that are shown on hover.
    fn tip(&self, _target: Target) -> Vec<String> {
        Vec::new()
    }

    /// `wanted` is in lower case.
    fn matches(&self, node: usize, wanted: &str) -> bool {
        self.name(node).to_lowercase().contains(wanted)
    }

    /// The zoom from which `paint` draws the inside of a box. Without one, the canvas always writes its name there.
    fn paints_from(&self) -> Option<f32> {
        None
    }

    fn paint(&self, _view: &View, _node: usize, _selected_row: Option<usize>) {}

    /// How many rows of a box can be selected by themselves.
    fn rows(&self, _node: usize) -> usize {
        0
    }

    /// The row that is this far below the top of its box.
    fn row_at(&self, _node: usize, _depth: i32) -> Option<usize> {
        None
    }

    /// How far below the top of its box the link of a row starts, if the row is on show.
    fn port(&self, _node: usize, _row: usize) -> Option<i32> {
        None
    }
}

/// A box, and perhaps one of its rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part {
    pub node: usize,
    pub row: Option<usize>,
}

impl Part {
    pub fn whole(node: usize) -> Self {
        Self { node, row: None }
    }
}

/// What the pointer can be on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Box(Part),
    Link(usize),
    /// The title of an area.
    Area(usize),
    /// The chevron of a region.
    Fold(usize),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Emphasis {
    #[default]
    Usual,
    /// It has to do with what is selected.
    Lit,
    Faded,
}

#[derive(Clone, Debug, Default)]
pub struct Look {
    pub tone: Option<Tone>,
    /// They sit on its top edge, and make it a landmark that is named at any zoom.
    pub icons: SmallVec<[Icon; 4]>,
    pub is_dashed: bool,
    pub emphasis: Emphasis,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct LinkLook {
    /// Such a link has no arrowhead.
    pub is_two_way: bool,
    pub is_dashed: bool,
    pub is_bold: bool,
    /// It sits on the link's longest stretch.
    pub icon: Option<Icon>,
    pub emphasis: Emphasis,
}

#[derive(Clone, Copy)]
pub struct Options {
    /// The accessible name of the canvas.
    pub name: &'static str,
    /// What a box is, as in "12 rooms", and its icon in the search.
    pub noun: &'static str,
    pub icon: Icon,
    /// The canvas follows this when it changes.
    pub selected: Option<Part>,
    pub can_move: bool,
    /// Whether a row can be dragged to link it, and a box without rows dropped on another.
    pub can_link: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Gesture {
    /// By a click, a right click, the arrow keys or the search.
    Picked(Part),
    /// By a double click or Enter.
    Opened(Part),
    /// To a box, or to an empty place.
    Linked(Part, Option<usize>),
    /// Nodes with their new top left corners.
    Moved(Vec<(usize, Point)>),
    /// Asks for a fresh layout without pins.
    Tidy,
}
