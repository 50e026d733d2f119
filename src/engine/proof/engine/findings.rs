use std::collections::{BTreeMap, BTreeSet};

use crate::engine::proof::limits::Stop;
use crate::engine::proof::model::Path;

/// What has been established so far. Steps and endings go by their place in the order of ids, so this outlives any
/// edit that leaves the logic alone.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Findings {
    /// Whether a new game can be won.
    pub is_winnable: Option<bool>,
    /// The points of no return by step, each with a path that ends in it.
    pub traps: BTreeMap<usize, Path>,
    pub has_all_traps: bool,
    /// For each step, whether it can ever be taken.
    pub takeable: Vec<Option<bool>>,
    /// A path to each ending that has been reached.
    pub endings: BTreeMap<usize, Path>,
    /// The endings whose path uses number keys, while it is open whether a pointer can get there too.
    pub reached_by_keys: BTreeSet<usize>,
    /// What cut the work short.
    pub stop: Option<Stop>,
}

impl Findings {
    pub fn open_steps(&self) -> impl Iterator<Item = usize> {
        self.takeable.iter().enumerate().filter(|(_, known)| known.is_none()).map(|(step, _)| step)
    }

    pub fn is_complete(&self) -> bool {
        self.is_winnable.is_some()
            && self.has_all_traps
            && self.open_steps().next().is_none()
            && self.reached_by_keys.is_empty()
    }
}
