//! What can still be read of a save that won't parse. It is only ever shown: nothing is migrated or repaired from it.

use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::SaveJudge;
use crate::engine::game::State;
use crate::engine::save::{Snapshot, seal};
use crate::engine::scene::{RoomIx, Scene};

/// A save is this deep at most, so one of these closes it wherever it was cut between two values.
const CLOSERS: [&str; 5] = ["", "}}", "]}}", "}]}}", "}}}"];
/// A longer file isn't read loosely, since that takes many times its size in memory.
pub(super) const LONGEST: usize = 4 << 20;

fn as_far_as_it_goes(text: &str) -> Option<Value> {
    let cuts = [text.len()].into_iter().chain(text.rmatch_indices(',').map(|(at, _)| at).take(2));
    cuts.flat_map(|cut| CLOSERS.map(|closer| [&text[..cut], closer].concat()))
        .find_map(|closed| serde_json::from_str(&closed).ok())
}

fn entries<T: DeserializeOwned>(list: &Value) -> Vec<T> {
    list.as_array().into_iter().flatten().filter_map(|entry| T::deserialize(entry).ok()).collect()
}

impl SaveJudge {
    /// The part of the state that is there, in the save's own revision if that is known.
    pub fn salvage(&self, bytes: &[u8]) -> Option<(Arc<Scene>, State)> {
        if bytes.len() > LONGEST {
            return None;
        }
        let text = String::from_utf8_lossy(&seal::plain(bytes, self.key.as_ref()).ok()?).into_owned();
        let save = as_far_as_it_goes(text.trim_matches(['\0', '\u{feff}']))
            .filter(|save| save["game_id"] == self.scene.game_id().as_str())?;
        let (state, scene) = (
            &save["state"],
            save["scene_fingerprint"].as_str().and_then(|it| self.revision(it)).unwrap_or(self.scene.clone()),
        );
        let snapshot = Snapshot {
            room: state["room"].as_str().filter(|room| scene.find::<RoomIx>(room).is_some())?.into(),
            inventory: entries(&state["inventory"]),
            flags: entries(&state["flags"]),
            used_hotspots: entries(&state["used_hotspots"]),
            dialogue: serde_json::from_value(state["dialogue"].clone()).ok(),
            visited_nodes: entries(&state["visited_nodes"]),
            chosen_choices: entries(&state["chosen_choices"]),
            ending: state["ending"].as_str().map(Into::into),
        };
        let state = snapshot.resolve(&scene).state;
        Some((scene, state))
    }
}
