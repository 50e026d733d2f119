use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::engine::proof::limits::Stop;

/// What has been established so far. Steps and endings go by their place in the order of ids, so this outlives any
/// edit that leaves the logic alone.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Findings {
    /// Whether a new game can be won.
    pub is_winnable: Option<bool>,
    /// The points of no return by step, each with a path that ends in it.
    pub traps: BTreeMap<usize, Evidence>,
    pub has_all_traps: bool,
    /// For each step, whether it can ever be taken.
    pub takeable: Vec<Option<bool>>,
    /// A path to each ending that has been reached.
    pub endings: BTreeMap<usize, Evidence>,
    /// Endings that can be reached, but have no path yet, or one with number keys that may not be needed.
    pub routes_wanted: BTreeSet<usize>,
    /// How many more steps the paths may have between them.
    pub room_for_steps: usize,
    /// What cut the work short.
    pub stop: Option<Stop>,
}

/// What there is to show for something that has been proved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Evidence {
    Path(Arc<[usize]>),
    TooLong,
}

/// What a step of a route takes, with its copies in the report and in whatever shows that.
const BYTES_PER_STEP: usize = 64;

impl Findings {
    pub fn new(steps: usize, memory: usize) -> Self {
        Self { takeable: vec![None; steps], room_for_steps: memory / BYTES_PER_STEP, ..Self::default() }
    }

    /// The path as evidence, if there is still room for it.
    pub fn keep(&mut self, path: &[usize]) -> Evidence {
        let fits = path.len() <= self.room_for_steps;
        self.room_for_steps = self.room_for_steps.saturating_sub(path.len());
        if fits { Evidence::Path(path.into()) } else { Evidence::TooLong }
    }

    pub fn open_steps(&self) -> impl Iterator<Item = usize> {
        self.takeable.iter().enumerate().filter(|(_, known)| known.is_none()).map(|(step, _)| step)
    }

    pub fn has_open_steps(&self) -> bool {
        self.takeable.contains(&None)
    }

    /// Whether more work could add nothing.
    pub fn is_settled(&self) -> bool {
        self.is_winnable.is_some() && self.has_all_traps && !self.has_open_steps() && self.routes_wanted.is_empty()
    }
}
