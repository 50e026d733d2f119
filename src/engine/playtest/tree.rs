//! Every entry that was ever played, with its branches.

use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};

use super::{Action, BlockedClick, Entry};

/// The first new game. It is nobody's child or sibling, so in those links its number means "none".
pub(super) const ROOT: u32 = 0;

/// Entries are numbered in the order in which they were added.
#[derive(Clone, Debug)]
pub(super) struct Tree {
    pub entries: Vec<Entry>,
    /// By the entry after which they were tried.
    pub blocked: BTreeMap<u32, Vec<BlockedClick>>,
}

impl Tree {
    pub fn new() -> Self {
        Self { entries: vec![Entry::new(Action::New, ROOT, None)], blocked: BTreeMap::new() }
    }

    pub fn has(&self, entry: u32) -> bool {
        (entry as usize) < self.entries.len()
    }

    pub fn add(&mut self, parent: u32, action: Action, seconds: u32) -> u32 {
        let entry = self.entries.len() as u32;
        let clock = if action == Action::New { 0 } else { self[parent].clock.saturating_add(seconds) };
        self.entries.push(Entry { clock, ..Entry::new(action, parent, Some(&self[parent])) });
        self[parent].newest_child = entry;
        self.choose(entry);
        entry
    }

    /// The newest first.
    pub fn children(&self, parent: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(linked(self[parent].newest_child), move |&entry| linked(self[entry].sibling))
    }

    /// The child that was played or visited last.
    pub fn chosen_child(&self, parent: u32) -> Option<u32> {
        linked(self[parent].child)
    }

    /// Makes the entry its parent's [chosen child](Self::chosen_child).
    pub fn choose(&mut self, entry: u32) {
        if entry != ROOT {
            let parent = self[entry].parent;
            self[parent].child = entry;
        }
    }

    /// Chooses each entry on the way to this one, and returns its position.
    pub fn choose_way_to(&mut self, mut entry: u32) -> usize {
        let mut position = 0;
        while entry != ROOT {
            self.choose(entry);
            entry = self[entry].parent;
            position += 1;
        }
        position
    }
}

fn linked(entry: u32) -> Option<u32> {
    (entry != ROOT).then_some(entry)
}

impl Index<u32> for Tree {
    type Output = Entry;

    fn index(&self, entry: u32) -> &Entry {
        &self.entries[entry as usize]
    }
}

impl IndexMut<u32> for Tree {
    fn index_mut(&mut self, entry: u32) -> &mut Entry {
        &mut self.entries[entry as usize]
    }
}
