//! What a published page calls: play, saves, upgrades and hints. It is only built for WebAssembly.
//!
//! Answers cross to the page's script as JSON, whose types `web/src/engine.ts` repeats.

mod game;
mod hints;
mod recorder;
mod view;
