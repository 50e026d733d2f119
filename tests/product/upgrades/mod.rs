//! Patches, upgrade rules and the table.

mod commands;
mod players;
mod properties;
mod releases;

use std::sync::Arc;

use sceneproof::engine::decisions::{Decisions, Release};
use sceneproof::engine::scene::Scene;
use sceneproof::engine::upgrade::{History, Project};

/// A project whose last scene is the open one, and whose others are the releases 0, 1 and so on.
pub fn project(scenes: &[Arc<Scene>]) -> Project {
    let (open, released) = scenes.split_last().unwrap();
    let release = |(index, scene): (usize, &Arc<Scene>)| {
        Release::new(index.to_string(), scene.fingerprint().to_string(), String::new())
    };
    let mut decisions = Decisions::default();
    decisions.releases.extend(released.iter().enumerate().map(release));
    Project::new(open.clone(), Arc::new(released.to_vec()), decisions.into())
}

pub fn history(scenes: &[Arc<Scene>]) -> History {
    History::new(project(scenes))
}
