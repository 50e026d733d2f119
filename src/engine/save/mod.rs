//! Save v1: the format, and the checks that the game makes on loading.

mod format;
mod resolve;
pub mod seal;

pub use format::{ChoiceRef, HotspotRef, NodeRef, Save, Snapshot};
pub use resolve::Resolved;

use crate::engine::document::{self, Document, Text};
use crate::engine::game::State;
use crate::engine::problem::{Code, Fault, JsonPath, Problem, Problems};
use crate::engine::scene::Scene;

/// A save that passed every check. Swapping its state in is the second step of loading, and can't fail.
#[derive(Clone, Debug)]
pub struct Loaded {
    pub state: State,
    /// Set when the content is good, but the game would refuse the file for its encoding.
    pub notice: Option<Problem>,
}

/// Checks the bytes of a save as the game does on loading.
pub fn read(bytes: &[u8], scene: &Scene) -> Result<Loaded, Problems> {
    let Text { text, notice } = Text::decode(bytes)?;
    let state = Save::parse(&text)?.check(scene).map_err(|mut problems| {
        document::locate(&text, &mut problems);
        problems
    })?;
    Ok(Loaded { state, notice })
}

impl Save {
    pub fn of(scene: &Scene, state: &State) -> Self {
        Self {
            save_version: Self::VERSION,
            game_id: scene.game_id().clone(),
            scene_fingerprint: scene.fingerprint().as_str().into(),
            state: Snapshot::of(scene, state),
        }
    }

    /// The exact text that the game writes.
    pub fn to_text(&self) -> String {
        // Plain strings and lists always serialise.
        serde_json::to_string_pretty(self).unwrap_or_default()
    }

    /// Checks the syntax, the version and the shape.
    pub fn parse(text: &str) -> Result<Self, Problem> {
        let save: Self = document::parse(text)?;
        if save.save_version != Self::VERSION {
            return Err(document::unknown_version::<Self>(save.save_version.into()));
        }
        Ok(save)
    }

    /// Checks the game and the fingerprint, and then collects every problem of the state.
    pub fn check(&self, scene: &Scene) -> Result<State, Problems> {
        if let Some(problem) = mismatch(&self.game_id, &self.scene_fingerprint, scene) {
            return Err(problem.into());
        }
        let Resolved { state, problems, .. } = self.state.resolve(scene);
        Problems::check(problems)?;
        Ok(state)
    }
}

/// The problem with a save that isn't of this game and this revision.
pub fn mismatch(game_id: &str, fingerprint: &str, scene: &Scene) -> Option<Problem> {
    if game_id != scene.game_id() {
        let fault = Fault::OtherGame { save: game_id.to_owned(), scene: scene.game_id().to_string() };
        return Some(Problem::of(Code::OtherGame, fault).at(JsonPath::default().key("game_id")));
    }
    if fingerprint != scene.fingerprint().as_str() {
        let fault = Fault::OtherRevision {
            save: fingerprint.to_owned(),
            scene: scene.fingerprint().to_string(),
            release: None,
        };
        return Some(Problem::of(Code::OtherRevision, fault).at(JsonPath::default().key("scene_fingerprint")));
    }
    None
}
