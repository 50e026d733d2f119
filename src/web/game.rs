//! One game in progress.

use std::sync::Arc;

use serde::Serialize;
use wasm_bindgen::prelude::wasm_bindgen;

use super::view::{View, in_language, to_json};
use crate::engine::game::{Change, Refusal, State};
use crate::engine::playtest::recording::Event;
use crate::engine::problem::{Code, Problems};
use crate::engine::save::{Save, Snapshot};
use crate::engine::scene::{Scene, Step, Thing};
use crate::engine::upgrade::Upgrades;

#[wasm_bindgen]
pub struct Game {
    scene: Arc<Scene>,
    /// The same game in the player's language. Only its words are used.
    shown: Arc<Scene>,
    upgrades: Upgrades,
    state: State,
}

/// What a step told the player.
#[derive(Serialize)]
struct Told<'a> {
    kind: ToldKind,
    text: &'a str,
    /// The names of items.
    gained: Vec<&'a str>,
    lost: Vec<&'a str>,
    /// For a page that records.
    event: Event,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
enum ToldKind {
    Clicked,
    Chose,
    Blocked,
}

/// What this game makes of a save.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
enum Standing<'a> {
    Current {
        room: &'a str,
    },
    /// It is from an earlier release, and loads once it is upgraded.
    Earlier {
        room: &'a str,
    },
    /// It is from a version that this one doesn't know, or holds something that has no place here.
    Unplaced,
    OtherGame,
    Damaged,
}

#[wasm_bindgen]
impl Game {
    /// Starts a new game, from the texts of a scene and of its upgrade table.
    #[wasm_bindgen(constructor)]
    pub fn new(scene: &str, table: &str) -> Result<Self, String> {
        let scene = Scene::parse(scene).map_err(|problems| problems.first().message.clone())?;
        let upgrades = Upgrades::parse(table).map_err(|problem| problem.message.clone())?;
        Ok(Self { state: State::new(&scene), shown: scene.clone(), scene, upgrades })
    }

    /// Takes the words of a translated scene from now on, or with none the game's own.
    pub fn translate(&mut self, translation: Option<String>) -> Result<(), String> {
        self.shown = in_language(&self.scene, translation)?;
        Ok(())
    }

    pub fn restart(&mut self) {
        self.state = State::new(&self.scene);
    }

    /// A [`View`].
    pub fn view(&self) -> String {
        to_json(&View::of(&self.shown, &self.state))
    }

    /// Returns a [`Told`], or null for a step that isn't on offer.
    pub fn click(&mut self, hotspot: &str) -> String {
        let step = self.state.click_named(&self.scene, hotspot).ok();
        to_json(&step.and_then(|step| self.take(step)))
    }

    /// Like [`click`](Self::click), on whatever lies at this point of the room.
    #[wasm_bindgen(js_name = clickAt)]
    pub fn click_at(&mut self, x: f32, y: f32) -> String {
        let hotspot = self.state.hotspot_at(&self.scene, x, y);
        to_json(&hotspot.and_then(|hotspot| self.take(Step::Click(hotspot))))
    }

    /// Like [`click`](Self::click), for a choice.
    pub fn choose(&mut self, choice: &str) -> String {
        let step = self.state.choose_named(&self.scene, choice).ok();
        to_json(&step.and_then(|step| self.take(step)))
    }

    pub fn fingerprint(&self) -> String {
        self.scene.fingerprint().to_string()
    }

    /// The exact text that the game writes.
    pub fn save(&self) -> String {
        Save::of(&self.scene, &self.state).to_text()
    }

    /// The `state` of a save.
    pub fn snapshot(&self) -> String {
        to_json(&Snapshot::of(&self.scene, &self.state))
    }

    /// Returns the save's [`Standing`], and changes nothing.
    pub fn examine(&self, save: &str) -> String {
        to_json(&self.read(save).0)
    }

    /// Like [`examine`](Self::examine), and goes on from the save if it loads.
    pub fn load(&mut self, save: &str) -> String {
        let (standing, state) = self.read(save);
        let answer = to_json(&standing);
        if let Some(state) = state {
            self.state = state;
        }
        answer
    }
}

impl Game {
    pub(super) fn scene(&self) -> &Scene {
        &self.scene
    }

    fn take(&mut self, step: Step) -> Option<Told<'_>> {
        let scene = &*self.shown;
        let mut changes = Vec::new();
        let (kind, text, event) = match (step, self.state.take_noting(scene, step, &mut changes)) {
            (Step::Click(hotspot), Ok(())) => {
                (ToldKind::Clicked, &scene.hotspot(hotspot).text, Event::step(scene, step))
            }
            (Step::Choose(choice), Ok(())) => (ToldKind::Chose, &scene.choice(choice).text, Event::step(scene, step)),
            (Step::Click(hotspot), Err(Refusal::Unmet(_))) => {
                (ToldKind::Blocked, &scene.hotspot(hotspot).blocked_text, Event::blocked(scene, step))
            }
            (_, Err(_)) => return None,
        };
        let gained = item_names(scene, &changes, true);
        let lost = item_names(scene, &changes, false);
        Some(Told { kind, text, gained, lost, event })
    }

    fn read(&self, text: &str) -> (Standing<'_>, Option<State>) {
        let save = match Save::parse(text) {
            Ok(save) => save,
            Err(problem) if problem.code == Code::UnknownVersion => return (Standing::Unplaced, None),
            Err(_) => return (Standing::Damaged, None),
        };
        if save.game_id != *self.scene.game_id() {
            return (Standing::OtherGame, None);
        }
        let is_current = save.scene_fingerprint == self.scene.fingerprint().as_str();
        let loaded = if is_current { save.check(&self.scene) } else { self.upgrade(&save) };
        let standing = match &loaded {
            Ok(state) if is_current => Standing::Current { room: &self.shown.room(state.room()).name },
            Ok(state) => Standing::Earlier { room: &self.shown.room(state.room()).name },
            Err(_) if is_current => Standing::Damaged,
            Err(_) => Standing::Unplaced,
        };
        (standing, loaded.ok())
    }

    fn upgrade(&self, save: &Save) -> Result<State, Problems> {
        self.upgrades.apply(save)?.check(&self.scene)
    }
}

/// The items that were given, or with `on` false those that were taken.
fn item_names<'a>(scene: &'a Scene, changes: &[Change], on: bool) -> Vec<&'a str> {
    let name = |change: &Change| match change.thing {
        Thing::Item(item) if change.on == on => Some(scene.item(item).name.as_str()),
        _ => None,
    };
    changes.iter().filter_map(name).collect()
}
