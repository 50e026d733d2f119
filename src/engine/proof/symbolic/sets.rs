//! Making sets of reachable points from others.

use super::Space;
use super::diagram::{EMPTY, END, Set};
use crate::engine::proof::limits::Stop;
use crate::engine::proof::model::Lit;

impl Space<'_> {
    /// The points of `set` at which `lit` holds.
    pub fn holding(&mut self, set: Set, lit: Lit) -> Result<Set, Stop> {
        let mut all_holding = END;
        for level in (0..self.levels.count()).rev() {
            let mut halves = [all_holding; 2];
            if level == self.levels.of_var(lit.var()) {
                halves[usize::from(!lit.on())] = EMPTY;
            }
            all_holding = self.diagram.node(halves);
        }
        let holding = self.diagram.intersection(set, all_holding);
        self.diagram.status().map(|()| holding)
    }

    /// The points of `set` outside `other`.
    pub fn without(&mut self, set: Set, other: Set) -> Result<Set, Stop> {
        let rest = self.diagram.difference(set, other);
        self.diagram.status().map(|()| rest)
    }

    /// The reachable points from which play can come to `target`, by number keys too.
    pub fn leading_to(&mut self, target: Set) -> Result<Set, Stop> {
        let leading = self.moves.backward_with_keys(&mut self.diagram, target, self.reachable);
        self.diagram.status().map(|()| leading)
    }
}
