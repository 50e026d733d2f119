use foldhash::HashSet;

use super::layer::{Layer, Rewrite};
use crate::engine::proof::limits::Budget;
use crate::engine::proof::model::{Lit, Model, Move, OUT, Place, WORKING_COPIES, certain_at};

/// Makes one place of the two sides of a door that opens for good and can be freely left again.
///
/// Whoever is behind such a door has opened it, so the far side can be visited exactly when the lock's literals hold.
/// Its moves are made from the near side instead, and need those literals too.
pub(super) fn doors_that_stay_open(model: &Model, budget: &Budget) -> Option<Rewrite> {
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
    if behind.iter().all(Option::is_none) {
        return None;
    }

    // No point of play is at an unreached place, and nothing that was worked out here would hold for it.
    let mut places = vec![OUT; model.places];
    let mut moves = Vec::new();
    let mut bytes = 0;
    for place in (0..model.places).filter(|&place| certain[place].is_some()) {
        places[place] = place;
        let mut locks = Vec::new();
        while let Some(door) = behind[places[place]] {
            locks.extend(&door.needs);
            places[place] = door.from;
        }
        for (_, action) in model.leaving(place) {
            let mut action = action.clone();
            action.needs.extend_from_slice(&locks);
            bytes += action.bytes();
            moves.extend(action.tidied());
        }
        // Behind a long chain of doors, every move needs a long list of locks.
        if !locks.is_empty() {
            budget.check(WORKING_COPIES * bytes).ok()?;
        }
    }
    moves.sort_unstable_by_key(Move::name);
    let certain_at = certain.into_iter().map(Option::unwrap_or_default).collect();
    Some(Rewrite { moves, layer: Layer { places, certain_at, ..Layer::default() } })
}
