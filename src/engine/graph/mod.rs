//! The one layout, and the map of the rooms and the graph of a dialogue, which are made with it.
//!
//! A [`Graph`] goes in and a [`Layout`] comes out. Boxes are placed first, in layers, and each link is then routed on a
//! grid around whatever stands there. So a pinned box, or one that stays put during an edit, needs no other routing.

mod areas;
mod arrangement;
mod dialogue;
mod geometry;
mod input;
mod layers;
mod layout;
mod map;
mod order;
mod packing;
mod routing;
mod settling;
mod stacking;
#[cfg(test)]
mod tests;

pub use arrangement::{Arrangement, Change};
pub use dialogue::{CARD_HEAD, CARD_ROW, Card, DialogueGraph, Row, RowKind, Scope};
pub use geometry::{GRID, Point, Rect};
pub use input::{CHART_TITLE_ROOM, Graph, Link, Node, Style};
pub use layout::{Area, Layout, Route};
pub use map::{Passage, RoomMap};
