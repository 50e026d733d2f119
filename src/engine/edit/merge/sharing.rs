//! Lets two drafts share their equal parts, so that comparing them is quick.

use std::collections::HashMap;
use std::sync::Arc;

use smol_str::SmolStr;

use crate::engine::scene::Draft;

impl Draft {
    /// Makes a draft that was just read share each part that `other` has too.
    pub(in crate::engine::edit) fn share_with(&mut self, other: &Self) {
        share_entries(&mut self.rooms, &other.rooms, |room| &room.id);
        share_entries(&mut self.dialogues, &other.dialogues, |dialogue| &dialogue.id);
        share(&mut self.items, &other.items);
        share(&mut self.flags, &other.flags);
        share(&mut self.endings, &other.endings);
    }
}

fn share<T: Eq>(ours: &mut Arc<T>, other: &Arc<T>) {
    if ours == other {
        *ours = other.clone();
    }
}

fn share_entries<T: Eq>(ours: &mut Arc<Vec<Arc<T>>>, others: &Arc<Vec<Arc<T>>>, id: fn(&T) -> &SmolStr) {
    let by_id: HashMap<&SmolStr, &Arc<T>> = others.iter().map(|other| (id(other), other)).collect();
    for entry in Arc::make_mut(ours) {
        if let Some(other) = by_id.get(id(entry)) {
            share(entry, other);
        }
    }
    share(ours, others);
}
