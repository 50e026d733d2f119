//! Puts a tester's play on the timeline.

use super::Run;
use crate::engine::playtest::tree::ROOT;
use crate::engine::playtest::{Branch, Moment, Record};

impl Run {
    /// Makes `branch` the current one, with the steps that don't play too, and goes as near to one of its moments as
    /// can be played. It starts after the first new game, so each moment's position is one more than its index.
    pub fn show_branch(&mut self, branch: &Branch, moment: usize) {
        let mut last = ROOT;
        for moment in &branch.moments {
            last = self.graft(last, moment);
        }
        self.tree.choose_way_to(last);
        self.follow(0, ROOT);
        self.go_back_from(Branch::position_of(moment).min(self.length() - 1));
    }

    /// Returns the moment's entry, which is already there if the branch was shown before.
    fn graft(&mut self, parent: u32, moment: &Moment) -> u32 {
        let known = self.tree.children(parent).find(|&child| self.tree[child].action == moment.action);
        let entry = known.unwrap_or_else(|| self.tree.add(parent, moment.action.clone(), moment.seconds_before));
        if known.is_none() {
            self.tree[entry].step = moment.action.step(&self.scene);
            self.log(Record::Add(parent, moment.action.clone(), moment.seconds_before));
        }
        // The designer may have rewritten the bookmark since.
        if let Some(bookmark) = moment.bookmark()
            && self.tree[entry].note.as_deref().is_none_or(|note| note != bookmark && bookmark.starts_with(note))
        {
            self.tree[entry].note = Some(bookmark.as_str().into());
            self.log(Record::Note(entry, Some(bookmark.into())));
        }
        if !moment.blocked.is_empty() && self.tree.blocked.get(&entry) != Some(&moment.blocked) {
            self.set_blocked(entry, moment.blocked.clone());
        }
        entry
    }
}
