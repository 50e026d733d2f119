//! What a file says, kept small, so that it can be judged against later revisions without being read again.

use std::sync::Arc;

use smol_str::SmolStr;

use super::Desk;
use crate::disk::Text;
use crate::document;
use crate::game::State;
use crate::problem::{Code, Problem};
use crate::save::{Save, Snapshot, seal};
use crate::scene::Scene;

#[derive(Clone, Debug)]
pub struct Reading {
    pub header: Option<Header>,
    pub is_sealed: bool,
    /// Why the game refuses it even in its own revision.
    pub(super) faults: Vec<Problem>,
    /// The game refuses it for its encoding alone.
    pub(super) notice: Option<Problem>,
    pub(super) content: Content,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    pub game_id: SmolStr,
    pub fingerprint: SmolStr,
}

#[derive(Clone, Debug)]
pub(super) enum Content {
    Nothing,
    /// As much of the state as has a place in its own revision.
    Known(Arc<Scene>, State),
    /// Its revision wasn't found.
    Foreign(Box<Snapshot>),
}

impl Reading {
    /// Its own revision and its state there.
    pub fn own(&self) -> Option<(&Arc<Scene>, &State)> {
        if let Content::Known(scene, state) = &self.content { Some((scene, state)) } else { None }
    }

    pub fn is_scene(&self) -> bool {
        self.faults.first().is_some_and(|fault| fault.code == Code::SceneNotSave)
    }
}

impl Desk {
    /// Whether reading the file again would say more, now that there is a key or its revision has turned up.
    pub fn can_read_more(&self, reading: &Reading) -> bool {
        match (&reading.content, &reading.header) {
            (Content::Foreign(_), Some(header)) => {
                header.game_id == *self.scene.game_id() && self.revision(&header.fingerprint).is_some()
            }
            (_, None) => reading
                .faults
                .iter()
                .any(|fault| fault.code.is_access() && (fault.code != Code::Sealed || self.key.is_some())),
            _ => false,
        }
    }

    pub fn read(&self, bytes: Result<&[u8], &Problem>) -> Reading {
        let is_sealed = bytes.is_ok_and(seal::is_sealed);
        let read = || {
            let plain = seal::plain(bytes.map_err(Problem::clone)?, self.key.as_ref())?;
            let Text { text, notice } = Text::decode(&plain)?;
            let Save { game_id, scene_fingerprint: fingerprint, state: snapshot, .. } = Save::parse(&text)?;
            let own = (game_id == *self.scene.game_id()).then(|| self.revision(&fingerprint)).flatten();
            let (content, faults) = match own {
                Some(own) => {
                    let mut resolved = snapshot.resolve(&own);
                    if !resolved.problems.is_empty() {
                        document::locate(&text, &mut resolved.problems);
                    }
                    (Content::Known(own, resolved.state), resolved.problems)
                }
                None => (Content::Foreign(snapshot.into()), Vec::new()),
            };
            Ok(Reading { header: Some(Header { game_id, fingerprint }), is_sealed, faults, notice, content })
        };
        read().unwrap_or_else(|fault: Problem| Reading {
            header: None,
            is_sealed,
            faults: vec![fault],
            notice: None,
            content: Content::Nothing,
        })
    }
}
