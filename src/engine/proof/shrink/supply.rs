use foldhash::HashMap;

use super::layer::{Layer, Rewrite};
use crate::engine::proof::limits::Budget;
use crate::engine::proof::model::{Lit, Lits, Model, Move, Relaxation};

/// A literal that would stand for more conditions than this stays as it is.
const MOST_CONDITIONS: usize = 32;
/// Comparing each of more writers than this with all the others can take long.
const MANY_WRITERS: usize = 64;

/// Replaces a literal by the conditions for getting it, where it can be fetched on the spot whenever it is wanted.
///
/// That takes a supplier that does nothing else, at the place where all its readers are, whose own conditions are
/// stable and are shared by every other way of getting it. Chains of pickups and trades collapse this way.
pub(super) fn facts_on_demand(model: &Model, budget: &Budget) -> Option<Rewrite> {
    let readers = model.readers();
    let writers = model.writers();
    let supplies = |action: &Move, lit: Lit| {
        let has_same_conditions =
            |writer: usize| action.needs.iter().all(|need| model.moves[writer].needs.contains(need));
        action.stays()
            && readers.is_empty((!lit).index())
            && action.needs.iter().all(|&need| writers.is_empty((!need).index()))
            && (!model.start.holds(lit) || model.start.holds_all(&action.needs))
            && readers.get(lit.index()).all(|reader| model.moves[reader].from == action.from)
            && writers.get(lit.index()).all(has_same_conditions)
    };

    let mut layer = Layer::default();
    let mut stands_for: HashMap<usize, Lits> = HashMap::default();
    // A supplier's conditions come within reach before it does, so in this order they are settled first.
    let mut is_settled = vec![false; model.vars()];
    for index in Relaxation::new(model).all_from(&model.start).moves {
        let action = &model.moves[index];
        let &[lit] = &*action.writes else { continue };
        if writers.get(lit.index()).len() > MANY_WRITERS {
            budget.check(0).ok()?;
        }
        if is_settled[lit.var()] || !supplies(action, lit) {
            continue;
        }
        let conditions = expand(&action.needs, &stands_for);
        if conditions.len() <= MOST_CONDITIONS {
            for settled in action.needs.iter().chain([&lit]) {
                is_settled[settled.var()] = true;
            }
            layer.implications.extend(action.needs.iter().map(|&need| (lit, need)));
            layer.suppliers.insert(lit, index);
            stands_for.insert(lit.var(), conditions);
        }
    }
    let rewrite = |action: &Move| {
        let writes = action.writes.iter().copied().filter(|lit| !stands_for.contains_key(&lit.var())).collect();
        Move { needs: expand(&action.needs, &stands_for), writes, ..*action }.tidied()
    };
    (!stands_for.is_empty()).then(|| Rewrite { moves: model.moves.iter().filter_map(rewrite).collect(), layer })
}

fn expand(needs: &[Lit], stands_for: &HashMap<usize, Lits>) -> Lits {
    let conditions = |lit| stands_for.get(&Lit::var(lit)).cloned().unwrap_or_else(|| Lits::from_slice(&[lit]));
    let mut expanded: Lits = needs.iter().copied().flat_map(conditions).collect();
    expanded.sort_unstable();
    expanded.dedup();
    expanded
}
