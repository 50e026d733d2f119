//! Writing a slot so that nothing is lost.

use std::path::{Path, PathBuf};

use super::backup_of;
use super::sidecar::{self, Meta};
use crate::engine::document::Limit;
use crate::engine::game::State;
use crate::engine::problem::{Code, Problem, Problems};
use crate::engine::save::seal::{self, Key};
use crate::engine::save::{self, Loaded, Save};
use crate::engine::scene::{Scene, sha256_hex};
use crate::store::disk::{self, FolderLock};
use crate::store::project::Home;

/// How slots are written and read.
#[derive(Clone, Debug, Default)]
pub struct Store {
    /// Where earlier versions of a slot go. Without it there is only the `.bak`.
    pub home: Option<Home>,
    /// Opens sealed slots, and seals what replaces them.
    pub key: Option<Key>,
    /// Whether to seal even a slot that wasn't sealed.
    pub seals: bool,
    /// Whether every replaced file is kept beside the slot for good, in place of the one `.bak`.
    pub keeps_originals: bool,
}

/// What goes into the sidecar.
#[derive(Clone, Debug, Default)]
pub struct Extras {
    /// `None` keeps the name that the slot has.
    pub name: Option<String>,
    pub seconds_played: u64,
    /// The script from a new game to the state.
    pub route: Option<Vec<String>>,
}

/// The first step of a load: a slot's content, not yet checked.
#[derive(Clone, Debug)]
pub struct Opened {
    /// As they are on disk, so perhaps sealed.
    pub bytes: Vec<u8>,
    /// These two only come from a sidecar whose hash matches.
    pub route: Option<Vec<String>>,
    pub seconds_played: u64,
}

/// A deleted slot, which can be put back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Removed {
    pub path: PathBuf,
    bytes: Vec<u8>,
    sidecar: Option<Vec<u8>>,
}

impl Store {
    /// Replaces the slot atomically, and only after checking that the bytes load back to the same state.
    pub fn save(&self, path: &Path, scene: &Scene, state: &State, extras: Option<Extras>) -> Result<(), Problems> {
        let text = Save::of(scene, state).to_text();
        Limit::SAVE.check(text.len() as u64).map_err(|problem| problem.in_file(path))?;
        if !save::read(text.as_bytes(), scene).is_ok_and(|loaded| loaded.state == *state) {
            let message = "The save wouldn't load back as it was, so the slot is left alone.";
            return Err(Problem::new(Code::WriteFailed, message).in_file(path).into());
        }

        let _lock = lock(path)?;
        let old = read_if_there(path)?;
        let is_sealed = self.seals || old.as_deref().is_some_and(seal::is_sealed);
        let bytes = match (&self.key, is_sealed) {
            (Some(key), true) => key.seal(text.as_bytes())?,
            (None, true) => return Err(Problem::from(Code::Sealed).in_file(path).into()),
            (_, false) => text.into_bytes(),
        };
        let name = sidecar::read(path).and_then(|meta| meta.name);
        self.replace(path, scene, old.as_deref(), &bytes)?;
        if let Some(extras) = extras {
            let meta = Meta::new(extras.name.or(name), extras.seconds_played, (!is_sealed).then_some((scene, state)));
            // The save is safe by now, and a missing sidecar costs only the extras.
            sidecar::write(path, &bytes, meta, extras.route.filter(|_| !is_sealed)).ok();
        }
        Ok(())
    }

    /// Puts other bytes in the slot, such as its migration, if it still holds what has the `expected` hash.
    pub fn put(&self, path: &Path, scene: &Scene, bytes: &[u8], expected: &str) -> Result<(), Problem> {
        let _lock = lock(path)?;
        let old = read_if_there(path)?;
        if old.as_deref().map(sha256_hex).as_deref() != Some(expected) {
            return Err(Problem::from(Code::FileChanged).in_file(path));
        }
        self.replace(path, scene, old.as_deref(), bytes)
    }

    /// Puts an earlier version back, with its extras. What it replaces becomes a version in turn.
    pub fn restore(&self, path: &Path, scene: &Scene, version: &Path) -> Result<(), Problem> {
        let (_lock, bytes) = (lock(path)?, disk::read(version, Limit::SAVE)?);
        let (extras, name) = (sidecar::of(version, &bytes), sidecar::read(path).and_then(|meta| meta.name));
        self.replace(path, scene, read_if_there(path)?.as_deref(), &bytes)?;
        extras.map_or(Ok(()), |(meta, route)| sidecar::write(path, &bytes, meta.named(name), route))
    }

    pub fn open(&self, path: &Path) -> Result<Opened, Problem> {
        let missing = || Problem::new(Code::FileMissing, "Nothing has been saved in this slot yet.").in_file(path);
        let bytes = read_if_there(path)?.ok_or_else(missing)?;
        let (meta, route) = sidecar::of(path, &bytes).unzip();
        Ok(Opened { route: route.flatten(), seconds_played: meta.map_or(0, |meta| meta.seconds_played), bytes })
    }

    /// Reads and checks a slot. The problem with a damaged one says so if its backup is good.
    pub fn load(&self, path: &Path, scene: &Scene) -> Result<Loaded, Problems> {
        let read = |path: &Path| -> Result<Loaded, Problems> {
            save::read(&seal::plain(&self.open(path)?.bytes, self.key.as_ref())?, scene)
        };
        read(path).map_err(|mut problems| {
            if problems[0].code != Code::OtherRevision && read(&backup_of(path)).is_ok() {
                problems[0] = problems[0].clone().with_good_backup(&disk::file_name(&backup_of(path)));
            }
            problems.in_file(path)
        })
    }

    /// Copies a slot, with its extras, to a new one.
    pub fn duplicate(&self, from: &Path, to: &Path, name: &str) -> Result<(), Problem> {
        let _lock = lock(to)?;
        let bytes = self.open(from)?.bytes;
        disk::write_new(to, &bytes).map_err(|problem| match problem.code {
            Code::FileExists => Problem::new(Code::NameTaken, "Another slot has that name."),
            _ => problem,
        })?;
        let (meta, route) = sidecar::of(from, &bytes).unwrap_or((Meta::new(None, 0, None), None));
        sidecar::write(to, &bytes, meta.named(Some(name.to_owned())), route)
    }

    /// Moves a slot to the file of its new name, with its earlier versions.
    pub fn rename(&self, from: &Path, to: &Path, name: &str) -> Result<(), Problem> {
        if from == to {
            return Ok(());
        }
        self.duplicate(from, to, name)?;
        for version in self.versions(from).iter().rev() {
            self.keep_version(to, &version.path, &disk::read(&version.path, Limit::SAVE)?)?;
        }
        self.delete(from).map(drop)
    }

    /// The last version stays among the slot's earlier ones.
    pub fn delete(&self, path: &Path) -> Result<Removed, Problem> {
        let _lock = lock(path)?;
        let (bytes, sidecar) = (self.open(path)?.bytes, disk::read(&sidecar::path(path), Limit::SAVE).ok());
        self.keep_version(path, path, &bytes)?;
        disk::remove(path)?;
        disk::remove(&sidecar::path(path))?;
        Ok(Removed { path: path.to_owned(), bytes, sidecar })
    }

    pub fn undelete(&self, removed: &Removed) -> Result<(), Problem> {
        let _lock = lock(&removed.path)?;
        disk::write_new(&removed.path, &removed.bytes)?;
        let meta = removed.sidecar.as_deref().and_then(sidecar::parse);
        meta.map_or(Ok(()), |(meta, route)| sidecar::write(&removed.path, &removed.bytes, meta, route))
    }

    /// The backup is a copy, so the slot exists at every instant.
    fn replace(&self, path: &Path, scene: &Scene, old: Option<&[u8]>, new: &[u8]) -> Result<(), Problem> {
        if let Some(old) = old {
            let plain = seal::plain(old, self.key.as_ref());
            let fault = plain.ok().map(|plain| save::read(&plain, scene).err().map(|problems| problems.first().code));
            if fault == Some(Some(Code::SceneNotSave)) {
                // A slip on the command line must not cost the game itself.
                return Err(Problem::new(Code::SceneNotSave, "The slot holds a scene, which saving would destroy.")
                    .in_file(path));
            }
            let is_foreign = matches!(fault, Some(Some(Code::OtherRevision | Code::OtherGame)));
            if (self.keeps_originals || fault != Some(None)) && !old.is_empty() {
                // What this revision can't load would be gone after two more saves, so it is kept for good.
                disk::write_once(&disk::kept_copy(path, old), old)?;
            }
            if (is_foreign || fault == Some(None)) && !self.keeps_originals {
                disk::write(&backup_of(path), old)?;
                self.keep_version(path, path, old)?;
            }
        }
        disk::write(path, new)
    }
}

/// Every writer takes this, so that backup, replace and sidecar happen as one.
fn lock(path: &Path) -> Result<FolderLock, Problem> {
    let target = disk::follow_links(path).unwrap_or_else(|_| path.to_owned());
    FolderLock::take(disk::folder_of(&target)).map_err(|problem| problem.in_file(path))
}

fn read_if_there(path: &Path) -> Result<Option<Vec<u8>>, Problem> {
    match disk::read(path, Limit::SAVE) {
        Err(problem) if problem.code == Code::FileMissing => Ok(None),
        bytes => bytes.map(Some),
    }
}
