//! Finds a path into a set, by walking backward through the reachable points.
//!
//! Every reachable point leads back to the start, so this search has no dead ends, and undoing whatever differs from
//! the start is nearly always the right thing to try first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::fast::RandomState;
use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;
use indexmap::map::Entry;

use super::guide::Guide;
use super::nodes::{END, Nodes};
use super::relations::{Relations, Touch};
use crate::engine::proof::limits::{Budget, Stop, check_length};
use crate::engine::proof::model::Path;
use crate::engine::proof::space::map::{EMPTY, Set};

/// A point, as its value at each level from the top.
type Values = Vec<u32>;

/// What a point takes in the tables of a search, beside its values.
const BYTES_PER_POINT: usize = 160;
/// A search gives way to one with more origins once it has seen this many points for each origin and step.
const POINTS_PER_STEP: usize = 128;
/// The distance of a set that has no point. Adding a distance to it can't overflow.
const FAR: u64 = u64::MAX / 2;

/// Points, each linked to the one before it on a path from the first.
pub struct Trail(IndexMap<Values, Link, RandomState>);

#[derive(Clone, Copy, Default)]
struct Link {
    action: u32,
    previous: u32,
    steps: u32,
}

pub struct Retracer<'a> {
    pub guide: &'a Guide,
    pub nodes: &'a Nodes,
    pub relations: &'a Relations,
    pub reachable: Set,
    /// From the start along the paths found so far. A search can stop at any of its points.
    pub known: &'a mut Trail,
}

/// The search for the points from which one move leads to `after`.
struct Descent<'a> {
    after: &'a [u32],
    values: Values,
    found: Vec<Values>,
    most: usize,
    dead_ends: HashSet<Set>,
}

impl Trail {
    pub fn new(first: Values) -> Self {
        Self(IndexMap::from_iter([(first, Link::default())]))
    }

    /// The point's number, if it is new.
    fn add(&mut self, point: Values, action: u32, previous: usize) -> Option<usize> {
        let link = Link { action, previous: previous as u32, steps: self.0[previous].steps + 1 };
        let Entry::Vacant(new) = self.0.entry(point) else { return None };
        Some(new.insert_entry(link).index())
    }

    /// The links from a point back to the first.
    fn links(&self, number: usize) -> impl Iterator<Item = Link> {
        let links = std::iter::successors(Some(self.0[number]), |link| Some(self.0[link.previous as usize]));
        links.take(self.0[number].steps as usize)
    }

    fn point(&self, number: usize) -> &[u32] {
        self.0.get_index(number).map_or(&[], |(point, _)| point)
    }

    fn bytes(&self) -> usize {
        self.0.len() * (BYTES_PER_POINT + size_of_val(self.point(0)))
    }
}

impl Retracer<'_> {
    /// A path from the start to a point of `target`, which is a part of the reachable set and not empty.
    pub fn path_into(&mut self, target: Set, budget: &Budget) -> Result<Path, Stop> {
        let end = self.nearest_to_start(target);
        // A move that overwrites many variables unseen can come from any number of points. Two are nearly always enough.
        for most_origins in (1..usize::BITS / 2).map(|doublings| 1 << doublings) {
            let mut back = Trail::new(end.clone());
            if let Some(met) = self.search(&mut back, most_origins, &budget.less(self.known.bytes()))? {
                return self.join(&back, met);
            }
        }
        Err(Stop::bug())
    }

    /// Adds the way from the point at which the trails met to the known one, and returns the whole path.
    fn join(&mut self, back: &Trail, met: usize) -> Result<Path, Stop> {
        let mut number = self.known.0.get_index_of(back.point(met)).ok_or_else(Stop::bug)?;
        for link in back.links(met) {
            let point = back.point(link.previous as usize).to_vec();
            number = self.known.add(point, link.action, number).ok_or_else(Stop::bug)?;
        }
        let mut path: Path = self.known.links(number).map(|link| link.action as usize).collect();
        path.reverse();
        check_length(path.len()).map(|()| path)
    }

    /// Extends a trail backward until it has a known point, and returns that one's number in it.
    ///
    /// A point that shows nothing new for the length of its plan comes last. Otherwise the search would drown in all
    /// the places where each thing could have lain.
    fn search(&self, back: &mut Trail, most_origins: usize, budget: &Budget) -> Result<Option<usize>, Stop> {
        if self.known.0.contains_key(back.point(0)) {
            return Ok(Some(0));
        }
        let mut deepest = 0;
        let mut familiar = HashSet::default();
        let mut open = BinaryHeap::from([Reverse((false, 0, 0, 0))]);
        while let Some(Reverse((.., number))) = open.pop() {
            budget.check(back.bytes())?;
            check_length(back.0[number].steps as usize)?;
            if back.0.len() > (deepest + 1) * most_origins * POINTS_PER_STEP {
                break;
            }
            deepest = deepest.max(back.0[number].steps as usize);
            for (index, earlier) in self.origins(back.point(number), most_origins) {
                let Some(new) = back.add(earlier, index as u32, number) else { continue };
                let earlier = back.point(new);
                if self.known.0.contains_key(earlier) {
                    return Ok(Some(new));
                }
                let length = self.guide.plan_length(earlier);
                let mut is_familiar = true;
                for fact in self.guide.facts(earlier) {
                    is_familiar &= !familiar.insert((length as u32, fact as u32));
                }
                open.push(Reverse((is_familiar, length, self.guide.distance(earlier), new)));
            }
        }
        Ok(None)
    }

    /// Each move that leads to the point, with at `most` so many reachable points that it does so from.
    fn origins(&self, after: &[u32], most: usize) -> Vec<(usize, Values)> {
        let mut descent =
            Descent { after, values: after.to_vec(), found: Vec::new(), most, dead_ends: HashSet::default() };
        let mut origins = Vec::new();
        for index in self.guide.moves_that_may_lead_to(after).filter(|&index| self.may_lead_to(index, after)) {
            descent.dead_ends.clear();
            self.descend(&mut descent, 0, self.reachable, &self.relations.touches[index]);
            origins.extend(descent.found.drain(..).map(|earlier| (index, earlier)));
        }
        origins
    }

    fn may_lead_to(&self, index: usize, point: &[u32]) -> bool {
        let leaves =
            |&touch: &Touch| self.relations.changes(touch).iter().any(|&(_, to)| to == point[touch.level] as usize);
        self.relations.touches[index].iter().all(leaves)
    }

    /// Adds the points of `set` from which the touches lead to the descent's point, the nearest to the start first.
    fn descend(&self, descent: &mut Descent<'_>, mut level: usize, mut set: Set, touches: &[Touch]) {
        let next_touched = touches.first().map_or(descent.after.len(), |touch| touch.level);
        while level < next_touched && set != EMPTY {
            descent.values[level] = descent.after[level];
            set = self.nodes.child(set, descent.after[level] as usize);
            level += 1;
        }
        if set == EMPTY || descent.dead_ends.contains(&set) {
            return;
        }
        let Some((&touch, below)) = touches.split_first() else { return descent.found.push(descent.values.clone()) };
        let changes = self.relations.changes(touch).iter().filter(|&&(_, to)| to == descent.after[level] as usize);
        let mut origins: smallvec::SmallVec<[usize; 4]> = changes.map(|&(from, _)| from).collect();
        origins.sort_by_key(|&value| self.guide.distance_of(level, value));
        let found_before = descent.found.len();
        for &value in &origins {
            if descent.found.len() < descent.most {
                descent.values[level] = value as u32;
                self.descend(descent, level + 1, self.nodes.child(set, value), below);
            }
        }
        if origins.len() > 1 && descent.found.len() == found_before {
            descent.dead_ends.insert(set);
        }
    }

    fn nearest_to_start(&self, mut set: Set) -> Values {
        let mut known = HashMap::from_iter([(EMPTY, FAR), (END, 0)]);
        let mut values = Values::new();
        while set != END {
            let (_, value) = self.nearest(values.len(), set, &mut known);
            values.push(value as u32);
            set = self.nodes.child(set, value);
        }
        values
    }

    /// How far the set is from the start, and the value of its top level at which it is nearest.
    fn nearest(&self, level: usize, set: Set, known: &mut HashMap<Set, u64>) -> (u64, usize) {
        let mut nearest = (FAR, 0);
        for (value, &child) in self.nodes.children(set).iter().enumerate() {
            if !known.contains_key(&child) {
                let (distance, _) = self.nearest(level + 1, child, known);
                known.insert(child, distance);
            }
            nearest = nearest.min((known[&child] + self.guide.distance_of(level, value), value));
        }
        nearest
    }
}
