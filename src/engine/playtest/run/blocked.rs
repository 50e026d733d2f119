//! Clicks that were tried in vain. They change nothing, so they hang on an entry and are no steps of their own.

use super::{Run, next_version};
use crate::engine::playtest::{BlockedClick, Record};
use crate::engine::scene::HotspotIx;

impl Run {
    /// Notes that the hotspot was clicked here, and was blocked.
    pub fn note_blocked(&mut self, hotspot: HotspotIx) {
        let mut clicks = self.blocked_at(self.position).to_vec();
        BlockedClick::count(&mut clicks, &self.scene.whole_id(hotspot));
        self.set_blocked(self.line[self.position], clicks);
    }

    /// What was tried in vain after this position's step.
    pub fn blocked_at(&self, position: usize) -> &[BlockedClick] {
        self.tree.blocked.get(&self.line[position]).map_or(&[], Vec::as_slice)
    }

    /// The positions of the current branch that have blocked clicks, in order.
    pub fn blocked_positions(&self) -> impl Iterator<Item = usize> {
        // An entry is younger than its parent, so the line is sorted.
        self.tree.blocked.keys().filter_map(|entry| self.line.binary_search(entry).ok())
    }

    pub(super) fn set_blocked(&mut self, entry: u32, clicks: Vec<BlockedClick>) {
        if !self.tree[entry].is_secret {
            self.log(Record::Blocked(entry, clicks.clone()));
        }
        self.tree.blocked.insert(entry, clicks);
        self.version = next_version();
    }
}
