//! Writing migrated saves.

use std::path::{Path, PathBuf};

use crate::engine::game::State;
use crate::engine::problem::{Code, Problem};
use crate::engine::proof::Progress;
use crate::engine::save::Save;
use crate::engine::scene::sha256_hex;
use crate::engine::triage::{Reading, SaveJudge, Status, Verdict};
use crate::store::disk;
use crate::store::slots::Store;
use crate::store::sources::Source;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Destination {
    /// Under the source's own relative path. No different file is ever overwritten.
    Folder(PathBuf),
    /// Over the original, which is first kept beside it for good.
    InPlace,
}

impl SaveJudge {
    /// The file for a state: plain save v1, sealed if the original was.
    pub fn file_for(&self, state: &State, original: &Reading) -> Result<Vec<u8>, Problem> {
        let text = Save::of(&self.scene, state).to_text().into_bytes();
        match self.key.as_ref().filter(|_| original.is_sealed) {
            Some(key) => key.seal(&text),
            None => Ok(text),
        }
    }

    /// Makes a conflict safe to write without what is gone, unless a rename is unclear or the rest can't be won.
    pub fn drop_missing(&self, verdict: &mut Verdict) {
        let Some(state) = verdict.state.as_ref().filter(|_| verdict.status == Status::Conflict) else { return };
        if verdict.has(Code::RenameUnclear) {
            return;
        }
        let progress = self.progress(state);
        verdict.is_safe = !matches!(progress, Progress::Stuck | Progress::Undecided);
        if !verdict.is_safe {
            verdict.problems.insert(0, self.trouble(progress, state, false));
        }
    }

    /// Writes a save whose verdict is safe, and returns where. `bytes` are what was read.
    pub fn migrate(
        &self,
        source: &Source,
        (bytes, reading): (&[u8], &Reading),
        verdict: &Verdict,
        destination: &Destination,
    ) -> Result<Option<PathBuf>, Problem> {
        let Some(state) = verdict.state.as_ref().filter(|_| verdict.is_safe) else { return Ok(None) };
        let is_current = verdict.status == Status::Current;
        let migrated = if is_current { bytes.to_vec() } else { self.file_for(state, reading)? };
        match destination {
            Destination::InPlace if is_current => Ok(None),
            Destination::InPlace if !source.is_file() => Err(Problem::new(
                Code::NotAFile,
                "A save inside a zip can't be changed in place. Migrate it to a folder.",
            )),
            Destination::InPlace => {
                let store = Store { key: self.key.clone(), keeps_originals: true, ..Store::default() };
                store.put(&source.path, &self.scene, &migrated, &sha256_hex(bytes)).map(|()| Some(source.path.clone()))
            }
            Destination::Folder(folder) => {
                let path = folder.join(&source.relative);
                disk::create_folder(disk::folder_of(&path))?;
                // Each sealing gives other bytes, so a rerun goes by what is inside.
                if !(reading.is_sealed && self.holds(&path, state)) {
                    disk::write_once(&path, &migrated)?;
                }
                Ok(Some(path))
            }
        }
    }

    fn holds(&self, path: &Path, state: &State) -> bool {
        let found = self.read(Source::file(path).read().as_deref());
        found.is_sealed
            && found.own().is_some_and(|(scene, own)| scene.fingerprint() == self.scene.fingerprint() && own == state)
    }
}
