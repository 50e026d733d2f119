//! The entries of the timeline. They speak in ids, so they belong to no revision.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::new_ids::NewId;
use super::tree::ROOT;
use crate::engine::game::State;
use crate::engine::revision::Bridge;
use crate::engine::save::Snapshot;
use crate::engine::scene::{Kind, Scene, Step, Thing};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    New,
    /// With the hotspot's whole id.
    Click(SmolStr),
    Choose(SmolStr),
    Restore(Arc<Restore>),
    /// Stands in a log for play that began with a sealed save.
    Withheld,
}

/// A state that was put in place and not played to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Restore {
    pub kind: RestoreKind,
    pub title: String,
    pub state: Snapshot,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RestoreKind {
    Load,
    Sealed,
    /// The designer changed the state.
    Edit,
    /// The steps before it stopped working when the scene was edited, and play went on from where it was.
    Carried,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub action: Action,
    pub note: Option<Box<str>>,
    /// Seconds of play since the last new game.
    pub(super) clock: u32,
    pub(super) parent: u32,
    /// The child that was played or visited last.
    pub(super) child: u32,
    /// The next older child of the same parent.
    pub(super) sibling: u32,
    pub(super) newest_child: u32,
    /// Whether its state rests on a sealed save, so that nothing of it may be stored.
    pub(super) is_secret: bool,
    /// Whether a state edit lies between it and the last new game or load.
    pub(super) is_edited: bool,
    /// The step in the current revision, once it has been looked up.
    pub(super) step: Option<Step>,
}

/// A hotspot that was clicked while its conditions failed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BlockedClick {
    /// The whole id.
    pub id: SmolStr,
    pub times: u32,
}

impl BlockedClick {
    /// Far more than a room has hotspots. Only a recording that was tampered with gets here.
    const MOST_AT_ONE_STEP: usize = 1000;

    /// Counts one more click among those of one step.
    pub(super) fn count(clicks: &mut Vec<Self>, id: &str) {
        if let Some(known) = clicks.iter_mut().find(|known| known.id == id) {
            known.times = known.times.saturating_add(1);
        } else if clicks.len() < Self::MOST_AT_ONE_STEP {
            clicks.push(Self { id: id.into(), times: 1 });
        }
    }
}

/// One line of the log, from which the tree can be built again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Record {
    Version(u32),
    /// The parent, the action, and the seconds that it took.
    Add(u32, Action, u32),
    At(u32),
    Note(u32, Option<Box<str>>),
    /// All that has been clicked in vain after an entry.
    Blocked(u32, Vec<BlockedClick>),
    /// Applies to every entry so far.
    Renamed(Vec<NewId>),
    /// The fingerprint of the revision whose ids the entries so far have.
    Revision(String),
}

impl Record {
    /// `None` if the bridge renames nothing.
    pub fn renames_of(bridge: &Bridge) -> Option<Self> {
        let new_id = |(old, new): (Thing, Thing)| {
            (old.kind(), bridge.old().whole_id(old).into(), bridge.newer().whole_id(new).into())
        };
        let ids: Vec<NewId> = bridge.renamed().map(new_id).collect();
        (!ids.is_empty()).then_some(Self::Renamed(ids))
    }
}

impl Action {
    pub fn of(scene: &Scene, step: Step) -> Self {
        let id = scene.whole_id(step).into();
        if matches!(step, Step::Click(_)) { Self::Click(id) } else { Self::Choose(id) }
    }

    pub fn restore(kind: RestoreKind, title: String, scene: &Scene, state: &State) -> Self {
        Self::Restore(Arc::new(Restore { kind, title, state: Snapshot::of(scene, state) }))
    }

    /// The kind and whole id of a step.
    pub fn id(&self) -> Option<(Kind, &str)> {
        match self {
            Self::Click(id) => Some((Kind::Hotspot, id)),
            Self::Choose(id) => Some((Kind::Choice, id)),
            _ => None,
        }
    }

    pub fn step(&self, scene: &Scene) -> Option<Step> {
        self.id().and_then(|(kind, id)| scene.find_thing(kind, id)?.as_step())
    }
}

impl Entry {
    pub(super) fn new(action: Action, parent: u32, above: Option<&Self>) -> Self {
        let was_secret = above.is_some_and(|above| above.is_secret);
        let was_edited = above.is_some_and(|above| above.is_edited);
        let (is_secret, is_edited) = match &action {
            Action::New => (false, false),
            Action::Restore(restore) => match restore.kind {
                RestoreKind::Load => (false, false),
                RestoreKind::Sealed => (true, false),
                RestoreKind::Edit | RestoreKind::Carried => (was_secret, true),
            },
            _ => (was_secret, was_edited),
        };
        Self {
            action,
            note: None,
            clock: 0,
            parent,
            child: ROOT,
            sibling: above.map_or(ROOT, |above| above.newest_child),
            newest_child: ROOT,
            is_secret,
            is_edited,
            step: None,
        }
    }
}
