//! Puts boxes in columns, and orders each column so that few links cross.

use std::collections::HashMap;

use super::geometry::Size;
use super::input::{Link, Style};
use super::order;

const SWEEPS: usize = 6;
/// A link that skips more columns than this gets no lane through them, and goes around.
const LONGEST_LANE: usize = 24;
/// A column may always hold this many boxes, so that what a hub leads to stands side by side.
const LINES_OF_A_HUB: usize = 12;
const ROOMS_OF_A_HUB: usize = 8;
const STEPS_OF_A_STAGE: usize = 24;

/// The boxes of one area, numbered in the order in which they are read, and the lines among them.
pub struct Part {
    pub style: Style,
    pub sizes: Vec<Size>,
    /// The sizes with the stubs.
    pub footprints: Vec<Size>,
    pub links: Vec<Link>,
}

/// Items are the part's boxes, and after them the lanes that keep a place free for a link in a column that it skips.
pub struct Layers {
    /// From top to bottom.
    pub columns: Vec<Vec<usize>>,
    /// For each item, its links to the column before.
    pub before: Vec<Vec<Hop>>,
    pub after: Vec<Vec<Hop>>,
    /// For each item, those in its own column that it has a link to. Only a map has any.
    beside: Vec<Vec<usize>>,
}

#[derive(Clone, Copy)]
pub struct Hop {
    /// The item at its other end.
    pub item: usize,
    /// How far down the side of the left one it leaves, from 0 to 1.
    pub port: f32,
}

const MIDDLE: f32 = 0.5;

impl Layers {
    pub fn of(part: &Part) -> Self {
        let column_of = columns(part);
        let mut layers = Self {
            columns: vec![Vec::new(); column_of.iter().max().map_or(0, |last| last + 1)],
            before: Vec::new(),
            after: Vec::new(),
            beside: Vec::new(),
        };
        for &column in &column_of {
            layers.add(column);
        }
        let mut lanes = HashMap::new();
        for link in &part.links {
            let mut ends = [link.from, link.to];
            ends.sort_by_key(|&end| column_of[end]);
            let [mut left, right] = ends;
            if column_of[left] == column_of[right] {
                layers.beside[left].push(right);
                layers.beside[right].push(left);
            }
            if !(1..=LONGEST_LANE).contains(&(column_of[right] - column_of[left])) {
                continue;
            }
            let mut port = link.port.map_or(MIDDLE, |port| port as f32 / part.sizes[link.from].height as f32);
            for column in column_of[left] + 1..=column_of[right] {
                // Directed links to one box join, and so share their lanes.
                let owner = if part.style.is_directed() { [right, right] } else { ends };
                let is_last = column == column_of[right];
                let next =
                    if is_last { right } else { *lanes.entry((owner, column)).or_insert_with(|| layers.add(column)) };
                if layers.after[left].iter().all(|hop| hop.item != next) {
                    layers.after[left].push(Hop { item: next, port });
                    layers.before[next].push(Hop { item: left, port });
                }
                left = next;
                port = MIDDLE;
            }
        }
        layers.untangle();
        layers
    }

    fn add(&mut self, column: usize) -> usize {
        let item = self.before.len();
        self.columns[column].push(item);
        self.before.push(Vec::new());
        self.after.push(Vec::new());
        self.beside.push(Vec::new());
        item
    }

    /// Sorts each column by where its items' neighbours are, to and fro, and keeps the best order.
    fn untangle(&mut self) {
        let mut rows = vec![0.0; self.before.len()];
        for column in &self.columns {
            note_rows(column, &mut rows);
        }
        let mut best = (usize::MAX, Vec::new());
        for _ in 0..SWEEPS {
            for column in &mut self.columns {
                sort(column, &mut rows, &self.before, &self.beside, |hop| hop.port - MIDDLE);
            }
            let crossings = self.crossings(&rows);
            if crossings < best.0 {
                best = (crossings, self.columns.clone());
            }
            if crossings == 0 {
                break;
            }
            for column in self.columns.iter_mut().rev() {
                sort(column, &mut rows, &self.after, &self.beside, |_| 0.0);
            }
        }
        self.columns = best.1;
    }

    fn crossings(&self, rows: &[f32]) -> usize {
        let mut crossings = 0;
        for column in &self.columns {
            // Where the links of the items so far come from, in order.
            let mut starts: Vec<f32> = Vec::new();
            for &item in column {
                let own = || self.before[item].iter().map(|hop| rows[hop.item] + hop.port);
                crossings += own().map(|start| starts.len() - starts.partition_point(|&it| it <= start)).sum::<usize>();
                // A link within the column passes all that lies between its ends.
                let passed = |&other: &usize| (rows[item] - rows[other] - 1.0).max(0.0) as usize;
                crossings += self.beside[item].iter().map(passed).sum::<usize>();
                for start in own() {
                    starts.insert(starts.partition_point(|&it| it <= start), start);
                }
            }
        }
        crossings
    }
}

/// An item without hops keeps its row. Of several with the same neighbours, each moves toward those `beside` it.
fn sort(
    column: &mut [usize],
    rows: &mut [f32],
    hops: &[Vec<Hop>],
    beside: &[Vec<usize>],
    offset: impl Fn(&Hop) -> f32,
) {
    /// A little over half of the way, so that a tie is broken.
    const PULL: f32 = 0.55;
    let mean =
        |item: usize| hops[item].iter().map(|hop| rows[hop.item] + offset(hop)).sum::<f32>() / hops[item].len() as f32;
    let pulled = |item: usize| {
        let away: f32 = beside[item].iter().map(|&other| rows[other] - rows[item]).sum();
        rows[item] + PULL * away / beside[item].len().max(1) as f32
    };
    let is_linked = |item: &usize| !hops[*item].is_empty();
    let mut linked: Vec<(f32, f32, usize)> =
        column.iter().copied().filter(is_linked).map(|item| (mean(item), pulled(item), item)).collect();
    linked.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
    for (place, (.., item)) in column.iter_mut().filter(|item| is_linked(item)).zip(linked) {
        *place = item;
    }
    note_rows(column, rows);
}

fn note_rows(column: &[usize], rows: &mut [f32]) {
    for (row, &item) in column.iter().enumerate() {
        rows[item] = row as f32;
    }
}

/// The column of each box: the first with room after those that lead to it.
fn columns(part: &Part) -> Vec<usize> {
    let count = part.sizes.len();
    let mut earlier = vec![Vec::new(); count];
    let mut in_turn: Vec<usize> = (0..count).collect();
    if part.style.is_directed() {
        for link in &part.links {
            earlier[link.to].push(link.from);
        }
    } else {
        for (turn, visit) in order::breadth_first(count, &part.links, 0).into_iter().enumerate() {
            earlier[visit.node].extend(visit.parent);
            in_turn[turn] = visit.node;
        }
    }
    let limit = match part.style {
        Style::Chart => count.isqrt().max(STEPS_OF_A_STAGE),
        Style::Flow => (2 * count.isqrt()).max(LINES_OF_A_HUB),
        Style::Map => (2 * count.isqrt()).max(ROOMS_OF_A_HUB),
    };
    let mut filled = vec![0; count + 1];
    let mut column_of = vec![0; count];
    for node in in_turn {
        let mut column = earlier[node].iter().map(|&other| column_of[other] + 1).max().unwrap_or(0);
        while filled[column] == limit {
            column += 1;
        }
        filled[column] += 1;
        column_of[node] = column;
    }
    if part.style == Style::Chart {
        pull_sources_up(&part.links, &earlier, &mut column_of);
    }
    column_of
}

/// What nothing leads to, besides the start, stands just before the first thing that it leads to.
fn pull_sources_up(links: &[Link], earlier: &[Vec<usize>], column_of: &mut [usize]) {
    let mut first_use = vec![usize::MAX; column_of.len()];
    for link in links {
        first_use[link.from] = first_use[link.from].min(column_of[link.to]);
    }
    for node in (1..column_of.len()).filter(|&node| earlier[node].is_empty() && first_use[node] != usize::MAX) {
        column_of[node] = first_use[node] - 1;
    }
}
