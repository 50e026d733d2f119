//! The order in which a graph is read, and the links that lead back against it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::input::{Graph, Link};

pub struct Order {
    /// In a directed graph, each link that isn't a stub leads to a later node.
    pub nodes: Vec<usize>,
    /// For each link.
    pub is_stub: Vec<bool>,
}

/// A node, and the one from which a walk first came to it.
#[derive(Clone, Copy)]
pub struct Visit {
    pub node: usize,
    pub parent: Option<usize>,
}

impl Order {
    pub fn of(graph: &Graph) -> Self {
        let mut is_stub: Vec<bool> = graph.links.iter().map(|link| link.is_stub || link.from == link.to).collect();
        if graph.style.is_directed() {
            let met = mark_returns(graph, &mut is_stub);
            return Self { nodes: sorted(graph, &is_stub, &met), is_stub };
        }
        let lines: Vec<Link> = lines(graph, &is_stub).collect();
        let visits = breadth_first(graph.nodes.len(), &lines, graph.start);
        Self { nodes: visits.iter().map(|visit| visit.node).collect(), is_stub }
    }
}

/// The links that aren't stubs.
pub fn lines<'a>(graph: &'a Graph, is_stub: &'a [bool]) -> impl Iterator<Item = Link> + 'a {
    graph.links.iter().zip(is_stub).filter(|(_, is_stub)| !**is_stub).map(|(link, _)| *link)
}

/// For each node, those that a link joins it to, either way.
pub fn neighbours(count: usize, links: &[Link]) -> Vec<Vec<usize>> {
    let mut neighbours = vec![Vec::new(); count];
    for link in links {
        neighbours[link.from].push(link.to);
        neighbours[link.to].push(link.from);
    }
    neighbours
}

/// Every node, the nearest to `start` first, whichever way the links lead.
pub fn breadth_first(count: usize, links: &[Link], start: usize) -> Vec<Visit> {
    let neighbours = neighbours(count, links);
    let mut is_met = vec![false; count];
    let mut visits = Vec::with_capacity(count);
    for root in [start].into_iter().chain(0..count) {
        if is_met.get(root) != Some(&false) {
            continue;
        }
        is_met[root] = true;
        let mut next = visits.len();
        visits.push(Visit { node: root, parent: None });
        while let Some(&Visit { node, .. }) = visits.get(next) {
            for &other in &neighbours[node] {
                if !is_met[other] {
                    is_met[other] = true;
                    visits.push(Visit { node: other, parent: Some(node) });
                }
            }
            next += 1;
        }
    }
    visits
}

/// Walks depth first, and makes a stub of each link back to a node on the way. Returns when each node was met.
fn mark_returns(graph: &Graph, is_stub: &mut [bool]) -> Vec<usize> {
    let count = graph.nodes.len();
    let mut leaving = vec![Vec::new(); count];
    let mut is_entered = vec![false; count];
    for (index, link) in graph.links.iter().enumerate().filter(|&(index, _)| !is_stub[index]) {
        leaving[link.from].push(index);
        is_entered[link.to] = true;
    }
    let mut met = vec![None; count];
    let mut is_on_the_way = vec![false; count];
    let mut clock = 0..;
    let sources = (0..count).filter(|&node| !is_entered[node]);
    for root in [graph.start].into_iter().chain(sources).chain(0..count) {
        if met.get(root) != Some(&None) {
            continue;
        }
        met[root] = clock.next();
        is_on_the_way[root] = true;
        let mut way = vec![(root, leaving[root].iter())];
        while let Some((node, links)) = way.last_mut() {
            let Some(&link) = links.next() else {
                is_on_the_way[*node] = false;
                way.pop();
                continue;
            };
            let to = graph.links[link].to;
            if is_on_the_way[to] {
                is_stub[link] = true;
            } else if met[to].is_none() {
                met[to] = clock.next();
                is_on_the_way[to] = true;
                way.push((to, leaving[to].iter()));
            }
        }
    }
    met.into_iter().flatten().collect()
}

/// Each node after all that lead to it, and otherwise in the order in which they were met.
fn sorted(graph: &Graph, is_stub: &[bool], met: &[usize]) -> Vec<usize> {
    let mut next = vec![Vec::new(); met.len()];
    let mut waits_for = vec![0_usize; met.len()];
    for link in lines(graph, is_stub) {
        next[link.from].push(link.to);
        waits_for[link.to] += 1;
    }
    let entry = |node: usize| Reverse((met[node], node));
    let mut ready: BinaryHeap<_> = (0..met.len()).filter(|&node| waits_for[node] == 0).map(entry).collect();
    let mut nodes = Vec::with_capacity(met.len());
    while let Some(Reverse((_, node))) = ready.pop() {
        nodes.push(node);
        for &to in &next[node] {
            waits_for[to] -= 1;
            if waits_for[to] == 0 {
                ready.push(entry(to));
            }
        }
    }
    nodes
}
