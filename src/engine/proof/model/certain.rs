use std::collections::VecDeque;

use super::{Lit, Lits, Model};

/// What is tracked for one place. Knowing less is always safe.
const MOST_CERTAIN: usize = 48;

/// For each place that moves lead to, which of the `tracked` literals hold however it is reached.
pub fn certain_at(model: &Model, is_tracked: impl Fn(Lit) -> bool) -> Vec<Option<Lits>> {
    let mut certain: Vec<Option<Lits>> = vec![None; model.places];
    certain[model.start.place] = Some(model.start.lits().filter(|&lit| is_tracked(lit)).take(MOST_CERTAIN).collect());
    let mut open = VecDeque::from([model.start.place]);
    while let Some(place) = open.pop_front() {
        for (_, action) in model.leaving(place).filter(|(_, action)| !action.is_goal()) {
            let inherited = certain[place].clone().unwrap_or_default();
            let learnt =
                action.needs.iter().chain(&action.writes).filter(|&&lit| is_tracked(lit) && !inherited.contains(&lit));
            let lasting = learnt.chain(&inherited).copied().filter(|&lit| !action.writes.contains(&!lit));
            let arriving: Lits = lasting.take(MOST_CERTAIN).collect();
            match &mut certain[action.to] {
                Some(known) if known.iter().all(|lit| arriving.contains(lit)) => continue,
                Some(known) => known.retain(|lit| arriving.contains(lit)),
                unknown => *unknown = Some(arriving),
            }
            open.push_back(action.to);
        }
    }
    certain
}
