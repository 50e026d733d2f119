use super::layer::{Layer, Rewrite};
use crate::engine::proof::model::{Model, Move, OUT, ranks};

/// Makes one place of those that free moves join both ways.
pub(super) fn free_passages(model: &Model) -> Option<Rewrite> {
    let is_free = |action: &Move| action.needs.is_empty() && action.writes.is_empty() && !action.is_goal();
    if !model.moves.iter().any(is_free) {
        return None;
    }
    // The lowest place stands for its group, so a group with a room in it is a room.
    let mut lowest = vec![OUT; model.places];
    let mut stand_in = |(place, rank): (usize, usize)| {
        lowest[rank] = lowest[rank].min(place);
        lowest[rank]
    };
    let places: Vec<usize> = ranks(model, is_free).into_iter().enumerate().map(&mut stand_in).collect();
    let has_merged = places.iter().enumerate().any(|(place, &group)| place != group);
    has_merged.then(|| Rewrite { moves: model.moves.clone(), layer: Layer { places, ..Layer::default() } })
}
