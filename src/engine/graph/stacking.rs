//! From ordered columns to places: links as level as they can be, room for them to turn, and long runs wrapped.

use std::ops::Range;

use super::geometry::{GRID, Point, snap};
use super::input::Style;
use super::layers::{Hop, Layers, Part};

const ROUNDS: usize = 5;
/// The most upright links that the gap between two columns is widened for.
const MOST_TRACKS: i32 = 24;
const BAND_GAP: i32 = 5 * GRID;
/// Of the room that a graph is shown in.
pub const ASPECT: f32 = 1.55;

/// The top left corner of each box of the part. None is left of or above 0.
pub fn place(part: &Part) -> Vec<Point> {
    let layers = Layers::of(part);
    let mut stacks = Stacks { part, layers: &layers, tops: vec![0; layers.before.len()] };
    stacks.level();
    stacks.wrap()
}

struct Stacks<'a> {
    part: &'a Part,
    layers: &'a Layers,
    /// For each item.
    tops: Vec<i32>,
}

impl Stacks<'_> {
    /// A lane has none.
    fn height(&self, item: usize) -> i32 {
        self.part.footprints.get(item).map_or(0, |size| size.height)
    }

    /// How far down the side of the item a port is.
    fn depth(&self, item: usize, port: f32) -> i32 {
        self.part.sizes.get(item).map_or(0, |size| snap((size.height as f32 * port) as i32))
    }

    fn middle(&self, item: usize) -> i32 {
        self.tops[item] + self.depth(item, 0.5)
    }

    fn level(&mut self) {
        let Layers { columns, before, after, .. } = self.layers;
        for _ in 0..ROUNDS {
            for column in columns.iter().rev() {
                self.stack(column, after);
            }
            for column in columns {
                self.stack(column, before);
            }
        }
    }

    /// Brings each item as near to the height of its neighbours as the others in its column allow.
    fn stack(&mut self, column: &[usize], hops: &[Vec<Hop>]) {
        /// Items that touch, and so move as one.
        struct Block {
            count: i64,
            /// Of the shifts that its items wish for.
            sum: i64,
        }
        let mut offsets = Vec::with_capacity(column.len());
        let mut blocks: Vec<Block> = Vec::new();
        let mut offset = 0;
        for (row, &item) in column.iter().enumerate() {
            if row > 0 {
                let above = self.height(column[row - 1]);
                offset += above + if above + self.height(item) == 0 { GRID } else { self.part.style.row_gap() };
            }
            offsets.push(offset);
            let mut block = Block { count: 1, sum: i64::from(self.wished_top(item, &hops[item]) - offset) };
            while let Some(above) = blocks.pop_if(|above| above.sum * block.count >= block.sum * above.count) {
                block.count += above.count;
                block.sum += above.sum;
            }
            blocks.push(block);
        }
        let shifts = blocks.iter().flat_map(|block| (0..block.count).map(|_| snap((block.sum / block.count) as i32)));
        for ((&item, offset), shift) in column.iter().zip(offsets).zip(shifts) {
            self.tops[item] = offset + shift;
        }
    }

    fn wished_top(&self, item: usize, hops: &[Hop]) -> i32 {
        let mut middles: Vec<i32> = hops.iter().map(|hop| self.middle(hop.item)).collect();
        middles.sort_unstable();
        match middles.len() {
            0 => self.tops[item],
            count => i32::midpoint(middles[(count - 1) / 2], middles[count / 2]) - self.depth(item, 0.5),
        }
    }

    /// From the left edge of a column to that of the next.
    fn advance(&self, column: usize) -> i32 {
        let boxes = || self.layers.columns[column].iter().filter(|&&item| item < self.part.sizes.len());
        let width = boxes().map(|&item| self.part.sizes[item].width).max().unwrap_or(0);
        let with_stubs = boxes().map(|&item| self.part.footprints[item].width).max().unwrap_or(0);
        // On a map, half of the links leave by the top or the bottom.
        let tracks = self.tracks_before(column + 1) / if self.part.style.is_directed() { 1 } else { 2 };
        (width + self.part.style.column_gap()).max(with_stubs + (3 + tracks.min(MOST_TRACKS)) * GRID)
    }

    /// The most links that run upright side by side on their way into a column.
    fn tracks_before(&self, column: usize) -> i32 {
        let mut ends = Vec::new();
        for &item in self.layers.columns.get(column).into_iter().flatten() {
            let starts =
                self.layers.before[item].iter().map(|hop| self.tops[hop.item] + self.depth(hop.item, hop.port));
            let heights = starts.chain([self.middle(item)]);
            if let (Some(top), Some(bottom)) = (heights.clone().min(), heights.max()) {
                ends.extend([(top, 1), (bottom, -1)]);
            }
        }
        ends.sort_unstable();
        let mut open = 0;
        let mut most = 0;
        for (_, change) in ends {
            open += change;
            most = most.max(open);
        }
        most
    }

    /// From the top of the highest item in these columns to the bottom of the lowest.
    fn extent(&self, columns: &[Vec<usize>]) -> Range<i32> {
        let top = columns.iter().filter_map(|column| column.first()).map(|&item| self.tops[item]).min();
        let bottom = columns.iter().filter_map(|column| column.last()).map(|&item| self.tops[item] + self.height(item));
        top.unwrap_or(0)..bottom.max().unwrap_or(0)
    }

    /// A game is mostly a long chain, so its columns are set in bands that together have the shape of a screen.
    fn wrap(&self) -> Vec<Point> {
        let columns = &self.layers.columns;
        let advances: Vec<i32> = (0..columns.len()).map(|column| self.advance(column)).collect();
        let width = |per_band: usize| advances.chunks(per_band).map(|band| band.iter().sum()).max().unwrap_or(0);
        let height = |per_band: usize| -> i32 {
            columns.chunks(per_band).map(|band| self.extent(band).len() as i32 + BAND_GAP).sum()
        };
        let fewest = match self.part.style {
            Style::Chart => columns.len(),
            Style::Flow => 9,
            Style::Map => 4,
        };
        let room_needed = |&per_band: &usize| (width(per_band) as f32).max(height(per_band) as f32 * ASPECT) as i32;
        let per_band = (fewest.max(1)..=columns.len()).rev().min_by_key(room_needed).unwrap_or(columns.len().max(1));

        let mut corners = vec![Point::default(); self.part.sizes.len()];
        let mut top = 0;
        let mut left = 0;
        for (number, (band, advances)) in columns.chunks(per_band).zip(advances.chunks(per_band)).enumerate() {
            let runs_left = self.part.style == Style::Map && number % 2 == 1;
            let extent = self.extent(band);
            if self.part.style.is_directed() {
                left = 0;
            }
            for (place, column) in band.iter().enumerate() {
                if place > 0 {
                    left += if runs_left { -advances[place].max(advances[place - 1]) } else { advances[place - 1] };
                }
                for &item in column.iter().filter(|&&item| item < self.part.sizes.len()) {
                    corners[item] = Point::new(left, top + self.tops[item] - extent.start);
                }
            }
            top += extent.len() as i32 + BAND_GAP;
        }
        let leftmost = corners.iter().map(|corner| corner.x).min().unwrap_or(0);
        corners.iter().map(|corner| corner.moved(-leftmost, 0)).collect()
    }
}
