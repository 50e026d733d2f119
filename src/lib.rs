//! Sceneproof's library: scenes, the rules of play and saves, exactly as the game has them.
//!
//! A game or a script needs little of it, and none of that needs the `gui` feature:
//!
//! | To | Call |
//! | --- | --- |
//! | Read a scene | [`scene::open`] |
//! | Play it | [`game::State`] |
//! | Save and load | [`slots::save`] and [`slots::load`], or [`slots::Queue`] for events and checks of your own |
//! | Seal saves | [`save::seal::Key`] |
//! | Carry a save over to a new release | [`triage::migrate_save`] |
//! | Know whether a state can be won | [`proof::Judge`] |
//!
//! ```
//! use sceneproof::{game::State, save, scene::Scene};
//!
//! let scene = Scene::parse(include_str!("../assets/starter.json"))?;
//! let mut state = State::new(&scene);
//! let step = state.click_named(&scene, "key").map_err(|refusal| refusal.explain(&scene, &state))?;
//! assert!(state.take(&scene, step).is_ok());
//!
//! let text = save::Save::of(&scene, &state).to_text();
//! assert_eq!(save::read(text.as_bytes(), &scene)?.state, state);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Every error is a [`problem::Problem`]. The modules that aren't shown here are the program's own, and may change in
//! any version. `docs/architecture.md` has the map.

pub mod game;
pub mod problem;
pub mod project;
pub mod proof;
pub mod save;
pub mod scene;
pub mod slots;
pub mod triage;

mod document;
mod export;
#[cfg(feature = "gui")]
mod graph;

// Public only for the binary, the tests and the benchmark.
#[doc(hidden)]
pub mod background;
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod disk;
#[doc(hidden)]
pub mod edit;
#[doc(hidden)]
pub mod playtest;
#[doc(hidden)]
pub mod revision;
#[cfg(feature = "gui")]
#[doc(hidden)]
pub mod ui;
#[doc(hidden)]
pub mod workbench;
