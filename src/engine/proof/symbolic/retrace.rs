//! Finds a path into a set, by walking backward through the reachable points.
//!
//! Every reachable point leads back to the start, so this search has no dead ends, and undoing whatever differs from
//! the start is nearly always the right thing to try first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::HashMap;
use indexmap::IndexMap;

use super::Space;
use super::diagram::{EMPTY, END, Set};
use super::levels::Touch;
use crate::engine::proof::limits::Stop;
use crate::engine::proof::model::{Path, Point};

impl Space<'_> {
    /// A path from the start to a point of `target`, which is a part of the reachable set and not empty.
    pub fn path_into(&self, target: Set) -> Result<Path, Stop> {
        let (model, start) = (self.model, &self.model.start);
        // Each point, with the move that leads from it toward the target and the point where that arrives.
        let mut seen: IndexMap<Point, (usize, usize), foldhash::fast::RandomState> = IndexMap::default();
        seen.insert(self.nearest_to_start(target), (0, 0));
        let mut open = BinaryHeap::from([Reverse((0, 0))]);
        while let Some(Reverse((_, number))) = open.pop() {
            self.budget.check(seen.len() * (160 + model.vars() / 8))?;
            let Some((point, _)) = seen.get_index(number).map(|(point, link)| (point.clone(), link)) else { continue };
            if point == *start {
                let links =
                    std::iter::successors(Some(number), |&later| Some(seen[later].1)).take_while(|&later| later != 0);
                return Ok(links.map(|later| seen[later].0).collect());
            }
            let values: Vec<bool> = self.levels.values(&point).collect();
            for (index, _) in model.entering(point.place).filter(|(_, action)| point.holds_all(&action.writes)) {
                for earlier in self.points_before(&values, &self.moves.touches[index]) {
                    let distance = earlier.bits.symmetric_difference_count(&start.bits);
                    if let indexmap::map::Entry::Vacant(new) = seen.entry(earlier) {
                        open.push(Reverse((distance, new.index())));
                        new.insert((index, number));
                    }
                }
            }
        }
        // Only a diagram that ran out of budget holds a point that leads nowhere.
        Err(self.diagram.status().err().unwrap_or(Stop::Time))
    }

    /// The reachable points from which a move leads to the point with these values.
    fn points_before(&self, after: &[bool], touches: &[Touch]) -> Vec<Point> {
        let (mut found, mut values) = (Vec::new(), after.to_vec());
        // A level, the set left there, the touches left, and the value that the level above took.
        let mut open = vec![(0, self.reachable, touches, false)];
        while let Some((level, set, touches, above)) = open.pop() {
            if let Some(upper) = usize::checked_sub(level, 1) {
                values[upper] = above;
            }
            if set == END {
                found.push(self.levels.point(&values));
                continue;
            }
            let (touch, rest) = match touches.split_first() {
                Some((&touch, rest)) if touch.level == level => (touch, rest),
                _ => (Touch { level, needs: None, writes: None }, touches),
            };
            let halves = self.diagram.nodes.halves(set);
            let fitting =
                touch.changes().filter(|&(before, now)| now == usize::from(after[level]) && halves[before] != EMPTY);
            open.extend(fitting.map(|(before, _)| (level + 1, halves[before], rest, before == 1)));
        }
        found
    }

    /// The point of `set` that differs least from the start.
    fn nearest_to_start(&self, mut set: Set) -> Point {
        let start: Vec<bool> = self.levels.values(&self.model.start).collect();
        let mut distances = HashMap::from_iter([(EMPTY, usize::MAX / 2), (END, 0)]);
        let mut values = Vec::new();
        for level in 0..start.len() {
            let costs = self.costs(set, &start[level..], &mut distances);
            values.push(costs[1] < costs[0]);
            set = self.diagram.nodes.halves(set)[usize::from(costs[1] < costs[0])];
        }
        self.levels.point(&values)
    }

    /// How far the set is from `start`, with its top level off and with it on.
    fn costs(&self, set: Set, start: &[bool], distances: &mut HashMap<Set, usize>) -> [usize; 2] {
        [false, true].map(|on| {
            let half = self.diagram.nodes.halves(set)[usize::from(on)];
            let below = distances.get(&half).copied().unwrap_or_else(|| {
                let [off, on] = self.costs(half, &start[1..], distances);
                *distances.entry(half).or_insert(off.min(on))
            });
            below + usize::from(on != start[0])
        })
    }
}
