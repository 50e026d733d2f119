//! Files for people and programs outside Sceneproof.

use std::path::Path;
use std::sync::Arc;

use super::on_disk;
use crate::engine::chart::{Chart, Folds, Picture};
use crate::engine::export;
use crate::engine::problem::Problems;
use crate::engine::scene::Scene;
use crate::engine::screenplay;
use crate::engine::triage::{self, Tally};
use crate::engine::upgrade::History;
use crate::store::disk;
use crate::store::project::support;

/// All text from top to bottom, for proofreading.
pub fn script(scene: &Scene, to: &Path) -> Result<(), Problems> {
    write(to, export::script(scene).as_bytes())
}

pub fn lines(scene: &Scene, to: &Path) -> Result<(), Problems> {
    write(to, export::lines_csv(scene).as_bytes())
}

/// The conversations, as text that can be edited and imported.
pub fn dialogues(scene: &Scene, to: &Path) -> Result<(), Problems> {
    write(to, screenplay::file::export(scene.draft()).as_bytes())
}

/// One zip with the scene, its backdrops and its project folder.
pub fn for_support(scene: &Scene, scene_path: &Path, to: &Path) -> Result<(), Problems> {
    on_disk::require(scene, scene_path)?;
    write(to, &support::pack(scene_path, scene)?)
}

/// What a game upgrades its players' saves from. It would lack the rules of a file that can't be read.
pub fn upgrade_table(history: &History, scene_path: &Path, to: &Path) -> Result<(), Problems> {
    on_disk::require(history.scene(), scene_path)?;
    Problems::check(history.project.decisions.problems.clone())?;
    Ok(disk::write(to, history.table()?.to_text().as_bytes())?)
}

pub fn saves<'a>(saves: impl Iterator<Item = &'a Tally>, to: &Path) -> Result<(), Problems> {
    write(to, triage::saves_csv(saves).as_bytes())
}

/// The whole chart as SVG, unfolded.
pub fn chart(chart: Arc<Chart>, to: &Path) -> Result<(), Problems> {
    write(to, Picture::of(chart, Folds::default(), None).to_svg().as_bytes())
}

pub fn transcript(transcript: &str, to: &Path) -> Result<(), Problems> {
    write(to, transcript.as_bytes())
}

/// A scene or a save is JSON, and no export is, so a slip in the dialog can't cost one.
fn write(path: &Path, bytes: &[u8]) -> Result<(), Problems> {
    if disk::has_extension(path, "json") {
        disk::write_new(path, bytes)?;
    } else {
        disk::write(path, bytes)?;
    }
    Ok(())
}
