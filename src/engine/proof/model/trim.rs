//! A model without the moves that are never made, and with only one of those that do the same.

use foldhash::fast::RandomState;
use indexmap::IndexMap;

use super::{Lists, Model, Move, Pairs, Path};
use crate::engine::proof::limits::{Budget, Stop};

/// For the points that play reaches, which are the same as in its source.
#[derive(Debug)]
pub struct Trimmed {
    /// The `origin` of each move is its own index.
    pub model: Model,
    pub pairs: Option<Pairs>,
    /// For each move of the source, the one that stands for it.
    pub stand_ins: Vec<Option<usize>>,
    /// For each move, those of the source that it stands for.
    pub twins: Lists,
}

impl Trimmed {
    pub fn new(source: &Model, budget: &Budget) -> Result<Self, Stop> {
        budget.check(source.working_bytes())?;
        let pairs = Pairs::of(source, budget)?;
        let mut distinct: IndexMap<_, &Move, RandomState> = IndexMap::default();
        let mut stand_ins = vec![None; source.moves.len()];
        for (index, action) in source.moves.iter().enumerate() {
            if pairs.as_ref().is_none_or(|pairs| pairs.is_possible[index]) {
                let entry = distinct.entry((action.from, action.to, &action.needs, &action.writes));
                stand_ins[index] = Some(entry.index());
                entry.or_insert(action);
            }
        }
        let twins = || stand_ins.iter().enumerate().filter_map(|(index, &stand_in)| Some((stand_in?, index)));
        let twins = Lists::new(distinct.len(), twins);
        let moves = distinct.into_values().enumerate().map(|(origin, action)| Move { origin, ..action.clone() });
        let model = Model::new(source.places, source.rooms, moves.collect(), source.start.clone());
        Ok(Self { model: model.with_keys(source.keys), pairs, stand_ins, twins })
    }

    /// A path of the source that does the same.
    pub fn in_source(&self, path: &[usize]) -> Path {
        path.iter().filter_map(|&index| self.twins.get(index).next()).collect()
    }
}
