//! Writing a slot so that nothing is lost.

use std::path::{Path, PathBuf};

use super::meta::Meta;
use super::sidecar::{self, Sidecar};
use super::versions::{self, Version};
use crate::engine::document::Limit;
use crate::engine::game::State;
use crate::engine::problem::{Code, Problem, Problems};
use crate::engine::save::seal::{self, Key};
use crate::engine::save::{self, Loaded, Save};
use crate::engine::scene::{Scene, Step, sha256_hex};
use crate::store::disk::{self, FolderLock};
use crate::store::project::Home;

const MOST_VERSIONS: usize = 10;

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

/// A save that was carried over to another revision, to take the place of its original.
#[derive(Clone, Copy, Debug)]
pub struct Migration<'a> {
    /// The bytes of the slot, as they were read.
    pub original: &'a [u8],
    pub migrated: &'a [u8],
    /// What the migrated bytes hold.
    pub state: &'a State,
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
        self.replace(path, scene, old.as_deref(), &bytes)?;
        if let Some(mut extras) = extras {
            extras.name = extras.name.or_else(|| sidecar::name(path));
            // The save is safe by now, and a missing sidecar costs only the extras.
            extras.into_sidecar(scene, state, is_sealed).write(path, &bytes).ok();
        }
        Ok(())
    }

    /// Puts other bytes in the slot, if it still holds what has the `expected` hash.
    ///
    /// The original of a migrated save gets its extras back.
    pub fn put(&self, path: &Path, scene: &Scene, bytes: &[u8], expected: &str) -> Result<(), Problem> {
        let _lock = lock(path)?;
        self.replace_expected(path, scene, bytes, expected)?;
        if let Some(sidecar) = Sidecar::of(path, bytes) {
            sidecar.write(path, bytes).ok();
        }
        Ok(())
    }

    /// Like [`put`](Self::put), and the slot keeps its name, its play time and its timeline.
    ///
    /// `carry` turns the script of the original into steps of `scene`. They are kept if they lead to the migrated state.
    pub fn migrate(
        &self,
        path: &Path,
        scene: &Scene,
        Migration { original, migrated, state }: Migration<'_>,
        carry: impl FnOnce(&[String]) -> Option<Vec<Step>>,
    ) -> Result<(), Problem> {
        let _lock = lock(path)?;
        self.replace_expected(path, scene, migrated, &sha256_hex(original))?;
        let Some(before) = Sidecar::of(path, original) else { return Ok(()) };
        let steps = before.route.as_deref().and_then(carry);
        let steps = steps.filter(|steps| State::after(scene, steps).as_ref() == Some(state));
        let extras = Extras {
            name: before.meta.name.clone(),
            seconds_played: before.meta.seconds_played,
            route: steps.map(|steps| scene.script(&steps)),
        };
        let sidecar = extras.into_sidecar(scene, state, seal::is_sealed(migrated));
        sidecar.write_with_original(path, migrated, &before).ok();
        Ok(())
    }

    /// What the slot held before, the latest first.
    pub fn versions(&self, slot: &Path) -> Vec<Version> {
        self.home.as_ref().map(|home| versions::in_folder(&home.slot_versions(slot))).unwrap_or_default()
    }

    /// Puts an earlier version back, with its extras. What it replaces becomes a version in turn.
    pub fn restore(&self, path: &Path, scene: &Scene, version: &Path) -> Result<(), Problem> {
        let _lock = lock(path)?;
        let bytes = disk::read(version, Limit::SAVE)?;
        let sidecar = Sidecar::of(version, &bytes);
        self.replace(path, scene, read_if_there(path)?.as_deref(), &bytes)?;
        sidecar.map_or(Ok(()), |sidecar| sidecar.named(sidecar::name(path)).write(path, &bytes))
    }

    pub fn open(&self, path: &Path) -> Result<Opened, Problem> {
        let missing = || Problem::new(Code::FileMissing, "Nothing has been saved in this slot yet.").in_file(path);
        let bytes = read_if_there(path)?.ok_or_else(missing)?;
        let Sidecar { meta, route } = Sidecar::of(path, &bytes).unwrap_or(Sidecar::bare(None));
        Ok(Opened { bytes, route, seconds_played: meta.seconds_played })
    }

    /// Reads and checks a slot. The problem with a damaged one says so if its backup is good.
    pub fn load(&self, path: &Path, scene: &Scene) -> Result<Loaded, Problems> {
        let read = |path: &Path| -> Result<Loaded, Problems> {
            save::read(&seal::plain(&self.open(path)?.bytes, self.key.as_ref())?, scene)
        };
        read(path).map_err(|mut problems| {
            let backup = backup_of(path);
            if problems.first().code != Code::OtherRevision && read(&backup).is_ok() {
                problems[0] = problems[0].clone().with_good_backup(&disk::file_name(&backup));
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
        let sidecar = Sidecar::of(from, &bytes).unwrap_or(Sidecar::bare(None));
        sidecar.named(Some(name.to_owned())).write(to, &bytes)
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
        // Somebody may have saved to it since it was copied, so what is removed stays among its versions.
        let _lock = lock(from)?;
        self.keep_version(from, from, &self.open(from)?.bytes)?;
        sidecar::remove_with_save(from)
    }

    /// Adds `bytes`, the content of the file `from`, to the slot's versions, with that file's time and extras.
    pub(super) fn keep_version(&self, slot: &Path, from: &Path, bytes: &[u8]) -> Result<(), Problem> {
        let Some(home) = &self.home else { return Ok(()) };
        let version = versions::add(&home.slot_versions(slot), "save", bytes)?;
        versions::copy_time(from, &version);
        if let Some(sidecar) = Sidecar::of(from, bytes) {
            sidecar.write(&version, bytes)?;
        }
        for old in self.versions(slot).iter().skip(MOST_VERSIONS) {
            sidecar::remove_with_save(&old.path)?;
        }
        Ok(())
    }

    fn replace_expected(&self, path: &Path, scene: &Scene, new: &[u8], expected_hash: &str) -> Result<(), Problem> {
        match read_if_there(path)? {
            Some(old) if sha256_hex(&old) == expected_hash => self.replace(path, scene, Some(&old), new),
            _ => Err(Problem::from(Code::FileChanged).in_file(path)),
        }
    }

    /// The backup is a copy, so the slot exists at every instant.
    fn replace(&self, path: &Path, scene: &Scene, old: Option<&[u8]>, new: &[u8]) -> Result<(), Problem> {
        if let Some(old) = old {
            self.back_up(path, scene, old)?;
        }
        disk::write(path, new)
    }

    fn back_up(&self, path: &Path, scene: &Scene, old: &[u8]) -> Result<(), Problem> {
        let held = self.held(old, scene);
        if held == Held::Scene {
            // A slip on the command line must not cost the game itself.
            let message = "The slot holds a scene, which saving would destroy.";
            return Err(Problem::new(Code::SceneNotSave, message).in_file(path));
        }
        // What this revision can't load would be gone after two more saves, so it is kept for good.
        if (self.keeps_originals || held != Held::GoodSave) && !old.is_empty() {
            disk::write_once(&disk::kept_copy(path, old), old)?;
        }
        if held != Held::Unusable && !self.keeps_originals {
            disk::write(&backup_of(path), old)?;
            self.keep_version(path, path, old)?;
        }
        Ok(())
    }

    fn held(&self, bytes: &[u8], scene: &Scene) -> Held {
        let Ok(plain) = seal::plain(bytes, self.key.as_ref()) else { return Held::Unusable };
        match save::read(&plain, scene).map_err(|problems| problems.first().code) {
            Ok(_) => Held::GoodSave,
            Err(Code::OtherRevision | Code::OtherGame) => Held::ForeignSave,
            Err(Code::SceneNotSave) => Held::Scene,
            Err(_) => Held::Unusable,
        }
    }
}

/// What a slot holds before it is replaced.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Held {
    GoodSave,
    /// Of another revision or another game.
    ForeignSave,
    Scene,
    /// Damaged, or sealed with another key.
    Unusable,
}

impl Extras {
    /// Nothing of a sealed save's state may go into it.
    fn into_sidecar(self, scene: &Scene, state: &State, is_sealed: bool) -> Sidecar {
        if is_sealed {
            return Sidecar { meta: Meta::new(self.name, self.seconds_played, None), route: None };
        }
        Sidecar { meta: Meta::new(self.name, self.seconds_played, Some((scene, state))), route: self.route }
    }
}

/// What the slot held before.
pub fn backup_of(path: &Path) -> PathBuf {
    disk::with_suffix(path, ".bak")
}

/// Every writer takes this, so that backup, replace and sidecar happen as one.
pub(super) fn lock(path: &Path) -> Result<FolderLock, Problem> {
    let target = disk::follow_links(path).unwrap_or_else(|_| path.to_owned());
    FolderLock::take(disk::folder_of(&target)).map_err(|problem| problem.in_file(path))
}

fn read_if_there(path: &Path) -> Result<Option<Vec<u8>>, Problem> {
    match disk::read(path, Limit::SAVE) {
        Err(problem) if problem.code == Code::FileMissing => Ok(None),
        bytes => bytes.map(Some),
    }
}
