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
    let mut places = Vec::with_capacity(model.places);
    for (place, rank) in ranks(model, is_free).into_iter().enumerate() {
        lowest[rank] = lowest[rank].min(place);
        places.push(lowest[rank]);
    }
    let has_merged = places.iter().enumerate().any(|(place, &group)| place != group);
    has_merged.then(|| Rewrite { moves: model.moves.clone(), layer: Layer { places, ..Layer::default() } })
}
