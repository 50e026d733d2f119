//! The last change to files that can be taken back.

use std::sync::Arc;

use super::outcome::{Outbox, Outcome};
use crate::engine::problem::words;
use crate::engine::scene::Scene;
use crate::jobs::undo::{self, Undoable};
use crate::store::disk;
use crate::store::slots::Store;

#[derive(Default)]
pub struct Undoing(Option<Undoable>);

impl Undoing {
    /// The label of the button, while there is something to take back.
    pub fn label(&self) -> Option<&'static str> {
        Some(match self.0.as_ref()? {
            Undoable::Deletion(_) => "Undo the deletion",
            Undoable::Migration(_) => "Undo the migration",
            Undoable::Backdrop { .. } => "Undo the backdrop",
        })
    }

    pub(super) fn remember(&mut self, undoable: Undoable) {
        self.0 = Some(undoable);
    }

    pub(super) fn undo(&mut self, store: Store, scene: Arc<Scene>, out: &mut Outbox) {
        let Some(undoable) = self.0.take() else { return };
        out.run("Couldn't undo all of it", move || {
            undo::undo(&undoable, &store, &scene)?;
            Ok(Outcome::wrote(match undoable {
                Undoable::Deletion(removed) => format!("{} is back.", disk::file_name(&removed.path)),
                Undoable::Migration(files) => {
                    format!("Took back the migration of {}.", words::count(files.len(), "save"))
                }
                Undoable::Backdrop { .. } => "The backdrop is as it was.".to_owned(),
            }))
        });
    }
}
