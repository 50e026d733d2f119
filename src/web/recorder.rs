//! A tester's recording, as the page adds to it.

use wasm_bindgen::prelude::wasm_bindgen;

use super::game::Game;
use crate::engine::playtest::recording::Recording;

#[wasm_bindgen]
pub struct Recorder(Recording);

#[wasm_bindgen]
impl Recorder {
    #[wasm_bindgen(constructor)]
    pub fn new(game: &Game, build: &str) -> Self {
        Self(Recording::new(game.scene(), build))
    }

    #[wasm_bindgen(js_name = longestNote)]
    pub fn longest_note() -> usize {
        Recording::LONGEST_NOTE
    }

    /// Goes on from a stored recording. Returns false for one that can't be read.
    pub fn resume(&mut self, stored: &str) -> bool {
        let Ok(recording) = Recording::parse(stored) else { return false };
        self.0 = recording;
        true
    }

    /// `event` is JSON.
    pub fn add(&mut self, seconds: u32, event: &str) -> Result<(), String> {
        self.0.add(seconds, serde_json::from_str(event).map_err(|error| error.to_string())?);
        Ok(())
    }

    pub fn seconds(&self) -> u32 {
        self.0.seconds()
    }

    #[wasm_bindgen(js_name = isFull)]
    pub fn is_full(&self) -> bool {
        self.0.is_full()
    }

    pub fn text(&self) -> String {
        self.0.to_text()
    }
}
