//! Takes in what somebody else has changed in the file.

use std::collections::HashSet;

use super::{Editor, SceneText};
use crate::engine::edit::history::OutsideChange;
use crate::engine::edit::{Keep, merge};

impl Editor {
    /// The file has changed. Unsaved edits are merged with it, unless they [clash](Self::clashes).
    pub fn take_in(&mut self, mut newer: SceneText) {
        newer.draft.share_with(&self.source.draft);
        self.merge_or_ask(newer);
    }

    /// Merges with one choice for each clash. The user's own version stands where there is none.
    pub fn settle(&mut self, choices: &[Keep]) {
        let Some((newer, asked)) = self.clashing.take() else { return };
        // A gesture may have added clashes that nobody was asked about.
        let (_, clashes) = merge(&self.source.draft, &self.now.draft, &newer.draft, |_| Keep::Ours);
        let mut overruled: HashSet<String> = clashes.into_iter().map(|clash| clash.place).collect();
        for (clash, choice) in asked.iter().zip(choices) {
            if *choice == Keep::Theirs {
                overruled.remove(&clash.place);
            }
        }
        self.accept(newer, overruled);
    }

    fn merge_or_ask(&mut self, newer: SceneText) {
        let (_, clashes) = merge(&self.source.draft, &self.now.draft, &newer.draft, |_| Keep::Ours);
        if clashes.is_empty() {
            self.clashing = None;
            self.accept(newer, HashSet::new());
        } else {
            self.clashing = Some((newer, clashes));
        }
    }

    /// Takes somebody else's changes, but for the clashes that the user has `overruled`.
    fn accept(&mut self, newer: SceneText, overruled: HashSet<String>) {
        let change = OutsideChange { before: self.source.draft.clone(), after: newer.draft.clone(), overruled };
        self.set_source(newer);
        if change.before == change.after {
            return;
        }
        let mut next = self.now.clone();
        next.set_draft(change.merged_into(&self.now.draft));
        self.history.note_outside(change);
        self.move_to(next);
    }

    /// The clashes were found for another draft.
    pub(super) fn merge_again(&mut self) {
        if let Some((newer, _)) = self.clashing.take() {
            self.merge_or_ask(newer);
        }
    }
}
