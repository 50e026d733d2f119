//! Keeps the timeline's ids true when things are renamed.

use std::sync::Arc;

use foldhash::HashMap;
use smol_str::SmolStr;

use super::tree::Tree;
use super::{Action, BlockedClick, Restore};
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

    pub fn put_in_tree(&self, tree: &mut Tree) {
        self.put_in(tree.entries.iter_mut().map(|entry| &mut entry.action));
        self.put_in_clicks(tree.blocked.values_mut().flatten());
    }

    pub fn put_in_clicks<'b>(&self, clicks: impl Iterator<Item = &'b mut BlockedClick>) {
        for click in clicks {
            if let Some(new_id) = self.get(Kind::Hotspot, &click.id) {
                click.id = new_id.into();
            }
        }
    }

    pub fn put_in<'b>(&self, actions: impl Iterator<Item = &'b mut Action>) {
        // Loads of one save share their copy, and go on sharing it.
        let mut last: Option<(Arc<Restore>, Arc<Restore>)> = None;
        for action in actions {
            let new_id = action.id().and_then(|(kind, id)| self.get(kind, id));
            match (action, new_id) {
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
