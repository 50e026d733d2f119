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
//! | Carry a save over to a new release | [`triage::Upgrades`], or with the old scenes [`triage::migrate_save`] |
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
//! Every error is a [`problem::Problem`]. What isn't shown here is the program's own, and may change in any
//! version. `docs/architecture.md` has the map.

/// The state of a game, and the rules of play.
pub mod game {
    pub use crate::engine::game::{Refusal, State};
}

/// The one type of error.
pub mod problem {
    pub use crate::engine::problem::{Code, JsonPath, Position, Problem, Problems};
}

/// What a team has decided about a game, such as which endings win.
pub mod project {
    pub use crate::engine::decisions::Decisions;
    #[cfg(not(target_family = "wasm"))]
    pub use crate::store::project::Folder;
}

/// Whether a game can still be won.
pub mod proof {
    pub use crate::engine::proof::{Goals, Judge, Limits, Outlook, Progress, Report, Stop, Verdict};
}

/// Save v1.
pub mod save {
    pub use crate::engine::save::{Loaded, Save, read};
    #[cfg(not(target_family = "wasm"))]
    pub use crate::store::saves::open;

    /// Encrypted, tamper-evident saves.
    pub mod seal {
        pub use crate::engine::save::seal::{Key, plain};
    }
}

/// Scene v1.
pub mod scene {
    pub use crate::engine::scene::{Draft, Fingerprint, Kind, Scene, Step, Thing};
    #[cfg(not(target_family = "wasm"))]
    pub use crate::store::scenes::{SceneFile, open, read};
}

/// Writing and reading a slot so that nothing is lost.
#[cfg(not(target_family = "wasm"))]
pub mod slots {
    pub use crate::store::slots::{Event, Job, Opened, Queue, Store, load, save};
}

/// Carrying a save over to a new release.
pub mod triage {
    pub use crate::engine::triage::{migrate_save, migrate_sealed_save};
    pub use crate::engine::upgrade::Upgrades;
}

// The floors, lowest first. They are public only for the binary, the tests and the benchmark.
#[doc(hidden)]
pub mod engine;

#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub mod store;

#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub mod jobs;

#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub mod workbench;

#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub mod cli;

#[cfg(all(target_family = "wasm", feature = "web"))]
mod web;

#[cfg(feature = "gui")]
#[doc(hidden)]
pub mod ui;
