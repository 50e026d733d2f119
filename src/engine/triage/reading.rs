//! What a file says, kept small, so that it can be judged against later revisions without being read again.

use std::sync::Arc;

use serde_json::Value;
use smol_str::SmolStr;

use super::salvage::LONGEST;
use super::{SaveJudge, Verdict};
use crate::engine::document::{self, Text};
use crate::engine::game::State;
use crate::engine::problem::{Code, Problem, Segment};
use crate::engine::save::{Save, Snapshot, seal};
use crate::engine::scene::Scene;

const MOST_STRAY_KEYS: usize = 16;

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

    /// Whether the room that it names is unknown, so that the start room stands in for it in any state.
    pub fn lacks_room(&self, verdict: &Verdict) -> bool {
        if self.own().is_some() { &self.faults } else { &verdict.problems }.iter().any(is_about_room)
    }

    pub fn is_scene(&self) -> bool {
        self.faults.first().is_some_and(|fault| fault.code == Code::SceneNotSave)
    }
}

pub(super) fn is_about_room(problem: &Problem) -> bool {
    problem.path.as_ref().is_some_and(|path| path.to_string() == "$.state.room")
}

/// A save whose only fault in shape is keys that don't belong still has a whole state. Returns it, and those faults.
fn without_stray_keys(text: &str, first: Problem) -> Result<(Save, Vec<Problem>), Problem> {
    let read = || {
        let (mut value, mut strays) = (None, vec![first.clone()]);
        while strays.len() <= MOST_STRAY_KEYS {
            let stray = strays.last().filter(|it| it.message.starts_with("Unknown key"))?;
            let (Segment::Key(key), above) = stray.path.as_ref()?.0.split_last()? else { return None };
            let root: &mut Value = value.get_or_insert_with(|| serde_json::from_str(text).unwrap_or_default());
            let object = above.iter().try_fold(&mut *root, |value, segment| match segment {
                Segment::Key(key) => value.get_mut(key.as_str()),
                Segment::Index(index) => value.get_mut(*index),
            });
            object?.as_object_mut()?.remove(key.as_str())?;
            match Save::parse(&root.to_string()) {
                Ok(save) => return Some((save, strays)),
                Err(problem) => strays.push(Problem { position: None, ..problem }),
            }
        }
        None
    };
    Some(text.len()).filter(|&length| length <= LONGEST).and_then(|_| read()).ok_or(first)
}

impl SaveJudge {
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
            let (save, strays) = match Save::parse(&text) {
                Ok(save) => (save, Vec::new()),
                Err(problem) => without_stray_keys(&text, problem)?,
            };
            let Save { game_id, scene_fingerprint: fingerprint, state: snapshot, .. } = save;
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
            let faults = [strays, faults].concat();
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
