//! Where hotspots go in their room.

use super::{Op, Spot};
use crate::engine::scene::draft::{Draft, Hotspot, Rect};

/// Rects are rounded to thousandths of the room, and are at least a few of those wide and high.
const ROOM_UNITS: i32 = 1000;
const SMALLEST: i32 = 5;
/// The width and height of a new hotspot. It gets a smaller one where only that has room.
const NEW_SIZES: [[f32; 2]; 3] = [[0.16, 0.26], [0.11, 0.17], [0.06, 0.09]];
/// The distance between the places that are tried, and the least from the room's edge.
const PITCH: f32 = 0.03;
/// The least distance from another hotspot.
const GAP: f32 = 0.01;

/// The nearest rect that has three decimals and fits in the room, as the game adds it up.
pub fn tidy_rect(Rect([x, y, width, height]): Rect) -> Rect {
    let (x, width) = tidy_span(x, width);
    let (y, height) = tidy_span(y, height);
    Rect([x, y, width, height])
}

fn tidy_span(start: f32, length: f32) -> (f32, f32) {
    let units = |fraction: f32| (fraction * ROOM_UNITS as f32).round() as i32;
    let fraction = |units: i32| (f64::from(units) / f64::from(ROOM_UNITS)) as f32;
    let start = units(start).clamp(0, ROOM_UNITS - SMALLEST);
    let mut length = units(length).clamp(SMALLEST, ROOM_UNITS - start);
    // The game adds in `f32`, where a span that ends at the edge can come out beyond it.
    if fraction(start) + fraction(length) > 1.0 {
        length -= 1;
    }
    (fraction(start), fraction(length))
}

/// A place that touches no hotspot. Where there is none, as over one that fills the room, it touches the fewest.
pub(super) fn free_rect(hotspots: &[Hotspot]) -> Rect {
    let others: Vec<Rect> = hotspots.iter().map(|hotspot| hotspot.rect).collect();
    let candidates = NEW_SIZES.into_iter().flat_map(places);
    tidy_rect(least_crowded(candidates, &others).unwrap_or(Rect([0.0; 4])))
}

/// The places for a rect of this size, row by row from the bottom left.
fn places([width, height]: [f32; 2]) -> impl Iterator<Item = Rect> {
    let offsets = |length: f32| {
        let all = (1..=u8::MAX).map(|step| f32::from(step) * PITCH);
        all.take_while(move |offset| offset + length <= 1.0 - GAP)
    };
    offsets(height).flat_map(move |up| offsets(width).map(move |x| Rect([x, 1.0 - up - height, width, height])))
}

/// The first of those that touch the fewest others.
fn least_crowded(candidates: impl Iterator<Item = Rect>, others: &[Rect]) -> Option<Rect> {
    let mut best = None;
    let mut fewest = usize::MAX;
    for candidate in candidates {
        let touched = others.iter().filter(|&&other| are_near(candidate, other, GAP)).take(fewest).count();
        if touched < fewest {
            best = Some(candidate);
            fewest = touched;
        }
    }
    best
}

fn are_near(one: Rect, other: Rect, gap: f32) -> bool {
    let [left, top, right, bottom] = one.edges();
    let [other_left, other_top, other_right, other_bottom] = other.edges();
    left < other_right + gap && other_left < right + gap && top < other_bottom + gap && other_top < bottom + gap
}

fn union(one: Rect, other: Rect) -> Rect {
    let [left, top, right, bottom] = one.edges();
    let [other_left, other_top, other_right, other_bottom] = other.edges();
    let x = left.min(other_left);
    let y = top.min(other_top);
    Rect([x, y, right.max(other_right) - x, bottom.max(other_bottom) - y])
}

impl Draft {
    /// Shifts hotspots of one room, all by the same amount, if they lie over others.
    pub(super) fn move_to_free_space(&mut self, spots: &[Spot]) -> Option<()> {
        let &Spot::Hotspot(room, _) = spots.first()? else { return None };
        let mut moving = Vec::new();
        let mut others = Vec::new();
        for (index, hotspot) in self.rooms.get(room)?.hotspots.iter().enumerate() {
            match Spot::Hotspot(room, index) {
                spot if spots.contains(&spot) => moving.push((spot, hotspot.rect)),
                _ => others.push(hotspot.rect),
            }
        }
        if !moving.iter().any(|&(_, rect)| others.iter().any(|&other| are_near(rect, other, 0.0))) {
            return None;
        }
        let Rect([left, top, width, height]) = moving.iter().map(|&(_, rect)| rect).reduce(union)?;
        let Rect([new_left, new_top, ..]) = least_crowded(places([width, height]), &others)?;
        for (spot, Rect([x, y, width, height])) in moving {
            self.change(Op::SetRect(spot, Rect([x + new_left - left, y + new_top - top, width, height])));
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tidy_rect_always_fits_and_has_few_digits() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let rect = tidy_rect(Rect(std::array::from_fn(|_| rng.f32() * 1.6 - 0.3)));
            let [left, top, right, bottom] = rect.edges();
            assert!(0.0 <= left && left < right && right <= 1.0 && 0.0 <= top && top < bottom && bottom <= 1.0);
            assert!(rect.0.iter().all(|number| number.to_string().len() <= 5), "{rect:?}");
        }
    }
}
