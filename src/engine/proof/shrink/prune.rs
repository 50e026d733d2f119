use super::layer::{Layer, Rewrite};
use crate::engine::proof::model::{Fact, Lit, Model, OUT, Relaxation};

/// Drops the moves that even the relaxed game can't take, and the variables that then never change.
pub(super) fn unreachable_moves(model: &Model) -> Option<Rewrite> {
    let mut relaxed = Relaxation::new(model).all_from(&model.start);
    relaxed.moves.sort_unstable();
    let is_constant = |lit: &Lit| !relaxed.reaches(Fact::Holds(*lit)) || !relaxed.reaches(Fact::Holds(!*lit));
    let used = model.moves.iter().flat_map(|action| action.needs.iter().chain(&action.writes));
    let at_start = |lit: &Lit| Lit::new(lit.var(), model.start.bits[lit.var()]);
    let mut constants: Vec<Lit> = used.filter(|lit| is_constant(lit)).map(at_start).collect();
    if constants.is_empty() && relaxed.moves.len() == model.moves.len() {
        return None;
    }
    constants.sort_unstable();
    constants.dedup();

    let mut moves: Vec<_> = relaxed.moves.iter().map(|&index| model.moves[index].clone()).collect();
    for action in &mut moves {
        action.needs.retain(|lit| !is_constant(lit));
        action.writes.retain(|lit| !is_constant(lit));
    }
    let places = (0..model.places).map(|place| if relaxed.reaches(Fact::At(place)) { place } else { OUT }).collect();
    Some(Rewrite { moves, layer: Layer { places, constants, ..Layer::default() } })
}
