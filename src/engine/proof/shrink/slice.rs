use foldhash::HashMap;

use super::layer::{Layer, Rewrite};
use crate::engine::proof::model::{Lists, Model, Move, Place};

/// Keeps only what the goals depend on: the moves that lead somewhere or write what a kept move needs.
///
/// A node where nothing relevant can happen before the player is back in its room is folded into that room. Then the
/// way into it leads nowhere, so its conditions aren't relevant either: that is what removes most small talk.
pub(super) fn irrelevant_moves(model: &Model) -> Option<Rewrite> {
    let exit = |place: Place| {
        let exits = model.leaving(place).filter(|(_, action)| action.needs.is_empty() && action.to < model.rooms);
        exits.min_by_key(|(_, action)| action.writes.len()).map(|(index, _)| (place, index))
    };
    let exits: HashMap<Place, usize> = (model.rooms..model.places).filter_map(exit).collect();
    let mut places: Vec<Place> = (0..model.places).collect();
    for (&node, &exit) in &exits {
        places[node] = model.moves[exit].to;
    }

    let writers = model.group_moves(model.vars(), |action| action.writes.iter().map(|lit| lit.var()));
    let kept = vec![false; model.moves.len()];
    let relevant = vec![false; model.vars()];
    let mut slice = Slice { model, writers: &writers, places, kept, relevant, open: Vec::new() };
    for index in 0..model.moves.len() {
        slice.keep_if_it_leads_on(index);
    }
    while let Some(index) = slice.open.pop() {
        slice.follow(&model.moves[index]);
    }

    let Slice { places, kept, relevant, .. } = slice;
    let is_whole = |action: &Move| action.writes.iter().all(|lit| relevant[lit.var()]);
    let exits: HashMap<Place, usize> = exits.into_iter().filter(|&(node, _)| places[node] != node).collect();
    if exits.is_empty() && !kept.contains(&false) && model.moves.iter().all(is_whole) {
        return None;
    }
    let mut moves: Vec<Move> =
        model.moves.iter().zip(kept).filter(|(_, kept)| *kept).map(|(action, _)| action.clone()).collect();
    for action in &mut moves {
        action.writes.retain(|lit| relevant[lit.var()]);
    }
    Some(Rewrite { moves, layer: Layer { places, exits, ..Layer::default() } })
}

struct Slice<'a> {
    model: &'a Model,
    writers: &'a Lists,
    /// Every node starts folded into its room, and is unfolded when that proves wrong.
    places: Vec<Place>,
    kept: Vec<bool>,
    relevant: Vec<bool>,
    /// Kept moves whose consequences are still to be drawn.
    open: Vec<usize>,
}

impl Slice<'_> {
    fn keep(&mut self, index: usize) {
        if !self.kept[index] {
            self.kept[index] = true;
            self.open.push(index);
        }
    }

    fn keep_if_it_leads_on(&mut self, index: usize) {
        let action = &self.model.moves[index];
        if action.is_goal() || self.places[action.from] != self.places[action.to] {
            self.keep(index);
        }
    }

    /// Keeps what a kept move depends on: the writers of what it needs, and the ways into and out of its node.
    fn follow(&mut self, action: &Move) {
        for lit in &action.needs {
            if !self.relevant[lit.var()] {
                self.relevant[lit.var()] = true;
                for writer in self.writers.get(lit.var()) {
                    self.keep(writer);
                }
            }
        }
        let is_folded = self.places[action.from] != action.from;
        if is_folded {
            self.places[action.from] = action.from;
            for (index, _) in self.model.leaving(action.from).chain(self.model.entering(action.from)) {
                self.keep_if_it_leads_on(index);
            }
        }
    }
}
