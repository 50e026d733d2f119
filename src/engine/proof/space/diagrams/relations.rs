//! Moves in terms of levels. Those that do the same at a level share that part, so the thirty moves that add a coin to a
//! purse of thirty values cost what one does.

use foldhash::fast::RandomState;
use indexmap::IndexSet;

use super::levels::Levels;
use crate::engine::proof::limits::{Budget, Stop};
use crate::engine::proof::model::Model;

/// What a move does at one level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Touch {
    pub level: usize,
    changes: usize,
}

/// Some moves from one level down, by its number in [`Relations`].
pub type Relation = u32;
/// Changes nothing, and asks for nothing.
pub const SAME: Relation = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Forward,
    Backward,
}

/// The highest level that a relation touches.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Head {
    pub level: usize,
    /// In the order of `from`.
    pub arcs: Vec<Arc>,
    /// The moves that leave this level alone.
    pub others: Option<Relation>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Arc {
    pub from: u32,
    pub to: u32,
    pub below: Relation,
}

pub struct Relations {
    /// For each move, from the top.
    pub touches: Vec<Vec<Touch>>,
    changes: IndexSet<Vec<(usize, usize)>, RandomState>,
    heads: IndexSet<Head, RandomState>,
    pub bytes: usize,
}

impl Head {
    pub fn arcs_from(&self, value: usize) -> impl Iterator<Item = &Arc> {
        let first = self.arcs.partition_point(|arc| (arc.from as usize) < value);
        self.arcs[first..].iter().take_while(move |arc| arc.from as usize == value)
    }
}

impl Relations {
    pub fn new(model: &Model, levels: &Levels, budget: &Budget) -> Result<Self, Stop> {
        const MOVES_BETWEEN_CHECKS: usize = 64;
        let same = Head { level: usize::MAX, arcs: Vec::new(), others: None };
        let heads = IndexSet::from_iter([same]);
        let mut relations = Self { touches: Vec::new(), changes: IndexSet::default(), heads, bytes: 0 };
        for (index, action) in model.moves.iter().enumerate() {
            let mut touches = Vec::new();
            for (level, _) in levels.tie_of(action) {
                let changes = levels.all[level].changes(action);
                let is_idle = changes.len() == levels.all[level].width() && changes.iter().all(|(from, to)| from == to);
                if !is_idle {
                    relations.bytes += size_of::<Touch>() + size_of_val(&*changes);
                    touches.push(Touch { level, changes: relations.changes.insert_full(changes).0 });
                }
            }
            relations.touches.push(touches);
            if index.is_multiple_of(MOVES_BETWEEN_CHECKS) {
                budget.check(relations.bytes)?;
            }
        }
        Ok(relations)
    }

    pub fn head(&self, relation: Relation) -> &Head {
        &self.heads[relation as usize]
    }

    /// What a relation does at a level that isn't below its head: its arcs, and what goes on below at every value.
    pub fn at(&self, relation: Relation, level: usize) -> (&[Arc], Option<Relation>) {
        let head = self.head(relation);
        if head.level == level { (&head.arcs, head.others) } else { (&[], Some(relation)) }
    }

    /// Each value that the touch allows, with the value that it leaves.
    pub fn changes(&self, touch: Touch) -> &[(usize, usize)] {
        &self.changes[touch.changes]
    }

    /// `None` if there are no moves.
    pub fn of(&mut self, moves: impl Iterator<Item = usize>, way: Way) -> Option<Relation> {
        let mut tails: Vec<Vec<Touch>> = moves.map(|index| self.touches[index].clone()).collect();
        // A tail without touches counts as the lowest.
        tails.sort_unstable_by(|a, b| a.iter().chain([&LOWEST]).cmp(b.iter().chain([&LOWEST])));
        self.of_tails(&tails, 0, way)
    }

    /// The `tails` are sorted, and agree in their first `depth` touches.
    fn of_tails(&mut self, tails: &[Vec<Touch>], depth: usize, way: Way) -> Option<Relation> {
        let level_of = |tail: &Vec<Touch>| tail.get(depth).map(|touch| touch.level);
        let mut relation = None;
        for at_level in tails.chunk_by(|a, b| level_of(a) == level_of(b)).rev() {
            let Some(level) = level_of(&at_level[0]) else {
                relation = Some(SAME);
                continue;
            };
            let mut arcs = Vec::new();
            for alike in at_level.chunk_by(|a, b| a[depth] == b[depth]) {
                let below = self.of_tails(alike, depth + 1, way)?;
                arcs.extend(self.changes(alike[0][depth]).iter().map(|&(before, after)| match way {
                    Way::Forward => Arc { from: before as u32, to: after as u32, below },
                    Way::Backward => Arc { from: after as u32, to: before as u32, below },
                }));
            }
            arcs.sort_unstable();
            arcs.dedup();
            let bytes = size_of::<Head>() + size_of_val(&*arcs);
            let (number, is_new) = self.heads.insert_full(Head { level, arcs, others: relation });
            self.bytes += if is_new { bytes } else { 0 };
            relation = Some(number as Relation);
        }
        relation
    }
}

const LOWEST: Touch = Touch { level: usize::MAX, changes: 0 };
