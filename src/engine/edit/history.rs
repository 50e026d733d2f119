//! Undo and redo, also across changes that somebody else made to the file.

use std::collections::{HashSet, VecDeque};

use super::{EditLog, Keep, Spot, merge};
use crate::engine::scene::Draft;
use crate::engine::screenplay::Manuscripts;

const MOST_STEPS: usize = 2000;

/// Drafts share all that an edit didn't touch, so a moment costs little.
#[derive(Clone, Debug)]
pub(super) struct Moment {
    pub draft: Draft,
    pub selection: Spot,
    pub log: EditLog,
    pub manuscripts: Manuscripts,
}

/// The file before and after somebody else changed it.
#[derive(Debug)]
pub(super) struct OutsideChange {
    pub before: Draft,
    pub after: Draft,
    /// The places of the clashes at which the user's own version stands.
    pub overruled: HashSet<String>,
}

#[derive(Debug, Default)]
pub(super) struct UndoHistory {
    done: VecDeque<Remembered>,
    undone: Vec<Remembered>,
    /// A moment gets these when the user comes back to it, so that undo takes back only the user's own edits.
    outside: Vec<OutsideChange>,
}

#[derive(Debug)]
struct Remembered {
    moment: Moment,
    /// How many of the outside changes it has already.
    outside_count: usize,
}

impl Moment {
    pub fn of(draft: Draft) -> Self {
        Self { draft, selection: Spot::Game, log: EditLog::default(), manuscripts: Manuscripts::default() }
    }

    /// Keeps the selection by id.
    pub fn set_draft(&mut self, draft: Draft) {
        let id = self.draft.whole_id_at(self.selection);
        self.selection = self.selection.kind().and_then(|kind| draft.find_spot(kind, &id)).unwrap_or_default();
        self.draft = draft;
    }
}

impl OutsideChange {
    pub fn merged_into(&self, draft: &Draft) -> Draft {
        let choose = |place: &str| if self.overruled.contains(place) { Keep::Ours } else { Keep::Theirs };
        merge(&self.before, draft, &self.after, choose).0
    }
}

impl UndoHistory {
    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Remembers the moment before an edit.
    pub fn push(&mut self, moment: Moment) {
        if self.done.len() == MOST_STEPS {
            self.done.pop_front();
        }
        self.done.push_back(self.remember(moment));
        self.undone.clear();
    }

    pub fn note_outside(&mut self, change: OutsideChange) {
        if self.can_undo() || self.can_redo() {
            self.outside.push(change);
        }
    }

    /// The moment before `now`.
    pub fn undo(&mut self, now: &Moment) -> Option<Moment> {
        let earlier = self.done.pop_back()?;
        self.undone.push(self.remember(now.clone()));
        Some(self.caught_up(earlier))
    }

    /// The moment after `now`.
    pub fn redo(&mut self, now: &Moment) -> Option<Moment> {
        let later = self.undone.pop()?;
        self.done.push_back(self.remember(now.clone()));
        Some(self.caught_up(later))
    }

    fn remember(&self, moment: Moment) -> Remembered {
        Remembered { moment, outside_count: self.outside.len() }
    }

    fn caught_up(&self, Remembered { mut moment, outside_count }: Remembered) -> Moment {
        for change in &self.outside[outside_count..] {
            moment.set_draft(change.merged_into(&moment.draft));
        }
        moment
    }
}
