//! Two rules that turn "take once, use once" into facts that only ever come true.

use super::layer::{Layer, Rewrite, Unspent};
use crate::engine::proof::model::{Lit, Model, Move, ranks};

/// Beyond this many readers, a literal is no single-use key, and checking each spender against each is slow.
const MOST_READERS: usize = 64;

/// The literals that `action` writes and needs the opposite of.
fn flips(action: &Move) -> impl Iterator<Item = Lit> {
    action.writes.iter().copied().filter(|&lit| action.needs.binary_search(&!lit).is_ok())
}

/// A one-shot needn't use up its key if nothing can ask about that key afterwards.
pub(super) fn needless_spending(model: &Model) -> Option<Rewrite> {
    if !model.moves.iter().any(|action| flips(action).nth(1).is_some()) {
        return None;
    }
    let readers = model.readers();
    let writers = model.writers();
    let ranks = ranks(model, |_| true);
    let mut moves = model.moves.clone();
    let mut unspent = Vec::new();
    for action in moves.iter_mut().filter(|action| !action.is_goal()) {
        let is_marker = |lit: &Lit| writers.is_empty((!*lit).index()) && writers.get(lit.index()).len() == 1;
        let Some(marker) = flips(action).filter(is_marker).last() else { continue };
        let rank = ranks[action.to];
        if model.start.holds(marker) && ranks[model.start.place] < rank {
            continue;
        }
        let is_past =
            |reader: usize| ranks[model.moves[reader].from] < rank || model.moves[reader].needs.contains(&!marker);
        // Stable literals are left alone: they may be the markers that this rule relies on.
        let is_needless = |lit: &Lit| {
            // Other spenders count too, or the key's value afterwards wouldn't follow from the marker.
            let asking =
                || readers.get(lit.index()).chain(readers.get((!*lit).index())).chain(writers.get(lit.index()));
            !writers.is_empty((!*lit).index()) && asking().nth(MOST_READERS).is_none() && asking().all(is_past)
        };
        let spent: Vec<Lit> = flips(action).filter(is_needless).collect();
        action.writes.retain(|lit| !spent.contains(lit));
        unspent.extend(spent.into_iter().map(|lit| Unspent { marker, kept: !lit, rank }));
    }
    (!unspent.is_empty()).then(|| Rewrite { moves, layer: Layer { unspent, ranks, ..Layer::default() } })
}

/// A move needn't check that it hasn't been done, if doing it again would change nothing.
pub(super) fn needless_guards(model: &Model) -> Option<Rewrite> {
    let writers = model.writers();
    let mut dropped = Vec::new();
    let mut implications = Vec::new();
    for (index, action) in model.moves.iter().enumerate().filter(|(_, action)| action.stays()) {
        let others = |guard: Lit| action.writes.iter().copied().filter(move |&lit| lit != guard);
        let lasts = |guard: Lit, lit: Lit| {
            let is_stable = writers.is_empty((!lit).index());
            is_stable && writers.get(guard.index()).len() == 1 && (!model.start.holds(guard) || model.start.holds(lit))
        };
        if let Some(guard) = flips(action).filter(|&guard| others(guard).all(|lit| lasts(guard, lit))).last() {
            implications.extend(others(guard).map(|lit| (guard, lit)));
            dropped.push((index, !guard));
        }
    }
    if dropped.is_empty() {
        return None;
    }
    let mut moves = model.moves.clone();
    for (index, guard) in dropped {
        moves[index].needs.retain(|lit| *lit != guard);
    }
    Some(Rewrite { moves, layer: Layer { implications, ..Layer::default() } })
}
