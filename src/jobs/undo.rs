//! Taking back a change to files. A file that has changed since is left alone.

use std::path::PathBuf;

use super::migrate::{self, Written};
use crate::engine::problem::Problems;
use crate::engine::scene::Scene;
use crate::store::disk;
use crate::store::slots::{Removed, Store};

#[derive(Debug)]
pub enum Undoable {
    Deletion(Removed),
    Migration(Vec<Written>),
    /// The file, and the picture that it held before.
    Backdrop {
        path: PathBuf,
        before: Option<Vec<u8>>,
    },
}

pub fn undo(undoable: &Undoable, store: &Store, scene: &Scene) -> Result<(), Problems> {
    match undoable {
        Undoable::Deletion(removed) => Ok(store.undelete(removed)?),
        Undoable::Backdrop { path, before: Some(png) } => Ok(disk::write(path, png)?),
        Undoable::Backdrop { path, before: None } => Ok(disk::remove(path)?),
        Undoable::Migration(files) => migrate::undo(files, store, scene),
    }
}
