//! Divides a large graph into areas of about one size, with few links between them.

use std::collections::BTreeMap;

use petgraph::unionfind::UnionFind;

use super::input::{Graph, Link, Style};

/// Up to this many boxes are taken in at a glance.
const MOST_UNDIVIDED: usize = 40;
/// An area gets at most this share of the boxes. That makes about as many areas as have room for a title on a screen.
const SHARE: usize = 11;
const LEAST_LIMIT: usize = 10;

/// The area of each node, if it has one. The regions come first, under their own numbers.
pub fn divide(graph: &Graph, lines: &[Link], order: &[usize]) -> Vec<Option<usize>> {
    let mut area_of: Vec<Option<usize>> = graph.nodes.iter().map(|node| node.region).collect();
    let free: Vec<usize> = order.iter().copied().filter(|&node| area_of[node].is_none()).collect();
    if graph.style == Style::Chart || free.len() <= MOST_UNDIVIDED {
        return area_of;
    }
    let is_free = |link: &Link| area_of[link.from].is_none() && area_of[link.to].is_none();
    let count = graph.nodes.len();
    let mut clusters = Clusters {
        links: lines.iter().copied().filter(is_free).collect(),
        sets: UnionFind::new(count),
        sizes: vec![1; count],
    };
    let limit = (count / SHARE).max(LEAST_LIMIT);
    for doubling in 1..=limit.ilog2() + 1 {
        clusters.merge(|a, b| a + b <= limit.min(1 << doubling));
    }
    let is_small = |size: usize| size * 3 <= limit;
    clusters.merge(|a, b| is_small(a.min(b)) && a + b <= limit + limit / 2);

    // What is still small has no link to an area with room, so it shares one with others like it.
    let mut numbers = BTreeMap::new();
    let mut leftovers = free[0];
    for &node in &free {
        let size = clusters.size_of(node);
        if is_small(size) && clusters.size_of(leftovers) + size <= limit {
            clusters.join(leftovers, node);
        } else if is_small(size) {
            leftovers = node;
        }
    }
    for &node in &free {
        let next = graph.regions.len() + numbers.len();
        area_of[node] = Some(*numbers.entry(clusters.sets.find_mut(node)).or_insert(next));
    }
    area_of
}

/// One line leads from an area to another. The other links between the two would run far, and so become stubs.
pub fn stub_far_links(graph: &Graph, area_of: &[Option<usize>], is_stub: &mut [bool]) {
    let mut entrances = BTreeMap::new();
    for (link, is_stub) in graph.links.iter().zip(is_stub) {
        if !*is_stub
            && let (Some(from), Some(to)) = (area_of[link.from], area_of[link.to])
            && from != to
        {
            *is_stub = *entrances.entry((from, to)).or_insert(link.to) != link.to;
        }
    }
}

struct Clusters {
    links: Vec<Link>,
    sets: UnionFind<usize>,
    /// Only right for the node that stands for a set.
    sizes: Vec<usize>,
}

impl Clusters {
    /// Joins linked clusters whose sizes allow it. Those with the most links for their sizes go first.
    fn merge(&mut self, allows: impl Fn(usize, usize) -> bool) {
        let mut counts = BTreeMap::<(usize, usize), usize>::new();
        for link in &self.links {
            let from = self.sets.find_mut(link.from);
            let to = self.sets.find_mut(link.to);
            if from != to {
                *counts.entry((from.min(to), from.max(to))).or_default() += 1;
            }
        }
        let closeness = |(a, b): (usize, usize), links: usize| links as f32 / (self.sizes[a] * self.sizes[b]) as f32;
        let mut pairs: Vec<_> = counts.into_iter().map(|(pair, links)| (closeness(pair, links), pair)).collect();
        pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
        for (_, (a, b)) in pairs {
            if allows(self.size_of(a), self.size_of(b)) {
                self.join(a, b);
            }
        }
    }

    fn size_of(&mut self, node: usize) -> usize {
        self.sizes[self.sets.find_mut(node)]
    }

    fn join(&mut self, a: usize, b: usize) {
        let size = self.size_of(a) + self.size_of(b);
        if self.sets.union(a, b) {
            self.sizes[self.sets.find_mut(a)] = size;
        }
    }
}
