//! Keeps the timeline's ids true when things are renamed.

use std::sync::Arc;

use foldhash::HashMap;
use smol_str::SmolStr;

use super::{Action, Entry, Restore};
use crate::engine::save::Snapshot;
use crate::engine::scene::Kind;

/// A kind, and a thing's whole id before and after.
pub type NewId = (Kind, SmolStr, SmolStr);

pub(super) struct NewIds<'a>(HashMap<(Kind, SmolStr), &'a str>);

impl<'a> NewIds<'a> {
    pub fn new(ids: impl IntoIterator<Item = &'a NewId>) -> Self {
        Self(ids.into_iter().map(|(kind, old, new)| ((*kind, old.clone()), new.as_str())).collect())
    }

    pub fn in_snapshot(&self, snapshot: &Snapshot) -> Snapshot {
        snapshot.renamed(|kind, id| self.get(kind, id))
    }

    pub fn put_in(&self, entries: &mut [Entry]) {
        // Loads of one save share their copy, and go on sharing it.
        let mut last: Option<(Arc<Restore>, Arc<Restore>)> = None;
        for entry in entries {
            let new = entry.action.id().and_then(|(kind, id)| self.get(kind, id));
            match (&mut entry.action, new) {
                (Action::Click(id) | Action::Choose(id), Some(new)) => *id = new.into(),
                (Action::Restore(restore), _) => {
                    let rename = || Restore { state: self.in_snapshot(&restore.state), ..Restore::clone(restore) };
                    let known = last.take().filter(|(old, _)| Arc::ptr_eq(old, restore));
                    let (_, new) = last.insert(known.unwrap_or_else(|| (restore.clone(), rename().into())));
                    *restore = new.clone();
                }
                _ => {}
            }
        }
    }

    fn get(&self, kind: Kind, id: &str) -> Option<&'a str> {
        self.0.get(&(kind, id.into())).copied()
    }
}
