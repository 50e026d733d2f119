//! Where the player is. Of a save that won't parse this shows what can still be read, and it is only ever shown:
//! nothing is migrated or repaired from it.

use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::engine::document::Text;
use crate::engine::game::State;
use crate::engine::problem::{Problem, StateField, words};
use crate::engine::save::{Snapshot, seal};
use crate::engine::scene::{ItemIx, Kind, RoomIx, Scene, Step};
use crate::engine::triage::judge::SaveJudge;
use crate::engine::triage::message::{self, Found};
use crate::engine::triage::reading::{LONGEST_READ_LOOSELY, Reading};
use crate::engine::triage::verdict::Verdict;

/// A save is this deep at most, so one of these closes it wherever it was cut between two values.
const CLOSERS: [&str; 5] = ["", "}}", "]}}", "}]}}", "}}}"];
/// How many of its last values a text may lose so that it can be closed.
const MOST_VALUES_CUT: usize = 2;
const MOST_ITEMS_NAMED: usize = 12;

/// A save's state for showing, in its own revision where possible.
#[derive(Clone, Debug)]
pub struct Seen {
    pub scene: Arc<Scene>,
    pub state: State,
    /// The save names a room that the scene doesn't have, so the start room stands in for it.
    pub lacks_room: bool,
    /// It is only what can be read of a damaged file.
    pub is_partial: bool,
}

impl Seen {
    pub fn of(judge: &SaveJudge, reading: &Reading, verdict: &Verdict) -> Option<Self> {
        let (scene, state) = match reading.own() {
            Some(own) => own,
            None => (&judge.scene, verdict.state.as_ref()?),
        };
        let lacks_room = lacks_room(reading, verdict);
        Some(Self { scene: scene.clone(), state: state.clone(), lacks_room, is_partial: false })
    }

    pub fn salvage(judge: &SaveJudge, bytes: &[u8]) -> Option<Self> {
        if bytes.len() > LONGEST_READ_LOOSELY {
            return None;
        }
        let plain = seal::plain(bytes, judge.key.as_ref()).ok()?;
        let mut text = Text::decode(&plain).map_or_else(|_| String::from_utf8_lossy(&plain), |decoded| decoded.text);
        if let Some(Found::Part { json }) = message::find_save(&text) {
            text = json.into();
        }
        let save = as_far_as_it_goes(text.trim_matches('\0'))?;
        if save["game_id"] != judge.scene.game_id().as_str() {
            return None;
        }
        let own = save["scene_fingerprint"].as_str().and_then(|fingerprint| judge.revision(fingerprint));
        let scene = own.unwrap_or_else(|| judge.scene.clone());
        let state = loose_snapshot(&save["state"], &scene)?.resolve(&scene).state;
        Some(Self { scene, state, lacks_room: false, is_partial: true })
    }

    /// "In “The yard”, with “Brass key”."
    pub fn place(&self) -> String {
        let Self { scene, state, .. } = self;
        let room = if self.lacks_room {
            "a room that this version doesn't have".to_owned()
        } else {
            scene.quoted(state.room())
        };
        let talk = match state.node() {
            Some(node) => format!(", talking to {}", words::quote(&scene.node(node).speaker)),
            None => String::new(),
        };
        let held = words::list(state.having::<ItemIx>(scene).map(|item| scene.quoted(item)), MOST_ITEMS_NAMED);
        format!("In {room}{talk}, with {}.", if held.is_empty() { "nothing" } else { &held })
    }

    /// How much of the game the player has behind them.
    pub fn progress(&self) -> String {
        let Self { scene, state, .. } = self;
        let one_shots: Vec<Step> = scene.steps().filter(|&step| scene.rule(step).once).collect();
        let taken = one_shots.iter().filter(|&&step| state.has_taken(step)).count();
        let heard = state.contents(scene).filter(|thing| thing.kind() == Kind::Node).count();
        format!(
            "They have done {} of {} that can be done only once, and heard {} of {}.",
            words::number(taken),
            words::count(one_shots.len(), "thing"),
            words::number(heard),
            words::count(scene.count(Kind::Node), "line"),
        )
    }
}

/// Whether the room that the save names is unknown in the revision that it is shown in.
pub(in crate::engine::triage) fn lacks_room(reading: &Reading, verdict: &Verdict) -> bool {
    let problems = if reading.own().is_some() { &reading.faults } else { &verdict.problems };
    problems.iter().filter_map(Problem::state_fault).any(|fault| fault.field == StateField::Room)
}

fn as_far_as_it_goes(text: &str) -> Option<Value> {
    let commas = text.rmatch_indices(',').map(|(at, _)| at).take(MOST_VALUES_CUT);
    let cuts = std::iter::once(text.len()).chain(commas);
    let mut closed = cuts.flat_map(|cut| CLOSERS.map(|closer| [&text[..cut], closer].concat()));
    closed.find_map(|closed| serde_json::from_str(&closed).ok())
}

/// `None` without a room of the scene.
fn loose_snapshot(state: &Value, scene: &Scene) -> Option<Snapshot> {
    let room = state["room"].as_str()?;
    scene.find::<RoomIx>(room)?;
    Some(Snapshot {
        room: room.into(),
        inventory: entries(&state["inventory"]),
        flags: entries(&state["flags"]),
        used_hotspots: entries(&state["used_hotspots"]),
        dialogue: serde_json::from_value(state["dialogue"].clone()).ok(),
        visited_nodes: entries(&state["visited_nodes"]),
        chosen_choices: entries(&state["chosen_choices"]),
        ending: state["ending"].as_str().map(Into::into),
    })
}

fn entries<T: DeserializeOwned>(list: &Value) -> Vec<T> {
    list.as_array().into_iter().flatten().filter_map(|entry| T::deserialize(entry).ok()).collect()
}
