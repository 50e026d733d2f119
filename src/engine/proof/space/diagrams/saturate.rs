//! Closes a set under the moves, by saturation: each node is closed under the moves that touch nothing above it before
//! any move is made from the node above. Moves are local, so the diagrams stay near their final size.

use super::nodes::{Diagram, END, FIRST_FREE_CODE};
use super::relations::{Arc, Relation, Relations, SAME, Way};
use crate::engine::proof::space::map::{EMPTY, Set};

/// As the set to stay within: no limit.
pub const ANYWHERE: Set = Set::MAX;

/// Each kind of recursion has its own codes in the cache.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Forward,
    Backward,
    BackwardWithKeys,
    Firing,
    Meeting,
}

impl Purpose {
    pub fn way(self) -> Way {
        if self == Self::Forward { Way::Forward } else { Way::Backward }
    }

    fn code(self, relation: Relation) -> u32 {
        const PURPOSES: u32 = Purpose::Meeting as u32 + 1;
        FIRST_FREE_CODE + PURPOSES * relation + self as u32
    }
}

/// The moves to close a set under.
#[derive(Clone, Copy)]
pub struct Closure<'a> {
    pub purpose: Purpose,
    /// For each level, those that touch it and nothing above.
    pub topped_by: &'a [Option<Relation>],
}

/// The recursions over a diagram. In each, `set` and the set beside it begin at `level`.
pub struct Pass<'a> {
    pub diagram: &'a mut Diagram,
    pub relations: &'a Relations,
}

impl Pass<'_> {
    /// All that the moves lead to from `set`, which is a part of `within`.
    pub fn saturate(&mut self, closure: Closure<'_>, level: usize, set: Set, within: Set) -> Set {
        if set <= END || set == within {
            return set;
        }
        let code = closure.purpose.code(SAME);
        let closed = self.remembering(code, set, within, |pass| pass.close(closure, level, set, within));
        self.remembering(code, closed, within, |_| closed)
    }

    /// Fires this level's moves from each child, and closes each child that has grown, until none does.
    fn close(&mut self, closure: Closure<'_>, level: usize, set: Set, within: Set) -> Set {
        let head = self.relations.head(closure.topped_by[level].unwrap_or(SAME));
        let width = self.diagram.nodes.width(set);
        let draft = self.diagram.begin_with(set);
        // Each child as it was when the moves were last fired from it.
        let fired_from = self.diagram.begin(width);
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) && self.diagram.status().is_ok() {
            // Values follow the story, so most sweeps in that order leave nothing to be done again.
            for turn in 0..width {
                let value = if closure.purpose == Purpose::Forward { turn } else { width - 1 - turn };
                let child = self.diagram.drafts[draft + value];
                if child == self.diagram.drafts[fired_from + value] {
                    continue;
                }
                let closed = self.saturate(closure, level + 1, child, self.child(within, value));
                self.diagram.drafts[draft + value] = closed;
                self.diagram.drafts[fired_from + value] = closed;
                for arc in head.arcs_from(value) {
                    has_grown |= self.follow(arc, level, self.diagram.drafts[draft + value], draft, within);
                }
            }
        }
        self.diagram.drafts.truncate(fired_from);
        self.diagram.finish(draft)
    }

    /// The points of `within` that one move of the relation leads to from `set`.
    #[inline]
    pub fn fire(&mut self, relation: Relation, level: usize, set: Set, within: Set) -> Set {
        if set == EMPTY || within == EMPTY {
            EMPTY
        } else if relation != SAME {
            self.remembering(Purpose::Firing.code(relation), set, within, |pass| {
                pass.fire_anew(relation, level, set, within)
            })
        } else if within == ANYWHERE {
            set
        } else {
            self.diagram.intersection(set, within)
        }
    }

    fn fire_anew(&mut self, relation: Relation, level: usize, set: Set, within: Set) -> Set {
        let (arcs, passing) = self.relations.at(relation, level);
        let width = self.diagram.nodes.width(set);
        let draft = self.diagram.begin(width);
        if let Some(below) = passing {
            let mut last = ([EMPTY; 2], EMPTY);
            for value in 0..width {
                let children = [self.child(set, value), self.child(within, value)];
                if children != last.0 {
                    last = (children, self.fire(below, level + 1, children[0], children[1]));
                }
                self.diagram.drafts[draft + value] = last.1;
            }
        }
        for arc in arcs {
            self.follow(arc, level, self.child(set, arc.from as usize), draft, within);
        }
        self.diagram.finish(draft)
    }

    /// Adds to a draft where the arc leads from the child `source`. Returns whether that was anything new.
    fn follow(&mut self, arc: &Arc, level: usize, source: Set, draft: usize, within: Set) -> bool {
        let to = arc.to as usize;
        let fired = self.fire(arc.below, level + 1, source, self.child(within, to));
        let before = self.diagram.drafts[draft + to];
        self.diagram.drafts[draft + to] = self.diagram.union(before, fired);
        self.diagram.drafts[draft + to] != before
    }

    /// Whether one move of the relation leads from `set` into `target`.
    pub fn meets(&mut self, relation: Relation, level: usize, set: Set, target: Set) -> bool {
        if set == EMPTY || target == EMPTY || (relation == SAME && set == target) {
            return set != EMPTY && target != EMPTY;
        }
        let (arcs, passing) = self.relations.at(relation, level);
        let answer = self.remembering(Purpose::Meeting.code(relation), set, target, |pass| {
            let width = pass.diagram.nodes.width(set);
            let mut meets_below = |below: Relation, from: usize, to: usize| {
                pass.meets(below, level + 1, pass.child(set, from), pass.child(target, to))
            };
            let meets = arcs.iter().any(|arc| meets_below(arc.below, arc.from as usize, arc.to as usize))
                || passing.is_some_and(|below| (0..width).any(|value| meets_below(below, value, value)));
            if meets { END } else { EMPTY }
        });
        answer == END
    }

    fn child(&self, set: Set, value: usize) -> Set {
        if set == ANYWHERE { ANYWHERE } else { self.diagram.nodes.child(set, value) }
    }

    fn remembering(&mut self, code: u32, a: Set, b: Set, compute: impl FnOnce(&mut Pass<'_>) -> Set) -> Set {
        let relations = self.relations;
        self.diagram.remembering(code, a, b, |diagram| compute(&mut Pass { diagram, relations }))
    }
}
