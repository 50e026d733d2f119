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
            let new_id = entry.action.id().and_then(|(kind, id)| self.get(kind, id));
            match (&mut entry.action, new_id) {
                (Action::Click(id) | Action::Choose(id), Some(new_id)) => *id = new_id.into(),
                (Action::Restore(restore), _) => {
                    let renamed = match last.take() {
                        Some((old, renamed)) if Arc::ptr_eq(&old, restore) => renamed,
                        _ => Arc::new(Restore { state: self.in_snapshot(&restore.state), ..Restore::clone(restore) }),
                    };
                    last = Some((restore.clone(), renamed.clone()));
                    *restore = renamed;
                }
                _ => {}
            }
        }
    }

    fn get(&self, kind: Kind, id: &str) -> Option<&'a str> {
        self.0.get(&(kind, id.into())).copied()
    }
}
