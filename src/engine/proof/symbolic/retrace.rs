//! Finds a path into a set, by walking backward through the reachable points.
//!
//! Every reachable point leads back to the start, so this search has no dead ends, and undoing whatever differs from
//! the start is nearly always the right thing to try first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::HashMap;
use indexmap::IndexMap;
use indexmap::map::Entry;

use super::Space;
use super::diagram::{EMPTY, END, Set};
use super::levels::Touch;
use crate::engine::proof::limits::{Budget, Stop, check_length};
use crate::engine::proof::model::{Path, Point};

/// How a point leads on toward the target.
#[derive(Clone, Copy, Default)]
struct Link {
    action: u32,
    /// The number of the point that the move leads to.
    next: u32,
    steps_left: u32,
}

/// A part of the diagram that is still to be walked down.
struct Descent<'a> {
    level: usize,
    set: Set,
    /// Those at this level and below.
    touches: &'a [Touch],
    value_above: bool,
}

/// The distance of a set that has no point. Adding the number of levels to it can't overflow.
const FAR: usize = usize::MAX / 2;

impl Space<'_> {
    /// A path from the start to a point of `target`, and then the move `last`.
    pub fn path_through(&self, target: Set, last: usize) -> Result<Path, Stop> {
        let mut path = self.path_into(target)?;
        path.push(last);
        Ok(path)
    }

    /// A path from the start to a point of `target`, which is a part of the reachable set and not empty.
    pub fn path_into(&self, target: Set) -> Result<Path, Stop> {
        self.diagram.status()?;
        let model = self.model;
        let budget = self.budget.less(self.diagram.bytes());
        budget.check(0)?;
        let mut seen: IndexMap<Point, Link, foldhash::fast::RandomState> = IndexMap::default();
        seen.insert(self.nearest_to_start(target), Link::default());
        // Each entry is a point's distance from the start, and its number.
        let mut open = BinaryHeap::from([Reverse((0, 0))]);
        while let Some(Reverse((_, number))) = open.pop() {
            budget.check(seen.len() * model.bytes_per_kept_point())?;
            let Some((point, &link)) = seen.get_index(number) else { continue };
            check_length(link.steps_left as usize)?;
            if *point == model.start {
                let links = std::iter::successors(Some(link), |link| Some(seen[link.next as usize]));
                return Ok(links.take(link.steps_left as usize).map(|link| link.action as usize).collect());
            }
            let point = point.clone();
            let values: Vec<bool> = self.levels.values(&point).collect();
            for (index, _) in model.entering(point.place).filter(|(_, action)| point.holds_all(&action.writes)) {
                let spare = budget.less(seen.len() * model.bytes_per_kept_point());
                for earlier in self.points_before(&values, &self.moves.touches[index], &spare)? {
                    let distance = earlier.bits.symmetric_difference_count(&model.start.bits);
                    if let Entry::Vacant(new) = seen.entry(earlier) {
                        open.push(Reverse((distance, new.index())));
                        new.insert(Link { action: index as u32, next: number as u32, steps_left: link.steps_left + 1 });
                    }
                }
            }
        }
        Err(Stop::bug())
    }

    /// The reachable points from which a move leads to the point with these values.
    fn points_before(&self, after: &[bool], touches: &[Touch], budget: &Budget) -> Result<Vec<Point>, Stop> {
        /// A move that overwrites many variables unseen can come from any number of points.
        const POINTS_BETWEEN_CHECKS: usize = 64;
        let mut found = Vec::new();
        let mut values = after.to_vec();
        let mut open = vec![Descent { level: 0, set: self.reachable, touches, value_above: false }];
        while let Some(Descent { level, set, touches, value_above }) = open.pop() {
            if let Some(above) = level.checked_sub(1) {
                values[above] = value_above;
            }
            if set == END {
                found.push(self.levels.point(&values));
                if found.len().is_multiple_of(POINTS_BETWEEN_CHECKS) {
                    budget.check(found.len() * 2 * self.model.bytes_per_kept_point())?;
                }
                continue;
            }
            let (touch, below) = Touch::at(level, touches);
            let halves = self.diagram.nodes.halves(set);
            for (before, now) in touch.changes() {
                if now == usize::from(after[level]) && halves[before] != EMPTY {
                    open.push(Descent {
                        level: level + 1,
                        set: halves[before],
                        touches: below,
                        value_above: before == 1,
                    });
                }
            }
        }
        Ok(found)
    }

    /// The point of `set` that differs least from the start.
    fn nearest_to_start(&self, mut set: Set) -> Point {
        let start: Vec<bool> = self.levels.values(&self.model.start).collect();
        let mut known = HashMap::from_iter([(EMPTY, FAR), (END, 0)]);
        let mut values = Vec::new();
        for level in 0..start.len() {
            let [if_off, if_on] = self.distances(set, &start[level..], &mut known);
            let is_on = if_on < if_off;
            values.push(is_on);
            set = self.diagram.nodes.halves(set)[usize::from(is_on)];
        }
        self.levels.point(&values)
    }

    /// How far the set is from `start`, with its top level off and with it on.
    fn distances(&self, set: Set, start: &[bool], known: &mut HashMap<Set, usize>) -> [usize; 2] {
        let mut distances = [usize::from(start[0]), usize::from(!start[0])];
        for (distance, half) in distances.iter_mut().zip(self.diagram.nodes.halves(set)) {
            if !known.contains_key(&half) {
                let [if_off, if_on] = self.distances(half, &start[1..], known);
                known.insert(half, if_off.min(if_on));
            }
            *distance += known[&half];
        }
        distances
    }
}
