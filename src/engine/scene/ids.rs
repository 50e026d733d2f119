use std::ops::Range;

use indexmap::{Equivalent, IndexSet};
use smol_str::SmolStr;

/// The ids of one kind of thing, in the order declared, grouped by owner. Top-level kinds have the one owner 0.
#[derive(Debug, Default)]
pub(super) struct IdTable {
    ids: IndexSet<(u32, SmolStr), foldhash::fast::RandomState>,
    group_starts: Vec<u32>,
}

/// A key that borrows its id. It hashes like the stored pair.
#[derive(Hash)]
struct Lookup<'a>(u32, &'a str);

impl Equivalent<(u32, SmolStr)> for Lookup<'_> {
    fn equivalent(&self, (owner, id): &(u32, SmolStr)) -> bool {
        self.0 == *owner && self.1 == id
    }
}

impl IdTable {
    pub fn reserve(&mut self, ids: usize) {
        self.ids.reserve(ids);
    }

    /// Starts the ids of the next owner, and returns its number.
    pub fn open_group(&mut self) -> usize {
        self.group_starts.push(self.ids.len() as u32);
        self.group_starts.len() - 1
    }

    /// False if the owner already has that id.
    pub fn insert(&mut self, owner: usize, id: &SmolStr) -> bool {
        self.ids.insert((owner as u32, id.clone()))
    }

    pub fn len(&self) -> usize {
        self.ids.len()
    }

    pub fn find(&self, owner: usize, id: &str) -> Option<usize> {
        self.ids.get_index_of(&Lookup(owner as u32, id))
    }

    pub fn id(&self, index: usize) -> &SmolStr {
        &self.ids[index].1
    }

    pub fn owner(&self, index: usize) -> usize {
        self.ids[index].0 as usize
    }

    pub fn group(&self, owner: usize) -> Range<usize> {
        let end = self.group_starts.get(owner + 1).map_or(self.ids.len(), |&start| start as usize);
        self.group_starts[owner] as usize..end
    }

    /// The owner's id that `id` is most likely a misspelling of.
    pub fn nearest(&self, owner: usize, id: &str) -> Option<&SmolStr> {
        nearest_id(id, self.group(owner).map(|index| self.id(index)))
    }
}

/// The known id that `id` is most likely a misspelling of.
pub fn nearest_id<'a>(id: &str, known: impl Iterator<Item = &'a SmolStr>) -> Option<&'a SmolStr> {
    const LONGEST: usize = 64;
    const MOST_EDITS: usize = 2;
    const BYTES_PER_EDIT: usize = 3;
    if id.len() > LONGEST {
        return None;
    }
    let most_edits = (id.len() / BYTES_PER_EDIT).min(MOST_EDITS);
    let lowercase = id.to_lowercase();
    known
        .filter(|known| known.len().abs_diff(id.len()) <= most_edits)
        .map(|known| (strsim::osa_distance(known, &lowercase), known))
        .filter(|&(edits, _)| edits <= most_edits)
        .min()
        .map(|(_, known)| known)
}
