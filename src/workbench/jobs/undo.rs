//! Taking back a change to files. A file that has changed since is left alone.

use std::path::PathBuf;

use crate::engine::document::Limit;
use crate::engine::problem::{Code, Problem, Problems};
use crate::engine::scene::{Scene, sha256_hex};
use crate::store::disk;
use crate::store::slots::{Removed, Store};

#[derive(Debug)]
pub enum Undoable {
    Deletion(Removed),
    Migration(Vec<Migrated>),
    /// The file, and the picture that it held before.
    Backdrop {
        path: PathBuf,
        before: Option<Vec<u8>>,
    },
}

/// A file that a migration wrote.
#[derive(Debug)]
pub struct Migrated {
    pub path: PathBuf,
    /// Of what was written.
    pub hash: String,
    /// The original, for a file that was migrated in place.
    pub backup: Option<PathBuf>,
}

pub fn undo(undoable: &Undoable, store: &Store, scene: &Scene) -> Result<(), Problems> {
    match undoable {
        Undoable::Deletion(removed) => Ok(store.undelete(removed)?),
        Undoable::Backdrop { path, before: Some(png) } => Ok(disk::write(path, png)?),
        Undoable::Backdrop { path, before: None } => Ok(disk::remove(path)?),
        Undoable::Migration(files) => {
            let mut problems = Vec::new();
            for file in files {
                problems.extend(undo_migration(file, store, scene).err());
            }
            Problems::check(problems)
        }
    }
}

fn undo_migration(Migrated { path, hash, backup }: &Migrated, store: &Store, scene: &Scene) -> Result<(), Problem> {
    if let Some(backup) = backup {
        return store.put(path, scene, &disk::read(backup, Limit::SAVE)?, hash);
    }
    if sha256_hex(&disk::read(path, Limit::SAVE)?) != *hash {
        return Err(Problem::from(Code::FileChanged).in_file(path));
    }
    disk::remove(path)
}
