//! The verdict on a save.

use std::path::{Path, PathBuf};

use smol_str::SmolStr;

use crate::disk::{self, Limit, Stamp, Text};
use crate::problem::{Code, Problem};
use crate::save::{self, Save};
use crate::scene::Scene;

/// What the game would do with a save.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// It was made with another revision of the scene.
    Invalidated,
    /// It is damaged, of an unknown version, or against the save rules.
    Invalid,
    Unreadable,
    Current,
    OtherGame,
}

/// What reading a file told us: enough to judge it against later revisions without reading it again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SaveFile {
    pub path: PathBuf,
    pub stamp: Option<Stamp>,
    pub header: Option<Header>,
    /// Why the game refuses it even in its own revision. `None` until it is read with that revision at hand.
    faults: Option<Vec<Problem>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    pub game_id: SmolStr,
    pub fingerprint: SmolStr,
    pub room: SmolStr,
}

impl SaveFile {
    /// Reads a file. `None` if nothing about it suggests a save, since a slot's folder may hold any JSON.
    pub fn read(path: &Path, scene: &Scene, is_slot: bool) -> Option<Self> {
        let stamp = Stamp::of(path);
        let file = |header, faults| Self { path: path.to_owned(), stamp, header, faults };
        let named_as_save = is_slot || disk::file_name(path).to_lowercase().contains(".save");
        let damaged = |problem: Problem| file(None, Some(vec![problem.in_file(path)]));
        let bytes = match disk::read(path, Limit::SAVE) {
            Ok(bytes) => bytes,
            Err(problem) => return named_as_save.then(|| damaged(problem)),
        };
        let parsed = Text::decode(&bytes).and_then(|decoded| Save::parse(&decoded.text));
        let save = match parsed {
            Ok(save) => save,
            Err(problem) if problem.code == Code::SceneNotSave => return None,
            Err(problem) => {
                let claims_to_be = String::from_utf8_lossy(&bytes).contains("\"save_version\"");
                return (named_as_save || claims_to_be).then(|| damaged(problem));
            }
        };
        let faults =
            (save.scene_fingerprint == scene.fingerprint().as_str()).then(|| match save::read(&bytes, scene) {
                Ok(loaded) => loaded.notice.into_iter().map(|notice| notice.in_file(path)).collect(),
                Err(problems) => problems.in_file(path).into_vec(),
            });
        let header = Header { game_id: save.game_id, fingerprint: save.scene_fingerprint, room: save.state.room };
        Some(file(Some(header), faults))
    }

    /// Whether it must be read again before it can be judged against `scene`.
    pub fn is_unchecked(&self, scene: &Scene) -> bool {
        self.faults.is_none() && self.header.as_ref().is_some_and(|h| h.fingerprint == scene.fingerprint().as_str())
    }

    /// `former_ids` are ids that this game had before an edit changed its `game_id`.
    pub fn status(&self, scene: &Scene, former_ids: &[SmolStr]) -> Status {
        let fault = self.faults.iter().flatten().next();
        match &self.header {
            Some(header) if header.game_id != *scene.game_id() && !former_ids.contains(&header.game_id) => {
                Status::OtherGame
            }
            Some(header) if header.fingerprint != scene.fingerprint().as_str() => Status::Invalidated,
            _ => match fault {
                Some(problem) if problem.code.is_access() => Status::Unreadable,
                Some(_) => Status::Invalid,
                None => Status::Current,
            },
        }
    }

    /// Why the game would refuse it.
    pub fn problems(&self, scene: &Scene) -> Vec<Problem> {
        let mismatch =
            self.header.as_ref().and_then(|header| save::mismatch(&header.game_id, &header.fingerprint, scene));
        match mismatch {
            Some(problem) => vec![problem.in_file(&self.path)],
            None => self.faults.clone().unwrap_or_default(),
        }
    }
}
