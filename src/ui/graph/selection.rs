//! What is selected on a canvas.

use std::collections::BTreeSet;

use super::content::Part;
use crate::engine::graph::{Layout, Point};

#[derive(Default)]
pub struct Selection {
    /// Where the keyboard goes on from. The caller may have no use for it, as for a room without a finding.
    pub cursor: Option<Part>,
    /// The cursor's box among them.
    pub nodes: BTreeSet<usize>,
    /// What the caller last said was selected.
    given: Option<Part>,
    count: usize,
}

impl Selection {
    /// Returns the caller's selection if that is news.
    pub fn follow(&mut self, given: Option<Part>, count: usize) -> Option<Part> {
        let given = given.filter(|part| part.node < count);
        let is_other_graph = self.count != count;
        let is_news = self.given != given && (given.is_none() || self.cursor != given);
        if is_other_graph || is_news {
            self.cursor = given;
            self.nodes = given.iter().map(|part| part.node).collect();
        }
        self.given = given;
        self.count = count;
        if is_news { given } else { None }
    }

    pub fn pick(&mut self, part: Part) {
        self.nodes.clear();
        self.add(part);
    }

    pub fn add(&mut self, part: Part) {
        self.cursor = Some(part);
        self.nodes.insert(part.node);
    }

    pub fn toggle(&mut self, node: usize) {
        if !self.nodes.remove(&node) {
            self.nodes.insert(node);
        }
    }

    /// The corners that the selected boxes would have after a move.
    pub fn moved(&self, layout: &Layout, by: Point) -> Vec<(usize, Point)> {
        self.nodes.iter().map(|&node| (node, layout.boxes[node].corner().moved(by.x, by.y))).collect()
    }
}
