//! Hints from the player's own state. The page asks for them in a worker.

use std::time::Duration;

use serde::Serialize;
use wasm_bindgen::prelude::wasm_bindgen;

use super::view::{in_language, to_json};
use crate::engine::problem::Problems;
use crate::engine::proof::{Goals, Judge, Limits, Outlook};
use crate::engine::save::Save;
use crate::engine::scene::{Scene, Step};
use crate::engine::triage::ticket::Hint;

/// A player waits less long than a designer does.
const TIME: Duration = Duration::from_secs(20);
/// A phone's browser closes a tab that takes much more.
const MEMORY: usize = 256 << 20;

#[wasm_bindgen]
pub struct Hints {
    /// `None` for a game that is too large to model.
    judge: Option<Judge>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
enum Advice {
    /// The page makes the sentences, in the player's language.
    #[serde(rename_all = "camelCase")]
    Hint {
        room: String,
        is_there: bool,
        next: Option<HintStep>,
        route: Vec<HintStep>,
    },
    Stuck,
    Undecided,
}

#[derive(Serialize)]
#[serde(untagged)]
enum HintStep {
    Click { thing: String, room: String },
    Choose { answer: String, speaker: String },
}

#[wasm_bindgen]
impl Hints {
    /// `goals` are the ids of the winning endings.
    #[wasm_bindgen(constructor)]
    pub fn new(scene: &str, goals: Vec<String>) -> Result<Self, String> {
        let scene = Scene::parse(scene).map_err(first_message)?;
        let goals = Goals::only(goals.iter().filter_map(|id| scene.find(id)));
        Ok(Self { judge: Judge::within(scene, goals, &limits()).ok() })
    }

    /// Returns the [`Advice`] for a current save, with the names of the translated scene if there is one.
    pub fn advise(&self, save: &str, translation: Option<String>) -> Result<String, String> {
        let Some(judge) = &self.judge else { return Ok(to_json(&Advice::Undecided)) };
        let scene = judge.scene();
        let save = Save::parse(save).map_err(|problem| problem.message.clone())?;
        let state = save.check(scene).map_err(first_message)?;
        let advice = match judge.outlook(&state, &limits()) {
            Outlook::Winnable(route) => {
                let hint = Hint::new(scene, &state, route);
                let shown = in_language(scene, translation)?;
                Advice::Hint {
                    room: shown.name(hint.room).into(),
                    is_there: hint.is_there_already,
                    next: hint.next.map(|step| HintStep::of(&shown, step)),
                    route: hint.route.iter().map(|&step| HintStep::of(&shown, step)).collect(),
                }
            }
            Outlook::Stuck => Advice::Stuck,
            Outlook::Undecided(_) => Advice::Undecided,
        };
        Ok(to_json(&advice))
    }
}

impl HintStep {
    fn of(scene: &Scene, step: Step) -> Self {
        let name = scene.name(step).into();
        match step {
            Step::Click(hotspot) => Self::Click { thing: name, room: scene.name(scene.owner(hotspot)).into() },
            Step::Choose(choice) => {
                Self::Choose { answer: name, speaker: scene.node(scene.owner(choice)).speaker.to_string() }
            }
        }
    }
}

fn limits() -> Limits {
    Limits { time: TIME, memory: MEMORY, ..Limits::bare() }
}

fn first_message(problems: Problems) -> String {
    problems.first().message.clone()
}
