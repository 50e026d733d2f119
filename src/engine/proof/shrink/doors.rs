use foldhash::HashSet;

use super::layer::{Layer, Rewrite};
use crate::engine::proof::model::{Lit, Model, Move, OUT, Place, certain_at};

/// Makes one place of the two sides of a door that opens for good and can be freely left again.
///
/// Whoever is behind such a door has opened it, so the far side can be visited exactly when the lock's literals hold.
/// Its moves are made from the near side instead, and need those literals too.
pub(super) fn doors_that_stay_open(model: &Model) -> Option<Rewrite> {
    let writers = model.writers();
    let is_free = |action: &&Move| action.needs.is_empty() && action.writes.is_empty();
    let ways_back: HashSet<(Place, Place)> =
        model.moves.iter().filter(is_free).map(|action| (action.to, action.from)).collect();
    let is_door = |action: &&Move| {
        let stays_open = action.needs.iter().all(|&lit| writers.is_empty((!lit).index()));
        action.writes.is_empty() && stays_open && ways_back.contains(&(action.from, action.to))
    };
    let doors: Vec<&Move> = model.moves.iter().filter(is_door).collect();
    if doors.is_empty() {
        return None;
    }
    let locks: HashSet<Lit> = doors.iter().flat_map(|door| door.needs.iter().copied()).collect();
    let certain = certain_at(model, |lit| locks.contains(&lit));

    // A forest, each of whose places lies behind its parent.
    let mut behind: Vec<Option<&Move>> = vec![None; model.places];
    let mut joined = petgraph::unionfind::UnionFind::<usize>::new(model.places);
    for door in doors {
        let was_opened =
            certain[door.to].as_ref().is_some_and(|certain| door.needs.iter().all(|lit| certain.contains(lit)));
        if was_opened && behind[door.to].is_none() && joined.union(door.from, door.to) {
            behind[door.to] = Some(door);
        }
    }
    let doors_to = |place: Place| std::iter::successors(behind[place], |door| behind[door.from]);
    let places: Vec<Place> =
        (0..model.places).map(|place| doors_to(place).last().map_or(place, |door| door.from)).collect();
    let visit = |action: &Move| {
        let mut action = action.clone();
        action.needs.extend(doors_to(action.from).flat_map(|door| door.needs.iter().copied()));
        action.tidied()
    };
    behind.iter().any(Option::is_some).then(|| {
        let moves = model.moves.iter().filter(|action| certain[action.from].is_some()).filter_map(visit).collect();
        // No point of play is at an unreached place, and nothing that was worked out here would hold for it.
        let places =
            places.iter().zip(&certain).map(|(&root, known)| if known.is_some() { root } else { OUT }).collect();
        let certain_at = certain.into_iter().map(Option::unwrap_or_default).collect();
        Rewrite { moves, layer: Layer { places, certain_at, ..Layer::default() } }
    })
}
